//! Vertex inputs and outputs, and how values reach the fragment stage.

use gpu_tests::{Draw, Program, Route};
use wgpu::{PrimitiveTopology, VertexStepMode};

use super::{assert_picture, float_target, picture};

pub fn points(target: &gpu_tests::Texture) -> Draw<'_> {
    let primitive =
        wgpu::PrimitiveState { topology: PrimitiveTopology::PointList, ..Default::default() };
    Draw { primitive, ..Draw::new(target) }
}

#[test]
fn attributes_and_indices_arrive_through_structs_and_parameters() {
    let program = Program::new(
        "struct Vertex { @location(3) weight: f32, @builtin(vertex_index) index: u32 }
        struct Varying { @location(2) @interpolate(flat) data: vec4i, @builtin(position) at: vec4f }
        @vertex fn vs(v: Vertex, @location(1) unused: f32, @location(0) id: vec2i,
                      @builtin(instance_index) instance: u32) -> Varying {
            let at = vec2(f32(v.index) - 1.5, 1.5 - f32(instance));
            return Varying(vec4(i32(v.weight), id.y, i32(v.index), i32(instance)), vec4(at, 0, 1));
        }
        @fragment fn fs(v: Varying) -> @location(0) vec4f { return vec4f(v.data); }",
    );
    let target = float_target(2, 2);
    let per_vertex = wgpu::vertex_attr_array![3 => Float32, 1 => Float32];
    let per_instance = wgpu::vertex_attr_array![0 => Sint32x2];
    let layout =
        |step_mode, attributes| wgpu::VertexBufferLayout { array_stride: 8, step_mode, attributes };
    let vertex_buffers = vec![
        (
            layout(VertexStepMode::Vertex, &per_vertex),
            bytemuck::cast_slice(&[0f32, 0., 10., 0., 20., 0.]),
        ),
        (
            layout(VertexStepMode::Instance, &per_instance),
            bytemuck::cast_slice(&[0, 0, 0, -1, 0, -2]),
        ),
    ];
    let draw = Draw { vertex_buffers, vertices: 1..3, instances: 1..3, ..points(&target) };
    assert_picture(&program, &draw, |x, y| [10. + 10. * x, -1. - y, 1. + x, 1. + y]);
}

/// The right vertex has w = 3, so that perspective and linear interpolation differ.
#[test]
fn each_interpolation_has_its_own_values() {
    let program = Program::new(
        "struct Varying {
            @builtin(position) @invariant at: vec4f,
            @location(0) plain: f32,
            @location(1) @interpolate(linear) screen: f32,
            @location(2) @interpolate(flat) first: f32,
            @location(3) @interpolate(perspective, centroid) centroid: f32,
        }
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Varying {
            let right = f32(i & 1);
            let at = vec4f(right * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1) * (1 + 2 * right);
            return Varying(at, right, right, f32(i) + 5, right);
        }
        @fragment fn fs(v: Varying) -> @location(0) vec4f {
            return vec4(v.plain, v.screen, v.first, v.centroid);
        }",
    );
    assert_picture(&program, &Draw::new(&float_target(4, 2)), |x, _| {
        let share = (x + 0.5) / 8.;
        let corrected = share / 3. / (share / 3. + 1. - share);
        [corrected, share, 5., corrected]
    });
}

#[test]
fn f16_crosses_every_interface() {
    let program = Program::new(
        "enable f16;
        struct Varying { @builtin(position) at: vec4f, @location(0) value: vec2h }
        @vertex fn vs(@location(0) value: vec2h) -> Varying { return Varying(vec4(0, 0, 0, 1), value * 2); }
        @fragment fn fs(@location(0) value: vec2h) -> @location(0) vec4h { return vec4(value, -value); }",
    );
    let target = float_target(1, 1);
    let attributes = &wgpu::vertex_attr_array![0 => Float32x2];
    let layout =
        wgpu::VertexBufferLayout { array_stride: 8, step_mode: VertexStepMode::Vertex, attributes };
    let vertex_buffers = vec![(layout, bytemuck::cast_slice(&[0.25f32, 3.]))];
    let draw = Draw { vertex_buffers, vertices: 0..1, ..points(&target) };
    assert_picture(&program, &draw, |_, _| [0.5, 6., -0.5, -6.]);
}

#[test]
fn one_struct_serves_as_input_output_and_buffer() {
    let program = Program::new(
        "struct Both { @builtin(position) at: vec4f, @location(0) color: vec4f }
        @group(0) @binding(0) var<storage> vertices: array<Both, 3>;
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Both { return vertices[i]; }
        @fragment fn fs(v: Both) -> @location(0) vec4f { let copy = v; return copy.color + v.at.x; }",
    );
    let vertex = |x, y| [x, y, 0f32, 1., 1., 2., 3., 4.];
    let program = program.read_only(0, 0, &[vertex(-1., -1.), vertex(3., -1.), vertex(-1., 3.)]);
    assert_picture(&program, &Draw::new(&float_target(2, 1)), |x, _| {
        [1.5, 2.5, 3.5, 4.5].map(|v| v + x)
    });
}

#[test]
fn clip_distances_cut_the_primitive() {
    let program = Program::new(
        "enable clip_distances;
        struct Out { @builtin(position) at: vec4f, @builtin(clip_distances) distances: array<f32, 2> }
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
            let at = vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
            return Out(at, array(at.x, at.y));
        }
        @fragment fn fs() -> @location(0) vec4f { return vec4(1); }",
    );
    assert_picture(&program, &Draw::new(&float_target(4, 4)), |x, y| {
        [f32::from(x >= 2. && y < 2.); 4]
    });
}

#[test]
fn every_return_writes_the_outputs() {
    let program = Program::new(
        "struct Varying { @builtin(position) at: vec4f, @location(0) value: f32 }
        @vertex fn vs(@builtin(vertex_index) i: u32) -> Varying {
            for (var n = 0u; n < 2; n++) {
                if n == i { return Varying(vec4(f32(i) * 0.5 - 0.75, 0, 0, 1), 10 + f32(n)); }
            }
            switch i { case 2 { return Varying(vec4(0.25, 0, 0, 1), 20); } default {} }
            return Varying(vec4(0.75, 0, 0, 1), 30);
        }
        @fragment fn fs(@location(0) value: f32) -> @location(0) vec4f { return vec4(value); }",
    );
    let target = float_target(4, 1);
    let pixels = picture(&program, Route::Substituted, &Draw { vertices: 0..4, ..points(&target) });
    assert_eq!(pixels, [[10.; 4], [11.; 4], [20.; 4], [30.; 4]]);
}
