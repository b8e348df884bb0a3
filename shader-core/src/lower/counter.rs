//! Finds the counter of a `for` loop, and what follows from it: its range, and whether the loop ends.

use super::Lowerer;
use super::place::as_place;
use crate::eval::Value;
use crate::lang::{BinaryOp, Builtin};
use crate::sema::model::{Meaning, Stage};
use crate::syntax::ast::{ExprId, ExprKind, LocalId, LocalKind, Loop, StmtKind};
use crate::types::TypeId;

/// A 32-bit variable that the condition compares with `limit`, and that only the update changes.
#[derive(Clone, Copy)]
pub struct Counter {
    pub local: LocalId,
    /// Its node in the condition.
    pub node: ExprId,
    is_signed: bool,
    /// Its value before the loop, if that is a constant.
    first: Option<i64>,
    /// With the counter on the left.
    comparison: BinaryOp,
    limit: ExprId,
    pub update: BinaryOp,
    /// The positive right operand of the update.
    step: i64,
}

/// The least and the greatest of some values.
type Range = (i64, i64);

impl Counter {
    fn type_range(self) -> Range {
        if self.is_signed { (i32::MIN as i64, i32::MAX as i64) } else { (0, u32::MAX as i64) }
    }
}

impl Lowerer<'_> {
    pub(super) fn find_counter(&self, statement: &Loop) -> Option<Counter> {
        use BinaryOp::{Greater, GreaterEqual, Less, LessEqual};
        let exprs = &self.ast.exprs;
        let ExprKind::Binary { op, left, right } = exprs[statement.condition?.root].kind else {
            return None;
        };
        let [update] = &self.ast.stmts[statement.continuing] else { return None };
        let (target, update, step) = self.constant_update(&update.kind)?;
        let ExprKind::Local(local) = exprs[target].kind else { return None };
        let (node, comparison, limit) = match op {
            Less | LessEqual | Greater | GreaterEqual if self.names(left, local) => {
                (left, op, right)
            }
            Less => (right, Greater, left),
            LessEqual => (right, GreaterEqual, left),
            Greater => (right, Less, left),
            GreaterEqual => (right, LessEqual, left),
            _ => return None,
        };
        let ty = self.type_of(node);
        let is_counter = self.names(node, local)
            && self.model.locals[local.index()].writes == 1
            && as_place(self.locals[local].operand).is_some()
            && (ty == TypeId::I32 || ty == TypeId::U32)
            && step > 0;
        let (is_signed, first) = (ty == TypeId::I32, self.first_value(statement, local));
        let counter = Counter { local, node, is_signed, first, comparison, limit, update, step };
        is_counter.then_some(counter)
    }

    fn names(&self, expr: ExprId, local: LocalId) -> bool {
        matches!(self.ast.exprs[expr].kind, ExprKind::Local(named) if named == local)
    }

    /// The target, operator and right operand of `i++`, `i += 2` or `i = i + 2`.
    fn constant_update(&self, statement: &StmtKind) -> Option<(ExprId, BinaryOp, i64)> {
        match *statement {
            StmtKind::Increment { target, op } => Some((target.root, op, 1)),
            StmtKind::Assign { target, op: Some(op), value } => {
                Some((target.root, op, self.constant_integer(value.root)?))
            }
            StmtKind::Assign { target, op: None, value } => {
                match (self.ast.exprs[target.root].kind, self.ast.exprs[value.root].kind) {
                    (ExprKind::Local(local), ExprKind::Binary { op, left, right })
                        if self.names(left, local) =>
                    {
                        Some((target.root, op, self.constant_integer(right)?))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn first_value(&self, statement: &Loop, local: LocalId) -> Option<i64> {
        let [declaration] = &self.ast.stmts[statement.initializer] else { return None };
        if !matches!(declaration.kind, StmtKind::Declare(declared) if declared == local) {
            return None;
        }
        self.constant_integer(self.ast.locals[local].value.initializer?.root)
    }

    pub(super) fn constant_integer(&self, expr: ExprId) -> Option<i64> {
        match self.constants[self.constant_of(expr)?].value {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The values that can pass the condition. A limit that is not constant must have been evaluated.
    fn passing_range(&self, counter: Counter) -> Range {
        let (least, greatest) = counter.type_range();
        let (low, high) = match self.constant_integer(counter.limit) {
            Some(limit) => (limit, limit),
            None => match self.maximum(self.operands[counter.limit.index()]) as i64 {
                maximum if maximum <= greatest => (0, maximum),
                _ => (least, greatest),
            },
        };
        match counter.comparison {
            BinaryOp::Less => (least, high - 1),
            BinaryOp::LessEqual => (least, high),
            BinaryOp::Greater => (low + 1, greatest),
            _ => (low, greatest),
        }
    }

    /// Whether the loop has a first round, if constants decide that.
    pub(super) fn is_entered(&self, counter: Counter) -> Option<bool> {
        let first = self.constant_integer(counter.limit).and(counter.first)?;
        let (low, high) = self.passing_range(counter);
        Some(low <= first && first <= high)
    }

    /// A counter that moves one way and never wraps must at last fail the condition.
    pub(super) fn counter_ends_loop(&self, counter: Counter) -> bool {
        let ((least, greatest), (low, high)) = (counter.type_range(), self.passing_range(counter));
        match counter.update {
            BinaryOp::Add => high + counter.step <= greatest,
            BinaryOp::Subtract => low - counter.step >= least,
            BinaryOp::ShiftRight => low > 0,
            BinaryOp::Divide => low > 0 && counter.step > 1,
            _ => false,
        }
    }

    /// Whether the condition holds for ever once the counter has wrapped. A step that is a power of
    /// two then comes back to the same values, of which the one nearest to failing has passed.
    pub(super) fn wraps_for_ever(&self, counter: Counter) -> bool {
        use BinaryOp::{Add, Greater, GreaterEqual, Less, LessEqual, Subtract};
        let nears_limit = matches!(
            (counter.update, counter.comparison),
            (Add, Less | LessEqual) | (Subtract, Greater | GreaterEqual)
        );
        nears_limit && counter.step.count_ones() == 1 && self.is_invariant(counter.limit)
    }

    /// Whether an expression has the same value each time that one run of a loop's condition reads it.
    fn is_invariant(&self, root: ExprId) -> bool {
        (self.ast.first_node(root).index()..=root.index()).all(|index| {
            let (id, info) = (ExprId::new(index), &self.model.exprs[index]);
            match (self.ast.exprs[id].kind, info.meaning, info.reference) {
                _ if info.stage != Stage::Runtime => true,
                (ExprKind::Local(local), _, Some(_)) => self.model.locals[local.index()].writes == 0,
                (_, Meaning::Function(_), _) => false,
                (_, Meaning::Builtin(builtin), _) => {
                    builtin.is_const() || builtin == Builtin::ArrayLength
                }
                (_, _, Some(view)) if info.loads && view.access.writes() => {
                    matches!(self.ast.exprs[self.ast.whole(id)].kind, ExprKind::Local(it) if self.ast.locals[it].kind == LocalKind::Var)
                }
                _ => true,
            }
        })
    }

    /// A bound on the counter inside the body, if it is never negative there.
    pub(super) fn counter_maximum(&self, counter: Counter) -> Option<u32> {
        let (mut low, mut high) = self.passing_range(counter);
        match counter.first {
            Some(first) if self.counter_ends_loop(counter) => match counter.update {
                BinaryOp::Add => low = low.max(first),
                _ => high = high.min(first),
            },
            _ => {}
        }
        (0 <= low && low <= high).then_some(high as u32)
    }
}
