//! Prints the entry point. In general it copies GLSL's global inputs in, calls `main`, and copies out.

use super::Emitter;
use crate::base::Id;
use crate::glsl::error::{Error, Place};
use crate::glsl::tree::{ExprKind, Function, Length, Qualifiers, Storage, Variable, usage};
use crate::glsl::types::{Scalar, Type};
use crate::glsl::{Stage, Target};
use crate::limits;

/// A member of the entry point's input or output struct.
struct Field {
    attributes: String,
    name: String,
    ty: Type,
    /// What it is copied to or from, and the type that this converts to on the way.
    global: String,
    conversion: Option<Type>,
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

impl Emitter<'_> {
    /// Whether `main` needs nothing around it. Its builtins are then parameters, which WGSL's
    /// uniformity analysis can see through.
    pub(super) fn main_is_entry_point(&self, globals: &[Id<Variable>]) -> bool {
        let needs_wrapper = |&id: &Id<Variable>| {
            self.is_initialized_late(id)
                || self.program.variables[id].usage & usage::OUTSIDE_MAIN != 0
        };
        self.stage == Stage::Compute && !globals.iter().any(needs_wrapper)
    }

    pub(super) fn direct_entry_point(&mut self, main: Id<Function>, globals: &[Id<Variable>]) {
        let inputs = self.fields(globals, Storage::Input);
        let body = self.begin_function(main);
        self.stage_attributes();
        self.push("\nfn main(");
        for (index, field) in inputs.iter().enumerate() {
            self.out.extend([
                if index == 0 { "" } else { ", " },
                &field.attributes,
                " ",
                &field.name,
                ": ",
            ]);
            self.ty(field.ty);
        }
        self.push(") ");
        self.open();
        globals.iter().for_each(|&id| self.keep_declared(id));
        self.function_body(&body);
    }

    pub(super) fn entry_point(&mut self, globals: &[Id<Variable>]) {
        let main = self.program.main.expect("the front end has checked");
        self.place = self.program.functions[main].place;
        let (inputs, outputs) =
            (self.fields(globals, Storage::Input), self.fields(globals, Storage::Output));
        let (input_type, output_type) =
            (self.io_struct(&inputs, "Input"), self.io_struct(&outputs, "Output"));
        let input = self.fresh("input");
        let input = self.spelled(input);

        self.begin(self.program.functions[main].place);
        self.stage_attributes();
        self.push("\nfn main(");
        if !inputs.is_empty() {
            self.out.extend([&input, ": ", &input_type]);
        }
        self.push(") ");
        if !outputs.is_empty() {
            self.out.extend(["-> ", &output_type, " "]);
        }
        self.open();
        for field in &inputs {
            self.out.extend(["    ", &field.global, " = "]);
            self.converted(&[&input, ".", &field.name].concat(), field.conversion);
            self.push(";\n");
        }
        for &id in globals {
            self.keep_declared(id);
            if let (true, Some(value)) =
                (self.is_initialized_late(id), self.program.variables[id].initializer)
            {
                self.begin(self.program.variables[id].place);
                let target = self.program.read(id, self.place);
                self.prepare(value);
                self.store(target, value);
            }
        }
        self.begin(self.program.functions[main].place);
        self.line(&(self.spelled(self.program.functions[main].name) + "();"));
        for (index, field) in outputs.iter().enumerate() {
            self.out.extend(if index == 0 {
                ["    return ", &output_type, "("]
            } else {
                [", ", "", ""]
            });
            self.converted(&field.global, field.conversion);
        }
        self.push(if outputs.is_empty() { "" } else { ");\n" });
        self.close();
    }

    /// As with glslang, a resource or constant is in the SPIR-V even if nothing uses it.
    fn keep_declared(&mut self, id: Id<Variable>) {
        let Variable { name, storage, ty, .. } = self.program.variables[id];
        let prefix = match storage {
            _ if self.target != Target::Vulkan => return,
            Storage::Specialization(_) | Storage::Handle => "    _ = ",
            Storage::Uniform | Storage::Buffer | Storage::PushConstant => "    _ = &",
            _ => return,
        };
        self.push(prefix);
        self.name(name);
        self.push(if self.program.array(ty).is_some() { "[0];\n" } else { ";\n" });
    }

    fn converted(&mut self, text: &str, conversion: Option<Type>) {
        let Some(ty) = conversion else { return self.push(text) };
        self.ty(ty);
        self.out.extend(["(", text, ")"]);
    }

    fn stage_attributes(&mut self) {
        self.push("@");
        self.push(self.stage.name());
        if self.stage == Stage::Fragment && self.program.early_fragment_tests {
            self.push(" @early_depth_test(force)");
        }
        if self.stage != Stage::Compute {
            return;
        }
        for (axis, size) in self.program.workgroup_size.into_iter().enumerate() {
            self.push(if axis == 0 { " @workgroup_size(" } else { ", " });
            match size {
                Some(size)
                    if !matches!(self.program.exprs[size].kind, ExprKind::Literal { .. }) =>
                {
                    self.expr(size)
                }
                _ => {
                    self.out +=
                        &size.and_then(|size| self.program.integer(size)).unwrap_or(1).to_string()
                }
            }
        }
        self.push(")");
    }

    fn io_struct(&mut self, fields: &[Field], suffix: &str) -> String {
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

    fn fields(&mut self, globals: &[Id<Variable>], storage: Storage) -> Vec<Field> {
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
                self.flatten(&mut fields, name, ty, &qualifiers, place);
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

    /// Adds a field for each scalar or vector in `global`, at consecutive locations.
    fn flatten(
        &mut self,
        fields: &mut Fields,
        global: String,
        ty: Type,
        qualifiers: &Qualifiers,
        place: Place,
    ) {
        if fields.list.len() >= limits::GLSL_FLATTENED_PARTS {
            self.fail(Error::limit(place, "inputs or outputs", limits::GLSL_FLATTENED_PARTS));
        }
        if self.error.is_some() {
            return;
        }
        if ty.lanes().is_some() {
            return self.location_field(fields, global, ty, qualifiers, place);
        }
        if let Some((element, count)) = self.program.elements(ty) {
            for index in 0..count.min(limits::GLSL_FLATTENED_PARTS as u32 + 1) {
                self.flatten(fields, format!("{global}[{index}]"), element, qualifiers, place);
            }
        }
        for index in 0..self.program.members(ty).len() {
            let member = self.program.members(ty)[index];
            let interpolation = member.qualifiers.interpolation.or(qualifiers.interpolation);
            let sampling = member.qualifiers.sampling.or(qualifiers.sampling);
            fields.next_location = member.qualifiers.location.or(fields.next_location);
            let global = format!("{global}.{}", self.spelled(member.name));
            self.flatten(
                fields,
                global,
                member.ty,
                &Qualifiers { interpolation, sampling, ..*qualifiers },
                member.place,
            );
        }
    }

    fn location_field(
        &mut self,
        fields: &mut Fields,
        global: String,
        ty: Type,
        qualifiers: &Qualifiers,
        place: Place,
    ) {
        let (Some(location), Type::Numeric(shape)) = (fields.next_location, ty) else {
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
        let mut attributes = format!("@location({location})");
        let is_flat = !matches!(shape.scalar, Scalar::Float | Scalar::Half);
        match (self.stage, fields.storage, qualifiers.interpolation, qualifiers.sampling) {
            (Stage::Fragment, Storage::Output, ..) if fields.dual_source => {
                self.enable("dual_source_blending");
                attributes += &format!(" @blend_src({})", qualifiers.index.unwrap_or(0));
            }
            (Stage::Vertex, Storage::Input, ..) | (Stage::Fragment, Storage::Output, ..) => {}
            (_, _, Some("flat"), _) => attributes += " @interpolate(flat)",
            (Stage::Vertex, ..) if is_flat => attributes += " @interpolate(flat)",
            _ if is_flat => self.fail(Error::new(
                place,
                format!("a fragment input of type `{}` must be `flat`", shape.glsl()),
            )),
            (_, _, kind, Some(sampling)) => {
                attributes +=
                    &format!(" @interpolate({}, {sampling})", kind.unwrap_or("perspective"))
            }
            (_, _, Some("linear"), None) => attributes += " @interpolate(linear)",
            _ => {}
        }
        let mut name = global.clone();
        if global.ends_with(']') || global.contains('.') {
            let fresh = self.fresh(&global.replace(['.', '['], "_").replace(']', ""));
            name = self.spelled(fresh);
        }
        fields.list.push(Field { attributes, name, ty, global, conversion: None, place, slot });
    }
}
