//! The constant tables that `wgsl!` writes for each entry point and bind group. All else in this module reads them.
//!
//! The tables are plain data that anyone can read or make. Only [`Stage::new`](super::Stage::new), which is unsafe,
//! turns one into something that a pipeline can be built from.

use crate::{FixedSize, Scalar};
use std::fmt;

pub use super::resource::Resource;

/// Everything that building a pipeline needs to know about an entry point.
#[derive(Clone, Copy, Debug)]
pub struct EntryInfo {
    /// Its name, in the SPIR-V and in the WGSL text.
    pub name: &'static str,
    /// Its stage.
    pub stage: wgpu::ShaderStages,
    /// A module that holds this entry point alone, with binding numbers as written.
    pub spirv: &'static [u32],
    /// The shader as standard WGSL, or nothing if WGSL cannot say it.
    pub wgsl: &'static str,
    /// How many bytes at the end of `wgsl` native wgpu reads. Before them stand directives that only browsers know.
    pub native_wgsl_len: usize,
    /// The features that the text needs as a whole, since wgpu checks all of it.
    pub wgsl_features: wgpu::Features,
    /// What in the shader wgpu's own WGSL front end cannot read, if anything.
    pub wgsl_obstacle: Option<&'static str>,
    /// What in the entry point wgpu cannot run on either route, if anything.
    pub obstacle: Option<&'static str>,
    /// The features that its code needs. Those of its bindings follow from `groups`.
    pub features: wgpu::Features,
    /// The groups that it uses.
    pub groups: &'static [GroupInfo],
    /// The size of its `var<immediate>`, or 0.
    pub immediate_size: u32,
    /// The `SpecId` of each override that it uses.
    pub overrides: &'static [u32],
    /// The external textures that it uses.
    pub external_textures: &'static [ExternalInfo],
    /// Its inputs with `@location`.
    pub inputs: &'static [Varying],
    /// Its outputs with `@location`.
    pub outputs: &'static [Varying],
    /// How many inter-stage variables its built-in values count for.
    pub builtin_variables: u32,
    /// Whether it writes `frag_depth`.
    pub writes_depth: bool,
    /// Whether its outputs have `@blend_src`.
    pub dual_source: bool,
    /// The layout of each vertex buffer, by slot.
    pub vertex_buffers: &'static [wgpu::VertexBufferLayout<'static>],
    /// The shader's `INTERFACE`.
    #[cfg(feature = "reload")]
    pub interface: u64,
    /// The options that the shader was compiled with.
    #[cfg(feature = "reload")]
    pub options: fn() -> shader_core::Options,
}

impl EntryInfo {
    /// An entry point that uses nothing, for tables to start from.
    pub const EMPTY: Self = Self {
        name: "",
        stage: wgpu::ShaderStages::NONE,
        spirv: &[],
        wgsl: "",
        native_wgsl_len: 0,
        wgsl_features: wgpu::Features::empty(),
        wgsl_obstacle: None,
        obstacle: None,
        features: wgpu::Features::empty(),
        groups: &[],
        immediate_size: 0,
        overrides: &[],
        external_textures: &[],
        inputs: &[],
        outputs: &[],
        builtin_variables: 0,
        writes_depth: false,
        dual_source: false,
        vertex_buffers: &[],
        #[cfg(feature = "reload")]
        interface: 0,
        #[cfg(feature = "reload")]
        options: Default::default,
    };
}

/// The layout of a bind group.
#[derive(Clone, Copy, Debug)]
pub struct GroupInfo {
    /// Its `@group`.
    pub index: u32,
    /// Its entries, by ascending binding number.
    pub entries: &'static [wgpu::BindGroupLayoutEntry],
    /// The WGSL name of each entry.
    pub names: &'static [&'static str],
}

/// Where the SPIR-V expects the parts of a `texture_external`.
#[derive(Clone, Copy, Debug)]
pub struct ExternalInfo {
    /// Its `@group`.
    pub group: u32,
    /// Its `@binding`, which holds the first plane.
    pub binding: u32,
    /// The binding numbers of the second plane, the third plane and the parameters.
    pub parts: [u32; 3],
}

/// A value with `@location`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Varying {
    /// Its `@location`.
    pub location: u32,
    /// The type of its components.
    pub scalar: Scalar,
    /// 1 for a scalar, or the length of a vector.
    pub components: u32,
    /// The arguments of its `@interpolate`, with defaults filled in.
    pub interpolation: &'static str,
}

impl fmt::Display for Varying {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scalar = crate::Layout::scalar(self.scalar);
        match self.components {
            1 => write!(f, "@location({}) {scalar}", self.location),
            length => write!(f, "@location({}) vec{length}<{scalar}>", self.location),
        }
    }
}

/// A layout entry for a buffer of at least `min_size` bytes.
pub const fn buffer(
    ty: wgpu::BufferBindingType,
    dynamic: bool,
    min_size: u64,
) -> wgpu::BindingType {
    let min_binding_size = wgpu::BufferSize::new(min_size);
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: dynamic, min_binding_size }
}

/// A layout entry. A `count` of 0 means no array.
pub const fn entry(
    binding: u32,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BindingType,
    count: u32,
) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: std::num::NonZero::new(count) }
}

/// An input with `@location`, or an output.
pub const fn varying(
    location: u32,
    scalar: Scalar,
    components: u32,
    interpolation: &'static str,
) -> Varying {
    Varying { location, scalar, components, interpolation }
}

/// The layout of a vertex buffer whose elements are `T`.
pub const fn vertex_buffer<T: FixedSize>(
    step_mode: wgpu::VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout { array_stride: T::LAYOUT.stride() as u64, step_mode, attributes }
}

/// The attribute that reads the member of `T` at this position, or all of `T` if it is not a struct.
pub const fn attribute<T: FixedSize>(
    member: usize,
    shader_location: u32,
    format: wgpu::VertexFormat,
) -> wgpu::VertexAttribute {
    let offset = match T::LAYOUT.members() {
        [] => 0,
        members => members[member].offset as u64,
    };
    wgpu::VertexAttribute { format, offset, shader_location }
}
