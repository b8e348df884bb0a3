//! The transforms that change a stage's builtin inputs and outputs.

use gpu_tests::{Draw, Program, Route, Texture};

use super::transformed;
use crate::stages::vertex::points;
use crate::stages::{float_target, full_screen, picture};

/// Vertex `x` of instance `y` is a point at that pixel of a 4 by 4 target.
fn grid(declarations: &str, color: &str) -> Program {
    Program::new(format!(
        "{declarations}
        struct Indices {{ @builtin(instance_index) y: u32, @builtin(vertex_index) x: u32 }}
        @vertex fn vs(i: Indices) -> @builtin(position) vec4f {{
            return vec4((vec2f(vec2(i.x, i.y)) - 1.5) * vec2(0.5, -0.5) * {color}.w, 0, {color}.w);
        }}
        @fragment fn fs() -> @location(0) vec4f {{ return {color}; }}"
    ))
}

#[test]
fn first_indices_come_from_a_uniform_or_from_immediates() {
    let target = float_target(4, 4);
    let (from_zero, offset) = (
        Draw { vertices: 0..2, instances: 0..1, ..points(&target) },
        Draw { vertices: 1..3, instances: 3..4, ..points(&target) },
    );
    let program = grid("", "vec4f(5, 6, 7, 2)");
    let plain = picture(&program, Route::Wgpu, &offset);
    assert_eq!(plain[13], [5., 6., 7., 2.]);
    let with_own_data = grid("var<immediate> color: vec4f;", "color");
    let own_data = [5f32, 6., 7., 2.].map(f32::to_bits);
    for program in [
        transformed(&program, &["first_index_offset(2:4)"]).uniform(2, 4, &[1u32, 3]),
        transformed(&program, &["first_index_offset(immediates)"]).immediates(&[1u32, 3]),
        transformed(&with_own_data, &["first_index_offset(immediates)"])
            .immediates(&[&own_data[..], &[1, 3]].concat()),
    ] {
        assert_eq!(picture(&program, Route::Substituted, &from_zero), plain);
    }
}

#[test]
fn flipping_y_mirrors_the_picture() {
    let (program, target) = (grid("", "vec4f(2)"), float_target(4, 4));
    let draw = Draw { vertices: 1..3, instances: 0..1, ..points(&target) };
    let plain = picture(&program, Route::Wgpu, &draw);
    let flipped = picture(&transformed(&program, &["flip_y"]), Route::Substituted, &draw);
    assert_ne!(flipped, plain);
    assert!(flipped.chunks(4).eq(plain.chunks(4).rev()));
}

#[test]
fn depth_is_clamped_to_the_hosts_range() {
    let program = |depth: &str| {
        full_screen(&format!(
            "@fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {{
                if at.x < 1 {{ let depth = 0.0; return {depth}; }}
                let depth = at.x / 4;
                return {depth};
            }}"
        ))
    };
    let depths = |program: Program| {
        let depth = Texture::new_2d(wgpu::TextureFormat::Depth32Float, 4, 1);
        let draw = Draw { targets: Vec::new(), depth: Some(&depth), ..Draw::new(&depth) };
        program.draw(Route::Substituted, &draw).unwrap();
        depth.read::<f32>(0)
    };
    let plain = depths(program("clamp(depth, 0.25, 0.75)"));
    assert_eq!(plain, [0.25, 0.375, 0.625, 0.75]);
    let both = ["first_index_offset(immediates)", "clamp_frag_depth(immediates)"];
    for program in [
        transformed(&program("depth"), &["clamp_frag_depth(0:0)"]).uniform(0, 0, &[0.25f32, 0.75]),
        transformed(&program("depth"), &["clamp_frag_depth(0:0)"]).uniform(0, 0, &[0.75f32, 0.25]),
        transformed(&program("depth"), &both).immediates(&[0f32, 0., 0.25, 0.75]),
    ] {
        assert_eq!(depths(program), plain);
    }
}
