//! Fragment inputs and outputs, and derivatives.

use gpu_tests::{Draw, Program, Route, Texture};
use wgpu::{BlendComponent, BlendFactor, TextureDimension, TextureFormat};

use super::{BOTH, assert_close, assert_picture, float_target, full_screen};
use crate::textures::scene::Scene;

/// Depth grows by 1/8 with each pixel of a 4 by 4 target to the right, and w is 2.
const SLOPE: &str = "
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, f32(i & 1), 1) * 2;
    }";

fn multisampled(format: TextureFormat) -> Texture {
    Texture::new(TextureDimension::D2, format, [4, 4, 1], 1, 4)
}

#[test]
fn position_is_the_pixel_centre_from_the_top_left() {
    let fragment =
        "@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f { return at; }";
    let program = Program::new(format!("{SLOPE}{fragment}"));
    assert_picture(&program, &Draw::new(&float_target(4, 4)), |x, y| {
        [x + 0.5, y + 0.5, (x + 0.5) / 8., 0.5]
    });
}

/// Vulkan gives the sample's position, and wgpu's compiler passes that on.
#[test]
fn position_stays_at_the_centre_when_each_sample_is_shaded() {
    let fragment = "
        @group(0) @binding(0) var<storage, read_write> out: array<vec4f, 4>;
        @fragment fn fs(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
            if all(vec2u(at.xy) == vec2(2, 1)) { out[sample] = at; }
            return vec4f();
        }";
    let program = Program::new(format!("{SLOPE}{fragment}")).storage(0, 0, &[0f32; 16]);
    let buffers =
        program.draw(Route::Substituted, &Draw::new(&multisampled(TextureFormat::Rgba8Unorm)));
    for position in buffers.unwrap().get::<[f32; 4]>(0, 0) {
        assert_close(&position, &[2.5, 1.5, 2.5 / 8., 0.5], "position");
    }
}

#[test]
fn sample_interpolation_runs_at_the_standard_sample_positions() {
    let program = Program::new(
        "struct Varying { @builtin(position) at: vec4f, @location(0) @interpolate(linear, sample) pixel: vec2f }
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Varying {
            let at = vec2(f32(i & 1), f32(i >> 1)) * 4 - 1;
            return Varying(vec4(at, 0, 1), at * vec2(2, -2) + 2);
        }
        @fragment fn fs(v: Varying) -> @location(0) vec4f { return v.pixel.xyxy; }",
    );
    for route in BOTH {
        let target = multisampled(TextureFormat::Rgba16Float);
        program.draw(route, &Draw::new(&target)).unwrap();
        Scene::new().texture("t", "texture_multisampled_2d<f32>", &target).check_by(
            route,
            &[
                ("textureLoad(t, vec2(1, 2), 0).xy", &[1.375, 2.125]),
                ("textureLoad(t, vec2(1, 2), 3).xy", &[1.625, 2.875]),
            ],
        );
    }
}

#[test]
fn sample_masks_go_in_and_out() {
    let program = full_screen(
        "struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
        @fragment fn fs(@builtin(sample_mask) covered: u32) -> Out { return Out(vec4(f32(covered)), 5); }",
    );
    for route in BOTH {
        let target = multisampled(TextureFormat::Rgba16Float);
        program.draw(route, &Draw::new(&target)).unwrap();
        let scene = Scene::new().texture("t", "texture_multisampled_2d<f32>", &target);
        let scene = scene.with("fn at(n: u32) -> f32 { return textureLoad(t, vec2(1), n).x; }");
        scene.check_by(route, &[("vec4(at(0), at(1), at(2), at(3))", &[15., 0., 15., 0.])]);
    }
}

/// Two triangles of opposite winding cover the left and right pixel.
#[test]
fn facing_and_primitive_index() {
    let program = Program::new(
        "enable primitive_index;
        @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            let corner = array(vec2f(0, -3), vec2f(0, 3), vec2f(-3, 0))[i % 3];
            return vec4(corner * vec2(select(1., -1., i > 2), 1), 0, 1);
        }
        @fragment fn fs(@builtin(front_facing) front: bool, @builtin(primitive_index) index: u32)
            -> @location(0) vec4f { return vec4(f32(front), f32(index), 0, 1); }",
    );
    let target = float_target(2, 1);
    assert_picture(&program, &Draw { vertices: 0..6, ..Draw::new(&target) }, |x, _| {
        [1. - x, x, 0., 1.]
    });
}

#[test]
fn several_targets_and_depth_are_written() {
    let source = "
        struct Out { @location(1) id: vec2i, @builtin(frag_depth) depth: f32, @location(0) color: vec4f }
        @fragment fn fs(@builtin(position) at: vec4f) -> Out { return Out(vec2(-3, 4), at.x / 4, vec4(7)); }";
    let promised = source.replace("frag_depth", "frag_depth, greater");
    for (source, route) in [(source, BOTH[0]), (source, BOTH[1]), (&promised, BOTH[0])] {
        let (color, ids) = (float_target(2, 1), Texture::new_2d(TextureFormat::Rg32Sint, 2, 1));
        let depth = Texture::new_2d(TextureFormat::Depth32Float, 2, 1);
        let draw = Draw { targets: vec![&color, &ids], depth: Some(&depth), ..Draw::new(&color) };
        full_screen(source).draw(route, &draw).unwrap();
        assert_eq!(color.read::<f32>(0), [7.; 8]);
        assert_eq!(ids.read::<i32>(0), [-3, 4, -3, 4]);
        assert_eq!(depth.read::<f32>(0), [0.125, 0.375]);
    }
}

#[test]
fn the_second_blend_source_is_the_factor() {
    let program = full_screen(
        "enable dual_source_blending;
        struct Out { @location(0) @blend_src(1) factor: vec4f, @location(0) @blend_src(0) color: vec4f }
        @fragment fn fs() -> Out { return Out(vec4(0, 1, 0, 1), vec4(0.2, 0.2, 0.4, 0.4)); }",
    );
    let component = BlendComponent { dst_factor: BlendFactor::Src1, ..BlendComponent::REPLACE };
    let blend = Some(wgpu::BlendState { color: component, alpha: component });
    let clear = wgpu::Color { r: 0.4, g: 0.4, b: 0.4, a: 0.4 };
    for route in BOTH {
        let target = Texture::new_2d(TextureFormat::Rgba8Unorm, 1, 1);
        program.draw(route, &Draw { blend, clear, ..Draw::new(&target) }).unwrap();
        assert_eq!(target.read::<u8>(0), [51, 153, 102, 204], "{route:?}");
    }
}

#[test]
fn derivatives_are_differences_across_the_quad() {
    for precision in ["", "Coarse", "Fine"] {
        let program = full_screen(&format!(
            "@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {{
                let v = 2 * at.x - 5 * at.y;
                return vec4(dpdx{precision}(v), dpdy{precision}(v), fwidth{precision}(vec2(v, at.y)));
            }}"
        ));
        assert_picture(&program, &Draw::new(&float_target(4, 4)), |_, _| [2., -5., 7., 1.]);
    }
    let program = full_screen(
        "@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
            return vec4(dpdxFine(at.x * at.y), dpdyFine(at.x * at.y), fwidthFine(at.x * at.y), 0);
        }",
    );
    assert_picture(&program, &Draw::new(&float_target(4, 4)), |x, y| {
        [y + 0.5, x + 0.5, x + y + 1., 0.]
    });
}
