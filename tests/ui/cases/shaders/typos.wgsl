struct Spark { origin: vec3f, age: u32 }
const LIFETIME = 240u;
override drag: f32;
@group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    sparks[id.x].origin *= max(drag, 1.0 - darg);
}
