// --- invocations meet again after a branch
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  var x = i;
  if x > 0 { x = 1; }
  x = group.x;
  if x > 0 { workgroupBarrier(); }
}

// --- an early return
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) {
//                             ~~ this input can differ between invocations
  if uv.x > 0 { return; }
//   ~~~~~~~~ invocations can take different paths here
  _ = textureSample(t, s, uv);
//    ^^^^^^^^^^^^^ error: `textureSample` must be called from uniform control flow
// = sample before the branch, or use `textureSampleLevel` or `textureSampleGrad`; to accept the risk, write `diagnostic(off, derivative_uniformity);`
}

// --- a value carried round a loop
var<workgroup> flag: bool;
fn f() {
  var stop = false;
  loop {
    if stop { break; }
//     ~~~~ invocations can take different paths here
    workgroupBarrier();
//  ^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called from uniform control flow
// = move it out of the branch, or read workgroup memory with `workgroupUniformLoad`
    stop = flag;
//  ~~~~ the difference is stored here
//         ~~~~ this memory is writable, so invocations can read different values
  }
}

// --- through a call
fn slope(x: f32) -> f32 { return dpdx(x); }
//                               ^^^^ error: `dpdx` must be called from uniform control flow
// = move the call to where every invocation reaches it; to accept the risk, write `diagnostic(off, derivative_uniformity);`
fn f(x: f32) {
  if dpdy(x) > 0 { _ = slope(x); }
//                     ~~~~~ it is reached through this call
//   ~~~~~~~~~~~ invocations can take different paths here
//   ~~~~ the result of this call can differ between invocations
}

// --- through a pointer
var<private> p: u32;
fn fill(out: ptr<function, u32>) { *out = p; }
fn f() {
  var x = 0u;
  fill(&x);
//     ~~ the call can write a different value here in each invocation
  if x > 0 { storageBarrier(); }
//           ^^^^^^^^^^^^^^ error: `storageBarrier` must be called from uniform control flow
// = move the call to where every invocation reaches it
//   ~~~~~ invocations can take different paths here
}

// --- an argument
enable subgroups;
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
//                                       ~ this input can differ between invocations
  if subgroupAny(true) { _ = subgroupAdd(i); }
  _ = subgroupShuffleUp(1, i);
//    ^^^^^^^^^^^^^^^^^ error: an argument of `subgroupShuffleUp` must be the same for all invocations
// = compute the argument from constants and uniform values; to accept the risk, write `diagnostic(off, subgroup_uniformity);`
}

// --- the innermost filter decides
diagnostic(off, derivative_uniformity);
@fragment fn main(@location(0) x: f32, @location(1) y: f32) {
//                             ~ this input can differ between invocations
  if x > 0 @diagnostic(warning, derivative_uniformity) { _ = dpdx(x); }
//                                                           ^^^^ warning: `dpdx` must be called from uniform control flow
// = move the call to where every invocation reaches it; to accept the risk, write `diagnostic(off, derivative_uniformity);`
//   ~~~~~ invocations can take different paths here
  if y > 0 { _ = dpdy(y); }
}

// --- a reduction is only as uniform as its argument
enable subgroups;
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
//                                       ~ this input can differ between invocations
  if subgroupAny(i > 0) { _ = subgroupAdd(i); }
//                            ^^^^^^^^^^^ error: `subgroupAdd` must be called from uniform control flow
// = move the call to where every invocation reaches it; to accept the risk, write `diagnostic(off, subgroup_uniformity);`
//   ~~~~~~~~~~~~~~~~~~ invocations can take different paths here
}

// --- the specification does not list workgroup_index as uniform
@compute @workgroup_size(8)
fn main(@builtin(workgroup_index) i: u32) {
//                                ~ this input can differ between invocations
  if i > 0 { workgroupBarrier(); }
//           ^^^^^^^^^^^^^^^^ error: `workgroupBarrier` must be called from uniform control flow
// = move the call to where every invocation reaches it
//   ~~~~~ invocations can take different paths here
}

// --- a comparison
@group(0) @binding(0) var t: texture_depth_2d;
@group(0) @binding(1) var s: sampler_comparison;
@fragment fn main(@location(0) uv: vec2f) {
//                             ~~ this input can differ between invocations
  _ = uv.x > 0 && textureSampleCompare(t, s, uv, 0) > 0;
//                ^^^^^^^^^^^^^^^^^^^^ error: `textureSampleCompare` must be called from uniform control flow
// = sample before the branch, or use `textureSampleCompareLevel`; to accept the risk, write `diagnostic(off, derivative_uniformity);`
//    ~~~~~~~~ invocations can take different paths here
}
