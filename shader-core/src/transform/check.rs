//! Refuses transforms that do not fit the shader.

use super::plan::{Plan, Supply};
use super::{BindingPoint, HostData, VertexBuffer};
use crate::lang::{Scalar, ShaderStage};
use crate::sema::Model;
use crate::sema::model::{EntryPoint, InterfaceItem};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::DeclId;
use crate::types::{Properties, TypeKind};

type Result = std::result::Result<(), Box<Diagnostic>>;

fn refuse(span: Span, message: String, help: &str) -> Result {
    Err(Box::new(Diagnostic::error(span, message).with_help(help)))
}

impl Plan {
    pub fn check(&self, model: &Model, entry: &EntryPoint) -> Result {
        if entry.stage == ShaderStage::Vertex && !self.transforms.pull_vertices.is_empty() {
            for input in entry.inputs.iter().filter(|input| input.io.location.is_some()) {
                self.check_pulled_input(model, input)?;
            }
        }
        for &id in entry.reach.globals.iter().filter(|_| self.transforms.combine_samplers) {
            let global = &model.globals[id];
            if let TypeKind::BindingArray { element, .. } = model.types.kind(global.ty)
                && model.types.is(element, Properties::HANDLE)
            {
                let message =
                    "`combine_samplers` cannot pair the elements of a binding array".to_owned();
                return refuse(
                    model.ast.decls[global.decl].name.span,
                    message,
                    "bind them separately",
                );
            }
        }
        self.check_points(model, entry)
    }

    fn check_pulled_input(&self, model: &Model, input: &InterfaceItem) -> Result {
        let (name, buffers) = (model.symbol_text(input.name), &self.transforms.pull_vertices);
        let attributes = buffers.iter().flat_map(|buffer| &buffer.attributes);
        let count = attributes.filter(|it| Some(it.location) == input.io.location).count();
        let (Some((buffer, attribute)), 1) = (self.attribute(input), count) else {
            let message = format!("`pull_vertices` has {count} attributes for the input `{name}`");
            return refuse(input.span, message, "each `@location` needs exactly one");
        };
        let VertexBuffer { stride, attributes, .. } = &buffers[buffer];
        let (format, offset) = (attributes[attribute].format, attributes[attribute].offset);
        let wanted =
            input.ty.component().map(|it| if it == Scalar::F16 { Scalar::F32 } else { it });
        let (size, format_name) = (format.size(), format.name());
        let problem = if wanted != Some(format.scalar()) {
            format!("its format `{format_name}` gives `{}`", format.scalar())
        } else if stride % 4 != 0 {
            format!("its buffer's stride of {stride} is not a multiple of 4")
        } else if offset % size.min(4) != 0 {
            format!("its offset of {offset} is not a multiple of {}", size.min(4))
        } else if *stride != 0 && offset.saturating_add(size) > *stride {
            format!("`{format_name}` at offset {offset} passes the stride of {stride}")
        } else {
            return Ok(());
        };
        let message = format!("`pull_vertices` cannot feed the input `{name}`: {problem}");
        refuse(input.span, message, "vertex buffers follow WebGPU's rules")
    }

    /// No two things that an entry point uses may end up at one point.
    fn check_points(&self, model: &Model, entry: &EntryPoint) -> Result {
        let name_of = |decl: DeclId| model.ast.decls[decl].name.span;
        let function = name_of(model.functions[entry.function].decl);
        let mut users: Vec<(BindingPoint, String, Span)> = Vec::new();
        for index in self.slots_used(entry) {
            let slot = self.slots[index];
            let span = name_of(model.globals[slot.global].decl);
            users.push((slot.point, format!("`{}`", model.text(span)), span));
            for point in slot.parts.into_iter().flatten() {
                users.push((point, format!("a part of `{}`", model.text(span)), span));
            }
        }
        let mut add =
            |point, name: &str| users.push((point, format!("the buffer of `{name}`"), function));
        for (index, buffer) in self.transforms.pull_vertices.iter().enumerate() {
            if self.pulls_from(entry, index) {
                add(buffer.point, "pull_vertices");
            }
        }
        for (supply, name) in
            Supply::ALL.into_iter().zip(["first_index_offset", "clamp_frag_depth"])
        {
            if let Some(HostData::Uniform(point)) = self.source_for(entry, supply) {
                add(point, name);
            }
        }
        if let Some(point) = self.lengths_used(entry) {
            add(point, "array_lengths");
        }
        let keys =
            super::plan::sorted(users.iter().map(|(at, ..)| (at.group, at.binding)).collect());
        let mut first_users = vec![None; keys.len()];
        for (point, name, span) in &users {
            let first =
                &mut first_users[keys.partition_point(|key| *key < (point.group, point.binding))];
            if let Some(other) = first.replace(name) {
                let entry = model.text(function);
                let message = format!("`{entry}` would have both {other} and {name} at `{point}`");
                return refuse(*span, message, "move one of them to a free binding point");
            }
        }
        Ok(())
    }
}
