//! Runs a test of the wgpu bindings once on each route.

pub mod corpus;

use shader_macro::wgpu::{Fallback, Requirements, Route, Storage};
use std::sync::LazyLock;
use wgpu::Features;

/// A device on which every pipeline should take one route.
pub struct Rig {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The route that its features lead to.
    pub route: Route,
}

/// Two devices with all that the adapter offers, of which only the first has passthrough.
pub fn rigs() -> &'static [Rig; 2] {
    static RIGS: LazyLock<[Rig; 2]> = LazyLock::new(|| {
        let all = gpu_tests::gpu().device.features();
        [all, all - Features::PASSTHROUGH_SHADERS].map(|required_features| {
            Rig::open(&wgpu::DeviceDescriptor {
                required_features,
                required_limits: gpu_tests::gpu().device.limits(),
                // SAFETY: only shaders with ray queries use an experimental feature.
                experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
                ..Default::default()
            })
        })
    });
    &RIGS
}

/// Runs `test` on both devices.
pub fn on_both_routes(test: impl Fn(&Rig)) {
    for rig in rigs() {
        println!("route: {:?}", rig.route);
        test(rig);
    }
}

impl Rig {
    /// A device of its own.
    pub fn open(descriptor: &wgpu::DeviceDescriptor<'_>) -> Self {
        let request = gpu_tests::gpu().adapter.request_device(descriptor);
        let (device, queue) =
            pollster::block_on(request).expect("the adapter has what was asked for");
        let route = match device.features().contains(Features::PASSTHROUGH_SHADERS) {
            true => Route::Passthrough,
            false => Route::Wgsl(Fallback::FeatureNotEnabled),
        };
        Self { device, queue, route }
    }

    /// Two devices with no more than `requirements` asks for, of which only the first has passthrough.
    pub fn for_requirements(requirements: &Requirements) -> [Self; 2] {
        let adapter = &gpu_tests::gpu().adapter;
        let mut descriptor = requirements.device_descriptor(adapter).expect("the adapter will do");
        let passthrough = Self::open(&descriptor);
        assert_eq!(passthrough.route, Route::Passthrough);
        descriptor.required_features.remove(Features::PASSTHROUGH_SHADERS);
        [passthrough, Self::open(&descriptor)]
    }

    /// Records and submits a compute pass.
    pub fn compute(&self, record: impl FnOnce(&mut wgpu::ComputePass<'_>)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder.begin_compute_pass(&Default::default()));
        self.queue.submit([encoder.finish()]);
    }

    /// The format of the target of [`render`](Self::render).
    pub const TARGET: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

    /// Draws into one pixel, and returns it.
    pub fn render(&self, record: impl FnOnce(&mut wgpu::RenderPass<'_>)) -> [f32; 4] {
        let view = self.texel(Self::TARGET, &[0; 16]);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let ops = wgpu::Operations::default();
        let target = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        record(&mut encoder.begin_render_pass(&pass));
        let pixel = Storage::new(&self.device, &[0.0_f32; 4]);
        let destination =
            wgpu::TexelCopyBufferInfo { buffer: pixel.raw(), layout: Default::default() };
        encoder.copy_texture_to_buffer(
            view.texture().as_image_copy(),
            destination,
            Default::default(),
        );
        self.queue.submit([encoder.finish()]);
        self.read(&pixel)
    }

    /// A texture of one texel.
    pub fn texel(&self, format: wgpu::TextureFormat, bytes: &[u8]) -> wgpu::TextureView {
        use wgpu::{TextureUsages as Usages, util::DeviceExt};
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: Default::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            bytes,
        );
        texture.create_view(&Default::default())
    }

    /// The content of a buffer.
    pub fn read<T, U>(&self, buffer: &shader_macro::wgpu::Buffer<T, U>) -> T::Owned
    where
        T: shader_macro::HostShareable + ?Sized,
        U: shader_macro::wgpu::usage::Usage,
    {
        buffer.read(&self.device, &self.queue).expect("the buffer can be read")
    }
}
