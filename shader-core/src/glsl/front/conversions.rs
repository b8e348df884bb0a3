//! Changes the scalar type or the size of a number.

use super::Front;
use crate::glsl::error::{Error, Result};
use crate::glsl::tree::{Expr, ExprId, ExprKind};
use crate::glsl::types::{Scalar, Type};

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
}
