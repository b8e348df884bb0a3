struct World {
    gravity: vec3f,
    /// The length of one step in seconds.
    dt: f32,
}

/// 32 bytes in a buffer: `velocity` starts at 16, after a gap that Rust code never sees.
struct Body {
    position: vec3f,
    velocity: vec3f,
    steps: u32,
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(5) var<storage, read_write> bodies: array<Body>;

override threads: u32 = 64;

@compute @workgroup_size(threads)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&bodies) {
        return;
    }
    let body = &bodies[id.x];
    body.velocity += world.gravity * world.dt;
    body.position += body.velocity * world.dt;
    body.steps += 1;
}
