//! Binding arrays: which element each invocation gets, and what says that they may differ.

use super::*;
use wgpu::BufferBindingType;

const OUT: &str = "enable wgpu_binding_array;
    @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;";

fn sampled(texel: [f32; 2]) -> Resource {
    let texture = Texture::new_2d(TextureFormat::R32Float, 2, 1);
    texture.write(0, &texel);
    let ty = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    Resource::Texture(texture.view(), ty)
}

fn sampler(address_mode_u: wgpu::AddressMode) -> Resource {
    let descriptor = wgpu::SamplerDescriptor { address_mode_u, ..Default::default() };
    Resource::Sampler(
        gpu().device.create_sampler(&descriptor),
        wgpu::SamplerBindingType::NonFiltering,
    )
}

fn with_textures(length: &str, functions: &str, value: &str) -> Program {
    let textures = (1..=4).map(|n| sampled([n as f32, n as f32 * 10.0])).collect();
    let samplers = [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(sampler);
    program(format!(
        "{OUT}
        @group(1) @binding(0) var textures: binding_array<texture_2d<f32>{length}>;
        @group(1) @binding(1) var samplers: binding_array<sampler, 2>;
        var<immediate> chosen: u32;
        {functions}
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
            out[i] = u32({value});
        }}"
    ))
    .storage(0, 0, &[0u32; 4])
    .immediates(&[2u32])
    .bind(1, 0, Resource::Array(textures))
    .bind(1, 1, Resource::Array(samplers.to_vec()))
}

/// Whether the image that each such instruction takes is decorated `NonUniform`.
fn non_uniform_images(text: &str, instruction: &str) -> Vec<bool> {
    let images =
        text.lines().filter_map(|line| line.split_once(instruction)?.1.split_whitespace().nth(1));
    images.map(|id| text.contains(&format!("OpDecorate {id} NonUniform"))).collect()
}

#[test]
fn each_invocation_samples_its_own_texture() {
    let value = "textureSampleLevel(textures[i], samplers[i % 2], vec2(1.25, 0.5), 0.0).x";
    let program = with_textures(", 4", "", value);
    assert_eq!(run_both(&program).get::<u32>(0, 0), [1, 20, 3, 40]);
    assert_eq!(non_uniform_images(&assembly(&program, "main"), "OpImageSampleExplicitLod"), [true]);
    assert!(features(&program).contains(&Feature::NonUniformIndexing));
}

#[test]
fn a_shared_index_needs_no_further_feature() {
    let value = "textureLoad(textures[chosen + 1], vec2(0), 0).x + textureLoad(textures[0], vec2(1, 0), 0).x";
    let program = with_textures(", 4", "", value);
    assert_eq!(run_both(&program).get::<u32>(0, 0), [14; 4]);
    assert!(!assembly(&program, "main").contains("NonUniform"));
    assert_eq!(features(&program), [Feature::Immediates, Feature::BindingArrays]);
}

#[test]
fn a_parameter_keeps_its_index_non_uniform() {
    let function = "fn first(t: texture_2d<f32>) -> f32 { return textureLoad(t, vec2(0), 0).x; }";
    let program =
        with_textures(", 4", function, "first(textures[chosen]) * 10 + first(textures[i])");
    assert_eq!(run_ours(&program).get::<u32>(0, 0), [31, 32, 33, 34]);
    let mut marked = non_uniform_images(&assembly(&program, "main"), "OpImageFetch");
    marked.sort();
    assert_eq!(marked, [false, true]);
}

#[test]
fn an_index_is_clamped_on_both_routes() {
    let value = "textureLoad(textures[(i32(i) * 1000 - 1000)], vec2(0), 0).x";
    let given = with_textures("", "", value)
        .configure(|options| options.binding_counts.push(("textures".into(), 4)));
    for program in [with_textures(", 4", "", value), given] {
        assert_eq!(run_ours(&program).get::<u32>(0, 0), [4, 1, 4, 4]);
        assert_eq!(run_both(&as_printed(&program)).get::<u32>(0, 0), [4, 1, 4, 4]);
    }
}

#[test]
fn the_layout_can_decide_the_length() {
    let program = with_textures("", "", "textureLoad(textures[3 - i], vec2(0), 0).x");
    assert!(assembly(&program, "main").contains("RuntimeDescriptorArray"));
    assert_eq!(run_both(&program).get::<u32>(0, 0), [4, 3, 2, 1]);
}

#[test]
fn each_buffer_has_its_own_length() {
    let storage = BufferBindingType::Storage { read_only: false };
    let lists = (1..=4).map(|count| Resource::buffer(storage, &vec![count; 1 + count as usize]));
    let pairs = (0..2).map(|n| Resource::buffer(storage, &[n, n + 5]));
    let program = program(format!(
        "{OUT}
        struct List {{ head: u32, items: array<u32> }}
        struct Pair {{ a: u32, b: u32 }}
        @group(1) @binding(0) var<storage, read_write> lists: binding_array<List, 4>;
        @group(1) @binding(1) var<storage, read_write> pairs: binding_array<Pair, 2>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
            let pair = pairs[i / 2];
            lists[i].head = pair.a;
            // lavapipe gives every invocation the length of the first one's buffer, so they take turns.
            for (var turn = 0u; turn < 4; turn++) {{
                if turn == i {{
                    out[i] = arrayLength(&lists[turn].items) * 10 + pair.b;
                    lists[turn].items[i] = 9;
                }}
            }}
        }}"
    ))
    .storage(0, 0, &[0u32; 4])
    .bind(1, 0, Resource::Array(lists.collect()))
    .bind(1, 1, Resource::Array(pairs.collect()));
    let buffers = run_both(&program);
    assert_eq!(buffers.get::<u32>(0, 0), [15, 25, 36, 46]);
    assert_eq!(buffers.get::<u32>(1, 0), [0, 9, 0, 2, 9, 1, 3, 3, 9, 1, 4, 4, 4, 9]);
}

#[test]
fn uniform_buffers_with_any_layout_pass_by_pointer() {
    let tables =
        (0..2u32).map(|n| Resource::buffer(BufferBindingType::Uniform, &[n, 10, 20, 30 + n]));
    let program = program(format!(
        "{OUT}
        struct Table {{ tight: array<u32, 4> }}
        @group(1) @binding(0) var<uniform> tables: binding_array<Table, 2>;
        var<immediate> chosen: u32;
        fn item(table: ptr<uniform, Table>, i: u32) -> u32 {{ return table.tight[i]; }}
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {{
            out[i] = item(&tables[chosen], i) + item(&tables[0], 3) * 100;
        }}"
    ))
    .storage(0, 0, &[0u32; 4])
    .immediates(&[1u32])
    .bind(1, 0, Resource::Array(tables.collect()));
    assert_eq!(run_ours(&program).get::<u32>(0, 0), [3001, 3010, 3020, 3031]);
}

#[test]
fn each_invocation_writes_its_own_storage_texture() {
    for route in BOTH {
        let images = [(); 2].map(|()| Texture::new_2d(TextureFormat::R32Uint, 1, 1));
        let bound =
            images.iter().map(|it| storage_texture(it, wgpu::StorageTextureAccess::WriteOnly));
        let program = program(
            "enable wgpu_binding_array;
            @group(0) @binding(0) var images: binding_array<texture_storage_2d<r32uint, write>, 2>;
            @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
                textureStore(images[i], vec2(0), vec4(i + 7));
            }",
        )
        .bind(0, 0, Resource::Array(bound.collect()));
        assert!(features(&program).contains(&Feature::NonUniformStorageTextureIndexing));
        program.dispatch(route, "main", [1; 3]).unwrap();
        assert_eq!(images.map(|image| image.read::<u32>(0)), [[7], [8]], "{route:?}");
    }
}
