/// How many steps a spark lives.
const LIFETIME = 240u;

struct Spark {
    origin: vec3f,
    age: u32, // Steps since it was lit.
    velocity: vec3f,
}

struct Frame {
    view: mat4x4f,
    gravity: vec3f,
    dt: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var<storage, read_write> sparks: array<Spark>;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&sparks) {
        let spark = &sparks[id.x];
        spark.velocity += frame.gravity * frame.dt;
        spark.origin += spark.velocity * frame.dt;
        spark.age = (spark.age + 1) % LIFETIME;
    }
}

@vertex
fn place(@location(0) origin: vec3f) -> @builtin(position) vec4f {
    return frame.view * vec4(origin, 1);
}

@fragment
fn glow() -> @location(0) vec4f {
    return vec4(1, 0.6, 0.2, 1);
}
