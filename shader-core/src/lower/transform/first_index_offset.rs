//! `first_index_offset`: for hosts that start every draw at index 0.

use crate::lang::BuiltinValue;
use crate::lower::Lowerer;
use crate::pipeline::plan::Supply;
use crate::spirv::{Id, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    /// `vertex_index` or `instance_index`, given the value that Vulkan has for it.
    pub(in crate::lower) fn offset_index(&mut self, builtin: BuiltinValue, index: Id) -> Id {
        match self.supplied(Supply::FirstIndex, (builtin == BuiltinValue::InstanceIndex) as u32) {
            Some(first) => self.op(op::IAdd, TypeId::U32, &[index, first]),
            None => index,
        }
    }
}
