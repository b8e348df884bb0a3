//! Words that only a translated shader has, for what GLSL can say and WGSL cannot.
//!
//! They are not in [`WORDS`](super::WORDS), so no other shader sees them. All start with `gl_`,
//! which a GLSL shader cannot declare.

use super::{Builtin, Dimension, TexelFormat, TypeName, Word};

/// What is added to the binding of a combined sampler to give that of its sampler, once split.
pub const SAMPLER_BINDING_OFFSET: u32 = 500;

/// What `name` means in a translated shader that does not declare it.
pub fn internal_word(name: &str) -> Word {
    Word::Type(match name {
        "gl_texture_1d_array" => TypeName::SampledTexture(Dimension::D1Array),
        "gl_texture_buffer" => TypeName::SampledTexture(Dimension::Buffer),
        "gl_texture_multisampled_2d_array" => TypeName::MultisampledArrayTexture,
        "gl_texture_depth_1d" => TypeName::DepthTexture(Dimension::D1),
        "gl_texture_depth_1d_array" => TypeName::DepthTexture(Dimension::D1Array),
        "gl_texture_storage_1d_array" => TypeName::StorageTexture(Dimension::D1Array),
        "gl_texture_storage_buffer" => TypeName::StorageTexture(Dimension::Buffer),
        "gl_texture_storage_cube" => TypeName::StorageTexture(Dimension::Cube),
        "gl_texture_storage_cube_array" => TypeName::StorageTexture(Dimension::CubeArray),
        _ => {
            let format = || TexelFormat::from_name(name).map(Word::TexelFormat);
            return Builtin::from_name(name)
                .map(Word::Builtin)
                .or_else(format)
                .unwrap_or(Word::Plain);
        }
    })
}
