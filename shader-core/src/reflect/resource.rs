//! What the host binds: buffers, textures, samplers and immediates.

use super::{Declaration, Scalar, Type};

/// A variable with `@group` and `@binding`.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its `@group`.
    pub group: u32,
    /// Its `@binding`.
    pub binding: u32,
    /// What is bound there. For a binding array, what each element is.
    pub resource: Resource,
    /// Whether it is a `binding_array`, and of what length.
    pub count: BindingCount,
    /// Whether it is half of a combined image sampler. The texture comes first, and the sampler
    /// next at the same point.
    pub is_combined: bool,
    /// For an external texture, where the SPIR-V has its second plane, its third plane and its
    /// parameters.
    pub external: Option<[crate::transform::BindingPoint; 3]>,
}

/// How many resources one binding holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BindingCount {
    /// It is not an array.
    Single,
    /// `binding_array<T, N>`.
    Fixed(u32),
    /// `binding_array<T>`: the layout decides.
    Unbounded,
}

/// A kind of resource.
#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    /// `var<uniform>`, and what it holds.
    Uniform(Type),
    /// `var<storage>`.
    Storage {
        /// What it holds.
        ty: Type,
        /// `Read` or `ReadWrite`.
        access: Access,
    },
    /// A sampled, multisampled or depth texture.
    Texture {
        /// Its shape.
        dimension: Dimension,
        /// What sampling it gives.
        sample: SampleKind,
        /// Whether it has several samples per texel.
        multisampled: bool,
    },
    /// `texture_storage_*`.
    StorageTexture {
        /// Its shape.
        dimension: Dimension,
        /// The texel format as WGSL names it, such as `rgba8unorm`.
        format: &'static str,
        /// What the shader may do with it.
        access: Access,
    },
    /// `texture_external`.
    ExternalTexture,
    /// `sampler` or `sampler_comparison`.
    Sampler {
        /// Whether it is `sampler_comparison`.
        comparison: bool,
    },
    /// `acceleration_structure`.
    AccelerationStructure,
}

/// What a shader may do with memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL access mode of that name")]
pub enum Access {
    Read,
    Write,
    ReadWrite,
    Atomic,
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WebGPU view dimension of that name")]
pub enum Dimension {
    D1,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
}

/// What reading a texture gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleKind {
    /// Four components of `f32`, `i32` or `u32`.
    Color(Scalar),
    /// One depth value.
    Depth,
}

/// A `var<immediate>`: one push-constant block at offset 0.
#[derive(Clone, Debug)]
pub struct Immediate {
    /// Its name and place.
    pub declaration: Declaration,
    /// What it holds.
    pub ty: Type,
}
