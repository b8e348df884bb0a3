//! A WGSL compiler: checking, reflection and SPIR-V. Only [`files`] and [`reload`] do I/O.
//!
//! ```
//! let options = shader_core::Options::default();
//! let shader = shader_core::compile("@compute @workgroup_size(64) fn main() {}", &options)?;
//! assert_eq!(shader.spirv()[0], 0x0723_0203);
//! # Ok::<(), shader_core::Diagnostics>(())
//! ```
#![forbid(unsafe_code)]

mod base;
mod builtin;
mod eval;
pub mod files;
#[cfg(feature = "glsl")]
pub mod glsl;
mod lang;
pub mod limits;
pub mod link;
mod lower;
mod module;
mod options;
mod pipeline;
mod print;
pub mod reflect;
pub mod reload;
mod sema;
mod source;
mod spirv;
mod syntax;
pub mod transform;
mod types;

pub use base::suggest;
pub use module::{Module, Shader, check, check_partial, check_source, compile};
pub use options::*;
pub use print::Wgsl;
pub use source::{Diagnostic, Diagnostics, FileId, Label, Severity, Source, SourceFile, Span};
