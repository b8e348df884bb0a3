//! WebGPU's vertex formats.

use crate::lang::Scalar;

/// How a vertex attribute is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexFormat(u8);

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

const NAMES: [&str; 41] = [
    "uint8", "uint8x2", "uint8x4", "sint8", "sint8x2", "sint8x4", "unorm8", "unorm8x2", "unorm8x4",
    "snorm8", "snorm8x2", "snorm8x4", "uint16", "uint16x2", "uint16x4", "sint16", "sint16x2",
    "sint16x4", "unorm16", "unorm16x2", "unorm16x4", "snorm16", "snorm16x2", "snorm16x4", "float16",
    "float16x2", "float16x4", "float32", "float32x2", "float32x3", "float32x4", "uint32", "uint32x2",
    "uint32x3", "uint32x4", "sint32", "sint32x2", "sint32x3", "sint32x4", "unorm10-10-10-2",
    "unorm8x4-bgra",
];
const PACKED_10: VertexFormat = VertexFormat(39);
const BGRA: VertexFormat = VertexFormat(40);

impl VertexFormat {
    /// Every format.
    pub fn all() -> impl Iterator<Item = VertexFormat> {
        (0..NAMES.len() as u8).map(VertexFormat)
    }

    /// The format with this name, as WebGPU spells it (`unorm8x4-bgra`) or as wgpu does (`Unorm8x4Bgra`).
    pub fn from_name(name: &str) -> Option<VertexFormat> {
        let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
        let name = plain(name);
        Self::all().find(|format| plain(format.name()) == name)
    }

    /// Its name in WebGPU.
    pub fn name(self) -> &'static str {
        NAMES[self.0 as usize]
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
            _ if self == PACKED_10 || self == BGRA => 4,
            [.., b'x', count] => (count - b'0').into(),
            _ => 1,
        }
    }

    /// Its size in bytes.
    pub fn size(self) -> u32 {
        if self == PACKED_10 { 4 } else { self.components() * self.field(0).1 / 8 }
    }

    /// The offset and width of a component, in bits.
    pub(crate) fn field(self, component: u32) -> (u32, u32) {
        let width = match self {
            PACKED_10 => return (component * 10, if component == 3 { 2 } else { 10 }),
            BGRA => return ([16, 8, 0, 24][component as usize], 8),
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
