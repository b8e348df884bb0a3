//! Declarations of variables and values (§var-and-value).

use super::model::{Global, GlobalId, NamedConstant, Stage};
use super::{Checker, Declared};
use crate::eval::ConstId;
use crate::lang::{Access, AddressSpace, BindingPoint};
use crate::source::Span;
use crate::syntax::ast::{AttributeName, Decl, DeclId, Definition, LocalId, LocalKind};
use crate::types::{Properties, TypeId, View};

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

    pub(super) fn concrete_definition(&mut self, name: Span, definition: &Definition) -> TypeId {
        let ty = self.definition(name, definition);
        match definition.initializer {
            Some(value) if self.types.is(ty, Properties::ABSTRACT) => self.concretise(value.root),
            _ => ty,
        }
    }

    /// Where to report a fault in the type of a declaration.
    pub(super) fn type_span(&self, name: Span, definition: &Definition) -> Span {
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
}
