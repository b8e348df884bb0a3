//! The harness that runs shaders on a Vulkan driver.
//!
//! A [`Program`] is a shader with its resources. It runs by one of three [`Route`]s: our words with
//! overrides substituted, our words with overrides as specialisation constants, or wgpu's own
//! compiler, for comparison. Our words pass spirv-val before the driver sees them.
//!
//! ```text
//! let program = Program::new(wgsl).storage(0, 0, &[0u32; 4]).constant("scale", 2.0);
//! let buffers = program.dispatch(Route::Substituted, "main", [1, 1, 1])?;
//! assert_eq!(buffers.get::<u32>(0, 0), [2, 4, 6, 8]);
//! ```

mod device;
mod draw;
mod program;
mod ray_scene;
mod resources;
mod route;
mod texture;

pub use device::{Gpu, gpu};
pub use draw::Draw;
pub use program::Program;
pub use ray_scene::ray_scene;
pub use resources::{Bound, Buffers, Resource};
pub use route::Route;
pub use texture::Texture;

fn from_bytes<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
