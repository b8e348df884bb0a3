// src/fall.wgsl
struct Body { position: vec3f, velocity: vec3f }

@group(0) @binding(0) var<uniform> gravity: vec3f;
@group(0) @binding(1) var<storage, read_write> bodies: array<Body>;

override dt: f32 = 0.01;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&bodies) {
        bodies[id.x].velocity += gravity * dt;
        bodies[id.x].position += bodies[id.x].velocity * dt;
    }
}
