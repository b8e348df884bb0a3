//! `glsl!`: two files that share a set, and the two forms of a combined sampler.

use bindings_tests::{Rig, on_both_routes};
use shader_macro::glsl;
use shader_macro::wgpu::{RenderPipeline, RenderState, Uniform, Vertices};
use test_support::spirv::{assert_valid, disassemble};

glsl! {
    #[define(ALPHA = 0.5)]
    mod quad {
        mod vertex = "shaders/quad.vert";
        mod fragment = "shaders/quad.frag";
    }
}

glsl! {
    #[define(POINTS)]
    #[passthrough_only]
    mod points = "shaders/quad.vert";
}

#[test]
fn stages_in_two_files_share_their_types_and_sets() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let overrides = quad::fragment::Overrides { BIAS: Some(7.0) };
        let fragment = quad::fragment::main::stage(overrides, [Some(Rig::TARGET.into())]);
        let pipeline = RenderPipeline::new(
            device,
            quad::vertex::main::stage(),
            fragment,
            RenderState::default(),
        )
        .unwrap();
        assert_eq!(pipeline.route(), rig.route);
        let gains = [2.0, 3.0].map(|value| quad::Padded_f32 { value });
        let group = quad::Group0 {
            frame: &Uniform::new(device, &quad::Frame { shift: [-1.0; 2], gains }),
            albedo: &rig.texel(wgpu::TextureFormat::R8Unorm, &[255]),
            albedo_sampler: &device.create_sampler(&Default::default()),
        }
        .create(device);
        let corners =
            [[0.0, 0.0], [5.0, 0.0], [0.0, 5.0]].map(|corner| quad::vertex::VertexInput { corner });
        let buffers = quad::vertex::main::Buffers { input: &Vertices::new(device, &corners) };
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, &group, buffers).draw(0..3, 0..1)),
            [3.0, 2.0, 7.0, 0.5]
        );
    });
}

#[test]
fn a_sampler_is_combined_in_the_module_and_split_for_wgpu() {
    assert_valid(quad::fragment::SPIRV);
    assert_eq!(quad::fragment::SPIRV, glsl!("shaders/quad.frag", define(ALPHA = 0.5)));
    assert!(!disassemble(quad::fragment::SPIRV).contains("OpTypeSampler"));
    assert!(disassemble(quad::fragment::main::SPIRV).contains("Binding 501"));
    assert!(quad::fragment::WGSL.contains("@binding(501) var albedo_sampler"));
}

#[test]
fn a_shader_that_cannot_be_wgsl_keeps_its_types() {
    assert_valid(points::SPIRV);
    assert_eq!(shader_macro::to_bytes(&points::Frame::default()).len(), 48);
}
