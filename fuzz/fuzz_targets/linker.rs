//! Fuzzes [`properties::linker`].
#![no_main]

mod mutator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::linker(text);
});
