//! What naga 31 leaves unchecked, gets wrong or cannot compile of wgpu's own extensions.

use super::Printer;
use crate::lang::Builtin::{self, *};
use crate::lang::Scalar;
use crate::sema::model::{Meaning, Stage};
use crate::syntax::ast::{ExprId, ExprKind};
use crate::types::{Count, TypeId, TypeKind};

impl Printer<'_> {
    /// These edits must come first, and outer ones before inner ones, to nest rightly.
    pub(super) fn rewrite_dialect(&mut self, clamps_indices: bool) {
        let model = self.model;
        if !model.has_dialect {
            return;
        }
        for id in (0..model.ast.exprs.len()).rev().map(ExprId::new) {
            match (model.ast.exprs[id].kind, model.expr(id).meaning) {
                (ExprKind::Index { base, index }, _) => {
                    if clamps_indices {
                        self.clamp_binding_index(base, index);
                    }
                    // naga hands a 64-bit index on, and lavapipe aborts on it.
                    if is_wide_integer(model.expr(index).ty)
                        && model.expr(index).stage == Stage::Runtime
                    {
                        self.wrap(index, "u32(".to_owned(), "this index");
                    }
                }
                (_, Meaning::Construct) => self.widen_by_own_sign(id),
                _ => {}
            }
        }
        for id in (0..model.ast.exprs.len()).map(ExprId::new) {
            self.fold_wide_integers(id);
        }
        for item in model.overrides.iter().filter(|item| is_wide_integer(item.ty)) {
            let name = model.ast.decls[item.decl].name.span;
            self.gap(name, "an override of 64 bits", Some("use two `u32` overrides"));
        }
    }

    /// naga cannot evaluate operations on 64-bit integers before run time.
    fn fold_wide_integers(&mut self, id: ExprId) {
        let model = self.model;
        let operand = match (model.ast.exprs[id].kind, model.expr(id).meaning) {
            (ExprKind::Binary { left: operand, .. } | ExprKind::Unary { operand, .. }, _) => {
                operand
            }
            (ExprKind::Call { arguments, .. }, Meaning::Builtin(_)) if !arguments.is_empty() => {
                model.ast.arguments[arguments.at(0)]
            }
            (ExprKind::Call { arguments, .. }, Meaning::Construct)
                if arguments.len() == 1 && model.expr(id).ty.lanes().is_some() =>
            {
                model.ast.arguments[arguments.at(0)]
            }
            _ => return,
        };
        if matches!(model.expr(id).stage, Stage::Const | Stage::Override)
            && (is_wide_integer(model.expr(operand).ty) || is_wide_integer(model.expr(id).ty))
            && !self.fold(id)
        {
            let help = "put the operand in a `var` first";
            self.gap(model.ast.exprs[id].span, "64-bit arithmetic on overrides", Some(help));
        }
    }

    /// wgpu hands an index into a binding array to the driver as it is.
    fn clamp_binding_index(&mut self, base: ExprId, index: ExprId) {
        let model = self.model;
        if let TypeKind::BindingArray { element, count: Count::Constant(count) } =
            model.types.kind(model.expr(base).ty)
            && model.expr(index).stage != Stage::Const
        {
            // naga's validator panics on one.
            if model.types.kind(element) == TypeKind::AccelerationStructure
                && !model.is_uniform(index)
            {
                self.gap(
                    model.ast.exprs[index].span,
                    "a non-uniform index into acceleration structures",
                    None,
                );
            }
            self.wrap(index, format!("min({}u, u32(", count - 1), "checking this index");
        }
    }

    /// naga widens an integer by the sign of the result, so that `i64(0xffffffffu)` comes out as -1.
    fn widen_by_own_sign(&mut self, conversion: ExprId) {
        let model = self.model;
        if let Some((to @ (Scalar::I64 | Scalar::U64), _)) = model.expr(conversion).ty.lanes()
            && let ExprKind::Call { arguments, .. } = model.ast.exprs[conversion].kind
            && let [argument] = model.ast.arguments[arguments]
            && let Some((from @ (Scalar::I32 | Scalar::U32), size)) =
                model.expr(argument).ty.lanes()
            && from.is_signed() != to.is_signed()
            && model.expr(argument).stage != Stage::Const
        {
            let wide =
                TypeId::vector(if from.is_signed() { Scalar::I64 } else { Scalar::U64 }, size);
            self.wrap(argument, format!("{}(", model.types.name(wide)), "this conversion");
        }
    }

    /// Whether naga refuses a call on 64-bit numbers, or writes an instruction that Vulkan forbids.
    pub(super) fn is_too_wide(&self, call: ExprId, builtin: Builtin, first: ExprId) -> bool {
        let size =
            |id| self.model.expr(id).ty.component().map_or(0, |scalar| scalar.concrete().size());
        match builtin {
            Bitcast => (size(call) == 8) != (size(first) == 8),
            CountLeadingZeros | CountOneBits | CountTrailingZeros | ExtractBits | InsertBits
            | FirstLeadingBit | FirstTrailingBit | ReverseBits => size(call) == 8,
            _ => false,
        }
    }
}

fn is_wide_integer(ty: TypeId) -> bool {
    matches!(ty.component(), Some(Scalar::I64 | Scalar::U64))
}
