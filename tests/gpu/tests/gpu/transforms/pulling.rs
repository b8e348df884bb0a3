//! Vertex pulling against the driver's own vertex fetch.

use gpu_tests::{Draw, Program, Route};
use shader_core::transform::{Encoding, VertexFormat};
use test_support::Random;
use wgpu::VertexStepMode;

use super::transformed;
use crate::stages::vertex::points;
use crate::stages::{float_target, picture};

/// Vertex `x` of instance `y` is a point at that pixel of a 4 by 4 target, coloured with `color`.
fn grid(inputs: &str, color: &str) -> Program {
    Program::new(format!(
        "enable f16;
        struct Varying {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat) color: vec4f }}
        @vertex fn vs(@builtin(vertex_index) x: u32, @builtin(instance_index) y: u32, {inputs}) -> Varying {{
            return Varying(vec4((vec2f(vec2(x, y)) - 1.5) * vec2(0.5, -0.5), 0, 1), {color});
        }}
        @fragment fn fs(v: Varying) -> @location(0) vec4f {{ return v.color; }}"
    ))
}

fn wgpu_format(format: VertexFormat) -> wgpu::VertexFormat {
    macro_rules! same_name {
        ($($name:ident)*) => { match format { $(VertexFormat::$name => wgpu::VertexFormat::$name),* } };
    }
    same_name!(
        Uint8 Uint8x2 Uint8x4 Sint8 Sint8x2 Sint8x4 Unorm8 Unorm8x2 Unorm8x4 Snorm8 Snorm8x2 Snorm8x4
        Uint16 Uint16x2 Uint16x4 Sint16 Sint16x2 Sint16x4 Unorm16 Unorm16x2 Unorm16x4 Snorm16 Snorm16x2
        Snorm16x4 Float16 Float16x2 Float16x4 Float32 Float32x2 Float32x3 Float32x4 Uint32 Uint32x2
        Uint32x3 Uint32x4 Sint32 Sint32x2 Sint32x3 Sint32x4 Unorm10_10_10_2 Unorm8x4Bgra
    )
}

/// Four elements of 24 bytes. The first has the most negative integers; the rest are random, and
/// finite where they are floats.
fn elements(format: VertexFormat) -> Vec<u8> {
    let mut random = Random::new(format as u64);
    let mut bytes: Vec<u8> = (0..96).map(|_| random.next_u64() as u8).collect();
    if format.encoding() == Encoding::Float {
        bytes.iter_mut().skip(1).step_by(2).for_each(|high| *high = *high & 0x87 | 0x38);
    } else {
        bytes[..24].copy_from_slice(&[0, 0x80, 0x80, 0x80].repeat(6));
    }
    bytes
}

#[test]
fn every_format_reads_as_the_driver_fetches_it() {
    for (index, &format) in VertexFormat::ALL.iter().enumerate() {
        let ty = match format.encoding() {
            Encoding::Uint => "vec4u",
            Encoding::Sint => "vec4i",
            _ => "vec4f",
        };
        let program = grid(&format!("@location(5) value: {ty}"), "vec4f(value)");
        let offset = 8 - format.size().min(4);
        let (step_mode, step) =
            [(VertexStepMode::Vertex, ""), (VertexStepMode::Instance, "instance,")][index % 2];
        let attribute = wgpu::VertexAttribute {
            format: wgpu_format(format),
            offset: offset.into(),
            shader_location: 5,
        };
        let layout =
            wgpu::VertexBufferLayout { array_stride: 24, step_mode, attributes: &[attribute] };
        let (bytes, target) = (elements(format), float_target(4, 4));
        let draw = Draw { vertices: 0..4, instances: 0..4, ..points(&target) };
        let fed = Draw { vertex_buffers: vec![(layout, &bytes)], ..draw.clone() };
        let plain = picture(&program, Route::Substituted, &fed);
        let transform = format!("pull_vertices(1:3, {step} stride = 24, 5 = {format} @ {offset})");
        let pulling = transformed(&program, &[&transform]).read_only(1, 3, &bytes);
        let pulled = picture(&pulling, Route::Substituted, &draw);
        assert_ne!(plain[0], plain[15], "{format}");
        for (pulled, plain) in pulled.as_flattened().iter().zip(plain.as_flattened()) {
            // The most negative integer stands for -1, but lavapipe fetches a little less.
            let plain = if format.encoding() == Encoding::Snorm { plain.max(-1.) } else { *plain };
            assert!(
                (pulled - plain).abs() <= plain.abs() * 1e-6,
                "{format}: {pulled} is not {plain}"
            );
        }
    }
}

#[test]
fn inputs_may_be_narrower_than_their_format_and_share_buffers() {
    let program = grid(
        "@location(0) a: f32, @location(1) b: vec2h, @location(2) c: i32",
        "vec4(a, vec2f(b), f32(c))",
    );
    let program = transformed(
        &program,
        &[
            "pull_vertices(0:0, 0 = float32x2, 1 = float32x3)",
            "pull_vertices(0:1, stride = 0, 2 = sint16x2)",
        ],
    );
    let floats: Vec<f32> = (0..10u8).map(f32::from).collect();
    let program = program.read_only(0, 0, &floats).read_only(0, 1, &[-7i16, 1, 2, 3]);
    let target = float_target(4, 4);
    let pixels = picture(&program, Route::Substituted, &Draw { vertices: 0..2, ..points(&target) });
    assert_eq!(pixels[..2], [[0., 2., 3., -7.], [5., 7., 8., -7.]]);
}

#[test]
fn reads_past_the_buffer_stay_inside_it() {
    let program = grid("@location(0) value: vec2f", "value.xyxy");
    let program = transformed(&program, &["pull_vertices(0:0, 0 = float32x2)"]).read_only(
        0,
        0,
        &[1f32, 2., 3.],
    );
    let target = float_target(4, 4);
    let draw = Draw { vertices: 0..3, ..points(&target) };
    let expected = [[1., 2., 1., 2.], [3.; 4], [3.; 4]];
    assert_eq!(picture(&program, Route::Substituted, &draw)[..3], expected);
    let unchecked = program.configure(|options| options.spirv.safety.clamp_indices = false);
    assert_ne!(picture(&unchecked, Route::Substituted, &draw)[..3], expected);
}

#[test]
fn offset_indices_also_choose_the_elements_to_pull() {
    let program = grid("@location(0) a: f32, @location(1) b: f32", "vec4(a, b, f32(x), f32(y))");
    let (per_vertex, per_instance) = ([1f32, 2., 3., 4.], [10f32, 20., 30., 40.]);
    let attributes =
        [wgpu::vertex_attr_array![0 => Float32], wgpu::vertex_attr_array![1 => Float32]];
    let layout =
        |step_mode, attributes| wgpu::VertexBufferLayout { array_stride: 4, step_mode, attributes };
    let vertex_buffers = vec![
        (layout(VertexStepMode::Vertex, &attributes[0]), bytemuck::cast_slice(&per_vertex)),
        (layout(VertexStepMode::Instance, &attributes[1]), bytemuck::cast_slice(&per_instance)),
    ];
    let target = float_target(4, 4);
    let draw = Draw { vertex_buffers, vertices: 1..4, instances: 2..4, ..points(&target) };
    let plain = picture(&program, Route::Wgpu, &draw);
    assert_eq!(plain[15], [4., 40., 3., 3.]);
    let transforms = [
        "pull_vertices(0:0, 0 = float32)",
        "pull_vertices(0:1, instance, 1 = float32)",
        "first_index_offset(immediates)",
    ];
    let program = transformed(&program, &transforms).read_only(0, 0, &per_vertex).read_only(
        0,
        1,
        &per_instance,
    );
    let draw = Draw { vertices: 0..3, instances: 0..2, ..points(&target) };
    assert_eq!(picture(&program.immediates(&[1u32, 2]), Route::Substituted, &draw), plain);
}
