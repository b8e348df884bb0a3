//! Keeps WGSL from rejecting constants that GLSL accepts.
//!
//! An overflow or an undefined result is an error in WGSL if it can be seen before the shader runs,
//! and in GLSL it is not. So an operation stays a WGSL constant only where it is known not to fail.
//! Otherwise it is replaced by its result, or an operand is hidden from WGSL until run time.

use super::Front;

use crate::glsl::lexer::Operator;
use crate::glsl::names::Name;
use crate::glsl::polyfills;
use crate::glsl::tree::{Callee, Expr, ExprId, ExprKind, flag};
use crate::glsl::types::{Numeric, Scalar, Type};
use crate::glsl::value::{Number, Value};

/// No step of a builtin function or a matrix product takes numbers of this size out of `float`'s range.
const MODEST: std::ops::RangeInclusive<f64> = 1e-9..=1e9;

impl Front<'_> {
    /// Finishes an operation, given its mathematical `value` if that is known.
    pub(super) fn folded(&mut self, expr: ExprId, value: Option<Value>) -> ExprId {
        let Expr { ty: ty @ Type::Numeric(shape), flags, place, .. } = self.program.exprs[expr]
        else {
            return expr;
        };
        let mut fits = false;
        if let Some(exact) = value {
            let mut value = exact;
            fits = true;
            for lane in 0..4 {
                let source = exact[if lane < shape.rows as usize { lane } else { 0 }];
                value[lane] = source.to(shape.scalar);
                fits &= value[lane].is_finite()
                    && (!shape.scalar.is_integer() || value[lane].integer() == source.integer());
            }
            if !fits && flags & flag::SPECIALIZED == 0 {
                return self.program.literal(ty, value, place);
            }
            self.program.exprs[expr].value = Some(self.program.values.push(value));
        }
        if flags & flag::RUNTIME == 0 && self.may_fail(expr, shape, fits) {
            self.postpone(expr);
        }
        expr
    }

    /// `fits` says that the result is in range, with specialisation constants at their defaults.
    fn may_fail(&self, expr: ExprId, shape: Numeric, fits: bool) -> bool {
        use Operator::{Divide, Remainder, ShiftLeft};
        let is_settled = fits && self.flags(expr) & flag::SPECIALIZED == 0;
        let are_modest = |operands: &[ExprId]| {
            shape.scalar != Scalar::Half && operands.iter().all(|&operand| self.is_modest(operand))
        };
        match self.program.exprs[expr].kind {
            // The quotient of the least integer and -1 overflows, although the remainder does not.
            ExprKind::Binary(Remainder, _, right)
                if self
                    .program
                    .value(right)
                    .is_some_and(|value| value.contains(&Number::Integer(-1))) =>
            {
                true
            }
            ExprKind::Binary(operator, ..) if !shape.scalar.is_float() => {
                !fits && matches!(operator, Divide | Remainder | ShiftLeft)
            }
            _ if !shape.scalar.is_float() => false,
            // Values are held in full precision, so a tiny divisor may be 0 to WGSL.
            ExprKind::Binary(Divide, _, right) => {
                !is_settled || self.may_be(right, |divisor| divisor.abs() < *MODEST.start())
            }
            ExprKind::Binary(_, left, right) => !is_settled && !are_modest(&[left, right]),
            ExprKind::Construct(parts) => {
                !is_settled && parts.len() == 1 && !are_modest(&self.program.arguments[parts])
            }
            ExprKind::Call(_, arguments) | ExprKind::Template(_, arguments) => {
                !(is_settled || shape.is_matrix())
                    || !are_modest(&self.program.arguments[arguments])
            }
            _ => false,
        }
    }

    /// Whether a constant's components are all known, and 0 or [`MODEST`]. A matrix has no value, so
    /// it is judged by the arguments of its constructor.
    fn is_modest(&self, mut expr: ExprId) -> bool {
        let is_modest = |number: &Number| match *number {
            Number::Float(value) => value == 0.0 || MODEST.contains(&value.abs()),
            Number::Integer(_) => true,
        };
        let has_modest_value = |&part: &ExprId| {
            self.program.value(part).is_some_and(|value| value.iter().all(is_modest))
        };
        if self.ty(expr).lanes().is_some() {
            return has_modest_value(&expr);
        }
        if let ExprKind::Variable(id) = self.program.exprs[expr].kind {
            expr = self.program.variables[id].initializer.unwrap_or(expr);
        }
        match self.program.exprs[expr].kind {
            ExprKind::Construct(parts) | ExprKind::Template(_, parts) => {
                self.program.arguments[parts].iter().all(has_modest_value)
            }
            _ => false,
        }
    }

    /// Leaves an operation for run time, by hiding one operand.
    fn postpone(&mut self, expr: ExprId) {
        match self.program.exprs[expr].kind {
            ExprKind::Binary(operator, left, right) => {
                let right = self.at_run_time(right);
                self.program.exprs[expr].kind = ExprKind::Binary(operator, left, right);
            }
            ExprKind::Construct(list) | ExprKind::Call(_, list) | ExprKind::Template(_, list) => {
                let first = list.at(0);
                self.program.arguments[first] = self.at_run_time(self.program.arguments[first]);
            }
            _ => unreachable!("nothing else can fail"),
        }
        let expr = &mut self.program.exprs[expr];
        (expr.flags, expr.depth) = (expr.flags | flag::RUNTIME, expr.depth.saturating_add(1));
    }

    /// The same value, but not a constant to WGSL.
    pub(super) fn at_run_time(&mut self, expr: ExprId) -> ExprId {
        let kind = ExprKind::Call(
            Callee::Polyfill(&polyfills::AT_RUN_TIME),
            self.program.arguments.extend(&[expr]),
        );
        let Expr { ty, place, value, .. } = self.program.exprs[expr];
        let hidden = self.program.add(kind, ty, flag::RUNTIME, &[expr], place);
        self.program.exprs[hidden].value = value;
        hidden
    }

    /// Whether WGSL checks `expr` before the shader runs, and a component of it may pass `test`.
    pub(super) fn may_be(&self, expr: ExprId, test: impl Fn(f64) -> bool) -> bool {
        self.may_be_pair(expr, expr, |number, _| test(number))
    }

    fn may_be_pair(&self, left: ExprId, right: ExprId, test: impl Fn(f64, f64) -> bool) -> bool {
        let flags = self.flags(left) | self.flags(right);
        flags & flag::RUNTIME == 0
            && match (self.program.value(left), self.program.value(right)) {
                (Some(left), Some(right)) if flags & flag::SPECIALIZED == 0 => {
                    left.iter().zip(right).any(|(left, right)| test(left.float(), right.float()))
                }
                _ => true,
            }
    }

    /// `right`, hidden if it could be a divisor or a shift count that WGSL rejects by itself.
    pub(super) fn right_operand(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
        ty: Type,
    ) -> ExprId {
        let shifts = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        if !shifts && !matches!(operator, Operator::Divide | Operator::Remainder) {
            return right;
        }
        let Some(shape) = ty.lanes().filter(|shape| shape.scalar.is_integer()) else {
            return right;
        };
        let width = f64::from(shape.scalar.bytes() * 8);
        let is_undefined = |number: f64| if shifts { number >= width } else { number == 0.0 };
        let hides = match self.program.value(right) {
            // This may be the size of an array, which cannot wait for run time, so the default decides.
            Some(value) if self.flags(left) & flag::VARYING == 0 => {
                value.iter().any(|number| is_undefined(number.float()))
            }
            _ => self.may_be(right, is_undefined),
        };
        if hides { self.at_run_time(right) } else { right }
    }

    /// The position of an argument that WGSL could reject whatever the others are.
    pub(super) fn undefined_operand(&self, name: Name, arguments: &[ExprId]) -> Option<usize> {
        let pair = |first: usize, test: fn(f64, f64) -> bool| {
            self.may_be_pair(arguments[first], arguments[first + 1], test).then_some(first)
        };
        let above = |position: usize, most: f64| {
            self.may_be(arguments[position], |number| number.abs() > most).then_some(position)
        };
        match self.text(name).as_bytes() {
            b"clamp" => pair(1, |low, high| low > high),
            b"smoothstep" => pair(0, |low, high| low == high),
            b"pow" => pair(0, |base, exponent| base < 0.0 || (base == 0.0 && exponent <= 0.0)),
            b"bitfieldExtract" | b"bitfieldInsert" => {
                pair(arguments.len() - 2, |offset, count| offset + count > 32.0)
            }
            b"ldexp" => above(
                1,
                if self.ty(arguments[0]).lanes()?.scalar == Scalar::Half { 16.0 } else { 128.0 },
            ),
            b"packHalf2x16" => above(0, 65504.0),
            b"subgroupShuffle"
            | b"subgroupShuffleXor"
            | b"subgroupShuffleUp"
            | b"subgroupShuffleDown" => above(1, 127.0),
            _ => None,
        }
    }
}
