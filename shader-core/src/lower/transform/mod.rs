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
use crate::sema::model::EntryPoint;
use crate::spirv::{Id, IdMap, decoration, op};
use crate::transform::plan::{Plan, Supply};
use crate::types::TypeId;

/// The variables of the transformed interface. Each is declared on first use.
#[derive(Default)]
pub struct Variables {
    /// By slot: that of a texture or sampler, then the three further ones of an external texture.
    pub slots: [IdMap; 4],
    vertex_buffers: IdMap,
    /// By [`Supply`], for those that come in a uniform.
    supplies: [Id; 2],
    /// The immediate data of entry points that declare none.
    immediates: Id,
    lengths: Id,
}

impl<'a> Lowerer<'a> {
    #[inline(always)]
    pub(super) fn plan(&self) -> Option<&'a Plan> {
        self.pipeline.plan.as_ref()
    }

    /// What an entry point may use besides the variables of its own globals.
    pub(super) fn added_variables(&self, entry: &EntryPoint) -> Vec<Id> {
        let Some(plan) = self.plan() else { return Vec::new() };
        let (known, mut added) = (&self.transformed, Vec::new());
        for slot in plan.slots_used(entry) {
            let is_own = plan.slots_of(plan.slots[slot].global).start == slot;
            added.extend(known.slots[is_own as usize..].iter().map(|map| map.get(slot as u32)));
        }
        for buffer in 0..plan.transforms.pull_vertices.len() {
            if plan.pulls_from(entry, buffer) {
                added.push(known.vertex_buffers.get(buffer as u32));
            }
        }
        for supply in Supply::ALL {
            if plan.source_for(entry, supply).is_some() {
                added.push(self.added_supply_variable(plan, entry, supply));
            }
        }
        added.extend(plan.lengths_used(entry).map(|_| known.lengths));
        added.retain(|&variable| variable != 0);
        added
    }

    /// A block of 32-bit scalars from `offset` on, after the member `first` unless that is 0.
    fn scalar_block(&mut self, first: Id, offset: u32, scalars: &[TypeId]) -> Id {
        let mut members = if first == 0 { Vec::new() } else { vec![first] };
        let skipped = members.len() as u32;
        for &scalar in scalars {
            members.push(self.ty(scalar));
        }
        let block = self.b.distinct_type(op::TypeStruct, &members);
        self.b.decorate(block, decoration::Block, &[]);
        for index in 0..scalars.len() as u32 {
            let offset = offset.saturating_add(index * 4);
            self.b.decorate_member(block, skipped + index, decoration::Offset, &[offset]);
        }
        block
    }
}
