//! Writes the value of a call where naga 31 cannot evaluate it, or would give it the wrong type.

use super::{Printer, literal};
use crate::eval::Value;
use crate::lang::{Builtin, Scalar};
use crate::sema::model::Stage;
use crate::source::Span;
use crate::syntax::ast::{Decl, DeclKind, ExprId, ExprKind};
use crate::types::TypeKind;

impl Printer<'_> {
    pub(super) fn call(&mut self, id: ExprId, builtin: Builtin, decl: &Decl) {
        use Builtin::*;
        let model = self.model;
        let ExprKind::Call { arguments, .. } = model.ast.exprs[id].kind else { return };
        match builtin {
            SubgroupBroadcast | SubgroupShuffle | QuadBroadcast => {
                self.make_unsigned(model.ast.arguments[arguments.at(1)])
            }
            // naga leaves an abstract argument of these as an `i32`.
            SubgroupShuffleUp | SubgroupShuffleDown | SubgroupShuffleXor => {
                self.fold(model.ast.arguments[arguments.at(1)]);
            }
            _ if builtin.is_derivative() => _ = self.fold(model.ast.arguments[arguments.at(0)]),
            SubgroupElect | BufferView | BufferArrayView | BufferLength => {
                self.gap(model.ast.exprs[id].span, &format!("`{builtin}`"), None);
            }
            _ if builtin.is_const()
                && self.is_too_wide(id, builtin, model.ast.arguments[arguments.at(0)]) =>
            {
                if !self.fold(id) {
                    let what = format!("this `{builtin}` of 64-bit numbers");
                    self.gap(model.ast.exprs[id].span, &what, Some("work on each 32-bit half"));
                }
            }
            _ if naga_evaluates(builtin) || matches!(model.expr(id).stage, Stage::Runtime) => {}
            // In a function, naga leaves what it cannot evaluate for the GPU to compute.
            _ if self.fold(id) || matches!(decl.kind, DeclKind::Function(_)) => {}
            _ => {
                self.gap(model.ast.exprs[id].span, &format!("`{builtin}` outside a function"), None)
            }
        }
    }

    /// The struct that `frexp` or `modf` returns has no name to construct it by, so its members fold.
    pub(super) fn member(&mut self, id: ExprId) {
        let model = self.model;
        if let Stage::Const | Stage::Override = model.expr(id).stage
            && let ExprKind::Member { base, .. } = model.ast.exprs[id].kind
            && let TypeKind::Struct(declared) = model.types.kind(model.expr(base).ty)
            && model.types.structs[declared].result.is_some()
        {
            self.fold(id);
        }
    }

    /// naga takes `vec2f()` for one component when it reads from the constant `vec4(vec2f(), 1, 2)`.
    pub(super) fn spell_out_zeros(&mut self, id: ExprId) {
        let model = self.model;
        let is_vector = |id| matches!(model.types.kind(model.expr(id).ty), TypeKind::Vector { .. });
        if let Stage::Const = model.expr(id).stage
            && is_vector(id)
            && let ExprKind::Call { arguments, .. } = model.ast.exprs[id].kind
            && arguments.len() > 1
        {
            for &argument in &model.ast.arguments[arguments] {
                if is_vector(argument)
                    && let Some(constant) = model.expr(argument).constant
                    && let lanes = model.constants.lanes(constant)
                    && lanes.values[..lanes.size].iter().all(|it| {
                        matches!(it, Value::Bool(false) | Value::Int(0) | Value::Float(0.0))
                    })
                {
                    self.fold(argument);
                }
            }
        }
    }

    /// Replaces an expression by its value, if that is known and can be written.
    pub(super) fn fold(&mut self, id: ExprId) -> bool {
        let Some(value) = self.pipeline.constant(id) else { return false };
        let constants = &*self.pipeline.constants;
        let text = match self.model.types.kind(constants[value].ty) {
            TypeKind::Matrix { scalar, columns, rows } => {
                literal::spell_matrix(constants, value, scalar, columns, rows)
            }
            _ => literal::spell(constants, value),
        };
        let Some(text) = text.filter(|text| self.can_write(text)) else { return false };
        let span = self.model.ast.exprs[id].span;
        let is_inside = |other: Span| span.start <= other.start && other.end <= span.end;
        while self.gaps.pop_if(|gap| is_inside(gap.primary.span)).is_some() {}
        self.edits.push((span, text));
        true
    }

    /// naga takes only a `u32` as the number of an invocation.
    fn make_unsigned(&mut self, lane: ExprId) {
        match self.model.types.kind(self.model.expr(lane).ty) {
            TypeKind::Scalar(Scalar::I32) => {
                self.wrap(lane, "u32(".to_owned(), "a signed invocation id")
            }
            _ => _ = self.fold(lane),
        }
    }
}

fn naga_evaluates(builtin: Builtin) -> bool {
    use Builtin::*;
    let is_packing = builtin as u8 >= Pack4x8snorm as u8;
    !is_packing
        && !matches!(
            builtin,
            Bitcast
                | Determinant
                | Frexp
                | Ldexp
                | Mix
                | Modf
                | QuantizeToF16
                | Smoothstep
                | Transpose
        )
}
