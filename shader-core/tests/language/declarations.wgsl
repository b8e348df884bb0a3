// --- no type
var<private> a;
//           ^ error: `a` needs a type or an initial value

// --- no address space
var a: f32;
//  ^ error: the module-scope variable `a` needs an address space
// = write `var<private>` or `var<workgroup>`, or use `const`
@group(0) @binding(0) var b: f32;
//                        ^ error: the module-scope variable `b` needs an address space
// = write `var<uniform>` or `var<storage>`

// --- the wrong scope
var<function> a: f32;
//  ^^^^^^^^ error: a `function` variable must be declared inside a function
// = use `private`
fn f() { var<private> b: f32; }
//           ^^^^^^^ error: a `private` variable must be declared at module scope

// --- too many template arguments
@group(0) @binding(0) var<storage, read, read> a: f32;
//                                       ^^^^ error: `var` takes only an address space and an access mode

// --- initial values
var<workgroup> a: f32 = 1;
//                      ^ error: only `private` and `function` variables can have an initial value
var<private> b = 1;
var<private> c = b;
//               ^ error: the initial value of a module-scope variable must be a const-expression or an override-expression
// = this has no value until run time

// --- bindings
@group(0) var<uniform> a: f32;
//                     ^ error: the resource `a` needs both `@group` and `@binding`
// = write them before `var`, as in `@group(0) @binding(0)`
@group(0) @binding(-1) var<uniform> b: f32;
//                 ^^ error: `@binding` must be at least 0, not -1
@group(0) var<private> c: f32;
//<<^^^^^^^^^ error: `@group` is not allowed on a `private` variable

// --- what memory can hold
override n = 1;
@group(0) @binding(0) var<uniform> a: array<f32>;
//                                    ^^^^^^^^^^ error: `uniform` memory cannot hold `array<f32>`, because its size is only known at run time
// = give it a length, or use `var<storage>`
@group(0) @binding(0) var<uniform> b: bool;
//                                    ^^^^ error: `uniform` memory cannot hold `bool`, because `bool` has no layout that the host can share
// = store a `u32`, and compare it with 0
@group(0) @binding(0) var<storage> c: atomic<u32>;
//                                    ^^^^^^^^^^^ error: read-only `storage` memory cannot hold `atomic<u32>`, because it is atomic
// = atomics need `var<storage, read_write>` or `var<workgroup>`
@group(0) @binding(0) var<storage> d: array<f32, n>;
//                                    ^^^^^^^^^^^^^ error: `storage` memory cannot hold `array<f32, n>`, because its size depends on an override
// = only `workgroup` memory can be sized by an override
@group(0) @binding(0) var<uniform> e: sampler;
//                                    ^^^^^^^ error: `uniform` memory cannot hold `sampler`, because it is a handle to a resource
// = declare textures and samplers at module scope, with no address space
var<private> f: array<atomic<u32>, 2>;
//              ^^^^^^^^^^^^^^^^^^^^^ error: `private` memory cannot hold `array<atomic<u32>, 2>`, because it contains an atomic
var<private> g: array<f32, n>;
//              ^^^^^^^^^^^^^ error: `private` memory cannot hold `array<f32, n>`, because its size depends on an override
var<immediate> h: array<f32, 2>;
//                ^^^^^^^^^^^^^ error: `immediate` memory cannot hold `array<f32, 2>`, because immediates cannot contain arrays
var<private> i: buffer<4>;
//              ^^^^^^^^^ error: `private` memory cannot hold `buffer<4>`, because it is a buffer

// --- constants
override o = 1;
fn g() -> i32 { return 1; }
const a = o + 1;
//        ^ error: the value of a `const` must be a const-expression
// = an override has no value until the pipeline is created
fn f() {
  let x = 1;
  const b = x;
//          ^ error: the value of a `const` must be a const-expression
// = a `let` has no value until run time; a `const` would
  const c = g();
//          ^^^ error: the value of a `const` must be a const-expression
// = a declared function can only be called at run time
}

// --- overrides
override a = vec2f();
//       ^ error: an override must be a scalar, not `vec2<f32>`
// = declare one override for each component
@id(1) override b = 1;
//<<~~~~~~ first used here
@id(1) override c = 1;
//<<^^^^^^ error: two overrides have the id 1
@id(65536) override d = 1;
//  ^^^^^ error: `@id` must be at most 65535, not 65536

// --- assertions
const_assert 1 + 1 == 3;
//           ^^^^^^^^^^ error: this assertion is false
const_assert 1;
//           ^ error: expected `bool`, found `abstract-int`
// = compare it, as in `1 != 0`

// --- attributes where none belong
@id(0) const a = 1;
//<<^^^^^^ error: `@id` is not allowed on a `const`
@must_use alias B = f32;
//<<^^^^^^^^^ error: `@must_use` is not allowed on an alias
@align(4) struct C { a: f32 }
//<<^^^^^^^^^ error: `@align` is not allowed on a struct
@vertex const_assert true;
//<<^^^^^^^ error: `@vertex` is not allowed on an assertion

// --- values that come too late
var<private> v = 1;
override a = v;
//           ^ error: the default of an override must be a const-expression or an override-expression
// = this has no value until run time
@id(a) override b = 1;
//  ^ error: the argument of this attribute must be a const-expression
// = an override has no value until the pipeline is created
