// --- values that do not fit
enable f16;
const a: i32 = 0x80000000;
//             ^^^^^^^^^^ error: the value 2147483648 does not fit in `i32`
// = `i32` goes from -2147483648 to 2147483647
// = it fits in `u32`: add the suffix `u`
const b: u32 = -1;
//             ^^ error: the value -1 does not fit in `u32`
// = `u32` goes from 0 to 4294967295
const c: f32 = 3.4028235e38;
//             ^^^^^^^^^^^^ error: the value 3.4028235e38 does not fit in `f32`
// = the largest `f32` is 3.4028234663852886e38
// = for the largest one, write `0x1.fffffep127`
const y = 65504h + 1;
//        ^^^^^^^^^^ error: `65504.0 + 1.0` overflows `f16`
// = the largest `f16` is 65504.0
const z = bitcast<u32>(-2147483649);
//        ^^^^^^^^^^^^^^^^^^^^^^^^^ error: the value -2147483649 does not fit in `i32`
// = `i32` goes from -2147483648 to 2147483647
const d = f16(70000);
//        ^^^^^^^^^^ error: the value 70000 does not fit in `f16`
// = the largest `f16` is 65504.0
const e = quantizeToF16(1e5);
//        ^^^^^^^^^^^^^^^^^^ error: the value 100000.0 does not fit in `f16`
// = the largest `f16` is 65504.0

// --- arithmetic that overflows
const a = 0x7fffffffffffffff + 1;
//        ^^^^^^^^^^^^^^^^^^^^^^ error: `9223372036854775807 + 1` overflows `abstract-int`
// = `abstract-int` goes from -9223372036854775808 to 9223372036854775807
const b = 1e38f * 10;
//        ^^^^^^^^^^ error: `1e38 * 10.0` overflows `f32`
// = the largest `f32` is 3.4028234663852886e38
const c = i32(-2147483648) / -1;
//        ^^^^^^^^^^^^^^^^^^^^^ error: `-2147483648 / -1` overflows `i32`
// = `i32` goes from -2147483648 to 2147483647
const d = 1i << 31;
//        ^^^^^^^^ error: `1 << 31` overflows `i32`
// = `i32` goes from -2147483648 to 2147483647
// = shift a `u32` to reach the top bit
const e = 1.0 / 0.0;
//        ^^^^^^^^^ error: `1.0 / 0.0` divides by zero
// = a constant cannot be infinite or NaN
const f = mat2x2f(1e38, 0, 0, 1) * vec2f(10, 1);
//        ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `mat2x2<f32>(…) * vec2(10.0, 1.0)` overflows `f32`
// = the largest `f32` is 3.4028234663852886e38
const g = length(vec2(1e30f));
//        ^^^^^^^^^^^^^^^^^^^ error: `length(vec2(1e30, 1e30))` overflows `f32`
// = the largest `f32` is 3.4028234663852886e38
const h = exp(100f);
//        ^^^^^^^^^ error: `exp(100.0)` overflows `f32`
// = the largest `f32` is 3.4028234663852886e38

// --- outside the domain
const a = acos(2);
//             ^ error: `acos` needs a value from -1 to 1, but was given 2.0
const b = atanh(1);
//              ^ error: `atanh` needs a value strictly between -1 and 1, but was given 1.0
const c = acosh(0);
//              ^ error: `acosh` needs a value of at least 1, but was given 0.0
const d = sqrt(-1);
//             ^^ error: `sqrt` needs a value that is not negative, but was given -1.0
const e = log(0);
//            ^ error: `log` needs a positive value, but was given 0.0
const f = pow(-2, 2);
//            ^^ error: `pow` needs a base that is not negative, but was given -2.0
const g = pow(0, 0);
//            ^ error: `pow` needs a positive base when the exponent is not positive, but was given 0.0
const h = normalize(vec3f());
//                  ^^^^^^^ error: cannot normalize a vector of length zero
const i = bitcast<f32>(0x7f800000);
//        ^^^^^^^^^^^^^^^^^^^^^^^^ error: the bits 0x7f800000 are an infinity in `f32`
// = a constant cannot be infinite or NaN
const j = unpack2x16float(0xffff);
//        ^^^^^^^^^^^^^^^^^^^^^^^ error: the bits 0xffff are NaN in `f16`
// = a constant cannot be infinite or NaN

// --- one operand is enough
enable subgroups;
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
fn f(u: u32, x: f32) {
    _ = u / 0;
//          ^ error: integer division by zero
    _ = vec2(u) % vec2(1, 0);
//                ^^^^^^^^^^ error: integer division by zero
    _ = u << 32;
//           ^^ error: cannot shift the 32 bits of `u32` by 32
    _ = clamp(x, 1.0, 0.0);
//               ^^^ error: the low bound of `clamp`, 1.0, is above the high one, 0.0
// = the order is `clamp(value, low, high)`
    _ = smoothstep(0.5, 0.5, x);
//                      ^^^ error: both edges of `smoothstep` are 0.5
// = for a hard edge, call `step`
    _ = extractBits(u, 30, 4);
//                         ^ error: 4 bits from offset 30 do not fit in 32 bits
    _ = ldexp(x, 129);
//               ^^^ error: an exponent of `f32` is at most 128, but this is 129
    _ = textureGather(4, color, linear, vec2(x));
//                    ^ error: the component must be from 0 to 3, but is 4
    _ = textureSample(color, linear, vec2(x), vec2(0, 8));
//                                            ^^^^^^^^^^ error: a texel offset must be from -8 to 7, but is 8
    _ = quadBroadcast(x, 4);
//                       ^ error: an id in a quad must be from 0 to 3, but is 4
    _ = subgroupShuffle(x, -1);
//                         ^^ error: an id in a subgroup must be from 0 to 127, but is -1
    _ = subgroupShuffleUp(x, 128);
//                           ^^^ error: the delta must be from 0 to 127, but is 128
    _ = subgroupShuffleXor(x, 128);
//                            ^^^ error: the mask must be from 0 to 127, but is 128
}

// --- the host's value does not fit
//! count=-1
override count: u32;
//       ^^^^^ error: the override `count` cannot take its value: the value -1.0 does not fit in `u32`
@compute @workgroup_size(1) fn main() { _ = count; }

// --- the host's value is not a number
//! scale=NaN
override scale: f32;
//       ^^^^^ error: the override `scale` cannot take its value: NaN is not a finite number
@compute @workgroup_size(1) fn main() { _ = scale; }
