//! Typed bindings for twenty shaders, from the build script.
#![allow(warnings)]

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
