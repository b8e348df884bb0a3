//! Constant evaluation against Rust's own arithmetic, on seeded random operands.

use shader_core::{Options, check};
use test_support::Random;

const CASES: usize = 400;

fn verdict(source: &str) -> Result<(), String> {
    let source = format!("enable f16;\n{source}");
    check(&source, &Options::default()).map(drop).map_err(|error| error.to_string())
}

/// Asserts the value of an expression, or that it is an error if there is none.
#[track_caller]
fn assert_value(expression: &str, expected: Option<String>) {
    let Some(expected) = expected else {
        let error = verdict(&format!("const x = {expression};")).expect_err(expression);
        let causes = ["overflows", "zero", "does not fit", "cannot shift"];
        return assert!(causes.iter().any(|cause| error.contains(cause)), "{error}");
    };
    if let Err(error) = verdict(&format!("const_assert all(({expression}) == ({expected}));")) {
        panic!("{error}");
    }
}

/// Bits that are often near zero or the ends of a range.
fn bits(random: &mut Random) -> u64 {
    let value = random.next_u64() >> random.below(64);
    *random.pick(&[value, !value, value.reverse_bits(), !value.reverse_bits(), value.swap_bytes()])
}

fn signed(value: i32) -> String {
    format!("i32({value})")
}

fn unsigned(value: u32) -> String {
    format!("{value}u")
}

fn abstract_int(value: i64) -> String {
    if value < 0 { format!("(~{})", !value) } else { value.to_string() }
}

fn single(value: f32) -> String {
    format!("bitcast<f32>({}u)", value.to_bits())
}

fn finite_single(random: &mut Random) -> f32 {
    let value = f32::from_bits(random.next_u32());
    if value.is_finite() { value } else { 0.0 }
}

#[test]
fn concrete_integers_wrap_and_refuse_what_has_no_result() {
    let mut random = Random::new(1);
    for _ in 0..CASES {
        let (a, b, count) = (bits(&mut random) as i32, bits(&mut random) as i32, random.below(34));
        let count = count as u32;
        let (x, y) = (signed(a), signed(b));
        assert_value(&format!("{x} + {y}"), Some(signed(a.wrapping_add(b))));
        assert_value(&format!("{x} * {y}"), Some(signed(a.wrapping_mul(b))));
        assert_value(&format!("{x} / {y}"), a.checked_div(b).map(signed));
        assert_value(&format!("{x} % {y}"), a.checked_rem(b).map(signed));
        assert_value(&format!("{x} >> {count}"), a.checked_shr(count).map(signed));
        let shifted = a.checked_shl(count).filter(|shifted| shifted >> count == a);
        assert_value(&format!("{x} << {count}"), shifted.map(signed));

        let (a, b) = (a as u32, b as u32);
        assert_value(&format!("{a}u - {b}u"), Some(unsigned(a.wrapping_sub(b))));
        assert_value(&format!("{a}u / {b}u"), a.checked_div(b).map(unsigned));
        assert_value(&format!("{a}u < {b}u"), Some((a < b).to_string()));
        let shifted = a.checked_shl(count).filter(|shifted| shifted >> count == a);
        assert_value(&format!("{a}u << {count}"), shifted.map(unsigned));
    }
}

#[test]
fn abstract_integers_never_wrap() {
    let mut random = Random::new(2);
    for _ in 0..CASES {
        let (a, b) = (bits(&mut random) as i64, bits(&mut random) as i64);
        let (x, y) = (abstract_int(a), abstract_int(b));
        assert_value(&format!("{x} + {y}"), a.checked_add(b).map(abstract_int));
        assert_value(&format!("{x} - {y}"), a.checked_sub(b).map(abstract_int));
        assert_value(&format!("{x} * {y}"), a.checked_mul(b).map(abstract_int));
        assert_value(&format!("{x} % {y}"), a.checked_rem(b).map(abstract_int));
        assert_value(&format!("i32({x})"), i32::try_from(a).ok().map(signed));
        assert_value(&format!("u32({x})"), u32::try_from(a).ok().map(unsigned));
        assert_value(&format!("f32({x})"), Some(single(a as f32)));
    }
}

#[test]
fn floats_round_as_the_hardware_does() {
    let mut random = Random::new(3);
    let finite = |value: f32| value.is_finite().then(|| single(value));
    for _ in 0..CASES {
        let (a, b) = (finite_single(&mut random), finite_single(&mut random));
        let (x, y) = (single(a), single(b));
        assert_value(&format!("{x} + {y}"), finite(a + b));
        assert_value(&format!("{x} * {y}"), finite(a * b));
        assert_value(&format!("{x} / {y}"), finite(a / b));
        assert_value(&format!("sqrt(abs({x}))"), finite(a.abs().sqrt()));
        assert_value(&format!("dot(vec2({x}, 1), vec2({y}, {y}))"), finite(a * b + b));
        assert_value(&format!("i32({x})"), Some(signed((a as i32).min(2_147_483_520))));
        assert_value(&format!("u32({x})"), Some(unsigned((a as u32).min(4_294_967_040))));
        assert_value(&format!("ldexp(frexp({x}).fract, frexp({x}).exp)"), Some(x.clone()));
        assert_value(&format!("modf({x}).fract + modf({x}).whole"), Some(x));
    }
}

#[test]
fn bit_fields_and_packing_round_trip() {
    let mut random = Random::new(4);
    for _ in 0..CASES {
        let (word, offset) = (bits(&mut random) as u32, random.below(33));
        let count = random.below(33 - offset);
        let field = format!("extractBits({word}u, {offset}, {count})");
        let expected = (u64::from(word) >> offset) % (1 << count);
        assert_value(&field, Some(unsigned(expected as u32)));
        for round_trip in [
            format!(
                "insertBits(insertBits({word}u, 0, {offset}, {count}), {field}, {offset}, {count})"
            ),
            format!("pack4x8unorm(unpack4x8unorm({word}u))"),
            format!("pack2x16unorm(unpack2x16unorm({word}u))"),
            format!("pack4xI8Clamp(unpack4xI8({word}u))"),
            format!("reverseBits(reverseBits({word}u))"),
        ] {
            assert_value(&round_trip, Some(unsigned(word)));
        }
        let halves = word & !0x4000_4000;
        assert_value(
            &format!("pack2x16float(vec2f(bitcast<vec2h>({halves}u)))"),
            Some(unsigned(halves)),
        );
    }
}

#[test]
fn known_values() {
    for (expression, expected) in [
        ("mat2x3(1, 2, 3, 4, 5, 6) * vec2(10, 100)", "vec3(410, 520, 630)"),
        ("vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6)", "vec2(321, 654)"),
        ("(mat2x2(1, 2, 3, 4) * mat3x2(1, 0, 0, 1, 1, 1))[2]", "vec2(4, 6)"),
        ("(2 * mat2x2f() - mat2x2(1, 2, 3, 4))[1]", "vec2f(-3, -4)"),
        ("transpose(mat2x3(1, 2, 3, 4, 5, 6))[2]", "vec2(3, 6)"),
        ("determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4))", "18"),
        ("cross(vec3(1, 0, 0), vec3(0, 1, 0))", "vec3(0, 0, 1)"),
        ("reflect(vec2(1, -1), vec2(0, 1))", "vec2(1, 1)"),
        ("refract(vec2(1, 0), vec2(0, 1), 2)", "vec2(0, 0)"),
        ("mix(vec2(0, 8), vec2(4, 0), 0.25)", "vec2(1, 6)"),
        ("smoothstep(4, 0, 1)", "0.84375"),
        ("round(vec4(0.5, 1.5, 2.5, -2.5))", "vec4(0, 2, 2, -2)"),
        ("-7.5 % 2", "-1.5"),
        ("ldexp(0x1p-1074, 1024)", "0x1p-50"),
        ("firstLeadingBit(vec4(0, -1, -2, 8))", "vec4(-1, -1, 0, 3)"),
        ("extractBits(0x70, 4, 3)", "-1"),
        ("dot4I8Packed(0x80u, 0x02u)", "-256"),
        ("select(vec2(1, 2), vec2(3, 4), vec2(true, false))", "vec2(3, 2)"),
        ("vec4(vec2u(), 7, 8).wzyx", "vec4u(8, 7, 0, 0)"),
        ("2049h + 0", "2048h"),
        ("i32(3e9)", "2147483647"),
        ("bitcast<u32>(4000000000)", "4000000000u"),
        ("bitcast<vec2u>(vec2(-1, 4294967295))", "vec2(4294967295u)"),
        ("bitcast<u32>(vec2(-2, 0))", "0xc000u"),
        ("15h % 0x1p-14h", "0h"),
        ("-1 >> 100", "-1"),
    ] {
        assert_value(expression, Some(expected.to_owned()));
    }
}
