//! The functions that take a sampler, in every overload.

use gpu_tests::Route;

use super::scene::{Scene, every_texture};

/// `UV` and `UVW` are at texel `[2, 1, 1]` of level 0, and `[1, 0, 0]` of level 1. `DIRECTION` meets
/// face 5 of a cube at `[3, 1]`, and at `[1, 0]` in level 1.
fn scene() -> Scene {
    every_texture().with(
        "const UV = vec2f(2.5 / 8, 1.5 / 4);
        const UVW = vec3f(UV, 1.5 / 4);
        const DIRECTION = vec3f(-0.75, 0.25, -1);
        const TEXEL = vec2f(1.0 / 8, 1.0 / 4);",
    )
}

#[test]
fn implicit_levels_follow_the_derivatives() {
    scene().check(&[
        ("textureSample(t1d, nearest, UV.x)", &[2., 0., 0., 0.]),
        ("textureSample(t2d, nearest, UV)", &[2., 1., 0., 0.]),
        ("textureSample(t2d, linear, UV + TEXEL / 4)", &[2.25, 1.25, 0., 0.]),
        ("textureSample(t2d, nearest, UV + pixel * TEXEL * 2)", &[1., 0., 0., 1.]),
        ("textureSample(t2d, nearest, UV, vec2(3, -1))", &[5., 0., 0., 0.]),
        ("textureSample(layers, nearest, UV, i + 1)", &[2., 1., 1., 0.]),
        ("textureSample(layers, nearest, UV, 2u, vec2(1))", &[3., 2., 2., 0.]),
        ("textureSample(t3d, nearest, UVW)", &[2., 1., 1., 0.]),
        ("textureSample(t3d, nearest, UVW, vec3(1, 0, 2))", &[3., 1., 3., 0.]),
        ("textureSample(cube, nearest, DIRECTION)", &[3., 1., 5., 0.]),
        ("textureSample(cubes, nearest, DIRECTION, u + 1)", &[3., 1., 11., 0.]),
        ("code(textureSample(depth, nearest, UV))", &[12.]),
        ("code(textureSample(depth, nearest, UV, vec2(1, 2)))", &[33.]),
        ("code(textureSample(depth_layers, nearest, UV, 1))", &[112.]),
        ("code(textureSample(depth_layers, nearest, UV, u + 2, vec2(-2, 0)))", &[210.]),
        ("code(textureSample(depth_cube, nearest, DIRECTION))", &[513.]),
        ("code(textureSample(depth_cubes, nearest, DIRECTION, i + 1))", &[1113.]),
    ]);
}

#[test]
fn layers_are_clamped_by_their_own_signedness() {
    scene().check(&[
        ("textureSample(layers, nearest, UV, i - 1).z", &[0.]),
        ("textureSample(layers, nearest, UV, -1).z", &[0.]),
        ("textureSample(layers, nearest, UV, u + 1000).z", &[2.]),
        ("textureSample(cubes, nearest, DIRECTION, i + 7).z", &[11.]),
    ]);
    scene().check_by(
        Route::Substituted,
        &[
            ("textureSample(layers, nearest, UV, u - 1).z", &[2.]),
            ("textureSample(layers, nearest, UV, i + 0x7fffffff).z", &[2.]),
            ("textureSample(layers, nearest, UV, 0xffffffffu).z", &[2.]),
            ("textureSample(layers, nearest, UV, i - 0x7fffffff).z", &[0.]),
            // Six faces for each layer would take these past the range of an `i32`.
            ("textureSample(cubes, nearest, DIRECTION, i + 400000000).z", &[11.]),
            ("textureSample(cubes, nearest, DIRECTION, i - 400000000).z", &[5.]),
        ],
    );
}

#[test]
fn a_bias_moves_the_level() {
    scene().check(&[
        ("textureSampleBias(t2d, nearest, UV + pixel * TEXEL, f + 1)", &[1., 0., 0., 1.]),
        ("textureSampleBias(t2d, nearest, UV + pixel * TEXEL * 2, -1, vec2(1))", &[3., 2., 0., 0.]),
        ("textureSampleBias(layers, nearest, UV + pixel * TEXEL, 2, 1)", &[1., 0., 2., 1.]),
        (
            "textureSampleBias(layers, nearest, UV + pixel * TEXEL, u, 1, vec2(1))",
            &[2., 1., 0., 1.],
        ),
        ("textureSampleBias(t3d, nearest, UVW + vec3(pixel * TEXEL, 0), 1)", &[1., 0., 0., 1.]),
        (
            "textureSampleBias(t3d, nearest, UVW + vec3(pixel * TEXEL, 0), 1, vec3(1))",
            &[2., 1., 1., 1.],
        ),
        ("textureSampleBias(cube, nearest, DIRECTION + vec3(pixel / 4, 0), 4)", &[1., 0., 5., 1.]),
        (
            "textureSampleBias(cubes, nearest, DIRECTION + vec3(pixel / 4, 0), 1, 4)",
            &[1., 0., 11., 1.],
        ),
    ]);
}

/// A step of 2^17 texels asks for level 17, which a bias of -16 brings to 1. naga does not clamp.
#[test]
fn the_bias_is_clamped() {
    scene().check_by(
        Route::Substituted,
        &[
            ("textureSampleBias(t2d, nearest, UV + pixel * TEXEL * 0x20000, f - 99).w", &[1.]),
            ("textureSampleBias(t2d, nearest, UV + pixel * TEXEL * 0x20000, -99).w", &[1.]),
            ("textureSampleBias(t2d, nearest, UV + pixel * TEXEL / 0x8000, f + 99).w", &[1.]),
        ],
    );
}

#[test]
fn explicit_levels_and_gradients() {
    let scene = scene().with(
        "const DX = vec2f(TEXEL.x * 2, 0);
        const DY = vec2f(0, TEXEL.y * 2);",
    );
    scene.check(&[
        ("textureSampleLevel(t2d, nearest, UV, f + 2)", &[0., 0., 0., 2.]),
        ("textureSampleLevel(t2d, linear, UV, 0.5).w", &[0.5]),
        ("textureSampleLevel(t2d, nearest, UV, 1, vec2(2, 1))", &[3., 1., 0., 1.]),
        ("textureSampleLevel(layers, nearest, UV, 2, 1)", &[1., 0., 2., 1.]),
        ("textureSampleLevel(layers, nearest, UV, u + 1, 0, vec2(-1))", &[1., 0., 1., 0.]),
        ("textureSampleLevel(t3d, nearest, UVW, 1)", &[1., 0., 0., 1.]),
        ("textureSampleLevel(t3d, nearest, UVW, 0, vec3(0, 1, 2))", &[2., 2., 3., 0.]),
        ("textureSampleLevel(cube, nearest, DIRECTION, 1)", &[1., 0., 5., 1.]),
        ("textureSampleLevel(cubes, nearest, DIRECTION, 1, 1)", &[1., 0., 11., 1.]),
        ("code(textureSampleLevel(depth, nearest, UV, i + 1))", &[10_001.]),
        ("code(textureSampleLevel(depth, nearest, UV, 1u, vec2(1)))", &[10_012.]),
        ("code(textureSampleLevel(depth_layers, nearest, UV, 2, u + 1))", &[10_201.]),
        ("code(textureSampleLevel(depth_layers, nearest, UV, 1, 0, vec2(1)))", &[123.]),
        ("code(textureSampleLevel(depth_cube, nearest, DIRECTION, 1))", &[10_501.]),
        ("code(textureSampleLevel(depth_cubes, nearest, DIRECTION, 1, 0))", &[1113.]),
        ("textureSampleGrad(t2d, nearest, UV, DX, DY)", &[1., 0., 0., 1.]),
        ("textureSampleGrad(t2d, nearest, UV, DX / 2, DY / 2, vec2(1, 2))", &[3., 3., 0., 0.]),
        ("textureSampleGrad(layers, nearest, UV, 2, DX, DY)", &[1., 0., 2., 1.]),
        ("textureSampleGrad(layers, nearest, UV, u + 1, DX, DY, vec2(1))", &[2., 1., 1., 1.]),
        ("textureSampleGrad(t3d, nearest, UVW, vec3(DX, 0), vec3(DY, 0))", &[1., 0., 0., 1.]),
        (
            "textureSampleGrad(t3d, nearest, UVW, vec3(DX, 0), vec3(DY, 0), vec3(1))",
            &[2., 1., 1., 1.],
        ),
        (
            "textureSampleGrad(cube, nearest, DIRECTION, vec3(2, 0, 0), vec3(0, 2, 0))",
            &[1., 0., 5., 1.],
        ),
        ("textureSampleGrad(cubes, nearest, DIRECTION, 1, vec3f(), vec3f())", &[3., 1., 11., 0.]),
        ("textureSampleLevel(t1d, nearest, UV.x, 0)", &[2., 0., 0., 0.]),
    ]);
}

/// Each texel is bracketed: the reference just below it passes `less`, and the one just above fails.
#[test]
fn comparisons_test_the_right_texel() {
    let calls = [
        ("depth, less, UV, @", 12),
        ("depth, less, UV, @, vec2(1, 2)", 33),
        ("depth_layers, less, UV, i + 2, @", 212),
        ("depth_layers, less, UV, 1u, @, vec2(-1)", 101),
        ("depth_cube, less, DIRECTION, @", 513),
        ("depth_cubes, less, DIRECTION, u + 1, @", 1113),
    ];
    let bracket = |function: &str, arguments: &str, code: i32| {
        let call = |by: i32| {
            format!("{function}({})", arguments.replace('@', &format!("reference({})", code + by)))
        };
        format!("vec2({}, {})", call(-1), call(1))
    };
    let mut expressions = Vec::new();
    for (arguments, code) in calls {
        expressions.push(bracket("textureSampleCompare", arguments, code));
        expressions.push(bracket("textureSampleCompareLevel", arguments, code));
    }
    let shrunk = "depth, less, UV + pixel * TEXEL * 2, @";
    expressions.push(bracket("textureSampleCompare", shrunk, 10_001));
    expressions.push(bracket("textureSampleCompareLevel", shrunk, 12));
    let cases: Vec<_> = expressions.iter().map(|text| (text.as_str(), &[1f32, 0.][..])).collect();
    scene().check(&cases);
}

/// `CORNER` is between x = 2 and 3 and y = 1 and 2. `-Z` is in the middle of face 5.
#[test]
fn gathers_give_four_texels_in_order() {
    let scene = scene().with(
        "const CORNER = UV + TEXEL / 2;
        const Z = vec3f(0, 0, 1);
        fn codes(depths: vec4f) -> vec4f { return round(depths * 65535); }",
    );
    scene.check(&[
        ("textureGather(0, t2d, nearest, CORNER)", &[2., 3., 3., 2.]),
        ("textureGather(1u, t2d, nearest, CORNER)", &[2., 2., 1., 1.]),
        ("textureGather(0, t2d, nearest, CORNER, vec2(3, 0))", &[5., 6., 6., 5.]),
        ("textureGather(2, layers, nearest, CORNER, i + 2)", &[2., 2., 2., 2.]),
        ("textureGather(1, layers, nearest, CORNER, 1u, vec2(0, 1))", &[3., 3., 2., 2.]),
        ("textureGather(0, unsigned, nearest, CORNER)", &[2., 3., 3., 2.]),
        ("textureGather(1, signed, nearest, CORNER, 1)", &[-2., -2., -1., -1.]),
        ("textureGather(0, cube, nearest, -Z)", &[1., 2., 2., 1.]),
        ("textureGather(2, cubes, nearest, -Z, 1)", &[11., 11., 11., 11.]),
        ("codes(textureGather(depth, nearest, CORNER))", &[22., 23., 13., 12.]),
        ("codes(textureGather(depth, nearest, CORNER, vec2(1, -1)))", &[13., 14., 4., 3.]),
        ("codes(textureGather(depth_layers, nearest, CORNER, 2))", &[222., 223., 213., 212.]),
        ("codes(textureGather(depth_layers, nearest, CORNER, u, vec2(1)))", &[33., 34., 24., 23.]),
        ("codes(textureGather(depth_cube, nearest, -Z))", &[521., 522., 512., 511.]),
        ("codes(textureGather(depth_cubes, nearest, -Z, 1))", &[1121., 1122., 1112., 1111.]),
        ("textureGatherCompare(depth, less, CORNER, reference(18))", &[1., 1., 0., 0.]),
        ("textureGatherCompare(depth, less, CORNER, reference(28), vec2(0, 1))", &[1., 1., 0., 0.]),
        ("textureGatherCompare(depth_layers, less, CORNER, 1, reference(118))", &[1., 1., 0., 0.]),
        (
            "textureGatherCompare(depth_layers, less, CORNER, 1, reference(108), vec2(-1))",
            &[1., 1., 0., 0.],
        ),
        ("textureGatherCompare(depth_cube, less, -Z, reference(517))", &[1., 1., 0., 0.]),
        ("textureGatherCompare(depth_cubes, less, -Z, u + 1, reference(1117))", &[1., 1., 0., 0.]),
    ]);
}

#[test]
fn base_clamp_to_edge_never_wraps() {
    scene().check(&[
        ("textureSample(t2d, repeat, vec2(f))", &[3.5, 1.5, 0., 0.]),
        ("textureSampleBaseClampToEdge(t2d, repeat, vec2(f))", &[0., 0., 0., 0.]),
        ("textureSampleBaseClampToEdge(t2d, repeat, vec2(1.3, -4))", &[7., 0., 0., 0.]),
        ("textureSampleBaseClampToEdge(t2d, repeat, UV + TEXEL / 2 + pixel)", &[2.5, 1.5, 0., 0.]),
    ]);
}
