//! `combine_samplers`: a texture has one variable for each sampler that it is used with, and the
//! sampler has none. The combined samplers of GLSL are lowered the same way.
//!
//! A function that takes either half is compiled for each that it is given, so every sampling knows its pair.

use crate::lower::Lowerer;
use crate::sema::model::GlobalId;

impl Lowerer<'_> {
    /// Whether a global is a sampler that exists only in combination with textures.
    pub(in crate::lower) fn is_absorbed(&self, global: GlobalId) -> bool {
        self.plan().is_some_and(|plan| {
            self.model.globals[global].binding.is_some() && plan.slots_of(global).is_empty()
        })
    }

    /// Whether the use of a texture or sampler takes more than a pointer to its variable.
    pub(in crate::lower) fn must_be_known(&self, global: GlobalId) -> bool {
        self.plan().is_some_and(|plan| {
            plan.first_slot(global)
                .is_none_or(|slot| slot.sampler.is_some() || slot.parts.is_some())
        })
    }
}
