// --- C declarations
float shade(float x) { return x; }
//<<^^^^^ error: expected a declaration, found `float`
// = a function is declared as `fn shade(…) -> f32`
void main() {}
fn f() {
  vec3 colour = vec3(1.0);
//^^^^ error: a declaration starts with `let`, `var` or `const`
// = a variable is declared as `var colour: vec3f`
  let a = colour;
}

// --- a C parameter
fn f(float x) {}
//         ^ error: expected `:`, found `x`
// = the type comes after the name, as in `x: f32`

// --- a conditional expression
fn f() {
  let a = true ? 1 : 2;
//             ^ error: unexpected character `?`
// = WGSL has no `?:`; write `select(if_false, if_true, condition)`
}

// --- the preprocessor
#include "a.wgsl"
//<<^ error: unexpected character `#`
// = WGSL has no preprocessor; put `include "file.wgsl";` in the macro call, or use a WESL `import`
const a = 1;
#import b::c
//<<^ error: unexpected character `#`
// = write a WESL import, such as `import package::module::item;`
const b = 1;
#define N 4
//<<^ error: unexpected character `#`
// = WGSL has no preprocessor; declare a `const` or an `override`
const c = 1;
#ifdef A
//<<^ error: unexpected character `#`
// = WGSL has no preprocessor; put `@if(flag)` before a declaration or statement
const d = 1;
#version 450
//<<^ error: unexpected character `#`
// = this is GLSL; compile it with `glsl!`, or give the file the extension of its stage
const e = 1;
#pragma once
//<<^ error: unexpected character `#`
// = WGSL has no preprocessor

// --- old attributes
[[block]] struct A { a: f32 }
//<<^ error: expected a declaration, found `[`
// = `[[block]]` is no longer needed; remove it
struct B { [[location(0)]] a: f32 }
//         ^ error: expected a member name, found `[`
// = attributes are now written with `@`, as in `@location(0)`
@stage(fragment) fn c() {}
//<^^^^^ error: unknown attribute `@stage`
// = write `@vertex`, `@fragment` or `@compute`
@block struct D { a: f32 }
//<^^^^^ error: unknown attribute `@block`
// = it is no longer needed; remove it
@const fn e() {}
//<^^^^^ error: unknown attribute `@const`
// = only builtin functions can be called in const-expressions
@set(0) var<private> f: f32;
//<^^^ error: unknown attribute `@set`
// = did you mean `group`?
@stride(16) var<private> g: f32;
//<^^^^^^ error: unknown attribute `@stride`
// = wrap the element in a struct, and give its member `@size`

// --- old declarations
type A = f32;
//<<^^^^ error: expected a declaration, found `type`
// = a type alias is declared with `alias`
const z = 1;
let b = 1;
//<<^^^ error: expected a declaration, found `let`
// = a module-scope value is declared with `const`

// --- push constants
var<push_constant> a: f32;
//  ^^^^^^^^^^^^^ error: `push_constant` is not declared
// = in WGSL, use `immediate`

// --- a GLSL layout
layout(location = 0) in vec3 position;
//<<^^^^^^ error: expected a declaration, found `layout`
// = this is GLSL; WGSL uses attributes, as in `@group(0) @binding(0) var<uniform> name: T;`

// --- Rust habits
fn f() {
  let mut a = 1;
//    ^^^ error: `mut` is a reserved word
// = a variable that can change is declared with `var`
  let b = a as f32;
//          ^^ error: expected `;`, found `as`
// = convert with the type's name, as in `f32(x)`
  let c = [1, 2];
//        ^ error: expected an expression, found `[`
// = make an array with `array(a, b, c)` and a struct with `Name(a, b, c)`
  let d: [f32; 2] = array(1, 2);
//       ^ error: expected a type, found `[`
// = an array type is written `array<T, N>`
  let e = f32::MAX;
//           ^^ error: expected `;`, found `::`
// = paths are WESL, and need the linker: compile the file with `wgsl!` or `wgslc`
}

// --- C statements
fn f() {
  var i = 0;
  ++i;
//^^ error: expected a statement, found `++`
// = `++` and `--` are statements that follow their variable: `i++;`
  if i = 1 {}
//     ^ error: expected `{`, found `=`
// = compare with `==`; an assignment is a statement of its own
  do {}
//^^ error: `do` is a reserved word
// = write `loop { … continuing { break if !condition; } }`
  switch i { default { fallthrough; } }
//                     ^^^^^^^^^^^ error: `fallthrough` is a reserved word
// = cases do not fall through; list several selectors, as in `case 1, 2:`
}

// --- else-if spellings
fn f() {
  if true {} elseif (false) {}
//           ^^^^^^ error: expected `else`, found `elseif`
// = write `else if`
}

// --- foreign names
fn f() {
  let a: float3 = lerp(1.0, 2.0, 0.5);
//       ^^^^^^ error: `float3` is not declared
// = in WGSL, use `vec3f`
//                ^^^^ error: `lerp` is not declared
// = in WGSL, use `mix`
}

// --- a range loop
fn f() { for i in 0..4 { } }
//           ^ error: expected `(`, found `i`
// = count with `for (var i = 0; i < n; i++)`

// --- a value as the last statement
fn f(x: f32) -> f32 { x * 2.0 }
//                      ^ error: expected an assignment or a call, found `*`
// = an expression is not a statement; assign its value, or put `return` before it

// --- a colon before the result type
fn f(x: f32): f32 { return x; }
//          ^ error: expected `{`, found `:`
// = the result type follows `->`

// --- a power operator
fn f(x: f32) { let y = x ** 2; }
//                        ^^^ error: `*` needs a pointer, not `abstract-int`
// = for a power, call `pow`

// --- mod
fn f(x: f32) { let y = mod(x, 2.0); }
//                     ^^^ error: `mod` is a reserved word
// = write `x % y`, or `x - y * floor(x / y)` for GLSL's result with negative numbers

// --- a method
fn f(x: vec3f) { let y = x.length(); }
//                               ^ error: expected `;`, found `(`
// = there are no methods; call a function, as in `length(v)`

// --- names without a counterpart
fn f(m: mat3x3f) { _ = inverse(m); }
//                     ^^^^^^^ error: `inverse` is not declared
// = WGSL cannot invert a matrix; do it on the host, or use `transpose` for a rotation
fn g() { let turn = PI; }
//                  ^^ error: `PI` is not declared
// = declare it: `const PI = 3.141592653589793;`
fn h() { let p = gl_FragCoord; }
//               ^^^^^^^^^^^^ error: `gl_FragCoord` is not declared
// = take a parameter with `@builtin(position)`

// --- a struct literal
struct S { a: f32 }
fn f() { let s = S { a: 1.0 }; }
//                 ^ error: expected `;`, found `{`
// = make a struct with its members in order, as in `Name(a, b)`

// --- two variables at once
fn f() { var a = 1, b = 2; }
//                ^ error: expected `;`, found `,`
// = declare each variable in a statement of its own

// --- brackets after a type
fn f() { var a: f32[4]; }
//                 ^ error: expected `;`, found `[`
// = an array type is written `array<T, N>`

// --- a cast
fn f() { let a = (f32)1; }
//                    ^ error: expected `;`, found `1`
// = convert with the type's name, as in `f32(x)`

// --- an extra brace
fn f() { return; }}
//                ^ error: expected a declaration, found `}`
// = this closes nothing; is a `{` missing before it?

// --- an open struct
struct S { a: f32,
    fn g(s: S) {}
//  ^^ error: expected a member name, found `fn`
// = is a `}` missing before it?

// --- a turbofish
fn f() {
  let a = vec3::<f32>(1.0);
//            ^^ error: expected `;`, found `::`
// = a template list needs no `::`, as in `vec3<f32>(…)`
}

// --- a use declaration
use lighting::shade;
//<<^^^ error: expected a declaration, found `use`
// = write a WESL import: `import package::module::item;`
