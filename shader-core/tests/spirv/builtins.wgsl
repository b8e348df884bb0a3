// case: crossed bounds and descending edges never reach the instructions that leave them undefined
// 0 x SClamp
// 0 x FClamp
// 1 x SmoothStep %float_0 %float_1
// 1 x UClamp
@group(0) @binding(0) var<storage, read_write> v: vec4i;
@group(0) @binding(1) var<storage, read_write> f: vec4f;
@compute @workgroup_size(1) fn main() {
    v.x = clamp(v.y, v.z, 9) + i32(clamp(u32(v.w), 2, 9));
    f.x = clamp(f.y, 0, f.z) + smoothstep(4, 2, f.w);
}

// case: a bit field is cut to fit unless it is known to
// 3 x UMin
// 3 x OpBitField
@group(0) @binding(0) var<storage, read_write> v: vec4u;
@compute @workgroup_size(1) fn main() {
    v.x = extractBits(v.x, v.y, v.z) + insertBits(v.x, v.y, 8, v.w) + extractBits(v.x, v.y & 15, 16);
}

// case: identities cost nothing, and round ties to even
// 0 x Abs
// 0 x OpAll
// 0 x OpAny
// 0 x OpBitcast
// 1 x RoundEven
@group(0) @binding(0) var<storage, read_write> u: u32;
@compute @workgroup_size(1) fn main() {
    if all(any(bitcast<u32>(abs(u)) == 1)) { u = u32(round(f32(u))); }
}

// case: each barrier names its own memory, at workgroup scope
// 1 x OpControlBarrier %uint_2 %uint_2 %uint_264
// 1 x OpControlBarrier %uint_2 %uint_2 %uint_72
// 1 x OpControlBarrier %uint_2 %uint_2 %uint_2056
@compute @workgroup_size(1) fn main() { workgroupBarrier(); storageBarrier(); textureBarrier(); }

// case: a lane is unsigned, and stays inside the subgroup in a function that two stages share
// 1 x BuiltIn SubgroupSize
// 1 x OpBitwiseAnd
// 1 x OpBitcast
// off: clamp_indices
// 0 x OpBitwiseAnd
enable subgroups;
fn shuffled(lane: i32) -> f32 { return subgroupShuffle(1.0, lane) + subgroupBroadcast(1.0, 2i); }
@compute @workgroup_size(1) fn first() { _ = shuffled(1); }
@vertex fn between() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn second(@builtin(subgroup_size) size: u32) -> @location(0) f32 { return shuffled(2) * f32(size); }

// case: a load clamps its level and then its address, and a store tests its address
// 1 x OpImageQueryLevels
// 2 x OpImageQuerySizeLod
// 3 x UMin
// 1 x OpULessThan
// 1 x OpSelectionMerge
// off: clamp_texels
// 0 x ImageQuery
// 0 x OpSelectionMerge
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var s: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
    textureStore(s, id.xy, textureLoad(t, id.xy, id.z, id.z) + textureLoad(t, id.xy, 1, 0));
}

// case: samplers have one type, and each use makes its own sampled image
// 1 x OpTypeSampler
// 3 x OpSampledImage
// 1 x OpImageSampleDrefExplicitLod
// 1 x Lod|ConstOffset %float_0
// 1 x Bias|ConstOffset %float_n16
// 1 x FClamp
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var depth: texture_depth_2d;
@group(0) @binding(2) var plain: sampler;
@group(0) @binding(3) var compare: sampler_comparison;
@fragment fn main(@location(0) at: vec2f) -> @location(0) vec4f {
    let both = textureSampleBias(color, plain, at, -20, vec2(1)) + textureSampleBias(color, plain, at, at.x);
    if at.x < 0 { return both * textureSampleCompareLevel(depth, compare, at, 0.5, vec2(1)); }
    return both;
}

// case: an external texture and a float texture share an image type
// 1 x OpTypeImage
// 5 x Binding
// 1 x Binding 10
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(7) var color: texture_2d<f32>;
@compute @workgroup_size(1) fn main() { _ = textureLoad(video, textureDimensions(color)); }

// case: plain sampling needs no capability
// 1 x OpCapability
@group(0) @binding(0) var t: texture_cube<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) at: vec3f) -> @location(0) vec4f { return textureSample(t, s, dpdx(at)); }

// case: each kind of texture and derivative declares its capability
// 9 x OpCapability
// 1 x OpCapability Sampled1D
// 1 x OpCapability Image1D
// 1 x OpCapability SampledCubeArray
// 1 x OpCapability ImageQuery
// 1 x OpCapability StorageImageExtendedFormats
// 1 x OpCapability StorageImageReadWithoutFormat
// 1 x OpCapability StorageImageWriteWithoutFormat
// 1 x OpCapability DerivativeControl
// 1 x NonWritable
// 1 x NonReadable
@group(0) @binding(0) var line: texture_1d<f32>;
@group(0) @binding(1) var cubes: texture_cube_array<f32>;
@group(0) @binding(2) var pairs: texture_storage_1d<rg32float, write>;
@group(0) @binding(3) var source: texture_storage_2d<bgra8unorm, read>;
@group(0) @binding(4) var both: texture_storage_2d<bgra8unorm, read_write>;
@fragment fn main() {
    let at = vec2(textureDimensions(line), textureNumLayers(cubes) + textureDimensions(pairs));
    textureStore(both, at, dpdxFine(textureLoad(source, at)));
}
