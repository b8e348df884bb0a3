// --- the first construct of the dialect names the option, and the rest pass
enable wgpu_binding_array;
//     ^^^^^^^^^^^^^^^^^^ error: `wgpu_binding_array` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
@group(0) @binding(0) var all: binding_array<sampler, 4>;
@group(0) @binding(1) @coherent var<storage, read_write> wide: u64;

// --- without its directive
@group(0) @binding(0) var all: binding_array<sampler, 4>;
//                             ^^^^^^^^^^^^^^^^^^^^^^^^^ error: `binding_array<sampler, 4>` is an extension of wgpu, not standard WGSL
// = it also needs `enable wgpu_binding_array;`
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
const a = 1li;
//        ^^^ error: `1li` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
const a = 1.0lf;
//        ^^^^^ error: `1.0lf` is an extension of wgpu, not standard WGSL
// = it also needs `enable wgpu_f64;`
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
const a = RAY_FLAG_NONE;
//        ^^^^^^^^^^^^^ error: `RAY_FLAG_NONE` is an extension of wgpu, not standard WGSL
// = it also needs `enable wgpu_ray_query;`
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@group(0) @binding(0) var<storage, read_write> sum: atomic<f32>;
//                                                  ^^^^^^^^^^^ error: `atomic<f32>` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@group(0) @binding(0) @volatile var<storage, read_write> flag: u32;
//                    ^^^^^^^^^ error: `@volatile` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@group(0) @binding(0) var image: texture_storage_2d<r32uint, atomic>;
//                                                           ^^^^^^ error: `atomic` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@group(0) @binding(0) var image: texture_storage_2d<r64uint, write>;
//                                                  ^^^^^^^ error: `r64uint` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@fragment @early_depth_test(force) fn main() {}
//        ^^^^^^^^^^^^^^^^^^^^^^^^ error: `@early_depth_test(force)` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
@fragment fn main(@builtin(view_index) view: u32) {}
//                         ^^^^^^^^^^ error: `view_index` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
fn f() { _ = subgroupAdd(1); }
//           ^^^^^^^^^^^ error: `subgroupAdd` needs the extension `subgroups`
// = add `enable subgroups;` at the top of the shader, or choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`

// ---
enable subgroups;
fn f() { subgroupBarrier(); }
//       ^^^^^^^^^^^^^^^ error: `subgroupBarrier` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`
// ---
enable subgroups;
fn f() { _ = subgroupBallot(); }
//           ^^^^^^^^^^^^^^^^ error: `subgroupBallot()` is an extension of wgpu, not standard WGSL
// = choose the wgpu dialect: `#[dialect = wgpu]` in the macro, or `--dialect wgpu`

// --- its names are free in standard WGSL
struct RayDesc { t: f32 }
const RAY_FLAG_NONE = 1;
fn rayQueryProceed(u64: RayDesc) -> f32 { return u64.t + RAY_FLAG_NONE; }

// --- the dialect still wants the directives that naga wants
//! wgpu
enable wgpu_mesh_shader;
//     ^^^^^^^^^^^^^^^^ error: `enable` knows no extension `wgpu_mesh_shader`
// = of wgpu's extensions, `wgpu_binding_array`, `wgpu_ray_query` and `wgpu_f64` are supported
fn f() { _ = subgroupAdd(1); var query: ray_query; var x: f64; }
//                                      ^^^^^^^^^ error: `ray_query` needs the extension `wgpu_ray_query`
// = add `enable wgpu_ray_query;` at the top of the shader
//                                                        ^^^ error: `f64` needs the extension `wgpu_f64`
// = add `enable wgpu_f64;` at the top of the shader

// --- binding arrays
//! wgpu
enable wgpu_binding_array;
override count = 4;
struct Light { color: vec4f }
@group(0) @binding(0) var<storage> numbers: binding_array<u32, 4>;
//                                                        ^^^ error: a binding array cannot hold `u32`
// = for an array of buffers, wrap what each holds in a struct
@group(0) @binding(1) var videos: binding_array<texture_external, 4>;
//                                              ^^^^^^^^^^^^^^^^ error: a binding array cannot hold `texture_external`
// = declare each external texture by itself
@group(0) @binding(2) var sized: binding_array<sampler, count>;
//                                                      ^^^^^ error: the length of a binding array must be a const-expression
// = an override has no value until the pipeline is created
@group(0) @binding(3) var bare: binding_array;
//                              ^^^^^^^^^^^^^ error: `binding_array` needs a resource type and perhaps a length
// = for example, `binding_array<texture_2d<f32>, 16>`
@group(0) @binding(4) var<uniform> lights: binding_array<Light, 4>;
var<private> copies: binding_array<Light, 4>;
//                   ^^^^^^^^^^^^^^^^^^^^^^^ error: `private` memory cannot hold `binding_array<Light, 4>`, because it is an array of resources
fn f() {
    let all = lights;
//            ^^^^^^ error: a binding array cannot be used as a value
// = choose an element, with `[index]`
    let pointer = &lights;
//                ^^^^^^^ error: a binding array has no address
// = choose an element first, with `[index]`
    _ = lights[4].color;
//             ^ error: index 4 is out of bounds for `binding_array<Light, 4>`
// = the indices are 0 to 3
}

// --- atomics
//! wgpu
@group(0) @binding(0) var<storage, read_write> sum: atomic<f32>;
@group(0) @binding(1) var color: texture_storage_2d<rgba8unorm, atomic>;
//                                                  ^^^^^^^^^^ error: a texture of `rgba8unorm` cannot be atomic
// = use `r32uint`, `r32sint` or `r64uint`
@group(0) @binding(2) var plain: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(3) var wide: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(4) var<storage, atomic> counter: atomic<u32>;
//                                 ^^^^^^ error: only a storage texture can have `atomic` access
// = use `read_write`
var<workgroup> local_sum: atomic<f32>;
fn f() {
    atomicMax(&sum, 1.0);
//            ^^^^ error: `atomicMax` needs an integer atomic, but was given `ptr<storage, atomic<f32>, read_write>`
// = a float can be loaded, stored, added to, subtracted from and exchanged
    atomicAdd(&local_sum, 1.0);
//            ^^^^^^^^^^ error: an `atomic<f32>` works only in `storage` memory
    textureAtomicMax(plain, vec2(0), 1);
//                   ^^^^^ error: `textureAtomicMax` needs a storage texture with `atomic` access, but was given `texture_storage_2d<r32uint, read_write>`
    textureAtomicAdd(wide, vec2(0), 1);
//                   ^^^^ error: `textureAtomicAdd` needs an `r32uint` or `r32sint` storage texture with `atomic` access, but was given `texture_storage_2d<r64uint, atomic>`
}

// --- attributes
//! wgpu
@group(0) @binding(0) @coherent var<uniform> scale: f32;
//                    ^^^^^^^^^ error: only a `storage` variable can be `@coherent`
@fragment @early_depth_test(always) fn a() {}
//                          ^^^^^^ error: unknown early depth test `always`
// = the choices are `force`, `greater_equal`, `less_equal`, `unchanged`
@fragment @early_depth_test(force, force) fn b() {}
//                                 ^^^^^ error: `@early_depth_test` takes one argument
@fragment @early_depth_test(force) fn c() -> @builtin(frag_depth) f32 { return 0; }
//                                                                ^^^ error: a forced early depth test ignores `frag_depth`
// = use `greater_equal` or `less_equal`, or do not write the depth
//        ~~~~~~~~~~~~~~~~~~~~~~~~ the test is chosen here
@fragment @early_depth_test(less_equal) fn d() -> @builtin(frag_depth, less) f32 { return 0; }
//                                                                           ^^^ error: `frag_depth` cannot have a mode beside `@early_depth_test`
// = keep one of the two
//        ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~ the test is chosen here
@compute @workgroup_size(1) @early_depth_test(force) fn e(@builtin(view_index) view: u32) {}
//                          ^^^^^^^^^^^^^^^^^^^^^^^^ error: `@early_depth_test` is not allowed on a compute shader
//                                                                             ^^^^ error: `view_index` is not an input of a compute shader
@fragment fn f(@location(0) @interpolate(flat) id: u64) {}
//             ^^^^^^^^^^^^ error: a location cannot hold `u64`
// = pass each 64-bit value as a `vec2<u32>`, with `bitcast`

// --- ray queries
//! wgpu
enable wgpu_ray_query;
@group(0) @binding(0) var scene: acceleration_structure;
var<private> kept: ray_query;
//                 ^^^^^^^^^ error: `private` memory cannot hold `ray_query`, because it can only be a variable of a function
fn f() {
    var query: ray_query;
    let copy = query;
//             ^^^^^ error: `ray_query` cannot be used as a value, because it can only be a variable of a function
// = use a part of it, or take its address with `&`
    rayQueryInitialize(&query, RayDesc(), scene);
//                             ^^^^^^^^^ error: `rayQueryInitialize` needs `acceleration_structure` for `scene`, but was given `RayDesc`
// = the signature is `rayQueryInitialize(query: ptr<function, ray_query>, scene: acceleration_structure, ray: RayDesc)`
    rayQueryProceed(query);
//                  ^^^^^ error: `ray_query` cannot be used as a value, because it can only be a variable of a function
// = use a part of it, or take its address with `&`
    rayQueryGetCommittedIntersection(&query);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: the result of `rayQueryGetCommittedIntersection` must be used
// = assign it to something, or drop it with `_ = …;`
}
