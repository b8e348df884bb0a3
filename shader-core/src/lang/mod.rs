//! The vocabulary of WGSL: its predeclared names, operators and enumerations.

/// Defines an enumeration whose values have a spelling in WGSL.
macro_rules! spelled_enum {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq)]
        pub enum $name { $(#[doc = concat!("`", $text, "`")] $variant),+ }

        #[allow(dead_code, reason = "few enumerations need all of these")]
        impl $name {
            /// Every value, in the order of declaration.
            pub const ALL: &[$name] = &[$($name::$variant),+];
            /// The spelling of each value of [`ALL`](Self::ALL).
            pub const NAMES: &[&str] = &[$($text),+];

            /// How WGSL spells this value.
            #[inline]
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            /// The value that WGSL spells this way.
            #[inline]
            pub fn from_name(name: &str) -> Option<$name> {
                $crate::lang::position(Self::NAMES, name).map(|index| Self::ALL[index])
            }
        }

        impl PartialEq for $name {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                *self as u8 == *other as u8
            }
        }

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                state.write_u8(*self as u8);
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use spelled_enum;

mod builtin;
mod extension;
mod foreign;
mod interface;
mod internal;
mod memory;
mod names;
mod operator;
mod ray;
mod scalar;
mod texture;
mod words;

pub use builtin::Builtin;
pub use extension::{Extension, Extensions, LANGUAGE_EXTENSIONS};
pub use foreign::{advice_for, wgsl_name_for};
pub use interface::{
    BindingPoint, BuiltinValue, DepthMode, EarlyDepthTest, Interpolation, Io, Sampling, ShaderStage,
};
pub use internal::{SAMPLER_BINDING_OFFSET, internal_word};
pub use memory::{Access, AddressSpace};
pub use names::{NameKey, Names, Symbol, name_code};
pub use operator::{BinaryOp, UnaryOp};
pub use ray::{RAY_CONSTANTS, RAY_MEMBERS, ray_flag};
pub use scalar::Scalar;
pub use texture::{Dimension, SamplingKind, TexelFormat, Texture, TextureClass};
pub use words::{Keyword, TypeName, WORDS, Word};

pub(crate) fn position(names: &[&str], name: &str) -> Option<usize> {
    let length = name.len();
    let mut index = 0;
    while index < names.len() {
        if names[index].len() == length && names[index] == name {
            return Some(index);
        }
        index += 1;
    }
    None
}
