//! Compiles WGSL while your crate builds. A mistake in a shader is a rustc error, and a correct
//! shader becomes SPIR-V and Rust types that match it.
//!
//! ```
//! shader_macro::wgsl! { mod sparks {
//!     struct Spark { origin: vec3f, age: u32, basis: mat3x3f }
//!     @group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;
//!     @compute @workgroup_size(64) fn age(@builtin(global_invocation_id) id: vec3u) { sparks[id.x].age += 1; }
//! } }
//!
//! let spark = sparks::Spark { origin: [0.0; 3], age: 7, basis: [[0.0; 3]; 3] };
//! assert_eq!(shader_macro::to_bytes(&spark).len(), 64);
//! assert_eq!(sparks::age::WORKGROUP_SIZE, [64, 1, 1]);
//! assert_eq!(sparks::SPIRV[0], 0x0723_0203);
//! ```
//!
//! [`wgsl!`] describes the forms of the macro. The rest of this crate is what the generated code is
//! made of.

#![cfg_attr(not(feature = "wgpu"), no_std)]

extern crate alloc;

mod bytes;
#[cfg(not(feature = "half"))]
mod float16;
mod interface;
mod layout;
mod overrides;
mod shareable;
pub mod spirv;
#[cfg(feature = "wgpu")]
pub mod wgpu;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use bytemuck;
pub use bytes::{SizeError, byte_len, from_bytes, to_bytes, write_bytes};
#[cfg(not(feature = "half"))]
pub use float16::f16;
#[cfg(feature = "glam")]
pub use glam;
#[cfg(feature = "half")]
pub use half::f16;
pub use interface::{
    Access, Binding, BindingCount, Dimension, EntryPoint, Resource, SampleKind, Stage, Stages,
};
pub use layout::{Layout, Member, Scalar, Shape};
#[cfg(feature = "mint")]
pub use mint;
#[cfg(feature = "wgpu")]
use overrides::Override;
pub use overrides::{Overrides, SpecConstant};
#[cfg(feature = "reload")]
pub use shader_core::reload;
pub use shareable::{Array3, FixedSize, HostShareable, Padded};

/// Compiles WGSL at build time.
///
/// | Form | Gives |
/// |---|---|
/// | `wgsl!("blit.wgsl")` | The SPIR-V, as a `&'static [u32]` |
/// | `wgsl! { pub mod sim = "sim.wgsl"; }` | A module with `SPIRV`, `WGSL`, structs, constants and bindings |
/// | `wgsl! { pub mod tiny { /* WGSL */ } }` | The same, from inline WGSL |
/// | `wgsl! { pub mod tiny { source = "/* WGSL */" } }` | The same, from a string |
/// | `wgsl! { pub mod gpu { mod a = "a.wgsl"; mod b = "b.wgsl"; } }` | A group of shaders that share their types |
///
/// A path is relative to the calling Rust file, or failing that to the package's root. Options are
/// attributes on a `mod`, or follow the path in an expression:
///
/// ```
/// const CLEAR: &[u32] = shader_macro::wgsl!(
///     source = "override width: u32; @compute @workgroup_size(width) fn main() {}",
///     overrides(width = 64),
/// );
/// # assert_eq!(CLEAR[0], 0x0723_0203);
/// ```
///
/// The project's `docs/macro.md` lists every option and every generated item.
#[macro_export]
macro_rules! wgsl {
    ($($input:tt)*) => {
        $crate::__private::expand! { $crate wgsl $($input)* }
    };
}

/// Compiles Vulkan GLSL at build time. It has the forms of [`wgsl!`], other than inline tokens.
///
/// The file's extension (`.vert`, `.frag` or `.comp`) gives the stage, or else the option `stage`
/// does. `define` sets macros, and `include_dirs` adds folders for `#include`.
///
/// ```
/// const CLEAR: &[u32] = shader_macro::glsl!(
///     source = "#version 450 \n layout(local_size_x = WIDTH) in; void main() {}",
///     stage = compute,
///     define(WIDTH = 64),
/// );
/// # assert_eq!(CLEAR[0], 0x0723_0203);
/// ```
///
/// The project's `docs/glsl.md` says what is translated, and how samplers are bound.
#[cfg(feature = "glsl")]
#[macro_export]
macro_rules! glsl {
    ($($input:tt)*) => {
        $crate::__private::expand! { $crate glsl $($input)* }
    };
}
