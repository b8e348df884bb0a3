//! Builds a [`Reflection`] from the checker's model.
//!
//! The model may be that of a shader with errors. Whatever has the error type is left out, and so
//! is what contains it.

mod comments;
mod entry_points;
mod features;
mod transforms;
mod types;

use super::{
    Binding, BindingCount, Constant, Declaration, Expression, Immediate, Origin, Override,
    Reflection, Value,
};
use crate::eval::ConstId;
use crate::lang::AddressSpace;
use crate::module::Module;
use crate::options::{Options, UnsetOverrides};
use crate::pipeline::{Pipeline, Samplings};
use crate::sema::Model;
use crate::sema::model::OverrideId;
use crate::source::{Diagnostic, Diagnostics, Span};
use crate::syntax::ast::{DeclId, DeclKind, Tree};
use crate::types::{Count, TypeKind};

impl Module {
    /// Describes the interface that compiling with `options` gives. It runs the pipeline-creation
    /// checks.
    pub fn reflect(&self, options: &Options) -> Result<Reflection, Diagnostics> {
        let pipeline = self.pipeline(options)?;
        let samplings = Samplings::new(&self.model).map_err(|error| self.report(*error))?;
        let mut builder = Builder::as_written(&self.model, Some(&pipeline), &samplings, options);
        if let Some(error) = builder.undescribed_resource() {
            return Err(self.report(error));
        } else if let Some(plan) = &pipeline.plan {
            builder.apply_plan(plan, &pipeline.entry_points);
        }
        Ok(builder.reflection)
    }

    /// Describes what is sound in a module that has errors, or whose pipeline checks fail, for
    /// tools that carry on.
    ///
    /// It has every entry point, and leaves out the overrides that `options` would give a value.
    pub fn outline(&self, options: &Options) -> Reflection {
        let samplings = Samplings::new(&self.model).unwrap_or_default();
        Builder::as_written(&self.model, None, &samplings, options).reflection
    }
}

#[derive(Clone, Copy)]
enum Item {
    Global(usize),
    Override(OverrideId),
    Constant(DeclId, ConstId),
    Other,
}

struct Builder<'a> {
    model: &'a Model,
    pipeline: Option<&'a Pipeline<'a>>,
    options: &'a Options,
    reflection: Reflection,
    /// By `StructId`.
    struct_positions: Vec<Option<usize>>,
    /// By `GlobalId`: the position among the bindings or the immediates.
    global_positions: Vec<Option<usize>>,
    /// By `OverrideId`.
    override_positions: Vec<Option<usize>>,
    /// How many numbers of arrays and structs have been counted.
    numbers: usize,
}

impl<'a> Builder<'a> {
    /// Describes the module before any transform.
    fn as_written(
        model: &'a Model,
        pipeline: Option<&'a Pipeline<'a>>,
        samplings: &Samplings,
        options: &'a Options,
    ) -> Self {
        let mut builder = Builder {
            model,
            pipeline,
            options,
            reflection: Reflection::default(),
            struct_positions: Vec::new(),
            global_positions: vec![None; model.globals.len()],
            override_positions: vec![None; model.overrides.len()],
            numbers: 0,
        };
        builder.add_structs();
        // The model's lists are in dependency order, and ours in that of the source.
        let mut items = vec![Item::Other; model.ast.decls.len()];
        for (index, global) in model.globals.iter().enumerate() {
            items[global.decl.index()] = Item::Global(index);
        }
        for (index, item) in model.overrides.iter().enumerate() {
            items[item.decl.index()] = Item::Override(OverrideId::new(index));
        }
        for constant in &model.consts {
            items[constant.decl.index()] = Item::Constant(constant.decl, constant.value);
        }
        for item in items {
            match item {
                Item::Global(index) => builder.global_positions[index] = builder.add_global(index),
                Item::Override(id) => {
                    builder.override_positions[id.index()] = builder.add_override(id)
                }
                Item::Constant(decl, value) => builder.add_constant(decl, value),
                Item::Other => {}
            }
        }
        builder.add_entry_points(samplings);
        builder
    }

    /// A translated shader can have a resource that no [`Resource`](super::Resource) describes.
    fn undescribed_resource(&self) -> Option<Diagnostic> {
        let mut globals = self.model.globals.iter().zip(&self.global_positions);
        let (global, _) = globals.find(|(global, at)| global.binding.is_some() && at.is_none())?;
        let message = "this resource has a type that WGSL lacks, so it cannot be described";
        let error = Diagnostic::error(self.model.ast.decls[global.decl].name.span, message);
        Some(error.with_note("the shader can still be compiled to SPIR-V"))
    }

    fn add_global(&mut self, index: usize) -> Option<usize> {
        let global = &self.model.globals[index];
        if global.view.space == AddressSpace::Immediate {
            let immediate =
                Immediate { ty: self.ty(global.ty)?, declaration: self.declaration(global.decl) };
            self.reflection.immediates.push(immediate);
            return Some(self.reflection.immediates.len() - 1);
        }
        let point = global.binding?;
        let binding = Binding {
            resource: self.resource(self.model.types.resource(global.ty), global.view)?,
            is_combined: false,
            external: None,
            declaration: self.declaration(global.decl),
            group: point.group,
            binding: point.binding,
            count: match self.model.types.kind(global.ty) {
                TypeKind::BindingArray { count: Count::Constant(count), .. } => {
                    BindingCount::Fixed(count)
                }
                TypeKind::BindingArray { .. } => BindingCount::Unbounded,
                _ => BindingCount::Single,
            },
        };
        self.reflection.bindings.push(binding);
        Some(self.reflection.bindings.len() - 1)
    }

    fn add_override(&mut self, id: OverrideId) -> Option<usize> {
        let item = &self.model.overrides[id];
        if let Some(value) = self.pipeline.and_then(|pipeline| pipeline.override_value(id)) {
            self.add_constant(item.decl, value);
            return None;
        }
        let (name, number) =
            (self.model.decl_name(item.decl), item.explicit_id.map(|id| id.to_string()));
        let is_given = |(key, _): &(String, f64)| key == name || Some(key) == number.as_ref();
        if self.options.unset_overrides == UnsetOverrides::UseDefault
            || self.options.overrides.iter().any(is_given)
        {
            return None;
        }
        let item = Override {
            scalar: types::scalar(item.ty.component()?),
            declaration: self.linked_declaration(item.decl),
            id: item.spec_id,
            has_explicit_id: item.explicit_id.is_some(),
            default: item.initializer.map(|tree| self.expression(tree)),
            is_set_id: item.is_set_spec_id,
        };
        self.reflection.overrides.push(item);
        Some(self.reflection.overrides.len() - 1)
    }

    fn add_constant(&mut self, decl: DeclId, value: ConstId) {
        if self.has_room_for(value)
            && let Some((ty, value)) = self.constant(value)
        {
            self.reflection.constants.push(Constant {
                declaration: self.declaration(decl),
                ty,
                value,
            });
        }
    }

    fn expression(&self, tree: Tree) -> Expression {
        let constant = self
            .pipeline
            .map_or(self.model.expr(tree.root).constant, |pipeline| pipeline.constant(tree.root));
        let value: Option<Value> =
            constant.and_then(|constant| self.constant(constant)).map(|(_, value)| value);
        Expression { text: self.model.text(self.model.ast.exprs[tree.root].span).to_owned(), value }
    }

    fn declaration(&self, id: DeclId) -> Declaration {
        let decl = &self.model.ast.decls[id];
        // What follows a closing brace is about something else.
        let has_body = matches!(decl.kind, DeclKind::Struct(_) | DeclKind::Function(_));
        self.named(decl.name.span, decl.span.start, (!has_body).then_some(decl.span.end))
    }

    /// For entry points and overrides, which the host must call by their name in the compiled text.
    fn linked_declaration(&self, id: DeclId) -> Declaration {
        Declaration { name: self.model.decl_name(id).to_owned(), ..self.declaration(id) }
    }

    /// A declaration that starts at `start`, and may have a comment after `end`.
    fn named(&self, name: Span, start: u32, end: Option<u32>) -> Declaration {
        let source = &self.model.source;
        let (file_id, span) = source.locate(name);
        let file = &source.files()[file_id];
        let (whole_file, whole) = source.locate(Span { start, end: end.unwrap_or(name.end) });
        let docs = if whole_file == file_id {
            comments::around(&file.text, whole, end.is_some())
        } else {
            String::new()
        };
        Declaration {
            name: source.written_name(name).to_owned(),
            docs,
            origin: Origin { file: file.name.clone(), start: span.start, end: span.end },
        }
    }
}
