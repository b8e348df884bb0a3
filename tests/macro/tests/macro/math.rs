//! glam's and mint's types have the same bytes as plain arrays.

use shader_macro::glam::{IVec2, Mat2, Mat3, Mat4, Vec3, Vec4};
use shader_macro::{FixedSize, mint, to_bytes, wgsl};

macro_rules! in_each_family {
    ($($code:tt)*) => { wgsl! {
        mod with_arrays { $($code)* }
        #[math(glam)] mod with_glam { $($code)* }
        #[math(mint)] mod with_mint { $($code)* }
    } };
}

in_each_family! {
    struct Scene { cell: vec2i, turn: mat2x2f, at: array<vec3f, 2>, basis: mat3x3f, wide: mat3x2f, tint: vec4f }
    struct Turn { cell: vec2i, turn: mat2x2f }
    struct Mixed { a: f32, turn: Turn, b: f32, tints: array<vec4f, 2>, rest: array<Turn> }
    struct Camera { view: mat4x4f, tint: vec4f }
    const SCENE = Scene(
        vec2(1, 2), mat2x2(3, 4, 5, 6), array(vec3(7, 8, 9), vec3()), mat3x3(1, 2, 3, 4, 5, 6, 7, 8, 9),
        mat3x2(1, 2, 3, 4, 5, 6), vec4(1),
    );
}

#[test]
fn constants_have_the_chosen_types() {
    let scene = with_glam::Scene {
        cell: IVec2::new(1, 2),
        turn: Mat2::from_cols_array(&[3.0, 4.0, 5.0, 6.0]),
        at: [Vec3::new(7.0, 8.0, 9.0), Vec3::ZERO],
        basis: Mat3::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]),
        wide: [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]],
        tint: Vec4::ONE,
    };
    assert_eq!(with_glam::SCENE, scene);
    assert_eq!(with_mint::SCENE.wide.z, mint::Vector2 { x: 5.0, y: 6.0 });
}

#[test]
fn the_bytes_are_the_same() {
    assert_eq!(to_bytes(&with_glam::SCENE), to_bytes(&with_arrays::SCENE));
    assert_eq!(to_bytes(&with_mint::SCENE), to_bytes(&with_arrays::SCENE));
}

#[test]
fn fields_after_a_simd_type_are_found() {
    let bytes = to_bytes(&(0..26).map(|number| number as f32).collect::<Vec<_>>());
    let mixed = shader_macro::from_bytes::<with_glam::Mixed>(&bytes).unwrap();
    assert_eq!((mixed.a, mixed.turn.turn.x_axis.x, mixed.b), (0.0, 4.0, 8.0));
    assert_eq!((mixed.tints[1].w, mixed.rest[0].turn.y_axis.y), (19.0, 25.0));
}

#[test]
fn glams_alignment_does_not_leak_into_the_bytes() {
    let turn = with_glam::Turn { cell: IVec2::ZERO, turn: Mat2::IDENTITY };
    assert_eq!(crate::floats(&to_bytes(&turn)), [0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    let camera = with_glam::Camera { view: Mat4::IDENTITY, tint: Vec4::X };
    assert!(with_glam::Camera::LAYOUT.is_plain());
    assert_eq!(shader_macro::bytemuck::bytes_of(&camera), to_bytes(&camera));
}
