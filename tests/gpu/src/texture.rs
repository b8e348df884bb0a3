//! Textures for tests: create one, fill it, read it back.

use wgpu::{TextureDimension, TextureFormat, TextureUsages};

use crate::gpu;

/// A texture with every usage that its format and shape allow.
#[derive(Clone, Debug)]
pub struct Texture(pub wgpu::Texture);

impl Texture {
    /// A zeroed 2D texture with one level, layer and sample.
    pub fn new_2d(format: TextureFormat, width: u32, height: u32) -> Self {
        Self::new(TextureDimension::D2, format, [width, height, 1], 1, 1)
    }

    /// A zeroed texture. The last of `size` is the depth or the layer count.
    pub fn new(
        dimension: TextureDimension,
        format: TextureFormat,
        [width, height, depth_or_array_layers]: [u32; 3],
        levels: u32,
        samples: u32,
    ) -> Self {
        let mut usage = gpu().adapter.get_texture_format_features(format).allowed_usages
            & (TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::STORAGE_BINDING
                | TextureUsages::STORAGE_ATOMIC
                | TextureUsages::RENDER_ATTACHMENT);
        if dimension != TextureDimension::D2 {
            usage -= TextureUsages::RENDER_ATTACHMENT;
        }
        if samples > 1 {
            usage &= TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
        }
        Self(gpu().device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count: levels,
            sample_count: samples,
            dimension,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        }))
    }

    /// A view of the whole texture, of the dimension that wgpu infers.
    pub fn view(&self) -> wgpu::TextureView {
        self.0.create_view(&Default::default())
    }

    /// Fills every layer of one level from tightly packed texels.
    pub fn write<T: bytemuck::Pod>(&self, level: u32, texels: &[T]) {
        let (size, row_bytes) = self.level_shape(level);
        let layout = rows_of(row_bytes, size);
        gpu().queue.write_texture(self.level(level), bytemuck::cast_slice(texels), layout, size);
    }

    /// Every layer of one level, tightly packed.
    pub fn read<T: bytemuck::Pod>(&self, level: u32) -> Vec<T> {
        let (size, row_bytes) = self.level_shape(level);
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let total = stride * size.height * size.depth_or_array_layers;
        let padded = gpu().download(total.into(), |encoder, buffer| {
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout: rows_of(stride, size) };
            encoder.copy_texture_to_buffer(self.level(level), destination, size);
        });
        let rows = padded.chunks(stride as usize).map(|row| &row[..row_bytes as usize]);
        crate::from_bytes(&rows.collect::<Vec<_>>().concat())
    }

    fn level(&self, mip_level: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo { mip_level, ..self.0.as_image_copy() }
    }

    /// The extent of a level, and the bytes in one of its rows.
    fn level_shape(&self, level: u32) -> (wgpu::Extent3d, u32) {
        let size = self.0.size().mip_level_size(level, self.0.dimension());
        let texel_bytes = self.0.format().block_copy_size(None).expect("the format can be copied");
        (size, size.width * texel_bytes)
    }
}

fn rows_of(bytes_per_row: u32, size: wgpu::Extent3d) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(bytes_per_row),
        rows_per_image: Some(size.height),
    }
}
