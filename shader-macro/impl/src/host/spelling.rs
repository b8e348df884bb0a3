//! Spells WGSL types as Rust types.

use super::HostStruct;
use crate::config::Math;
use crate::unit::{Place, Unit};
use shader_core::reflect::{Scalar, Type};

impl Unit {
    /// The type of a field or constant of a shader, as code in `from` names it.
    pub fn rust_type(&self, shader: usize, ty: &Type, from: Place) -> String {
        match *ty {
            Type::Scalar(scalar) | Type::Atomic(scalar) => scalar_type(scalar).to_owned(),
            Type::Vector { .. } | Type::Matrix { .. } => {
                math_type(self.shaders[shader].config.math, ty).unwrap_or_else(|| array_type(ty))
            }
            Type::Array { ref element, count: Some(count), .. } => {
                format!("[{}; {count}]", self.rust_type(shader, element, from))
            }
            Type::Array { ref element, .. } => {
                format!("__rt::__private::Vec<{}>", self.rust_type(shader, element, from))
            }
            Type::Struct(index) => self.struct_path(
                self.types.of(shader, index).expect("a struct with a Rust type"),
                from,
            ),
            Type::Buffer { size: Some(size) } => format!("[u8; {size}]"),
            Type::Buffer { size: None } => "__rt::__private::Vec<u8>".to_owned(),
        }
    }

    /// What a whole buffer or immediate holds, as a type whose `HostShareable` layout is right with
    /// no struct around it.
    pub fn content_type(&self, shader: usize, ty: &Type, from: Place) -> String {
        match *ty {
            Type::Array { ref element, count, .. } => {
                let element = self.element_type(shader, element, from);
                count
                    .map_or_else(|| format!("[{element}]"), |count| format!("[{element}; {count}]"))
            }
            Type::Buffer { size: None } => "[u8]".to_owned(),
            _ => self.rust_type(shader, ty, from),
        }
    }

    /// The same for an element of an array, where `[T; 3]` would have the stride of a vector.
    pub fn element_type(&self, shader: usize, element: &Type, from: Place) -> String {
        match element {
            Type::Array { element: inner, count: Some(3), .. }
                if matches!(**inner, Type::Scalar(_) | Type::Atomic(_)) =>
            {
                format!("__rt::Array3<{}>", self.rust_type(shader, inner, from))
            }
            _ => self.content_type(shader, element, from),
        }
    }

    /// A generated struct, as code in `from` names it.
    pub fn struct_path(&self, host: &HostStruct, from: Place) -> String {
        self.path(from, host.home()) + &host.name
    }
}

pub fn scalar_type(scalar: Scalar) -> &'static str {
    if scalar == Scalar::F16 { "__rt::f16" } else { scalar.name() }
}

/// A vector or matrix as plain arrays.
pub fn array_type(ty: &Type) -> String {
    match *ty {
        Type::Vector { scalar, length } => format!("[{}; {length}]", scalar_type(scalar)),
        Type::Matrix { scalar, columns, rows } => {
            format!("[[{}; {rows}]; {columns}]", scalar_type(scalar))
        }
        _ => unreachable!("a vector or matrix"),
    }
}

/// The type that a maths crate has for a vector or matrix, if it has one.
pub fn math_type(math: Math, ty: &Type) -> Option<String> {
    Some(match (math, ty) {
        (_, Type::Vector { scalar: Scalar::Bool, .. }) => return None,
        (Math::Glam, Type::Vector { scalar: Scalar::F32, length }) => {
            format!("__rt::glam::Vec{length}")
        }
        (Math::Glam, Type::Vector { scalar: Scalar::I32, length }) => {
            format!("__rt::glam::IVec{length}")
        }
        (Math::Glam, Type::Vector { scalar: Scalar::U32, length }) => {
            format!("__rt::glam::UVec{length}")
        }
        (Math::Glam, Type::Matrix { scalar: Scalar::F32, columns, rows }) if columns == rows => {
            format!("__rt::glam::Mat{rows}")
        }
        (Math::Mint, &Type::Vector { scalar, length }) => {
            format!("__rt::mint::Vector{length}<{}>", scalar_type(scalar))
        }
        // mint counts rows first, and WGSL columns first.
        (Math::Mint, &Type::Matrix { scalar, columns, rows }) => {
            let shape =
                if columns == rows { rows.to_string() } else { format!("{rows}x{columns}") };
            format!("__rt::mint::ColumnMatrix{shape}<{}>", scalar_type(scalar))
        }
        _ => return None,
    })
}
