//! A WGSL compiler.

pub mod reflect;
