struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Object {
    center: vec3f,
    /// The rotation about the x and y axes, in radians.
    angles: vec2f,
    tint: vec3f,
}

@group(0) @binding(0) var pattern: texture_2d<f32>;
@group(0) @binding(1) var pattern_sampler: sampler;
@group(1) @binding(0) var<uniform> object: Object;

struct Surface {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) uv: vec2f,
}

fn rotation(angles: vec2f) -> mat3x3f {
    let c = cos(angles);
    let s = sin(angles);
    return mat3x3(c.y, 0, -s.y, 0, 1, 0, s.y, 0, c.y) * mat3x3(1, 0, 0, 0, c.x, s.x, 0, -s.x, c.x);
}

/// The camera is at the origin and looks along -z.
@vertex
fn project(vertex: Vertex) -> Surface {
    const near = 0.1;
    let turn = rotation(object.angles);
    let world = turn * vertex.position + object.center;
    return Surface(vec4(world.xy * 2.5, -world.z - near, -world.z), turn * vertex.normal, vertex.uv);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    const light = normalize(vec3(-0.4, 0.7, 0.6));
    let normal = normalize(surface.normal);
    let albedo = textureSample(pattern, pattern_sampler, surface.uv).rgb * object.tint;
    let shine = pow(saturate(reflect(-light, normal).z), 32);
    return vec4(albedo * (0.06 + saturate(dot(normal, light))) + 0.5 * shine, 1);
}
