//! Queries and `textureLoad`, inside the texture and outside it.

use gpu_tests::{Draw, Program, Route, Texture};
use wgpu::{TextureDimension, TextureFormat};

use super::scene::{Case, Scene, every_texture};

#[test]
fn queries_give_sizes_without_layers() {
    every_texture().check(&[
        ("textureDimensions(t1d)", &[8.]),
        ("textureDimensions(t1d, i)", &[8.]),
        ("textureDimensions(t2d)", &[8., 4.]),
        ("textureDimensions(t2d, 2)", &[2., 1.]),
        ("textureDimensions(layers, u + 1)", &[4., 2.]),
        ("textureDimensions(t3d)", &[8., 4., 4.]),
        ("textureDimensions(t3d, i + 1)", &[4., 2., 2.]),
        ("textureDimensions(cube)", &[4., 4.]),
        ("textureDimensions(cubes, 1u)", &[2., 2.]),
        ("textureDimensions(unsigned, 1)", &[4., 2.]),
        ("textureDimensions(signed)", &[8., 4.]),
        ("textureDimensions(depth, 1)", &[4., 2.]),
        ("textureDimensions(depth_layers)", &[8., 4.]),
        ("textureDimensions(depth_cube, 1)", &[2., 2.]),
        ("textureDimensions(depth_cubes)", &[4., 4.]),
        ("textureNumLayers(layers)", &[3.]),
        ("textureNumLayers(cubes)", &[2.]),
        ("textureNumLayers(depth_layers)", &[3.]),
        ("textureNumLayers(depth_cubes)", &[2.]),
        ("textureNumLevels(t1d)", &[1.]),
        ("textureNumLevels(t2d)", &[3.]),
        ("textureNumLevels(t3d)", &[2.]),
        ("textureNumLevels(cubes)", &[2.]),
        ("textureNumLevels(depth)", &[3.]),
    ]);
}

#[test]
fn loads_take_any_mix_of_signedness() {
    every_texture().check(&[
        ("textureLoad(t1d, i + 5, 0)", &[5., 0., 0., 0.]),
        ("textureLoad(t1d, 6u, u)", &[6., 0., 0., 0.]),
        ("textureLoad(t2d, vec2(7, 3), 0)", &[7., 3., 0., 0.]),
        ("textureLoad(t2d, vec2(u + 3, 1), i + 1)", &[3., 1., 0., 1.]),
        ("textureLoad(layers, vec2(i + 3, 1), u + 2, u + 1)", &[3., 1., 2., 1.]),
        ("textureLoad(layers, vec2(u + 6, 2), i + 1, i)", &[6., 2., 1., 0.]),
        ("textureLoad(layers, vec2u(1, 2), 2, 0)", &[1., 2., 2., 0.]),
        ("textureLoad(t3d, vec3(i + 2, 1, 1), 1u)", &[2., 1., 1., 1.]),
        ("textureLoad(unsigned, vec2(2, 1), 1)", &[2., 1., 0., 1.]),
        ("textureLoad(signed, vec2(2, 1), 2u, 1)", &[-2., -1., -2., -1.]),
        ("code(textureLoad(depth, vec2(u + 1, 0), 2))", &[20_001.]),
        ("code(textureLoad(depth_layers, vec2(5, 3), u + 2, 0))", &[235.]),
    ]);
}

/// The specification allows any texel or zero. We clamp, which tells our check from the driver's.
#[track_caller]
fn assert_clamped(mut scene: Scene, cases: &[Case]) {
    scene.check_by(Route::Substituted, cases);
    scene.program.options.spirv.safety.clamp_texels = false;
    let unclamped = scene.mismatches(Route::Substituted, cases);
    assert_eq!(unclamped.len(), cases.len(), "without the clamp, only these fail: {unclamped:#?}");
}

#[test]
fn loads_outside_a_texture_are_clamped_level_first() {
    assert_clamped(
        every_texture(),
        &[
            ("textureLoad(t1d, i + 8, 0)", &[7., 0., 0., 0.]),
            ("textureLoad(t2d, vec2(i + 8, 1), 0)", &[7., 1., 0., 0.]),
            ("textureLoad(t2d, vec2(2, i - 1), 0)", &[2., 3., 0., 0.]),
            ("textureLoad(t2d, vec2(7, 3), 1)", &[3., 1., 0., 1.]),
            ("textureLoad(t2d, vec2(7, 3), i + 3)", &[1., 0., 0., 2.]),
            ("textureLoad(t2d, vec2(7, 3), i - 1)", &[1., 0., 0., 2.]),
            ("textureLoad(layers, vec2(1, 1), i + 3, 0)", &[1., 1., 2., 0.]),
            ("textureLoad(layers, vec2(1u, 1), i - 1, 1)", &[1., 1., 2., 1.]),
            ("textureLoad(t3d, vec3(1, 1, u + 2), 1)", &[1., 1., 1., 1.]),
            ("textureLoad(signed, vec2(u - 1), u - 1, u - 1)", &[-3., -1., -2., -1.]),
            ("code(textureLoad(depth_layers, vec2(i + 9), 9, 9))", &[10_213.]),
            ("textureDimensions(t2d, i + 7)", &[2., 1.]),
        ],
    );
}

/// `color` holds `[x, y, sample, 1]`, and `depth` holds `(sample + 1) / 8`.
fn multisampled() -> Scene {
    let texture = |format| Texture::new(TextureDimension::D2, format, [4, 2, 1], 1, 4);
    let (color, depth) =
        (texture(TextureFormat::Rgba16Float), texture(TextureFormat::Depth32Float));
    let fill = Program::new(format!(
        "{}
        struct Out {{ @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }}
        @fragment fn fs(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> Out {{
            return Out(vec4f(floor(at.xy), f32(sample), 1), f32(sample + 1) / 8);
        }}",
        Draw::FULL_SCREEN
    ));
    fill.draw(Route::Substituted, &Draw { depth: Some(&depth), ..Draw::new(&color) }).unwrap();
    Scene::new().texture("color", "texture_multisampled_2d<f32>", &color).texture(
        "depth",
        "texture_depth_multisampled_2d",
        &depth,
    )
}

#[test]
fn multisampled_textures_are_read_by_sample() {
    multisampled().check(&[
        ("textureDimensions(color)", &[4., 2.]),
        ("textureDimensions(depth)", &[4., 2.]),
        ("textureNumSamples(color)", &[4.]),
        ("textureNumSamples(depth)", &[4.]),
        ("textureLoad(color, vec2(3, 1), 0)", &[3., 1., 0., 1.]),
        ("textureLoad(color, vec2(u + 2, 0), i + 3)", &[2., 0., 3., 1.]),
        ("textureLoad(depth, vec2(i, 1), u + 2)", &[0.375]),
    ]);
    assert_clamped(
        multisampled(),
        &[
            ("textureLoad(color, vec2(i + 4, 1), 1)", &[3., 1., 1., 1.]),
            ("textureLoad(color, vec2(1, 1), i + 4)", &[1., 1., 3., 1.]),
            ("textureLoad(depth, vec2(1, 1), i - 4)", &[0.5]),
        ],
    );
}

#[test]
fn textures_pass_through_functions() {
    let scene = every_texture().texture(
        "other",
        "texture_2d<f32>",
        &super::scene::addresses(TextureDimension::D2, [16, 2, 1], 1),
    );
    scene
        .with(
            "fn corner(t: texture_2d<f32>, s: sampler) -> vec4f { return textureSampleLevel(t, s, vec2(1), 0); }
            fn outer(s: sampler, t: texture_2d<f32>) -> vec4f { return corner(t, s); }",
        )
        .check(&[
            ("outer(nearest, t2d)", &[7., 3., 0., 0.]),
            ("outer(nearest, other)", &[15., 1., 0., 0.]),
            ("outer(repeat, t2d)", &[3.5, 1.5, 0., 0.]),
        ]);
}
