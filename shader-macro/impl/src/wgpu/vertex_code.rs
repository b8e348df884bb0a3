//! Writes the vertex layouts of an entry point, and the struct that names its buffers.
//!
//! Each parameter that has a `@location` in it is one buffer. Strides and offsets come from the element type's own
//! layout table, which is also what fills the buffer, so the two cannot differ.

use super::entry_code::{components, locations};
use super::settings::Settings;
use super::{EntryId, RT, WGPU};
use crate::emit::doc;
use crate::host::Names;
use crate::tokens::put;
use crate::unit::{Place, Unit};
use shader_core::reflect::{IoVariable, Scalar, Type};

pub fn generate(unit: &Unit, id: EntryId, settings: &Settings, code: &mut String) {
    let entry_point = id.get(unit);
    let inputs: Vec<_> = locations(&entry_point.inputs).collect();
    let (mut layouts, mut fields, mut calls) = (String::new(), String::new(), String::new());
    let mut names = Names::default();
    for (slot, inputs) in inputs.chunk_by(|(_, a), (_, b)| a.parameter == b.parameter).enumerate() {
        let parameter = inputs[0].1.parameter;
        let (element, formats) = element(unit, id, settings, inputs);
        let step =
            if settings.instanced.contains(&(id, parameter)) { "Instance" } else { "Vertex" };
        put!(layouts, "{RT}::table::vertex_buffer::<{element}>({WGPU}::VertexStepMode::{step}, &[");
        for ((location, _), (member, format)) in inputs.iter().zip(formats) {
            put!(
                layouts,
                "{RT}::table::attribute::<{element}>({member}, {location}, {WGPU}::VertexFormat::{format}),"
            );
        }
        layouts += "]),";
        let field = names.claim(&entry_point.parameters[parameter]);
        let summary =
            doc(&format!("Slot {slot}, with one element for each {}.", step.to_lowercase()));
        put!(fields, "{summary} pub {field}: &'a dyn {RT}::VertexSource<{element}>,");
        put!(calls, "set({slot}, {RT}::VertexSource::vertices(self.{field}));");
    }
    let summary = doc("The layout of each vertex buffer, by slot.");
    put!(
        *code,
        "{summary} pub const VERTEX_BUFFERS: &[{WGPU}::VertexBufferLayout<'static>] = &[{layouts}];"
    );
    if inputs.is_empty() {
        return put!(*code, "impl {RT}::VertexEntryPoint for Entry {{ type Buffers<'a> = (); }}");
    }
    put!(
        *code,
        "{}#[derive(Clone, Copy)] pub struct Buffers<'a> {{ {fields} }}
        impl {RT}::VertexEntryPoint for Entry {{ type Buffers<'a> = Buffers<'a>; }}
        impl {RT}::VertexBuffers for Buffers<'_> {{
            fn for_each(&self, set: &mut dyn ::core::ops::FnMut(u32, {WGPU}::BufferSlice<'_>)) {{ {calls} }}
        }}",
        doc("The vertex buffers of a draw, under the names of the entry point's parameters."),
    );
}

/// The Rust type of a buffer's elements, and the field and format of each input that it feeds.
fn element(
    unit: &Unit,
    id: EntryId,
    settings: &Settings,
    inputs: &[(u32, &IoVariable)],
) -> (String, Vec<(usize, String)>) {
    let (from, first) = (Place::EntryPoint(id.shader), inputs[0].1);
    if let Some(host) = first.parent.and_then(|parent| unit.types.of(id.shader, parent)) {
        let members = &host.reflected(&unit.shaders).members;
        let attribute = |(_, input): &(u32, &IoVariable)| {
            let is_input = |field: &crate::host::Field| members[field.member].io == Some(input.io);
            let index = host.fields.iter().position(is_input).expect("each attribute is a field");
            (
                index,
                host.fields[index]
                    .format
                    .as_ref()
                    .map_or_else(|| plain_format(&input.ty), |format| format.name.clone()),
            )
        };
        return (unit.struct_path(host, from), inputs.iter().map(attribute).collect());
    }
    let chosen = settings
        .formats
        .iter()
        .rfind(|(entry, parameter, _)| (*entry, *parameter) == (id, first.parameter));
    let (element, format) = match (chosen, &first.ty) {
        (Some((_, _, format)), _) => (format.rust_type(), format.name.clone()),
        // A stride must be a multiple of 4.
        (None, Type::Scalar(Scalar::F16)) => ("f32".to_owned(), "Float32".to_owned()),
        (None, ty) => (unit.content_type(id.shader, ty, from), plain_format(ty)),
    };
    (element, vec![(0, format)])
}

/// The format that has the input's own type.
fn plain_format(ty: &Type) -> String {
    let (scalar, count) = components(ty);
    let family = match scalar {
        Scalar::F16 => "Float16",
        Scalar::I32 => "Sint32",
        Scalar::U32 => "Uint32",
        _ => "Float32",
    };
    match count {
        1 => family.to_owned(),
        // There is no Float16x3. The fourth component is ignored, and a stride of whole words leaves room for it.
        3 if scalar == Scalar::F16 => format!("{family}x4"),
        _ => format!("{family}x{count}"),
    }
}
