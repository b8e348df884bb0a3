// Moves particles, counts the live ones and draws them into a texture.

struct Particle {
    position: vec2f,
    velocity: vec2f,
    age: f32,
    kind: u32,
}

struct Params {
    gravity: vec2f,
    dt: f32,
    frame: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> alive: atomic<u32>;
@group(0) @binding(3) var canvas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var wind: texture_2d<f32>;
@group(0) @binding(5) var bilinear: sampler;

const WIDTH = 64u;
var<workgroup> speeds: array<f32, WIDTH>;

fn hash(seed: u32) -> u32 {
    let mixed = (seed ^ (seed >> 16u)) * 0x7feb352du;
    return mixed ^ (mixed >> 15u);
}

fn advance(particle: ptr<function, Particle>, dt: f32) {
    let gust = textureSampleLevel(wind, bilinear, (*particle).position, 0.0).xy;
    (*particle).velocity += (params.gravity + gust) * dt;
    (*particle).position += (*particle).velocity * dt;
    (*particle).age += dt;
}

@compute @workgroup_size(WIDTH)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = min(id.x, arrayLength(&particles) - 1u);
    var particle = particles[index];
    advance(&particle, params.dt);
    speeds[lane] = length(particle.velocity);
    workgroupBarrier();
    if particle.age > 10.0 || (hash(index + params.frame) & 1023u) == 0u {
        return;
    }
    var tint = vec4f(speeds[0], 0.5, 0.5, 1.0);
    switch particle.kind {
        case 0u: { tint.g = 1.0; }
        case 1u: { tint.b = 1.0; }
        default: {}
    }
    atomicAdd(&alive, 1u);
    particles[index] = particle;
    let pixel = particle.position * vec2f(textureDimensions(canvas));
    textureStore(canvas, vec2i(pixel), tint);
}
