//! Everyday mistakes, each made in an otherwise sound shader.
//!
//! Each must give one error, at the text between `«` and `»`. The snapshots hold our message above
//! naga's, so that a change to either is read beside the other. Accept changes with
//! `INSTA_UPDATE=always cargo test -p shader-core --test mistakes`.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use shader_core::{Options, Source, check, check_source};

/// A name, a piece of the sound shader, and what is written in its place.
type Mistake = (&'static str, &'static str, &'static str);

const MESH: &str = include_str!("mesh.wgsl");
const PARTICLES: &str = include_str!("particles.wgsl");

#[rustfmt::skip]
const SYNTAX: &[Mistake] = &[
    ("missing_semicolon", "let ratio = distance / radius;", "let ratio = distance / radius«»"),
    ("missing_parenthesis", "normalize(in.normal);", "normalize(in.normal«;»"),
    ("missing_brace", "        return 0.0;\n    }", "        return 0.0;"),
    ("missing_comma", "eye: vec3f,", "eye: vec3f«»"),
    ("semicolon_in_struct", "eye: vec3f,", "eye: vec3f«;»"),
    ("if_without_braces", "radius {\n        return 0.0;\n    }", "radius «return» 0.0;"),
    ("glsl_declaration", "let ratio =", "«float» ratio ="),
    ("ternary", "return 1.0 - ratio * ratio;", "return ratio < 1.0 «?» 1.0 - ratio : 0.0;"),
    ("assignment_in_condition", "in.material == 1u", "in.material «=» 1u"),
    ("let_mut", "var lit =", "let «mut» lit ="),
    ("reserved_word", "let albedo =", "let «filter» = 1.0;\n    let albedo ="),
    ("preprocessor_include", "const MAX_LIGHTS", "«#»include \"common.wgsl\"\nconst MAX_LIGHTS"),
    ("old_block_attribute", "struct Camera", "«[»[block]]\nstruct Camera"),
    ("old_stage_attribute", "@vertex", "@«stage»(vertex)"),
    ("misspelt_attribute", "@location(2) uv: vec2f,\n    @location(3) m", "@«locaton»(2) uv: vec2f,\n    @location(3) m"),
    ("module_scope_let", "const MAX_LIGHTS", "«let» MAX_LIGHTS"),
];

#[rustfmt::skip]
const NAMES_AND_TYPES: &[Mistake] = &[
    ("misspelt_local", "length(to_light)", "length(«to_ligth»)"),
    ("misspelt_member", "camera.exposure", "camera.«exposur»"),
    ("misspelt_builtin", "normalize(in.normal)", "«normalise»(in.normal)"),
    ("out_of_scope", "lit = vec3f(1.0);", "lit = vec3f(«diffuse»);"),
    ("hlsl_function", "max(dot(normal, normalize(to_light)), 0.0)", "«lerp»(0.0, 1.0, dot(normal, to_light))"),
    ("hlsl_type", "eye: vec3f", "eye: «float3»"),
    ("vector_without_element", "eye: vec3f", "eye: «vec3»"),
    ("missing_enable", "exposure: f32", "exposure: f32,\n    gamma: «f16»"),
    ("assignment_to_let", "var lit = vec3f(0.03);", "let base = 0.0;\n    «base» = 0.03;\n    var lit = vec3f(base);"),
    ("assignment_to_parameter", "let ratio =", "«radius» = max(radius, 0.01);\n    let ratio ="),
    ("signed_loop_counter", "var i = 0u; i < scene.light_count", "var i = 0; i < «scene.light_count»"),
    ("matrix_times_vec3", "* vec4f(in.position, 1.0)", "* «in.position»"),
    ("too_few_components", "vec4f(color, albedo.a)", "«vec4f(color.rg, albedo.a)»"),
    ("wrong_return_type", "return vec4f(color, albedo.a);", "return «color»;"),
    ("missing_return", "    return 1.0 - ratio * ratio;\n}", "«}»"),
    ("scalar_clamp_bounds", "vec3f(0.0), vec3f(1.0))", "«0.0», 1.0)"),
    ("wrong_argument_type", "falloff(length(to_light),", "falloff(«to_light»,"),
    ("missing_argument", "falloff(length(to_light), light.radius)", "«falloff(length(to_light))»"),
    ("swizzle_past_the_end", "out.uv = in.uv;", "out.uv = in.uv.«xz»;"),
    ("integer_as_condition", "in.material == 1u", "«in.material»"),
    ("sampler_left_out", "textureSample(albedo_map, albedo_sampler, in.uv)", "«textureSample(albedo_map, in.uv)»"),
    ("index_past_the_end", "scene.lights[i]", "scene.lights[«MAX_LIGHTS»]"),
];

#[rustfmt::skip]
const INTERFACE: &[Mistake] = &[
    ("integer_not_flat", "@interpolate(flat) material", "«material»"),
    ("location_used_twice", "@location(2) uv: vec2f,\n    @location(3) m", "@location(1) «uv»: vec2f,\n    @location(3) m"),
    ("binding_used_twice", "@binding(1) var<uniform> scene", "@binding(0) var<uniform> «scene»"),
    ("no_position", "@builtin(position) clip", "@location(4) clip"),
    ("result_without_location", "-> @location(0) vec4f", "-> «vec4f»"),
    ("missing_binding", "@group(1) @binding(1) var albedo_sampler", "@group(1) var «albedo_sampler»"),
    ("missing_address_space", "var<uniform> camera", "var «camera»"),
    ("push_constant", "@group(0) @binding(0) var<uniform>", "var<«push_constant»>"),
    ("bool_in_uniform", "exposure: f32", "exposure: f32,\n    is_orthographic: bool"),
    ("non_uniform_sample", "lit = vec3f(1.0);", "lit = «textureSample»(albedo_map, albedo_sampler, in.uv).rgb;"),
];

#[rustfmt::skip]
const COMPUTE: &[Mistake] = &[
    ("write_to_read_only", "<storage, read_write> particles", "<storage> particles"),
    ("write_to_uniform", "workgroupBarrier();", "«params.frame» += 1u;"),
    ("runtime_array_in_uniform", "var<uniform> params: Params;", "var<uniform> params: Params;\n@group(1) @binding(0) var<uniform> forces: «array<vec4f>»;"),
    ("array_length_without_pointer", "arrayLength(&particles)", "arrayLength(«particles»)"),
    ("missing_address_of", "advance(&particle,", "advance(«particle»,"),
    ("atomic_as_a_number", "atomicAdd(&alive, 1u);", "«alive» += 1u;"),
    ("missing_workgroup_size", "@compute @workgroup_size(WIDTH)\nfn main", "@compute\nfn «main»"),
    ("builtin_of_wrong_type", "local_invocation_index) lane: u32", "«local_invocation_index») lane: i32"),
    ("misspelt_builtin_value", "global_invocation_id", "«global_id»"),
    ("barrier_after_return", "atomicAdd(&alive, 1u);", "«workgroupBarrier»();"),
    ("sample_in_compute", "textureSampleLevel(wind, bilinear, (*particle).position, 0.0)", "«textureSample»(wind, bilinear, (*particle).position)"),
    ("float_times_integer", "(*particle).age += dt;", "(*particle).age += dt * «params.frame»;"),
    ("float_texel_coordinates", "vec2i(pixel)", "«pixel»"),
    ("float_index", "speeds[0]", "speeds[«particle.age»]"),
    ("mixed_operators", "particle.age > 10.0 || (hash(index + params.frame) & 1023u) ==", "hash(index + params.frame) «&» 1023u =="),
    ("switch_without_default", "        default: {}\n", ""),
    ("literal_too_large", "let index =", "let seed = «0x9e3779b9»;\n    let index ="),
    ("recursion", "return mixed ^ (mixed >> 15u);", "return «hash»(mixed >> 15u);"),
];

/// Where the error belongs when that is not at the edit: the text there, with its marks.
#[rustfmt::skip]
const ELSEWHERE: &[(&str, &str)] = &[
    ("missing_brace", "if distance >= radius «{»"),
    ("no_position", "fn «vs_main»"),
    ("bool_in_uniform", "camera: «Camera»"),
    ("write_to_read_only", "«particles[index]» = particle"),
    ("switch_without_default", "«switch»"),
];

#[test]
fn mistakes_in_a_mesh_shader() {
    make("mesh.wgsl", MESH, &[SYNTAX, NAMES_AND_TYPES, INTERFACE].concat());
}

#[test]
fn mistakes_in_a_compute_shader() {
    make("particles.wgsl", PARTICLES, COMPUTE);
}

/// Whatever token is dropped, doubled or replaced, the checker answers, and with few errors.
#[test]
fn every_slip_of_one_token() {
    const STRAYS: [&str; 14] =
        ["(", ")", "{", "}", ";", ",", "<", ">", "&", "==", "@", "fn", "x", "1"];
    let (mut rejected, mut noisy, mut stray) = (0, Vec::new(), STRAYS.iter().cycle());
    for sound in [MESH, PARTICLES] {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut start = 0;
        for token in sound.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)) {
            let (before, token, after) =
                (&sound[..start], &sound[start..][..token.len()], &sound[start + token.len()..]);
            start += token.len();
            if token.trim().is_empty() {
                continue;
            }
            for slip in ["", &format!("{token} {token}"), stray.next().unwrap()] {
                let Err(errors) = check(&format!("{before}{slip}{after}"), &Options::default())
                else {
                    continue;
                };
                rejected += 1;
                // Some of these are right: a renamed declaration fails wherever it is used.
                if errors.len() > 2 {
                    noisy.push(format!(
                        "`{token}` became `{slip}`\n{}",
                        errors
                            .iter()
                            .map(|error| errors.render_short(error) + "\n")
                            .collect::<String>()
                    ));
                }
            }
        }
    }
    assert!(noisy.len() * 20 < rejected, "{} of {rejected}:\n{}", noisy.len(), noisy.join("\n"));
}

fn make(file: &str, sound: &str, mistakes: &[Mistake]) {
    check(sound, &Options::default()).unwrap();
    let mut misplaced = Vec::new();
    for &(name, old, new) in mistakes {
        let mut marked = sound.replacen(old, new, 1);
        if let Some((_, place)) = ELSEWHERE.iter().find(|(known, _)| *known == name) {
            marked = marked.replacen(&unmarked(place), place, 1);
        }
        let text = unmarked(&marked);
        let errors = check_source(Source::new(file, &text), &Options::default()).expect_err(name);
        let expected =
            marked.find('«').expect(name)..marked.find('»').expect(name) - '«'.len_utf8();
        if errors.iter().map(|error| error.primary.span.range()).ne([expected]) {
            misplaced.push(name);
        }
        let both = format!("{errors}\n---- naga ----\n\n{}", naga_message(file, &text));
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(name, both);
        });
    }
    assert!(misplaced.is_empty(), "not one error at the marks: {misplaced:?}");
}

fn unmarked(text: &str) -> String {
    text.replace(['«', '»'], "")
}

fn naga_message(file: &str, text: &str) -> String {
    let module = match naga::front::wgsl::parse_str(text) {
        Ok(module) => module,
        Err(error) => return error.emit_to_string_with_path(text, file),
    };
    match Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module) {
        Ok(_) => "(accepted)".to_owned(),
        Err(error) => error.emit_to_string_with_path(text, file),
    }
}
