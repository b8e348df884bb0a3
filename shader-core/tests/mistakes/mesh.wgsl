// A textured mesh, lit by a few point lights.

const MAX_LIGHTS = 4u;

struct Camera {
    view_projection: mat4x4f,
    eye: vec3f,
    exposure: f32,
}

struct Light {
    position: vec3f,
    radius: f32,
    color: vec3f,
}

struct Scene {
    lights: array<Light, MAX_LIGHTS>,
    light_count: u32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> scene: Scene;
@group(1) @binding(0) var albedo_map: texture_2d<f32>;
@group(1) @binding(1) var albedo_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) material: u32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat) material: u32,
}

@vertex
fn vs_main(in: Vertex) -> Varyings {
    var out: Varyings;
    out.clip = camera.view_projection * vec4f(in.position, 1.0);
    out.world = in.position;
    out.normal = in.normal;
    out.uv = in.uv;
    out.material = in.material;
    return out;
}

fn falloff(distance: f32, radius: f32) -> f32 {
    if distance >= radius {
        return 0.0;
    }
    let ratio = distance / radius;
    return 1.0 - ratio * ratio;
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
    let albedo = textureSample(albedo_map, albedo_sampler, in.uv);
    let normal = normalize(in.normal);
    var lit = vec3f(0.03);
    for (var i = 0u; i < scene.light_count; i++) {
        let light = scene.lights[i];
        let to_light = light.position - in.world;
        let diffuse = max(dot(normal, normalize(to_light)), 0.0);
        lit += light.color * diffuse * falloff(length(to_light), light.radius);
    }
    if in.material == 1u {
        lit = vec3f(1.0);
    }
    let color = clamp(albedo.rgb * lit * camera.exposure, vec3f(0.0), vec3f(1.0));
    return vec4f(color, albedo.a);
}
