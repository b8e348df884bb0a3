//! The harness that runs shaders on a Vulkan driver.

mod device;
mod texture;

pub use device::{Gpu, gpu};
pub use texture::Texture;

fn from_bytes<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
