struct Frame { gravity: vec3f, dt: f32 }
struct Particle { at: vec3f, velocity: vec3f }
@group(0) @binding(0) var<uniform> frame: Frame;
