//! Vertex formats, which let a Rust field be smaller than the shader's input.

use crate::input::Phrase;
use crate::report::Result;
use shader_core::reflect::{Scalar, Type};

/// A format under the name that WebGPU and wgpu give it.
#[derive(Clone, PartialEq)]
pub struct VertexFormat {
    /// Such as `Unorm8x4`.
    pub name: String,
    /// The Rust type of each number, such as `u8`.
    pub number: &'static str,
    pub count: u32,
    /// In bytes.
    pub size: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Float,
    Signed,
    Unsigned,
}

/// The name, Rust type, its size, what the shader sees, and the possible counts of each family of
/// formats.
const FAMILIES: &[(&str, &str, u32, Class, &[u32])] = &[
    ("Uint8", "u8", 1, Class::Unsigned, &[1, 2, 4]),
    ("Sint8", "i8", 1, Class::Signed, &[1, 2, 4]),
    ("Unorm8", "u8", 1, Class::Float, &[1, 2, 4]),
    ("Snorm8", "i8", 1, Class::Float, &[1, 2, 4]),
    ("Uint16", "u16", 2, Class::Unsigned, &[1, 2, 4]),
    ("Sint16", "i16", 2, Class::Signed, &[1, 2, 4]),
    ("Unorm16", "u16", 2, Class::Float, &[1, 2, 4]),
    ("Snorm16", "i16", 2, Class::Float, &[1, 2, 4]),
    ("Float16", "f16", 2, Class::Float, &[1, 2, 4]),
    ("Float32", "f32", 4, Class::Float, &[1, 2, 3, 4]),
    ("Uint32", "u32", 4, Class::Unsigned, &[1, 2, 3, 4]),
    ("Sint32", "i32", 4, Class::Signed, &[1, 2, 3, 4]),
    ("Unorm10_10_10_2", "u32", 4, Class::Float, &[1]),
    ("Unorm8x4Bgra", "u8", 1, Class::Float, &[4]),
];

impl VertexFormat {
    /// The format that `phrase` names, which must be able to feed an input of type `ty`.
    pub fn parse(phrase: &Phrase, ty: &Type) -> Result<Self> {
        let (Type::Scalar(scalar) | Type::Vector { scalar, .. }) = *ty else {
            return Err(
                phrase.error("only a number or a vector can have a vertex format".to_owned())
            );
        };
        let wanted = match scalar {
            Scalar::I32 | Scalar::I64 => Class::Signed,
            Scalar::U32 | Scalar::U64 => Class::Unsigned,
            _ => Class::Float,
        };
        let mut suitable = Vec::new();
        for &(family, number, size, class, counts) in FAMILIES {
            for &count in counts {
                let name = if count == 1 || counts.len() == 1 {
                    family.to_owned()
                } else {
                    format!("{family}x{count}")
                };
                if class == wanted && name == phrase.text {
                    return Ok(Self { name, number, count, size: size * count });
                } else if class == wanted {
                    suitable.push(name);
                }
            }
        }
        let suitable: Vec<&str> = suitable.iter().map(String::as_str).collect();
        let message =
            format!("`{}` is not a vertex format that a shader reads as `{scalar}`", phrase.text);
        Err(phrase.error(message).with_nearest(&phrase.text, &suitable))
    }

    /// The Rust type of a field with this format.
    pub fn rust_type(&self) -> String {
        let number = if self.number == "f16" { "__rt::f16" } else { self.number };
        if self.count == 1 { number.to_owned() } else { format!("[{number}; {}]", self.count) }
    }
}
