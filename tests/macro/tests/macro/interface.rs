//! Constants, overrides, and the tables of bindings and entry points.

use shader_macro::{
    Access, Dimension, Overrides as _, Resource, SampleKind, Scalar, SpecConstant, Stages, wgsl,
};
use test_support::spirv::{assert_valid, disassemble};

#[test]
fn constants_have_their_wgsl_types() {
    wgsl! { mod values {
        enable f16;
        struct Light { tint: vec3f, range: f32 }
        const COUNT = 3; const MASK = 0xffffffffu; const LEAST = i32(-2147483648); const WIDE = 1 << 40;
        const THIRD = 1.0 / 3.0; const HUGE = vec2(1e300, 1); const TINY = -1e-45f; const HALF = 1.5h;
        const ON = vec2(true, false);
        const TURN = mat2x3f(vec3(1), vec3(2));
        const LIGHTS = array(Light(vec3(1, 2, 3), 4), Light());
        const EMPTY = array<Light, 1000>();
    } }
    assert_eq!(
        (values::COUNT, values::MASK, values::LEAST, values::WIDE),
        (3_i32, u32::MAX, i32::MIN, 1_i64 << 40)
    );
    assert_eq!(
        (values::THIRD, values::HUGE, values::TINY),
        (1.0_f32 / 3.0, [1e300_f64, 1.0], -1e-45_f32)
    );
    assert_eq!(
        (values::HALF.to_bits(), values::HALF.to_f64(), values::ON),
        (0x3e00, 1.5, [true, false])
    );
    assert_eq!(values::TURN, [[1.0; 3], [2.0; 3]]);
    assert_eq!(
        values::LIGHTS,
        [values::Light { tint: [1.0, 2.0, 3.0], range: 4.0 }, Default::default()]
    );
    assert_eq!(values::EMPTY[999], Default::default());
}

#[test]
fn visibility_follows_calls() {
    wgsl! { mod scene {
        @group(2) @binding(5) var<storage, read_write> drawn: array<vec3u>;
        @group(0) @binding(3) var<uniform> zoom: f32;
        @group(0) @binding(4) var unused: texture_depth_cube;
        @group(0) @binding(6) var ids: texture_multisampled_2d<i32>;
        fn scale() -> f32 { return zoom; }
        @vertex fn place() -> @builtin(position) vec4f { return vec4(scale()); }
        @fragment fn paint() { drawn[0].x = u32(scale()); }
    } }
    let [drawn, zoom, unused, ids] = scene::BINDINGS else { panic!() };
    assert_eq!((drawn.name, drawn.group, drawn.binding), ("drawn", 2, 5));
    assert_eq!(drawn.resource, Resource::Storage { min_size: 16, access: Access::ReadWrite });
    assert_eq!(drawn.visibility, Stages { fragment: true, ..Stages::default() });
    assert_eq!(zoom.visibility, Stages { vertex: true, fragment: true, compute: false });
    assert_eq!(unused.visibility, Stages::default());
    let sample = SampleKind::Color(Scalar::I32);
    assert_eq!(
        ids.resource,
        Resource::Texture { dimension: Dimension::D2, sample, multisampled: true }
    );
    let used: Vec<_> = scene::ENTRY_POINTS
        .iter()
        .map(|entry_point| (entry_point.name, entry_point.bindings))
        .collect();
    assert_eq!(used, [("place", &[1][..]), ("paint", &[0, 1][..])]);
}

wgsl! {
    #[overrides(given = 5)]
    mod tuned {
        @id(1) override drag: f32;
        override width = 64u;
        override depth = width / 2;
        override given: i32;
        override fast = false;
        @compute @workgroup_size(width, depth) fn wide() { _ = drag; _ = fast; }
        @compute @workgroup_size(given) fn fixed() {}
    }
}

#[test]
fn an_override_without_a_default_must_be_given() {
    let values = tuned::Overrides { drag: 0.5, width: None, depth: None, fast: Some(true) };
    let drag = SpecConstant { id: 1, bits: 0.5_f32.to_bits().into(), size: 4 };
    assert_eq!(values.spec_constants(), [drag, SpecConstant { id: 4, bits: 1, size: 4 }]);
    assert_eq!(values.pipeline_constants(), [("1", 0.5), ("fast", 1.0)]);
}

#[test]
fn the_workgroup_size_follows_the_overrides() {
    let size = |width, depth| {
        let mut module = shader_macro::spirv::Module::new(tuned::wide::SPIRV).unwrap();
        for constant in (tuned::Overrides { drag: 0.0, width, depth, fast: None }).spec_constants()
        {
            module.specialize(constant.id, constant.bits);
        }
        module.workgroup().unwrap().size
    };
    assert_eq!(
        [size(None, None), size(Some(8), None), size(Some(8), Some(3))],
        [[64, 32, 1], [8, 4, 1], [8, 3, 1]]
    );
    assert_eq!(tuned::ENTRY_POINTS[0].workgroup_size, None);
    assert_eq!((tuned::fixed::WORKGROUP_SIZE, tuned::given), ([5, 1, 1], 5));
}

#[test]
fn each_entry_point_has_words_of_its_own() {
    for (words, name, other) in [
        (tuned::wide::SPIRV, "\"wide\"", "\"fixed\""),
        (tuned::fixed::SPIRV, "\"fixed\"", "\"wide\""),
    ] {
        assert_valid(words);
        assert!(disassemble(words).contains(name) && !disassemble(words).contains(other));
    }
}

#[test]
fn the_interface_hash_is_that_of_the_library() {
    wgsl! { mod count = "shaders/count.wgsl"; }
    let options = shader_core::Options::default();
    let reflection = shader_core::check(include_str!("shaders/count.wgsl"), &options)
        .unwrap()
        .reflect(&options)
        .unwrap();
    assert_eq!(count::INTERFACE, reflection.fingerprint());
}
