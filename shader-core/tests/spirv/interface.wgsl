// case: a vertex shader writes a point size and does not flip y
// 1 x BuiltIn PointSize
// 1 x Invariant
// 0 x OpFNegate
// off: write_point_size
// 0 x PointSize
@vertex fn main(@location(0) at: vec4f) -> @builtin(position) @invariant vec4f { return at; }

// case: only what passes between stages is interpolated
// 2 x Flat
// 2 x NoPerspective
// 2 x Centroid
// 8 x Location
struct Data { @location(0) @interpolate(flat) id: u32, @location(1) @interpolate(linear, centroid) at: vec2f }
struct Varying { @builtin(position) position: vec4f, @location(0) @interpolate(flat) id: u32,
                 @location(1) @interpolate(linear, centroid) at: vec2f }
@vertex fn vs(data: Data) -> Varying { return Varying(vec4f(), data.id, data.at); }
@fragment fn fs(data: Data) -> Data { return data; }

// case: integer builtins of a fragment shader are flat, and the sample mask is an array
// 4 x Flat
// 1 x BuiltIn FragCoord
// 2 x BuiltIn SampleMask
// 1 x OpTypeArray %uint %uint_1
// 1 x OpCapability SampleRateShading
// 1 x OpCapability Geometry
// 1 x OriginUpperLeft
// 0 x DepthReplacing
enable primitive_index, subgroups;
@fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) a: u32, @builtin(sample_mask) b: u32,
                  @builtin(primitive_index) c: u32, @builtin(subgroup_invocation_id) d: u32)
    -> @builtin(sample_mask) u32 { return a + b + c + d + u32(at.x); }

// case: any depth output replaces the depth
// 3 x DepthReplacing
// 1 x DepthLess
// 1 x DepthGreater
@fragment fn plain() -> @builtin(frag_depth) f32 { return 1; }
@fragment fn nearer() -> @builtin(frag_depth, less) f32 { return 0; }
@fragment fn further() -> @builtin(frag_depth, greater) f32 { return 1; }

// case: a blend source is an index, and halves cross as floats
// 1 x Index 0
// 1 x Index 1
// 0 x _half = OpTypePointer
// 0 x StorageInputOutput16
enable dual_source_blending, f16;
struct Out { @location(0) @blend_src(0) color: f16, @location(0) @blend_src(1) factor: f16 }
@fragment fn main(@location(0) value: f16) -> Out { return Out(value, value); }

// case: an input that is never read is not declared, and one that is needed twice is declared once
// 1 x BuiltIn NumWorkgroups
// 1 x BuiltIn LocalInvocationIndex
// 0 x BuiltIn LocalInvocationId
struct Ids { @builtin(local_invocation_id) unread: vec3u, @builtin(workgroup_index) group: u32 }
var<workgroup> cells: array<u32, 64>;
@compute @workgroup_size(64)
fn main(ids: Ids, @builtin(global_invocation_index) all: u32, @builtin(local_invocation_index) own: u32) {
    cells[own] = ids.group + all;
}

// case: the invocations of a workgroup must be countable
// error: more invocations than the limit of 4294967295
@compute @workgroup_size(65536, 65536) fn main() {}
