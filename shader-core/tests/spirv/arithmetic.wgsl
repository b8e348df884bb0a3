// case: a signed remainder comes from the quotient, and a float one keeps the dividend's sign
// 0 x OpSRem
// 0 x OpSMod
// 1 x OpSDiv
// 1 x OpFRem
// 0 x OpFMod
var<private> i: vec2i;
var<private> f: f32;
@compute @workgroup_size(1) fn main() { i %= i.yx; f %= 3.0; }

// case: division is guarded
// 1 x OpSelect
// 1 x UMax
// off: guard_division
// 0 x OpSelect
// 0 x UMax
var<private> i: i32;
var<private> u: u32;
@compute @workgroup_size(1) fn main() { i = 1 / i; u = 1 % u; }

// case: a constant divisor needs a guard only if it can overflow
// 1 x OpSelect
// 0 x UMax
var<private> i: vec2i;
var<private> u: vec2u;
@compute @workgroup_size(1) fn main() { i /= 3; i /= vec2(2, -2); i /= vec2(2, -1); u %= 7; }

// case: only a shift count that may be too large is masked
// 1 x OpBitwiseAnd
// off: mask_shifts
// 0 x OpBitwiseAnd
var<private> u: u32;
@compute @workgroup_size(1) fn main() { u = (u << 3) >> u; u <<= u % 32; _ = vec2(u) << vec2(1, 31); }

// case: conversions to integers are clamped, to bounds that the float can hold
// 3 x NClamp
// 1 x OpConstant %float 2.14748352e+09
// 1 x OpConstant %float 4.29496704e+09
// 1 x OpConstant %half 0x1.ffcp+15
// off: clamp_conversions
// 0 x NClamp
enable f16;
var<private> f: f32;
@compute @workgroup_size(1) fn main() { _ = i32(f); _ = u32(f); _ = u32(f16(f)); }

// case: a NaN differs from everything
// 2 x OpFUnordNotEqual
// 1 x OpFOrdEqual
var<private> f: f32;
@compute @workgroup_size(1) fn main() { _ = f != 1.0; _ = bool(f); _ = f == 1.0; }
