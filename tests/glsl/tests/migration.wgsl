diagnostic(off, derivative_uniformity);

struct Scene {
    @size(16) lightDirection: vec3f,
    weights: array<Padded_f32, 3>,
}
@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(501) var albedo_sampler: sampler;
var<private> uv: vec2f;
var<private> normal: vec3f;
var<private> color: vec4f;

// Lambert's law, with a floor.
fn diffuse(n_in: vec3f) -> f32 {
    var n = n_in;
    n = normalize(n);
    return max(dot(n, scene.lightDirection), 0.1);
}

var<private> gl_FrontFacing: bool;

fn main_body() {
    color = vec4f(0.0);
    for (var i = 0; i < 3; i++) {
        if discarded { break; }
        let shift = f32(i) * 0.01; // in texture space
        color += textureSample(albedo, albedo_sampler, uv + shift) * scene.weights[i].value;
    }
    if color.w < 0.5 {
        discard;
        discarded = true;
    }
    var tmp: f32;
    if gl_FrontFacing {
        tmp = diffuse(normal);
    } else {
        tmp = 0.0;
    }
    color = vec4f(color.xyz * tmp, color.w);
}

struct FragmentInput {
    @location(0) uv: vec2f,
    @location(1) normal: vec3f,
    @builtin(front_facing) gl_FrontFacing: bool,
}

struct FragmentOutput {
    @location(0) color: vec4f,
}

@fragment
fn main(input: FragmentInput) -> FragmentOutput {
    uv = input.uv;
    normal = input.normal;
    gl_FrontFacing = input.gl_FrontFacing;
    main_body();
    return FragmentOutput(color);
}

struct Padded_f32 {
    @size(16) value: f32,
}
var<private> discarded: bool;

