//! A WGSL compiler.
