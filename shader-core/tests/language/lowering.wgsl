// --- no entry point
//<<^ error: there is no entry point, and a SPIR-V module for Vulkan needs one
// = mark a function `@compute`, `@vertex` or `@fragment`
//! compile
fn f() {}

// --- sizes that cannot share a module
//! compile
override n = 1;
@compute @workgroup_size(n) fn a() {}
//                             ^ error: `a` and `b` cannot share a SPIR-V module until the workgroup size of `a` has a value
// = a size that depends on overrides applies to every entry point of a module
// = give a value to its overrides, or choose an entry point
@compute @workgroup_size(2) fn b() {}
//                             ~ this has a different size

// --- a size that cannot be specialised
//! compile
override n = 1.5;
@compute @workgroup_size(u32(n)) fn a() {}
//                       ^^^^^^ error: this size cannot be specialised, so its overrides need a value
// = SPIR-V can specialise a size only through integer and boolean operations
// = give a value to each override that it depends on

// --- an override that is never evaluated need not be specialisable
//! compile
override scale = 2.0;
override whole = u32(scale);
override n = 2u;
@compute @workgroup_size(select(n, 8u, false && whole > 1)) fn main() {}
