//! Every test that needs a Vulkan device, in one binary so that wgpu is linked once.

mod builtins;
mod dialect;
mod glsl;
mod harness;
mod lowering;
mod random;
mod stages;
mod textures;
mod transforms;
