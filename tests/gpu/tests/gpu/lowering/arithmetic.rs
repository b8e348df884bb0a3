//! Operators and conversions at the edges where SPIR-V's own are undefined.

use super::check;

const MIN: i32 = i32::MIN;
const PUT4: &str = "fn put4(v: vec4i) { put(v.x); put(v.y); put(v.z); put(v.w); }";

#[test]
fn division_by_zero_and_its_overflow_give_the_dividend() {
    let body = "
        let least = n(-2147483647) - 1;
        let a = vec4(n(7), least, least, n(-9));
        let b = vec4(n(0), -1, 2, 2);
        put4(a / b); put4(a % b); put(least / -1); put(least % -1);
        put4(vec4i(vec4u(7, 8, 9, 10) / vec4u(vec4(n(0), 2, 0, 3))));
        put(i32(7u % u32(n(0))));";
    let expected = [7, MIN, MIN / 2, -4, 0, 0, 0, -1, MIN, 0, 7, 4, 9, 3, 0];
    check(PUT4, body, &expected);
}

#[test]
fn a_remainder_has_the_sign_of_the_dividend() {
    let body = "
        put4(vec4(n(7), -7, 7, -7) % vec4(3, 3, -3, -3));
        put4(vec4i(vec4f(vec4(n(7), -7, 7, -7)) % vec4(3.0, 3.0, -3.0, -3.0)));";
    check(PUT4, body, &[1, -1, 1, -1, 1, -1, 1, -1]);
}

#[test]
fn shift_counts_wrap_at_the_width() {
    let body = "
        put(1 << u32(n(33))); put(n(-8) >> u32(n(34))); put(i32(0x80000000u >> u32(n(63))));
        put4(vec4(1) << vec4u(vec4(n(0), 31, 32, 65)));";
    check(PUT4, body, &[2, -2, 1, 1, MIN, 1, 2]);
}

#[test]
fn floats_saturate_at_integers_that_they_can_hold() {
    let body = "
        let x = f32(n(1));
        put4(vec4i(x * vec4(1e20, -1e20, 2.9, -2.9)));
        put4(bitcast<vec4i>(vec4u(x * vec4(1e20, -1e20, 2.9, -0.9))));
        put(i32(f16(x) * 65504h)); put(i32(u32(f16(x) * -5h)));";
    let expected = [2147483520, MIN, 2, -2, 4294967040u32 as i32, 0, 2, 0, 65504, 0];
    check(PUT4, body, &expected);
}

#[test]
fn booleans_convert_both_ways() {
    let body = "
        put4(vec4i(vec4<bool>(vec4(n(0), -3, 1, 0))));
        put4(vec4i(vec4<bool>(f32(n(1)) * vec4(0.0, -0.0, 0.25, -4.0))));
        put(i32(f32(n(1) == 1) * 5.0)); put(i32(f16(n(1) == 2)));";
    check(PUT4, body, &[0, 1, 1, 0, 0, 0, 1, 1, 5, 0]);
}

#[test]
fn a_scalar_operand_applies_to_each_component() {
    let body = "
        let v = vec4(n(1), 2, 3, 4);
        put4(10 - v); put4(v * n(2)); put4(n(12) / v);
        put4(vec4i(12.0 / vec4f(v) + 1.0)); put4(vec4i(2.0 * vec4f(v)));";
    check(PUT4, body, &[9, 8, 7, 6, 2, 4, 6, 8, 12, 6, 4, 3, 13, 7, 5, 4, 2, 4, 6, 8]);
}

#[test]
fn matrices_add_convert_and_multiply() {
    let declarations =
        "fn show(m: mat2x2f) { for (var i = 0; i < 4; i++) { put(i32(m[i / 2][i % 2])); } }";
    let body = "
        let m = mat2x2f(f32(n(1)), 2, 3, 4);
        show(m + m * 2.0); show(10.0 * m - m); show(m * m); show(mat2x2f(mat2x2h(m)));
        show(mat2x2(m * vec2(1.0, 10.0), vec2(1.0, 10.0) * m));";
    let expected = [3, 6, 9, 12, 9, 18, 27, 36, 7, 10, 15, 22, 1, 2, 3, 4, 31, 42, 21, 43];
    check(declarations, body, &expected);
}

#[test]
fn compare_exchange_says_whether_it_exchanged() {
    let body = "
        let missed = atomicCompareExchangeWeak(&cell, 1, 5);
        put(missed.old_value); put(i32(missed.exchanged));
        while !atomicCompareExchangeWeak(&cell, 0, -5).exchanged {}
        put(atomicMax(&cell, 3)); put(atomicMin(&cell, -7)); put(atomicSub(&cell, 1));
        put(workgroupUniformLoad(&cell));";
    check("var<workgroup> cell: atomic<i32>;", body, &[0, 0, -5, 3, -7, -8]);
}
