struct Frame { dt: f32 }
struct Particle { @location(0) position: vec4f }

@group(0) @binding(0) var<uniform> frame: Frame;
