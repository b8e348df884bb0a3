//! The public description of a shader's interface: what a host program needs in order to feed it.
//!
//! Everything here is owned plain data, so it outlives the module and says nothing about how the
//! checker stores things. Items refer to each other by their position in the lists of
//! [`Reflection`], which are in declaration order.

mod build;
mod entry_point;
mod fingerprint;
mod resource;
mod types;

pub use crate::base::f16_to_bits;
pub use crate::lang::SamplingKind;
pub use entry_point::*;
pub use resource::*;
pub use types::*;

use std::sync::Arc;

/// The interface of a checked module.
#[derive(Clone, Debug, Default)]
pub struct Reflection {
    /// Every struct that the shader declares. A struct comes after those that it contains.
    pub structs: Vec<Struct>,
    /// The module-scope `const` declarations, and the overrides that the options gave a value. One
    /// that holds more than [`REFLECTED_NUMBERS`](crate::limits::REFLECTED_NUMBERS) numbers is left
    /// out, and so are arrays and structs after
    /// [`REFLECTED_NUMBERS_IN_ALL`](crate::limits::REFLECTED_NUMBERS_IN_ALL).
    pub constants: Vec<Constant>,
    /// The overrides that are left for the host to set.
    pub overrides: Vec<Override>,
    /// Every variable with `@group` and `@binding`, used or not. Two may share a slot if no entry
    /// point uses both.
    pub bindings: Vec<Binding>,
    /// Every `var<immediate>`. An entry point uses at most one.
    pub immediates: Vec<Immediate>,
    /// The entry points that the options select.
    pub entry_points: Vec<EntryPoint>,
    /// The optional features that the module enables or uses, each once.
    pub features: Vec<Feature>,
}

/// The name, documentation and place of a declaration.
#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// The name as its author wrote it. Declarations of different imported files may have the same
    /// one.
    pub name: String,
    /// The comment above the declaration or at the end of its line, without comment markers. Plain
    /// text.
    pub docs: String,
    /// Where the name is written.
    pub origin: Origin,
}

/// A range of bytes in a source file. Equal origins in two modules mean the same declaration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file's name, as diagnostics print it.
    pub file: Arc<str>,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

/// A value that is fixed at build time.
#[derive(Clone, Debug)]
pub struct Constant {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its type. An abstract type is made concrete as a `let` would, or widened to 64 bits if the
    /// value does not fit.
    pub ty: Type,
    /// Its value.
    pub value: Value,
}

/// An `override` that the host may or must set. It is a specialisation constant in the SPIR-V.
#[derive(Clone, Debug)]
pub struct Override {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its type.
    pub scalar: Scalar,
    /// Its `SpecId`: the `@id`, or else the lowest free number in declaration order.
    pub id: u32,
    /// Whether it has an `@id`. WebGPU then knows it by that number and not by its name.
    pub has_explicit_id: bool,
    /// Its initialiser. Without one the host must give a value.
    pub default: Option<Expression>,
    /// The `SpecId` of the boolean that says whether it was set, if its initialiser depends on
    /// other overrides.
    pub is_set_id: Option<u32>,
}

/// A scalar that may depend on overrides, such as a workgroup size.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    /// How the shader writes it.
    pub text: String,
    /// Its value, unless it depends on an override that is left for the host to set.
    pub value: Option<Value>,
}

impl Expression {
    /// The value, if it is a non-negative integer that is known at build time.
    pub fn as_u32(&self) -> Option<u32> {
        match self.value {
            Some(Value::Int(value)) => u32::try_from(value).ok(),
            _ => None,
        }
    }
}

/// Something that not every device offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// The type `f16`.
    F16,
    /// The type `f64`.
    F64,
    /// The types `i64` and `u64`.
    Int64,
    /// `atomicMin` and `atomicMax` on 64-bit integers in storage, with the result unused.
    Int64AtomicMinMax,
    /// Any other atomic operation on 64-bit integers.
    Int64Atomics,
    /// `atomic<f32>`.
    Float32Atomics,
    /// Atomic operations on storage textures.
    TextureAtomics,
    /// Subgroup and quad operations, or the builtin values that describe subgroups.
    Subgroups,
    /// A subgroup or quad operation on `f16`, `i64` or `u64` values.
    SubgroupExtendedTypes,
    /// `@subgroup_size`.
    SubgroupSizeControl,
    /// `@builtin(clip_distances)`.
    ClipDistances,
    /// `@blend_src`.
    DualSourceBlending,
    /// `@builtin(primitive_index)`, or GLSL's `gl_Layer` in a fragment shader.
    PrimitiveIndex,
    /// `@builtin(view_index)`.
    Multiview,
    /// `@early_depth_test`.
    EarlyDepthTest,
    /// `var<immediate>`.
    Immediates,
    /// `binding_array`.
    BindingArrays,
    /// Ray queries.
    RayQuery,
    /// An index that may differ between invocations, into sampled textures, samplers or storage
    /// buffers.
    NonUniformIndexing,
    /// Such an index into storage textures.
    NonUniformStorageTextureIndexing,
    /// Such an index into uniform buffers.
    NonUniformUniformBufferIndexing,
    /// The texel format `r64uint`.
    Int64Textures,
    /// `@coherent`.
    CoherentMemory,
    /// `@volatile`.
    VolatileMemory,
    /// `subgroupBarrier`.
    SubgroupBarrier,
    /// GLSL's `gl_DrawID`, `gl_BaseVertex` and `gl_BaseInstance`.
    DrawParameters,
}

impl Feature {
    /// Every feature, in the order of declaration.
    const ALL: &[Feature] = &[
        Self::F16,
        Self::F64,
        Self::Int64,
        Self::Int64AtomicMinMax,
        Self::Int64Atomics,
        Self::Float32Atomics,
        Self::TextureAtomics,
        Self::Subgroups,
        Self::SubgroupExtendedTypes,
        Self::SubgroupSizeControl,
        Self::ClipDistances,
        Self::DualSourceBlending,
        Self::PrimitiveIndex,
        Self::Multiview,
        Self::EarlyDepthTest,
        Self::Immediates,
        Self::BindingArrays,
        Self::RayQuery,
        Self::NonUniformIndexing,
        Self::NonUniformStorageTextureIndexing,
        Self::NonUniformUniformBufferIndexing,
        Self::Int64Textures,
        Self::CoherentMemory,
        Self::VolatileMemory,
        Self::SubgroupBarrier,
        Self::DrawParameters,
    ];
}

#[test]
fn the_list_of_features_is_in_order() {
    assert!(Feature::ALL.iter().enumerate().all(|(index, feature)| index == *feature as usize));
}
