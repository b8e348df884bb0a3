//! Struct declarations (§struct-types).

use super::{Checker, Declared};
use crate::base::List;
use crate::limits;
use crate::source::Diagnostic;
use crate::syntax::ast::{Attribute, AttributeName, Decl, Field};
use crate::types::{Count, Member, Properties, TypeId, TypeKind};

impl Checker<'_> {
    pub(super) fn structure(&mut self, decl: &Decl, fields: List<Field>) -> Declared {
        self.allow_attributes(decl.attributes, &[], "a struct");
        if fields.len() > limits::STRUCT_MEMBERS {
            self.error(
                decl.name.span,
                format!(
                    "this struct has more members than the limit of {}",
                    limits::STRUCT_MEMBERS
                ),
            );
            return Declared::Unknown;
        }
        let mut members = Vec::with_capacity(fields.len());
        let mut remaining = fields.len();
        for field in &self.ast.fields[fields] {
            remaining -= 1;
            if let Some(member) = self.struct_member(field, remaining == 0) {
                members.push(member);
            }
        }
        if members.len() < fields.len() {
            return Declared::Unknown;
        }
        self.check_member_locations(&members);
        let ty =
            self.types.add_struct(self.text(decl.name.span).to_owned(), decl.name.span, members);
        self.check_member_names();
        if self.check_type_limits(ty, decl.name.span) {
            Declared::Type(ty)
        } else {
            Declared::Unknown
        }
    }

    fn struct_member(&mut self, field: &Field, is_last: bool) -> Option<Member> {
        use AttributeName::*;
        let ty = self.type_tree(field.ty);
        let span = self.span(field.ty.root);
        if let TypeKind::Array { count: Count::Runtime, .. } = self.types[ty].kind {
            if !is_last {
                let message =
                    "a runtime-sized array must be the last member of its struct".to_owned();
                self.error_with_help(span, message, "move it to the end, or give it a length");
                return None;
            }
        } else if !self.check_part(ty, span, "a member of a struct") {
            return None;
        }
        let mut member = self.types.plain_member(field.name.symbol, field.name.span, ty);
        if field.attributes.is_empty() {
            return Some(member);
        }
        let allowed = [Location, Builtin, Interpolate, Align, Size, Invariant, BlendSrc, Offset];
        let allowed = &allowed[..allowed.len() - !self.is_translated as usize];
        self.allow_attributes(field.attributes, allowed, "a struct member");
        if let Some(attribute) = self.attribute(field.attributes, Offset) {
            member.offset = self.attribute_value(attribute, 0, u32::MAX).unwrap_or(0);
        }
        member.io = self.io(field.attributes, ty);
        if let Some(attribute) = self.attribute(field.attributes, Align) {
            member.align = self.member_alignment(attribute, ty).unwrap_or(member.align);
        }
        if let Some(attribute) = self.attribute(field.attributes, Size) {
            member.size = self.member_size(attribute, ty).unwrap_or(member.size);
        }
        Some(member)
    }

    fn member_alignment(&mut self, attribute: &Attribute, ty: TypeId) -> Option<u32> {
        let align = self.attribute_value(attribute, 1, u32::MAX)?;
        let least = self.types[ty].align;
        let message = if !align.is_power_of_two() {
            format!("`@align` must be a power of two, not {align}")
        } else if align < least {
            format!(
                "`@align({align})` is less than the alignment of `{}`, which is {least}",
                self.type_name(ty)
            )
        } else {
            return Some(align);
        };
        self.error(attribute.span, message);
        None
    }

    fn member_size(&mut self, attribute: &Attribute, ty: TypeId) -> Option<u32> {
        let size = self.attribute_value(attribute, 1, u32::MAX)?;
        let least = self.types[ty].size;
        let message = if self.types.is(ty, Properties::RUNTIME_SIZED) {
            "`@size` is not allowed on a runtime-sized array".to_owned()
        } else if size < least {
            format!(
                "`@size({size})` is less than the size of `{}`, which is {least}",
                self.type_name(ty)
            )
        } else {
            return Some(size);
        };
        self.error(attribute.span, message);
        None
    }

    /// Reports the repeated names of the newest struct.
    fn check_member_names(&mut self) {
        let newest = self.types.structs.len() - 1;
        for index in 0..self.types.structs[newest].members.len() {
            let declared = &self.types.structs[newest];
            let member = &declared.members.as_slice()[index];
            if let Some(first) = declared.position(member.name)
                && first != index
            {
                let error = Diagnostic::error(
                    member.span,
                    format!("the member `{}` is declared twice", self.text(member.span)),
                );
                self.report(
                    error.with_related(declared.members[first].span, "first declared here"),
                );
            }
        }
    }
}
