//! The builtin functions whose SPIR-V counterparts differ from them, on values that no compiler can fold.

use std::fmt::Write;

use gpu_tests::{Program, Route};

use crate::stages::BOTH;

/// Evaluates each expression as an `i32`. They can use `i`, `u` and `f`, which are zeros.
#[track_caller]
fn check(routes: &[Route], cases: &[(&str, i32)]) {
    let mut source = "enable f16;
        @group(0) @binding(0) var<storage, read_write> out: array<i32>;
        @compute @workgroup_size(1) fn main() { let i = out[0]; let u = u32(i); let f = f32(i);"
        .to_owned();
    for (index, (expression, _)) in cases.iter().enumerate() {
        writeln!(source, "out[{index}] = i32({expression});").unwrap();
    }
    let program = Program::new(source + "}").storage(0, 0, &vec![0; cases.len()]);
    for &route in routes {
        let buffers =
            program.dispatch(route, "main", [1; 3]).unwrap_or_else(|error| panic!("{error}"));
        for ((expression, expected), actual) in cases.iter().zip(buffers.get::<i32>(0, 0)) {
            assert_eq!(actual, *expected, "{expression} by {route:?}");
        }
    }
}

#[test]
fn integer_functions_at_their_edges() {
    check(
        &BOTH,
        &[
            ("clamp(i + 5, i + 9, i + 2)", 2),
            ("clamp(vec2(u), vec2(u + 9), vec2(u + 2)).y", 2),
            ("clamp(i - 5, -2, 9)", -2),
            ("abs(i - 2147483647 - 1)", i32::MIN),
            ("abs(u - 3)", -3),
            ("min(u - 1, 7)", 7),
            ("max(i - 1, -7)", -1),
            ("sign(i - 9)", -1),
            ("dot(vec3(i + 1, 2, 3), vec3(4, -5, 6))", 12),
            ("dot(vec2(u + 0x10000), vec2(0x10000u, 3))", 0x30000),
        ],
    );
}

#[test]
fn bits_are_counted_and_fields_are_cut_to_fit() {
    check(
        &BOTH,
        &[
            ("countLeadingZeros(u)", 32),
            ("countLeadingZeros(vec2(i - 1, i + 1)).y", 31),
            ("countLeadingZeros(i - 1)", 0),
            ("countTrailingZeros(i)", 32),
            ("countTrailingZeros(vec2(u + 8)).x", 3),
            ("countOneBits(i - 2)", 31),
            ("firstLeadingBit(i - 5)", 2),
            ("firstLeadingBit(u - 5)", 31),
            ("firstLeadingBit(i - 1)", -1),
            ("firstTrailingBit(u)", -1),
            ("reverseBits(u + 2)", 1 << 30),
            ("extractBits(i - 256, u + 28, u + 99)", -1),
            ("extractBits(u - 256, 28, u + 99)", 15),
            ("extractBits(u - 1, u + 40, 1)", 0),
            ("insertBits(i, -1, u + 30, u - 1)", -1 << 30),
            ("insertBits(vec2(u + 7), vec2(0u), u + 33, 4).x", 7),
        ],
    );
}

#[test]
fn bytes_are_packed_and_extended() {
    check(
        &BOTH,
        &[
            ("pack4xI8(vec4(i - 1, 2, 259, 4))", 0x0403_02ff),
            ("pack4xU8(vec4(u + 257, 2, 3, 4))", 0x0403_0201),
            ("pack4xI8Clamp(vec4(i - 200, 200, -1, 4))", 0x04ff_7f80),
            ("pack4xU8Clamp(vec4(u + 300, 2, 3, 4))", 0x0403_02ff),
            ("unpack4xI8(u + 0x0480ff01).z", -128),
            ("unpack4xU8(u + 0x0480ff01).y", 255),
            ("dot4I8Packed(u + 0xff020304, 0x05ff0101)", -5 - 2 + 3 + 4),
            ("dot4U8Packed(u + 0xff020304, 0x05ff0101)", 255 * 5 + 2 * 255 + 3 + 4),
        ],
    );
}

#[test]
fn float_and_logical_functions() {
    check(
        &BOTH,
        &[
            ("round(f + 2.5) * 10 + round(f + 3.5)", 24),
            ("saturate(vec2(f + 7, f - 7)).x * 10 + saturate(f - 7)", 10),
            ("mix(vec2(f, 10), vec2(8, 30), f + 0.25).y", 15),
            ("select(1, 2, i == 0)", 2),
            ("select(vec2(1, 2), vec2(3, 4), i != 0).y", 2),
            ("select(vec2(1, 2), vec2(3, 4), vec2(i != 0, i == 0)).y", 4),
            (
                "all(i == 0) && !any(i == 1) && any(vec2(i) == vec2(0, 1)) && !all(vec2(i) == vec2(0, 1))",
                1,
            ),
            ("frexp(f + 48).exp * 100 + i32(frexp(vec2(f + 48)).fract.y * 100)", 675),
            ("modf(f - 2.25).whole * 100 + modf(vec2(f - 2.25)).fract.x * 4", -201),
            ("quantizeToF16(vec2(f + 1, f + 2048.25)).y * 4", 8192),
        ],
    );
}

/// naga passes both to instructions that leave them undefined.
#[test]
fn descending_edges_and_crossed_float_bounds() {
    check(
        &[Route::Substituted],
        &[
            ("smoothstep(4, 0, f + 1) * 32", 27),
            ("smoothstep(vec2(f, 4), vec2(4, f), vec2(1)).y * 32", 27),
            ("smoothstep(0, 4, f + 1) * 32", 5),
            ("clamp(f + 5, f + 9, f + 2)", 2),
        ],
    );
}

#[test]
fn bitcast_can_change_the_component_count() {
    check(
        &[Route::Substituted],
        &[
            ("bitcast<u32>(vec2h(f16(f) + 1, 2))", 0x4000_3c00),
            ("bitcast<vec4h>(vec2(u, 0x4400c000)).w", 4),
            ("bitcast<vec2i>(vec4h(0, 0, f16(f) + 1, 0)).y", 0x3c00),
            ("bitcast<i32>(f + 1)", 0x3f80_0000),
            ("bitcast<i32>(i - 1)", -1),
        ],
    );
}
