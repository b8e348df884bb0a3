//! Loops, and the bound that makes each of them end.
//!
//! A driver may assume that a loop ends, and reason from that to drop the clamps around it. So a
//! loop that cannot be shown to end gets an exit that no run takes unless it is endless.

use super::Lowerer;
use super::counter::Counter;
use super::statement::Jump;
use crate::lang::Scalar;
use crate::sema::model::LoopInfo;
use crate::spirv::{Id, op};
use crate::syntax::ast::{ExprId, Loop, Tree};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(super) fn loop_statement(&mut self, statement: &Loop, info: &LoopInfo) {
        self.block(statement.initializer);
        let known = statement.condition.and_then(|tree| self.constant_condition(tree.root));
        if self.b.block() == 0 || known == Some(false) {
            return;
        }
        let mut counter = self.find_counter(statement);
        let is_entered = counter.and_then(Counter::is_entered);
        // Mesa's compiler can hang on counting the rounds of a loop that has none.
        if is_entered == Some(false) {
            return;
        }
        let (outer, header) = (self.flow, self.begin_loop());
        // A continuing block must reach its back edge, so a loop inside one always needs an exit.
        let must_end = info.repeats && (self.options.safety.bound_loops || outer.in_continuing);
        let mut last_test = None;
        match (&mut counter, statement.condition) {
            // Drivers make better code of a loop that tests last, which one that is always entered can.
            (Some(counter), test) if is_entered.is_some() && counter.ends_loop() => {
                self.evaluate(Tree { first: counter.node, root: counter.node });
                last_test = test;
            }
            (Some(counter), Some(test)) => self.test_counter(counter, test, must_end, info),
            (_, test) => {
                if must_end && !self.is_counted_by_hand(statement, info) {
                    self.count_round();
                }
                if let (Some(test), None) = (test, known) {
                    let condition = self.tree_value(test);
                    self.leave_unless(condition);
                }
            }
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
            self.continuing(statement, header, last_test, info);
        }
        self.b.branch(header);
        let Jump { block: merge, is_taken } = std::mem::replace(&mut self.flow, outer).break_target;
        self.begin_merge(merge, is_taken);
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

    fn leave_unless(&mut self, condition: Id) {
        let (rest, merge) = (self.b.id(), self.flow.break_target.block);
        self.b.terminate(op::BranchConditional, &[condition, rest, merge]);
        self.b.label(rest);
        self.flow.break_target.is_taken = true;
    }

    fn test_counter(&mut self, counter: &mut Counter, test: Tree, must_end: bool, info: &LoopInfo) {
        self.evaluate(Tree { first: test.first, root: ExprId::new(test.root.index() - 1) });
        let (value, mut limit) = (self.value(counter.node), self.value(counter.limit));
        counter.narrow_limit(self.maximum(limit));
        if must_end && !counter.ends_loop() {
            if !info.may_leave && self.wraps_for_ever(*counter) {
                limit = self.reachable_limit(*counter, limit);
            } else {
                self.count_round();
            }
        }
        let ty = self.type_of(counter.node);
        let condition = self.binary(counter.comparison, value, ty, limit, ty, TypeId::BOOL);
        self.leave_unless(condition);
    }

    /// Leaves the loop once a 64-bit count of its own is zero, or else takes one from that. No run
    /// exhausts it, so it needs no resetting when the loop is entered again.
    ///
    /// It comes before the loop's own test, or Mesa miscounts a loop that ends by wrapping.
    fn count_round(&mut self) {
        const COUNT: TypeId = TypeId::vector(Scalar::U32, 2);
        let (ty, full) = (self.ty(COUNT), self.int(COUNT, u32::MAX as i64));
        let variable = self.b.local_variable(ty, full);
        let (count, none) = (self.b.op(op::Load, ty, &[variable]), self.zero(COUNT));
        let is_left = self.op(op::INotEqual, COUNT.with_component(Scalar::Bool), &[count, none]);
        let has_rounds = self.op(op::Any, TypeId::BOOL, &[is_left]);
        self.leave_unless(has_rounds);
        let (zero, one) = (self.uint(0), self.uint(1));
        let low_is_left = self.extract(TypeId::BOOL, is_left, 0);
        let borrow = self.op(op::Select, TypeId::U32, &[low_is_left, zero, one]);
        let step = self.construct(COUNT, &[one, borrow]);
        let rest = self.b.op(op::ISub, ty, &[count, step]);
        self.b.emit(op::Store, &[variable, rest]);
    }

    /// In the body the counter keeps the value that it passed the test with.
    fn counted_body(&mut self, statement: &Loop, counter: Counter) {
        let value = self.operands[counter.node.index()];
        if let Some(maximum) = counter.maximum() {
            self.set_maximum(value, maximum);
        }
        let variable = std::mem::replace(&mut self.locals[counter.local].operand, value);
        self.block(statement.body);
        self.locals[counter.local].operand = variable;
    }

    fn continuing(
        &mut self,
        statement: &Loop,
        header: Id,
        last_test: Option<Tree>,
        info: &LoopInfo,
    ) {
        self.flow.in_continuing = true;
        self.block(statement.continuing);
        let merge = self.flow.break_target.block;
        let operands = match (last_test, statement.break_if) {
            // Only the bound of an endless loop inside it can have let the body go on.
            _ if !info.repeats => [self.boolean(true), merge, header],
            (Some(test), _) => [self.tree_value(test), header, merge],
            (None, Some(test)) => {
                self.locate(self.ast.exprs[test.root].span);
                [self.tree_value(test), merge, header]
            }
            (None, None) => return,
        };
        self.b.terminate(op::BranchConditional, &operands);
        self.flow.break_target.is_taken = true;
    }
}
