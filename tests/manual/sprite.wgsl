@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

@fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSample(image, nearest, uv);
}
