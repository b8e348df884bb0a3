//! Evaluates the operators (§logical-expr to §bit-expr).

use super::display::scalar_text;
use super::float::Arithmetic;
use super::lanes::transposed;
use super::scalar::{fits, range_note, widen, wrap};
use super::{ConstId, Evaluator, Value};
use crate::lang::BinaryOp::{self, *};
use crate::lang::{Scalar, UnaryOp};
use crate::types::{Fallible, Fault, TypeId, TypeKind};
use std::cmp::Ordering;

impl Evaluator<'_> {
    pub fn unary(&mut self, op: UnaryOp, operand: ConstId) -> Fallible<ConstId> {
        let mut lanes = self.constants.lanes(operand);
        let mut lane = 0;
        while lane < lanes.size {
            lanes.values[lane] = match (op, lanes.values[lane]) {
                (_, Value::Float(value)) => Value::Float(-value),
                (_, Value::Bool(value)) => Value::Bool(!value),
                (UnaryOp::Negate, value) => Value::Int(wrap(-(value.int() as i128), lanes.scalar)),
                (_, value) => Value::Int(wrap(!value.int() as i128, lanes.scalar)),
            };
            lane += 1;
        }
        Ok(self.add_lanes(self.constants[operand].ty, &lanes.values))
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: ConstId,
        right: ConstId,
        result: TypeId,
    ) -> Fallible<ConstId> {
        let (left_type, right_type) = (self.constants[left].ty, self.constants[right].ty);
        if self.types[left_type].depth > 1 || self.types[right_type].depth > 1 {
            return self.matrix_binary(op, left, right, result);
        }
        self.check_binary(op, left_type, right)?;
        let (mut left, right) = (self.constants.lanes(left), self.constants.lanes(right));
        let mut lane = 0;
        while lane < left.size || lane < right.size {
            left.values[lane] = apply(op, left.values[lane], right.values[lane], left.scalar)?;
            lane += 1;
        }
        Ok(self.add_lanes(result, &left.values))
    }

    fn matrix_binary(
        &mut self,
        op: BinaryOp,
        left: ConstId,
        right: ConstId,
        result: TypeId,
    ) -> Fallible<ConstId> {
        let kinds = [left, right].map(|operand| self.types.kind(self.constants[operand].ty));
        let scalar = result.component().expect("a vector or matrix");
        let math = Arithmetic::new(scalar);
        let product = match kinds {
            [TypeKind::Vector { .. }, _] => {
                let vector = self.constants.lanes(left).floats();
                math.transform(&self.columns(right), vector)
            }
            [_, TypeKind::Vector { .. }] => {
                let vector = self.constants.lanes(right).floats();
                math.transform(&transposed(&self.columns(left)), vector)
            }
            _ => return self.by_column(op, left, right, result),
        };
        if math.has_overflowed() {
            let (left, right) = (self.text(left), self.text(right));
            return Err(overflow(format!("{left} * {right}"), scalar));
        }
        Ok(self.add_floats(result, product))
    }

    /// An operation whose result is a matrix.
    fn by_column(
        &mut self,
        op: BinaryOp,
        left: ConstId,
        right: ConstId,
        result: TypeId,
    ) -> Fallible<ConstId> {
        let [left_is_matrix, right_is_matrix] =
            [left, right].map(|operand| self.types[self.constants[operand].ty].depth > 1);
        let is_product = op == Multiply && left_is_matrix && right_is_matrix;
        let (count, column) = (self.types.child_count(result), self.types.child(result, 0));
        let mut columns = [left; 4];
        for (index, slot) in columns[..count].iter_mut().enumerate() {
            let left = if left_is_matrix && !is_product { self.index(left, index) } else { left };
            let right = if right_is_matrix { self.index(right, index) } else { right };
            *slot = self.binary(op, left, right, column)?;
        }
        Ok(self.add_composite(result, &columns[..count]))
    }
}

/// One lane of a binary operation. The divisor or shift count has been checked.
pub fn apply(op: BinaryOp, left: Value, right: Value, scalar: Scalar) -> Fallible<Value> {
    if op.is_comparison() {
        let order = compare(left, right, scalar);
        return Ok(Value::Bool(match op {
            Equal => order.is_eq(),
            NotEqual => order.is_ne(),
            Less => order.is_lt(),
            LessEqual => order.is_le(),
            Greater => order.is_gt(),
            _ => order.is_ge(),
        }));
    }
    let result = match (left, right) {
        (Value::Float(left), Value::Float(right)) => float(op, left, right, scalar),
        (Value::Bool(left), Value::Bool(right)) => {
            Some(Value::Bool(if matches!(op, And | LogicalAnd) {
                left & right
            } else {
                left | right
            }))
        }
        _ => integer(op, widen(left.int(), scalar), widen(right.int(), scalar), scalar),
    };
    match result {
        Some(value) => Ok(value),
        None => Err(failure(op, left, right, scalar)),
    }
}

pub fn compare(left: Value, right: Value, scalar: Scalar) -> Ordering {
    match (left, right) {
        (Value::Float(left), Value::Float(right)) => {
            left.partial_cmp(&right).expect("constants are finite")
        }
        _ => widen(left.int(), scalar).cmp(&widen(right.int(), scalar)),
    }
}

fn float(op: BinaryOp, left: f64, right: f64, scalar: Scalar) -> Option<Value> {
    let math = Arithmetic::new(scalar);
    let result = match op {
        Add => math.add(left, right),
        Subtract => math.sub(left, right),
        Multiply => math.mul(left, right),
        Divide => math.div(left, right),
        _ => math.rem(left, right),
    };
    if math.has_overflowed() { None } else { Some(Value::Float(result)) }
}

fn integer(op: BinaryOp, left: i128, right: i128, scalar: Scalar) -> Option<Value> {
    let exact = match op {
        Add => left + right,
        Subtract => left - right,
        Multiply => left.wrapping_mul(right),
        Divide => left / right,
        Remainder if !fits(left / right, scalar) => return None,
        Remainder => left % right,
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        // Only an abstract integer is shifted by 64 or more, and any further changes nothing.
        ShiftLeft => left << right.min(64),
        _ => left >> right.min(64),
    };
    let wraps = scalar != Scalar::AbstractInt && matches!(op, Add | Subtract | Multiply);
    if wraps || fits(exact, scalar) { Some(Value::Int(wrap(exact, scalar))) } else { None }
}

#[cold]
fn failure(op: BinaryOp, left: Value, right: Value, scalar: Scalar) -> Box<Fault> {
    let operation = format!("{} {op} {}", scalar_text(left, scalar), scalar_text(right, scalar));
    match (op, left, right) {
        (Divide | Remainder, _, Value::Float(0.0)) => {
            Fault::new(format!("`{operation}` divides by zero"))
                .note("a constant cannot be infinite or NaN".to_owned())
        }
        (ShiftLeft, Value::Int(0..), _) if scalar == Scalar::I32 => {
            overflow(operation, scalar).help("shift a `u32` to reach the top bit".to_owned())
        }
        _ => overflow(operation, scalar),
    }
}

#[cold]
pub fn overflow(operation: String, scalar: Scalar) -> Box<Fault> {
    Fault::new(format!("`{operation}` overflows `{scalar}`")).note(range_note(scalar))
}
