//! Entry points: their inputs and outputs, workgroups, and the resources that they reach.

use super::SamplingKind;
use super::{Declaration, Expression, Feature, Type};

/// A function with `@vertex`, `@fragment` or `@compute`.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    /// Its name and place.
    pub declaration: Declaration,
    /// Its stage.
    pub stage: Stage,
    /// The names of its parameters.
    pub parameters: Vec<String>,
    /// Its inputs in order, with structs flattened.
    pub inputs: Vec<IoVariable>,
    /// Its outputs in order, with a struct flattened.
    pub outputs: Vec<IoVariable>,
    /// The `@workgroup_size` of a compute entry point. A missing dimension is 1.
    pub workgroup_size: Option<[Expression; 3]>,
    /// Its `@subgroup_size`.
    pub subgroup_size: Option<Expression>,
    /// The `var<workgroup>` declarations that it uses.
    pub workgroup_memory: Vec<WorkgroupVariable>,
    /// The bindings that it uses, directly or through calls, as ascending positions in
    /// `Reflection::bindings`.
    pub bindings: Vec<usize>,
    /// The overrides that it uses, as ascending positions in `Reflection::overrides`.
    pub overrides: Vec<usize>,
    /// The immediate that it uses, as a position in `Reflection::immediates`.
    pub immediate: Option<usize>,
    /// Each way in which it passes a texture and a sampler to one builtin function, through
    /// parameters too.
    pub samplings: Vec<Sampling>,
    /// The optional features that it needs, each once.
    pub features: Vec<Feature>,
}

impl EntryPoint {
    /// The workgroup size of a compute entry point, if no override can change it.
    pub fn fixed_workgroup_size(&self) -> Option<[u32; 3]> {
        let [x, y, z] = self.workgroup_size.as_ref()?;
        Some([x.as_u32()?, y.as_u32()?, z.as_u32()?])
    }
}

/// A pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL attribute of that name")]
pub enum Stage {
    Vertex,
    Fragment,
    Compute,
}

/// One value that enters or leaves a stage.
#[derive(Clone, Debug)]
pub struct IoVariable {
    /// The parameter or struct member. A plain return value has the entry point's place and an
    /// empty name.
    pub declaration: Declaration,
    /// Its type.
    pub ty: Type,
    /// Its `@location` or `@builtin`.
    pub io: Io,
    /// The position of the parameter that brings it. 0 for an output.
    pub parameter: usize,
    /// The struct that it is a member of, as a position in `Reflection::structs`.
    pub parent: Option<usize>,
}

/// How a value crosses between stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Io {
    /// `@builtin`, with the WGSL name, such as `vertex_index`.
    Builtin(&'static str),
    /// `@location`.
    Location {
        /// The number.
        location: u32,
        /// The `@blend_src`.
        blend_src: Option<u32>,
        /// The first argument of `@interpolate`, or its default.
        interpolation: Interpolation,
        /// The second argument of `@interpolate`, or its default for the first.
        sampling: InterpolationSampling,
    },
}

/// How a value varies across a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL interpolation type of that name")]
pub enum Interpolation {
    Perspective,
    Linear,
    Flat,
}

/// Where an interpolated value is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is the WGSL interpolation sampling of that name")]
pub enum InterpolationSampling {
    Center,
    Centroid,
    Sample,
    First,
    Either,
}

/// A `var<workgroup>`. It takes `stride * count` bytes, which WebGPU rounds up to 16 before it adds
/// them up.
#[derive(Clone, Debug)]
pub struct WorkgroupVariable {
    /// Its name.
    pub name: String,
    /// The stride of an array whose count depends on overrides, or else the whole size.
    pub stride: u32,
    /// The count of such an array, or else 1.
    pub count: Expression,
}

/// A texture and a sampler that are used together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// The texture, as a position in `Reflection::bindings`.
    pub texture: usize,
    /// The sampler, as a position in `Reflection::bindings`.
    pub sampler: usize,
    /// What is done with them.
    pub kind: SamplingKind,
}
