//! What is inferred about textures and samplers, and external textures on a back end that has none.

use crate::assert_says;
use bindings_tests::{Rig, rigs};
use shader_macro::wgpu::{ExternalTexture, Storage};
use shader_macro::wgsl;
use wgpu::{BindingType, SamplerBindingType as Sampler, TextureFormat, TextureSampleType};

wgsl! {
    #[unfilterable(heights)]
    #[filterable(forced)]
    mod kinds {
        @group(0) @binding(0) var sampled: texture_2d<f32>;
        @group(0) @binding(1) var loaded: texture_2d<f32>;
        @group(0) @binding(2) var heights: texture_2d<f32>;
        @group(0) @binding(3) var forced: texture_2d<f32>;
        @group(0) @binding(4) var blending: sampler;
        @group(0) @binding(5) var for_heights: sampler;
        @group(0) @binding(6) var for_ids: sampler;
        @group(0) @binding(7) var ids: texture_2d<u32>;
        @group(0) @binding(8) var<storage, read_write> result: vec4f;

        fn read(image: texture_2d<f32>, how: sampler) -> f32 { return textureSampleLevel(image, how, vec2(0.5), 0).r; }
        @compute @workgroup_size(1) fn main() {
            let exact = textureLoad(loaded, vec2(0), 0).r + textureLoad(forced, vec2(0), 0).r;
            let id = f32(textureGather(0, ids, for_ids, vec2(0.5)).x);
            result = vec4(read(sampled, blending), exact, read(heights, for_heights), id);
        }

        @group(1) @binding(0) var shadow: texture_depth_2d;
        @group(1) @binding(1) var compare: sampler_comparison;
        @group(1) @binding(2) var for_depth: sampler;
        @group(1) @binding(3) var samples: texture_multisampled_2d<f32>;
        @fragment fn shade() -> @location(0) vec4f {
            let lit = textureSampleCompare(shadow, compare, vec2(0), 0) + textureSample(shadow, for_depth, vec2(0));
            return lit * textureLoad(samples, vec2(0), 0);
        }
    }
}

#[test]
fn filtering_is_inferred_from_use() {
    let filterable = |entry: &wgpu::BindGroupLayoutEntry| match entry.ty {
        BindingType::Texture { sample_type: TextureSampleType::Float { filterable }, .. } => {
            Some(filterable)
        }
        _ => None,
    };
    let sampler = |entry: &wgpu::BindGroupLayoutEntry| match entry.ty {
        BindingType::Sampler(kind) => Some(kind),
        _ => None,
    };
    let entries = || kinds::Group0::LAYOUT.iter().chain(kinds::Group1::LAYOUT);
    assert_eq!(
        entries().filter_map(filterable).collect::<Vec<_>>(),
        [true, false, false, true, false]
    );
    assert_eq!(
        entries().filter_map(sampler).collect::<Vec<_>>(),
        [
            Sampler::Filtering,
            Sampler::NonFiltering,
            Sampler::NonFiltering,
            Sampler::Comparison,
            Sampler::NonFiltering
        ]
    );
}

#[test]
fn formats_that_cannot_be_filtered_bind_where_nothing_filters() {
    for rig in Rig::for_requirements(&kinds::requirements()) {
        let device = &rig.device;
        let float = |value: f32| rig.texel(TextureFormat::R32Float, &value.to_ne_bytes());
        let white = rig.texel(TextureFormat::R8Unorm, &[255]);
        let nearest = device.create_sampler(&Default::default());
        let linear =
            wgpu::SamplerDescriptor { mag_filter: wgpu::FilterMode::Linear, ..Default::default() };
        let result = Storage::new(device, &[0.0; 4]);
        let group = kinds::Group0 {
            sampled: &white,
            loaded: &float(20.0),
            heights: &float(300.0),
            forced: &white,
            blending: &device.create_sampler(&linear),
            for_heights: &nearest,
            for_ids: &nearest,
            ids: &rig.texel(TextureFormat::R8Uint, &[44]),
            result: &result,
        }
        .create(device);
        let main = kinds::main::pipeline(device).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(&result), [1.0, 21.0, 300.0, 44.0]);
    }
}

wgsl! { mod video {
    @group(0) @binding(1) var packed: texture_external;
    @group(0) @binding(2) var<storage, read_write> result: array<vec4f, 2>;
    @group(0) @binding(6) var planar: texture_external;
    @compute @workgroup_size(1) fn main() {
        result = array(textureLoad(packed, vec2(0)), textureLoad(planar, vec2(0)));
    }
    @group(0) @binding(7) var<storage, read_write> last: vec4f;
    @compute @workgroup_size(1) fn second() { last = textureLoad(planar, vec2(0)); }
} }

fn frame(
    rig: &Rig,
    format: wgpu::ExternalTextureFormat,
    planes: &[&wgpu::TextureView],
) -> ExternalTexture {
    let descriptor = wgpu::ExternalTextureDescriptor {
        label: None,
        width: 1,
        height: 1,
        format,
        yuv_conversion_matrix: std::array::from_fn(|index| f32::from(index % 5 == 0)),
        gamut_conversion_matrix: std::array::from_fn(|index| f32::from(index % 4 == 0)),
        src_transfer_function: Default::default(),
        dst_transfer_function: Default::default(),
        sample_transform: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        load_transform: [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
    };
    ExternalTexture::new(&rig.device, &descriptor, planes)
}

#[test]
fn external_textures_are_planes_on_vulkan() {
    let [rig, without_passthrough] = rigs();
    let rgba = rig.texel(TextureFormat::Rgba8Unorm, &[51, 102, 153, 255]);
    let [y, u, v] = [204, 51, 102].map(|value| rig.texel(TextureFormat::R8Unorm, &[value]));
    let result = Storage::new(&rig.device, &[[0.0; 4]; 2]);
    let packed = frame(rig, wgpu::ExternalTextureFormat::Rgba, &[&rgba]);
    let planar = frame(rig, wgpu::ExternalTextureFormat::Yu12, &[&y, &u, &v]);
    let last = Storage::new(&rig.device, &[0.0; 4]);
    let group = video::Group0 { packed: &packed, result: &result, planar: &planar, last: &last }
        .create(&rig.device);
    let main = video::main::pipeline(&rig.device).unwrap();
    rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
    let second = video::second::pipeline(&rig.device).unwrap();
    rig.compute(|pass| second.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
    assert_eq!(rig.read(&last), rig.read(&result)[1]);
    let bytes = rig.read(&result).map(|color| color.map(|part| (part * 255.0).round() as u8));
    assert_eq!(bytes, [[51, 102, 153, 255], [204, 51, 102, 255]]);

    assert_says(
        video::main::pipeline(&without_passthrough.device).unwrap_err(),
        "`Features::EXTERNAL_TEXTURE`",
    );
}
