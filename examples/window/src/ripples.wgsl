// Edit this file while the example runs. A change to the bindings or the entry points needs a new build.

struct Frame {
    /// The size of the window in pixels.
    size: vec2f,
    /// Seconds since the start.
    time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

/// One triangle that covers the window.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = (2 * pixel.xy - frame.size) / frame.size.y;
    let source = 0.5 * vec2(cos(frame.time * 0.3), sin(frame.time * 0.4));
    let wave = sin(24 * distance(point, source) - 3 * frame.time) + sin(24 * distance(point, -source) - 3 * frame.time);
    return vec4(mix(vec3(0.0, 0.02, 0.1), vec3(0.2, 0.7, 1.0), wave * wave / 4), 1);
}
