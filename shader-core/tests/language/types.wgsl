// --- template lists
alias A = vec3;
//        ^^^^ error: `vec3` needs a component type
// = for example, `vec3<f32>`
alias B = array<f32, 1, 2>;
//        ^^^^^^^^^^^^^^^^ error: `array` needs an element type and perhaps a length
// = for example, `array<f32, 4>`
alias C = ptr<function>;
//        ^^^^^^^^^^^^^ error: `ptr` needs an address space, a type and perhaps an access mode
// = for example, `ptr<function, f32>`
alias D = texture_2d;
//        ^^^^^^^^^^ error: `texture_2d` needs a sampled type
// = for example, `texture_2d<f32>`
alias E = atomic;
//        ^^^^^^ error: `atomic` needs the type that it holds
// = for example, `atomic<u32>`
alias F = texture_storage_2d<r32uint>;
//        ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `texture_storage_2d` needs a texel format and an access mode
// = for example, `texture_storage_2d<rgba8unorm, write>`
alias G = buffer<4, 4>;
//        ^^^^^^^^^^^^ error: `buffer` needs a size in bytes, or nothing
// = for example, `buffer<64>`

// --- components
alias A = vec2<vec2f>;
//             ^^^^^ error: the component of a vector must be a scalar, not `vec2<f32>`
alias B = mat2x2<i32>;
//               ^^^ error: the component of a matrix must be `f32` or `f16`, not `i32`
alias C = atomic<f32>;
//        ^^^^^^^^^^^ error: `atomic<f32>` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
alias D = texture_2d<bool>;
//                   ^^^^ error: a texture must be sampled as `f32`, `i32` or `u32`, not `bool`
alias E = texture_storage_2d<read, r32uint>;
//                           ^^^^ error: expected a texel format, found the access mode `read`
alias F = texture_storage_2d<r32uint, function>;
//                                    ^^^^^^^^ error: expected an access mode, found the address space `function`

// --- elements
alias A = array<array<f32>, 2>;
//              ^^^^^^^^^^ error: `array<f32>` cannot be the element of an array, because its size is not fixed
alias B = array<sampler, 2>;
//              ^^^^^^^ error: `sampler` cannot be the element of an array, because it is a handle to a resource

// --- lengths
alias A = array<f32, 0>;
//                   ^ error: a length must be greater than 0, but this is 0
alias B = array<f32, 1.5>;
//                   ^^^ error: a length must be `i32` or `u32`, not `abstract-float`
// = convert it with `u32(1.5)`
alias C = buffer<6>;
//               ^ error: the size of a buffer must be a multiple of 4, but this is 6
fn f(n: u32) { var a: array<f32, n>; }
//                               ^ error: a length must be a const-expression or an override-expression
// = this has no value until run time

// --- a length is evaluated where nothing else is
const a = false && array<u32, 1 / 0>()[0] == 0;
//                                ^ error: integer division by zero

// --- too large
alias A = array<mat4x4f, 100000000>;
//        ^^^^^^^^^^^^^^^^^^^^^^^^^ error: this type is past the size limit of 4 GiB

// --- pointers
alias A = ptr<f32, f32>;
//            ^^^ error: expected an address space, found the type `f32`
alias B = ptr<private, f32, read>;
//                          ^^^^ error: the `private` address space takes no access mode
// = only `storage` has a choice of access mode
alias C = ptr<storage, f32, write>;
//                          ^^^^^ error: `storage` memory cannot be write-only
// = use `read_write`
alias D = ptr<function, ptr<function, f32>>;
//                      ^^^^^^^^^^^^^^^^^^ error: `function` memory cannot hold `ptr<function, f32>`, because it is a pointer

// --- struct members
struct A { a: array<f32>, b: f32 }
//            ^^^^^^^^^^ error: a runtime-sized array must be the last member of its struct
// = move it to the end, or give it a length
struct B { a: f32, a: f32 }
//                 ^ error: the member `a` is declared twice
//         ~ first declared here
struct C { a: texture_2d<f32> }
//            ^^^^^^^^^^^^^^^ error: `texture_2d<f32>` cannot be a member of a struct, because it is a handle to a resource
struct D { @group(0) a: f32 }
//         ^^^^^^^^^ error: `@group` is not allowed on a struct member

// --- layout attributes
struct A { @align(3) a: f32 }
//         ^^^^^^^^^ error: `@align` must be a power of two, not 3
struct B { @align(4) a: vec4f }
//         ^^^^^^^^^ error: `@align(4)` is less than the alignment of `vec4<f32>`, which is 16
struct C { @size(8) a: vec4f }
//         ^^^^^^^^ error: `@size(8)` is less than the size of `vec4<f32>`, which is 16
struct D { @size(16) a: array<f32> }
//         ^^^^^^^^^ error: `@size` is not allowed on a runtime-sized array
struct E { @size(0) a: f32 }
//               ^ error: `@size` must be at least 1, not 0

// --- an atomic vector
alias A = atomic<vec2u>;
//               ^^^^^ error: an atomic must hold `i32` or `u32`, not `vec2<u32>`
