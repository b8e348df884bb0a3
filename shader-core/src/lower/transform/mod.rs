//! The transforms, each in a file of its own. They follow the pipeline's [`Plan`].

mod array_lengths;
mod clamp_frag_depth;
mod combine_samplers;
mod first_index_offset;
mod flip_y;
mod host_data;
mod pull_vertices;
mod remap;

use super::Lowerer;
use crate::pipeline::plan::{Added, Plan};
use crate::sema::model::EntryPoint;
use crate::spirv::{Id, IdMap, class, decoration, op};

/// The variables of the transformed interface. Each is declared on first use.
#[derive(Default)]
pub struct Variables {
    /// By slot: that of a texture or sampler, then the three further ones of an external texture.
    pub slots: [IdMap; 4],
    /// By position in [`Plan::added`].
    buffers: IdMap,
    /// The immediate data of entry points that declare none.
    immediates: Id,
}

impl<'a> Lowerer<'a> {
    #[inline(always)]
    pub(super) fn plan(&self) -> Option<&'a Plan> {
        self.pipeline.plan.as_ref()
    }

    /// Adds what an entry point may use besides the variables of its own globals.
    pub(super) fn list_added_variables(&self, entry: &EntryPoint, variables: &mut Vec<Id>) {
        let (Some(plan), known) = (self.plan(), &self.transformed) else { return };
        let mut list = |variable: Id| {
            if variable != 0 {
                variables.push(variable);
            }
        };
        for &slot in &plan.slots_used(entry) {
            let is_own = plan.slots_of(plan.slots[slot].global).start == slot;
            for map in &known.slots[is_own as usize..] {
                list(map.get(slot as u32));
            }
        }
        for index in 0..plan.added.len() {
            if plan.needs(self.model, entry, plan.added[index].0) {
                list(known.buffers.get(index as u32));
            }
        }
        if plan.needs_immediates(self.model, entry) && self.own_immediates(entry).is_none() {
            list(known.immediates);
        }
    }

    /// The variable of a buffer, if the plan adds it.
    fn added_buffer(&mut self, added: Added) -> Option<Id> {
        let plan = self.plan()?;
        let index = plan.added.iter().position(|buffer| buffer.0 == added)?;
        if self.transformed.buffers.get(index as u32) == 0 {
            let (class, block) = match added {
                Added::VertexBuffer(_) => (class::StorageBuffer, self.vertex_block()),
                Added::Supply(supply) => (class::Uniform, self.supply_block(supply)),
                Added::Lengths => (class::Uniform, self.lengths_block(plan)),
            };
            let variable = self.b.global_variable(class, block, 0);
            self.bind(variable, plan.added[index].1);
            if class == class::StorageBuffer {
                self.b.decorate(variable, decoration::NonWritable, &[]);
            }
            self.transformed.buffers.set(index as u32, variable);
        }
        Some(self.transformed.buffers.get(index as u32))
    }

    /// A block whose members from `first` on are 32-bit scalars, starting at `offset`.
    fn scalar_block(&mut self, members: &[Id], first: u32, offset: u32) -> Id {
        let block = self.b.distinct_type(op::TypeStruct, members);
        self.b.decorate(block, decoration::Block, &[]);
        for member in first..members.len() as u32 {
            let offset = offset.saturating_add((member - first) * 4);
            self.b.decorate_member(block, member, decoration::Offset, &[offset]);
        }
        block
    }
}
