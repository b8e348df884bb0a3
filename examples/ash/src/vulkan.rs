//! The Vulkan set-up that has nothing to do with shaders: a device, a buffer that the host can map, and one submission.

use ash::vk;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Gpu {
    pub device: ash::Device,
    family: u32,
    physical: vk::PhysicalDevice,
    instance: ash::Instance,
    _library: ash::Entry,
}

impl Gpu {
    /// Opens the first Vulkan 1.1 device that can run compute shaders.
    pub fn open() -> Result<Self> {
        // SAFETY: the library outlives the instance, and the instance outlives the device.
        unsafe {
            let library = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = library.create_instance(&info, None)?;
            let compute_family = |physical| {
                let version = instance.get_physical_device_properties(physical).api_version;
                let families = instance.get_physical_device_queue_family_properties(physical);
                let family = families
                    .iter()
                    .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE))?;
                (version >= vk::API_VERSION_1_1).then_some((physical, family as u32))
            };
            let found = instance.enumerate_physical_devices()?.into_iter().find_map(compute_family);
            let (physical, family) = found.ok_or("there is no Vulkan 1.1 device")?;
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
            let device = instance.create_device(physical, &info, None)?;
            Ok(Self { device, family, physical, instance, _library: library })
        }
    }

    /// Lends `work` a storage buffer that holds `input`, and returns what it holds afterwards.
    ///
    /// # Safety
    /// The device must be done with the buffer when `work` returns.
    pub unsafe fn with_buffer(
        &self,
        input: &[u8],
        work: impl FnOnce(vk::Buffer) -> Result,
    ) -> Result<Vec<u8>> {
        let device = &self.device;
        // SAFETY: the mapping is coherent, at least as long as `input`, and not touched while the device works.
        unsafe {
            let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
            let buffer = device.create_buffer(
                &vk::BufferCreateInfo::default().size(input.len() as u64).usage(usage),
                None,
            )?;
            let needs = device.get_buffer_memory_requirements(buffer);
            let mappable =
                vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let types =
                self.instance.get_physical_device_memory_properties(self.physical).memory_types;
            let suits = |&index: &u32| {
                needs.memory_type_bits & (1 << index) != 0
                    && types[index as usize].property_flags.contains(mappable)
            };
            let index = (0..32).find(suits).ok_or("the device has no mappable memory")?;
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(index);
            let memory = device.allocate_memory(&info, None)?;
            device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped =
                device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast::<u8>();

            mapped.copy_from_nonoverlapping(input.as_ptr(), input.len());
            let output =
                work(buffer).map(|()| std::slice::from_raw_parts(mapped, input.len()).to_vec());
            device.destroy_buffer(buffer, None);
            device.free_memory(memory, None);
            output
        }
    }

    /// Runs the commands that `record` writes, and makes what their shaders wrote visible to the host.
    ///
    /// # Safety
    /// The commands must be valid.
    pub unsafe fn submit_and_wait(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result {
        let device = &self.device;
        // SAFETY: the pool is destroyed only once the queue is idle.
        unsafe {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.family);
            let pool = device.create_command_pool(&info, None)?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &Default::default())?;
            record(commands[0]);
            let barrier = vk::MemoryBarrier::default()
                .src_access_mask(vk::AccessFlags::SHADER_WRITE)
                .dst_access_mask(vk::AccessFlags::HOST_READ);
            let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
            device.cmd_pipeline_barrier(
                commands[0],
                from,
                to,
                Default::default(),
                &[barrier],
                &[],
                &[],
            );
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.family, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
            device.destroy_command_pool(pool, None);
        }
        Ok(())
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every submission was waited for.
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}
