struct Instance { @location(1) offset: vec2f }

override brightness = 1.0;
var<immediate> scale: f32;
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

@vertex
fn place(@location(0) at: vec2f, instance: Instance) -> @builtin(position) vec4f {
    return vec4(at * scale + instance.offset, 0, 1);
}

@fragment
fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return brightness * textureSample(image, linear, at.xy);
}
