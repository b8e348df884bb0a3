//! What it takes to use a node as a value: the load rule, conversion, and a stage that is early enough.

use super::Checker;
use super::fold::fault_at;
use super::model::{Meaning, Stage};
use crate::eval::{ConstId, Evaluator, Value};
use crate::source::Diagnostic;
use crate::syntax::ast::{ExprId, ExprKind, LocalKind, Tree};
use crate::types::{Properties, TypeId, TypeKind};

const LOADABLE: Properties = Properties::CONSTRUCTIBLE.with(Properties::HANDLE);

impl Checker<'_> {
    /// The type of a node as a value. A reference is loaded (§load-rule).
    #[inline(always)]
    pub(super) fn value(&mut self, id: ExprId) -> TypeId {
        let info = &mut self.exprs[id.raw as usize];
        let ty = info.ty;
        let is_value = match info.reference {
            Some(_) => {
                info.loads = true;
                self.types.is(ty, LOADABLE)
            }
            None => !matches!(info.stage, Stage::Unevaluated) && ty.raw != TypeId::VOID.raw,
        };
        if is_value { ty } else { self.not_a_value(id) }
    }

    /// Checks a tree whose root is a value.
    pub(super) fn value_tree(&mut self, tree: Tree) -> TypeId {
        self.tree(tree);
        self.value(tree.root)
    }

    /// Uses a node as a value of type `wanted`, and says whether it is one.
    pub(super) fn expect_value(&mut self, id: ExprId, wanted: TypeId) -> bool {
        let found = self.value(id);
        if found == TypeId::ERROR || wanted == TypeId::ERROR {
            return false;
        }
        if found != wanted && !self.types.converts(found, wanted) {
            self.wrong_type(id, wanted);
            return false;
        }
        self.convert(id, wanted);
        true
    }

    /// Gives a value the type `to`, which it must convert to.
    #[inline(always)]
    pub(super) fn convert(&mut self, id: ExprId, to: TypeId) {
        if self.exprs[id.raw as usize].ty.raw != to.raw {
            self.materialise(id, to);
        }
    }

    /// Gives a value its concrete type, and returns that.
    pub(super) fn concretise(&mut self, id: ExprId) -> TypeId {
        let ty = self.types.concrete(self.exprs[id.index()].ty);
        self.convert(id, ty);
        ty
    }

    fn materialise(&mut self, id: ExprId, to: TypeId) {
        let info = &mut self.exprs[id.index()];
        info.ty = to;
        let Some(value) = info.constant else { return };
        match (Evaluator { types: &self.types, constants: &mut self.constants }).convert(value, to)
        {
            Ok(converted) => info.constant = Some(converted),
            Err(fault) => {
                info.constant = None;
                self.evaluation_failed(fault_at(self.span(id), &fault));
            }
        }
    }

    /// Whether a value is known by `latest`, as `what` must be.
    pub(super) fn require_stage(&mut self, id: ExprId, latest: Stage, what: &str) -> bool {
        let is_early = self.stage(id) as u8 <= latest as u8;
        if !is_early {
            self.too_late(id, latest, what);
        }
        is_early
    }

    /// The value of a node that must be a const-expression, unless it has an error.
    pub(super) fn require_constant(&mut self, id: ExprId, what: &str) -> Option<ConstId> {
        if !self.require_stage(id, Stage::Const, what) {
            return None;
        }
        let constant = self.exprs[id.index()].constant;
        if constant.is_none()
            && let Some(error) = self.skip.error.take()
        {
            self.report(error);
        }
        constant
    }

    /// Uses a node as an `i32` or `u32`, and says whether it is one.
    pub(super) fn expect_integer(&mut self, id: ExprId, what: &str) -> bool {
        let ty = self.value(id);
        if ty == TypeId::ABSTRACT_INT {
            self.convert(id, TypeId::I32);
        } else if ty != TypeId::I32 && ty != TypeId::U32 {
            self.not_an_integer(id, ty, what);
            return false;
        }
        true
    }

    /// The value of a node that must be a constant `i32` or `u32`.
    pub(super) fn constant_integer(&mut self, id: ExprId, what: &str) -> Option<i64> {
        if !self.expect_integer(id, what) {
            return None;
        }
        let constant = self.require_constant(id, what)?;
        let Value::Int(value) = self.constants[constant].value else { unreachable!("an integer") };
        Some(value)
    }

    pub(super) fn const_assert(&mut self, tree: Tree) {
        self.tree(tree);
        if self.expect_value(tree.root, TypeId::BOOL)
            && let Some(value) = self.require_constant(tree.root, "an assertion")
            && let Value::Bool(false) = self.constants[value].value
        {
            self.error(self.span(tree.root), "this assertion is false".to_owned());
        }
    }

    #[cold]
    fn not_an_integer(&mut self, id: ExprId, ty: TypeId, what: &str) {
        if ty != TypeId::ERROR {
            let message = format!("{what} must be `i32` or `u32`, not `{}`", self.type_name(ty));
            self.report(
                Diagnostic::error(self.span(id), message)
                    .with_optional_help(self.conversion_help(id, TypeId::U32)),
            );
        }
    }

    #[cold]
    fn not_a_value(&mut self, id: ExprId) -> TypeId {
        let (info, span) = (self.exprs[id.index()], self.span(id));
        let name = self.type_name(info.ty);
        match self.types.kind(info.ty) {
            TypeKind::Error => {}
            _ if info.stage == Stage::Unevaluated => self.wrong_kind(id, "a value"),
            TypeKind::Void => self.error(span, format!("{} returns no value", self.quote(id))),
            TypeKind::BindingArray { .. } => self.error_with_help(
                span,
                "a binding array cannot be used as a value".to_owned(),
                "choose an element, with `[index]`",
            ),
            TypeKind::Atomic(_) => {
                let help = format!("read it with `atomicLoad(&{})`", self.text(span));
                self.error_with_help(span, format!("an `{name}` cannot be read directly"), &help);
            }
            _ => {
                let message = format!(
                    "`{name}` cannot be used as a value, because {}",
                    self.why_not_constructible(info.ty)
                );
                let help = match self.types.kind(info.ty) {
                    TypeKind::Array { .. } => {
                        "index it, or pass its address with `&`, as `arrayLength` needs"
                    }
                    _ => "use a part of it, or take its address with `&`",
                };
                self.error_with_help(span, message, help);
            }
        }
        self.exprs[id.index()].ty = TypeId::ERROR;
        TypeId::ERROR
    }

    pub(super) fn why_not_constructible(&self, ty: TypeId) -> &'static str {
        match self.types.kind(ty) {
            TypeKind::Pointer { .. } => "it is a pointer",
            TypeKind::Buffer(_) => "it is a buffer",
            TypeKind::BindingArray { .. } => "it is an array of resources",
            TypeKind::RayQuery => "it can only be a variable of a function",
            TypeKind::Atomic(_) => "it is atomic",
            _ if self.types.is(ty, Properties::HAS_ATOMIC) => "it contains an atomic",
            _ if self.types.is(ty, Properties::RUNTIME_SIZED) => {
                "its size is only known at run time"
            }
            _ if self.types.is(ty, Properties::OVERRIDE_SIZED) => "its size depends on an override",
            _ => "it is a handle to a resource",
        }
    }

    #[cold]
    pub(super) fn wrong_type(&mut self, id: ExprId, wanted: TypeId) {
        let error = self.type_error(id, wanted);
        self.report(error);
    }

    pub(super) fn type_error(&self, id: ExprId, wanted: TypeId) -> Diagnostic {
        let found = self.type_name(self.exprs[id.index()].ty);
        let message = format!("expected `{}`, found `{found}`", self.type_name(wanted));
        Diagnostic::error(self.span(id), message)
            .with_optional_help(self.conversion_help(id, wanted))
    }

    fn conversion_help(&self, id: ExprId, wanted: TypeId) -> Option<String> {
        let found = self.exprs[id.index()].ty;
        let text =
            Some(self.text(self.span(id))).filter(|_| self.quote(id) != "this").unwrap_or("…");
        let name = self.type_name(wanted);
        match (self.types.kind(found), self.types.kind(wanted)) {
            (_, TypeKind::Pointer { store, .. }) if store == found => {
                return Some(format!("pass its address: `&{text}`"));
            }
            (TypeKind::Pointer { store, .. }, _) if store == wanted => {
                return Some(format!("read through the pointer: `*{text}`"));
            }
            _ => {}
        }
        let ((from, size), (to, wanted_size)) = (found.lanes()?, wanted.lanes()?);
        Some(match (size, wanted_size) {
            (2.., 1) if found.with_component(to) == found && wanted == TypeId::BOOL => {
                "reduce it with `all(…)` or `any(…)`".to_owned()
            }
            (1, 1) if wanted == TypeId::BOOL => format!("compare it, as in `{text} != 0`"),
            _ if size == wanted_size => format!("convert it with `{name}({text})`"),
            _ if !from.converts_to(to) => return None,
            (1, _) => format!("repeat it in each component with `{name}({text})`"),
            _ if size > wanted_size => format!(
                "choose components with a swizzle, such as `.{}`",
                &"xyz"[..wanted_size as usize]
            ),
            _ => format!("add the missing components with `{name}({text}, …)`"),
        })
    }

    /// Blames the first name or call in the expression that is known too late.
    #[cold]
    fn too_late(&mut self, id: ExprId, latest: Stage, what: &str) {
        let is_cause = |node: &ExprId| {
            self.stage(*node) > latest
                && matches!(
                    self.ast.exprs[*node].kind,
                    ExprKind::Local(_) | ExprKind::Name { .. } | ExprKind::Call { .. }
                )
        };
        let cause = (self.ast.first_node(id).index()..id.index())
            .map(ExprId::new)
            .find(is_cause)
            .unwrap_or(id);
        let label = match (self.exprs[cause.index()].meaning, self.ast.exprs[cause].kind) {
            (Meaning::Override(_), _) => "an override has no value until the pipeline is created",
            (Meaning::Function(_), _) => "a declared function can only be called at run time",
            (_, ExprKind::Local(local)) if self.ast.locals[local].kind == LocalKind::Let => {
                "a `let` has no value until run time; a `const` would"
            }
            _ => "this has no value until run time",
        };
        let kind = if latest == Stage::Const {
            "a const-expression"
        } else {
            "a const-expression or an override-expression"
        };
        self.report(
            Diagnostic::error(self.span(cause), format!("{what} must be {kind}")).with_label(label),
        );
    }
}
