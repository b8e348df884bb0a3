//! What the generated wgpu bindings are made of: typed buffers, bind groups and pipelines.
//!
//! ```no_run
//! use shader_macro::wgpu::{Error, Storage, Uniform, raw as wgpu};
//!
//! shader_macro::wgsl! { mod gain {
//!     @group(0) @binding(0) var<uniform> factor: f32;
//!     @group(0) @binding(5) var<storage, read_write> samples: array<f32>;
//!     @compute @workgroup_size(64) fn scale(@builtin(global_invocation_id) id: vec3u) {
//!         if id.x < arrayLength(&samples) { samples[id.x] *= factor; }
//!     }
//! } }
//!
//! fn double(device: &wgpu::Device, queue: &wgpu::Queue, input: &[f32]) -> Result<Vec<f32>, Error> {
//!     let (factor, samples) = (Uniform::new(device, &2.0), Storage::new(device, input));
//!     let group = gain::Group0 { factor: &factor, samples: &samples }.create(device);
//!     let scale = gain::scale::pipeline(device)?;
//!
//!     let mut encoder = device.create_command_encoder(&Default::default());
//!     let threads = [input.len() as u32, 1, 1];
//!     scale.bind(&mut encoder.begin_compute_pass(&Default::default()), &group).dispatch_threads(threads);
//!     queue.submit([encoder.finish()]);
//!     samples.read(device, queue)
//! }
//! ```
//!
//! A pipeline takes one of two [routes](Route). On Vulkan the driver gets the SPIR-V that `wgsl!` compiled. wgpu checks
//! nothing about such a shader, so the constructors here own the layout and make those checks themselves. Everywhere
//! else wgpu gets the WGSL text.

mod buffer;
mod compute;
mod draw;
mod dynamic;
mod error;
mod external;
mod group;
mod group_set;
mod immediates;
mod layout;
mod linkage;
mod program;
mod region;
#[cfg(feature = "reload")]
mod reload;
mod render;
mod requirements;
mod resource;
mod route;
mod stage;
#[doc(hidden)]
pub mod table;
pub mod varying;

/// The wgpu crate that the bindings are built on.
pub use ::wgpu as raw;
pub use buffer::{Buffer, Indices, Indirect, Storage, Uniform, Vertices, usage};
pub use compute::{ComputeEntryPoint, ComputePipeline, Dispatch};
pub use draw::{Draw, Index, VertexBuffers, VertexSource};
pub use dynamic::{Dynamic, DynamicStorage, DynamicUniform};
pub use error::{Error, LimitShortfall};
pub use external::ExternalTexture;
pub use group::{BindGroup, DynamicOffsets, Group, WithOffsets};
pub use group_set::{Groups, Holds, HoldsAll, Position};
pub use immediates::{CanRun, Needs, NoImmediates, Ready, SharesImmediates};
pub use render::{
    CustomLayout, FragmentStage, NoFragment, RenderPipeline, RenderState, VertexEntryPoint,
};
pub use requirements::Requirements;
pub use route::{Fallback, Route};
pub use stage::{EntryPoint, PipelineOptions, Stage};

fn is_browser(device: &wgpu::Device) -> bool {
    cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu
}
