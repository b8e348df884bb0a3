//! The bindings describe a shader as transforms and the GLSL translation leave it.
//!
//! Each entry point is compiled alone, so these also check that it agrees with the reflection of the whole.

use bindings_tests::{Rig, on_both_routes, rigs};
use shader_macro::wgpu::{RenderPipeline, Storage, Uniform, Vertices};
use shader_macro::{glsl, wgsl};

wgsl! {
    #[remap(0:0 = 1:9, 0:1 = 1:2)]
    mod moved {
        @group(0) @binding(0) var<uniform> input: u32;
        @group(0) @binding(1) var<storage, read_write> output: u32;
        @compute @workgroup_size(1) fn main() { output = input + 1; }
    }
}

#[test]
fn remapped_bindings_move_on_both_routes() {
    on_both_routes(|rig| {
        let output = Storage::new(&rig.device, &0);
        let group = moved::Group1 { input: &Uniform::new(&rig.device, &6), output: &output }
            .create(&rig.device);
        let main = moved::main::pipeline(&rig.device).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(&output), 7);
    });
}

wgsl! {
    #[array_lengths(1:0), passthrough_only]
    mod measured {
        @group(0) @binding(0) var<storage, read_write> left: array<u32>;
        @group(0) @binding(1) var<storage, read_write> right: array<u32>;
        @compute @workgroup_size(1) fn first() { left[0] = arrayLength(&left); }
        @compute @workgroup_size(1) fn second() { right[0] = arrayLength(&right); }
    }
}

#[test]
fn each_entry_point_reads_its_own_array_length() {
    let rig = &rigs()[0];
    let (left, right) = (Storage::zeroed(&rig.device, 9), Storage::zeroed(&rig.device, 9));
    let arrays = measured::Group0 { left: &left, right: &right }.create(&rig.device);
    let array_lengths = &Uniform::new(&rig.device, &measured::ArrayLengths { left: 3, right: 5 });
    let groups = (&arrays, &measured::Group1 { array_lengths }.create(&rig.device));
    rig.compute(|pass| {
        measured::first::pipeline(&rig.device)
            .unwrap()
            .bind(pass, groups)
            .dispatch_workgroups([1, 1, 1]);
        measured::second::pipeline(&rig.device)
            .unwrap()
            .bind(pass, groups)
            .dispatch_workgroups([1, 1, 1]);
    });
    assert_eq!([rig.read(&left)[0], rig.read(&right)[0]], [3, 5]);
}

wgsl! {
    #[pull_vertices(0:0, 0 = float32x2), first_index_offset(immediates), passthrough_only]
    mod pulled {
        struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat) instance: u32 }
        var<immediate> color: vec3f;
        @vertex fn place(@location(0) corner: vec2f, @builtin(instance_index) instance: u32) -> Out {
            return Out(vec4(corner, 0, 1), instance);
        }
        @fragment fn fill(in: Out) -> @location(0) vec4f { return vec4(color, f32(in.instance)); }
    }
}

#[test]
fn pulled_vertices_are_a_group_and_offsets_are_immediates() {
    let rig = &rigs()[0];
    let corners = [-1.0, -1.0, 4.0, -1.0, -1.0, 4.0].map(f32::to_bits);
    let group = pulled::Group0 { vertex_buffer_0: &Storage::new(&rig.device, &corners[..]) }
        .create(&rig.device);
    let fill = pulled::fill::stage([Some(Rig::TARGET.into())]);
    let pipeline =
        RenderPipeline::new(&rig.device, pulled::place::stage(), fill, Default::default()).unwrap();
    let values = pulled::Immediates { color: [1.0, 2.0, 3.0], first_vertex: 0, first_instance: 40 };
    let pixel =
        rig.render(|pass| pipeline.bind(pass, &group, ()).immediates(&values).draw(0..3, 0..1));
    assert_eq!(pixel, [1.0, 2.0, 3.0, 40.0]);
}

glsl! { mod translated {
    #[stage = vertex]
    mod place { source = "#version 450
        layout(set = 0, binding = 3) uniform Frame { float scale; } frame;
        layout(location = 0) in vec2 corner;
        layout(location = 1) out float scale;
        void main() { scale = frame.scale; gl_Position = vec4(corner * frame.scale - 1.0, 0.0, 1.0); }" }
    #[stage = fragment]
    mod fill { source = "#version 450
        layout(set = 0, binding = 1) uniform Paint { vec4 color; } paint;
        layout(location = 1) in float scale;
        layout(location = 0) out vec4 result;
        void main() { result = paint.color * scale; }" }
} }

#[test]
fn glsl_stages_make_one_pipeline() {
    use translated::{fill, place};
    on_both_routes(|rig| {
        let device = &rig.device;
        let frame = &Uniform::new(device, &place::Frame { scale: 4.0 });
        let paint = &Uniform::new(device, &fill::Paint { color: [1.0, 2.0, 3.0, 4.0] });
        let group = translated::Group0 { frame, paint }.create(device);
        let stages = (place::main::stage(), fill::main::stage([Some(Rig::TARGET.into())]));
        let pipeline = RenderPipeline::new(device, stages.0, stages.1, Default::default()).unwrap();
        assert_eq!(pipeline.route(), rig.route);
        let buffers = place::main::Buffers {
            input: &Vertices::new(
                device,
                &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|corner| place::VertexInput { corner }),
            ),
        };
        let pixel = rig.render(|pass| pipeline.bind(pass, &group, buffers).draw(0..3, 0..1));
        assert_eq!(pixel.map(f32::round), [4.0, 8.0, 12.0, 16.0]);
    });
}

shader_macro::wgsl! {
    #[array_lengths(1:0, trusted), passthrough_only]
    mod trusting {
        @group(0) @binding(0) var<storage, read_write> words: array<u32>;
        @compute @workgroup_size(1) fn main() { words[0] = arrayLength(&words); }
    }
}

#[test]
fn trusted_lengths_make_the_constructors_unsafe() {
    // Beside a closure the function decays to a pointer, whose type says whether it is unsafe.
    let pointers = [trusting::main::stage, || unreachable!()];
    assert!(std::any::type_name_of_val(&pointers[0]).starts_with("unsafe fn"));
    assert!(!test_support::spirv::disassemble(trusting::SPIRV).contains("OpArrayLength"));
}
