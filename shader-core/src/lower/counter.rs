//! Finds the counter of a loop, and what follows from it: its range, and whether the loop ends.

use super::Lowerer;
use super::place::as_place;
use crate::eval::Value;
use crate::lang::{BinaryOp, Builtin};
use crate::sema::model::{LoopInfo, Meaning, Stage};
use crate::spirv::{Id, glsl, op};
use crate::syntax::ast::{Branch, ExprId, ExprKind, LocalId, LocalKind, Loop, Stmt, StmtKind};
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
    pub comparison: BinaryOp,
    pub limit: ExprId,
    /// The values that the limit can have.
    limits: Range,
    update: BinaryOp,
    /// The positive right operand of the update.
    step: i64,
}

/// The least and the greatest of some values.
type Range = (i64, i64);

impl Counter {
    fn type_range(self) -> Range {
        if self.is_signed { (i32::MIN as i64, i32::MAX as i64) } else { (0, u32::MAX as i64) }
    }

    /// Takes in the most that the limit can be when read as unsigned.
    pub fn narrow_limit(&mut self, maximum: u32) {
        if self.limits == self.type_range() && maximum as i64 <= self.limits.1 {
            self.limits = (0, maximum as i64);
        }
    }

    /// The values that can pass the condition.
    fn passing_range(self) -> Range {
        let ((least, greatest), (low, high)) = (self.type_range(), self.limits);
        match self.comparison {
            BinaryOp::Less => (least, high - 1),
            BinaryOp::LessEqual => (least, high),
            BinaryOp::Greater => (low + 1, greatest),
            _ => (low, greatest),
        }
    }

    /// Whether the loop has a first round, if constants decide that.
    pub fn is_entered(self) -> Option<bool> {
        let (first, (low, high)) = (self.first?, self.passing_range());
        (self.limits.0 == self.limits.1).then_some(low <= first && first <= high)
    }

    /// A counter that moves one way and never wraps must at last fail the condition.
    pub fn ends_loop(self) -> bool {
        let ((least, greatest), (low, high)) = (self.type_range(), self.passing_range());
        match self.update {
            BinaryOp::Add => high + self.step <= greatest,
            BinaryOp::Subtract => low - self.step >= least,
            BinaryOp::ShiftRight => low > 0,
            BinaryOp::Divide => low > 0 && self.step > 1,
            _ => false,
        }
    }

    /// A bound on it inside the body, if it is never negative there.
    pub fn maximum(self) -> Option<u32> {
        let (mut low, mut high) = self.passing_range();
        match (self.first.filter(|_| self.ends_loop()), self.update) {
            (Some(first), BinaryOp::Add) => low = low.max(first),
            (Some(first), _) => high = high.min(first),
            (None, _) => {}
        }
        (0 <= low && low <= high).then_some(high as u32)
    }
}

impl Lowerer<'_> {
    pub(super) fn find_counter(&self, statement: &Loop) -> Option<Counter> {
        let [update] = &self.ast.stmts[statement.continuing] else { return None };
        let counter = self.counter(statement.condition?.root, true, &update.kind)?;
        Some(Counter { first: self.first_value(statement, counter.local), ..counter })
    }

    /// Whether a `while`, or a `loop` that opens with `if … { break; }`, has a counter that ends it.
    pub(super) fn is_counted_by_hand(&self, statement: &Loop, info: &LoopInfo) -> bool {
        let (ast, body) = (self.ast, &self.ast.stmts[statement.body]);
        let (test, goes_on) = match (statement.condition, body.first().map(|first| first.kind)) {
            (Some(test), _) => (test, true),
            (None, Some(StmtKind::If { branches, .. })) => {
                let Branch { condition, body } = ast.branches[branches.at(0)];
                let [Stmt { kind: StmtKind::Break, .. }] = ast.stmts[body] else { return false };
                (condition, false)
            }
            _ => return false,
        };
        let in_each_round = if info.continues { &[] } else { body };
        in_each_round.iter().chain(&ast.stmts[statement.continuing]).any(|update| {
            self.counter(test.root, goes_on, &update.kind).is_some_and(Counter::ends_loop)
        })
    }

    /// The counter of a loop that goes on while `test` is as `goes_on` says.
    fn counter(&self, test: ExprId, goes_on: bool, update: &StmtKind) -> Option<Counter> {
        use BinaryOp::{Greater, GreaterEqual, Less, LessEqual};
        let (target, update, step) = self.constant_update(update)?;
        let ExprKind::Local(local) = self.ast.exprs[target].kind else { return None };
        let ExprKind::Binary { op, left, right } = self.ast.exprs[test].kind else { return None };
        let (is_left, is_strict) = (self.names(left, local), matches!(op, Less | Greater));
        let (node, limit) = if is_left { (left, right) } else { (right, left) };
        let is_below = match op {
            Less | LessEqual => is_left,
            Greater | GreaterEqual => !is_left,
            _ => return None,
        };
        let comparison = match (is_below == goes_on, is_strict == goes_on) {
            (true, true) => Less,
            (true, false) => LessEqual,
            (false, true) => Greater,
            (false, false) => GreaterEqual,
        };
        let ty = self.type_of(node);
        let is_counter = self.names(node, local)
            && self.model.locals[local.index()].writes == 1
            && as_place(self.locals[local].operand).is_some()
            && (ty == TypeId::I32 || ty == TypeId::U32)
            && step > 0;
        let (is_signed, first, limits) = (ty == TypeId::I32, None, (0, 0));
        let counter =
            Counter { local, node, is_signed, first, comparison, limit, limits, update, step };
        let limits = self.constant_integer(limit).map_or(counter.type_range(), |it| (it, it));
        is_counter.then_some(Counter { limits, ..counter })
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

    /// Whether the condition holds for ever once the counter has wrapped. A step that is a power of
    /// two then comes back to the same values, of which the one nearest to failing has passed.
    pub(super) fn wraps_for_ever(&self, counter: Counter) -> bool {
        use BinaryOp::{Add, Greater, GreaterEqual, Less, LessEqual, Subtract};
        let nears_limit = matches!(
            (counter.update, counter.comparison),
            (Add, Less | LessEqual) | (Subtract, Greater | GreaterEqual)
        );
        nears_limit
            && counter.step.count_ones() == 1
            && self.constant_of(counter.limit).is_none()
            && self.is_invariant(counter.limit)
    }

    /// For a counter that [wraps for ever](Self::wraps_for_ever): the nearest limit that it fails before
    /// it wraps. That differs from `limit` only if the loop is endless, and a driver computes it once.
    pub(super) fn reachable_limit(&mut self, counter: Counter, limit: Id) -> Id {
        let ((least, greatest), ty) = (counter.type_range(), self.type_of(counter.node));
        let (farthest, beyond) = match counter.comparison {
            BinaryOp::Less => (greatest - counter.step + 1, [glsl::UMax, glsl::SMax]),
            BinaryOp::LessEqual => (greatest - counter.step, [glsl::UMax, glsl::SMax]),
            BinaryOp::Greater => (least + counter.step - 1, [glsl::UMin, glsl::SMin]),
            _ => (least + counter.step, [glsl::UMin, glsl::SMin]),
        };
        // From a plain clamp Mesa's compiler counts the most rounds, and can hang if they are near 2^31.
        let farthest = self.int(ty, farthest);
        let beyond = self.ext(beyond[counter.is_signed as usize], ty, &[limit, farthest]);
        let excess = self.op(op::ISub, ty, &[beyond, farthest]);
        self.op(op::ISub, ty, &[limit, excess])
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
}
