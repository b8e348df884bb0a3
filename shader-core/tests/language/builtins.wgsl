// --- a scalar where GLSL would widen it
fn f(v: vec3f) {
    _ = clamp(v, 0.0, 1.0);
//               ^^^ error: `clamp` needs `vec3<f32>` for `low`, but was given `abstract-float`
// = the signature is `clamp(e: T, low: T, high: T) -> T`, where T is S or vecN<S> and S is i32, u32, f32 or f16
// = make it a vector with `vec3<f32>(…)`
    _ = step(0.5, v);
//           ^^^ error: `step` needs `vec3<f32>` for `edge`, but was given `abstract-float`
// = the signature is `step(edge: T, x: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = make it a vector with `vec3<f32>(…)`
    _ = pow(v, 2.2);
//             ^^^ error: `pow` needs `vec3<f32>` for `exponent`, but was given `abstract-float`
// = the signature is `pow(base: T, exponent: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = make it a vector with `vec3<f32>(…)`
}

// --- the wrong type
fn f(i: i32, u: u32, x: f32, v3: vec3f, v4: vec4f, m: mat2x3f, p: ptr<function, f32>) {
    _ = sin(i);
//          ^ error: `sin` needs a scalar or vector of `f32` or `f16`, but was given `i32`
// = the signature is `sin(e: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = convert it with `f32(…)`
    _ = min(i, u);
//             ^ error: `min` needs `i32` for `b`, but was given `u32`
// = the signature is `min(a: T, b: T) -> T`, where T is S or vecN<S> and S is i32, u32, f32 or f16
// = convert it with `i32(…)`
    _ = mix(v3, v4, x);
//              ^^ error: `mix` needs `vec3<f32>` for `b`, but was given `vec4<f32>`
// = the signature is `mix(a: T, b: T, t: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = or else `mix(a: vecN<S>, b: vecN<S>, t: S) -> vecN<S>`, where S is f32 or f16
// = narrow it with a swizzle such as `.xyz`
    _ = mix(v3, v3, i);
//                  ^ error: `mix` needs `f32` or `vec3<f32>` for `t`, but was given `i32`
// = the signature is `mix(a: T, b: T, t: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = or else `mix(a: vecN<S>, b: vecN<S>, t: S) -> vecN<S>`, where S is f32 or f16
// = convert it with `f32(…)`
    _ = dot(x, x);
//          ^ error: `dot` needs a vector of `i32`, `u32`, `f32` or `f16` for `a`, but was given `f32`
// = the signature is `dot(a: vecN<S>, b: vecN<S>) -> S`, where S is i32, u32, f32 or f16
// = make it a vector with `vec2<f32>(…)`
    _ = cross(v4, v4);
//            ^^ error: `cross` needs `vec3<f32>` or `vec3<f16>` for `a`, but was given `vec4<f32>`
// = the signature is `cross(a: vec3<S>, b: vec3<S>) -> vec3<S>`, where S is f32 or f16
// = narrow it with a swizzle such as `.xyz`
    _ = determinant(m);
//                  ^ error: `determinant` needs a square matrix of `f32` or `f16`, but was given `mat2x3<f32>`
// = the signature is `determinant(e: matNxN<S>) -> S`, where S is f32 or f16
    _ = select(x, x, i);
//                   ^ error: `select` needs `bool` for `condition`, but was given `i32`
// = the signature is `select(if_false: T, if_true: T, condition: bool) -> T`, where T is S or vecN<S> and S is bool, i32, u32, f32 or f16
// = or else `select(if_false: vecN<S>, if_true: vecN<S>, condition: vecN<bool>) -> vecN<S>`, where S is bool, i32, u32, f32 or f16
// = compare it with zero, or convert it with `bool(…)`
    _ = select(x, x, v3 < v3);
//                   ^^^^^^^ error: `select` needs `bool` for `condition`, but was given `vec3<bool>`
// = the signature is `select(if_false: T, if_true: T, condition: bool) -> T`, where T is S or vecN<S> and S is bool, i32, u32, f32 or f16
// = or else `select(if_false: vecN<S>, if_true: vecN<S>, condition: vecN<bool>) -> vecN<S>`, where S is bool, i32, u32, f32 or f16
// = reduce it with `all(…)` or `any(…)`
    _ = ldexp(x, u);
//               ^ error: `ldexp` needs `i32` for `exponent`, but was given `u32`
// = the signature is `ldexp(e: T, exponent: i32 or vecN<i32>) -> T`, where T is S or vecN<S> and S is f32 or f16
// = convert it with `i32(…)`
    _ = pack4x8unorm(v3);
//                   ^^ error: `pack4x8unorm` needs `vec4<f32>`, but was given `vec3<f32>`
// = the signature is `pack4x8unorm(e: vec4<f32>) -> u32`
// = widen it, as in `vec4<f32>(…, 1)`
    _ = abs(p);
//          ^ error: `abs` needs a scalar or vector of `i32`, `u32`, `f32` or `f16`, but was given `ptr<function, f32>`
// = the signature is `abs(e: T) -> T`, where T is S or vecN<S> and S is i32, u32, f32 or f16
// = read through the pointer with `*`
    _ = dpdx(u);
//           ^ error: `dpdx` needs a scalar or vector of `f32`, but was given `u32`
// = the signature is `dpdx(e: T) -> T`, where T is f32 or vecN<f32>
// = convert it with `f32(…)`
}

// --- the wrong number of arguments
fn f(x: f32) {
    _ = atan(x, x);
//      ^^^^^^^^^^ error: `atan` takes 1 argument, but was given 2
// = the signature is `atan(e: T) -> T`, where T is S or vecN<S> and S is f32 or f16
// = the form with two is `atan2`
    _ = clamp(x, 1.0);
//      ^^^^^^^^^^^^^ error: `clamp` takes 3 arguments, but was given 2
// = the signature is `clamp(e: T, low: T, high: T) -> T`, where T is S or vecN<S> and S is i32, u32, f32 or f16
// = `high` is missing
    workgroupBarrier(1);
//  ^^^^^^^^^^^^^^^^^^^ error: `workgroupBarrier` takes no arguments, but was given 1
// = the signature is `workgroupBarrier()`
}

// --- templates and bitcast
fn f(x: f32, v: vec3f, flag: bool) {
    _ = abs<f32>(x);
//      ^^^^^^^^^^^ error: `abs` takes no template argument
    _ = bitcast(x);
//      ^^^^^^^^^^ error: `bitcast` needs the type to produce
// = write it in angle brackets: `bitcast<u32>(…)`
    _ = bitcast<bool>(x);
//      ^^^^^^^^^^^^^^^^ error: `bitcast` produces a numeric scalar or vector, not `bool`
    _ = bitcast<u32>(flag);
//                   ^^^^ error: `bitcast` needs a numeric scalar or vector, but was given `bool`
    _ = bitcast<u32>(v);
//                   ^ error: cannot cast the 96 bits of `vec3<f32>` to the 32 of `u32`
    _ = bitcast<u32>(x, x);
//      ^^^^^^^^^^^^^^^^^^ error: `bitcast` takes 1 argument, but was given 2
}

// --- textures
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var ids: texture_2d<u32>;
@group(0) @binding(2) var layers: texture_2d_array<f32>;
@group(0) @binding(3) var depth: texture_depth_2d;
@group(0) @binding(4) var sky: texture_cube<f32>;
@group(0) @binding(5) var image: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var video: texture_external;
@group(0) @binding(7) var linear: sampler;
@group(0) @binding(8) var shadow: sampler_comparison;
fn f(uv: vec2f, id: vec3u) {
    _ = textureSample();
//      ^^^^^^^^^^^^^^^ error: `textureSample` needs a texture, but has no arguments
    _ = textureSample(linear, color, uv);
//                    ^^^^^^ error: `textureSample` needs a texture, but was given `sampler`
    _ = textureSample(color, uv);
//      ^^^^^^^^^^^^^^^^^^^^^^^^ error: `textureSample` takes 3 or 4 arguments, but was given 2
// = the signature is `textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>) -> vec4<f32>`
// = or else `textureSample(t: texture_2d<f32>, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> vec4<f32>`
// = `s` is missing
    _ = textureSample(ids, linear, uv);
//                    ^^^ error: `textureSample` needs a sampled texture of `f32` or a depth texture, but was given `texture_2d<u32>`
// = this texture cannot be filtered; read its texels with `textureLoad`
    _ = textureSample(video, linear, uv);
//                    ^^^^^ error: `textureSample` needs a sampled texture of `f32` or a depth texture, but was given `texture_external`
// = use `textureSampleBaseClampToEdge` or `textureLoad`
    _ = textureSample(layers, linear, vec3(uv, 0));
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `textureSample` takes 4 or 5 arguments, but was given 3
// = the signature is `textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32 or u32) -> vec4<f32>`
// = or else `textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, array_index: i32 or u32, offset: vec2<i32>) -> vec4<f32>`
    _ = textureSample(depth, shadow, uv);
//                           ^^^^^^ error: `textureSample` needs `sampler` for `s`, but was given `sampler_comparison`
// = the signature is `textureSample(t: texture_depth_2d, s: sampler, coords: vec2<f32>) -> f32`
// = or else `textureSample(t: texture_depth_2d, s: sampler, coords: vec2<f32>, offset: vec2<i32>) -> f32`
// = a `sampler_comparison` goes with `textureSampleCompare` and its kin
    _ = textureSampleCompare(depth, linear, uv, 0.5);
//                                  ^^^^^^ error: `textureSampleCompare` needs `sampler_comparison` for `s`, but was given `sampler`
// = the signature is `textureSampleCompare(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32) -> f32`
// = or else `textureSampleCompare(t: texture_depth_2d, s: sampler_comparison, coords: vec2<f32>, depth_ref: f32, offset: vec2<i32>) -> f32`
// = declare the sampler as `sampler_comparison`
    _ = textureSampleCompare(color, shadow, uv, 0.5);
//                           ^^^^^ error: `textureSampleCompare` needs a depth texture that is not multisampled, but was given `texture_2d<f32>`
// = declare it as a depth texture, such as `texture_depth_2d`
    _ = textureSampleLevel(depth, linear, uv, 0.0);
//                                            ^^^ error: `textureSampleLevel` needs `i32` or `u32` for `level`, but was given `abstract-float`
// = the signature is `textureSampleLevel(t: texture_depth_2d, s: sampler, coords: vec2<f32>, level: i32 or u32) -> f32`
// = or else `textureSampleLevel(t: texture_depth_2d, s: sampler, coords: vec2<f32>, level: i32 or u32, offset: vec2<i32>) -> f32`
// = convert it with `i32(…)`
    _ = textureSampleBias(depth, linear, uv, 0.0);
//                        ^^^^^ error: `textureSampleBias` needs a 2D, 3D or cube texture of `f32`, but was given `texture_depth_2d`
    _ = textureSampleBaseClampToEdge(layers, linear, uv);
//                                   ^^^^^^ error: `textureSampleBaseClampToEdge` needs a `texture_2d<f32>` or a `texture_external`, but was given `texture_2d_array<f32>`
    _ = textureGather(color, linear, uv);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `textureGather` of a `texture_2d<f32>` needs the component to gather
// = put it first, counted from 0: `textureGather(0, …)`
    _ = textureGather(0, depth, linear, uv);
//                    ^ error: `textureGather` of a depth texture takes no component
    _ = textureGather(0, image, linear, uv);
//                       ^^^^^ error: `textureGather` needs a 2D or cube texture that can be sampled, but was given `texture_storage_2d<rgba8unorm, write>`
// = this texture cannot be filtered; read its texels with `textureLoad`
    _ = textureLoad(color, id.xy);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^ error: `textureLoad` takes 3 arguments, but was given 2
// = the signature is `textureLoad(t: texture_2d<f32>, coords: vec2<i32 or u32>, level: i32 or u32) -> vec4<f32>`
// = `level` is missing
    _ = textureLoad(color, uv, 0);
//                         ^^ error: `textureLoad` needs `vec2<i32>` or `vec2<u32>` for `coords`, but was given `vec2<f32>`
// = the signature is `textureLoad(t: texture_2d<f32>, coords: vec2<i32 or u32>, level: i32 or u32) -> vec4<f32>`
// = convert it with `vec2<i32>(…)`
    _ = textureLoad(sky, id, 0);
//                  ^^^ error: `textureLoad` needs a texture that is not a cube, but was given `texture_cube<f32>`
// = read a cube with `textureSampleLevel`
    _ = textureLoad(image, id.xy);
//                  ^^^^^ error: `textureLoad` needs a texture that can be read, but was given `texture_storage_2d<rgba8unorm, write>`
// = declare the texture with `read` or `read_write` access
    textureStore(image, id, vec4f());
//                      ^^ error: `textureStore` needs `vec2<i32>` or `vec2<u32>` for `coords`, but was given `vec3<u32>`
// = the signature is `textureStore(t: texture_storage_2d<rgba8unorm, write>, coords: vec2<i32 or u32>, value: vec4<f32>)`
// = narrow it with a swizzle such as `.xy`
    textureStore(color, id.xy, vec4f());
//               ^^^^^ error: `textureStore` needs a storage texture with `write` or `read_write` access, but was given `texture_2d<f32>`
    _ = textureNumLayers(color);
//                       ^^^^^ error: `textureNumLayers` needs an array texture, but was given `texture_2d<f32>`
    _ = textureNumLevels(image);
//                       ^^^^^ error: `textureNumLevels` needs a texture with mip levels, but was given `texture_storage_2d<rgba8unorm, write>`
    _ = textureNumSamples(color);
//                        ^^^^^ error: `textureNumSamples` needs a multisampled texture, but was given `texture_2d<f32>`
}

// --- pointers
struct Data { counter: atomic<u32>, plain: u32, fixed: array<u32, 4>, rest: array<u32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<workgroup> total: u32;
fn f() {
    atomicAdd(data.counter, 1);
//            ^^^^^^^^^^^^ error: an `atomic<u32>` cannot be read directly
// = read it with `atomicLoad(&data.counter)`
    atomicAdd(&data.plain, 1);
//            ^^^^^^^^^^^ error: `atomicAdd` needs a pointer to an atomic, but was given `ptr<storage, u32, read_write>`
// = declare the variable or member as `atomic<u32>`
    atomicAdd(&data.counter, 1i);
//                           ^^ error: `atomicAdd` needs `u32` for `value`, but was given `i32`
// = the signature is `atomicAdd(p: ptr<storage, atomic<u32>, read_write>, value: u32) -> u32`
// = convert it with `u32(…)`
    atomicAdd();
//  ^^^^^^^^^^^ error: `atomicAdd` needs a pointer to an atomic, but has no arguments
    _ = arrayLength(data.rest);
//                  ^^^^^^^^^ error: `array<u32>` cannot be used as a value, because its size is only known at run time
// = index it, or pass its address with `&`, as `arrayLength` needs
    _ = arrayLength(&data.fixed);
//                  ^^^^^^^^^^^ error: `arrayLength` needs a pointer to a runtime-sized array, but was given `ptr<storage, array<u32, 4>, read_write>`
// = this array always has 4 elements
    _ = workgroupUniformLoad(total);
//                           ^^^^^ error: `workgroupUniformLoad` needs a pointer to a constructible type or an atomic in `workgroup`, but was given `u32`
// = take its address with `&`
    _ = workgroupUniformLoad(&data.plain);
//                           ^^^^^^^^^^^ error: `workgroupUniformLoad` needs a pointer to a constructible type or an atomic in `workgroup`, but was given `ptr<storage, u32, read_write>`
}

// --- buffer views
@group(0) @binding(0) var<storage, read_write> bytes: buffer<64>;
fn f(i: i32) {
    _ = bufferView<bool>(&bytes, 0);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `bufferView` cannot view a buffer as `bool`: it is not host-shareable
    _ = bufferView<buffer>(&bytes, 0);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `bufferView` cannot view a buffer as `buffer`: it is a buffer itself
    _ = bufferView<atomic<u32>>(&bytes, 0);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `bufferView` cannot view a buffer as `atomic<u32>`: it holds an atomic
    _ = bufferArrayView<u32>(&bytes, 0, 4);
//      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error: `bufferArrayView` cannot view a buffer as `u32`: it has no runtime-sized array; `bufferView` takes types of a fixed size
    _ = bufferView<array<u32, 17>>(&bytes, i);
//                                 ^^^^^^ error: `array<u32, 17>` needs 68 bytes, but the buffer has 64
    _ = bufferView<u32>(&bytes, -4);
//                              ^^ error: the offset -4 is negative
    _ = bufferView<vec4f>(&bytes, 4);
//                                ^ error: the offset 4 is not a multiple of 16, the alignment of `vec4<f32>`
    _ = bufferView<u32>(&bytes, 64);
//                              ^^ error: the view ends at byte 68, but the buffer has 64
    _ = bufferArrayView<array<vec2f>>(&bytes, i, 4);
//                                               ^ error: `array<vec2<f32>>` needs 8 bytes, but the size is 4
    _ = bufferArrayView<array<vec2f>>(&bytes, i, 12);
//                                               ^^ error: 12 bytes of `array<vec2<f32>>` do not end on a whole element of 8 bytes
    _ = bufferLength(i);
//                   ^ error: `bufferLength` needs a pointer to a buffer, but was given `i32`
}

// --- access modes and atomics
@group(0) @binding(0) var t: texture_storage_2d<r32uint, read>;
var<workgroup> a: atomic<u32>;
fn f() {
  textureStore(t, vec2i(), vec4u());
//             ^ error: `textureStore` needs a storage texture with `write` or `read_write` access, but was given `texture_storage_2d<r32uint, read>`
// = declare the texture with `write` or `read_write` access
  _ = max(&a, 1u);
//        ^^ error: `max` needs a scalar or vector of `i32`, `u32`, `f32` or `f16` for `a`, but was given `ptr<workgroup, atomic<u32>>`
// = the signature is `max(a: T, b: T) -> T`, where T is S or vecN<S> and S is i32, u32, f32 or f16
// = read the atomic with `atomicLoad(…)`
}
