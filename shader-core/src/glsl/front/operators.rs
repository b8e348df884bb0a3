//! Types the operators and conversions, and rewrites those that WGSL lacks.

use std::borrow::Cow;

use super::Front;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{Kind, Operator};
use crate::glsl::polyfills;
use crate::glsl::tree::{Callee, Expr, ExprId, ExprKind, flag};
use crate::glsl::types::{Numeric, Scalar, Type};
use crate::glsl::value::{self, Number, Value};

impl Front<'_> {
    /// Converts implicitly.
    pub(super) fn convert(&mut self, expr: ExprId, ty: Type) -> Result<ExprId> {
        match (self.ty(expr).conversion_rank(ty), ty) {
            (Some(0), _) => Ok(expr),
            (Some(_), Type::Numeric(shape)) => Ok(self.cast(expr, shape.scalar)),
            _ => {
                let (wanted, found) = (self.program.describe(ty), self.describe(expr));
                let error = Error::new(
                    self.place_of(expr),
                    format!("expected `{wanted}`, found `{found}`"),
                );
                let explicit = matches!((self.ty(expr), ty), (Type::Numeric(from), Type::Numeric(to))
                    if from.is_scalar() || from.components() >= to.components());
                Err(if explicit {
                    error.help(format!("convert it with `{wanted}(...)`"))
                } else {
                    error
                })
            }
        }
    }

    /// Changes the scalar type of a number, and keeps its shape.
    pub(super) fn cast(&mut self, expr: ExprId, scalar: Scalar) -> ExprId {
        let Expr { ty: Type::Numeric(shape), kind, place, .. } = self.program.exprs[expr] else {
            return expr;
        };
        if shape.scalar as u8 == scalar as u8 {
            return expr;
        }
        let ty = shape.of(scalar);
        let value = self.program.value(expr);
        if let (ExprKind::Literal { .. }, Some(value)) = (kind, value) {
            let literal = self.program.literal(ty, value.map(|number| number.to(scalar)), place);
            self.program.exprs[literal].kind = kind;
            return literal;
        }
        let list = self.program.arguments.extend(&[expr]);
        let cast = self.program.add(ExprKind::Construct(list), ty, 0, &[expr], place);
        self.folded(cast, value)
    }

    pub(super) fn splat(&mut self, expr: ExprId, rows: u8) -> ExprId {
        let Expr { ty: Type::Numeric(shape), place, value, .. } = self.program.exprs[expr] else {
            return expr;
        };
        if shape.rows == rows {
            return expr;
        }
        let list = self.program.arguments.extend(&[expr]);
        let splat = self.program.add(
            ExprKind::Construct(list),
            Type::vector(shape.scalar, rows),
            0,
            &[expr],
            place,
        );
        self.program.exprs[splat].value = value;
        splat
    }

    /// Gives `expr` its mathematical `value`. Where that does not fit its type WGSL would report an
    /// error and GLSL would not, so the expression is replaced by the result that GLSL defines.
    pub(super) fn folded(&mut self, expr: ExprId, value: Option<Value>) -> ExprId {
        let (Some(exact), Expr { ty: ty @ Type::Numeric(shape), flags, place, .. }) =
            (value, self.program.exprs[expr])
        else {
            return expr;
        };
        let mut value = exact;
        let mut fits = true;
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
        expr
    }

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

    /// Whether `right` is a constant that makes an integer division or a shift undefined.
    fn is_undefined(&self, operator: Operator, right: ExprId, ty: Type) -> bool {
        let (Operator::Divide | Operator::Remainder | Operator::ShiftLeft | Operator::ShiftRight) =
            operator
        else {
            return false;
        };
        let (Some(value), Some(shape)) = (self.program.value(right), ty.lanes()) else {
            return false;
        };
        let shifts = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let is_bad = |number: &Number| {
            if shifts {
                number.integer() >= (shape.scalar.bytes() * 8).into()
            } else {
                number.integer() == 0
            }
        };
        shape.scalar.is_integer() && value.iter().any(is_bad)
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
        let right =
            if self.is_undefined(operator, right, ty) { self.at_run_time(right) } else { right };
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
        let (Some(mut result), Some(right)) = (self.program.value(left), self.program.value(right))
        else {
            return expr;
        };
        for lane in 0..4 {
            let Some(number) = value::operation(operator, result[lane], right[lane]) else {
                return expr;
            };
            result[lane] = number;
        }
        self.folded(expr, Some(result))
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
        self.template(format!("$T({})", columns.join(", ")).into(), ty, 0, &[left, right], place)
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
            return self.template(text.into(), Type::BOOL, 0, &operands, place);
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
