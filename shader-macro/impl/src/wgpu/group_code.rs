//! Writes the struct of each bind group, and names it `GroupN` wherever that can mean only one.

use super::groups::Group;
use super::variables::{Variable, Variables};
use super::{RT, WGPU};
use crate::emit::{Output, doc, doc_from_shader};
use crate::host::Names;
use crate::tokens::put;
use crate::unit::{Place, Unit};
use shader_core::reflect::{BindingCount, Resource, Stage};
use std::collections::BTreeSet;

pub fn generate(unit: &Unit, variables: &Variables, groups: &[Group], output: &mut Output) {
    for rivals in groups.chunk_by(|a, b| a.index == b.index) {
        for group in rivals.iter().filter(|group| group.unbounded.is_none()) {
            // A group that the user split off does not take the plain name from the one that is left.
            let is_alone_in = |place| {
                let is_there = |other: &&Group| match place {
                    Place::Shader(shader) => other.users.iter().any(|id| id.shader == shader),
                    _ => other.home == place,
                };
                rivals.iter().filter(is_there).filter(|other| group.is_own || !other.is_own).count()
                    == 1
            };
            let first = group.users[0];
            let entry_point = &first.get(unit).declaration.name;
            let prefix = match group.home {
                home if is_alone_in(home) => String::new(),
                Place::Shader(_) => pascal_case(entry_point),
                _ => pascal_case(&format!(
                    "{}_{entry_point}",
                    unit.shaders[first.shader].header.name
                )),
            };
            let home = output.module(group.home);
            let names = claim(&mut home.names, &prefix, group.index);
            home.text += &declaration(unit, variables, group, &names);

            let alias = |from, [group_name, bind_group]: [String; 2]| {
                let path = unit.path(from, group.home);
                format!(
                    "pub use {path}{{{} as {group_name}, {} as {bind_group}}};",
                    names[0], names[1]
                )
            };
            for shader in group.users.iter().map(|id| id.shader).collect::<BTreeSet<_>>() {
                if group.home == Place::Group && is_alone_in(Place::Shader(shader)) {
                    let module = &mut output.shaders[shader].module;
                    module.text +=
                        &alias(Place::Shader(shader), claim(&mut module.names, "", group.index));
                }
            }
            for id in &group.users {
                let module = &mut output.shaders[id.shader].entry_points[id.index];
                module.text +=
                    &alias(Place::EntryPoint(id.shader), claim(&mut module.names, "", group.index));
            }
        }
    }
}

/// The names of the struct and of the bind group that it creates.
fn claim(names: &mut Names, prefix: &str, index: u32) -> [String; 2] {
    ["Group", "BindGroup"].map(|kind| names.claim(&format!("{prefix}{kind}{index}")))
}

/// `shade_fog` as `ShadeFog`. What is not an ASCII word is left out, so that the result can start an identifier.
pub fn pascal_case(name: &str) -> String {
    let mut result = String::new();
    for word in
        name.trim_start_matches("r#").split(|character: char| !character.is_ascii_alphanumeric())
    {
        let (first, rest) = word.split_at(word.len().min(1));
        result += &(first.to_ascii_uppercase() + rest);
    }
    result.trim_start_matches(|character: char| character.is_ascii_digit()).to_owned()
}

fn declaration(
    unit: &Unit,
    variables: &Variables,
    group: &Group,
    [name, bind_group]: &[String; 2],
) -> String {
    let (mut fields, mut entries, mut wgsl_names, mut resources) =
        (String::new(), String::new(), Vec::new(), String::new());
    let mut field_names = Names::default();
    let mut dynamic = 0;
    for (id, stages) in &group.members {
        let variable = &variables.all[*id];
        let binding = variable.binding(unit);
        let field = field_names.claim(&binding.declaration.name);
        let docs =
            doc_from_shader(&binding.declaration, &format!("`@binding({})`", binding.binding));
        let (ty, count) = match (field_type(unit, variable, group.home), variable.count) {
            (ty, BindingCount::Fixed(count)) => (format!("[&'a {ty}; {count}]"), count),
            (ty, _) => (ty, 0),
        };
        put!(fields, "{docs} pub {field}: &'a {ty},");
        put!(
            resources,
            "<{RT}::table::Resource<'_> as ::core::convert::From<_>>::from({}),",
            if count > 0 { format!("&self.{field}[..]") } else { format!("self.{field}") }
        );
        put!(
            entries,
            "{RT}::table::entry({}, {}, {}, {count}),",
            binding.binding,
            visibility(stages),
            variable.binding_type(unit)
        );
        wgsl_names.push(&binding.declaration.name);
        dynamic += usize::from(variable.is_dynamic);
    }
    let index = group.index;
    format!(
        "{}#[derive(Clone, Copy, Debug)] pub struct {name}<'a> {{ {fields} }}
        {}pub type {bind_group} = {RT}::BindGroup<{name}<'static>>;
        impl {name}<'_> {{
            {}pub const LAYOUT: &'static [{WGPU}::BindGroupLayoutEntry] = &[{entries}];
            {}#[track_caller]
            pub fn create(&self, device: &{WGPU}::Device) -> {bind_group} {{ {RT}::BindGroup::new(device, self) }}
        }}
        impl {RT}::Group for {name}<'_> {{
            type Layout = {name}<'static>;
            const INFO: {RT}::table::GroupInfo = {RT}::table::GroupInfo {{ index: {index}, entries: Self::LAYOUT, names: &{wgsl_names:?} }};
            fn resources(&self) -> __rt::__private::Vec<{RT}::table::Resource<'_>> {{ ::core::convert::From::from([{resources}]) }}
        }}
        impl {RT}::DynamicOffsets<{dynamic}> for {name}<'_> {{}}",
        doc(&format!("The resources of `@group({index})`.")),
        doc(&format!("A bind group for `@group({index})`.")),
        doc("The entries of the layout."),
        doc("Creates the bind group."),
    )
}

fn field_type(unit: &Unit, variable: &Variable, from: Place) -> String {
    let buffer = |kind: &str, ty| {
        let dynamic = if variable.is_dynamic { "Dynamic" } else { "" };
        format!("{RT}::{dynamic}{kind}<{}>", unit.content_type(variable.shader, ty, from))
    };
    match &variable.binding(unit).resource {
        Resource::Uniform(ty) => buffer("Uniform", ty),
        Resource::Storage { ty, .. } => buffer("Storage", ty),
        Resource::Texture { .. } | Resource::StorageTexture { .. } => {
            format!("{WGPU}::TextureView")
        }
        Resource::Sampler { .. } => format!("{WGPU}::Sampler"),
        Resource::ExternalTexture => format!("{RT}::ExternalTexture"),
        Resource::AccelerationStructure => format!("{WGPU}::Tlas"),
    }
}

/// An expression of type `wgpu::ShaderStages`.
pub fn visibility(stages: &[Stage]) -> String {
    let flag =
        |stage: &Stage| format!("{WGPU}::ShaderStages::{}", format!("{stage:?}").to_uppercase());
    let union = stages.iter().map(flag).reduce(|all, next| format!("{all}.union({next})"));
    union.unwrap_or_else(|| format!("{WGPU}::ShaderStages::NONE"))
}
