//! Uses what `wgsl!` generates as a program would. What rustc prints for mistakes is tested in
//! `tests/ui`.

#![allow(mixed_script_confusables, reason = "a test names a Greek constant")]

mod composition;
mod forms;
mod inline;
mod interface;
mod math;
mod names;
mod reflect;
mod structs;
mod transforms;

/// The bytes as 32-bit floats, for comparing layouts at a glance.
fn floats(bytes: &[u8]) -> Vec<f32> {
    shader_macro::from_bytes::<[f32]>(bytes).unwrap()
}

/// What the library makes of the same text.
fn compiled(source: &str) -> Vec<u32> {
    shader_core::compile(source, &Default::default()).unwrap().spirv().to_vec()
}
