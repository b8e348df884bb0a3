//! Decides which Rust structs a unit has: which are shared, where each lives, what it is called,
//! and its bytes.
//!
//! Each struct has one byte form. That is WGSL's layout, unless the struct is only ever a vertex
//! input: WGSL gives those no layout, so they are packed and lose their builtin members.

mod format;
mod layout;
mod names;
mod settings;
mod spelling;

pub use format::VertexFormat;
pub use names::Names;
pub use spelling::{array_type, math_type, scalar_type};

use crate::input::{Header, Phrase};
use crate::report::Report;
use crate::shader::Shader;
use crate::unit::Place;
use shader_core::reflect::{Io, Reflection, Resource, Stage, Struct, Type};
use std::collections::HashMap;

pub struct HostTypes {
    /// Each comes after those that it contains.
    pub structs: Vec<HostStruct>,
    /// By shader.
    pub scopes: Vec<Scope>,
    /// The names that the group's module has so far.
    pub group_names: Names,
    /// The positions in `structs` for each WGSL name.
    by_name: HashMap<String, Vec<usize>>,
}

/// The Rust names of one shader's declarations. Each list follows the same list of its reflection.
pub struct Scope {
    /// Positions in [`HostTypes::structs`]. A struct with a `bool`, or that only passes between
    /// stages, has no Rust type.
    pub struct_ids: Vec<Option<usize>>,
    pub struct_names: Vec<String>,
    pub constant_names: Vec<String>,
    pub entry_point_names: Vec<String>,
    /// The fields of `Overrides`.
    pub override_names: Vec<String>,
    pub has_lowercase_constant: bool,
    /// All names that the shader's module has so far.
    pub names: Names,
}

/// A generated struct.
#[derive(Default)]
pub struct HostStruct {
    /// Each shader that declares it, and its position in that shader's reflection. The first one
    /// describes it.
    pub declarations: Vec<(usize, usize)>,
    pub is_in_group: bool,
    /// Its name in its [`home`](Self::home).
    pub name: String,
    /// The name there of its padded twin, if it needs one.
    pub twin: Option<String>,
    pub fields: Vec<Field>,
    /// The size of its bytes, which is also its stride in a vertex buffer.
    pub size: u32,
    pub align: u32,
    /// Whether it is only a vertex input, and so is packed.
    pub is_packed: bool,
    /// Whether Rust lays it out exactly as its bytes are, which makes it `Pod`.
    pub is_plain: bool,
    /// The greatest alignment that Rust may give it.
    pub host_align: u32,
    pub derives: Vec<Phrase>,
    /// The user's type, of which it is then only an alias.
    pub reused: Option<Phrase>,
}

pub struct Field {
    pub name: String,
    /// Its position among the members of the WGSL struct.
    pub member: usize,
    /// In the struct's bytes.
    pub offset: u32,
    /// Of its bytes.
    pub size: u32,
    pub format: Option<VertexFormat>,
}

impl HostStruct {
    pub fn home(&self) -> Place {
        if self.is_in_group { Place::Group } else { Place::Shader(self.shader()) }
    }

    /// The shader whose reflection describes it.
    pub fn shader(&self) -> usize {
        self.declarations[0].0
    }

    pub fn reflected<'a>(&self, shaders: &'a [Shader]) -> &'a Struct {
        &shaders[self.shader()].reflection.structs[self.declarations[0].1]
    }
}

/// How a struct is used. The greatest use by any shader decides its form.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Role {
    BetweenStages,
    Other,
    VertexInput,
    InBuffer,
}

impl HostTypes {
    pub fn new(shaders: &[Shader], group: Option<&Header>, report: &mut Report) -> Self {
        let mut types = Self {
            structs: Vec::new(),
            scopes: Vec::new(),
            group_names: Names::of_module(),
            by_name: HashMap::new(),
        };
        let mut roles = Vec::new();
        for index in 0..shaders.len() {
            types.add_shader(shaders, index, &mut roles);
        }
        for (id, role) in roles.into_iter().enumerate() {
            types.add_fields(shaders, id, role);
        }
        settings::apply(&mut types, shaders, group, report);
        for id in 0..types.structs.len() {
            layout::lay_out(&mut types, shaders, id);
        }
        types.choose_homes(shaders, group.is_some());
        types.choose_names(shaders);
        types
    }

    /// The Rust struct for the struct at `index` of a shader's reflection.
    pub fn of(&self, shader: usize, index: usize) -> Option<&HostStruct> {
        self.scopes[shader].struct_ids[index].map(|id| &self.structs[id])
    }

    fn add_shader(&mut self, shaders: &[Shader], shader: usize, roles: &mut Vec<Role>) {
        let reflection = &shaders[shader].reflection;
        self.scopes.push(Scope::new(reflection));
        let earlier = self.structs.len();
        for (index, role) in roles_in(reflection).into_iter().enumerate() {
            let new = &reflection.structs[index];
            let namesakes = self.by_name.get(&new.declaration.name).map_or(&[][..], Vec::as_slice);
            let same = namesakes
                .iter()
                .copied()
                .find(|&id| id < earlier && self.is_same(shaders, id, shader, new));
            let id = same.unwrap_or_else(|| {
                self.by_name.entry(new.declaration.name.clone()).or_default().push(roles.len());
                self.structs.push(HostStruct::default());
                roles.push(role);
                roles.len() - 1
            });
            self.structs[id].declarations.push((shader, index));
            if role > roles[id] {
                roles[id] = role;
            }
            self.scopes[shader].struct_ids.push(Some(id));
        }
    }

    /// Whether a struct is the same declaration as an earlier one, and `@if` or a constant has not
    /// made it differ.
    fn is_same(&self, shaders: &[Shader], id: usize, shader: usize, new: &Struct) -> bool {
        let (old, old_shader) = (self.structs[id].reflected(shaders), self.structs[id].shader());
        // In GLSL each stage is a file, which repeats the declarations that it shares.
        (old.declaration.origin == new.declaration.origin || shaders[shader].config.is_glsl)
            && shaders[old_shader].config.math == shaders[shader].config.math
            && (old.size, old.align, old.members.len()) == (new.size, new.align, new.members.len())
            && old.members.iter().zip(&new.members).all(|(a, b)| {
                a.declaration.name == b.declaration.name
                    && (a.offset, a.io) == (b.offset, b.io)
                    && self.is_same_type((old_shader, &a.ty), (shader, &b.ty))
            })
    }

    /// Whether the types of two shaders are one Rust type, given the same maths types.
    pub fn is_same_type(
        &self,
        (a_shader, a): (usize, &Type),
        (b_shader, b): (usize, &Type),
    ) -> bool {
        match (a, b) {
            (Type::Struct(a), Type::Struct(b)) => {
                self.scopes[a_shader].struct_ids[*a] == self.scopes[b_shader].struct_ids[*b]
            }
            (
                Type::Array { element: a, count: a_count, .. },
                Type::Array { element: b, count: b_count, .. },
            ) => a_count == b_count && self.is_same_type((a_shader, a), (b_shader, b)),
            _ => a == b,
        }
    }

    /// A struct that is left without fields gets no Rust type.
    fn add_fields(&mut self, shaders: &[Shader], id: usize, role: Role) {
        let host = &mut self.structs[id];
        let reflected = host.reflected(shaders);
        host.is_packed = role == Role::VertexInput;
        let mut names = Names::default();
        if host.is_packed || (reflected.is_host_shareable && role != Role::BetweenStages) {
            for (index, member) in reflected.members.iter().enumerate() {
                if !(host.is_packed && matches!(member.io, Some(Io::Builtin(_)))) {
                    let name = names.claim(&member.declaration.name);
                    host.fields.push(Field {
                        name,
                        member: index,
                        offset: member.offset,
                        size: 0,
                        format: None,
                    });
                }
            }
        }
        if host.fields.is_empty() {
            for &(shader, index) in &host.declarations {
                self.scopes[shader].struct_ids[index] = None;
            }
        }
    }

    /// The group has the structs of several shaders, and those of included or imported files whose
    /// name is unambiguous.
    fn choose_homes(&mut self, shaders: &[Shader], has_module: bool) {
        for id in 0..self.structs.len() {
            let host = &self.structs[id];
            let declaration = &host.reflected(shaders).declaration;
            let is_unambiguous = self.by_name[&declaration.name].len() == 1;
            let is_from_library = *declaration.origin.file != *shaders[host.shader()].file_name;
            let is_shared =
                host.declarations.len() > 1 || (has_module && is_from_library && is_unambiguous);
            self.structs[id].is_in_group = is_shared;
        }
    }

    /// The shader's own names come first, so that what we add can never change them.
    fn choose_names(&mut self, shaders: &[Shader]) {
        for shader in shaders {
            self.group_names.claim(&shader.header.name.to_string());
        }
        for host in &mut self.structs {
            let (shader, index) = host.declarations[0];
            host.name = self.scopes[shader].struct_names[index].clone();
            if host.is_in_group && !host.fields.is_empty() {
                host.name = self.group_names.claim(&host.reflected(shaders).declaration.name);
            }
        }
        for host in &mut self.structs {
            if !host.fields.is_empty()
                && !host.is_plain
                && !host.reflected(shaders).is_runtime_sized
            {
                let names = if host.is_in_group {
                    &mut self.group_names
                } else {
                    &mut self.scopes[host.shader()].names
                };
                host.twin = Some(names.claim(&format!("{}Padded", host.name)));
            }
        }
    }
}

impl Scope {
    fn new(reflection: &Reflection) -> Self {
        let mut names = Names::of_module();
        let mut fields = Names::default();
        let entry_point_names = reflection
            .entry_points
            .iter()
            .map(|item| names.claim(&item.declaration.name))
            .collect();
        let struct_names =
            reflection.structs.iter().map(|item| names.claim(&item.declaration.name)).collect();
        let constant_names: Vec<_> =
            reflection.constants.iter().map(|item| names.claim(&item.declaration.name)).collect();
        let override_names =
            reflection.overrides.iter().map(|item| fields.claim(&item.declaration.name)).collect();
        let has_lowercase_constant = constant_names
            .iter()
            .any(|name| name.starts_with('_') || name.contains(char::is_lowercase));
        Self {
            struct_ids: Vec::new(),
            struct_names,
            constant_names,
            entry_point_names,
            override_names,
            has_lowercase_constant,
            names,
        }
    }
}

fn roles_in(reflection: &Reflection) -> Vec<Role> {
    let mut roles = vec![Role::Other; reflection.structs.len()];
    for entry_point in &reflection.entry_points {
        for (variables, is_vertex_input) in [
            (&entry_point.inputs, entry_point.stage == Stage::Vertex),
            (&entry_point.outputs, false),
        ] {
            for variable in variables {
                match variable.parent {
                    Some(parent) if is_vertex_input => roles[parent] = Role::VertexInput,
                    Some(parent) if roles[parent] == Role::Other => {
                        roles[parent] = Role::BetweenStages
                    }
                    _ => {}
                }
            }
        }
    }
    let mut keep_layout = |mut ty: &Type| {
        while let Type::Array { element, .. } = ty {
            ty = element;
        }
        if let Type::Struct(index) = *ty {
            roles[index] = Role::InBuffer;
        }
    };
    for binding in &reflection.bindings {
        if let Resource::Uniform(ty) | Resource::Storage { ty, .. } = &binding.resource {
            keep_layout(ty);
        }
    }
    for immediate in &reflection.immediates {
        keep_layout(&immediate.ty);
    }
    // A struct inside one that has a Rust type must have WGSL's layout too.
    for outer in &reflection.structs {
        for member in outer.members.iter().filter(|_| outer.is_host_shareable) {
            keep_layout(&member.ty);
        }
    }
    roles
}
