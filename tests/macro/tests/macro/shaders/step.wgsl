struct Local { count: u32 }
@group(1) @binding(0) var<storage, read_write> particles: array<Particle>;
@compute @workgroup_size(1) fn main() { particles[0].velocity += frame.gravity * frame.dt; }
