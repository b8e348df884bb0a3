//! What each address space can hold (§address-space).

use super::Checker;
use crate::lang::{Access, AddressSpace};
use crate::source::{Diagnostic, Span};
use crate::types::{Count, Properties, TypeId, TypeKind, View};

impl Checker<'_> {
    /// Whether a variable with this view can hold `ty`.
    pub(super) fn check_stored(&mut self, ty: TypeId, view: View, span: Span) -> bool {
        if view.space != AddressSpace::Storage && self.types.is(ty, Properties::RUNTIME_SIZED) {
            return self.cannot_store(
                ty,
                view,
                span,
                "its size is only known at run time",
                Some("give it a length, or use `var<storage>`"),
            );
        }
        let is_query =
            view.space == AddressSpace::Function && self.types.kind(ty) == TypeKind::RayQuery;
        is_query || view.space == AddressSpace::Handle || self.check_pointee(ty, view, span)
    }

    /// Whether memory with this view can hold `ty`. A buffer view makes runtime-sized memory of any buffer.
    pub(super) fn check_pointee(&mut self, ty: TypeId, view: View, span: Span) -> bool {
        use AddressSpace::*;
        let is = |properties| self.types.is(ty, properties);
        let buffer =
            if let TypeKind::Buffer(count) = self.types.kind(ty) { Some(count) } else { None };
        let (reason, help) = match view.space {
            _ if ty == TypeId::ERROR => return false,
            _ if is(Properties::HANDLE) => (
                self.why_not_constructible(ty),
                Some("declare textures and samplers at module scope, with no address space"),
            ),
            _ if !is(Properties::PLAIN) && buffer.is_none() => {
                (self.why_not_constructible(ty), None)
            }
            Function | Private | Uniform
                if self.is_translated && is(Properties::OVERRIDE_SIZED) =>
            {
                return true;
            }
            Function | Private | Immediate if !is(Properties::CONSTRUCTIBLE) => {
                (self.why_not_constructible(ty), None)
            }
            Uniform | Storage
                if is(Properties::OVERRIDE_SIZED) || matches!(buffer, Some(Count::Override(_))) =>
            {
                (
                    "its size depends on an override",
                    Some("only `workgroup` memory can be sized by an override"),
                )
            }
            Uniform | Storage if is(Properties::HAS_ATOMIC) && view.access == Access::Read => (
                self.why_not_constructible(ty),
                Some("atomics need `var<storage, read_write>` or `var<workgroup>`"),
            ),
            Uniform | Storage | Immediate if !is(Properties::HOST_SHAREABLE) => (
                "`bool` has no layout that the host can share",
                Some("store a `u32`, and compare it with 0"),
            ),
            Immediate if is(Properties::HAS_ARRAY) && !self.is_translated => {
                ("immediates cannot contain arrays", None)
            }
            _ => return true,
        };
        self.cannot_store(ty, view, span, reason, help)
    }

    #[cold]
    fn cannot_store(
        &mut self,
        ty: TypeId,
        view: View,
        span: Span,
        reason: &str,
        help: Option<&str>,
    ) -> bool {
        let read_only =
            if view.space == AddressSpace::Storage && self.types.is(ty, Properties::HAS_ATOMIC) {
                "read-only "
            } else {
                ""
            };
        let message = format!(
            "{read_only}`{}` memory cannot hold `{}`, because {reason}",
            view.space,
            self.type_name(ty)
        );
        let mut error =
            Diagnostic::error(span, message).with_optional_help(help.map(str::to_owned));
        if let Some(member) = self.boolean_member(ty).filter(|_| reason.starts_with("`bool`")) {
            error = error.with_related(member, "this member holds a `bool`");
        }
        self.report(error);
        false
    }

    /// The innermost member of `ty` that the host cannot share.
    fn boolean_member(&self, ty: TypeId) -> Option<Span> {
        match self.types.kind(ty) {
            TypeKind::Array { element, .. } => self.boolean_member(element),
            TypeKind::Struct(declared) => {
                let mut members = self.types.structs[declared].members.iter();
                let member =
                    members.find(|it| !self.types.is(it.ty, Properties::HOST_SHAREABLE))?;
                self.boolean_member(member.ty).or(Some(member.span))
            }
            _ => None,
        }
    }
}
