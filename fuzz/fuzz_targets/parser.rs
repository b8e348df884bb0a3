//! Fuzzes [`properties::parser`].
#![no_main]

mod mutator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::parser(text);
});
