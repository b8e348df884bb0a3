//! Reads the pairs of values that the host supplies, from a uniform or from the immediate data.
//!
//! An entry point can have only one push-constant block, so there they follow the shader's own data.

use crate::lang::AddressSpace;
use crate::lower::Lowerer;
use crate::sema::model::EntryPoint;
use crate::spirv::{Id, class, op};
use crate::transform::HostData;
use crate::transform::plan::{Plan, Supply};
use crate::types::TypeId;

fn scalar_of(supply: Supply) -> TypeId {
    match supply {
        Supply::FirstIndex => TypeId::U32,
        Supply::DepthRange => TypeId::F32,
    }
}

impl Lowerer<'_> {
    /// The first or second value of a pair, if the host supplies it. Only an entry point can ask.
    pub(super) fn supplied(&mut self, supply: Supply, which: u32) -> Option<Id> {
        let (plan, scalar) = (self.plan()?, scalar_of(supply));
        let (class, variable, first_member) = match plan.source(supply)? {
            HostData::Uniform(point) => {
                if self.transformed.supplies[supply as usize] == 0 {
                    let block = self.scalar_block(0, 0, &[scalar; 2]);
                    let variable = self.b.global_variable(class::Uniform, block, 0);
                    self.bind(variable, point);
                    self.transformed.supplies[supply as usize] = variable;
                }
                (class::Uniform, self.transformed.supplies[supply as usize], 0)
            }
            HostData::Immediates => {
                let own = self.own_immediates(self.entry?);
                if own.is_none() && self.transformed.immediates == 0 {
                    let block = self.immediates_block(0)?;
                    self.transformed.immediates =
                        self.b.global_variable(class::PushConstant, block, 0);
                }
                let position = plan.immediate_supplies().iter().position(|&it| it == supply)?;
                let first_member = own.is_some() as u32 + 2 * position as u32;
                (class::PushConstant, own.unwrap_or(self.transformed.immediates), first_member)
            }
        };
        let ty = self.ty(scalar);
        let (pointer, member) = (self.b.pointer_type(class, ty), self.uint(first_member + which));
        let pointer = self.b.op(op::AccessChain, pointer, &[variable, member]);
        Some(self.b.op(op::Load, ty, &[pointer]))
    }

    /// The push-constant block, if the host supplies anything there. Its first member has the type
    /// `own` unless that is 0, and is not yet laid out.
    pub(in crate::lower) fn immediates_block(&mut self, own: Id) -> Option<Id> {
        let plan = self.plan()?;
        let scalars: Vec<TypeId> =
            plan.immediate_supplies().iter().flat_map(|&it| [scalar_of(it); 2]).collect();
        (!scalars.is_empty()).then(|| self.scalar_block(own, plan.immediates_offset, &scalars))
    }

    fn own_immediates(&self, entry: &EntryPoint) -> Option<Id> {
        let mut globals = entry.reach.globals.iter().copied();
        let own =
            globals.find(|&id| self.model.globals[id].view.space == AddressSpace::Immediate)?;
        Some(self.global_variable(own))
    }

    /// The variable that brings a pair to an entry point, or 0 if that is one of the shader's own.
    pub(super) fn added_supply_variable(
        &self,
        plan: &Plan,
        entry: &EntryPoint,
        supply: Supply,
    ) -> Id {
        match plan.source(supply) {
            Some(HostData::Immediates) if self.own_immediates(entry).is_none() => {
                self.transformed.immediates
            }
            _ => self.transformed.supplies[supply as usize],
        }
    }
}
