// --- declarations in any order, and shadowed predeclared names
fn f() -> S { let f32 = 1; return S(f32 + max); }
struct S { a: T }
alias T = i32;
const max = 2;

// --- misspelt names
fn f(position: vec3f) {
  let a = postion;
//        ^^^^^^^ error: `postion` is not declared
// = did you mean `position`?
  let b = normalise(position);
//        ^^^^^^^^^ error: `normalise` is not declared
// = did you mean `normalize`?
}

// --- out of scope
fn f() {
  { let a = 1; }
//      ~ this declaration is not in scope there
  let b = a + c;
//        ^ error: `a` is not declared
//            ^ error: `c` is not declared
  let c = 1;
//    ~ declared here, after its use
}

// --- declared twice
fn a() {}
// ~ first declared here
fn a(x: f32) {}
// ^ error: `a` is declared twice
// = WGSL has no overloading; give each function its own name

// --- recursion
fn a() { b(); }
//       ~ `a` uses `b` here
fn b() { a(); }
//       ^ error: `a` calls itself
// = WGSL has no recursion; use a loop

// --- a cycle of values
const a = b;
//        ~ `a` uses `b` here
const b = a;
//        ^ error: `a` is defined in terms of itself

// --- the wrong kind of name
const c = 1;
//    ~ declared here
//    ~ declared here
fn g() {}
// ~ declared here
fn f() {
  let a = f32;
//        ^^^ error: expected a value, found the type `f32`
// = to call it, write `f32(…)`
  let b = g;
//        ^ error: expected a value, found the function `g`
// = to call it, write `g(…)`
  var d: c;
//       ^ error: expected a type, found the value `c`
  let e = c();
//        ^ error: expected a function or a type that can be constructed, found the value `c`
  let h = storage;
//        ^^^^^^^ error: expected a value, found the address space `storage`
  let i = read + r32uint;
//        ^^^^ error: expected a value, found the access mode `read`
//               ^^^^^^^ error: expected a value, found the texel format `r32uint`
}

// --- a hidden builtin
fn f() {
  var length = 1.0;
//    ~~~~~~ this declaration hides the predeclared name
  let a = length(vec2f());
//        ^^^^^^ error: expected a function or a type that can be constructed, found the variable `length`
}

// --- a template list where none belongs
struct S { a: f32 }
alias A = S<f32>;
//        ^^^^^^ error: `S` takes no template list
alias B = f32<i32>;
//        ^^^^^^^^ error: `f32` takes no template list

// --- missing extensions are reported once
fn f() {
  let a = 1h;
//        ^^ error: `1h` needs the extension `f16`
// = add `enable f16;` at the top of the shader
  let b: f16 = a;
}

// --- the wgpu dialect
const a = 1li;
//        ^^^ error: `1li` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
