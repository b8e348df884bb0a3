// --- nothing is evaluated past a constant that decides
const_assert true || 1 / 0 == 1;
const_assert !(false && array(1, 2)[5] == 1);

// --- conversions that must be written
fn f(u: u32, v: vec3f, p: ptr<function, f32>) {
  let a: f32 = u;
//             ^ error: expected `f32`, found `u32`
// = convert it with `f32(u)`
  let b: vec4f = v;
//               ^ error: expected `vec4<f32>`, found `vec3<f32>`
// = add the missing components with `vec4<f32>(v, …)`
  let c: vec2f = v;
//               ^ error: expected `vec2<f32>`, found `vec3<f32>`
// = choose components with a swizzle, such as `.xy`
  let d: vec3f = 1.0;
//               ^^^ error: expected `vec3<f32>`, found `abstract-float`
// = repeat it in each component with `vec3<f32>(1.0)`
  let e: f32 = p;
//             ^ error: expected `f32`, found `ptr<function, f32>`
// = read through the pointer: `*p`
  if u {}
//   ^ error: expected `bool`, found `u32`
// = compare it, as in `u != 0`
  if v < v {}
//   ^^^^^ error: expected `bool`, found `vec3<bool>`
// = reduce it with `all(…)` or `any(…)`
  let g: i32 = 1.5;
//             ^^^ error: expected `i32`, found `abstract-float`
// = convert it with `i32(1.5)`
}

// --- operands
fn f(u: u32, x: f32) {
  let a = u * x;
//        ^ error: cannot apply `*` to `u32` and `f32`
// = `u32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the left operand with `f32(…)`
//            ~ `f32`
  let b = -u;
//        ^^ error: `-` needs a signed number or vector, but was given `u32`
// = convert it with `i32(…)`, or subtract it from `0u` to wrap around
  let c = u && true;
//        ^ error: expected `bool`, found `u32`
// = compare it, as in `u != 0`
}

// --- an abstract value that does not fit
fn f() {
  let a: u32 = -1;
//             ^^ error: the value -1 does not fit in `u32`
// = `u32` goes from 0 to 4294967295
}

// --- members
struct S { position: vec3f, radius: f32 }
fn f(s: S, a: array<f32, 2>, m: mat2x2f) {
  let b = s.positon;
//          ^^^^^^^ error: `S` has no member `positon`
// = did you mean `position`?
  let c = s.colour;
//          ^^^^^^ error: `S` has no member `colour`
// = its members are `position`, `radius`
  let d = a.length;
//          ^^^^^^ error: `array<f32, 2>` has no member `length`
// = `arrayLength(&array)` gives the length of a runtime-sized array
  let e = a.x;
//          ^ error: `array<f32, 2>` has no member `x`
// = choose an element first, with `[index]`
  let g = m.x;
//          ^ error: `mat2x2<f32>` has no member `x`
// = choose a column first, with `[index]`
  let h = s.radius.x;
//                 ^ error: `f32` has no member `x`
// = only vectors have swizzles; make one from a scalar with a call such as `vec3(x)`
}

// --- swizzles
fn f(v: vec2f) {
  let a = v.z;
//          ^ error: `vec2<f32>` has no component `z`
// = use up to four letters of `xy`, or of `rg`
  let b = v.xg;
//          ^^ error: the swizzle `xg` mixes `xyzw` with `rgba`
// = use up to four letters of `xy`, or of `rg`
  let c = v.xxxxx;
//          ^^^^^ error: the swizzle `xxxxx` has more than four components
// = use up to four letters of `xy`, or of `rg`
  let d = v.uv;
//          ^^ error: `vec2<f32>` has no member `uv`
// = use up to four letters of `xy`, or of `rg`
}

// --- indices
fn f(v: vec2f, x: f32) {
  let a = v[2];
//          ^ error: index 2 is out of bounds for `vec2<f32>`
// = the indices are 0 to 1
  let b = v[x];
//          ^ error: an index must be `i32` or `u32`, not `f32`
// = convert it with `u32(x)`
  let c = x[0];
//        ^ error: `f32` cannot be indexed
}

// --- addresses
@group(0) @binding(0) var s: sampler;
fn f(x: f32) {
  var v: vec2f;
  let a = &x;
//        ^^ error: `x` has no address, because it is not a variable
// = only memory declared with `var` has an address
  let b = &v.x;
//        ^^^^ error: the components of a vector have no address
// = take the address of the whole vector
  let c = &s;
//        ^^ error: a texture or sampler has no address
// = pass it without `&`
  let d = *x;
//        ^^ error: `*` needs a pointer, not `f32`
// = remove the `*`
}

// --- what cannot be loaded
var<workgroup> a: atomic<u32>;
@group(0) @binding(0) var<storage> b: array<f32>;
fn g() {}
fn f() {
  let x = a + 1;
//        ^ error: an `atomic<u32>` cannot be read directly
// = read it with `atomicLoad(&a)`
  let y = b;
//        ^ error: `array<f32>` cannot be used as a value, because its size is only known at run time
// = index it, or pass its address with `&`, as `arrayLength` needs
  let z = g();
//        ^^^ error: `g()` returns no value
}

// --- calls
fn g(a: f32, p: ptr<function, f32>) {}
// ~ declared here
//   ~ the parameter is declared here
//           ~ the parameter is declared here
@fragment fn main() {}
//           ~~~~ declared here
fn f() {
  var x = 1.0;
  g(x);
//^^^^ error: `g` takes 2 arguments, not 1
  g(1u, x);
//  ^^ error: expected `f32`, found `u32`
// = convert it with `f32(1u)`
//      ^ error: expected `ptr<function, f32>`, found `f32`
// = pass its address: `&x`
  main();
//^^^^ error: the entry point `main` cannot be called
// = move the shared code to a function of its own
  let a = bitcast<f32, f32>(1);
//        ^^^^^^^^^^^^^^^^^ error: `bitcast` has too many template arguments
}

// --- constructors
struct S { a: f32, b: u32 }
fn f() {
  let a = S(1);
//        ^^^^ error: `S` takes 2 arguments, not 1
// = give a value for every part, or none at all for zeros
  let b = S(1, 2.0);
//             ^^^ error: expected `u32`, found `abstract-float`
// = convert it with `u32(2.0)`
  let c = array();
//        ^^^^^^^ error: an array needs at least one element
// = for zeros, write a call such as `array<f32, 4>()`
  let d = array(1u, 2i);
//                  ^^ error: expected `u32`, found `i32`
// = convert it with `u32(2i)`
  let e = atomic<u32>();
//        ^^^^^^^^^^^ error: `atomic<u32>` cannot be constructed, because it is atomic
}

// --- arguments that must be constant
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
fn f(offset: vec2i) { _ = textureSampleLevel(t, s, vec2f(), 0, offset); }
//                                                             ^^^^^^ error: this argument of `textureSampleLevel` must be a const-expression
// = this has no value until run time

// --- a negative abstract integer is cast as an i32
const_assert bitcast<u32>(-1) == 0xffffffff && bitcast<u32>(0xffffffff) == 0xffffffff;
const_assert all(bitcast<vec2u>(vec2(-2, 3)) == vec2(0xfffffffe, 3));
