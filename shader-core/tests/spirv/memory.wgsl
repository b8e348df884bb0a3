// case: a clamp is left out where the index is known to be in range
// 0 x UMin
// 0 x OpAll
var<private> a: array<i32, 8>;
var<private> u: u32;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) index: u32) {
    a[u & 7] = a[u % 8] + a[u >> 29] + a[(u & 1) * 4 + 3] + a[index];
    for (var i = 0; i < 4; i++) { a[i * 2 + 1] = a[i]; }
    for (var i = 7; i >= 0; i--) { a[i] = 0; }
}

// case: the length of a buffer is read once in a function
// 1 x OpArrayLength
// 3 x UMin
// off: clamp_indices
// 0 x OpArrayLength
// 0 x UMin
@group(0) @binding(0) var<storage, read_write> list: array<u32>;
@compute @workgroup_size(1) fn main() { if list[0] > 0 { list[1] = 1; } else { list[list[2]] = 2; } }

// case: a constant table is put in memory once
// 1 x OpVariable
// 0 x OpStore
const TABLE = array(1, 2, 3);
fn other(i: u32) -> i32 { return TABLE[i]; }
@fragment fn main() { let i = u32(other(0)); _ = TABLE[i] + other(i); }

// case: an array value is put in memory where it is declared, and not at each index
// 1 x OpStore
fn pick(values: array<i32, 3>, i: i32) -> i32 { return values[i] + values[i + 1]; }
@fragment fn main() { _ = pick(array(1, 2, 3), 0); }

// case: a var that is never written needs no memory
// 0 x OpVariable
fn twice(x: f32) -> f32 { var copy = vec2(x); return copy.x + copy.y; }
@fragment fn main() { _ = twice(1.0); }

// case: matrix layout goes on the member, and no layout goes on workgroup memory
// 1 x MatrixStride 8
// 1 x ColMajor
// 2 x ArrayStride
// 4 x OpTypeArray
struct Data { m: array<array<mat3x2f, 2>, 2> }
@group(0) @binding(0) var<storage> stored: Data;
var<workgroup> staged: Data;
@compute @workgroup_size(1) fn main() { staged = stored; }

// case: each buffer is one block, with a runtime-sized array as its last member
// 3 x Block
// 3 x OpArrayLength
// 2 x NonWritable
// 0 x Coherent
struct List { head: u32, items: array<u32> }
@group(0) @binding(0) var<storage> list: List;
@group(0) @binding(1) var<storage> bare: array<u32>;
@group(0) @binding(2) var<storage, read_write> sizes: array<vec2u>;
@compute @workgroup_size(1) fn main() { sizes[1] = vec2(arrayLength(&list.items), arrayLength(&bare)); }

// case: a barrier makes the resources that it orders coherent
// 2 x Coherent
@group(0) @binding(0) var<storage> input: u32;
@group(0) @binding(1) var<storage, read_write> output: u32;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, read_write>;
@compute @workgroup_size(2) fn main() { output = input; storageBarrier(); _ = image; textureBarrier(); }

// case: atomics are relaxed, with the scope of their address space
// 1 x %uint_1 %uint_0 %uint_7
// 1 x %uint_2 %uint_0 %uint_9
@group(0) @binding(0) var<storage, read_write> device: atomic<u32>;
var<workgroup> group: atomic<u32>;
@compute @workgroup_size(2) fn main() { atomicAdd(&device, 7); atomicAdd(&group, 9); }

// case: zeroing ends in a barrier, and a uniform load has one on each side
// 3 x OpControlBarrier
// 1 x BuiltIn LocalInvocationIndex
// off: zero_workgroup_memory
// 2 x OpControlBarrier
// 0 x BuiltIn LocalInvocationIndex
var<workgroup> flag: bool;
@compute @workgroup_size(2) fn main() { _ = workgroupUniformLoad(&flag); }

// case: f16 needs a capability for each kind of buffer, and none for immediates
// 1 x OpCapability Float16
// 1 x OpCapability StorageBuffer16BitAccess
// 1 x OpCapability UniformAndStorageBuffer16BitAccess
// 4 x OpCapability
enable f16;
@group(0) @binding(0) var<storage, read_write> stored: f16;
@group(0) @binding(1) var<uniform> scale: vec2h;
var<immediate> bias: vec2h;
@compute @workgroup_size(1) fn main() { stored = scale.x + bias.y; }

// case: a resource that is only named still has its binding
// 1 x Binding 3
// 0 x Binding 4
@group(0) @binding(3) var<uniform> named: f32;
@group(0) @binding(4) var<uniform> unused: f32;
@fragment fn main() { _ = named; }

// case: a function is written once for any number of textures, locals and array elements
// 4 x OpFunctionEnd
@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
fn width(t: texture_2d<f32>) -> u32 { return textureDimensions(t).x; }
fn clear(p: ptr<function, u32>) { *p = 0; }
@fragment fn main() {
    var a = width(first);
    var b = width(second);
    var list: array<u32, 2>;
    clear(&a); clear(&b); clear(&list[0]); clear(&list[a]);
}

// case: a signed index is compared with a length as unsigned
// 1 x OpBitcast %uint
// 1 x OpExtInst %uint
@group(0) @binding(0) var<storage, read_write> list: array<i32>;
@compute @workgroup_size(1) fn main() { list[list[0]] = 1; }

// case: a storage texture is named by each function that uses it, so it keeps its decorations
// 0 x OpFunctionParameter
// 3 x OpFunctionEnd
alias Target = texture_storage_2d<r32uint, write>;
@group(0) @binding(0) var first: Target;
@group(0) @binding(1) var second: Target;
fn clear(t: Target) { textureStore(t, vec2(0), vec4(0)); }
@compute @workgroup_size(1) fn main() { clear(first); clear(second); }

// case: so are texel coordinates and levels, since naga's reader refuses a minimum of mixed operands
// 1 x OpBitcast %v2uint
// 1 x OpBitcast %uint
@group(0) @binding(0) var image: texture_2d<f32>;
@fragment fn main(@location(0) @interpolate(flat) at: vec3i) { _ = textureLoad(image, at.xy, at.z); }

// case: a component of the local invocation's id is below the workgroup's size on that axis
// 1 x UMin
var<workgroup> tile: array<array<u32, 8>, 4>;
@compute @workgroup_size(8, 4) fn main(@builtin(local_invocation_id) id: vec3u) {
    tile[id.y][id.x] = tile[id.x][id.z];
}
