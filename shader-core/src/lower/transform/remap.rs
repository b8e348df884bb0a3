//! `remap`: a resource is bound where the plan says, and not where it is declared.

use crate::lang::BindingPoint;
use crate::lower::Lowerer;
use crate::sema::model::GlobalId;

impl Lowerer<'_> {
    /// Where a global is bound, if it is a resource with a binding of its own.
    pub(in crate::lower) fn binding_point(&self, global: GlobalId) -> Option<BindingPoint> {
        match self.plan() {
            Some(plan) => plan.first_slot(global).map(|slot| slot.point),
            None => self.model.globals[global].binding,
        }
    }
}
