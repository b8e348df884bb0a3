//! Parameters and the names that a function declares.
//!
//! A name is given memory only if it is written, has its address taken, or is an array or matrix
//! with a run-time index. Any other is just its value, even when it is a `var`.

use super::Lowerer;
use super::place::{Form, Operand, Origin, Root, as_operand};
use crate::base::filled;
use crate::sema::model::{EntryPoint, Function, Meaning, Stage};
use crate::spirv::{Id, class, op};
use crate::syntax::ast::{ExprId, ExprKind, LocalId, LocalKind};
use crate::types::{Properties, TypeId, TypeKind, View};
use std::ops::{Index, IndexMut};

/// The name appears other than as the base of a member.
const USED_WHOLE: u32 = 1;
const INDEXED: u32 = 2;
/// Marks an operand as a position in `members`. Ids and places are far below this bit.
const MEMBERS_BIT: u32 = 1 << 30;

pub struct Locals {
    /// By `LocalId`.
    states: Box<[LocalState]>,
    /// The members of the struct parameters of entry points that are never used whole.
    members: Vec<Id>,
}

#[derive(Clone, Copy, Default)]
pub struct LocalState {
    pub operand: Operand,
    /// How often a `var` is assigned to or has its address taken.
    pub writes: u32,
    /// The flags above. Each higher bit stands for the members whose index is the same modulo 30.
    uses: u32,
    /// What a variable is known to hold, or 0, while the block `known_in` lasts.
    known: Id,
    known_in: Id,
}

impl Index<LocalId> for Locals {
    type Output = LocalState;

    #[inline(always)]
    fn index(&self, local: LocalId) -> &LocalState {
        &self.states[local.raw as usize]
    }
}

impl IndexMut<LocalId> for Locals {
    #[inline(always)]
    fn index_mut(&mut self, local: LocalId) -> &mut LocalState {
        &mut self.states[local.raw as usize]
    }
}

impl Locals {
    pub fn new(count: usize) -> Locals {
        Locals { states: filled(LocalState::default(), count), members: Vec::new() }
    }

    /// A member of a parameter that was never put together.
    #[inline(always)]
    pub fn loose_member(&self, base: Operand, member: u32) -> Option<Id> {
        if base & MEMBERS_BIT == 0 {
            return None;
        }
        Some(self.members[((base ^ MEMBERS_BIT) + member) as usize])
    }
}

#[inline(always)]
fn member_bit(member: u32) -> u32 {
    4 << (member % 30)
}

impl Lowerer<'_> {
    /// Finds how a function uses its names. It must run once before the function is lowered.
    pub(super) fn survey_locals(&mut self, function: &Function) {
        let (ast, infos) = (self.ast, &*self.model.exprs);
        let range = ast.decls[function.decl].exprs;
        let mut next = range.start as usize;
        while next < range.end as usize {
            let (id, info) = (ExprId::new(next), &infos[next]);
            next += 1;
            if !matches!(info.stage, Stage::Runtime) {
                continue;
            }
            match ast.exprs[id].kind {
                ExprKind::Local(local) => {
                    // A reference counts as a write unless a load turns up at the end of its chain.
                    self.locals[local].writes += matches!(info.reference, Some(View { .. })) as u32;
                    // A member comes straight after its base.
                    let after =
                        if next < infos.len() { infos[next].meaning } else { Meaning::Plain };
                    self.locals[local].uses |= match after {
                        Meaning::Member(member) => member_bit(member),
                        _ => USED_WHOLE,
                    };
                }
                ExprKind::Index { base, index } => {
                    if self.constant_of(index).is_none()
                        && infos[base.index()].ty.lanes().is_none()
                        && let Some(local) = self.chain_root(base)
                    {
                        self.locals[local].uses |= INDEXED;
                    }
                }
                _ => {}
            }
            if info.loads
                && let Some(local) = self.chain_root(id)
                && self.locals[local].writes != 0
            {
                self.locals[local].writes -= 1;
            }
        }
    }

    /// The local at the start of a chain of members and indices.
    pub(super) fn chain_root(&self, mut expr: ExprId) -> Option<LocalId> {
        loop {
            match self.ast.exprs[expr].kind {
                ExprKind::Local(local) => return Some(local),
                ExprKind::Member { base, .. } | ExprKind::Index { base, .. } => expr = base,
                _ => return None,
            }
        }
    }

    pub(super) fn declare_local(&mut self, local: LocalId) {
        let declared = &self.ast.locals[local];
        let ty = self.model.local_types[local.index()];
        let value = match (declared.kind, declared.value.initializer) {
            (LocalKind::Const, _) => return,
            (_, Some(tree)) if self.is_passed_as_place(ty) => {
                self.evaluate(tree);
                self.locals[local].operand = self.operands[tree.root.index()];
                return;
            }
            (_, Some(tree)) => self.tree_value(tree),
            (_, None) if matches!(self.types[ty].kind, TypeKind::RayQuery) => {
                self.locals[local].operand = as_operand(self.declare_ray_query(ty));
                return;
            }
            (_, None) => self.zero(ty),
        };
        let is_written = self.locals[local].writes != 0;
        if matches!(declared.kind, LocalKind::Var) && (is_written || self.options.debug_names) {
            self.declare_variable(local, ty, value);
        } else {
            self.bind_value(local, value);
        }
    }

    /// Whether it is a pointer, texture or sampler.
    #[inline(always)]
    pub(super) fn is_passed_as_place(&self, ty: TypeId) -> bool {
        !self.types.is(ty, Properties::PLAIN)
    }

    fn declare_variable(&mut self, local: LocalId, ty: TypeId, value: Id) {
        // An initialiser applies once for each call, which is too seldom inside a loop.
        let is_initializer = !self.flow.in_loop && self.b.is_constant(value);
        let type_id = self.ty(ty);
        let variable = self.b.local_variable(type_id, if is_initializer { value } else { 0 });
        if !is_initializer {
            self.b.emit(op::Store, &[variable, value]);
        }
        self.name_local(variable, local);
        self.remember_local(local, value);
        let origin = Origin::Local(local);
        let root = Root { variable, class: class::Function, form: Form::Plain, origin };
        self.locals[local].operand = as_operand(self.root_place(root, ty));
    }

    pub(super) fn bind_value(&mut self, local: LocalId, value: Id) {
        self.name_local(value, local);
        self.locals[local].operand = if self.locals[local].uses & INDEXED == 0 {
            value
        } else {
            as_operand(self.spill(value, self.model.local_types[local.index()]))
        };
    }

    /// Only a call that is given its address can change a variable unseen, and that forgets it.
    pub(super) fn load_local(&mut self, local: LocalId, variable: Id, ty: TypeId) -> Id {
        let known = self.locals[local].known;
        if known != 0 && self.locals[local].known_in == self.b.block() {
            return known;
        }
        let value = self.op(op::Load, ty, &[variable]);
        self.remember_local(local, value);
        value
    }

    /// Notes what a variable holds now, or with 0 that this is unknown.
    #[inline(always)]
    pub(super) fn remember_local(&mut self, local: LocalId, value: Id) {
        self.locals[local].known = value;
        self.locals[local].known_in = self.b.block();
    }

    fn entry_parameter(&self, entry: &EntryPoint, index: usize) -> LocalId {
        self.model.functions[entry.function].syntax.locals.at(index)
    }

    pub(super) fn parameter_is_used(&self, entry: &EntryPoint, index: usize) -> bool {
        self.locals[self.entry_parameter(entry, index)].uses != 0
    }

    pub(super) fn parameter_member_is_used(
        &self,
        entry: &EntryPoint,
        index: usize,
        member: u32,
    ) -> bool {
        let uses = self.locals[self.entry_parameter(entry, index)].uses;
        uses & (USED_WHOLE | INDEXED | member_bit(member)) != 0
    }

    pub(super) fn bind_parameter(&mut self, entry: &EntryPoint, index: usize, value: Id) {
        self.bind_value(self.entry_parameter(entry, index), value);
    }

    /// Gives a struct parameter its members. Those that are not used may be 0.
    pub(super) fn bind_parameter_members(
        &mut self,
        entry: &EntryPoint,
        index: usize,
        members: &[Id],
    ) {
        let local = self.entry_parameter(entry, index);
        if self.locals[local].uses & (USED_WHOLE | INDEXED) != 0 {
            let value = self.construct(self.model.local_types[local.index()], members);
            return self.bind_value(local, value);
        }
        self.locals[local].operand = self.locals.members.len() as u32 | MEMBERS_BIT;
        self.locals.members.extend_from_slice(members);
    }
}
