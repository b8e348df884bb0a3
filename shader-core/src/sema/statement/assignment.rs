//! Assignments, increments and decrements (§assignment).

use crate::builtin;
use crate::eval::Evaluator;
use crate::lang::{AddressSpace, BinaryOp};
use crate::sema::Checker;
use crate::sema::fold::fault_at;
use crate::sema::model::{LateOperand, Meaning, Stage};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{ExprId, ExprKind, LocalKind, Tree};
use crate::types::{Properties, TypeId, TypeKind};

impl Checker<'_> {
    pub(super) fn assignment(
        &mut self,
        span: Span,
        target: Tree,
        op: Option<BinaryOp>,
        value: Tree,
    ) {
        let ty = self.target(target);
        self.tree(value);
        match op {
            None => {
                self.expect_value(value.root, ty);
            }
            Some(op) => self.compound_assignment(span, ty, op, value.root),
        }
    }

    fn compound_assignment(&mut self, span: Span, target: TypeId, op: BinaryOp, value: ExprId) {
        let operand = self.value(value);
        if target == TypeId::ERROR || operand == TypeId::ERROR {
            return;
        }
        let signature = match builtin::resolve_binary(&self.types, op, target, operand, false) {
            Ok(signature) => signature,
            Err(fault) => return self.report(fault_at(span, &fault)),
        };
        if signature[2] != target {
            let (result, target) = (self.type_name(signature[2]), self.type_name(target));
            return self.error(
                span,
                format!("`{op}` gives `{result}` here, which cannot be stored in `{target}`"),
            );
        }
        self.convert(value, signature[1]);
        let info = &self.exprs[value.index()];
        match (info.stage, info.constant) {
            (Stage::Const, Some(constant)) => {
                let mut evaluator =
                    Evaluator { types: &self.types, constants: &mut self.constants };
                if let Err(fault) = evaluator.check_binary(op, target, constant) {
                    self.report(fault_at(self.span(value), &fault));
                }
            }
            (Stage::Override, _) => self.late_operands.push(LateOperand { op, target, value }),
            _ => {}
        }
    }

    pub(super) fn increment(&mut self, target: Tree, op: BinaryOp) {
        let ty = self.target(target);
        if !matches!(ty.lanes(), Some((scalar, 1)) if scalar.is_integer()) && ty != TypeId::ERROR {
            let message = format!("`{op}{op}` needs an integer, not `{}`", self.type_name(ty));
            self.error_with_help(self.span(target.root), message, &format!("write `{op}= 1`"));
        }
    }

    /// The store type of memory that can be assigned to.
    fn target(&mut self, target: Tree) -> TypeId {
        self.tree(target);
        let id = target.root;
        self.assigned.insert(id.index());
        self.note_write(id);
        let info = &self.exprs[id.index()];
        let ty = info.ty;
        let is_writable = matches!(info.reference, Some(view) if view.access.writes());
        if !is_writable || !self.types.is(ty, Properties::CONSTRUCTIBLE) {
            self.not_assignable(id);
            return TypeId::ERROR;
        }
        if matches!(info.meaning, Meaning::Swizzle(swizzle) if swizzle.len > 1)
            && let Some((_, swizzle)) = self.swizzle_chain(id)
            && (1..swizzle.len as usize)
                .any(|index| swizzle.components[..index].contains(&swizzle.components[index]))
        {
            self.error(self.span(id), "this swizzle would write one component twice".to_owned());
        }
        ty
    }

    #[cold]
    fn not_assignable(&mut self, id: ExprId) {
        let info = self.exprs[id.index()];
        let root = self.ast.whole(id);
        let local_kind = if let ExprKind::Local(local) = self.ast.exprs[root].kind {
            Some(self.ast.locals[local].kind)
        } else {
            None
        };
        let (reason, help) = match (info.reference, self.types.kind(info.ty)) {
            (_, TypeKind::Error) => return,
            _ if info.stage == Stage::Unevaluated => return self.wrong_kind(id, "a variable"),
            (Some(_), TypeKind::Atomic(_)) => {
                ("it is atomic", Some("use `atomicStore`, or another atomic function"))
            }
            (Some(view), _) if view.access.writes() => {
                (self.why_not_constructible(info.ty), Some("assign to its parts"))
            }
            (Some(view), _) => match view.space {
                AddressSpace::Storage => {
                    ("it is read-only", Some("declare it with `var<storage, read_write>`"))
                }
                AddressSpace::Handle => ("it is a handle to a resource", None),
                _ => ("it is read-only", Some("to write results, use `var<storage, read_write>`")),
            },
            (None, TypeKind::Pointer { .. }) => {
                ("it is a pointer", Some("put `*` before it to assign to what it points at"))
            }
            _ if local_kind == Some(LocalKind::Parameter) => {
                ("parameters cannot change", Some("copy it to a `var` first"))
            }
            _ if local_kind == Some(LocalKind::Let) => {
                ("a `let` cannot change", Some("declare it with `var`"))
            }
            _ if self.declaration_of(root).is_some() => {
                ("it is a constant", Some("declare it with `var`"))
            }
            _ => ("it is not a variable", None),
        };
        let mut error = Diagnostic::error(
            self.span(id),
            format!("cannot assign to {}, because {reason}", self.quote(id)),
        );
        if let Some(name) = self.declaration_of(root) {
            error = error.with_related(name.span, "declared here");
        }
        self.report(error.with_optional_help(help.map(str::to_owned)));
    }
}
