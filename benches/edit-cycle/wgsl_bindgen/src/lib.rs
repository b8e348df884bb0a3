//! Typed bindings for twenty shaders, from the build script.
#![allow(warnings)]

pub mod shaders;
