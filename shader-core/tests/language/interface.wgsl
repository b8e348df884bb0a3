// --- stages
@vertex @fragment fn a() -> @builtin(position) vec4f { return vec4f(); }
//      ^^^^^^^^^ error: this function is already a vertex entry point
@workgroup_size(1) fn b() {}
//<<^^^^^^^^^^^^^^^^^^ error: `@workgroup_size` is not allowed on a function that is not an entry point
@compute fn c() {}
//          ^ error: the compute shader `c` needs `@workgroup_size`
// = add it after `@compute`, as in `@workgroup_size(64)`
@vertex fn d() {}
//         ^ error: the vertex shader `d` must output `@builtin(position)`
// = return `@builtin(position) vec4f`, or a struct with such a member

// --- sizes
enable subgroup_size_control;
@compute @workgroup_size(0) fn a() {}
//                       ^ error: a workgroup size must be at least 1, but this is 0
@compute @workgroup_size(1i, 1u) fn b() {}
//                           ^^ error: expected `i32`, found `u32`
// = convert it with `i32(1u)`
@compute @workgroup_size(12) @subgroup_size(12) fn c() {}
//                                          ^^ error: a subgroup size must be a power of two, but this is 12

// --- builtin values
enable clip_distances;
struct S {
  @builtin(positon) a: vec4f,
//         ^^^^^^^ error: unknown builtin value `positon`
// = did you mean `position`?
  @builtin(position) b: vec3f,
//         ^^^^^^^^ error: `position` must be `vec4<f32>`, not `vec3<f32>`
  @builtin(clip_distances) c: array<f32, 9>,
//         ^^^^^^^^^^^^^^ error: `clip_distances` must be an array of up to 8 `f32`, not `array<f32, 9>`
  @builtin(frag_depth, any) d: f32,
//                     ^^^ error: unknown depth mode `any`
// = the choices are `less`, `greater`
  @builtin(sample_mask, less) e: u32,
//                      ^^^^ error: only `frag_depth` takes a second argument
}

// --- attributes that go together
struct S {
  @location(0) @builtin(frag_depth) a: f32,
//             ^^^^^^^^^^^^^^^^^^^^ error: `@builtin` cannot be combined with `@location`
  @interpolate(flat) b: f32,
//^^^^^^^^^^^^^^^^^^ error: `@interpolate` needs `@location`
  @location(1) @invariant c: f32,
//             ^^^^^^^^^^ error: `@invariant` needs `@builtin(position)`
  @location(2) @interpolate(flat, center) d: f32,
//                                ^^^^^^ error: `flat` interpolation cannot sample at `center`
// = use `first` or `either`
  @location(3) @interpolate(linear, first) e: f32,
//                                  ^^^^^ error: `linear` interpolation cannot sample at `first`
// = use `center`, `centroid` or `sample`
}

// --- locations
struct T { a: f32 }
struct S {
  @location(0) a: mat2x2f,
//^^^^^^^^^^^^ error: a location cannot hold `mat2x2<f32>`
// = pass each column at a location of its own
  @location(1) b: bool,
//^^^^^^^^^^^^ error: a location cannot hold `bool`
// = a location holds a number or a vector of numbers
//             ~ first used here
  @location(1) c: array<f32, 2>,
//^^^^^^^^^^^^ error: a location cannot hold `array<f32, 2>`
// = pass each element at a location of its own
//             ^ error: location 1 is used twice
  @location(2) d: T,
//^^^^^^^^^^^^ error: a location cannot hold `T`
// = put `@location` on the members of the struct
}

// --- blend sources
enable dual_source_blending;
struct A { @location(0) @blend_src(0) a: vec4f }
//                                    ^ error: dual-source blending needs exactly two outputs at location 0
// = write `@location(0) @blend_src(0)` on one member and `@location(0) @blend_src(1)` on another
struct B { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: f32 }
//                                                                         ^ error: both blend sources must have the same type
struct C { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }
//                                    ^ error: only the output of a fragment shader can have `@blend_src`
//                                                                       ^ error: only the output of a fragment shader can have `@blend_src`
@fragment fn main(c: C) {}

// --- inputs
struct Inner { @location(0) a: f32 }
//                          ^ error: location 0 is used twice
struct Outer { inner: Inner }
//             ^^^^^ error: an input struct cannot contain another struct
// = move the inner members to the outer struct
@fragment fn a(x: f32, o: Outer) {}
//             ^ error: this input of a fragment shader needs `@location` or `@builtin`
// = write the attribute before it, as in `@location(0)`
@fragment fn b(@location(0) x: u32, i: Inner) {}
//                          ~ first used here
//                          ^ error: an integer cannot be interpolated between the stages
// = add `@interpolate(flat)`
@fragment fn c(@builtin(vertex_index) x: u32) {}
//                                    ^ error: `vertex_index` is not an input of a fragment shader
@fragment fn d(@builtin(position) x: vec4f, @builtin(position) y: vec4f) {}
//                                                             ^ error: `position` is used twice
//                                ~ first used here
@compute @workgroup_size(1) fn e(@location(0) x: f32) {}
//                                            ^ error: a compute shader has no locations
// = pass data in a buffer

// --- what a stage cannot do
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<storage, read_write> out: f32;
//                                             ~~~ declared here
var<workgroup> tile: f32;
//             ~~~~ declared here
fn sample() -> vec4f { return textureSample(t, s, vec2(out, tile)); }
//                            ^^^^^^^^^^^^^ error: a vertex shader cannot use `textureSample`
// = only fragment shaders have derivatives; choose the level with `textureSampleLevel`
//                                                     ^^^ error: a vertex shader cannot use `out`, which is a writable resource
//                                                          ^^^^ error: a vertex shader cannot use `tile`, which is `workgroup` memory
@vertex fn main() -> @builtin(position) vec4f { return sample(); }
//         ~~~~ this entry point reaches it
//         ~~~~ this entry point reaches it
//         ~~~~ this entry point reaches it

// --- clashing resources
@group(0) @binding(0) var<uniform> a: f32;
//                                 ~ this is the other one
@group(0) @binding(0) var<uniform> b: f32;
//                                 ^ error: the entry point `both` uses two resources at `@group(0) @binding(0)`
var<immediate> c: f32;
//             ~ this is the other one
var<immediate> d: f32;
//             ^ error: the entry point `both` uses two `immediate` variables
@fragment fn one() { _ = a + c; }
@fragment fn both() { _ = a + b + c + d; }

// --- an attribute of members only
@fragment fn main(@size(4) @location(0) a: f32) {}
//                ^^^^^^^^ error: `@size` is not allowed on a parameter or a result
