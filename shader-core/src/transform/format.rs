//! WebGPU's vertex formats.

use crate::lang::{Scalar, spelled_enum};

spelled_enum! {
    /// How a vertex attribute is stored.
    VertexFormat {
        Uint8 = "uint8", Uint8x2 = "uint8x2", Uint8x4 = "uint8x4", Sint8 = "sint8",
        Sint8x2 = "sint8x2", Sint8x4 = "sint8x4", Unorm8 = "unorm8", Unorm8x2 = "unorm8x2",
        Unorm8x4 = "unorm8x4", Snorm8 = "snorm8", Snorm8x2 = "snorm8x2", Snorm8x4 = "snorm8x4",
        Uint16 = "uint16", Uint16x2 = "uint16x2", Uint16x4 = "uint16x4", Sint16 = "sint16",
        Sint16x2 = "sint16x2", Sint16x4 = "sint16x4", Unorm16 = "unorm16", Unorm16x2 = "unorm16x2",
        Unorm16x4 = "unorm16x4", Snorm16 = "snorm16", Snorm16x2 = "snorm16x2",
        Snorm16x4 = "snorm16x4", Float16 = "float16", Float16x2 = "float16x2",
        Float16x4 = "float16x4", Float32 = "float32", Float32x2 = "float32x2",
        Float32x3 = "float32x3", Float32x4 = "float32x4", Uint32 = "uint32", Uint32x2 = "uint32x2",
        Uint32x3 = "uint32x3", Uint32x4 = "uint32x4", Sint32 = "sint32", Sint32x2 = "sint32x2",
        Sint32x3 = "sint32x3", Sint32x4 = "sint32x4", Unorm10_10_10_2 = "unorm10-10-10-2",
        Unorm8x4Bgra = "unorm8x4-bgra",
    }
}

/// What the bits of a component mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// An unsigned integer.
    Uint,
    /// A signed integer.
    Sint,
    /// An unsigned integer that stands for a float in 0..=1.
    Unorm,
    /// A signed integer that stands for a float in -1..=1.
    Snorm,
    /// A float.
    Float,
}

impl VertexFormat {
    /// Like [`from_name`](Self::from_name), but it also takes wgpu's spelling, such as `Unorm8x4Bgra`.
    pub(super) fn from_any_name(name: &str) -> Option<VertexFormat> {
        let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
        let name = plain(name);
        Self::ALL.iter().copied().find(|format| plain(format.name()) == name)
    }

    /// What the bits of its components mean.
    pub fn encoding(self) -> Encoding {
        match self.name().as_bytes() {
            [b'u', b'i', ..] => Encoding::Uint,
            [b's', b'i', ..] => Encoding::Sint,
            [b'u', ..] => Encoding::Unorm,
            [b's', ..] => Encoding::Snorm,
            _ => Encoding::Float,
        }
    }

    /// How many components it has.
    pub fn components(self) -> u32 {
        match self.name().as_bytes() {
            _ if self == Self::Unorm10_10_10_2 || self == Self::Unorm8x4Bgra => 4,
            [.., b'x', count] => (count - b'0').into(),
            _ => 1,
        }
    }

    /// Its size in bytes.
    pub fn size(self) -> u32 {
        if self == Self::Unorm10_10_10_2 { 4 } else { self.components() * self.field(0).1 / 8 }
    }

    /// The offset and width of a component, in bits.
    pub(crate) fn field(self, component: u32) -> (u32, u32) {
        let width = match self {
            Self::Unorm10_10_10_2 => return (component * 10, if component == 3 { 2 } else { 10 }),
            Self::Unorm8x4Bgra => return ([16, 8, 0, 24][component as usize], 8),
            _ if self.name().contains('8') => 8,
            _ if self.name().contains("16") => 16,
            _ => 32,
        };
        (component * width, width)
    }

    /// The type of the components that it gives a shader.
    pub(crate) fn scalar(self) -> Scalar {
        match self.encoding() {
            Encoding::Uint => Scalar::U32,
            Encoding::Sint => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}
