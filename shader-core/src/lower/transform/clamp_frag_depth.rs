//! `clamp_frag_depth`: WebGPU clamps a written depth to the viewport's range, and Vulkan may not.

use crate::lower::Lowerer;
use crate::pipeline::plan::Supply;
use crate::spirv::{Id, glsl};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(in crate::lower) fn clamp_frag_depth(&mut self, depth: Id) -> Id {
        let Some(near) = self.supplied(Supply::DepthRange, 0) else { return depth };
        let Some(far) = self.supplied(Supply::DepthRange, 1) else { return depth };
        // Vulkan allows a viewport whose range runs backwards.
        let low = self.ext(glsl::FMin, TypeId::F32, &[near, far]);
        let high = self.ext(glsl::FMax, TypeId::F32, &[near, far]);
        self.ext(glsl::FClamp, TypeId::F32, &[depth, low, high])
    }
}
