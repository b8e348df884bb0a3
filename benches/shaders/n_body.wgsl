// The pull of every body on every other.
struct Body { position: vec3f, mass: f32 }

@group(0) @binding(0) var<storage, read_write> accelerations: array<vec4f>;
@group(0) @binding(1) var<storage> bodies: array<Body>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let position = bodies[id.x].position;
    var acceleration = vec3f();
    for (var other = 0u; other < arrayLength(&bodies); other++) {
        let body = bodies[other];
        let towards = body.position - position;
        let closeness = inverseSqrt(dot(towards, towards) + 0.01);
        acceleration += towards * body.mass * closeness * closeness * closeness;
    }
    accelerations[id.x] = vec4(acceleration, 0.0);
}
