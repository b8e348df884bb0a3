//! Writes the host structs, their layout tables and their padded twins.
//!
//! Why the `unsafe impl`s are sound:
//!
//! - `FixedSize` and `HostShareable`: the struct is `repr(C)`, and its table has the layout of each
//!   field's type in order, which is what `Layout::structure` asks for.
//! - `Pod`: each field is only numbers, and their bytes add up to the size that is asserted. So no
//!   byte is padding, and `repr(C)` leaves each field at its offset in the buffer.

use super::{Output, doc, doc_from_shader, user_paths};
use crate::host::{Field, HostStruct, Names, array_type, math_type, scalar_type};
use crate::tokens::put;
use crate::unit::{Place, Unit};
use shader_core::reflect::{Io, Scalar, Struct, Type};

/// With more fields, a derived `PartialEq` nests too deeply for rustc's stack to be safe.
const WIDE: usize = 128;

pub fn generate(unit: &Unit, output: &mut Output) {
    for (id, host) in
        unit.types.structs.iter().enumerate().filter(|(_, host)| !host.fields.is_empty())
    {
        let mut writer = Writer {
            unit,
            id,
            host,
            reflected: host.reflected(&unit.shaders),
            code: String::new(),
        };
        writer.write();
        output.module(host.home()).text += &writer.code;
        for &(shader, index) in host.declarations.iter().filter(|_| host.is_in_group) {
            let module = output.module(Place::Shader(shader));
            let (group, name) = (
                unit.path(Place::Shader(shader), Place::Group),
                &unit.types.scopes[shader].struct_names[index],
            );
            put!(module.text, "pub use {group}{} as {name};", host.name);
            if let Some(twin) = &host.twin {
                let alias = module.names.claim(&format!("{name}Padded"));
                put!(module.text, "pub use {group}{twin} as {alias};");
            }
        }
    }
}

struct Writer<'a> {
    unit: &'a Unit,
    id: usize,
    host: &'a HostStruct,
    reflected: &'a Struct,
    code: String,
}

impl Writer<'_> {
    fn write(&mut self) {
        let name = &self.host.name;
        if self.host.reused.is_some() {
            self.alias();
        } else if self.reflected.is_runtime_sized {
            self.definition("Clone, Debug");
            self.runtime_sized();
        } else {
            self.definition("Clone, Copy, Debug");
            put!(
                self.code,
                "unsafe impl __rt::FixedSize for {name} {{ const LAYOUT: __rt::Layout = {}.held_as::<Self>(); }}",
                self.table()
            );
            self.zero_default(name, "__rt::__private::zeroed()");
            if self.host.is_plain {
                self.pod(name);
            }
        }
        if let Some(twin) = &self.host.twin {
            self.twin(twin);
        }
    }

    fn docs(&self) -> String {
        let summary = match (self.host.is_packed, self.reflected.is_runtime_sized) {
            (true, _) => format!("A vertex input, packed into {} bytes.", self.host.size),
            (_, true) => "A WGSL struct that ends in a runtime-sized array.".to_owned(),
            _ => format!(
                "A WGSL struct of {} bytes, aligned to {}.",
                self.host.size, self.host.align
            ),
        };
        doc_from_shader(&self.reflected.declaration, &summary)
    }

    fn definition(&mut self, derives: &str) {
        let names: Vec<&str> = self.host.fields.iter().map(|field| field.name.as_str()).collect();
        let (derive, equality) = equality(&self.host.name, &names);
        put!(self.code, "{equality}{}#[derive({derives})] #[repr(C)] {derive}", self.docs());
        for index in 0..self.host.derives.len() {
            put!(self.code, "#[derive({})]", user_paths::derive(self.id, index));
        }
        put!(self.code, "pub struct {} {{", self.host.name);
        for field in &self.host.fields {
            let ty = match &field.format {
                Some(format) => format.rust_type(),
                None => {
                    self.unit.rust_type(self.host.shader(), self.type_of(field), self.host.home())
                }
            };
            put!(self.code, "{}pub {}: {ty},", self.field_docs(field), field.name);
        }
        self.code.push('}');
    }

    fn field_docs(&self, field: &Field) -> String {
        let member = &self.reflected.members[field.member];
        let ty = member.ty.name(&self.unit.shaders[self.host.shader()].reflection.structs);
        let format = field
            .format
            .as_ref()
            .map(|format| format!(", as `{}`", format.name))
            .unwrap_or_default();
        doc_from_shader(&member.declaration, &format!("`{ty}` at offset {}{format}.", field.offset))
    }

    fn alias(&mut self) {
        let (name, reused) = (&self.host.name, user_paths::reused(self.id));
        let path = self.host.reused.as_ref().map_or("", |path| &path.text);
        let message = format!(
            "`{path}` does not have the members and layout of `{}` in the shader",
            self.reflected.declaration.name
        );
        put!(self.code, "{}pub type {name} = {reused};", self.docs());
        put!(
            self.code,
            "const _: () = ::core::assert!(<{name} as __rt::HostShareable>::CONTENT.matches(&{}), \"{{}}\", {message:?});",
            self.table(),
        );
    }

    fn runtime_sized(&mut self) {
        let name = &self.host.name;
        let (last, header) = self.host.fields.split_last().expect("a struct has a member");
        // `Element` stands alone, so it may need `Array3` where the field has plain arrays.
        let (unit, shader, home) = (self.unit, self.host.shader(), self.host.home());
        let (element, in_field) = match self.type_of(last) {
            Type::Array { element, .. } => {
                (unit.element_type(shader, element, home), unit.rust_type(shader, element, home))
            }
            _ => ("u8".to_owned(), "u8".to_owned()),
        };
        let (last, cast) = (&last.name, "__rt::bytemuck::cast_slice");
        let (borrowed, owned) = match element == in_field {
            true => (format!("&self.{last}"), "tail".to_owned()),
            false => (format!("{cast}(&self.{last})"), format!("{cast}(&tail).to_vec()")),
        };
        let zeros: String = header
            .iter()
            .map(|field| format!("{}: __rt::__private::zeroed(),", field.name))
            .collect();
        put!(
            self.code,
            "unsafe impl __rt::HostShareable for {name} {{
                type Owned = Self;
                type Element = {element};
                const CONTENT: __rt::Layout = {table};
                fn tail(&self) -> &[{element}] {{ {borrowed} }}
                fn with_tail(tail: __rt::__private::Vec<{element}>) -> Self {{ Self {{ {zeros} {last}: {owned} }} }}
            }}",
            table = self.table(),
        );
        self.zero_default(
            name,
            "<Self as __rt::HostShareable>::with_tail(__rt::__private::Vec::new())",
        );
    }

    /// Arrays longer than 32 have no `Default` to derive it from.
    fn zero_default(&mut self, name: &str, zero: &str) {
        put!(
            self.code,
            "impl ::core::default::Default for {name} {{ #[inline] fn default() -> Self {{ {zero} }} }}"
        );
    }

    fn pod(&mut self, name: &str) {
        put!(
            self.code,
            "unsafe impl __rt::bytemuck::Zeroable for {name} {{}} unsafe impl __rt::bytemuck::Pod for {name} {{}}
            const _: () = __rt::__private::assert_size::<{name}>({});",
            self.host.size,
        );
    }

    /// The expression for the struct's `Layout`. rustc takes less time over a struct literal than
    /// over a call.
    fn table(&self) -> String {
        let HostStruct { size, align, .. } = self.host;
        let name = &self.reflected.declaration.name;
        let mut table = format!("__rt::Layout::structure({name:?}, {size}, {align}, &[");
        for field in &self.host.fields {
            let member = &self.reflected.members[field.member];
            let layout = match &field.format {
                Some(format) => vector_layout(format.number, format.count),
                None => self.layout(&member.ty),
            };
            let location = match member.io {
                Some(Io::Location { location, .. }) => Some(location),
                _ => None,
            };
            put!(
                table,
                "__rt::Member {{ name: {:?}, offset: {}, layout: {layout}, location: ::core::option::Option::{location:?} }},",
                member.declaration.name,
                field.offset
            );
        }
        table + "])"
    }

    /// The expression for a reference to the `Layout` of a member.
    fn layout(&self, ty: &Type) -> String {
        let array = |element: String, count: Option<u32>| match count {
            Some(count) => format!("&__rt::Layout::array({element}, {count})"),
            None => format!("&__rt::Layout::runtime_array({element})"),
        };
        // A maths type may be more aligned in Rust than the arrays that it stands for.
        let math_type = math_type(self.unit.shaders[self.host.shader()].config.math, ty);
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => vector_layout(scalar.name(), 1),
            Type::Vector { scalar, length } if math_type.is_none() => {
                vector_layout(scalar.name(), length)
            }
            Type::Matrix { scalar, columns, rows } => {
                let column = vector_layout(scalar.name(), rows);
                let held = math_type.map(|ty| format!(".held_as::<{ty}>()")).unwrap_or_default();
                format!("&__rt::Layout::matrix({column}, {columns}){held}")
            }
            Type::Array { ref element, count, .. } => array(self.layout(element), count),
            Type::Vector { .. } | Type::Struct(_) => {
                let ty = self.unit.rust_type(self.host.shader(), ty, self.host.home());
                format!("&<{ty} as __rt::FixedSize>::LAYOUT")
            }
            Type::Buffer { size } => array(vector_layout("u8", 1), size),
        }
    }

    fn twin(&mut self, twin: &str) {
        let HostStruct { name, size, .. } = self.host;
        self.code += &doc(&format!(
            "[`{}`] with its padding spelled out: a slice of these is uploaded with one plain copy.",
            name.trim_start_matches("r#")
        ));
        put!(self.code, "#[derive(Clone, Copy)] #[repr(C)] pub struct {twin} {{");
        let mut names = Names::default();
        for field in &self.host.fields {
            names.claim(&field.name);
        }
        let mut end = 0;
        for field in &self.host.fields {
            self.padding(&mut names, end, field.offset);
            let ty = field.format.as_ref().map_or_else(
                || self.padded_type(self.type_of(field), false),
                |format| format.rust_type(),
            );
            put!(self.code, "{}pub {}: {ty},", self.field_docs(field), field.name);
            end = field.offset + field.size;
        }
        self.padding(&mut names, end, *size);
        self.code.push('}');
        self.pod(twin);
        self.zero_default(twin, "__rt::bytemuck::Zeroable::zeroed()");
        put!(
            self.code,
            "impl __rt::Padded for {twin} {{ type Of = {name}; }}
            impl ::core::fmt::Debug for {twin} {{
                #[inline] fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{ __rt::__private::debug_twin(self, {twin:?}, f) }}
            }}
            impl ::core::convert::From<{name}> for {twin} {{ #[inline] fn from(value: {name}) -> Self {{ __rt::__private::pad(&value) }} }}
            impl ::core::convert::From<{twin}> for {name} {{ #[inline] fn from(twin: {twin}) -> Self {{ __rt::__private::unpad(&twin) }} }}",
        );
    }

    fn padding(&mut self, names: &mut Names, start: u32, end: u32) {
        if end > start {
            put!(
                self.code,
                "{}pub {}: [u8; {}],",
                doc("Padding."),
                names.claim(&format!("_pad{start}")),
                end - start
            );
        }
    }

    /// A member's type in a twin. An element of an array also fills the gap after it.
    fn padded_type(&self, ty: &Type, is_element: bool) -> String {
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => scalar_type(scalar).to_owned(),
            Type::Vector { scalar, length: 3 } if is_element => {
                array_type(&Type::Vector { scalar, length: 4 })
            }
            Type::Vector { .. } => array_type(ty),
            Type::Matrix { scalar, columns, rows } => {
                array_type(&Type::Matrix { scalar, columns, rows: rows.next_power_of_two() })
            }
            Type::Array { ref element, count, .. } => {
                format!("[{}; {}]", self.padded_type(element, true), count.unwrap_or(0))
            }
            Type::Struct(index) => {
                let inner = self
                    .unit
                    .types
                    .of(self.host.shader(), index)
                    .expect("a struct with a Rust type");
                match &inner.twin {
                    Some(twin) => self.unit.path(self.host.home(), inner.home()) + twin,
                    None if inner.reused.is_some() || inner.host_align > inner.align => {
                        format!("[u8; {}]", inner.size)
                    }
                    None => self.unit.struct_path(inner, self.host.home()),
                }
            }
            Type::Buffer { size } => format!("[u8; {}]", size.unwrap_or(0)),
        }
    }

    fn type_of(&self, field: &Field) -> &Type {
        &self.reflected.members[field.member].ty
    }
}

/// The expression for a reference to the `Layout` of `count` numbers of the Rust type `number`.
fn vector_layout(number: &str, count: u32) -> String {
    let variant = number.to_ascii_uppercase();
    let is_common =
        [Scalar::F32, Scalar::I32, Scalar::U32].iter().any(|scalar| scalar.name() == number);
    match (is_common, count) {
        (true, 1) => format!("__rt::__private::{variant}"),
        (true, _) => format!("__rt::__private::{variant}X{count}"),
        (false, 1) => format!("&__rt::Layout::scalar(__rt::Scalar::{variant})"),
        (false, _) => format!("&__rt::Layout::vector(__rt::Scalar::{variant}, {count})"),
    }
}

/// The attribute that derives `PartialEq`, or else an implementation.
pub fn equality(name: &str, fields: &[&str]) -> (&'static str, String) {
    if fields.len() <= WIDE {
        return ("#[derive(PartialEq)]", String::new());
    }
    let mut code = format!(
        "impl ::core::cmp::PartialEq for {name} {{ fn eq(&self, other: &Self) -> bool {{ !["
    );
    for field in fields {
        put!(code, "self.{field} == other.{field},");
    }
    ("", code + "].contains(&false) } }")
}
