/// The square of the speed of a circular orbit.
override pull: f32;

@group(1) @binding(0) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(64)
fn step(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    let particle = &particles[id.x];
    let distance_squared = dot(particle.position, particle.position) + 0.001;
    particle.velocity -= particle.position * (pull * frame.dt / distance_squared);
    particle.position += particle.velocity * frame.dt;
}
