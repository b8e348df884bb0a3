//! Fuzzes [`properties::glsl`].
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::glsl(text);
});
