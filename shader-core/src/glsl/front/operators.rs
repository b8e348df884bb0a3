//! Types the operators, and rewrites those that WGSL lacks.

use std::borrow::Cow;

use super::Front;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{Kind, Operator};

use crate::glsl::tree::{Expr, ExprId, ExprKind, flag};
use crate::glsl::types::{Numeric, Scalar, Type};
use crate::glsl::value::{self, Number};

impl Front<'_> {
    pub(super) fn template(
        &mut self,
        text: Cow<'static, str>,
        ty: Type,
        mut flags: u8,
        arguments: &[ExprId],
        place: Place,
    ) -> ExprId {
        let uses = crate::glsl::template::uses(&text);
        for (position, &argument) in arguments.iter().enumerate() {
            // The text may repeat its arguments or change their order.
            let repeated = uses.values[position] > 1 && !self.program.is_simple(argument);
            if repeated || (self.flags(argument) & flag::EFFECTS != 0 && arguments.len() > 1) {
                flags |= flag::STATEMENTS;
            }
        }
        self.program.templates.push(text);
        let kind = ExprKind::Template(
            self.program.templates.len() as u32 - 1,
            self.program.arguments.extend(arguments),
        );
        self.program.add(kind, ty, flags, arguments, place)
    }

    pub(super) fn unary(&mut self, kind: Kind, operand: ExprId, place: Place) -> Result<ExprId> {
        let ty = self.ty(operand);
        let (text, fits) = match (kind, ty.numeric()) {
            (Kind::Bang, _) => ("!", ty == Type::BOOL),
            (Kind::Tilde, shape) => ("~", shape.is_some_and(|shape| shape.scalar.is_integer())),
            (_, shape) => {
                let text = if kind == Kind::Operator(Operator::Add) { "+" } else { "-" };
                (text, shape.is_some_and(|shape| shape.scalar != Scalar::Bool))
            }
        };
        let (Type::Numeric(shape), true) = (ty, fits) else {
            return Err(Error::new(
                place,
                format!("`{text}` cannot be applied to `{}`", self.describe(operand)),
            ));
        };
        let apply = |number: Number| match (kind, number) {
            (Kind::Bang, _) => Number::Integer(1 - number.integer()),
            (Kind::Tilde, _) => Number::Integer(!number.integer()).to(shape.scalar),
            (_, Number::Integer(value)) => Number::Integer(-value),
            (_, Number::Float(value)) => Number::Float(-value),
        };
        let value = self.program.value(operand).map(|value| value.map(apply));
        let is_literal = matches!(self.program.exprs[operand].kind, ExprKind::Literal { .. });
        let expr = match (text.as_bytes(), value) {
            (b"+", _) => return Ok(operand),
            (b"-", Some(value)) if is_literal => {
                return Ok(self.program.literal(
                    ty,
                    value.map(|number| number.to(shape.scalar)),
                    place,
                ));
            }
            (b"-", _) if shape.is_matrix() => {
                self.template("(#0 * -1.0)".into(), ty, 0, &[operand], place)
            }
            (b"-", _) if matches!(shape.scalar, Scalar::Uint | Scalar::Uint64) => {
                self.template("($T() - #0)".into(), ty, 0, &[operand], place)
            }
            _ => self.program.add(ExprKind::Unary(text, operand), ty, 0, &[operand], place),
        };
        Ok(self.folded(expr, value))
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
    ) -> Result<ExprId> {
        let place = self.place_of(left).to(self.place_of(right));
        let typed = match (self.ty(left), self.ty(right)) {
            (Type::Numeric(a), Type::Numeric(b)) => {
                self.numeric_binary(operator, (left, a), (right, b), place)
            }
            (a, b)
                if a == b
                    && a != Type::Void
                    && matches!(operator, Operator::Equal | Operator::NotEqual) =>
            {
                self.require_value_type(a, place)?;
                Some(self.equality(operator, left, right, place))
            }
            _ => None,
        };
        let Some(expr) = typed else {
            let (left, right) = (self.describe(left), self.describe(right));
            return Err(Error::new(
                place,
                format!("`{}` cannot be applied to `{left}` and `{right}`", operator.text()),
            ));
        };
        Ok(expr)
    }

    fn numeric_binary(
        &mut self,
        operator: Operator,
        (left, a): (ExprId, Numeric),
        (right, b): (ExprId, Numeric),
        place: Place,
    ) -> Option<ExprId> {
        use Operator::*;
        let same_shape = a.rows == b.rows && a.columns == b.columns;
        if let ShiftLeft | ShiftRight = operator {
            if !a.scalar.is_integer() || !b.scalar.is_integer() || !(same_shape || b.is_scalar()) {
                return None;
            }
            let count = self.cast(right, Scalar::Uint);
            let count = self.splat(count, a.rows);
            return Some(self.operation(operator, left, count, Type::Numeric(a), place));
        }
        let scalar = a.scalar.common(b.scalar)?;
        let (mut left, mut right) = (self.cast(left, scalar), self.cast(right, scalar));
        let is_bool = matches!(scalar, Scalar::Bool);
        let scalars = a.is_scalar() && b.is_scalar();
        let wider = if a.is_scalar() { b } else { a };
        let lanewise = same_shape || a.is_scalar() || b.is_scalar();
        let ty = match operator {
            And | Or | Xor if scalars && is_bool => Type::BOOL,
            Less | Greater | LessEqual | GreaterEqual if scalars && !is_bool => Type::BOOL,
            Equal | NotEqual if scalars => Type::BOOL,
            Equal | NotEqual if same_shape => {
                return Some(self.equality(operator, left, right, place));
            }
            BitAnd | BitOr | BitXor if lanewise && scalar.is_integer() => {
                (left, right) = (self.splat(left, wider.rows), self.splat(right, wider.rows));
                wider.of(scalar)
            }
            Remainder if lanewise && scalar.is_integer() => wider.of(scalar),
            Multiply if !a.is_scalar() && !b.is_scalar() && (a.is_matrix() || b.is_matrix()) => {
                match (a.is_matrix(), b.is_matrix()) {
                    (true, _) if a.columns == b.rows => Type::matrix(scalar, b.columns, a.rows),
                    (false, _) if a.rows == b.rows => Type::vector(scalar, b.columns),
                    _ => return None,
                }
            }
            Add | Subtract | Divide
                if lanewise && wider.is_matrix() && (operator == Divide || !same_shape) =>
            {
                return Some(self.by_column(operator, left, right, wider.of(scalar), place));
            }
            Add | Subtract | Multiply | Divide if lanewise && !is_bool => wider.of(scalar),
            _ => return None,
        };
        Some(self.operation(
            if operator == Xor { NotEqual } else { operator },
            left,
            right,
            ty,
            place,
        ))
    }

    /// An operator whose operands already have the types that WGSL needs.
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
        ty: Type,
        place: Place,
    ) -> ExprId {
        let right = self.right_operand(operator, left, right, ty);
        let divides = matches!(operator, Operator::Divide | Operator::Remainder);
        let guarded = divides
            && ty.numeric().is_some_and(|shape| shape.scalar.is_integer())
            && self.program.integer(right).is_none();
        let flags = self.flags(left) | if guarded { flag::GUARDED } else { 0 };
        let expr =
            self.program.add(ExprKind::Binary(operator, left, right), ty, flags, &[right], place);
        let Expr { kind, depth, .. } = self.program.exprs[left];
        let depth = depth.saturating_add(!matches!(kind, ExprKind::Binary(..)) as u16);
        if depth > self.program.exprs[expr].depth {
            self.program.exprs[expr].depth = depth;
        }
        if self.flags(expr) & flag::VARYING != 0 {
            return expr;
        }
        let operands = self.program.value(left).zip(self.program.value(right));
        let value = operands.and_then(|(left, right)| value::binary(operator, left, right));
        self.folded(expr, value)
    }

    /// A componentwise operation on a matrix, which WGSL has only for columns.
    pub(super) fn by_column(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
        ty: Type,
        place: Place,
    ) -> ExprId {
        let column = |operand: ExprId, position: u8, column: u32| match self.ty(operand).lanes() {
            Some(_) => format!("#{position}"),
            None => format!("#{position}[{column}]"),
        };
        let count = self.program.elements(ty).map_or(0, |(_, count)| count);
        let columns: Vec<_> = (0..count)
            .map(|at| {
                format!("{} {} {}", column(left, 0, at), operator.text(), column(right, 1, at))
            })
            .collect();
        let divides = operator == Operator::Divide && self.may_be(right, |divisor| divisor == 0.0);
        let right = if divides && self.flags(left) & flag::RUNTIME == 0 {
            self.at_run_time(right)
        } else {
            right
        };
        let expr = self.template(
            format!("$T({})", columns.join(", ")).into(),
            ty,
            0,
            &[left, right],
            place,
        );
        self.folded(expr, None)
    }

    fn equality(
        &mut self,
        operator: Operator,
        left: ExprId,
        right: ExprId,
        place: Place,
    ) -> ExprId {
        let (equal, operands) = (operator == Operator::Equal, [left, right]);
        if self.ty(left).lanes().is_some() {
            let text = if equal { "all(#0 == #1)" } else { "any(#0 != #1)" };
            let expr = self.template(text.into(), Type::BOOL, 0, &operands, place);
            let values = self.program.value(left).zip(self.program.value(right));
            let truth =
                values.map(|(left, right)| Number::Integer(((left == right) == equal).into()));
            return self.folded(expr, truth.map(|truth| [truth; 4]));
        }
        let kind = ExprKind::Equal(self.program.arguments.extend(&operands));
        let expr = self.program.add(kind, Type::BOOL, flag::RUNTIME, &operands, place);
        if equal {
            expr
        } else {
            self.program.add(ExprKind::Unary("!", expr), Type::BOOL, 0, &[expr], place)
        }
    }

    /// `condition ? accept : reject`
    pub(super) fn choose(
        &mut self,
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
    ) -> Result<ExprId> {
        let place = self.place_of(condition).to(self.place_of(reject));
        let condition = self.convert(condition, Type::BOOL)?;
        let ty = match (self.ty(accept), self.ty(reject)) {
            (Type::Numeric(a), Type::Numeric(b)) => {
                a.of(a.scalar.common(b.scalar).unwrap_or(a.scalar))
            }
            (ty, _) => ty,
        };
        self.require_value_type(ty, place)?;
        let (accept, reject) = (self.convert(accept, ty)?, self.convert(reject, ty)?);
        let operands = [condition, accept, reject];
        let flags = self.flags(accept) | self.flags(reject);
        let taken = self
            .program
            .value(condition)
            .map(|value| if value[0].integer() != 0 { accept } else { reject });
        if let (Some(taken), 0) =
            (taken, (flags | self.flags(condition)) & (flag::VARYING | flag::SPECIALIZED))
        {
            return Ok(taken);
        }
        // `select` evaluates both sides.
        let lazy = ty.lanes().is_none() || flags & (flag::GUARDED | flag::STATEMENTS) != 0;
        let expr = if lazy || self.flags(condition) & flag::EFFECTS != 0 {
            let kind = ExprKind::Conditional(condition, accept, reject);
            self.program.add(kind, ty, flag::RUNTIME | flag::STATEMENTS, &operands, place)
        } else {
            self.template("select($2, $1, $0)".into(), ty, 0, &operands, place)
        };
        if self.flags(expr) & flag::VARYING == 0 {
            self.program.exprs[expr].value =
                taken.and_then(|taken| self.program.exprs[taken].value);
        }
        Ok(expr)
    }
}
