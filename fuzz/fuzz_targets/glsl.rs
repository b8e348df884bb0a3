//! Fuzzes [`properties::glsl`].
#![no_main]

mod mutator;

libfuzzer_sys::fuzz_target!(|text: &str| {
    properties::glsl(text);
});
