//! External textures on every back end.
//!
//! wgpu has them on Metal, DX12 and the web. Elsewhere the SPIR-V reads three plain textures and a uniform buffer.

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType};

/// The size of the uniform that says how to convert and crop the planes.
const PARAMETER_BYTES: u64 = 208;

const PLANE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// The layout entries that stand for one external texture.
pub(super) const EMULATED: [BindingType; 4] = [
    PLANE,
    PLANE,
    PLANE,
    super::table::buffer(wgpu::BufferBindingType::Uniform, false, PARAMETER_BYTES),
];

/// What a `texture_external` is bound to: a video frame of one to three planes.
#[derive(Clone, Debug, PartialEq)]
pub struct ExternalTexture(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Native(wgpu::ExternalTexture),
    Emulated { planes: [wgpu::TextureView; 3], parameters: wgpu::Buffer },
}

pub(super) fn is_emulated(device: &wgpu::Device) -> bool {
    !device.features().contains(wgpu::Features::EXTERNAL_TEXTURE) && !super::is_browser(device)
}

impl ExternalTexture {
    /// Like [`wgpu::Device::create_external_texture`], but also on Vulkan.
    ///
    /// # Panics
    /// If the number of planes is not that of the descriptor's format.
    #[track_caller]
    pub fn new(
        device: &wgpu::Device,
        descriptor: &wgpu::ExternalTextureDescriptor<'_>,
        planes: &[&wgpu::TextureView],
    ) -> Self {
        let count = descriptor.num_planes();
        assert!(planes.len() == count, "the format {:?} has {count} planes", descriptor.format);
        if !is_emulated(device) {
            return device.create_external_texture(descriptor, planes).into();
        }
        let parameters = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: descriptor.label,
            contents: bytemuck::cast_slice(&parameters(descriptor)),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        // A plane that the format lacks is never read, but must be bound.
        let planes = [0, 1, 2].map(|index| planes[index.min(count - 1)].clone());
        Self(Kind::Emulated { planes, parameters })
    }

    pub(super) fn resources(&self) -> Vec<BindingResource<'_>> {
        match &self.0 {
            Kind::Native(texture) => vec![BindingResource::ExternalTexture(texture)],
            Kind::Emulated { planes, parameters } => {
                let planes = planes.iter().map(BindingResource::TextureView);
                planes.chain([parameters.as_entire_binding()]).collect()
            }
        }
    }
}

impl From<wgpu::ExternalTexture> for ExternalTexture {
    fn from(texture: wgpu::ExternalTexture) -> Self {
        Self(Kind::Native(texture))
    }
}

/// The words of the uniform, in the order in which the compiler declares its members.
fn parameters(descriptor: &wgpu::ExternalTextureDescriptor<'_>) -> Vec<u32> {
    let mut floats = descriptor.yuv_conversion_matrix.to_vec();
    for column in descriptor.gamut_conversion_matrix.chunks(3) {
        floats.extend(column.iter().chain([&0.0]));
    }
    for function in [descriptor.src_transfer_function, descriptor.dst_transfer_function] {
        floats.extend([function.a, function.b, function.g, function.k]);
    }
    floats.extend(descriptor.sample_transform.iter().chain(&descriptor.load_transform));
    let integers = [descriptor.width, descriptor.height, descriptor.num_planes() as u32, 0];
    floats.into_iter().map(f32::to_bits).chain(integers).collect()
}
