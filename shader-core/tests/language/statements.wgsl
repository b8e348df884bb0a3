// --- assignments
const c = 1;
//    ~ declared here
@group(0) @binding(0) var<storage> s: f32;
//                                 ~ declared here
@group(0) @binding(1) var<uniform> u: f32;
//                                 ~ declared here
@group(0) @binding(2) var t: sampler;
//                        ~ declared here
var<workgroup> a: array<atomic<u32>, 2>;
//             ~ declared here
//             ~ declared here
fn f(x: f32, p: ptr<function, f32>) {
//   ~ declared here
//           ~ declared here
  let y = vec2f();
//    ~ declared here
  x = 1;
//^ error: cannot assign to `x`, because parameters cannot change
// = copy it to a `var` first
  y.x = 1;
//^^^ error: cannot assign to `y.x`, because a `let` cannot change
// = declare it with `var`
  c = 1;
//^ error: cannot assign to `c`, because it is a constant
// = declare it with `var`
  s = 1;
//^ error: cannot assign to `s`, because it is read-only
// = declare it with `var<storage, read_write>`
  u = 1;
//^ error: cannot assign to `u`, because it is read-only
// = to write results, use `var<storage, read_write>`
  t = t;
//^ error: cannot assign to `t`, because it is a handle to a resource
  p = 1;
//^ error: cannot assign to `p`, because it is a pointer
// = put `*` before it to assign to what it points at
  a[0] = 1;
//^^^^ error: cannot assign to `a[0]`, because it is atomic
// = use `atomicStore`, or another atomic function
  a = 1;
//^ error: cannot assign to `a`, because it contains an atomic
// = assign to its parts
  max(1, 2) = 1;
//^^^^^^^^^ error: cannot assign to `max(1, 2)`, because it is not a variable
  f32 = 1;
//^^^ error: expected a variable, found the type `f32`
}

// --- compound assignments
fn f() {
  var x = 1.0;
  var i = 1;
  var v: vec2f;
  x *= v;
//^^^^^^ error: `*` gives `vec2<f32>` here, which cannot be stored in `f32`
  x += i;
//^^^^^^ error: cannot apply `+` to `f32` and `i32`
// = arithmetic takes numbers or vectors of one size, with the same scalar type
// = convert the right operand with `f32(…)`
  i /= 0;
//     ^ error: integer division by zero
  x++;
//^ error: `++` needs an integer, not `f32`
// = write `+= 1`
  v.xx = v;
//^^^^ error: this swizzle would write one component twice
}

// --- unused results
fn f() {
  max(1, 2);
//^^^^^^^^^ error: the result of `max` must be used
// = assign it to something, or drop it with `_ = …;`
}

// --- jumps
fn f() {
  break;
//^^^^^ error: `break` must be inside a loop or a `switch`
  continue;
//^^^^^^^^ error: `continue` must be inside a loop
}

// --- jumps in a continuing block
fn f() {
  loop { break; continuing { break; } }
//                           ^^^^^ error: `break` cannot leave a `continuing` block; end the block with `break if`
  loop { break; continuing { continue; } }
//                           ^^^^^^^^ error: `continue` cannot leave a `continuing` block
  loop { break; continuing { return; } }
//                           ^^^^^^ error: `return` cannot leave a `continuing` block
}

// --- an endless loop
fn f() {
  loop {}
//^^^^ error: this loop never ends
// = add a `break` or a `return`
}

// --- a bypassed declaration
fn f() {
  loop {
    if true { continue; }
//            ^^^^^^^^ error: `continue` jumps over the declaration of `a`
    let a = true;
//      ~ declared here
    continuing { break if a; }
//                        ~ used here, in the `continuing` block
  }
}

// --- switches
fn f(x: f32, i: i32) {
  switch x { default {} }
//       ^ error: a selector must be `i32` or `u32`, not `f32`
// = convert it with `u32(x)`
  switch i { case 1 {} }
//^^^^^^ error: this `switch` has no `default` clause
// = add `default: {}`
  switch i { default {} default {} }
//                      ^^^^^^^ error: this `switch` has two defaults
//           ~~~~~~~ the first is here
  switch i { case 1, 1 {} case 2u {} case i {} default {} }
//                   ^ error: this `switch` has two cases for 1
//                ~ the first is here
//                             ^^ error: expected `i32`, found `u32`
// = convert it with `i32(2u)`
//                                        ^ error: a case selector must be a const-expression
// = this has no value until run time
}

// --- returns
fn a() { return 1; }
//              ^ error: this function returns no value
// = to return it, add `-> i32` after the parameters
fn b() -> f32 { return; }
//              ^^^^^^ error: this function must return `f32`
fn c(x: bool) -> f32 { if x { return 1; } }
//                                        ^ error: `c` can reach its end without returning a value
// = add a `return` at the end
//               ~~~ it must return this

// --- signatures
fn a(x: array<f32>) {}
//      ^^^^^^^^^^ error: `array<f32>` cannot be a parameter, because its size is only known at run time
// = pass a pointer to it
fn b() -> sampler {}
//        ^^^^^^^ error: `sampler` cannot be returned, because it is a handle to a resource
@must_use fn c() {}
//<<^^^^^^^^^ error: `@must_use` needs a function that returns a value
fn d(@location(0) x: f32) -> @location(0) f32 { return x; }
//   ^^^^^^^^^^^^ error: `@location` is not allowed on a parameter of a function that is not an entry point
//                           ^^^^^^^^^^^^ error: `@location` is not allowed on the result of a function that is not an entry point
