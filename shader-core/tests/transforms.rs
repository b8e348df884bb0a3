//! How transforms are written, what they refuse, and how the reflection describes them.

use shader_core::reflect::{Io, Reflection, Resource, Type};
use shader_core::transform::{Transforms, VertexFormat};
use shader_core::{Options, SpirvVersion};

const SHADER: &str = "
    struct Vertex { @location(0) at: vec3f, @location(1) id: u32 }
    var<immediate> scale: vec3f;
    @group(0) @binding(3) var<storage> weights: array<f32>;
    @group(0) @binding(0) var<storage> colors: array<vec4f>;
    @group(1) @binding(0) var picture: texture_2d<f32>;
    @group(1) @binding(1) var video: texture_external;
    @group(1) @binding(2) var smooth_: sampler;
    @group(1) @binding(3) var sharp: sampler;
    @vertex fn vs(v: Vertex, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
        return vec4(v.at * scale, weights[v.id + i]);
    }
    @fragment fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
        let both = textureSample(picture, smooth_, at.xy) + textureSample(picture, sharp, at.xy);
        return dot(both + colors[1], textureSampleBaseClampToEdge(video, sharp, at.xy));
    }
    @fragment fn sharp_only() -> @location(0) vec4f {
        return textureSample(picture, sharp, vec2f()) + textureSampleBaseClampToEdge(video, smooth_, vec2f());
    }";

const EVERY: &[&str] = &[
    "pull_vertices(2:0, 0 = float32x3, 1 = uint8)",
    "first_index_offset(immediates)",
    "clamp_frag_depth(immediates)",
    "array_lengths(2:1)",
    "combine_samplers",
    "remap(0 = 3, 0:0 = 2:2)",
    "external_texture(1:1, plane1 = 4:0, plane2 = 4:1, parameters = 5:0)",
    "flip_y",
];

fn options(transforms: &[&str]) -> Options {
    let mut options = Options::default();
    transforms.iter().for_each(|text| options.transforms.parse(text).unwrap());
    options
}

fn reflect(options: &Options) -> Result<Reflection, String> {
    shader_core::check(SHADER, options).unwrap().reflect(options).map_err(|error| error.to_string())
}

/// The bindings of an entry point, as `name group:binding`.
fn bindings_of(reflection: &Reflection, entry: usize) -> String {
    let describe = |&index: &usize| {
        let binding = &reflection.bindings[index];
        format!("{} {}:{}", binding.declaration.name, binding.group, binding.binding)
    };
    reflection.entry_points[entry].bindings.iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn members<'a>(reflection: &'a Reflection, ty: &Type) -> (Vec<(&'a str, u32)>, u32) {
    let &Type::Struct(index) = ty else { panic!("{ty:?} is not a struct") };
    let described = &reflection.structs[index];
    (
        described.members.iter().map(|it| (&*it.declaration.name, it.offset)).collect(),
        described.size,
    )
}

#[test]
fn the_reflection_describes_the_transformed_interface() {
    let reflection = reflect(&options(EVERY)).unwrap();
    assert_eq!(bindings_of(&reflection, 0), "weights 3:3, vertex_buffer_0 2:0, array_lengths 2:1");
    assert_eq!(
        bindings_of(&reflection, 1),
        "colors 2:2, picture 1:0, smooth_ 1:0, picture 1:2, sharp 1:2, video 1:1, smooth_ 1:1, \
         video 1:3, sharp 1:3, array_lengths 2:1"
    );
    let [vertex, fragment, _] = &reflection.entry_points[..] else { panic!("three entry points") };
    assert!(vertex.inputs.iter().map(|input| input.io).eq([Io::Builtin("instance_index")]));
    for sampling in &fragment.samplings {
        let [texture, sampler] =
            [sampling.texture, sampling.sampler].map(|it| &reflection.bindings[it]);
        assert!(texture.is_combined && sampler.is_combined && texture.binding == sampler.binding);
    }
    let parts = reflection.bindings.iter().filter_map(|binding| binding.external);
    let parts: Vec<_> = parts.map(|parts| parts.map(|part| (part.group, part.binding))).collect();
    assert_eq!(parts, [[(4, 0), (4, 1), (5, 0)], [(1, 4), (1, 5), (1, 6)]]);

    assert_eq!((vertex.immediate, fragment.immediate), (Some(0), Some(0)));
    let immediates = [
        ("scale", 0),
        ("first_vertex", 12),
        ("first_instance", 16),
        ("min_depth", 20),
        ("max_depth", 24),
    ];
    assert_eq!(members(&reflection, &reflection.immediates[0].ty), (immediates.into(), 32));
    let Resource::Uniform(lengths) = &reflection.bindings.last().unwrap().resource else {
        panic!("a uniform")
    };
    assert_eq!(members(&reflection, lengths), (vec![("weights", 0), ("colors", 4)], 8));
}

#[test]
fn numbers_do_not_depend_on_the_entry_points_chosen() {
    let mut options = options(&["combine_samplers"]);
    let whole = reflect(&options).unwrap();
    options.entry_points.push("sharp_only".to_owned());
    assert_eq!(bindings_of(&reflect(&options).unwrap(), 0), bindings_of(&whole, 2));
}

#[test]
fn one_module_serves_every_subset_of_the_transforms() {
    let module = shader_core::check(SHADER, &Options::default()).unwrap();
    let mut outputs = std::collections::HashSet::new();
    for subset in 0..1 << EVERY.len() {
        let chosen: Vec<_> =
            (0..).zip(EVERY).filter(|(bit, _)| subset >> bit & 1 == 1).map(|it| *it.1).collect();
        let mut options = options(&chosen);
        assert!(outputs.insert(module.compile(&options).unwrap().spirv().to_vec()), "{chosen:?}");
        if matches!(chosen.len(), 1 | 7 | 8) {
            for version in [SpirvVersion::V1_3, SpirvVersion::V1_6] {
                (options.spirv.version, options.spirv.debug_names) = (version, true);
                test_support::spirv::assert_valid(module.compile(&options).unwrap().spirv());
            }
        }
    }
}

#[test]
fn what_does_not_fit_the_shader_is_refused() {
    let cases = [
        (
            "remap(1:0 = 1:2)",
            "`fs` would have both `picture` and `smooth_` at `@group(1) @binding(2)`",
        ),
        ("first_index_offset(0:3)", "both `weights` and the buffer of `first_index_offset`"),
        ("clamp_frag_depth(0:0)", "both `colors` and the buffer of `clamp_frag_depth`"),
        ("array_lengths(1:3)", "both `sharp` and the buffer of `array_lengths`"),
        (
            "external_texture(1:1, plane1 = 2:0, plane2 = 1:0, parameters = 2:1)",
            "a part of `video`",
        ),
        ("pull_vertices(0:3, 0 = float32, 1 = uint32)", "the buffer of `pull_vertices`"),
        ("pull_vertices(2:0, 0 = float32)", "has 0 attributes for the input `id`"),
        (
            "pull_vertices(2:0, 0 = float32, 1 = uint8, 0 = float32)",
            "has 2 attributes for the input `at`",
        ),
        ("pull_vertices(2:0, 0 = float32, 1 = sint8)", "its format `sint8` gives `i32`"),
        (
            "pull_vertices(2:0, stride = 10, 0 = float32, 1 = uint8)",
            "stride of 10 is not a multiple of 4",
        ),
        ("pull_vertices(2:0, 0 = float32 @ 2, 1 = uint8)", "offset of 2 is not a multiple of 4"),
        ("pull_vertices(2:0, stride = 8, 0 = float32x3, 1 = uint8)", "passes the stride of 8"),
    ];
    for (transform, expected) in cases {
        let error = reflect(&options(&[transform])).expect_err(transform);
        assert!(error.contains(expected), "{transform}: {error}");
    }
}

#[test]
fn more_lengths_than_a_struct_holds_are_refused() {
    let mut source = "@compute @workgroup_size(1) fn main() { _ = arrayLength(&a0); }".to_owned();
    for i in 0..=shader_core::limits::STRUCT_MEMBERS {
        source += &format!("@group(0) @binding({i}) var<storage> a{i}: array<u32>;");
    }
    let errors = shader_core::compile(&source, &options(&["array_lengths(1:0)"])).unwrap_err();
    assert!(errors.iter().next().unwrap().message.contains("limit is 16383 members"));
}

#[test]
fn wgsl_text_carries_a_transform_or_refuses_it() {
    let module = shader_core::check(SHADER, &Options::default()).unwrap();
    for transform in EVERY {
        let name = transform.split('(').next().unwrap();
        match module.wgsl(&options(&[transform])) {
            Ok(wgsl) if name == "remap" => {
                assert!(wgsl.text.contains("@group(2) @binding(2) var<storage> colors"))
            }
            Ok(_) => assert_eq!(name, "external_texture"),
            Err(error) => {
                assert!(error.to_string().contains(&format!("cannot have the transform `{name}`")))
            }
        }
    }
}

#[test]
fn vertex_buffers_are_packed_unless_told_otherwise() {
    let text = "pull_vertices(1:2, instance, 4 = uint8, 5 = Unorm16, 6 = Unorm10_10_10_2, 7 = snorm8x2@10, 8 = uint8,)";
    let buffer = options(&[text]).transforms.pull_vertices.remove(0);
    assert_eq!(
        (buffer.point.group, buffer.point.binding, buffer.stride, buffer.per_instance),
        (1, 2, 16, true)
    );
    assert!(buffer.attributes.iter().map(|it| (it.location, it.offset)).eq([
        (4, 0),
        (5, 2),
        (6, 4),
        (7, 10),
        (8, 12)
    ]));
    assert_eq!(buffer.attributes[2].format, VertexFormat::Unorm10_10_10_2);
}

#[test]
fn bad_text_is_blamed_on_its_argument() {
    let cases = [
        ("flip_x", None, "there is no transform `flip_x`"),
        ("flip_y(true)", Some(0), "expected `flip_y`"),
        ("remap", None, "expected `remap(GROUP:BINDING ="),
        ("remap(0 = 1, 0:1 = 2)", Some(1), "expected `remap("),
        ("first_index_offset(uniform)", Some(0), "(immediates | GROUP:BINDING)"),
        ("array_lengths(0:1, safe)", Some(1), "[, trusted]"),
        ("external_texture(0:0, plane1 = 0:1)", None, "parameters = GROUP:BINDING"),
        ("pull_vertices(0:0)", None, "LOCATION = FORMAT"),
        ("pull_vertices(0:0, 0 = float32x5)", Some(1), "there is no vertex format `float32x5`"),
        ("pull_vertices(0:0, 0 = float32 @ 4294967295)", Some(1), "expected `pull_vertices("),
    ];
    for (text, argument, expected) in cases {
        let error = Transforms::default().parse(text).expect_err(text);
        assert!(
            error.argument == argument && error.message.contains(expected),
            "{text}: {error:?}"
        );
    }
}
