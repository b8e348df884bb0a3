@group(1) @binding(0) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(1) fn step() { particles[0].position.x += frame.dt; }
