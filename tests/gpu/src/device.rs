//! Opens the one Vulkan device that a test process shares.

use std::sync::LazyLock;

use test_support::tools;
use wgpu::Features;

/// A Vulkan device with every stable feature and the highest limits that its adapter has.
pub struct Gpu {
    /// For tests that want a device of their own, with fewer features.
    pub adapter: wgpu::Adapter,
    /// The shared device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

/// The shared device: lavapipe, or the machine's own driver if `SHADER_TEST_DRIVER=system`.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(Gpu::open);
    &GPU
}

impl Gpu {
    fn open() -> Self {
        if std::env::var("SHADER_TEST_DRIVER").as_deref() != Ok("system") {
            select_lavapipe();
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: wgpu::Backends::VULKAN,
            flags: wgpu::InstanceFlags::empty().with_env(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let request = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&request))
            .expect("no Vulkan adapter: run `tools/setup.sh` and unset SHADER_TEST_DRIVER");
        let unwanted = (Features::all_experimental_mask() - Features::EXPERIMENTAL_RAY_QUERY)
            | Features::MAPPABLE_PRIMARY_BUFFERS;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() - unwanted,
            required_limits: adapter.limits(),
            // SAFETY: only the tests of ray queries use an experimental feature.
            experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .expect("an adapter grants its own features");
        Self { adapter, device, queue }
    }

    /// Runs `work`, and returns the error that wgpu raised meanwhile, if any.
    pub fn catch<T>(&self, work: impl FnOnce() -> T) -> Result<T, String> {
        self.attempt(|| Ok(work()))
    }

    /// As [`catch`](Self::catch), for work whose own error says more than wgpu's would.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        let internal = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let result = work();
        let errors = [validation.pop(), internal.pop()].map(pollster::block_on);
        let value = result?;
        errors.into_iter().flatten().next().map_or(Ok(value), |error| Err(error.to_string()))
    }

    /// A module whose words the driver gets unchanged.
    ///
    /// # Safety
    ///
    /// The words must be valid, and agree with the layout of each pipeline that uses them.
    pub unsafe fn passthrough_module(&self, words: &[u32], entry: &str) -> wgpu::ShaderModule {
        // Only Metal reads the size.
        let entry =
            wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size: (0, 0, 0) };
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            entry_points: vec![entry].into(),
            spirv: Some(words.into()),
            ..Default::default()
        };
        // SAFETY: the caller's.
        unsafe { self.device.create_shader_module_passthrough(descriptor) }
    }

    /// Records commands and submits them.
    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Waits for everything submitted so far.
    pub fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device is alive");
    }

    /// The contents of a buffer that has `COPY_SRC` usage.
    pub fn read_buffer(&self, buffer: &wgpu::Buffer) -> Vec<u8> {
        self.download(buffer.size(), |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size());
        })
    }

    /// Lets `copy` fill a staging buffer of `size` bytes, and returns them.
    pub(crate) fn download(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let staging = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| copy(encoder, &staging));
        let (sender, receiver) = std::sync::mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.wait();
        // Another thread's poll may be the one that runs the callback.
        receiver.recv().expect("the callback runs").expect("the staging buffer maps");
        staging.get_mapped_range(..).expect("the buffer is mapped").to_vec()
    }
}

fn select_lavapipe() {
    let (loader, manifest) = (tools::vulkan_loader(), tools::lavapipe_manifest());
    // SAFETY: std locks its own reads of the environment, and no foreign code that reads it has
    // been loaded yet.
    unsafe { std::env::set_var("VK_DRIVER_FILES", manifest) };
    // wgpu opens the loader by its soname, which then resolves to the copy already in the process.
    // SAFETY: the Vulkan loader's initialisers have no preconditions.
    let library = unsafe { libloading::Library::new(&loader) }
        .unwrap_or_else(|error| panic!("cannot load {}: {error}", loader.display()));
    std::mem::forget(library);
}
