//! The code generated for very wide and very deep structs must not overflow rustc's stack or its
//! recursion limits.

use shader_macro::{to_bytes, wgsl};

wgsl! { mod large = concat!(env!("OUT_DIR"), "/large.wgsl"); }

#[test]
fn wide_and_deep_structs_work() {
    assert_eq!(
        [size_of::<large::Wide>(), to_bytes(&large::S59::default()).len()],
        [16_383 * 4, 60 * 16]
    );
}

#[test]
fn a_struct_too_wide_to_derive_equality_compares_every_field() {
    assert!(large::Medium { m199: 1.0, ..Default::default() } != large::Medium::default());
    assert!(large::Medium { m0: -0.0, ..Default::default() } == large::Medium::default());
}
