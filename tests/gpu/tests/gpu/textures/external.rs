//! External textures, with their planes bound as plain textures. wgpu's compiler has none on Vulkan.

use gpu_tests::{Resource, Route, Texture};
use wgpu::{BufferBindingType, TextureDimension, TextureFormat};

use super::scene::{Scene, addresses, filled, sampled};

const IDENTITY_MAP: [f32; 6] = [1., 0., 0., 1., 0., 0.];
const IDENTITY_TRANSFER: [f32; 4] = [1., 0., 1., 1.];

/// The uniform, member by member. Matrices are by column, and transfer functions are `[a, b, g, k]`.
#[derive(Clone, Copy)]
struct Parameters {
    yuv: [[f32; 4]; 4],
    gamut: [[f32; 4]; 3],
    source: [f32; 4],
    destination: [f32; 4],
    sample_map: [f32; 6],
    load_map: [f32; 6],
    size: [u32; 2],
}

const UNCHANGED: Parameters = Parameters {
    yuv: [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.]],
    gamut: [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.]],
    source: IDENTITY_TRANSFER,
    destination: IDENTITY_TRANSFER,
    sample_map: IDENTITY_MAP,
    load_map: IDENTITY_MAP,
    size: [0, 0],
};

/// The planes and uniform take the three bindings after the last of the group.
fn video(planes: &[&Texture], parameters: Parameters) -> Scene {
    let Parameters { yuv, gamut, source, destination, sample_map, load_map, size } = parameters;
    let floats =
        [yuv.as_flattened(), gamut.as_flattened(), &source, &destination, &sample_map, &load_map];
    let mut words: Vec<u32> = floats.concat().into_iter().map(f32::to_bits).collect();
    words.extend([size[0], size[1], planes.len() as u32, 0]);
    let plane = |index: usize| sampled("texture_2d<f32>", planes[index.min(planes.len() - 1)]);
    let mut scene = Scene::new().add("video", "texture_external", plane(0)).samplers();
    let uniform = Resource::buffer(BufferBindingType::Uniform, &words);
    for resource in [plane(1), plane(2), uniform] {
        let binding = scene.program.resources.len() as u32;
        scene.program = scene.program.bind(1, binding, resource);
    }
    scene
}

/// A plane whose first two channels are `texel` of x and y.
fn plane(width: u32, height: u32, texel: impl Fn(f32, f32) -> [f32; 2]) -> Texture {
    let texel =
        |[x, y, ..]: [u32; 4]| texel(x as f32, y as f32).map(|v| half::f16::from_f32(v).to_bits());
    filled(TextureDimension::D2, TextureFormat::Rg16Float, [width, height, 1], 1, texel)
}

#[test]
fn one_plane_is_read_as_it_is() {
    let rgba = addresses(TextureDimension::D2, [8, 4, 1], 1);
    let scene = video(&[&rgba], Parameters { yuv: [[9.; 4]; 4], ..UNCHANGED });
    scene
        .with("fn first(t: texture_external) -> vec4f { return textureLoad(t, vec2(1, 2)); }")
        .check_by(
            Route::Substituted,
            &[
                ("textureDimensions(video)", &[8., 4.]),
                ("textureLoad(video, vec2(i + 5, 2))", &[5., 2., 0., 0.]),
                ("textureLoad(video, vec2(u + 50, 2))", &[7., 2., 0., 0.]),
                ("first(video)", &[1., 2., 0., 0.]),
                ("textureSampleBaseClampToEdge(video, repeat, vec2(0.5))", &[3.5, 1.5, 0., 0.]),
                ("textureSampleBaseClampToEdge(video, repeat, vec2(1, 0))", &[7., 0., 0., 0.]),
            ],
        );
}

fn luma() -> Texture {
    plane(8, 4, |x, y| [1. + x + 10. * y, 0.])
}

pub fn three_planes() -> Scene {
    let (blue, red) = (plane(4, 2, |x, _| [10. + x, 0.]), plane(2, 2, |_, y| [20. + y, 0.]));
    video(&[&luma(), &blue, &red], UNCHANGED)
}

#[test]
fn chroma_planes_may_be_smaller() {
    let interleaved = plane(4, 2, |x, y| [10. + x, 20. + y]);
    for scene in [video(&[&luma(), &interleaved], UNCHANGED), three_planes()] {
        scene.check_by(
            Route::Substituted,
            &[
                ("textureLoad(video, vec2(5, 2))", &[26., 12., 21., 1.]),
                ("textureLoad(video, vec2(i - 1, 1))", &[18., 13., 20., 1.]),
                ("textureSampleBaseClampToEdge(video, repeat, vec2(0.5))", &[19.5, 11.5, 20.5, 1.]),
                ("textureSampleBaseClampToEdge(video, repeat, vec2(2, -1))", &[8., 13., 20., 1.]),
            ],
        );
    }
}

/// The visible part is x in 2..6 of an 8 by 4 plane, mirrored.
#[test]
fn a_crop_and_a_flip_apply_to_sizes_loads_and_samples() {
    let parameters = Parameters {
        sample_map: [-0.5, 0., 0., 1., 0.75, 0.],
        load_map: [-1., 0., 0., 1., 5., 0.],
        size: [4, 4],
        ..UNCHANGED
    };
    video(&[&addresses(TextureDimension::D2, [8, 4, 1], 1)], parameters).check_by(
        Route::Substituted,
        &[
            ("textureDimensions(video)", &[4., 4.]),
            ("textureLoad(video, vec2(0, 1)).xy", &[5., 1.]),
            ("textureLoad(video, vec2(9, 1)).xy", &[2., 1.]),
            ("textureSampleBaseClampToEdge(video, linear, vec2(0.25, 0.5)).xy", &[4.5, 1.5]),
            ("textureSampleBaseClampToEdge(video, linear, vec2(-1, 0.5)).xy", &[5., 1.5]),
            ("textureSampleBaseClampToEdge(video, linear, vec2(1, 0.5)).xy", &[2., 1.5]),
        ],
    );
}

#[test]
fn a_map_that_leaves_the_plane_reads_its_nearest_edge() {
    let parameters = Parameters { load_map: [1., 0., 0., 1e20, -3., 0.], ..UNCHANGED };
    video(&[&addresses(TextureDimension::D2, [8, 4, 1], 1)], parameters)
        .check_by(Route::Substituted, &[("textureLoad(video, vec2(i + 1)).xy", &[0., 3.])]);
}

#[test]
fn colour_goes_through_both_matrices_and_both_transfer_functions() {
    let parameters = Parameters {
        yuv: [[1., 1., 0., 0.], [0., 0.5, 0., 0.], [0., 0., 0.1, 0.], [0., 0., -0.05, 1.]],
        gamut: [[0., 1., 0., 0.], [1., 0., 0., 0.], [0., 0., 0.5, 0.]],
        source: [1.099, 0.018, 1. / 0.45, 4.5],
        destination: [1.055, 0.003_130_8, 2.4, 12.92],
        ..UNCHANGED
    };
    // BT.709 decodes, and sRGB encodes. Blue is on the linear part of both.
    let decode = |v: f32| ((v + 0.099) / 1.099).powf(1. / 0.45);
    let encode = |v: f32| 1.055 * v.powf(1. / 2.4) - 0.055;
    let blue = 0.025 / 4.5 * 0.5 * 12.92;
    let expected = [encode(decode(0.625)), encode(decode(0.5)), blue, 1.].map(|v| v * 100.);
    let (luma, chroma) = (plane(2, 2, |_, _| [0.5, 0.]), plane(1, 1, |_, _| [0.25, 0.75]));
    video(&[&luma, &chroma], parameters).check_by(
        Route::Substituted,
        &[
            ("textureLoad(video, vec2(1)) * 100", &expected),
            ("textureSampleBaseClampToEdge(video, linear, vec2(0.3)) * 100", &expected),
        ],
    );
}
