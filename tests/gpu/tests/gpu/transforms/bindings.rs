//! Remapped bindings, placed external textures and array lengths from a uniform.

use gpu_tests::{Program, Route};

use super::transformed;
use crate::stages::BOTH;

#[test]
fn remapped_bindings_may_swap_and_change_group() {
    let program = Program::new(
        "@group(0) @binding(0) var<storage, read_write> out: u32;
        @group(0) @binding(1) var<uniform> ones: u32;
        @group(1) @binding(0) var<uniform> tens: u32;
        @binding(7) @group(1) var<storage> hundreds: u32;
        @compute @workgroup_size(1) fn main() { out = ones + 10 * tens + 100 * hundreds; }",
    );
    let plain = program
        .clone()
        .storage(0, 0, &[0])
        .uniform(0, 1, &[1])
        .uniform(1, 0, &[2])
        .read_only(1, 7, &[3]);
    assert_eq!(plain.run::<u32>(), [321]);
    let moved = transformed(&program, &["remap(0:1 = 1:0, 1:0 = 0:1, 1 = 2)"]);
    let moved =
        moved.storage(0, 0, &[0]).uniform(1, 0, &[1]).uniform(0, 1, &[2]).read_only(2, 7, &[3]);
    let text = shader_core::check(&moved.source, &moved.options)
        .unwrap()
        .wgsl(&moved.options)
        .unwrap()
        .text;
    let as_text = Program { source: text, options: Default::default(), ..moved.clone() };
    for (program, route) in [moved, as_text].into_iter().zip(BOTH) {
        assert_eq!(
            program.dispatch(route, "main", [1; 3]).unwrap().get::<u32>(0, 0),
            [321],
            "{route:?}"
        );
    }
}

#[test]
fn the_parts_of_an_external_texture_go_where_they_are_put() {
    let mut scene = crate::textures::external::three_planes();
    let resources = &mut scene.program.resources;
    for (from, to) in [((1, 0), (1, 9)), ((1, 5), (2, 1)), ((1, 6), (2, 0)), ((1, 7), (1, 0))] {
        let resource = resources.remove(&from).unwrap();
        resources.insert(to, resource);
    }
    let transforms =
        ["external_texture(1:0, plane1 = 2:1, plane2 = 2:0, parameters = 1:0)", "remap(1:0 = 1:9)"];
    scene.program = transformed(&scene.program, &transforms);
    scene.check_by(Route::Substituted, &[("textureLoad(video, vec2(5, 2))", &[26., 12., 21., 1.])]);
}

const LENGTHS: &str = "
    struct List { header: vec4u, items: array<vec2u> }
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
    @group(0) @binding(2) var<storage> list: List;
    @group(0) @binding(1) var<storage> words: array<u32>;
    fn length_of(items: ptr<storage, array<vec2u>>) -> u32 { return arrayLength(items); }
    @compute @workgroup_size(1) fn main() {
        out = array(length_of(&list.items), arrayLength(&words), list.items[99].y, words[99]);
    }";

/// `list` holds `items` elements and `words` holds `words`.
fn with_buffers(program: Program, items: usize, words: usize) -> Program {
    let numbers: Vec<u32> = (0..100).collect();
    program.storage(0, 0, &[0u32; 4]).read_only(0, 2, &numbers[..4 + 2 * items]).read_only(
        0,
        1,
        &numbers[..words],
    )
}

#[test]
fn a_supplied_length_acts_as_a_shorter_binding() {
    let program = Program::new(LENGTHS);
    let plain = with_buffers(program.clone(), 3, 5).run::<u32>();
    assert_eq!(plain, [3, 5, 9, 4]);
    for transform in ["array_lengths(1:0)", "array_lengths(1:0, trusted)"] {
        let supplied =
            with_buffers(transformed(&program, &[transform]), 20, 20).uniform(1, 0, &[3u32, 5]);
        assert_eq!(supplied.run::<u32>(), plain, "{transform}");
        let words = supplied.words(false, "main").unwrap();
        let asks = test_support::spirv::disassemble(&words).contains("OpArrayLength");
        assert_eq!(asks, !transform.contains("trusted"));
    }
}

#[test]
fn a_supplied_length_never_passes_the_buffer_or_reaches_zero() {
    let program = with_buffers(transformed(&Program::new(LENGTHS), &["array_lengths(1:0)"]), 3, 5);
    assert_eq!(program.uniform(1, 0, &[1000u32, 0]).run::<u32>(), [3, 1, 9, 0]);
}
