//! Declarations of variables and values (§var-and-value), and what each address space can hold.

use super::model::{Global, GlobalId, NamedConstant, Override, OverrideId, Stage};
use super::{Checker, DeclState, Declared};
use crate::base::{BitSet, Claims};
use crate::eval::ConstId;
use crate::lang::BindingPoint;
use crate::lang::{Access, AddressSpace};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{AttributeName, Decl, DeclId, Definition, LocalId, LocalKind};
use crate::types::{Count, Properties, TypeId, TypeKind, View};

impl Checker<'_> {
    /// The type of a declaration: as written, or else that of its initialiser, which may be abstract.
    fn definition(&mut self, name: Span, definition: &Definition) -> TypeId {
        match (definition.ty, definition.initializer) {
            (None, Some(value)) => self.value_tree(value),
            (Some(ty), None) => self.type_tree(ty),
            (Some(ty), Some(value)) => {
                let ty = self.type_tree(ty);
                self.tree(value);
                if !self.expect_value(value.root, ty) {
                    self.exprs[value.root.index()].constant = None;
                }
                ty
            }
            (None, None) => {
                self.error(name, format!("`{}` needs a type or an initial value", self.text(name)));
                TypeId::ERROR
            }
        }
    }

    fn concrete_definition(&mut self, name: Span, definition: &Definition) -> TypeId {
        let ty = self.definition(name, definition);
        match definition.initializer {
            Some(value) if self.types.is(ty, Properties::ABSTRACT) => self.concretise(value.root),
            _ => ty,
        }
    }

    /// Where to report a fault in the type of a declaration.
    fn type_span(&self, name: Span, definition: &Definition) -> Span {
        match definition.ty {
            Some(ty) => self.span(ty.root),
            None => name,
        }
    }

    fn constant(&mut self, name: Span, definition: &Definition) -> (TypeId, Option<ConstId>) {
        let ty = self.definition(name, definition);
        let value = definition.initializer.expect("the parser requires one").root;
        if ty == TypeId::ERROR {
            return (ty, None);
        }
        (ty, self.require_constant(value, "the value of a `const`"))
    }

    pub(super) fn local_declaration(&mut self, id: LocalId) {
        let local = &self.ast.locals[id];
        let (name, definition) = (local.name.span, &local.value);
        self.locals[id.index()].ty = match local.kind {
            LocalKind::Const => self.constant(name, definition).0,
            LocalKind::Var => self.local_variable(name, definition),
            _ => self.concrete_definition(name, definition),
        };
    }

    fn local_variable(&mut self, name: Span, definition: &Definition) -> TypeId {
        if !definition.template.is_empty()
            && let Some(view) = self.written_view(definition)
            && view.space != AddressSpace::Function
        {
            let span = self.span(self.ast.trees[definition.template.at(0)].root);
            self.error(
                span,
                format!("a `{}` variable must be declared at module scope", view.space),
            );
        }
        let ty = self.concrete_definition(name, definition);
        let view = View { space: AddressSpace::Function, access: Access::ReadWrite };
        let is_storable = self.types.is(ty, Properties::CONSTRUCTIBLE)
            || self.check_stored(ty, view, self.type_span(name, definition));
        if is_storable { ty } else { TypeId::ERROR }
    }

    fn written_view(&mut self, definition: &Definition) -> Option<View> {
        let template = &self.ast.trees[definition.template];
        for &tree in template {
            self.tree(tree);
        }
        if let Some(extra) = template.get(2) {
            self.error(
                self.span(extra.root),
                "`var` takes only an address space and an access mode".to_owned(),
            );
        }
        self.view(template[0].root, template.get(1).map(|access| access.root))
    }

    pub(super) fn module_const(&mut self, id: DeclId, definition: Definition) -> Declared {
        let decl = &self.ast.decls[id];
        self.allow_attributes(decl.attributes, &[], "a `const`");
        let (_, Some(value)) = self.constant(decl.name.span, &definition) else {
            return Declared::Unknown;
        };
        self.consts.push(NamedConstant { decl: id, value });
        Declared::Const(value)
    }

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

    pub(super) fn global(&mut self, id: DeclId, definition: Definition) -> Declared {
        let decl = &self.ast.decls[id];
        let ty = self.concrete_definition(decl.name.span, &definition);
        let ty = self.with_given_count(decl, ty);
        let Some(view) = self.global_view(decl, &definition, ty) else { return Declared::Unknown };
        if let Some(value) = definition.initializer {
            if view.space == AddressSpace::Private {
                self.require_stage(
                    value.root,
                    Stage::Override,
                    "the initial value of a module-scope variable",
                );
            } else {
                self.error(
                    self.span(value.root),
                    "only `private` and `function` variables can have an initial value".to_owned(),
                );
            }
        }
        let binding = self.binding_point(decl, view.space);
        let is_buffer = matches!(view.space, AddressSpace::Uniform | AddressSpace::Storage);
        let stored = if is_buffer { self.types.resource(ty) } else { ty };
        let coherent =
            binding.is_some() && self.memory_attribute(decl, AttributeName::Coherent, view.space);
        let volatile =
            binding.is_some() && self.memory_attribute(decl, AttributeName::Volatile, view.space);
        if !self.check_stored(stored, view, self.type_span(decl.name.span, &definition)) {
            return Declared::Unknown;
        }
        self.globals.push(Global {
            decl: id,
            ty,
            view,
            binding,
            initializer: definition.initializer,
            coherent,
            volatile,
            combined: self.is_translated
                && self.attribute(decl.attributes, AttributeName::Combined).is_some(),
            overrides: std::mem::take(&mut self.uses.overrides),
        });
        Declared::Global(GlobalId::new(self.globals.len() - 1))
    }

    fn global_view(&mut self, decl: &Decl, definition: &Definition, ty: TypeId) -> Option<View> {
        let name = decl.name.span;
        if definition.template.is_empty() {
            if self.types.is(self.types.resource(ty), Properties::HANDLE) {
                return Some(View { space: AddressSpace::Handle, access: Access::Read });
            }
            if ty != TypeId::ERROR {
                let help = if decl.attributes.is_empty() {
                    "write `var<private>` or `var<workgroup>`, or use `const`"
                } else {
                    "write `var<uniform>` or `var<storage>`"
                };
                self.error_with_help(
                    name,
                    format!(
                        "the module-scope variable `{}` needs an address space",
                        self.text(name)
                    ),
                    help,
                );
            }
            return None;
        }
        let view = self.written_view(definition)?;
        if view.space == AddressSpace::Function {
            let span = self.span(self.ast.trees[definition.template.at(0)].root);
            self.error_with_help(
                span,
                "a `function` variable must be declared inside a function".to_owned(),
                "use `private`",
            );
            return None;
        }
        Some(view)
    }

    fn binding_point(&mut self, decl: &Decl, space: AddressSpace) -> Option<BindingPoint> {
        use AttributeName::{Binding, Coherent, Combined, Group, Volatile};
        if !matches!(space, AddressSpace::Uniform | AddressSpace::Storage | AddressSpace::Handle) {
            if !decl.attributes.is_empty() {
                self.allow_attributes(decl.attributes, &[], &format!("a `{space}` variable"));
            }
            return None;
        }
        let allowed: &[_] = if self.is_translated {
            &[Group, Binding, Coherent, Volatile, Combined]
        } else {
            &[Group, Binding, Coherent, Volatile]
        };
        self.allow_attributes(decl.attributes, allowed, "a resource variable");
        let (Some(group), Some(binding)) =
            (self.attribute(decl.attributes, Group), self.attribute(decl.attributes, Binding))
        else {
            let message = format!(
                "the resource `{}` needs both `@group` and `@binding`",
                self.text(decl.name.span)
            );
            self.error_with_help(
                decl.name.span,
                message,
                "write them before `var`, as in `@group(0) @binding(0)`",
            );
            return None;
        };
        let (group, binding) =
            (self.attribute_value(group, 0, u32::MAX), self.attribute_value(binding, 0, u32::MAX));
        Some(BindingPoint { group: group?, binding: binding? })
    }

    /// Whether a variable with this view can hold `ty`.
    fn check_stored(&mut self, ty: TypeId, view: View, span: Span) -> bool {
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
