//! What the examples share: opening a device, and an image to draw into and save.

use shader_macro::wgpu::Requirements;
use std::error::Error;

/// The result of an example.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Opens a device that has what the shaders need. On Vulkan it takes their SPIR-V.
pub fn open_device(requirements: Requirements) -> Result<(wgpu::Device, wgpu::Queue)> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    println!("running on {}", adapter.get_info().name);
    Ok(pollster::block_on(requirements.request_device(&adapter))?)
}

/// A square image with a depth buffer.
pub struct Canvas {
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Canvas {
    /// The width and height in pixels.
    pub const SIZE: u32 = 512;
    /// The format of the image.
    pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
    /// The format of the depth buffer.
    pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

    /// Creates the textures.
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let [color, depth] = [Self::COLOR, Self::DEPTH].map(|format| {
            device
                .create_texture(&square_texture(Self::SIZE, format, usage))
                .create_view(&Default::default())
        });
        Self { color, depth }
    }

    /// Clears the image and starts to draw into it.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        with_depth: bool,
    ) -> wgpu::RenderPass<'a> {
        let store = wgpu::StoreOp::Store;
        let background = wgpu::Color { r: 0.004, g: 0.005, b: 0.012, a: 1.0 };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(background), store },
            })],
            depth_stencil_attachment: with_depth.then_some(
                wgpu::RenderPassDepthStencilAttachment {
                    view: &self.depth,
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                    stencil_ops: None,
                },
            ),
            ..Default::default()
        })
    }

    /// Writes a PNG to the path that the program was given, or else to `default_path`.
    pub fn save(&self, device: &wgpu::Device, queue: &wgpu::Queue, default_path: &str) -> Result {
        let pixels = shader_macro::wgpu::Storage::<[u8]>::zeroed(
            device,
            (4 * Self::SIZE * Self::SIZE) as usize,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * Self::SIZE),
            ..Default::default()
        };
        let texture = self.color.texture();
        let mut encoder = device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: pixels.raw(), layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        queue.submit([encoder.finish()]);

        let path = std::env::args_os().nth(1).map_or(default_path.into(), std::path::PathBuf::from);
        let mut png = png::Encoder::new(std::fs::File::create(&path)?, Self::SIZE, Self::SIZE);
        png.set_color(png::ColorType::Rgba);
        let mut writer = png.write_header()?;
        writer.write_image_data(&pixels.read(device, queue)?)?;
        writer.finish()?;
        println!("wrote {}", path.display());
        Ok(())
    }
}

/// Describes a square texture with one level.
pub fn square_texture(
    size: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size, height: size, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
