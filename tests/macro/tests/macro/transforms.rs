//! The macro's transforms are the library's, and its tables describe what they make.

use shader_macro::{Resource, wgsl};

wgsl! {
    #[combine_samplers, flip_y, remap(0 = 2), clamp_frag_depth(3:0)]
    #[pull_vertices(1:0, instance, stride = 16, 0 = unorm10-10-10-2 @ 4)]
    #[allow(deprecated)] // With the feature `wgpu`, the WGSL route cannot carry these.
    mod sprite = "shaders/sprite.wgsl";
}

#[test]
fn the_words_are_those_of_the_same_text_in_the_library() {
    let mut options = shader_core::Options::default();
    for text in [
        "combine_samplers",
        "flip_y",
        "remap(0 = 2)",
        "clamp_frag_depth(3:0)",
        "pull_vertices(1:0, instance, stride = 16, 0 = unorm10-10-10-2 @ 4)",
    ] {
        options.transforms.parse(text).unwrap();
    }
    let shader = shader_core::compile(include_str!("shaders/sprite.wgsl"), &options).unwrap();
    assert_eq!(sprite::SPIRV, shader.spirv());
}

#[test]
fn the_tables_and_structs_describe_the_transformed_interface() {
    let bindings =
        sprite::BINDINGS.iter().map(|it| (it.name, it.group, it.binding, it.is_combined));
    assert!(bindings.eq([
        ("atlas", 2, 4, true),
        ("filtering", 2, 4, true),
        ("vertex_buffer_0", 1, 0, false),
        ("depth_range", 3, 0, false),
    ]));
    assert_eq!(sprite::BINDINGS[3].resource, Resource::Uniform { min_size: 8 });
    let range = sprite::DepthRange { min_depth: 0.25, max_depth: 0.5 };
    assert_eq!(crate::floats(&shader_macro::to_bytes(&range)), [0.25, 0.5]);
}
