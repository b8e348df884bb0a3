//! Parameters and the names that a function declares.
//!
//! A name is given memory only if it is written, has its address taken, or is an array or matrix
//! with a run-time index. Any other is just its value, even when it is a `var`.

use super::Lowerer;
use super::place::{Form, Operand, Origin, Root, as_operand};
use crate::base::filled;
use crate::sema::model::{EntryPoint, InterfaceItem, LocalInfo};
use crate::spirv::{Id, class, op};
use crate::syntax::ast::{LocalId, LocalKind};
use crate::types::{Properties, TypeId, TypeKind};
use std::ops::{Index, IndexMut};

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

impl Lowerer<'_> {
    pub(super) fn declare_local(&mut self, local: LocalId) {
        let declared = &self.ast.locals[local];
        let ty = self.model.locals[local.index()].ty;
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
        let is_written = self.model.locals[local.index()].writes != 0;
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
        self.locals[local].operand = if !self.model.locals[local.raw as usize].is_indexed {
            value
        } else {
            as_operand(self.spill(value, self.model.locals[local.index()].ty))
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

    fn entry_parameter(&self, entry: &EntryPoint, input: &InterfaceItem) -> LocalId {
        self.model.functions[entry.function].syntax.locals.at(input.parameter as usize)
    }

    /// Whether the entry point's text reads this input.
    pub(super) fn is_read(&self, entry: &EntryPoint, input: &InterfaceItem) -> bool {
        let uses = &self.model.locals[self.entry_parameter(entry, input).index()];
        let bit = input.member.map_or(0, LocalInfo::member_bit);
        uses.whole_uses != 0 || uses.is_indexed || uses.members_used & bit != 0
    }

    /// Gives the inputs their values, in order. One that is not read may have 0.
    pub(super) fn bind_input(&mut self, entry: &EntryPoint, input: &InterfaceItem, value: Id) {
        let local = self.entry_parameter(entry, input);
        let Some(member) = input.member else { return self.bind_value(local, value) };
        let (info, start) =
            (self.model.locals[local.index()], self.locals.members.len() - member as usize);
        self.locals.members.push(value);
        if info.whole_uses == 0 && !info.is_indexed {
            self.locals[local].operand = start as u32 | MEMBERS_BIT;
        } else if member as usize + 1 == self.types.child_count(info.ty) {
            let members = self.locals.members.split_off(start);
            let value = self.construct(info.ty, &members);
            self.bind_value(local, value);
        }
    }
}
