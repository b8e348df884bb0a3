//! Prints structs, and the variables and constants at module scope.

use super::Emitter;
use crate::base::Id;
use crate::glsl::error::{Error, Place};
use crate::glsl::names::Name;
use crate::glsl::tree::{Length, Storage, Variable, flag, usage};
use crate::glsl::types::{Dimension, Image, ImageClass, Scalar, Type};
use crate::glsl::{SAMPLER_BINDING_OFFSET, Stage, Target};
use crate::lang::TexelFormat;

impl Emitter<'_> {
    pub(super) fn struct_declaration(&mut self, id: u32) {
        let ty = Type::Struct(id);
        self.blank_line();
        self.begin(self.program.structs[id as usize].place);
        self.push("struct ");
        self.ty(ty);
        self.push(" ");
        self.open();
        if let Some(body) = self.layouts.declared[id as usize].take() {
            self.push(&body);
        } else {
            for index in 0..self.program.members(ty).len() {
                let member = self.program.members(ty)[index];
                self.start_line();
                self.name(member.name);
                self.push(": ");
                self.ty(member.ty);
                self.push(",\n");
            }
        }
        self.close();
        // Members may have been reordered or renamed, so the comments among them would mislead.
        let place = self.place;
        self.skip_comments(Place { start: place.end, ..place });
    }

    fn skip_comments(&mut self, until: Place) {
        while let [comment, rest @ ..] = self.comments
            && until.file == 0
            && comment.start < until.start
        {
            self.comments = rest;
        }
    }

    /// Whether a global's initializer must run when the entry point starts.
    pub(super) fn is_initialized_late(&self, id: Id<Variable>) -> bool {
        let Variable { storage, initializer, .. } = self.program.variables[id];
        storage == Storage::Global
            && initializer.is_some_and(|value| self.has(value, flag::RUNTIME | flag::STATEMENTS))
    }

    pub(super) fn global(&mut self, id: Id<Variable>) {
        let Variable { storage, place, flags, usage, initializer, builtin, qualifiers, .. } =
            self.program.variables[id];
        match builtin {
            Some(_) if usage & usage::USED == 0 => return,
            // It is declared where it was first used, which may be in the middle of a function.
            Some(_) => drop(self.marks.push((self.out.len(), place))),
            None => self.begin(place),
        }
        match storage {
            Storage::Global if self.is_initialized_late(id) => {
                self.declare("var<private> ", id, None)
            }
            Storage::Global if flags == 0 => self.declare("const ", id, initializer),
            Storage::Specialization(number) if let Some(first) = self.shared_id(id, number) => {
                let (name, ty) = (self.program.variables[id].name, self.program.variables[id].ty);
                let value = format!("{}({})", self.type_text(ty), self.spelled(first));
                self.line(&format!("override {} = {value};", self.spelled(name)));
            }
            Storage::Specialization(number) => {
                self.declare(&format!("@id({number}) override "), id, initializer)
            }
            Storage::Shared => self.stored_variable("var<workgroup> ", id),
            Storage::PushConstant => self.stored_variable("var<immediate> ", id),
            Storage::Uniform => {
                self.occupy(id, qualifiers.binding);
                self.stored_variable("var<uniform> ", id);
            }
            Storage::Buffer => {
                self.occupy(id, qualifiers.binding);
                let members =
                    self.program.members(self.program.innermost(self.program.variables[id].ty));
                let all = || members.iter().map(|member| &member.qualifiers).chain([&qualifiers]);
                let readonly =
                    qualifiers.readonly || members.iter().all(|member| member.qualifiers.readonly);
                let (coherent, volatile) =
                    (all().any(|one| one.coherent), all().any(|one| one.volatile));
                self.memory_attributes(coherent, volatile);
                // Stages that draw often share a buffer, and the vertex stage cannot have it writable.
                let is_written =
                    usage & usage::WRITTEN != 0 || (self.stage == Stage::Compute && !readonly);
                self.stored_variable(
                    if is_written { "var<storage, read_write> " } else { "var<storage> " },
                    id,
                );
            }
            Storage::Handle => self.handle(id),
            _ => self.declare("var<private> ", id, initializer),
        }
    }

    /// Checks the arrays of a variable that specialisation constants size. WGSL has that only for
    /// the outermost array of a `shared` variable.
    pub(super) fn check_specialized_sizes(&mut self, id: Id<Variable>) {
        let Variable { mut ty, storage, place, .. } = self.program.variables[id];
        let mut is_allowed = storage == Storage::Shared;
        while let Some(array) = self.program.array(ty) {
            match array.length {
                Length::Specialized(..) if is_allowed => {}
                Length::Specialized(..) if storage == Storage::Shared => {
                    self.require_vulkan(
                        "an inner array that is sized by a specialisation constant",
                        place,
                    );
                }
                // Nothing would check the size that the host sets.
                Length::Specialized(size, _) if self.target == Target::Passthrough => {
                    self.freeze(size)
                }
                Length::Specialized(..) => {
                    self.require_spirv("an array that is sized by a specialisation constant", place)
                }
                _ => {}
            }
            (ty, is_allowed) = (array.element, false);
        }
    }

    /// An earlier constant with the same id, as `local_size_x_id` often has. WGSL allows only one.
    fn shared_id(&mut self, id: Id<Variable>, number: u32) -> Option<Name> {
        let first = *self.constant_ids.entry(number).or_insert(id);
        (first != id && self.target != Target::Vulkan).then(|| self.program.variables[first].name)
    }

    /// Prints the binding of a resource. Only Vulkan lets several share one.
    fn occupy(&mut self, id: Id<Variable>, binding: Option<u32>) {
        let Variable { qualifiers, place, usage, .. } = self.program.variables[id];
        let slot = (qualifiers.set, binding.unwrap_or(0));
        if self.target != Target::Vulkan
            && usage & usage::USED != 0
            && let Some(other) = self.occupied.insert(slot, place)
            && self.error.is_none()
        {
            self.require_vulkan(&format!("a second resource at binding {}", slot.1), place);
            self.error = self.error.take().map(|error| error.related(other, "the first"));
        }
        self.out += &format!("@group({}) @binding({}) ", slot.0, slot.1);
    }

    fn memory_attributes(&mut self, coherent: bool, volatile: bool) {
        self.push(if coherent { "@coherent " } else { "" });
        self.push(if volatile { "@volatile " } else { "" });
    }

    fn stored_variable(&mut self, keyword: &str, id: Id<Variable>) {
        let Variable { ty, name, storage, .. } = self.program.variables[id];
        let text = match self.layouts.of_variable[id.index()] {
            Some(layout) if storage == Storage::Shared => self.layouts.all[layout].text.clone(),
            _ if storage == Storage::Shared => self.type_text(ty),
            _ => {
                let block = self.type_text(self.program.innermost(ty));
                self.resource_type(id, &block)
            }
        };
        self.push(keyword);
        self.name(name);
        self.out.extend([": ", &text, ";\n"]);
    }

    /// The type of a resource variable, which is `element` or an array of them.
    fn resource_type(&mut self, id: Id<Variable>, element: &str) -> String {
        let Variable { ty, extent, .. } = self.program.variables[id];
        let Some(array) = self.program.array(ty) else { return element.into() };
        let length = match array.length {
            Length::Fixed(_) => array.length,
            Length::Unsized if extent != u32::MAX => Length::Fixed(extent.max(1)),
            // The layout that the host creates says how many there are.
            _ => Length::Unsized,
        };
        if self.target == Target::Wgsl {
            self.enable("wgpu_binding_array");
        }
        format!("binding_array<{element}{}>", self.capture(&mut |emitter| emitter.length(length)))
    }

    fn handle(&mut self, id: Id<Variable>) {
        let Variable { name, sampler_name, qualifiers, place, .. } = self.program.variables[id];
        let (handle, sampler) = self.handle_types(id);
        let mut binding = qualifiers.binding;
        if qualifiers.coherent || qualifiers.volatile {
            self.require_spirv("a `coherent` or `volatile` image", place);
        }
        self.memory_attributes(qualifiers.coherent, qualifiers.volatile);
        for (name, element) in [(name, Some(&*handle)), (sampler_name, sampler)] {
            let Some(element) = element else { return };
            if name == sampler_name && self.target == Target::Vulkan {
                self.push("@combined ");
            } else if name == sampler_name {
                binding = binding.map(|binding| binding + SAMPLER_BINDING_OFFSET);
            }
            self.occupy(id, binding);
            let text = self.resource_type(id, element);
            self.push("var ");
            self.name(name);
            self.out.extend([": ", &text, ";\n"]);
        }
    }

    /// The WGSL type of a texture, image or sampler, and that of its sampler if it is combined.
    pub(super) fn handle_types(&mut self, id: Id<Variable>) -> (String, Option<&'static str>) {
        let Variable { ty, place, .. } = self.program.variables[id];
        let leader = self.program.leader(id);
        let usage = self.program.variables[leader].usage;
        let image =
            if let Type::Image(image) = self.program.innermost(ty) { Some(image) } else { None };
        let mut compares = usage & usage::COMPARED != 0 || image.is_some_and(|image| image.shadow);
        if compares && usage & usage::SAMPLED != 0 {
            self.require_vulkan(
                "using one texture or sampler both with and without depth comparison",
                place,
            );
            compares = false;
        }
        let sampler = if compares { "sampler_comparison" } else { "sampler" };
        let Some(image) = image else { return (sampler.into(), None) };
        let dimension = ["1d", "2d", "3d", "cube", "buffer"][image.dimension as usize];
        let dimension = [dimension, if image.arrayed { "_array" } else { "" }].concat();
        let mut text = match image.class {
            ImageClass::Storage => self.storage_texture(id, image, &dimension),
            _ if image.multisampled => {
                format!("texture_multisampled_{dimension}<{}>", image.scalar.wgsl())
            }
            _ if compares => ["texture_depth_", &dimension].concat(),
            _ => ["texture_", &dimension, "<", image.scalar.wgsl(), ">"].concat(),
        };
        let is_standard = match image.dimension {
            Dimension::One => !image.arrayed && !compares,
            Dimension::Cube => image.class != ImageClass::Storage,
            Dimension::Buffer => false,
            _ => !(image.multisampled && image.arrayed),
        };
        if !is_standard {
            self.require_vulkan(&format!("`{}`", image.glsl()), place);
            text.insert_str(0, "gl_");
        }
        (text, (image.class == ImageClass::Combined).then_some(sampler))
    }

    fn storage_texture(&mut self, id: Id<Variable>, image: Image, dimension: &str) -> String {
        let place = self.program.variables[id].place;
        let Variable { usage, qualifiers, .. } = self.program.variables[self.program.leader(id)];
        if image.multisampled {
            self.fail(Error::unsupported(place, &format!("`{}`", image.glsl())));
        }
        let format = qualifiers.format.unwrap_or_else(|| {
            self.require_vulkan("an image without a format", place);
            match image.scalar {
                Scalar::Int => TexelFormat::AnySint,
                Scalar::Uint => TexelFormat::AnyUint,
                _ => TexelFormat::AnyFloat,
            }
        });
        if format.channel().to_string() != image.scalar.wgsl() {
            self.fail(Error::new(
                place,
                format!("this format does not hold the texels of an `{}`", image.glsl()),
            ));
        }
        if usage & usage::ATOMIC != 0 {
            if !matches!(format, TexelFormat::R32Uint | TexelFormat::R32Sint) {
                self.fail(Error::new(place, "atomic operations need the format `r32ui` or `r32i`"));
            }
            return format!("texture_storage_{dimension}<{format}, atomic>");
        }
        let access = match (usage & usage::IMAGE_READ != 0, usage & usage::WRITTEN != 0) {
            (true, true) => "read_write",
            (true, false) => "read",
            (false, false) if qualifiers.readonly => "read",
            (false, _) => "write",
        };
        format!("texture_storage_{dimension}<{format}, {access}>")
    }
}
