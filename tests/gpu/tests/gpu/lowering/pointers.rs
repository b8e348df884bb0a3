//! Pointers, swizzle assignment and buffer views.

use super::{check, check_program, program};

#[test]
fn a_pointer_fixes_its_indices_where_it_is_declared() {
    let body =
        "var a = array(1, 2, 3); var i = n(0); let p = &a[i]; i = 2; *p = 9; put(a[0]); put(a[2]);";
    check("", body, &[9, 3]);
}

#[test]
fn a_variable_is_read_again_after_anything_changes_it() {
    let body = "
        var v = vec2(n(1), 2); let p = &v;
        put(v.x); p.x = 3; put(v.x); double(p); put(v.y); v[n(0)]++; put(p.x);
        if n(1) == 1 { v = vec2(0, 5); } put(v.y);";
    check("fn double(p: ptr<function, vec2i>) { *p *= 2; }", body, &[1, 3, 4, 7, 5]);
}

#[test]
fn parts_of_variables_are_passed_in_every_address_space() {
    let storage = "@group(0) @binding(2) var<storage, read_write> v: S;";
    let cases = [
        ("function", "", "", "var v: S;"),
        ("private", "", "var<private> v: S;", ""),
        ("workgroup", "", "var<workgroup> v: S;", ""),
        ("storage", ", read_write", storage, ""),
    ];
    for (space, access, global, local) in cases {
        let declarations = format!(
            "struct S {{ a: i32, rows: array<array<i32, 2>, 3> }} {global}
            fn add(p: ptr<{space}, i32{access}>, amount: i32) {{ *p += amount; }}
            fn row(p: ptr<{space}, array<i32, 2>{access}>, i: i32) {{ add(&p[i], 10); add(&p[0], 1); }}
            fn whole(p: ptr<{space}, S{access}>) {{ add(&p.a, 5); row(&p.rows[n(2)], 1); }}"
        );
        let body = format!(
            "{local} whole(&v); row(&v.rows[0], n(0)); add(&v.a, 1);
            put(v.a); for (var i = 0; i < 6; i++) {{ put(v.rows[i / 2][i % 2]); }}"
        );
        check_program(
            &program(&declarations, &body).storage(0, 2, &[0; 7]),
            &[6, 11, 0, 0, 0, 1, 10],
        );
    }
}

#[test]
fn one_function_measures_two_buffers() {
    let declarations = "
        struct List { head: vec2i, items: array<i32> }
        @group(0) @binding(2) var<storage> list: List;
        @group(0) @binding(3) var<storage> bare: array<i32>;
        fn last(p: ptr<storage, array<i32>>) -> i32 { return p[arrayLength(p) - 1]; }";
    let program = program(declarations, "put(last(&list.items)); put(last(&bare));");
    check_program(&program.read_only(0, 2, &[0, 0, 1, 2]).read_only(0, 3, &[3, 4, 5]), &[2, 5]);
}

#[test]
fn a_swizzle_assigns_its_components_and_keeps_the_rest() {
    let declarations = "
        var<private> v = vec4(1, 2, 3, 4);
        fn show() { put(v.x); put(v.y); put(v.z); put(v.w); }
        fn meddle() -> vec2i { v.x = 900; v.z = 100; return vec2(55, 66); }";
    let body = "v.wx = vec2(5, 6); show(); v.zyx.xz = vec2(7, 8); v.wy[n(1)] = 9; show(); v.yx += meddle(); show();";
    check(declarations, body, &[6, 2, 3, 5, 8, 9, 7, 5, 74, 64, 100, 5]);
}

#[test]
fn views_reinterpret_the_same_bytes() {
    let declarations = "
        struct Tail { head: i32, items: array<vec2i> }
        @group(0) @binding(2) var<storage, read_write> bytes: buffer;
        fn size(p: ptr<storage, buffer, read_write>) -> i32 { return i32(bufferLength(p)); }
        fn count(p: ptr<storage, array<vec2i>, read_write>) -> i32 { return i32(arrayLength(p)); }";
    let body = "
        put(size(&bytes));
        put(bufferView<vec2i>(&bytes, n(13)).y);
        let tail = bufferView<Tail>(&bytes, 8);
        put(tail.head); put(count(&tail.items)); put(tail.items[n(1)].x);
        put(i32(arrayLength(bufferArrayView<array<i32>>(&bytes, n(4), n(14)))));
        *bufferView<f32>(&bytes, n(0)) = 1.0;
        *bufferView<f16>(&bytes, n(6)) = 1.0;
        *bufferView<vec3h>(&bytes, 8) = vec3(2.0, 0.0, -2.0);
        let words = bufferView<array<i32, 4>>(&bytes, 0);
        for (var i = 0; i < 4; i++) { put(words[i]); }
        put(i32(*bufferView<f16>(&bytes, n(12))));";
    let program = program(declarations, body).storage(0, 2, &[0, 1, 2, 0x70003, 4, 5, 6, 7]);
    let expected = [32, 0x70003, 2, 2, 6, 3, 0x3F80_0000, 0x3C00_0001, 0x4000, 0x7C000, -2];
    check_program(&program, &expected);
}

#[test]
fn a_buffer_is_as_small_as_any_parameter_that_it_went_through() {
    let declarations = "
        var<workgroup> bytes: buffer<64>;
        fn any_size(p: ptr<workgroup, buffer>) -> i32 { return i32(arrayLength(bufferView<array<i32>>(p, 0))); }
        fn smaller(p: ptr<workgroup, buffer<32>>) -> i32 { return any_size(p); }";
    let body = "put(any_size(&bytes)); put(smaller(&bytes)); put(*bufferView<i32>(&bytes, n(60)));";
    check(declarations, body, &[16, 8, 0]);
}
