//! Where values lie in buffers, and workgroup memory.

use super::{check_program, program, variants};
use gpu_tests::{Program, Route};

#[test]
fn a_whole_store_leaves_padding_alone() {
    let declarations = "
        struct Inner { a: i32, @align(8) b: i32, @size(8) c: i32 }
        struct Outer { inner: Inner, vectors: array<vec3i, 5>, m: mat2x3f }
        @group(0) @binding(2) var<storage, read_write> whole: Outer;";
    let program = program(declarations, "whole = Outer();").storage(0, 2, &[-1; 36]);
    let mut expected = vec![0, -1, 0, 0, -1, -1, -1, -1];
    expected.extend([0, 0, 0, -1].repeat(7));
    for variant in variants(&program) {
        let buffers = variant.dispatch(Route::Substituted, "main", [1; 3]).unwrap();
        assert_eq!(buffers.get::<i32>(0, 2), expected);
    }
}

#[test]
fn one_type_moves_between_every_address_space() {
    let declarations = "
        struct Item { m: array<mat2x2f, 2>, list: array<i32, 6> }
        @group(0) @binding(2) var<uniform> source: Item;
        @group(0) @binding(3) var<storage, read_write> stored: Item;
        var<workgroup> staged: Item;";
    let body = "
        staged = source; stored = staged; var local = stored; local.list[n(5)]++;
        stored = local; staged = stored;
        put(i32(staged.m[1][1].x)); put(i32(stored.m[n(1)][n(0)].y)); put(staged.list[n(5)]);";
    let mut words: Vec<u32> = (0..8).map(|value| (value as f32).to_bits()).collect();
    words.extend([10, 11, 12, 13, 14, 15, 0, 0]);
    let program = program(declarations, body).uniform(0, 2, &words).storage(0, 3, &[0; 14]);
    check_program(&program, &[6, 5, 16]);
}

#[test]
fn uniforms_have_the_layout_of_wgsl_where_std140_differs() {
    let declarations = "
        struct Small { x: f32 }
        struct U { a: f32, small: Small, m: mat3x2f, v: vec3f, tight: array<f32, 3>, pairs: array<vec2f, 2> }
        @group(0) @binding(2) var<uniform> u: U;
        fn column(p: ptr<uniform, vec2f>) -> f32 { return p.y; }";
    let body = "
        put(i32(u.small.x)); put(i32(u.m[n(2)].x)); put(i32(column(&u.m[n(1)]))); put(i32(u.v.z));
        put(i32(u.v[n(1)])); put(i32(u.tight[n(2)])); put(i32(u.pairs[n(1)].yx.x));
        let all = u; put(i32(all.m[0].y + all.tight[n(0)]));";
    let floats: Vec<f32> = (0..20).map(|value| value as f32).collect();
    check_program(
        &program(declarations, body).uniform(0, 2, &floats),
        &[1, 6, 5, 10, 9, 13, 17, 14],
    );
}

#[test]
fn halves_are_read_from_uniforms_storage_and_immediates() {
    let halves: Vec<u16> =
        (0..16).map(|value| half::f16::from_f32(value as f32).to_bits()).collect();
    let body = "put(i32(h.b)); put(i32(h.v.z)); put(i32(h.m[n(1)][n(2)])); put(i32(h.m[0].y));";
    let with = |variable: &str| {
        program(
            &format!("struct H {{ a: f16, b: f16, v: vec3h, m: mat2x3h }} {variable} h: H;"),
            body,
        )
    };
    let expected = [1, 6, 14, 9];
    check_program(&with("@group(0) @binding(2) var<uniform>").uniform(0, 2, &halves), &expected);
    check_program(&with("@group(0) @binding(2) var<storage>").read_only(0, 2, &halves), &expected);
    check_program(&with("var<immediate>").immediates(&halves), &expected);
}

/// Each workgroup sums its memory and then fills it, for the next one on that core to find.
#[test]
fn workgroup_memory_starts_as_zeros() {
    let source = "
        @group(0) @binding(0) var<storage, read_write> sum: atomic<u32>;
        override count = 3;
        struct Mixed { flag: u32, grid: array<array<u32, 7>, 5>, cells: array<atomic<u32>, 20> }
        var<workgroup> mixed: Mixed;
        var<workgroup> few: array<vec2u, 3>;
        var<workgroup> sized: array<u32, count>;
        @compute @workgroup_size(3, 2) fn main(@builtin(local_invocation_id) id: vec3u) {
            if id.x != 2 || id.y != 1 { return; }
            var total = mixed.flag; mixed.flag = 1;
            for (var i = 0; i < 35; i++) { total += mixed.grid[i / 7][i % 7]; mixed.grid[i / 7][i % 7] = 1; }
            for (var i = 0; i < 20; i++) { total += atomicExchange(&mixed.cells[i], 1); }
            for (var i = 0; i < 3; i++) { total += few[i].y; few[i].y = 1; }
            for (var i = 0; i < count; i++) { total += sized[i]; sized[i] = 1; }
            atomicOr(&sum, total);
        }";
    let program = Program::new(source).storage(0, 0, &[0u32]).constant("count", 50.0);
    let sum = |program: &Program, route| {
        program.dispatch(route, "main", [256, 1, 1]).unwrap().get::<u32>(0, 0)[0]
    };
    assert_eq!(sum(&program, Route::Substituted), 0);
    assert_eq!(sum(&program, Route::Specialized), 0);
    let unzeroed = program.configure(|options| options.spirv.safety.zero_workgroup_memory = false);
    assert_ne!(sum(&unzeroed, Route::Substituted), 0, "this driver zeroes the memory itself");
}
