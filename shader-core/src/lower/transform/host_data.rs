//! Reads the pairs of values that the host supplies, from a uniform or from the immediate data.
//!
//! An entry point can have only one push-constant block, so there they follow the shader's own data.

use crate::lang::AddressSpace;
use crate::lower::Lowerer;
use crate::pipeline::plan::{Added, Supply};
use crate::sema::model::EntryPoint;
use crate::spirv::{Id, class, op};
use crate::types::TypeId;

fn scalar_of(supply: Supply) -> TypeId {
    match supply {
        Supply::FirstIndex => TypeId::U32,
        Supply::DepthRange => TypeId::F32,
    }
}

impl Lowerer<'_> {
    /// The first or second value of a pair, if the host supplies it. Only an entry point can ask.
    pub(super) fn supplied(&mut self, supply: Supply, mut member: u32) -> Option<Id> {
        let (class, variable) = match self.plan()?.immediates.iter().position(|&it| it == supply) {
            None => (class::Uniform, self.added_buffer(Added::Supply(supply))?),
            Some(position) => {
                let own = self.own_immediates(self.entry?);
                if own.is_none() && self.transformed.immediates == 0 {
                    let block = self.immediates_block(0)?;
                    self.transformed.immediates =
                        self.b.global_variable(class::PushConstant, block, 0);
                }
                member += own.is_some() as u32 + 2 * position as u32;
                (class::PushConstant, own.unwrap_or(self.transformed.immediates))
            }
        };
        let ty = self.ty(scalar_of(supply));
        let (pointer, member) = (self.b.pointer_type(class, ty), self.uint(member));
        let pointer = self.b.op(op::AccessChain, pointer, &[variable, member]);
        Some(self.b.op(op::Load, ty, &[pointer]))
    }

    pub(super) fn supply_block(&mut self, supply: Supply) -> Id {
        let scalar = self.ty(scalar_of(supply));
        self.scalar_block(&[scalar; 2], 0, 0)
    }

    /// The push-constant block, if the host supplies anything there. Its first member has the type
    /// `own` unless that is 0, and is not yet laid out.
    pub(in crate::lower) fn immediates_block(&mut self, own: Id) -> Option<Id> {
        let plan = self.plan().filter(|plan| !plan.immediates.is_empty())?;
        let mut members = if own == 0 { Vec::new() } else { vec![own] };
        for &supply in &plan.immediates {
            members.extend_from_slice(&[self.ty(scalar_of(supply)); 2]);
        }
        Some(self.scalar_block(&members, (own != 0) as u32, plan.immediates_offset))
    }

    pub(super) fn own_immediates(&self, entry: &EntryPoint) -> Option<Id> {
        for &global in &entry.reach.globals {
            if self.model.globals[global].view.space == AddressSpace::Immediate {
                return Some(self.global_variable(global));
            }
        }
        None
    }
}
