// --- defaults depend on given values
//! pipeline a=4
override a: u32;
override b = 8 / a;
@compute @workgroup_size(b) fn main() {}

// --- only the chosen entry point counts
//! pipeline entry:quiet
override a: u32;
@compute @workgroup_size(a) fn needy() {}
@compute @workgroup_size(1) fn quiet() {}

// --- an unknown entry point
//<<^ error: the shader has no entry point `mian`
// = did you mean `main`?
//! entry:mian
@fragment fn main() {}

// --- an unknown override
//<<^ error: the shader has no override `size`
// = the choices are `width`
//! size=1
override width = 1;

// --- two values
//! a=1 7=2
@id(7) override a = 1;
//              ^ error: the override `a` is given two values

// --- a value that does not fit
//! a=-1
override a = 1u;
//       ^ error: the override `a` cannot take its value: the value -1.0 does not fit in `u32`

// --- a 64-bit value that an f64 may have rounded
//! wgpu a=9007199254740991 b=9007199254740993
override a: u64;
override b: u64;
//       ^ error: the override `b` cannot take a value of 2^53 or more here
// = values are given as `f64`, which may have rounded it
// = make it the override's default, or set it at run time

// --- no value
//! pipeline
override a: f32;
//       ^ error: the override `a` has no default, and is given no value
@fragment fn main() { _ = a; }

// --- a divisor
//! a=0
override a = 1;
@fragment fn main() { var x = 1; x /= a; }
//                                    ^ error: integer division by zero

// --- a skipped divisor
//! a=0
override a = 1;
@fragment fn main() { _ = a != 0 && 4 / a > 1; }

// --- an index past an overridden length
//! n=2
override n = 8;
var<workgroup> tile: array<f32, n>;
@compute @workgroup_size(1) fn main() { tile[4] = 1; }
//                                           ^ error: index 4 is out of bounds for `array<f32, n>`
// = the indices are 0 to 1

// --- a length
//! n=0
override n = 8;
var<workgroup> tile: array<f32, n>;
//                              ^ error: a length must be greater than 0, but this is 0
@compute @workgroup_size(1) fn main() { _ = &tile; }

// --- a workgroup size
//! n=0
override n = 8;
@compute @workgroup_size(n) fn main() {}
//                       ^ error: a workgroup size must be at least 1, but this is 0

// --- a subgroup size
//! n=24
enable subgroup_size_control;
override n = 32;
@compute @workgroup_size(n) @subgroup_size(16) fn main() {}
//                                         ^^ error: the workgroup's width, 24, is not a multiple of the subgroup size, 16
