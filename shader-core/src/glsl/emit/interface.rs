//! Flattens a stage's inputs and outputs into the members of one struct for each direction.

use super::Emitter;
use crate::base::Id;
use crate::glsl::error::{Error, Place};
use crate::glsl::tree::{Length, Qualifiers, Storage, Variable, usage};
use crate::glsl::types::{Numeric, Scalar, Type};
use crate::glsl::{Stage, Target};
use crate::limits;

/// A member of the entry point's input or output struct.
pub struct Field {
    pub attributes: String,
    pub name: String,
    pub ty: Type,
    /// What it is copied to or from, and the type that this converts to on the way.
    pub global: String,
    pub conversion: Option<Type>,
    place: Place,
    /// The location and blend source.
    slot: Option<(u32, u32)>,
}

/// The fields of one direction, as they are collected.
struct Fields {
    list: Vec<Field>,
    storage: Storage,
    next_location: Option<u32>,
    dual_source: bool,
}

/// An input or output, or an element or member of one.
struct Part {
    global: String,
    ty: Type,
    qualifiers: Qualifiers,
    place: Place,
}

impl Emitter<'_> {
    pub(super) fn io_struct(&mut self, fields: &[Field], suffix: &str) -> String {
        if fields.is_empty() {
            return String::new();
        }
        let name =
            self.fresh(&[["Vertex", "Fragment", "Compute"][self.stage as usize], suffix].concat());
        let name = self.spelled(name);
        self.blank_line();
        self.marks.push((self.out.len(), self.place));
        self.out.extend(["struct ", &name, " {\n"]);
        for field in fields {
            self.marks.push((self.out.len(), field.place));
            self.out.extend(["    ", &field.attributes, " ", &field.name, ": "]);
            self.ty(field.ty);
            self.push(",\n");
        }
        self.push("}\n\n");
        name
    }

    pub(super) fn fields(&mut self, globals: &[Id<Variable>], storage: Storage) -> Vec<Field> {
        let dual_source =
            globals.iter().any(|&id| self.program.variables[id].qualifiers.index == Some(1));
        let mut fields = Fields { list: Vec::new(), storage, next_location: None, dual_source };
        let mut has_position = false;
        for &id in globals {
            let Variable { name, ty, qualifiers, place, usage, builtin, .. } =
                self.program.variables[id];
            // Unlike Vulkan, wgpu wants even an unread input to be written by the stage before.
            let optional = builtin.is_some()
                || (self.target == Target::Wgsl
                    && (self.stage, storage) == (Stage::Fragment, Storage::Input));
            if self.program.variables[id].storage != storage
                || (optional && usage & usage::USED == 0)
            {
                continue;
            }
            let name = self.spelled(name);
            if let Some((builtin, wgsl_type)) = builtin {
                has_position |= builtin == "position";
                fields.list.push(self.builtin_field(id, name, builtin, wgsl_type));
            } else {
                fields.next_location = qualifiers.location;
                self.flatten(&mut fields, Part { global: name, ty, qualifiers, place });
            }
        }
        if (self.stage, storage) == (Stage::Vertex, Storage::Output) && !has_position {
            let (attributes, name, global) =
                ("@builtin(position)".into(), "gl_Position".into(), "vec4f()".into());
            let ty = Type::vector(Scalar::Float, 4);
            fields.list.push(Field {
                attributes,
                name,
                ty,
                global,
                conversion: None,
                place: self.place,
                slot: None,
            });
        }
        fields.list
    }

    fn builtin_field(
        &mut self,
        id: Id<Variable>,
        name: String,
        builtin: &'static str,
        mut ty: Type,
    ) -> Field {
        let Variable { storage, place, qualifiers, .. } = self.program.variables[id];
        let mut attributes = ["@builtin(", builtin, ")"].concat();
        let mut global = name.clone();
        let mut conversion = None;
        if qualifiers.invariant && storage == Storage::Output && builtin != "position" {
            self.keep_invariant(place);
        }
        match builtin {
            "point_size" | "point_coord" | "draw_index" | "base_vertex" | "base_instance"
            | "layer" | "viewport_index" | "sample_position" => {
                self.require_spirv(&format!("`{name}`"), place)
            }
            "position" if qualifiers.invariant => attributes += " @invariant",
            "primitive_index" => self.enable(builtin),
            "sample_mask" => global += "[0]",
            "frag_depth" => attributes.insert_str(
                attributes.len() - 1,
                &self.program.depth_mode.map_or(String::new(), |mode| format!(", {mode}")),
            ),
            "clip_distances" => {
                self.enable(builtin);
                let Variable { ty: declared, extent, .. } = self.program.variables[id];
                let count =
                    self.program.elements(declared).map_or(0, |(_, count)| count).min(extent);
                ty = self.program.array_of(Type::FLOAT, Length::Fixed(count));
                global = (0..count)
                    .map(|index| format!("{name}[{index}]"))
                    .collect::<Vec<_>>()
                    .join(", ");
                conversion = Some(ty);
            }
            _ => {}
        }
        if self.program.innermost(self.program.variables[id].ty) == Type::INT {
            conversion = Some(if storage == Storage::Input { Type::INT } else { Type::UINT });
        }
        Field { attributes, name, ty, global, conversion, place, slot: None }
    }

    /// Adds a field for each scalar or vector in `part`, at consecutive locations.
    fn flatten(&mut self, fields: &mut Fields, part: Part) {
        if fields.list.len() >= limits::GLSL_FLATTENED_PARTS {
            self.fail(Error::limit(part.place, "inputs or outputs", limits::GLSL_FLATTENED_PARTS));
        }
        if self.error.is_some() {
            return;
        }
        if let Some(shape) = part.ty.lanes() {
            return self.location_field(fields, part, shape);
        }
        if let Some((ty, count)) = self.program.elements(part.ty) {
            for index in 0..count.min(limits::GLSL_FLATTENED_PARTS as u32 + 1) {
                self.flatten(
                    fields,
                    Part { global: format!("{}[{index}]", part.global), ty, ..part },
                );
            }
        }
        for index in 0..self.program.members(part.ty).len() {
            let member = self.program.members(part.ty)[index];
            let (own, outer) = (member.qualifiers, part.qualifiers);
            let qualifiers = Qualifiers {
                interpolation: own.interpolation.or(outer.interpolation),
                sampling: own.sampling.or(outer.sampling),
                invariant: own.invariant || outer.invariant,
                ..outer
            };
            fields.next_location = own.location.or(fields.next_location);
            let global = format!("{}.{}", part.global, self.spelled(member.name));
            self.flatten(fields, Part { global, ty: member.ty, qualifiers, place: member.place });
        }
    }

    fn location_field(&mut self, fields: &mut Fields, part: Part, shape: Numeric) {
        let Part { global, ty, qualifiers, place } = part;
        let Some(location) = fields.next_location else {
            return self.fail(
                Error::new(place, "this input or output has no location")
                    .help("add `layout(location = ...)`"),
            );
        };
        fields.next_location = Some(location + 1);
        let slot = Some((location, qualifiers.index.unwrap_or(0)));
        if let Some(other) = fields.list.iter().find(|other| other.slot == slot) {
            self.fail(
                Error::new(place, format!("location {location} is used twice"))
                    .related(other.place, "first used here"),
            );
        }
        if shape.scalar.bytes() == 8 {
            self.fail(Error::unsupported(place, "a 64-bit input or output"));
        }
        if shape.scalar == Scalar::Bool {
            self.fail(Error::new(place, "an input or output cannot be a `bool`"));
        }
        if qualifiers.invariant && fields.storage == Storage::Output {
            self.keep_invariant(place);
        }
        let mut attributes = format!("@location({location})");
        match (self.stage, fields.storage) {
            (Stage::Fragment, Storage::Output) if fields.dual_source => {
                self.enable("dual_source_blending");
                attributes += &format!(" @blend_src({})", qualifiers.index.unwrap_or(0));
            }
            (Stage::Vertex, Storage::Input) | (Stage::Fragment, Storage::Output) => {}
            _ => attributes += &self.interpolation(shape, &qualifiers, place),
        }
        let mut name = global.clone();
        if global.ends_with(']') || global.contains('.') {
            let fresh = self.fresh(&global.replace(['.', '['], "_").replace(']', ""));
            name = self.spelled(fresh);
        }
        fields.list.push(Field { attributes, name, ty, global, conversion: None, place, slot });
    }

    /// The attribute of a value that goes from the vertex to the fragment stage.
    fn interpolation(&mut self, shape: Numeric, qualifiers: &Qualifiers, place: Place) -> String {
        let is_integer = !shape.scalar.is_float();
        if is_integer && self.stage == Stage::Fragment && qualifiers.interpolation != Some("flat") {
            let message = format!("a fragment input of type `{}` must be `flat`", shape.glsl());
            self.fail(Error::new(place, message));
        }
        match (
            if is_integer { Some("flat") } else { qualifiers.interpolation },
            qualifiers.sampling,
        ) {
            (Some(kind @ "flat"), _) | (Some(kind @ "linear"), None) => {
                format!(" @interpolate({kind})")
            }
            (kind, Some(sampling)) => {
                format!(" @interpolate({}, {sampling})", kind.unwrap_or("perspective"))
            }
            _ => String::new(),
        }
    }

    /// WGSL's `@invariant` is for the position alone. Exact arithmetic does as much for other outputs.
    fn keep_invariant(&mut self, place: Place) {
        self.require_spirv("`invariant` on an output other than `gl_Position`", place);
        self.program.is_precise = true;
    }
}
