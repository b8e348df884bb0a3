//! Indices out of bounds. Each case runs again with clamping off, and must then come out
//! differently: a driver's own robustness could otherwise hide a missing check.

use super::{check_program, program, results};
use gpu_tests::Program;

#[track_caller]
fn check_clamped(program: Program, expected: &[i32]) {
    check_program(&program, expected);
    let unchecked = program.configure(|options| options.spirv.safety.clamp_indices = false);
    assert_ne!(results(&unchecked), expected, "this case does not depend on clamping");
}

const PAIR: &str = "
    struct Pair { first: array<i32, 2>, second: array<i32, 2> }
    @group(0) @binding(2) var<storage, read_write> pair: Pair;";

fn with_pair(declarations: &str, body: &str) -> Program {
    program(&format!("{PAIR}{declarations}"), body).storage(0, 2, &[10, 11, 12, 13])
}

#[test]
fn a_read_stays_in_its_array() {
    check_clamped(with_pair("", "put(pair.first[n(2)]);"), &[11]);
    check_clamped(with_pair("", "put(pair.first[u32(n(3))]);"), &[11]);
}

#[test]
fn a_negative_index_is_too_large() {
    check_clamped(with_pair("", "put(pair.second[n(-1)]);"), &[13]);
}

#[test]
fn a_write_stays_in_its_array() {
    let body =
        "pair.first[n(2)] = 1; pair.first[n(3)] += 1; put(pair.second[0]); put(pair.second[1]);";
    check_clamped(with_pair("", body), &[12, 13]);
}

#[test]
fn an_index_is_clamped_on_both_sides_of_a_call() {
    let declarations = "
        fn read(p: ptr<storage, i32, read_write>) -> i32 { return *p; }
        fn at(p: ptr<storage, array<i32, 2>, read_write>, i: i32) -> i32 { return p[i]; }";
    check_clamped(with_pair(declarations, "put(read(&pair.first[n(2)]));"), &[11]);
    check_clamped(with_pair(declarations, "put(at(&pair.first, n(2)));"), &[11]);
}

#[test]
fn a_runtime_sized_array_ends_with_its_binding() {
    let declarations = "
        struct List { head: i32, items: array<i32> }
        @group(0) @binding(2) var<storage> list: List;";
    for index in ["n(3)", "n(-1)", "3", "u32(n(100))"] {
        let program = program(declarations, &format!("put(list.items[{index}]);"));
        check_clamped(program.read_only(0, 2, &[1, 2, 3, 4]), &[4]);
    }
}

#[test]
fn vectors_and_matrices_are_clamped() {
    let declarations = "
        struct Data { v: vec2i, m: mat2x2f, after: vec2f }
        @group(0) @binding(2) var<storage> data: Data;";
    let floats = [3.0f32, 4.0, 5.0, 6.0, 7.0, 8.0].map(f32::to_bits);
    let words = [&[1, 2][..], &floats].concat();
    for (value, expected) in [("data.v[n(2)]", 2), ("data.m[n(2)].x", 5), ("data.m[0][n(2)]", 4)] {
        let program = program(declarations, &format!("put(i32({value}));"));
        check_clamped(program.read_only(0, 2, &words), &[expected]);
    }
}

#[test]
fn values_and_constants_are_clamped() {
    let declarations = "const TABLE = array(array(1, 2), array(3, 4), array(5, 6));";
    check_clamped(program(declarations, "put(TABLE[n(0)][n(2)]);"), &[2]);
    let value = "let a = array(array(n(1), 2), array(3, 4)); put(a[n(0)][n(2)]);";
    check_clamped(program("", value), &[2]);
    check_clamped(program("", "let v = vec3(n(1), 2, 3); put(v[n(4)]); put(v[n(-4)]);"), &[3, 3]);
}

#[test]
fn workgroup_and_private_arrays_are_clamped() {
    for space in ["workgroup", "private"] {
        let declarations = format!("var<{space}> grid: array<array<i32, 2>, 2>;");
        let body = "grid[n(0)][n(2)] = 9; put(grid[n(0)][n(1)]); put(grid[n(1)][n(0)]);";
        check_clamped(program(&declarations, body), &[9, 0]);
    }
}

#[test]
fn a_tight_uniform_array_is_clamped() {
    let declarations = "
        struct Tight { items: array<i32, 3>, after: i32 }
        @group(0) @binding(2) var<uniform> tight: Tight;";
    check_clamped(
        program(declarations, "put(tight.items[n(3)]);").uniform(0, 2, &[1, 2, 3, 4]),
        &[3],
    );
}

#[test]
fn a_view_stays_in_its_buffer() {
    let declarations = "@group(0) @binding(2) var<storage> bytes: buffer;";
    for value in
        ["*bufferView<i32>(&bytes, n(64))", "bufferArrayView<array<i32>>(&bytes, 4, n(400))[n(50)]"]
    {
        let program = program(declarations, &format!("put({value});"));
        check_clamped(program.read_only(0, 2, &[1, 2, 3, 4]), &[4]);
    }
}

/// Each index looks bounded, or is bounded by something too large.
#[test]
fn a_clamp_is_dropped_only_when_it_is_needless() {
    let cases = [
        "put(pair.first[n(2) & 2]);",
        "put(pair.first[u32(n(2)) % 3u]);",
        "put(pair.second[n(-1) % 2]);",
        "put(pair.second[n(-1) >> 31]);",
        "put(pair.first[(n(1) & 1) + 1]);",
        "put(pair.first[(n(1) & 1) * 2]);",
        "put(pair.second[(n(0) & 1) - 1]);",
        "for (var i = 2; i <= 2; i++) { put(pair.first[i]); }",
        "for (var i = n(-1); i < 0; i++) { put(pair.second[i]); }",
        "for (var i = -1; i < 2; i += 5) { put(pair.second[i]); }",
        "for (var i = 0; i < 2; i++) { i += n(2); put(pair.first[i]); }",
        "for (var i = 0; i < 2; i++) { let p = &i; *p = n(2); put(pair.first[i]); }",
        "for (var i = 0; i < 2; i--) { if i < 0 { put(pair.second[i]); break; } }",
        "for (var i = 2; i > 1; i--) { put(pair.first[i]); }",
        "var i = 0u; for (; i < 2; i++) {} put(pair.first[i]);",
    ];
    for body in cases {
        check_clamped(with_pair("", body), &[if body.contains("first") { 11 } else { 13 }]);
    }
}
