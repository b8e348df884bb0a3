//! The parts of `shader_core::reflect` that generated code does not show directly.

use shader_core::reflect::{
    Feature, Interpolation, InterpolationSampling, Io, Reflection, SamplingKind,
};
use shader_core::{Options, check};

fn reflect(source: &str) -> Reflection {
    let options = Options::default();
    check(source, &options).unwrap().reflect(&options).unwrap()
}

#[test]
fn textures_and_samplers_are_paired_through_parameters_and_lets() {
    let reflection = reflect(
        "@group(0) @binding(0) var albedo: texture_2d<f32>;
        @group(0) @binding(1) var data: texture_2d<f32>;
        @group(0) @binding(2) var shadow: texture_depth_2d;
        @group(0) @binding(3) var soft: sampler;
        @group(0) @binding(4) var compare: sampler_comparison;
        fn inner(s: sampler, t: texture_2d<f32>) -> vec4f { let again = t; return textureSample(again, s, vec2()); }
        fn outer(t: texture_2d<f32>) -> vec4f { return inner(soft, t); }
        @fragment fn paint() { _ = outer(albedo); _ = outer(albedo); _ = textureLoad(data, vec2(0), 0); }
        @fragment fn gather() {
            _ = textureGather(0, data, soft, vec2());
            _ = textureSampleCompare(shadow, compare, vec2(), 0);
        }",
    );
    let pairs = |entry_point: usize| -> Vec<_> {
        reflection.entry_points[entry_point]
            .samplings
            .iter()
            .map(|pair| (pair.texture, pair.sampler, pair.kind))
            .collect()
    };
    assert_eq!(pairs(0), [(0, 3, SamplingKind::Sample)]);
    assert_eq!(pairs(1), [(1, 3, SamplingKind::Gather), (2, 4, SamplingKind::Compare)]);
}

#[test]
fn an_entry_point_needs_only_the_features_that_it_reaches() {
    let reflection = reflect(
        "enable f16, subgroups, clip_distances;
        var<immediate> scale: f32;
        fn sum(x: f32) -> f32 { return f32(subgroupAdd(f16(x))); }
        @compute @workgroup_size(1) fn heavy() { _ = sum(scale); }
        @compute @workgroup_size(1) fn light() {}",
    );
    use Feature::*;
    assert_eq!(
        reflection.entry_points[0].features,
        [F16, Subgroups, SubgroupExtendedTypes, Immediates]
    );
    assert_eq!(
        (reflection.entry_points[0].immediate, &reflection.entry_points[1].features),
        (Some(0), &vec![])
    );
    assert_eq!(
        reflection.features,
        [F16, Subgroups, SubgroupExtendedTypes, ClipDistances, Immediates]
    );
}

#[test]
fn inputs_are_flattened_with_their_defaults() {
    let reflection = reflect(
        "struct Varyings { @builtin(position) at: vec4f, @location(3) @interpolate(flat) id: u32 }
        @fragment fn main(@location(0) uv: vec2f, varyings: Varyings) -> @location(1) vec4f { return vec4f(); }",
    );
    let entry_point = &reflection.entry_points[0];
    let inputs: Vec<_> = entry_point
        .inputs
        .iter()
        .map(|input| (&*input.declaration.name, input.parameter, input.parent))
        .collect();
    assert_eq!(inputs, [("uv", 0, None), ("at", 1, Some(0)), ("id", 1, Some(0))]);
    let (interpolation, sampling) = (Interpolation::Flat, InterpolationSampling::First);
    assert_eq!(
        entry_point.inputs[2].io,
        Io::Location { location: 3, blend_src: None, interpolation, sampling }
    );
    assert_eq!(entry_point.outputs[0].declaration.name, "");
}

#[test]
fn sizes_are_known_once_their_overrides_are() {
    let source =
        "override n = 4u; var<workgroup> tile: array<vec3f, n * 2>; var<workgroup> one: mat2x2f;
        @compute @workgroup_size(n, 2) fn main() { _ = tile[0]; _ = one; }";
    let sizes = |overrides| {
        let options = Options { overrides, ..Options::default() };
        let entry_point =
            check(source, &options).unwrap().reflect(&options).unwrap().entry_points.remove(0);
        let memory: Vec<_> = entry_point
            .workgroup_memory
            .iter()
            .map(|item| (item.stride, item.count.as_u32()))
            .collect();
        (entry_point.fixed_workgroup_size(), memory)
    };
    assert_eq!(sizes(vec![]), (None, vec![(16, None), (16, Some(1))]));
    assert_eq!(
        sizes(vec![("n".into(), 3.0)]),
        (Some([3, 2, 1]), vec![(16, Some(6)), (16, Some(1))])
    );
}

#[test]
fn comments_document_declarations_and_members() {
    let reflection = reflect(
        "// A licence.\n\n/// A light.\nstruct Light {\n  // Linear.\n  @size(16) tint: vec3f,\n  all: array<f32, 2>, // In metres.\n}\n\
        /* The sun. */\n@group(0) @binding(0)\nvar<storage> sun: Light; // Never null.\n",
    );
    let light = &reflection.structs[0];
    let docs = [
        &light.declaration,
        &light.members[0].declaration,
        &light.members[1].declaration,
        &reflection.bindings[0].declaration,
    ];
    assert_eq!(
        docs.map(|declaration| &*declaration.docs),
        ["A light.", "Linear.", "In metres.", "The sun.\nNever null."]
    );
}

#[test]
fn a_huge_constant_is_left_out() {
    let reflection = reflect(
        "const small = array<vec4f, 16384>(); const huge = array<array<f32, 30000>, 30000>();",
    );
    let names: Vec<_> =
        reflection.constants.iter().map(|constant| &*constant.declaration.name).collect();
    assert_eq!(names, ["small"]);
}

#[test]
fn the_fingerprint_changes_with_the_interface_and_nothing_else() {
    let source = "const SPEED = 1.0; override drag = 0.5; struct Frame { at: vec3f, dt: f32 } struct Local { a: f32 }
        @group(0) @binding(0) var<storage, read_write> frame: Frame;
        @compute @workgroup_size(8) fn main() { frame.at *= SPEED * drag; }";
    let changes = |from: &str, to: &str| {
        assert!(source.contains(from));
        reflect(&source.replace(from, to)).fingerprint() != reflect(source).fingerprint()
    };
    for (from, to) in [
        ("1.0", "2.0"),
        ("0.5", "0.7"),
        ("*=", "+="),
        ("a: f32", "b: u32"),
        ("const", "// Fast.\nconst"),
    ] {
        assert!(!changes(from, to), "{from} to {to}");
    }
    let breaking = [
        ("dt: f32", "dt: u32"),
        ("dt: f32", "@align(16) dt: f32"),
        ("dt", "time"),
        ("binding(0)", "binding(1)"),
        ("size(8)", "size(16)"),
        ("drag = 0.5", "drag: f32"),
        ("main", "other"),
        ("frame.at *=", "_ ="),
    ];
    for (from, to) in breaking {
        assert!(changes(from, to), "{from} to {to}");
    }
}

#[test]
fn the_fingerprint_sees_vertex_attributes_trade_places() {
    let fingerprint = |members: [&str; 2], parameters: [&str; 2]| {
        let ([a, b], [c, d]) = (members, parameters);
        let source = format!(
            "struct Corner {{ @location(0) {a}: vec4f, @location(1) {b}: vec4f }}
            @vertex fn main(corner: Corner, @location(2) {c}: f32, @location(3) {d}: f32)
                -> @builtin(position) vec4f {{ return corner.place * size; }}"
        );
        reflect(&source).fingerprint()
    };
    let original = fingerprint(["place", "tint"], ["size", "age"]);
    assert_ne!(original, fingerprint(["tint", "place"], ["size", "age"]));
    assert_ne!(original, fingerprint(["place", "tint"], ["age", "size"]));
}
