//! Override declarations, and the ids of their specialisation constants (§override-decls).

use super::model::{Override, OverrideId, Stage};
use super::{Checker, DeclState, Declared};
use crate::base::{BitSet, Claims};
use crate::source::Diagnostic;
use crate::syntax::ast::{AttributeName, DeclId, Definition};
use crate::types::TypeKind;

impl Checker<'_> {
    pub(super) fn override_declaration(&mut self, id: DeclId, definition: Definition) -> Declared {
        let decl = &self.ast.decls[id];
        self.allow_attributes(decl.attributes, &[AttributeName::Id], "an override");
        let attribute = self.attribute(decl.attributes, AttributeName::Id);
        let explicit_id = attribute
            .and_then(|id| self.attribute_value(id, 0, u16::MAX.into()))
            .map(|id| id as u16);
        let ty = self.concrete_definition(decl.name.span, &definition);
        if let Some(value) = definition.initializer {
            self.require_stage(value.root, Stage::Override, "the default of an override");
        }
        match self.types.kind(ty) {
            TypeKind::Scalar(_) => {}
            TypeKind::Error => return Declared::Unknown,
            _ => {
                let message = format!("an override must be a scalar, not `{}`", self.type_name(ty));
                self.error_with_help(
                    self.type_span(decl.name.span, &definition),
                    message,
                    "declare one override for each component",
                );
                return Declared::Unknown;
            }
        }
        let overrides = std::mem::take(&mut self.uses.overrides);
        let initializer = definition.initializer;
        self.overrides.push(Override {
            decl: id,
            ty,
            explicit_id,
            spec_id: 0,
            is_set_spec_id: None,
            initializer,
            overrides,
        });
        Declared::Override(OverrideId::new(self.overrides.len() - 1))
    }

    /// Checks that each `@id` is unique, and gives the other overrides the lowest free ids.
    pub(super) fn number_overrides(&mut self) {
        if self.overrides.is_empty() {
            return;
        }
        let as_override = |state: &DeclState| {
            if let Declared::Override(id) = state.meaning { Some(id) } else { None }
        };
        let in_source_order: Vec<_> = self.declared.iter().filter_map(as_override).collect();
        let mut taken = BitSet::new((1 << 16) + 2 * self.overrides.len());
        let mut owners = Claims::default();
        for &id in &in_source_order {
            let Override { explicit_id: Some(number), decl, .. } = self.overrides[id] else {
                continue;
            };
            taken.insert(number.into());
            if let Some(earlier) = owners.claim(number.into(), decl)
                && !self.is_translated
            {
                let id_of = |decl: DeclId| {
                    self.attribute(self.ast.decls[decl].attributes, AttributeName::Id)
                        .expect("it has an id")
                        .span
                };
                let error =
                    Diagnostic::error(id_of(decl), format!("two overrides have the id {number}"));
                self.report(error.with_related(id_of(earlier), "first used here"));
            }
        }
        let mut free = (0..).filter(|&number| !taken.contains(number as usize));
        for &id in &in_source_order {
            self.overrides[id].spec_id = self.overrides[id]
                .explicit_id
                .map(u32::from)
                .or_else(|| free.next())
                .expect("ids never run out");
        }
        for &id in &in_source_order {
            if !self.overrides[id].overrides.is_empty() {
                self.overrides[id].is_set_spec_id = free.next();
            }
        }
    }
}
