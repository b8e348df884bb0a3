//! Loads and stores of places whose stored type is not the type of their value.
//!
//! These are rare, so they are put together as strings. The indices in a place have no effects by
//! now, and its text may be repeated.

use super::Emitter;
use super::layout::{Form, Layout};
use super::naming::as_name;
use crate::base::Id;
use crate::glsl::error::Error;
use crate::glsl::tree::{ExprId, ExprKind};
use crate::glsl::types::{Scalar, Type};
use crate::limits;

/// Which way a conversion goes.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Load,
    Store,
}

impl Emitter<'_> {
    /// The layout of a place that is reached through a converted type. A place without one is
    /// printed as a part of its base's value.
    pub(super) fn stored(&self, id: ExprId) -> Option<Id<Layout>> {
        let base = match self.program.exprs[id].kind {
            ExprKind::Variable(variable) => {
                return *self.layouts.of_variable.get(variable.index())?;
            }
            ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => {
                base
            }
            _ => return None,
        };
        let expr = &self.program.exprs[id];
        match (&self.layouts.all[self.stored(base)?].form, expr.kind) {
            (Form::Struct(members), ExprKind::Member(_, index)) => Some(members[index as usize]),
            (_, ExprKind::Swizzle(..)) if !expr.ty.lanes()?.is_scalar() => None,
            (Form::Array { element, .. }, _) => Some(*element),
            _ => None,
        }
    }

    pub(super) fn form(&self, id: ExprId) -> Option<&Form> {
        Some(&self.layouts.all[self.stored(id)?].form)
    }

    /// The text of a place that has a layout, without any conversion.
    pub(super) fn location(&mut self, id: ExprId) -> String {
        let Some((base, layout)) =
            self.program.base(id).and_then(|base| Some((base, self.stored(base)?)))
        else {
            return self
                .spelled(self.program.variables[self.program.root(id).expect("a place")].name);
        };
        let text = self.location(base);
        if let ExprKind::Member(_, index) = self.program.exprs[id].kind {
            return text + "." + self.member_name(self.program.exprs[base].ty, index as usize);
        }
        let index = self.index_text(id);
        self.element(&text, layout, &index).0
    }

    fn member_name(&self, ty: Type, index: usize) -> &str {
        self.program.names.text(self.program.members(ty)[index].name)
    }

    /// The index that selects an element or a single component.
    fn index_text(&mut self, id: ExprId) -> String {
        match self.program.exprs[id].kind {
            ExprKind::Index(_, index) => self.text_of(index),
            ExprKind::Swizzle(_, components) => components[0].to_string(),
            _ => unreachable!("a member has no index"),
        }
    }

    /// An element of a stored array, vector or matrix. The layout stays if it says the same of both.
    fn element(&self, text: &str, layout: Id<Layout>, index: &str) -> (String, Id<Layout>) {
        match self.layouts.all[layout].form {
            Form::Array { element, padded: true } => (format!("{text}[{index}].value"), element),
            Form::Array { element, .. } => (format!("{text}[{index}]"), element),
            _ => (format!("{text}[{index}]"), layout),
        }
    }

    /// The parts of a stored array or struct: how the value and the location name each, and its layout.
    fn parts(&mut self, layout: Id<Layout>) -> Vec<(String, String, Id<Layout>)> {
        let Layout { ty, ref form, atomic_parts, .. } = self.layouts.all[layout];
        if atomic_parts > limits::GLSL_FLATTENED_PARTS as u64 {
            self.fail(Error::limit(
                self.place,
                "parts in a copy of atomics",
                limits::GLSL_FLATTENED_PARTS,
            ));
            return Vec::new();
        }
        if let Form::Struct(members) = form {
            let member = |(index, &layout): (usize, &Id<Layout>)| {
                let suffix = format!(".{}", self.member_name(ty, index));
                (suffix.clone(), suffix, layout)
            };
            return members.iter().enumerate().map(member).collect();
        }
        let element = |index: u32| {
            let (suffix, layout) = self.element("", layout, &index.to_string());
            (format!("[{index}]"), suffix, layout)
        };
        (0..self.program.elements(ty).map_or(0, |(_, count)| count)).map(element).collect()
    }

    pub(super) fn load(&mut self, location: &str, layout: Id<Layout>) -> String {
        self.convert(location, layout, Way::Load)
    }

    fn convert(&mut self, text: &str, layout: Id<Layout>, way: Way) -> String {
        let Layout { ty, atomic_parts, .. } = self.layouts.all[layout];
        match (self.layouts.all[layout].form.clone(), way) {
            (Form::Plain, _) => text.into(),
            (Form::Atomic, _) => format!("atomicLoad(&{text})"),
            (Form::Bool, Way::Load) => format!("{}({text})", self.type_text(ty)),
            (Form::Bool, Way::Store) => format!("{}({text})", self.layouts.all[layout].text),
            (Form::Transposed(inner), Way::Load) => {
                format!("transpose({})", self.convert(text, inner, way))
            }
            (Form::Transposed(inner), Way::Store) => {
                self.convert(&format!("transpose({text})"), inner, way)
            }
            // Atomics cannot be passed to a function.
            _ if atomic_parts > 0 => self.part_by_part(text, layout, way),
            _ => format!("{}({text})", self.converter(layout, way)),
        }
    }

    fn part_by_part(&mut self, text: &str, layout: Id<Layout>, way: Way) -> String {
        let mut arguments = Vec::new();
        for (in_value, in_location, part) in self.parts(layout) {
            let suffix = if way == Way::Load { in_location } else { in_value };
            arguments.push(self.convert(&format!("{text}{suffix}"), part, way));
        }
        let result = match way {
            Way::Load => self.type_text(self.layouts.all[layout].ty),
            Way::Store => self.layouts.all[layout].text.clone(),
        };
        format!("{result}({})", arguments.join(", "))
    }

    /// The function that converts a whole array or struct.
    fn converter(&mut self, layout: Id<Layout>, way: Way) -> String {
        let ty = self.layouts.all[layout].ty;
        let (value, stored) = (self.type_text(ty), self.layouts.all[layout].text.clone());
        let (verb, from, to) =
            if way == Way::Load { ("load", &stored, &value) } else { ("store", &value, &stored) };
        // A square matrix has the same stored type whichever way round it lies.
        let key = format!("{verb} {}", layout.index());
        self.helper(&format!("{verb}_{}", as_name(&value)), key, &mut |emitter, name| {
            let header = format!("fn {name}(source_: {from}) -> {to}");
            let Some((_, count)) = emitter.program.elements(ty) else {
                return format!(
                    "{header} {{\n    return {};\n}}",
                    emitter.part_by_part("source_", layout, way)
                );
            };
            let (location, element) =
                emitter.element(if way == Way::Load { "source_" } else { "result_" }, layout, "i");
            let copy = match way {
                Way::Load => format!("result_[i] = {}", emitter.convert(&location, element, way)),
                Way::Store => {
                    format!("{location} = {}", emitter.convert("source_[i]", element, way))
                }
            };
            let repeat = format!("for (var i = 0; i < {count}; i++) {{\n        {copy};\n    }}");
            format!("{header} {{\n    var result_: {to};\n    {repeat}\n    return result_;\n}}")
        })
    }

    /// Stores to `target` if that needs a conversion, and says whether it did.
    pub(super) fn store_converted(&mut self, target: ExprId, value: ExprId) -> bool {
        let base = self.program.base(target);
        let matrix = base.and_then(|column| self.program.base(column));
        let (location, layout) = if let Some(layout) = self.stored(target) {
            if matches!(self.layouts.all[layout].form, Form::Plain) {
                return false;
            }
            (self.location(target), layout)
        } else if let Some(vector) =
            base.filter(|&vector| matches!(self.form(vector), Some(Form::Bool)))
        {
            let (vector, index, value) =
                (self.location(vector), self.index_text(target), self.text_of(value));
            self.line(&format!("{vector}[{index}] = {}({value});", Scalar::Uint.wgsl()));
            return true;
        } else if let (Some(column), Some(matrix)) = (base, matrix)
            && let Some(&Form::Transposed(inner)) = self.form(matrix)
        {
            let (matrix, row, column) =
                (self.location(matrix), self.index_text(target), self.index_text(column));
            let (row, layout) = self.element(&matrix, inner, &row);
            self.element(&row, layout, &column)
        } else {
            return false;
        };
        let Layout { ref form, atomic_parts, .. } = self.layouts.all[layout];
        if atomic_parts > 0 && !matches!(form, Form::Atomic) {
            self.spill(value);
        }
        let value = self.text_of(value);
        self.store_text(&location, layout, &value);
        true
    }

    fn store_text(&mut self, location: &str, layout: Id<Layout>, value: &str) {
        if let Form::Atomic = self.layouts.all[layout].form {
            self.line(&format!("atomicStore(&{location}, {value});"));
        } else if self.layouts.all[layout].atomic_parts > 0 {
            for (in_value, in_location, part) in self.parts(layout) {
                self.store_text(
                    &format!("{location}{in_location}"),
                    part,
                    &format!("{value}{in_value}"),
                );
            }
        } else {
            let converted = self.convert(value, layout, Way::Store);
            self.line(&format!("{location} = {converted};"));
        }
    }
}
