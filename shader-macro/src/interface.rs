//! The rows of the generated `BINDINGS` and `ENTRY_POINTS` tables, for programs that use no
//! graphics library of ours.

use crate::Scalar;

/// A variable with `@group` and `@binding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// Its name in WGSL.
    pub name: &'static str,
    /// Its `@group`, which is the descriptor set in Vulkan.
    pub group: u32,
    /// Its `@binding`.
    pub binding: u32,
    /// What is bound there.
    pub resource: Resource,
    /// Whether it is a `binding_array`, and of what length.
    pub count: BindingCount,
    /// Whether it is half of a combined image sampler. The texture comes first, and the sampler
    /// next at the same point.
    pub is_combined: bool,
    /// For an external texture, the group and binding of its second plane, its third plane and its
    /// parameters.
    pub external: Option<[(u32, u32); 3]>,
    /// The stages of the entry points that use it, directly or through calls.
    pub visibility: Stages,
}

/// A kind of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resource {
    /// `var<uniform>`.
    Uniform {
        /// The size in bytes.
        min_size: u64,
    },
    /// `var<storage>`.
    Storage {
        /// The size in bytes, with one element in a runtime-sized array.
        min_size: u64,
        /// `Read` or `ReadWrite`.
        access: Access,
    },
    /// A sampled, multisampled or depth texture.
    Texture {
        /// Its shape.
        dimension: Dimension,
        /// What reading it gives.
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
    /// Four components of this type.
    Color(Scalar),
    /// One depth value.
    Depth,
}

/// A pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL attribute of that name")]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// A set of pipeline stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "each field says whether the set has that stage")]
pub struct Stages {
    pub vertex: bool,
    pub fragment: bool,
    pub compute: bool,
}

/// A function with `@vertex`, `@fragment` or `@compute`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    /// Its name in the SPIR-V and in the WGSL text.
    pub name: &'static str,
    /// Its stage.
    pub stage: Stage,
    /// Its `@workgroup_size`, if it has one that no override can change.
    pub workgroup_size: Option<[u32; 3]>,
    /// The bindings that it uses, as positions in its shader's `BINDINGS`.
    pub bindings: &'static [usize],
    /// The size in bytes of its `var<immediate>`, which is a push-constant block at offset 0.
    /// Without one, 0.
    pub immediate_size: u32,
}
