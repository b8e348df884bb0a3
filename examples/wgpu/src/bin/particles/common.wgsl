struct Frame {
    /// From world space to clip space.
    view: mat3x3f,
    /// The length of one step in seconds.
    dt: f32,
}

/// An element of a storage buffer for the simulation, and an instance for the draw.
struct Particle {
    @location(0) position: vec3f,
    @location(1) velocity: vec3f,
    @location(2) size: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
