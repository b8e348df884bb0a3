//! A shader's interface as JSON. Items refer to each other by their position in the top-level lists.

use serde_json::{Value as Json, json};
use shader_core::reflect::*;
use std::fmt::Debug;

pub fn to_json(reflection: &Reflection) -> Json {
    let structs = &reflection.structs;
    json!({
        "entry_points": list(&reflection.entry_points, |entry| entry_point(entry, structs)),
        "bindings": list(&reflection.bindings, |item| binding(item, structs)),
        "immediates": list(&reflection.immediates, |item| {
            declared(&item.declaration, json!({ "type": ty(&item.ty, structs) }))
        }),
        "overrides": list(&reflection.overrides, override_),
        "constants": list(&reflection.constants, |item| {
            let fields = json!({ "type": ty(&item.ty, structs), "value": value(&item.value, &item.ty, structs) });
            declared(&item.declaration, fields)
        }),
        "structs": list(structs, |item| struct_(item, structs)),
        "features": list(&reflection.features, word),
    })
}

fn entry_point(entry: &EntryPoint, structs: &[Struct]) -> Json {
    let variable = |variable: &IoVariable| {
        let fields = json!({ "type": ty(&variable.ty, structs) });
        declared(&variable.declaration, merged(fields, io(variable.io)))
    };
    let fields = json!({
        "stage": word(&entry.stage),
        "inputs": list(&entry.inputs, variable),
        "outputs": list(&entry.outputs, variable),
        "workgroup_size": entry.workgroup_size.as_ref().map(|all| list(all, size)),
        "subgroup_size": entry.subgroup_size.as_ref().map(size),
        "workgroup_memory": list(&entry.workgroup_memory, |item| {
            json!({ "name": item.name, "stride": item.stride, "count": size(&item.count) })
        }),
        "bindings": entry.bindings,
        "overrides": entry.overrides,
        "immediate": entry.immediate,
        "samplings": list(&entry.samplings, |item| {
            json!({ "texture": item.texture, "sampler": item.sampler, "kind": word(&item.kind) })
        }),
        "features": list(&entry.features, word),
    });
    declared(&entry.declaration, fields)
}

fn io(io: Io) -> Json {
    match io {
        Io::Builtin(name) => json!({ "builtin": name }),
        Io::Location { location, blend_src, interpolation, sampling } => json!({
            "location": location,
            "blend_src": blend_src,
            "interpolation": word(&interpolation),
            "sampling": word(&sampling),
        }),
    }
}

fn binding(item: &Binding, structs: &[Struct]) -> Json {
    let mut fields = json!({ "group": item.group, "binding": item.binding });
    if item.is_combined {
        fields["combined"] = true.into();
    }
    for (name, point) in
        ["plane1", "plane2", "parameters"].into_iter().zip(item.external.iter().flatten())
    {
        fields[name] = json!({ "group": point.group, "binding": point.binding });
    }
    match item.count {
        BindingCount::Single => {}
        BindingCount::Fixed(count) => fields["count"] = count.into(),
        BindingCount::Unbounded => fields["count"] = "unbounded".into(),
    }
    declared(&item.declaration, merged(fields, resource(&item.resource, structs)))
}

fn resource(resource: &Resource, structs: &[Struct]) -> Json {
    let dimension = |dimension: &Dimension| match dimension {
        Dimension::D1 => "1d",
        Dimension::D2 => "2d",
        Dimension::D2Array => "2d_array",
        Dimension::D3 => "3d",
        Dimension::Cube => "cube",
        Dimension::CubeArray => "cube_array",
    };
    match resource {
        Resource::Uniform(store) => json!({ "kind": "uniform", "type": ty(store, structs) }),
        Resource::Storage { ty: store, access } => {
            json!({ "kind": "storage", "access": word(access), "type": ty(store, structs) })
        }
        Resource::Texture { dimension: shape, sample, multisampled } => json!({
            "kind": "texture",
            "dimension": dimension(shape),
            "sample_type": match sample {
                SampleKind::Color(scalar) => scalar.name(),
                SampleKind::Depth => "depth",
            },
            "multisampled": multisampled,
        }),
        Resource::StorageTexture { dimension: shape, format, access } => json!({
            "kind": "storage_texture",
            "dimension": dimension(shape),
            "format": format,
            "access": word(access),
        }),
        Resource::ExternalTexture => json!({ "kind": "external_texture" }),
        Resource::Sampler { comparison } => json!({ "kind": "sampler", "comparison": comparison }),
        Resource::AccelerationStructure => json!({ "kind": "acceleration_structure" }),
    }
}

fn override_(item: &Override) -> Json {
    let fields = json!({
        "type": item.scalar.name(),
        "id": item.id,
        "has_explicit_id": item.has_explicit_id,
        "default": item.default.as_ref().map(|default| expression(default, item.scalar)),
        "is_set_id": item.is_set_id,
    });
    declared(&item.declaration, fields)
}

fn struct_(item: &Struct, structs: &[Struct]) -> Json {
    let member = |member: &Member| {
        let store = ty(&member.ty, structs);
        let fields = json!({ "offset": member.offset, "size": member.size, "type": store });
        declared(&member.declaration, merged(fields, member.io.map(io).into()))
    };
    let fields = json!({
        "size": item.size,
        "align": item.align,
        "host_shareable": item.is_host_shareable,
        "runtime_sized": item.is_runtime_sized,
        "members": list(&item.members, member),
    });
    declared(&item.declaration, fields)
}

fn ty(of: &Type, structs: &[Struct]) -> Json {
    let parts = match of {
        Type::Scalar(scalar) => json!({ "kind": "scalar", "scalar": scalar.name() }),
        Type::Atomic(scalar) => json!({ "kind": "atomic", "scalar": scalar.name() }),
        Type::Vector { scalar, length } => {
            json!({ "kind": "vector", "scalar": scalar.name(), "length": length })
        }
        Type::Matrix { scalar, columns, rows } => {
            json!({ "kind": "matrix", "scalar": scalar.name(), "columns": columns, "rows": rows })
        }
        Type::Array { element, count, stride } => {
            json!({ "kind": "array", "element": ty(element, structs), "count": count, "stride": stride })
        }
        Type::Struct(index) => json!({ "kind": "struct", "struct": index }),
        Type::Buffer { .. } => json!({ "kind": "buffer" }),
    };
    let (size, align) = (of.size(structs), of.align(structs));
    merged(json!({ "name": of.name(structs), "size": size, "align": align }), parts)
}

fn size(of: &Expression) -> Json {
    expression(of, Scalar::U32)
}

/// The value, or the text of an expression that depends on overrides.
fn expression(of: &Expression, scalar: Scalar) -> Json {
    match &of.value {
        Some(known) => value(known, &Type::Scalar(scalar), &[]),
        None => json!({ "expression": of.text }),
    }
}

/// The numbers of a vector or matrix are given its whole type.
fn value(of: &Value, ty: &Type, structs: &[Struct]) -> Json {
    match of {
        Value::Bool(value) => json!(value),
        Value::Int(value) => match ty {
            Type::Scalar(Scalar::U64) | Type::Vector { scalar: Scalar::U64, .. } => {
                json!(value.cast_unsigned())
            }
            _ => json!(value),
        },
        Value::Float(value) => json!(value),
        Value::Composite(parts) => {
            let type_at = |position: usize| match ty {
                Type::Array { element, .. } => &**element,
                Type::Struct(index) => &structs[*index].members[position].ty,
                _ => ty,
            };
            parts.iter().enumerate().map(|(at, part)| value(part, type_at(at), structs)).collect()
        }
        Value::Zero => json!("zero"),
    }
}

fn declared(declaration: &Declaration, fields: Json) -> Json {
    let mut object = merged(json!({ "name": declaration.name }), fields);
    if !declaration.docs.is_empty() {
        object["docs"] = declaration.docs.as_str().into();
    }
    object
}

fn merged(mut first: Json, second: Json) -> Json {
    if let (Json::Object(first), Json::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn list<T>(items: &[T], each: impl Fn(&T) -> Json) -> Json {
    items.iter().map(each).collect()
}

/// The name of an enumeration's variant, in snake case.
fn word(variant: &impl Debug) -> Json {
    let mut word = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word.into()
}
