//! Writes what describes a shader without any graphics library: its words and text, tables,
//! overrides and entry points.

use super::{ModuleCode, ShaderCode, doc, doc_from_shader};
use crate::host::scalar_type;
use crate::shader::Output;
use crate::tokens::{group, parse, put};
use crate::unit::Unit;
use proc_macro::{Delimiter, Literal, TokenStream, TokenTree};
use shader_core::reflect::{Binding, EntryPoint, Reflection, Resource, SampleKind, Stage};
use shader_core::{Diagnostics, Shader, Wgsl};

pub fn generate(unit: &Unit, index: usize, code: &mut ShaderCode) {
    let shader = &unit.shaders[index];
    let (reflection, compiled) = (&shader.reflection, shader.compiled.as_ref());
    let summary = "The SPIR-V of all entry points, with the binding numbers as written.";
    code.module.tokens.extend([
        spirv(summary, compiled.map(|compiled| &compiled.spirv)),
        wgsl(compiled.map(|compiled| &compiled.wgsl)),
    ]);
    let text = &mut code.module.text;
    *text += &doc(
        "A hash of all that the generated code relies on. A shader that is recompiled must have the same.",
    );
    put!(*text, "pub const INTERFACE: u64 = {};", reflection.fingerprint());
    *text += &bindings(reflection);
    *text += &entry_points(reflection);
    if !reflection.overrides.is_empty() {
        *text += &overrides(reflection, &unit.types.scopes[index].override_names);
    }
    for (index, entry_point) in reflection.entry_points.iter().enumerate() {
        let ModuleCode { text, tokens, .. } = &mut code.entry_points[index];
        put!(
            *text,
            "{}pub const NAME: &str = {:?};",
            doc("Its name in the SPIR-V and the WGSL."),
            entry_point.declaration.name
        );
        match compiled.filter(|compiled| !compiled.entry_spirv.is_empty()) {
            Some(compiled) => {
                *tokens = spirv(
                    "The SPIR-V of this entry point alone.",
                    Some(compiled.entry_point(index)),
                )
            }
            None => *text += "pub use super::SPIRV;",
        }
        if let Some(size) = entry_point.fixed_workgroup_size() {
            put!(
                *text,
                "{}pub const WORKGROUP_SIZE: [u32; 3] = {size:?};",
                doc("The invocations along x, y and z.")
            );
        }
    }
}

/// An expression of type `&[u32]`.
pub fn words(mut words: &[u32]) -> TokenStream {
    let call = parse(&format!("&__rt::__private::words::<{}>", words.len()));
    let mut bytes = vec![[0; 4]; words.len()];
    let mut places = &mut bytes[..];
    while let ([word, later_words @ ..], [place, later_places @ ..]) = (words, places) {
        *place = word.to_le_bytes();
        (words, places) = (later_words, later_places);
    }
    let literal = TokenTree::from(Literal::byte_string(bytes.as_flattened()));
    TokenStream::from_iter([call, group(Delimiter::Parenthesis, vec![literal.into()])])
}

fn spirv(summary: &str, output: Option<&Output<Shader>>) -> TokenStream {
    let value = match output {
        Some(Ok(shader)) => words(shader.spirv()),
        Some(Err(why)) => return unavailable("SPIRV", why),
        None => parse("&[]"),
    };
    constant(summary, "SPIRV: &[u32]", value)
}

fn wgsl(output: Option<&Output<Wgsl>>) -> TokenStream {
    let text = match output {
        Some(Ok(wgsl)) => wgsl.text.trim_start_matches(['\n', ' ']),
        Some(Err(why)) => return unavailable("WGSL", why),
        None => "",
    };
    let value = TokenTree::from(Literal::string(text)).into();
    constant("The shader as one text of standard WGSL.", "WGSL: &str", value)
}

fn constant(summary: &str, name_and_type: &str, value: TokenStream) -> TokenStream {
    let start = parse(&format!("{}pub const {name_and_type} =", doc(summary)));
    TokenStream::from_iter([start, value, parse(";")])
}

/// A constant that is a type error to use, and then says why.
fn unavailable(name: &str, why: &Diagnostics) -> TokenStream {
    let mut note = String::new();
    for error in why {
        put!(note, "\n{}", error.message);
        if let Some(help) = &error.help {
            put!(note, "\nhelp: {help}");
        }
    }
    let ty = "__rt::__private::Unavailable";
    let note = note.trim_start();
    parse(&format!("#[doc(hidden)] #[deprecated(note = {note:?})] pub const {name}: {ty} = {ty};"))
}

fn bindings(reflection: &Reflection) -> String {
    let mut visibility = vec![[false; 3]; reflection.bindings.len()];
    for entry_point in &reflection.entry_points {
        for &binding in &entry_point.bindings {
            visibility[binding][entry_point.stage as usize] = true;
        }
    }
    let mut code = doc("Every variable with `@group` and `@binding`.")
        + "pub const BINDINGS: &[__rt::Binding] = &[";
    for (item, stages) in reflection.bindings.iter().zip(visibility) {
        let Binding { declaration, group, binding, count, is_combined, .. } = item;
        let external = match item.external {
            Some(parts) => format!("Some({:?})", parts.map(|part| (part.group, part.binding))),
            None => "None".to_owned(),
        };
        let [vertex, fragment, compute] =
            [Stage::Vertex, Stage::Fragment, Stage::Compute].map(|stage| stages[stage as usize]);
        put!(
            code,
            "__rt::Binding {{ name: {:?}, group: {group}, binding: {binding}, resource: __rt::Resource::{},
                count: __rt::BindingCount::{count:?}, is_combined: {is_combined}, external: ::core::option::Option::{external},
                visibility: __rt::Stages {{ vertex: {vertex}, fragment: {fragment}, compute: {compute} }} }},",
            declaration.name,
            resource(&item.resource, reflection),
        );
    }
    code + "];"
}

/// The run-time enums have the same variants as those of the reflection, so `Debug` spells them.
fn resource(resource: &Resource, reflection: &Reflection) -> String {
    match resource {
        Resource::Uniform(ty) => {
            format!("Uniform {{ min_size: {} }}", ty.size(&reflection.structs))
        }
        Resource::Storage { ty, access } => {
            format!(
                "Storage {{ min_size: {}, access: __rt::Access::{access:?} }}",
                ty.size(&reflection.structs)
            )
        }
        Resource::Texture { dimension, sample, multisampled } => {
            let sample = match sample {
                SampleKind::Color(scalar) => format!("Color(__rt::Scalar::{scalar:?})"),
                SampleKind::Depth => "Depth".to_owned(),
            };
            format!(
                "Texture {{ dimension: __rt::Dimension::{dimension:?}, sample: __rt::SampleKind::{sample}, multisampled: {multisampled} }}"
            )
        }
        Resource::StorageTexture { dimension, format, access } => {
            format!(
                "StorageTexture {{ dimension: __rt::Dimension::{dimension:?}, format: {format:?}, access: __rt::Access::{access:?} }}"
            )
        }
        Resource::ExternalTexture | Resource::Sampler { .. } | Resource::AccelerationStructure => {
            format!("{resource:?}")
        }
    }
}

fn entry_points(reflection: &Reflection) -> String {
    let mut code = doc("Every entry point. Each also has a module of its name.")
        + "pub const ENTRY_POINTS: &[__rt::EntryPoint] = &[";
    for entry_point in &reflection.entry_points {
        let EntryPoint { declaration, stage, bindings, immediate, .. } = entry_point;
        put!(
            code,
            "__rt::EntryPoint {{ name: {:?}, stage: __rt::Stage::{stage:?}, workgroup_size: ::core::option::Option::{:?},
                bindings: &{bindings:?}, immediate_size: {} }},",
            declaration.name,
            entry_point.fixed_workgroup_size(),
            immediate.map_or(0, |index| reflection.immediates[index].ty.size(&reflection.structs)),
        );
    }
    code + "];"
}

fn overrides(reflection: &Reflection, names: &[String]) -> String {
    let (mut fields, mut values) = (String::new(), String::new());
    for (item, name) in reflection.overrides.iter().zip(names) {
        let ty = scalar_type(item.scalar);
        let (summary, ty, value) = match &item.default {
            Some(default) => (
                format!(
                    "`None` means the shader's default: {}",
                    super::docs::escape(&default.text)
                ),
                format!("::core::option::Option<{ty}>"),
                format!("self.{name}"),
            ),
            None => (
                "The shader gives no default.".to_owned(),
                ty.to_owned(),
                format!("::core::option::Option::Some(self.{name})"),
            ),
        };
        put!(fields, "{}pub {name}: {ty},", doc_from_shader(&item.declaration, &summary));
        let key =
            if item.has_explicit_id { item.id.to_string() } else { item.declaration.name.clone() };
        put!(
            values,
            "__rt::__private::Override {{ key: {key:?}, id: {}, is_set_id: ::core::option::Option::{:?}, value: {value}.map(__rt::__private::OverrideValue::{:?}) }},",
            item.id,
            item.is_set_id,
            item.scalar,
        );
    }
    let default =
        if reflection.overrides.iter().all(|item| item.default.is_some()) { "Default" } else { "" };
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let (derive, equality) = super::structs::equality("Overrides", &names);
    format!(
        "{}#[derive(Clone, Copy, Debug, {default})] {derive} pub struct Overrides {{ {fields} }} {equality}
        impl __rt::Overrides for Overrides {{
            fn values(&self) -> __rt::__private::Vec<__rt::__private::Override> {{ [{values}].to_vec() }}
        }}",
        doc("The values of the shader's `override` declarations."),
    )
}
