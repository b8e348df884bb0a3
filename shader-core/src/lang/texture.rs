//! Texture types and texel formats.

use super::{Access, Scalar};
use std::fmt;

/// A texture type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// Its shape.
    pub dimension: Dimension,
    /// What it holds and how it is read.
    pub class: TextureClass,
}

/// What a texture holds and how it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureClass {
    /// `texture_2d<T>` and its kin.
    Sampled(Scalar),
    /// `texture_multisampled_2d<T>`.
    Multisampled(Scalar),
    /// `texture_depth_2d` and its kin.
    Depth,
    /// `texture_depth_multisampled_2d`.
    DepthMultisampled,
    /// `texture_storage_2d<format, access>` and its kin.
    Storage(TexelFormat, Access),
    /// `texture_external`.
    External,
}

impl TextureClass {
    /// The type of a channel in the shader.
    pub fn channel(self) -> Scalar {
        match self {
            TextureClass::Sampled(scalar) | TextureClass::Multisampled(scalar) => scalar,
            TextureClass::Storage(format, _) => format.channel(),
            _ => Scalar::F32,
        }
    }

    /// Whether a texel is one depth.
    pub const fn is_depth(self) -> bool {
        matches!(self, TextureClass::Depth | TextureClass::DepthMultisampled)
    }

    /// Whether a texel has several samples.
    pub const fn is_multisampled(self) -> bool {
        matches!(self, TextureClass::Multisampled(_) | TextureClass::DepthMultisampled)
    }
}

impl Texture {
    /// Whether it is a storage cube, whose third coordinate counts the faces of all its layers.
    pub const fn is_cube_image(self) -> bool {
        self.dimension.is_cube() && matches!(self.class, TextureClass::Storage(..))
    }

    /// Whether a layer follows its coordinates.
    pub const fn takes_layer(self) -> bool {
        self.dimension.is_array() && !self.is_cube_image()
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dimension = self.dimension;
        match self.class {
            TextureClass::Sampled(scalar) => write!(f, "texture_{dimension}<{scalar}>"),
            TextureClass::Multisampled(scalar) => {
                write!(f, "texture_multisampled_{dimension}<{scalar}>")
            }
            TextureClass::Depth => write!(f, "texture_depth_{dimension}"),
            TextureClass::DepthMultisampled => f.write_str("texture_depth_multisampled_2d"),
            TextureClass::Storage(format, access) => {
                write!(f, "texture_storage_{dimension}<{format}, {access}>")
            }
            TextureClass::External => f.write_str("texture_external"),
        }
    }
}

spelled_enum! {
    /// The shape of a texture. Only translated shaders have the last two.
    Dimension {
        D1 = "1d", D2 = "2d", D2Array = "2d_array", D3 = "3d", Cube = "cube",
        CubeArray = "cube_array", D1Array = "1d_array", Buffer = "buffer",
    }
}

impl Dimension {
    /// Whether it has layers.
    pub const fn is_array(self) -> bool {
        matches!(self, Dimension::D1Array | Dimension::D2Array | Dimension::CubeArray)
    }

    /// Whether it has six faces, or six in each layer.
    pub const fn is_cube(self) -> bool {
        matches!(self, Dimension::Cube | Dimension::CubeArray)
    }

    /// The components of a coordinate, without the layer.
    pub const fn coordinates(self) -> u8 {
        match self {
            Dimension::D1 | Dimension::D1Array | Dimension::Buffer => 1,
            Dimension::D2 | Dimension::D2Array => 2,
            Dimension::D3 | Dimension::Cube | Dimension::CubeArray => 3,
        }
    }
}

spelled_enum! {
    /// The format of a storage texture.
    TexelFormat {
        Rgba8Unorm = "rgba8unorm", Rgba8Snorm = "rgba8snorm", Rgba8Uint = "rgba8uint",
        Rgba8Sint = "rgba8sint", Rgba16Unorm = "rgba16unorm", Rgba16Snorm = "rgba16snorm",
        Rgba16Uint = "rgba16uint", Rgba16Sint = "rgba16sint", Rgba16Float = "rgba16float",
        Rg8Unorm = "rg8unorm", Rg8Snorm = "rg8snorm", Rg8Uint = "rg8uint", Rg8Sint = "rg8sint",
        Rg16Unorm = "rg16unorm", Rg16Snorm = "rg16snorm", Rg16Uint = "rg16uint",
        Rg16Sint = "rg16sint", Rg16Float = "rg16float", R32Uint = "r32uint", R32Sint = "r32sint",
        R32Float = "r32float", Rg32Uint = "rg32uint", Rg32Sint = "rg32sint",
        Rg32Float = "rg32float", Rgba32Uint = "rgba32uint", Rgba32Sint = "rgba32sint",
        Rgba32Float = "rgba32float", Bgra8Unorm = "bgra8unorm", R8Unorm = "r8unorm",
        R8Snorm = "r8snorm", R8Uint = "r8uint", R8Sint = "r8sint", R16Unorm = "r16unorm",
        R16Snorm = "r16snorm", R16Uint = "r16uint", R16Sint = "r16sint", R16Float = "r16float",
        Rgb10a2Unorm = "rgb10a2unorm", Rgb10a2Uint = "rgb10a2uint", Rg11b10Ufloat = "rg11b10ufloat",
        R64Uint = "r64uint",
        AnyFloat = "gl_any_float", AnySint = "gl_any_sint", AnyUint = "gl_any_uint",
    }
}

impl TexelFormat {
    /// Whether a translated shader leaves the format to the image view.
    pub const fn is_any(self) -> bool {
        self as u8 >= TexelFormat::AnyFloat as u8
    }

    /// The type of a channel in the shader.
    pub fn channel(self) -> Scalar {
        match self.name().as_bytes() {
            b"r64uint" => Scalar::U64,
            [.., b'u', b'i', b'n', b't'] => Scalar::U32,
            [.., b's', b'i', b'n', b't'] => Scalar::I32,
            _ => Scalar::F32,
        }
    }
}

/// The family of a builtin function that takes a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SamplingKind {
    /// `textureSample` and its relatives, whose result depends on the sampler's filter.
    Sample,
    /// `textureGather`, which never filters.
    Gather,
    /// A function that takes a `sampler_comparison`.
    Compare,
}
