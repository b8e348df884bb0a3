//! Loops, and the bound that makes each of them end.
//!
//! A driver may assume that a loop ends, and reason from that to drop the clamps around it. So a
//! loop that cannot be shown to end gets an exit that no run takes unless it is endless.

use super::Lowerer;
use super::counter::Counter;
use super::statement::Jump;
use crate::lang::BinaryOp;
use crate::sema::model::LoopInfo;
use crate::spirv::{Id, op};
use crate::syntax::ast::{Loop, Tree};
use crate::types::TypeId;

/// What makes a loop end.
#[derive(Clone, Copy)]
enum Bound {
    /// It does by itself, or the caller does not ask that it does.
    None,
    /// It has one round, unless an endless loop inside it is cut short.
    OneRound,
    /// If its counter wraps it is endless, so it may end there.
    Wrap(Counter),
    /// It ends after some 2^64 rounds, counted in these two variables.
    Count([Id; 2]),
}

impl Lowerer<'_> {
    pub(super) fn loop_statement(&mut self, statement: &Loop, info: &LoopInfo) {
        self.block(statement.initializer);
        let known = statement.condition.and_then(|tree| self.constant_condition(tree.root));
        if self.b.block() == 0 || known == Some(false) {
            return;
        }
        let counter = self.find_counter(statement);
        let is_entered = counter.and_then(|counter| self.is_entered(counter));
        // Mesa's compiler can hang on counting the rounds of a loop that has none.
        if is_entered == Some(false) {
            return;
        }
        let outer = self.flow;
        let header = self.begin_loop();
        // Drivers make better code of a loop that tests last, which one that is always entered can.
        let (first_test, last_test) = match counter {
            Some(counter) if is_entered.is_some() && self.counter_ends_loop(counter) => {
                (None, statement.condition)
            }
            _ => (statement.condition.filter(|_| known.is_none()), None),
        };
        let mut goes_on = 0;
        if let Some(tree) = first_test {
            goes_on = self.tree_value(tree);
        } else if let Some(Counter { node, .. }) = counter {
            self.evaluate(Tree { first: node, root: node });
        }
        let bound = self.choose_bound(counter, info);
        // With the count in a test of its own, Mesa miscounts a loop that ends by wrapping.
        if let Bound::Count(halves) = bound {
            let has_rounds = self.count_round(halves);
            goes_on = match goes_on {
                0 => has_rounds,
                condition => self.op(op::LogicalAnd, TypeId::BOOL, &[condition, has_rounds]),
            };
        }
        if goes_on != 0 {
            let (body, merge) = (self.b.id(), self.flow.break_target.block);
            self.b.terminate(op::BranchConditional, &[goes_on, body, merge]);
            self.b.label(body);
            self.flow.break_target.is_taken = true;
        }
        match counter {
            Some(counter) => self.counted_body(statement, counter),
            None => self.block(statement.body),
        }
        let latch = self.flow.continue_target.block;
        let is_continued = self.b.branch(latch) != 0 || self.flow.continue_target.is_taken;
        self.b.label(latch);
        if is_continued {
            if let Some(counter) = counter {
                self.remember_local(counter.local, self.operands[counter.node.index()]);
            }
            self.continuing(statement, header, last_test, bound);
        }
        self.b.branch(header);
        self.begin_merge(self.flow.break_target.block, self.flow.break_target.is_taken);
        // A count that starts afresh is not carried round an outer loop.
        if let (Bound::Count(halves), true) = (bound, outer.in_loop) {
            let full = self.uint(u32::MAX);
            for variable in halves {
                self.b.emit(op::Store, &[variable, full]);
            }
        }
        self.flow = outer;
    }

    /// Writes the header, which it returns, and begins the first block inside.
    fn begin_loop(&mut self) -> Id {
        let (header, start, latch, merge) = (self.b.id(), self.b.id(), self.b.id(), self.b.id());
        self.b.branch(header);
        self.b.label(header);
        self.b.emit(op::LoopMerge, &[merge, latch, 0]);
        self.b.branch(start);
        self.b.label(start);
        self.flow.break_target = Jump::to(merge);
        self.flow.continue_target = Jump::to(latch);
        self.flow.in_loop = true;
        self.flow.depth += 1;
        self.discards.enter_loop();
        header
    }

    /// In the body the counter keeps the value that it passed the test with.
    fn counted_body(&mut self, statement: &Loop, counter: Counter) {
        let value = self.operands[counter.node.index()];
        if let Some(maximum) = self.counter_maximum(counter) {
            self.set_maximum(value, maximum);
        }
        let variable = std::mem::replace(&mut self.locals[counter.local].operand, value);
        self.block(statement.body);
        self.locals[counter.local].operand = variable;
    }

    fn choose_bound(&mut self, counter: Option<Counter>, info: &LoopInfo) -> Bound {
        if !info.repeats {
            return Bound::OneRound;
        }
        // A continuing block must reach its back edge, so a loop inside one always needs an exit.
        if !self.options.safety.bound_loops && !self.flow.in_continuing {
            return Bound::None;
        }
        match counter {
            Some(counter) if self.counter_ends_loop(counter) => Bound::None,
            Some(counter) if !info.may_leave && self.wraps_for_ever(counter) => {
                Bound::Wrap(counter)
            }
            _ => {
                let (ty, full) = (self.ty(TypeId::U32), self.uint(u32::MAX));
                Bound::Count([self.b.local_variable(ty, full), self.b.local_variable(ty, full)])
            }
        }
    }

    fn continuing(&mut self, statement: &Loop, header: Id, last_test: Option<Tree>, bound: Bound) {
        self.flow.in_continuing = true;
        self.block(statement.continuing);
        let merge = self.flow.break_target.block;
        if let Some(tree) = last_test {
            let condition = self.tree_value(tree);
            self.flow.break_target.is_taken = true;
            return self.b.terminate(op::BranchConditional, &[condition, header, merge]);
        }
        let exit = match (statement.break_if, bound) {
            (_, Bound::OneRound) => self.boolean(true),
            (Some(tree), _) => {
                self.locate(self.ast.exprs[tree.root].span);
                self.tree_value(tree)
            }
            (None, Bound::Wrap(counter)) => self.has_wrapped(counter),
            (None, _) => return,
        };
        self.b.terminate(op::BranchConditional, &[exit, merge, header]);
        self.flow.break_target.is_taken = true;
    }

    /// Whether the update of this round took the counter past an end of its type.
    ///
    /// Comparing with a constant would give the loop a known count of rounds. Mesa's compiler can
    /// hang on one near 2^31, as with `for (var i = -1; i <= n; i++)`.
    fn has_wrapped(&mut self, Counter { node, update, .. }: Counter) -> Id {
        let (ty, old) = (self.type_of(node), self.operands[node.index()]);
        let new = self.tree_value(Tree { first: node, root: node });
        let backwards = if update == BinaryOp::Add { BinaryOp::Less } else { BinaryOp::Greater };
        self.binary(backwards, new, ty, old, ty, TypeId::BOOL)
    }

    /// Takes one from a count, and says whether anything is left of its high half.
    fn count_round(&mut self, halves: [Id; 2]) -> Id {
        let (zero, one) = (self.uint(0), self.uint(1));
        let (mut step, mut is_left) = (one, 0);
        for variable in halves {
            if is_left != 0 {
                step = self.op(op::Select, TypeId::U32, &[is_left, zero, one]);
            }
            let half = self.op(op::Load, TypeId::U32, &[variable]);
            let rest = self.op(op::ISub, TypeId::U32, &[half, step]);
            self.b.emit(op::Store, &[variable, rest]);
            is_left = self.op(op::INotEqual, TypeId::BOOL, &[rest, zero]);
        }
        is_left
    }
}
