//! Transforms, which adapt one shader to different ways of feeding it.
//!
//! They change the SPIR-V and the reflection alike. Any of them can be used together.
//!
//! ```
//! use shader_core::transform::{BindingPoint, HostData};
//!
//! let mut options = shader_core::Options::default();
//! options.transforms.flip_y = true;
//! options.transforms.first_index_offset = Some(HostData::Uniform(BindingPoint { group: 3, binding: 0 }));
//!
//! let source = "@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
//!     return vec4f(f32(i));
//! }";
//! let reflection = shader_core::check(source, &options)?.reflect(&options)?;
//! assert_eq!(reflection.bindings[0].declaration.name, "first_index");
//! # Ok::<(), shader_core::Diagnostics>(())
//! ```

mod format;
mod parse;

pub use crate::lang::BindingPoint;
pub use format::{Encoding, VertexFormat};
pub use parse::ParseError;

/// The transforms to apply. The default is none.
///
/// [`remap`](Self::remap) moves the shader's own bindings. The binding points that the others ask
/// for are final.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transforms {
    /// Read vertex inputs from these storage buffers. If there are any, they must feed every input.
    pub pull_vertices: Vec<VertexBuffer>,
    /// Add the host's `first_vertex` and `first_instance` to `vertex_index` and `instance_index`.
    pub first_index_offset: Option<HostData>,
    /// Take the length of each runtime-sized array from a uniform.
    pub array_lengths: Option<ArrayLengths>,
    /// Make each texture and sampler that are used together one combined image sampler.
    pub combine_samplers: bool,
    /// Move bindings from the first point to the second. A point that the shader lacks is ignored.
    pub remap: Vec<(BindingPoint, BindingPoint)>,
    /// Move whole groups, apart from the bindings that [`remap`](Self::remap) names.
    pub remap_groups: Vec<(u32, u32)>,
    /// For the external texture declared at a point: where its second plane, its third plane and its
    /// parameters go. By default they take the next free numbers of its group.
    pub external_textures: Vec<(BindingPoint, [BindingPoint; 3])>,
    /// Negate the y of a vertex shader's `position`.
    pub flip_y: bool,
    /// Clamp `frag_depth` between the host's `min_depth` and `max_depth`.
    pub clamp_frag_depth: Option<HostData>,
}

/// Where the host puts two values that a transform reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostData {
    /// In the immediate data, after the shader's own. The reflection gives the offsets.
    Immediates,
    /// In a uniform buffer of their own.
    Uniform(BindingPoint),
}

/// A uniform with a `u32` for each runtime-sized storage buffer, in the order of declaration: the number
/// of elements in its array, or of bytes in a `buffer`. A length of 0 counts as one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayLengths {
    /// Where the uniform is bound.
    pub point: BindingPoint,
    /// Normally a length is cut to what the bound buffer holds. If this is set the shader never asks
    /// for the buffer's size, and too large a length lets it reach outside.
    pub trusted: bool,
}

/// A vertex buffer that is bound as a read-only storage buffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexBuffer {
    /// Where it is bound.
    pub point: BindingPoint,
    /// The bytes from one element to the next: a multiple of 4. With 0, all read the first.
    pub stride: u32,
    /// Whether it has an element for each instance, and not for each vertex.
    pub per_instance: bool,
    /// What an element holds.
    pub attributes: Vec<VertexAttribute>,
}

/// One value in the elements of a [`VertexBuffer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexAttribute {
    /// The `@location` that it feeds.
    pub location: u32,
    /// Its place in the element, in bytes: a multiple of its size or of 4, whichever is less.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
}

impl Transforms {
    /// The names of the transforms in use, as [`set`](Self::set) takes them.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        let used = [
            !self.pull_vertices.is_empty(),
            self.first_index_offset.is_some(),
            self.array_lengths.is_some(),
            self.combine_samplers,
            !self.remap.is_empty() || !self.remap_groups.is_empty(),
            !self.external_textures.is_empty(),
            self.flip_y,
            self.clamp_frag_depth.is_some(),
        ];
        let mut names = Vec::new();
        for (&name, &is_used) in Self::NAMES.iter().zip(&used) {
            if is_used {
                names.push(name);
            }
        }
        names
    }
}

impl std::fmt::Display for BindingPoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "@group({}) @binding({})", self.group, self.binding)
    }
}
