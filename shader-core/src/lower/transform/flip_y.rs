//! `flip_y`: for Vulkan, whose y points down, when the viewport does not flip it.

use crate::lang::Scalar;
use crate::lower::Lowerer;
use crate::spirv::{Id, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(in crate::lower) fn flip_y(&mut self, position: Id) -> Id {
        if !self.plan().is_some_and(|plan| plan.transforms.flip_y) {
            return position;
        }
        let y = self.extract(TypeId::F32, position, 1);
        let flipped = self.op(op::FNegate, TypeId::F32, &[y]);
        self.op(op::CompositeInsert, TypeId::vector(Scalar::F32, 4), &[flipped, position, 1])
    }
}
