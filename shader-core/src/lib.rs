//! A WGSL compiler: checking, reflection and SPIR-V. It does no I/O.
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
mod lang;
pub mod limits;
mod module;
mod options;
mod pipeline;
pub mod reflect;
mod sema;
mod source;
mod syntax;
mod types;

pub use module::{Module, Shader, check, check_source, compile};
pub use options::*;
pub use source::{
    Diagnostic, Diagnostics, FileId, Label, Severity, Source, SourceBuilder, SourceFile, Span,
};
