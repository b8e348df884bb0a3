//! Combined image samplers. wgpu has none, so Vulkan binds them directly.

use ash::vk;
use gpu_tests::{Program, Resource, Texture, gpu};
use wgpu::TextureDimension;
use wgpu::hal::api::Vulkan;

use super::transformed;
use crate::textures::scene::{addresses, sampled};

const SHADER: &str = "
    @group(0) @binding(0) var<storage, read_write> out: array<vec4f, 5>;
    @group(0) @binding(1) var wide: texture_2d<f32>;
    @group(0) @binding(2) var tall: texture_2d<f32>;
    @group(0) @binding(3) var nearest: sampler;
    @group(0) @binding(4) var linear: sampler;
    fn inner(t: texture_2d<f32>, s: sampler) -> vec4f { return textureSampleLevel(t, s, vec2(0.3), 0); }
    fn outer(s: sampler, t: texture_2d<f32>) -> vec4f { let same = t; return inner(same, s); }
    @compute @workgroup_size(1) fn main() {
        out = array(outer(nearest, wide), outer(linear, wide), inner(tall, linear),
                    textureLoad(wide, vec2(99), 0), textureSampleBaseClampToEdge(tall, linear, vec2(0.5)));
    }";

#[test]
fn each_pair_in_use_is_one_descriptor() {
    let [wide, tall] = [[8, 2, 1], [2, 8, 1]].map(|size| addresses(TextureDimension::D2, size, 1));
    let sampler = |filter| {
        let descriptor = wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        };
        Resource::Sampler(
            gpu().device.create_sampler(&descriptor),
            wgpu::SamplerBindingType::Filtering,
        )
    };
    let plain = Program::new(SHADER)
        .storage(0, 0, &[0f32; 20])
        .bind(0, 1, sampled("texture_2d<f32>", &wide))
        .bind(0, 2, sampled("texture_2d<f32>", &tall))
        .bind(0, 3, sampler(wgpu::FilterMode::Nearest))
        .bind(0, 4, sampler(wgpu::FilterMode::Linear))
        .run::<[f32; 4]>();
    assert_ne!(plain[0], plain[1]);

    let options = transformed(&Program::new(SHADER), &["combine_samplers"]).options;
    let module = shader_core::check(SHADER, &options).unwrap();
    let bindings = module.reflect(&options).unwrap().bindings;
    let pairs: Vec<_> = bindings[1..]
        .chunks(2)
        .map(|pair| (pair[0].binding, &*pair[0].declaration.name, &*pair[1].declaration.name))
        .collect();
    assert_eq!(pairs, [(1, "wide", "nearest"), (3, "wide", "linear"), (2, "tall", "linear")]);
    let shader = module.compile(&options).unwrap();
    test_support::spirv::assert_valid(shader.spirv());
    let images =
        [(&wide, vk::Filter::NEAREST), (&tall, vk::Filter::LINEAR), (&wide, vk::Filter::LINEAR)];
    assert_eq!(dispatch(shader.spirv(), &images, 80), bytemuck::cast_slice(&plain));
}

/// Runs `main` with a storage buffer at binding 0 and combined image samplers from binding 1 on.
pub fn dispatch(words: &[u32], images: &[(&Texture, vk::Filter)], size: u64) -> Vec<u8> {
    let usage =
        wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
    let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    let buffer = gpu().device.create_buffer(&descriptor);
    let views: Vec<_> = images.iter().map(|(texture, filter)| (texture.view(), *filter)).collect();
    // wgpu zeroes a buffer that it has not seen written, and must know the state of each resource.
    gpu().submit(|encoder| {
        encoder.clear_buffer(&buffer, 0, None);
        let written =
            wgpu::BufferTransition { buffer: &buffer, state: wgpu::BufferUses::STORAGE_READ_WRITE };
        let read = images.iter().map(|(texture, _)| wgpu::TextureTransition {
            texture: &texture.0,
            selector: None,
            state: wgpu::TextureUses::RESOURCE,
        });
        encoder.transition_resources([written].into_iter(), read);
    });
    // SAFETY: the words are valid and match the layout, and every object outlives the read below.
    // The Vulkan objects are left to the end of the process.
    unsafe {
        let device = gpu().device.as_hal::<Vulkan>().unwrap().raw_device().clone();
        let (set_layout, set) = descriptor_set(&device, &buffer, &views).unwrap();
        let (layout, pipeline) = pipeline(&device, set_layout, words).unwrap();
        gpu().submit(|encoder| {
            encoder.as_hal_mut::<Vulkan, _, _>(|encoder| {
                let (commands, point) =
                    (encoder.unwrap().raw_handle(), vk::PipelineBindPoint::COMPUTE);
                device.cmd_bind_pipeline(commands, point, pipeline);
                device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[set], &[]);
                device.cmd_dispatch(commands, 1, 1, 1);
            });
        });
    }
    gpu().read_buffer(&buffer)
}

unsafe fn descriptor_set(
    device: &ash::Device,
    buffer: &wgpu::Buffer,
    views: &[(wgpu::TextureView, vk::Filter)],
) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet), vk::Result> {
    let mut types = vec![vk::DescriptorType::COMBINED_IMAGE_SAMPLER; views.len() + 1];
    types[0] = vk::DescriptorType::STORAGE_BUFFER;
    let binding = |(binding, &ty)| {
        let entry = vk::DescriptorSetLayoutBinding::default().binding(binding).descriptor_type(ty);
        entry.descriptor_count(1).stage_flags(vk::ShaderStageFlags::COMPUTE)
    };
    let bindings: Vec<_> = (0..).zip(&types).map(binding).collect();
    let sizes: Vec<_> =
        types.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 }).collect();
    // SAFETY: as in `dispatch`.
    unsafe {
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layouts = [device.create_descriptor_set_layout(&info, None)?];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(device.create_descriptor_pool(&info, None)?);
        let set = device.allocate_descriptor_sets(&info.set_layouts(&layouts))?[0];
        let write = |binding: usize| {
            vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding as u32)
                .descriptor_type(types[binding])
        };
        let buffer = buffer.as_hal::<Vulkan>().unwrap().raw_handle();
        let whole = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
        device.update_descriptor_sets(&[write(0).buffer_info(&whole)], &[]);
        for (index, (view, filter)) in views.iter().enumerate() {
            let clamp = vk::SamplerAddressMode::CLAMP_TO_EDGE;
            let info = vk::SamplerCreateInfo::default().mag_filter(*filter).min_filter(*filter);
            let image = [vk::DescriptorImageInfo {
                sampler: device
                    .create_sampler(&info.address_mode_u(clamp).address_mode_v(clamp), None)?,
                image_view: view.as_hal::<Vulkan>().unwrap().raw_handle(),
                image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            }];
            device.update_descriptor_sets(&[write(index + 1).image_info(&image)], &[]);
        }
        Ok((layouts[0], set))
    }
}

unsafe fn pipeline(
    device: &ash::Device,
    set_layout: vk::DescriptorSetLayout,
    words: &[u32],
) -> Result<(vk::PipelineLayout, vk::Pipeline), vk::Result> {
    // SAFETY: as in `dispatch`.
    unsafe {
        let set_layouts = [set_layout];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts);
        let layout = device.create_pipeline_layout(&info, None)?;
        let module = device
            .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?;
        let stage =
            vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
        let info =
            vk::ComputePipelineCreateInfo::default().stage(stage.module(module).name(c"main"));
        let pipelines = device.create_compute_pipelines(
            vk::PipelineCache::null(),
            &[info.layout(layout)],
            None,
        );
        Ok((layout, pipelines.map_err(|(_, error)| error)?[0]))
    }
}
