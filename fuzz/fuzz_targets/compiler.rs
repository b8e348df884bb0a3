//! Fuzzes [`properties::compiler`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::compiler(text);
});
