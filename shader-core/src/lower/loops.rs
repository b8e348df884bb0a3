//! Loops, and the bound that makes each of them end.
//!
//! A driver may assume that a loop ends, and reason from that to drop the clamps around it. So a
//! loop that cannot be shown to end gets a 64-bit count that ends it, which no real run exhausts.

use super::Lowerer;
use super::place::as_place;
use super::statement::Jump;
use crate::eval::Value;
use crate::lang::{BinaryOp, Scalar};
use crate::spirv::{Id, op};
use crate::syntax::ast::{ExprId, ExprKind, LocalId, Loop, StmtKind};
use crate::types::TypeId;

/// A 32-bit variable that the condition compares with `limit`, and that only the update changes.
#[derive(Clone, Copy)]
struct Counter {
    local: LocalId,
    /// Its node in the condition.
    node: ExprId,
    is_signed: bool,
    comparison: BinaryOp,
    limit: ExprId,
    update: BinaryOp,
    /// The positive right operand of the update.
    step: i64,
}

impl Lowerer<'_> {
    pub(super) fn loop_statement(&mut self, statement: &Loop) {
        self.block(statement.initializer);
        let known = statement.condition.and_then(|tree| self.constant_condition(tree.root));
        if self.b.block() == 0 || known == Some(false) {
            return;
        }
        let (header, start, latch, merge) = (self.b.id(), self.b.id(), self.b.id(), self.b.id());
        self.b.branch(header);
        self.b.label(header);
        self.b.emit(op::LoopMerge, &[merge, latch, 0]);
        self.b.branch(start);
        self.b.label(start);
        let outer = self.flow;
        self.flow.break_target = Jump::to(merge);
        self.flow.continue_target = Jump::to(latch);
        self.flow.in_loop = true;
        self.flow.depth += 1;
        self.discards.enter_loop();
        if let (Some(tree), None) = (statement.condition, known) {
            let (condition, body) = (self.tree_value(tree), self.b.id());
            self.b.terminate(op::BranchConditional, &[condition, body, merge]);
            self.b.label(body);
            self.flow.break_target.is_taken = true;
        }
        let counter = self.find_counter(statement);
        let ends = counter.is_some_and(|counter| self.counter_ends_loop(counter));
        match counter {
            Some(counter) => self.counted_body(statement, counter, ends),
            None => self.block(statement.body),
        }
        let is_continued = self.b.branch(latch) != 0 || self.flow.continue_target.is_taken;
        self.b.label(latch);
        if is_continued {
            if let Some(counter) = counter {
                self.remember_local(counter.local, self.operands[counter.node.index()]);
            }
            self.continuing(statement, header, ends);
        }
        self.b.branch(header);
        self.begin_merge(merge, self.flow.break_target.is_taken);
        self.flow = outer;
    }

    /// In the body the counter keeps the value that the condition read, and passed the test with.
    fn counted_body(&mut self, statement: &Loop, counter: Counter, ends: bool) {
        let value = self.operands[counter.node.index()];
        if let Some(maximum) = self.counter_maximum(statement, counter, ends) {
            self.set_maximum(value, maximum);
        }
        let variable = std::mem::replace(&mut self.locals[counter.local].operand, value);
        self.block(statement.body);
        self.locals[counter.local].operand = variable;
    }

    fn continuing(&mut self, statement: &Loop, header: Id, ends: bool) {
        let is_nested = std::mem::replace(&mut self.flow.in_continuing, true);
        self.block(statement.continuing);
        let mut exit = 0;
        if let Some(tree) = statement.break_if
            && self.b.block() != 0
        {
            self.locate(self.ast.exprs[tree.root].span);
            exit = self.tree_value(tree);
        }
        // A continuing block must reach its back edge, so a loop inside one always needs an exit.
        if !ends && (self.options.safety.bound_loops || is_nested) {
            let exhausted = self.count_iteration();
            exit = match exit {
                0 => exhausted,
                _ => self.op(op::LogicalOr, TypeId::BOOL, &[exit, exhausted]),
            };
        }
        if exit != 0 {
            self.b.terminate(op::BranchConditional, &[exit, self.flow.break_target.block, header]);
            self.flow.break_target.is_taken = true;
        }
    }

    /// Takes one from a count of this loop's own, and says whether it was zero. The count wraps, so
    /// it needs no resetting when the loop is entered again.
    fn count_iteration(&mut self) -> Id {
        const COUNT: TypeId = TypeId::vector(Scalar::U32, 2);
        const PAIR: TypeId = TypeId::vector(Scalar::Bool, 2);
        let (ty, full) = (self.ty(COUNT), self.int(COUNT, u32::MAX as i64));
        let variable = self.b.local_variable(ty, full);
        let (count, zero) = (self.b.op(op::Load, ty, &[variable]), self.zero(COUNT));
        let is_zero = self.op(op::IEqual, PAIR, &[count, zero]);
        let borrows = self.shuffle(PAIR, is_zero, &[0, 0]);
        let low_half = [self.uint(1), self.uint(0)];
        let steps = [borrows, self.int(COUNT, 1), self.construct(COUNT, &low_half)];
        let step = self.b.op(op::Select, ty, &steps);
        let rest = self.b.op(op::ISub, ty, &[count, step]);
        self.b.emit(op::Store, &[variable, rest]);
        self.op(op::All, TypeId::BOOL, &[is_zero])
    }

    fn find_counter(&self, statement: &Loop) -> Option<Counter> {
        let exprs = &self.ast.exprs;
        let root = statement.condition?.root;
        let ExprKind::Binary { op: comparison, left: node, right: limit } = exprs[root].kind else {
            return None;
        };
        let ExprKind::Local(local) = exprs[node].kind else { return None };
        let (target, update, step) = match &self.ast.stmts[statement.continuing] {
            [only] => self.constant_update(&only.kind)?,
            _ => return None,
        };
        let ty = self.type_of(node);
        let is_counter = matches!(exprs[target].kind, ExprKind::Local(updated) if updated == local)
            && self.locals[local].writes == 1
            && as_place(self.locals[local].operand).is_some()
            && (ty == TypeId::I32 || ty == TypeId::U32)
            && comparison.is_comparison()
            && step > 0;
        let is_signed = ty == TypeId::I32;
        is_counter.then_some(Counter { local, node, is_signed, comparison, limit, update, step })
    }

    /// The target, operator and right operand of `i++`, `i += 2` or `i = i + 2`.
    fn constant_update(&self, statement: &StmtKind) -> Option<(ExprId, BinaryOp, i64)> {
        match *statement {
            StmtKind::Increment { target, op } => Some((target.root, op, 1)),
            StmtKind::Assign { target, op: Some(op), value } => {
                Some((target.root, op, self.constant_integer(value.root)?))
            }
            StmtKind::Assign { target, op: None, value } => {
                let exprs = &self.ast.exprs;
                let ExprKind::Binary { op, left, right } = exprs[value.root].kind else {
                    return None;
                };
                match (exprs[target.root].kind, exprs[left].kind) {
                    (ExprKind::Local(written), ExprKind::Local(read)) if written == read => {
                        Some((target.root, op, self.constant_integer(right)?))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn constant_integer(&self, expr: ExprId) -> Option<i64> {
        match self.constants[self.constant_of(expr)?].value {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The least and greatest values of the counter's type, and of those that pass the condition.
    fn counter_ranges(&self, counter: Counter) -> [(i64, i64); 2] {
        let (least, greatest) = match counter.is_signed {
            true => (i32::MIN as i64, i32::MAX as i64),
            false => (0, u32::MAX as i64),
        };
        let (low, high) = match self.constant_integer(counter.limit) {
            Some(limit) => (limit, limit),
            None => match self.maximum(self.operands[counter.limit.index()]) as i64 {
                maximum if maximum <= greatest => (0, maximum),
                _ => (least, greatest),
            },
        };
        let passing = match counter.comparison {
            BinaryOp::Less => (least, high - 1),
            BinaryOp::LessEqual => (least, high),
            BinaryOp::Greater => (low + 1, greatest),
            BinaryOp::GreaterEqual => (low, greatest),
            _ => (least, greatest),
        };
        [(least, greatest), passing]
    }

    /// A counter that moves one way and never wraps must at last fail the condition.
    fn counter_ends_loop(&self, counter: Counter) -> bool {
        let [(least, greatest), (low, high)] = self.counter_ranges(counter);
        match counter.update {
            BinaryOp::Add => high + counter.step <= greatest,
            BinaryOp::Subtract => low - counter.step >= least,
            BinaryOp::ShiftRight => low > 0,
            BinaryOp::Divide => low > 0 && counter.step > 1,
            _ => false,
        }
    }

    /// A bound on the counter inside the body, if it is never negative there.
    fn counter_maximum(&self, statement: &Loop, counter: Counter, ends: bool) -> Option<u32> {
        let [_, (mut low, mut high)] = self.counter_ranges(counter);
        if ends
            && let [declaration] = &self.ast.stmts[statement.initializer]
            && matches!(declaration.kind, StmtKind::Declare(local) if local == counter.local)
            && let Some(tree) = self.ast.locals[counter.local].value.initializer
            && let Some(first) = self.constant_integer(tree.root)
        {
            match counter.update {
                BinaryOp::Add => low = low.max(first),
                _ => high = high.min(first),
            }
        }
        (0 <= low && low <= high).then_some(high as u32)
    }
}
