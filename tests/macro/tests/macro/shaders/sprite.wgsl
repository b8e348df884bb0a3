@group(0) @binding(4) var atlas: texture_2d<f32>;
@group(0) @binding(5) var filtering: sampler;

@vertex fn place(@location(0) corner: vec4f) -> @builtin(position) vec4f {
    return corner;
}

@fragment fn fill(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
    return textureSample(atlas, filtering, at.xy).a;
}
