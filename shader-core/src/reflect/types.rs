//! Data types with their memory layout, and constant values.

use super::{Declaration, Io};
use std::fmt;

/// A type of data. Resource types are [`Resource`](super::Resource).
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A number or `bool`.
    Scalar(Scalar),
    /// `atomic<T>`.
    Atomic(Scalar),
    /// `vecN<T>`.
    Vector {
        /// The component type.
        scalar: Scalar,
        /// 2, 3 or 4.
        length: u32,
    },
    /// `matCxR<T>`.
    Matrix {
        /// The component type.
        scalar: Scalar,
        /// 2, 3 or 4.
        columns: u32,
        /// 2, 3 or 4.
        rows: u32,
    },
    /// `array<T, N>` or `array<T>`.
    Array {
        /// The element type.
        element: Box<Type>,
        /// The number of elements, or `None` if the bound buffer decides.
        count: Option<u32>,
        /// The bytes from one element to the next.
        stride: u32,
    },
    /// A position in [`Reflection::structs`](super::Reflection::structs).
    Struct(usize),
    /// `buffer<N>` or `buffer`: bytes that the shader views as it pleases.
    Buffer {
        /// The size in bytes, or `None` if the bound buffer decides.
        size: Option<u32>,
    },
}

/// The type of one number or truth value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL type of that name")]
pub enum Scalar {
    Bool,
    I32,
    U32,
    F32,
    F16,
    I64,
    U64,
    F64,
}

/// A struct and its layout.
#[derive(Clone, Debug)]
pub struct Struct {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its members in order.
    pub members: Vec<Member>,
    /// Its size in bytes. A runtime-sized array counts as one element, which gives the least size
    /// of a binding.
    pub size: u32,
    /// Its alignment in bytes.
    pub align: u32,
    /// Whether a buffer can hold it, which rules out `bool` members.
    pub is_host_shareable: bool,
    /// Whether its last member has a size that the bound buffer decides.
    pub is_runtime_sized: bool,
}

/// A member of a struct.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its type.
    pub ty: Type,
    /// Its offset in bytes.
    pub offset: u32,
    /// The bytes that it takes, `@size` included.
    pub size: u32,
    /// Its `@location` or `@builtin`.
    pub io: Option<Io>,
}

/// A constant value. Its [`Type`] says how wide a number is.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An integer. A `u64` is stored with the same bits.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// The components of a vector, columns of a matrix, elements of an array or members of a
    /// struct.
    Composite(Vec<Value>),
    /// The zero value of a composite type, however large.
    Zero,
}

impl Scalar {
    /// The size in bytes, which is also the alignment.
    pub fn size(self) -> u32 {
        match self {
            Self::F16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The name in WGSL.
    pub fn name(self) -> &'static str {
        ["bool", "i32", "u32", "f32", "f16", "i64", "u64", "f64"][self as usize]
    }

    /// The alignment of a vector of this scalar, which is also the stride of a matrix with such
    /// columns.
    pub fn vector_align(self, length: u32) -> u32 {
        length.next_power_of_two() * self.size()
    }
}

impl Type {
    /// The size in bytes. A runtime-sized array counts as one element, and a runtime-sized `buffer`
    /// as four bytes.
    pub fn size(&self, structs: &[Struct]) -> u32 {
        match *self {
            Self::Scalar(scalar) | Self::Atomic(scalar) => scalar.size(),
            Self::Vector { scalar, length } => length * scalar.size(),
            Self::Matrix { scalar, columns, rows } => columns * scalar.vector_align(rows),
            Self::Array { count, stride, .. } => count.unwrap_or(1).saturating_mul(stride),
            Self::Struct(index) => structs[index].size,
            Self::Buffer { size } => size.unwrap_or(4),
        }
    }

    /// The alignment in bytes.
    pub fn align(&self, structs: &[Struct]) -> u32 {
        match *self {
            Self::Scalar(scalar) | Self::Atomic(scalar) => scalar.size(),
            Self::Vector { scalar, length: rows } | Self::Matrix { scalar, rows, .. } => {
                scalar.vector_align(rows)
            }
            Self::Array { ref element, .. } => element.align(structs),
            Self::Struct(index) => structs[index].align,
            Self::Buffer { .. } => 4,
        }
    }

    /// Whether the bound buffer decides the size.
    pub fn is_runtime_sized(&self, structs: &[Struct]) -> bool {
        match *self {
            Self::Array { count: None, .. } | Self::Buffer { size: None } => true,
            Self::Struct(index) => structs[index].is_runtime_sized,
            _ => false,
        }
    }

    /// The type as WGSL writes it, such as `array<vec3<f32>, 4>`.
    pub fn name(&self, structs: &[Struct]) -> String {
        match self {
            Self::Scalar(scalar) => scalar.name().to_owned(),
            Self::Atomic(scalar) => format!("atomic<{scalar}>"),
            Self::Vector { scalar, length } => format!("vec{length}<{scalar}>"),
            Self::Matrix { scalar, columns, rows } => format!("mat{columns}x{rows}<{scalar}>"),
            Self::Array { element, count: Some(count), .. } => {
                format!("array<{}, {count}>", element.name(structs))
            }
            Self::Array { element, count: None, .. } => format!("array<{}>", element.name(structs)),
            Self::Struct(index) => structs[*index].declaration.name.clone(),
            Self::Buffer { size: Some(size) } => format!("buffer<{size}>"),
            Self::Buffer { size: None } => "buffer".to_owned(),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
