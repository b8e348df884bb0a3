//! `discard`, which turns a fragment into a helper: it goes on for its neighbours' derivatives, and
//! writes nothing more.
//!
//! Where no derivative can follow, the fragment ends at once. Elsewhere `discard` sets a flag, each
//! later write tests it, and the fragment ends when the entry point returns.

use super::Lowerer;
use crate::base::BitSet;
use crate::pipeline::Pipeline;
use crate::sema::Model;
use crate::sema::model::{Function, FunctionId, Meaning};
use crate::spirv::{Id, op};
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

#[derive(Default)]
pub struct Discards {
    /// The functions that need their neighbours, themselves or through a call.
    cooperating: BitSet,
    /// The functions of the entry points that discard, if any of those needs its neighbours.
    demoted: Option<BitSet>,
    /// Whether the flag may be set when the code being lowered runs.
    may_be_set: bool,
    /// Where in the source the function being lowered stops needing its neighbours.
    needed_until: u32,
    flag: Id,
    /// A function that only ends the fragment.
    kill: Id,
}

/// The blocks around a write that a discarded fragment skips, or zeros.
#[derive(Clone, Copy)]
pub struct Guard {
    header: Id,
    merge: Id,
}

impl Discards {
    pub fn new(pipeline: &Pipeline) -> Discards {
        let model = pipeline.model;
        let mut discards = Discards::default();
        let mut entries = Vec::new();
        for &entry in &pipeline.entry_points {
            if model.functions[entry.function].discards {
                entries.push(entry);
            }
        }
        if entries.is_empty() {
            return discards;
        }
        let mut demoted = BitSet::new(model.functions.len());
        discards.cooperating = demoted.clone();
        let mut any_cooperates = false;
        for entry in entries {
            for &function in &entry.reach.functions {
                if demoted.insert(function.index())
                    && discards.last_cooperation(model, &model.functions[function]).is_some()
                {
                    any_cooperates |= discards.cooperating.insert(function.index());
                }
            }
        }
        discards.demoted = any_cooperates.then_some(demoted);
        discards
    }

    /// Where the last call that needs neighbouring fragments ends.
    fn last_cooperation(&self, model: &Model, function: &Function) -> Option<u32> {
        let exprs = model.ast.decls[function.decl].exprs;
        let mut index = exprs.end as usize;
        while index > exprs.start as usize {
            index -= 1;
            let cooperates = match model.exprs[index].meaning {
                Meaning::Builtin(builtin) => builtin.computes_derivative() || builtin.is_subgroup(),
                Meaning::Function(callee) => self.cooperating.contains(callee.index()),
                _ => false,
            };
            if cooperates {
                return Some(model.ast.exprs[ExprId::new(index)].span.end);
            }
        }
        None
    }

    /// Prepares for the body of a function.
    pub fn enter(&mut self, model: &Model, id: FunctionId) {
        (self.may_be_set, self.needed_until) = (false, 0);
        if !self.demoted.as_ref().is_some_and(|demoted| demoted.contains(id.index())) {
            return;
        }
        let function = &model.functions[id];
        if function.stage.is_none() {
            (self.may_be_set, self.needed_until) = (true, u32::MAX);
        } else {
            self.may_be_set = function.calls.iter().any(|&callee| model.functions[callee].discards);
            self.needed_until = self.last_cooperation(model, function).unwrap_or(0);
        }
    }

    /// In a loop, a later `discard` comes before an earlier write.
    pub fn enter_loop(&mut self) {
        self.may_be_set |= self.needed_until != 0;
    }
}

impl Lowerer<'_> {
    pub(super) fn discard(&mut self) {
        let until = self.discards.needed_until;
        if self.span.start < until || until != 0 && self.flow.in_loop {
            let operands = [self.discard_flag(), self.boolean(true)];
            self.b.emit(op::Store, &operands);
            self.discards.may_be_set = true;
        } else if self.flow.in_continuing {
            // A continuing block must reach its back edge, as far as SPIR-V can see.
            let kill = self.kill_function();
            self.op(op::FunctionCall, TypeId::VOID, &[kill]);
        } else {
            self.b.terminate(op::Kill, &[]);
        }
    }

    fn discard_flag(&mut self) -> Id {
        if self.discards.flag == 0 {
            let (ty, no) = (self.ty(TypeId::BOOL), self.boolean(false));
            self.discards.flag = self.internal_variable(ty, no);
            self.name(self.discards.flag, "discarded");
        }
        self.discards.flag
    }

    fn kill_function(&mut self) -> Id {
        if self.discards.kill == 0 {
            self.discards.kill = self.b.id();
            let void = self.ty(TypeId::VOID);
            let (_, outer) = self.b.begin_function(self.discards.kill, &[void]);
            self.b.terminate(op::Kill, &[]);
            self.b.end_function(outer);
        }
        self.discards.kill
    }

    /// Begins code that runs if the flag is as `expected`, unless it cannot be set.
    fn test_discard_flag(&mut self, expected: bool) -> Guard {
        if !self.discards.may_be_set {
            return Guard { header: 0, merge: 0 };
        }
        let flag = self.discard_flag();
        let discarded = self.op(op::Load, TypeId::BOOL, &[flag]);
        Guard { header: self.b.block(), merge: self.b.begin_if(discarded, expected) }
    }

    /// Comes before each return from an entry point.
    pub(super) fn end_discarded_fragment(&mut self) {
        let Guard { merge, .. } = self.test_discard_flag(true);
        if merge != 0 {
            self.b.terminate(op::Kill, &[]);
            self.b.label(merge);
        }
    }

    /// Begins a write to memory that outlives the fragment.
    pub(super) fn begin_write(&mut self) -> Guard {
        self.test_discard_flag(false)
    }

    pub(super) fn end_write(&mut self, guard: Guard) {
        if guard.merge != 0 {
            self.b.end_if(guard.merge);
        }
    }

    /// Ends a write that has a result, which is `skipped` for a discarded fragment.
    pub(super) fn end_write_with(
        &mut self,
        guard: Guard,
        ty: TypeId,
        value: Id,
        skipped: Id,
    ) -> Id {
        if guard.merge == 0 {
            return value;
        }
        let last = self.b.end_if(guard.merge);
        self.op(op::Phi, ty, &[value, last, skipped, guard.header])
    }
}
