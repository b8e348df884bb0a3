//! Members, swizzles, indices and the pointer operators.

use super::Checker;
use super::expression::{UNKNOWN, later, reference, typed};
use super::model::{ExprInfo, LocalInfo, Meaning, Stage, Swizzle};
use crate::base::suggest;
use crate::lang::{AddressSpace, Scalar};
use crate::source::Diagnostic;
use crate::syntax::ast::{ExprId, ExprKind, Ident};
use crate::types::{StructId, TypeId, TypeKind};

impl Checker<'_> {
    /// What a part of `base` starts from: a reference if `base` is a reference or a pointer.
    #[inline(always)]
    fn whole(&mut self, base: ExprId) -> ExprInfo {
        let info = &self.exprs[base.index()];
        if let Some(view) = info.reference {
            return reference(info.ty, view);
        }
        let (stage, ty) = (info.stage, self.value(base));
        match self.types[ty].kind {
            TypeKind::Pointer { store, view } => reference(store, view),
            _ => typed(ty, stage),
        }
    }

    pub(super) fn member(&mut self, id: ExprId, base: ExprId) -> ExprInfo {
        let Some(name) = self.ast.exprs[id].member_name() else { unreachable!("a member") };
        let mut info = self.whole(base);
        match self.types[info.ty].kind {
            TypeKind::Struct(declared) => {
                let Some(index) = self.types.structs[declared].position(name.symbol) else {
                    return self.no_member(declared, name);
                };
                if let ExprKind::Local(local) = self.ast.exprs[base].kind {
                    let local = &mut self.locals[local.raw as usize];
                    local.whole_uses -= 1;
                    local.members_used |= LocalInfo::member_bit(index as u32);
                }
                info.meaning = Meaning::Member(index as u32);
                info.ty = self.types.structs[declared].members.as_slice()[index].ty;
            }
            TypeKind::Vector { scalar, size } => {
                let Some(swizzle) = self.swizzle(name, info.ty, size) else { return UNKNOWN };
                info.meaning = Meaning::Swizzle(swizzle);
                info.ty = TypeId::vector(scalar, swizzle.len);
            }
            _ => return self.has_no_members(info.ty, name),
        }
        if matches!(info.stage, Stage::Const) { self.folded(id, info) } else { info }
    }

    fn swizzle(&mut self, name: Ident, vector: TypeId, size: u8) -> Option<Swizzle> {
        let bytes = self.text.as_bytes();
        let (start, length) =
            (name.span.start as usize, (name.span.end - name.span.start) as usize);
        let mut swizzle = Swizzle { components: [0; 4], len: 0 };
        let mut families = 0;
        while (swizzle.len as usize) < length && swizzle.len < 4 {
            let (component, family) = match bytes[start + swizzle.len as usize] {
                letter @ b'x'..=b'z' => (letter - b'x', 1),
                b'w' => (3, 1),
                b'r' => (0, 2),
                b'g' => (1, 2),
                b'b' => (2, 2),
                b'a' => (3, 2),
                _ => break,
            };
            if component >= size {
                break;
            }
            families |= family;
            swizzle.components[swizzle.len as usize] = component;
            swizzle.len += 1;
        }
        if swizzle.len as usize == length && families != 3 {
            return Some(swizzle);
        }
        self.bad_swizzle(name, vector, size as usize, swizzle.len as usize);
        None
    }

    pub(super) fn index(&mut self, id: ExprId, base: ExprId, index: ExprId) -> ExprInfo {
        let mut info = self.whole(base);
        let is_wide =
            matches!(self.exprs[index.index()].ty.lanes(), Some((Scalar::I64 | Scalar::U64, 1)));
        if is_wide {
            self.value(index);
        }
        if !is_wide && !self.expect_integer(index, "an index") || info.ty == TypeId::ERROR {
            return UNKNOWN;
        }
        let index_is_const = matches!(self.stage(index), Stage::Const);
        if matches!(info.stage, Stage::Const) && !index_is_const {
            info.ty = self.concretise(base);
        }
        let Some((element, _)) = self.types.element(info.ty) else {
            self.error(self.span(base), format!("`{}` cannot be indexed", self.type_name(info.ty)));
            return UNKNOWN;
        };
        if !index_is_const
            && info.ty.lanes().is_none()
            && let ExprKind::Local(local) = self.ast.exprs[self.ast.whole(base)].kind
        {
            self.locals[local.index()].is_indexed = true;
        }
        info.ty = element;
        info.stage = later(info.stage, self.stage(index));
        if index_is_const { self.folded(id, info) } else { info }
    }

    pub(super) fn address_of(&mut self, id: ExprId, operand: ExprId) -> ExprInfo {
        let info = self.exprs[operand.index()];
        let (message, help) = match info.reference {
            _ if info.ty == TypeId::ERROR => return UNKNOWN,
            None => (
                format!("{} has no address, because it is not a variable", self.quote(operand)),
                "only memory declared with `var` has an address",
            ),
            Some(view) if view.space == AddressSpace::Handle => {
                ("a texture or sampler has no address".to_owned(), "pass it without `&`")
            }
            Some(_) if self.types.resource(info.ty) != info.ty => (
                "a binding array has no address".to_owned(),
                "choose an element first, with `[index]`",
            ),
            Some(_) if self.is_part_of_vector(operand) => (
                "the components of a vector have no address".to_owned(),
                "take the address of the whole vector",
            ),
            Some(view) => {
                self.note_write(operand);
                return typed(
                    self.types.intern(TypeKind::Pointer { store: info.ty, view }),
                    Stage::Runtime,
                );
            }
        };
        self.error_with_help(self.span(id), message, help);
        UNKNOWN
    }

    /// Counts a reference that is assigned to or has its address taken.
    pub(super) fn note_write(&mut self, reference: ExprId) {
        if let ExprKind::Local(local) = self.ast.exprs[self.ast.whole(reference)].kind {
            self.locals[local.raw as usize].writes += 1;
        }
    }

    fn is_part_of_vector(&self, id: ExprId) -> bool {
        let (ExprKind::Member { base, .. } | ExprKind::Index { base, .. }) =
            self.ast.exprs[id].kind
        else {
            return false;
        };
        matches!(self.types.kind(self.viewed_type(base)), TypeKind::Vector { .. })
    }

    /// The type of a node, looking through a pointer.
    pub(super) fn viewed_type(&self, id: ExprId) -> TypeId {
        let ty = self.exprs[id.index()].ty;
        if let TypeKind::Pointer { store, .. } = self.types.kind(ty) { store } else { ty }
    }

    pub(super) fn deref(&mut self, id: ExprId, operand: ExprId) -> ExprInfo {
        let ty = self.value(operand);
        match self.types.kind(ty) {
            TypeKind::Pointer { store, view } => return reference(store, view),
            TypeKind::Error => {}
            _ => self.error_with_help(
                self.span(id),
                format!("`*` needs a pointer, not `{}`", self.type_name(ty)),
                if self.text[..self.span(id).start as usize].ends_with('*') {
                    "for a power, call `pow`"
                } else {
                    "remove the `*`"
                },
            ),
        }
        UNKNOWN
    }

    /// For a chain of swizzles: the vector that they start from, and the components of it that they choose.
    pub(super) fn swizzle_chain(&self, mut id: ExprId) -> Option<(ExprId, Swizzle)> {
        let mut chosen: Option<Swizzle> = None;
        while let (Meaning::Swizzle(inner), ExprKind::Member { base, .. }) =
            (self.exprs[id.index()].meaning, self.ast.exprs[id].kind)
        {
            let compose = |outer: Swizzle| Swizzle {
                components: outer.components.map(|index| inner.components[index as usize]),
                ..outer
            };
            (chosen, id) = (Some(chosen.map_or(inner, compose)), base);
        }
        chosen.map(|swizzle| (id, swizzle))
    }

    #[cold]
    fn no_member(&mut self, declared: StructId, name: Ident) -> ExprInfo {
        const MOST_LISTED: usize = 12;
        if self.is_full() {
            return UNKNOWN;
        }
        let declared = &self.types.structs[declared];
        let names: Vec<_> = declared
            .members
            .iter()
            .map(|member| self.ast.names.text(member.name, self.text))
            .collect();
        let wanted = self.text(name.span);
        let list = || {
            (names.len() <= MOST_LISTED)
                .then(|| format!("its members are `{}`", names.join("`, `")))
        };
        let help = suggest(wanted, names.iter().copied()).or_else(list);
        self.report(
            Diagnostic::error(name.span, format!("`{}` has no member `{wanted}`", declared.name))
                .with_optional_help(help),
        );
        UNKNOWN
    }

    #[cold]
    fn has_no_members(&mut self, ty: TypeId, name: Ident) -> ExprInfo {
        let wanted = self.text(name.span);
        let help = match self.types.kind(ty) {
            TypeKind::Error => return UNKNOWN,
            TypeKind::Array { .. } if matches!(wanted, "length" | "len") => {
                Some("`arrayLength(&array)` gives the length of a runtime-sized array")
            }
            TypeKind::Array { .. } => Some("choose an element first, with `[index]`"),
            TypeKind::Matrix { .. } => Some("choose a column first, with `[index]`"),
            TypeKind::Scalar(_) => Some(
                "only vectors have swizzles; make one from a scalar with a call such as `vec3(x)`",
            ),
            _ => None,
        };
        let error = Diagnostic::error(
            name.span,
            format!("`{}` has no member `{wanted}`", self.type_name(ty)),
        );
        self.report(error.with_optional_help(help.map(str::to_owned)));
        UNKNOWN
    }

    /// The first `valid` letters name components of the vector.
    #[cold]
    fn bad_swizzle(&mut self, name: Ident, vector: TypeId, size: usize, valid: usize) {
        let text = self.text(name.span);
        let message = match text[valid..].chars().next() {
            None => format!("the swizzle `{text}` mixes `xyzw` with `rgba`"),
            Some(_) if !text.chars().all(|letter| "xyzwrgba".contains(letter)) => {
                format!("`{}` has no member `{text}`", self.type_name(vector))
            }
            Some(_) if valid == 4 => format!("the swizzle `{text}` has more than four components"),
            Some(letter) => format!("`{}` has no component `{letter}`", self.type_name(vector)),
        };
        self.error_with_help(
            name.span,
            message,
            &format!(
                "use up to four letters of `{}`, or of `{}`",
                &"xyzw"[..size],
                &"rgba"[..size]
            ),
        );
    }
}
