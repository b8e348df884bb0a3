//! Fuzzes [`properties::compiler`].
#![no_main]

mod mutator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::compiler(text);
});
