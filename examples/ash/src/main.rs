//! Runs a compute shader on raw Vulkan: the generated SPIR-V, binding table, structs and specialisation constants.

mod vulkan;

use ash::vk;
use shader_macro::Overrides;
use vulkan::{Gpu, Result};

shader_macro::wgsl! { mod powers = "powers.wgsl"; }

const THREADS: u32 = 32;

fn main() -> Result {
    let items: Vec<_> =
        (0..100).map(|n| powers::Item { base: [n, n + 1, 2], power: [0; 3] }).collect();
    let overrides = powers::Overrides { exponent: 3, threads: Some(THREADS) };

    let gpu = Gpu::open()?;
    let workgroups = (items.len() as u32).div_ceil(THREADS);
    // SAFETY: every Vulkan device allows this workgroup size, and the layout comes from the shader's own table.
    let bytes = unsafe { run(&gpu, &overrides, &shader_macro::to_bytes(&items), workgroups) }?;

    let results = shader_macro::from_bytes::<[powers::Item]>(&bytes)?;
    for item in &results {
        assert_eq!(item.power, item.base.map(|base| base.pow(3)));
    }
    println!("cubed {} vectors: the last is {:?}", results.len(), results[results.len() - 1].power);
    Ok(())
}

/// Dispatches the shader on a buffer that holds `input`, and returns what the buffer holds afterwards.
unsafe fn run(
    gpu: &Gpu,
    overrides: &powers::Overrides,
    input: &[u8],
    workgroups: u32,
) -> Result<Vec<u8>> {
    let device = &gpu.device;
    let ty = vk::DescriptorType::STORAGE_BUFFER;
    let binding = powers::BINDINGS[0].binding;
    // SAFETY: each object outlives its uses, and the device is idle before any is destroyed.
    unsafe {
        let bindings = [vk::DescriptorSetLayoutBinding::default()
            .binding(binding)
            .descriptor_type(ty)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::COMPUTE)];
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let set_layouts = [device.create_descriptor_set_layout(&info, None)?];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts);
        let layout = device.create_pipeline_layout(&info, None)?;
        let pipeline = create_pipeline(device, layout, overrides)?;

        let sizes = [vk::DescriptorPoolSize { ty, descriptor_count: 1 }];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = device.create_descriptor_pool(&info, None)?;
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool)
            .set_layouts(&set_layouts);
        let sets = device.allocate_descriptor_sets(&info)?;

        let output = gpu.with_buffer(input, |buffer| {
            let buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
            let write = vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(binding);
            device.update_descriptor_sets(&[write.descriptor_type(ty).buffer_info(&buffers)], &[]);
            gpu.submit_and_wait(|commands| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                device.cmd_bind_descriptor_sets(
                    commands,
                    vk::PipelineBindPoint::COMPUTE,
                    layout,
                    0,
                    &sets,
                    &[],
                );
                device.cmd_dispatch(commands, workgroups, 1, 1);
            })
        });

        device.destroy_descriptor_pool(pool, None);
        device.destroy_pipeline(pipeline, None);
        device.destroy_pipeline_layout(layout, None);
        device.destroy_descriptor_set_layout(set_layouts[0], None);
        output
    }
}

unsafe fn create_pipeline(
    device: &ash::Device,
    layout: vk::PipelineLayout,
    overrides: &powers::Overrides,
) -> Result<vk::Pipeline> {
    let (mut entries, mut data) = (Vec::new(), Vec::new());
    for constant in overrides.spec_constants() {
        let offset = data.len() as u32;
        entries.push(vk::SpecializationMapEntry {
            constant_id: constant.id,
            offset,
            size: constant.size,
        });
        data.extend(&constant.bits.to_le_bytes()[..constant.size]);
    }
    let specialization = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let name = std::ffi::CString::new(powers::raise::NAME)?;
    // SAFETY: the words are valid SPIR-V for Vulkan 1.1, and a pipeline does not need its module once it exists.
    unsafe {
        let module = device.create_shader_module(
            &vk::ShaderModuleCreateInfo::default().code(powers::raise::SPIRV),
            None,
        )?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(module)
            .name(&name)
            .specialization_info(&specialization);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        let pipelines = device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
        device.destroy_shader_module(module, None);
        Ok(pipelines.map_err(|(_, error)| error)?[0])
    }
}
