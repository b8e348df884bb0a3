//! Refuses transforms that do not fit the shader.

use super::numbers::Pairs;
use super::plan::{Added, Plan, Supply};
use crate::lang::{Scalar, ShaderStage};
use crate::sema::Model;
use crate::sema::model::{EntryPoint, InterfaceItem};
use crate::source::{Diagnostic, Span};
use crate::transform::{BindingPoint, VertexAttribute};
use crate::types::{Properties, TypeKind};

type Result = std::result::Result<(), Box<Diagnostic>>;

/// Something at a binding point. Messages call it the prefix and then the name.
struct User<'a> {
    point: BindingPoint,
    prefix: &'static str,
    name: &'a str,
    span: Span,
}

fn refuse(span: Span, message: String, help: &str) -> Result {
    Err(Box::new(Diagnostic::error(span, message).with_help(help)))
}

impl Plan {
    pub fn check(&self, model: &Model, entry: &EntryPoint) -> Result {
        let pulls = entry.stage == ShaderStage::Vertex && !self.transforms.pull_vertices.is_empty();
        for input in &entry.inputs {
            if pulls && input.io.location.is_some() {
                self.check_pulled_input(model, input)?;
            }
        }
        for &id in &entry.reach.globals {
            let global = &model.globals[id];
            if self.transforms.combine_samplers
                && let TypeKind::BindingArray { element, .. } = model.types.kind(global.ty)
                && model.types.is(element, Properties::HANDLE)
            {
                let message = "`combine_samplers` cannot pair the elements of a binding array";
                let span = model.ast.decls[global.decl].name.span;
                return refuse(span, message.to_owned(), "bind them separately");
            }
        }
        self.check_points(model, entry)
    }

    fn check_pulled_input(&self, model: &Model, input: &InterfaceItem) -> Result {
        let (name, attributes) = (model.symbol_text(input.name), self.attributes(input));
        let [(buffer, VertexAttribute { format, offset, .. })] = attributes[..] else {
            let count = attributes.len();
            let message = format!("`pull_vertices` has {count} attributes for the input `{name}`");
            return refuse(input.span, message, "each `@location` needs exactly one");
        };
        let (stride, size) = (self.transforms.pull_vertices[buffer].stride, format.size());
        let problem = match input.ty.component() {
            Some(scalar)
                if scalar != format.scalar()
                    && (scalar, format.scalar()) != (Scalar::F16, Scalar::F32) =>
            {
                format!("its format `{format}` gives `{}`", format.scalar())
            }
            _ if stride % 4 != 0 => {
                format!("its buffer's stride of {stride} is not a multiple of 4")
            }
            _ if offset % size.min(4) != 0 => {
                format!("its offset of {offset} is not a multiple of {}", size.min(4))
            }
            _ if stride != 0 && offset.saturating_add(size) > stride => {
                format!("`{format}` at offset {offset} passes the stride of {stride}")
            }
            _ => return Ok(()),
        };
        let message = format!("`pull_vertices` cannot feed the input `{name}`: {problem}");
        refuse(input.span, message, "vertex buffers follow WebGPU's rules")
    }

    /// No two things that an entry point uses may end up at one point.
    fn check_points(&self, model: &Model, entry: &EntryPoint) -> Result {
        // In GLSL resources can share a binding, so only a transform can cause a clash.
        if model.source.is_translated() && self.transforms.names().is_empty() {
            return Ok(());
        }
        let function = model.entry_span(entry);
        let (users, mut points) = (self.users(model, entry, function), Vec::new());
        for user in &users {
            points.push(user.point.pair());
        }
        let (points, mut first_users) = (Pairs::new(points), vec![usize::MAX; users.len()]);
        for (index, User { point, prefix, name, span }) in users.iter().enumerate() {
            let first = &mut first_users[points.rank(point.pair())];
            if let Some(User { prefix: other_prefix, name: other, .. }) = users.get(*first) {
                let message = format!(
                    "`{}` would have both {other_prefix}`{other}` and {prefix}`{name}` at `{point}`",
                    model.text(function)
                );
                return refuse(*span, message, "move one of them to a free binding point");
            }
            *first = index;
        }
        Ok(())
    }

    fn users<'a>(&self, model: &'a Model, entry: &EntryPoint, function: Span) -> Vec<User<'a>> {
        let mut users = Vec::new();
        for &index in &self.slots_used(entry) {
            let slot = self.slots[index];
            let span = model.ast.decls[model.globals[slot.global].decl].name.span;
            let name = model.text(span);
            users.push(User { point: slot.point, prefix: "", name, span });
            if let Some(parts) = &slot.parts {
                for &point in parts {
                    users.push(User { point, prefix: "a part of ", name, span });
                }
            }
        }
        for &(added, point) in &self.added {
            let name = match added {
                Added::VertexBuffer(_) => "pull_vertices",
                Added::Supply(Supply::FirstIndex) => "first_index_offset",
                Added::Supply(Supply::DepthRange) => "clamp_frag_depth",
                Added::Lengths => "array_lengths",
            };
            if self.needs(model, entry, added) {
                users.push(User { point, prefix: "the buffer of ", name, span: function });
            }
        }
        users
    }
}
