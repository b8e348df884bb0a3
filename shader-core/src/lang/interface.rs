//! The vocabulary of entry points and their inputs and outputs.

spelled_enum! {
    /// The pipeline stage of an entry point.
    ShaderStage {
        Vertex = "vertex", Fragment = "fragment", Compute = "compute",
    }
}

spelled_enum! {
    /// What `@builtin` can name. Only translated shaders have those from `point_size` on.
    BuiltinValue {
        VertexIndex = "vertex_index", InstanceIndex = "instance_index",
        ClipDistances = "clip_distances", Position = "position", FrontFacing = "front_facing",
        FragDepth = "frag_depth", PrimitiveIndex = "primitive_index", SampleIndex = "sample_index",
        SampleMask = "sample_mask", LocalInvocationId = "local_invocation_id",
        LocalInvocationIndex = "local_invocation_index",
        GlobalInvocationId = "global_invocation_id",
        GlobalInvocationIndex = "global_invocation_index", WorkgroupId = "workgroup_id",
        WorkgroupIndex = "workgroup_index", NumWorkgroups = "num_workgroups",
        SubgroupInvocationId = "subgroup_invocation_id", SubgroupSize = "subgroup_size",
        SubgroupId = "subgroup_id", NumSubgroups = "num_subgroups", ViewIndex = "view_index",
        PointSize = "point_size", PointCoord = "point_coord", DrawIndex = "draw_index",
        BaseVertex = "base_vertex", BaseInstance = "base_instance", Layer = "layer",
        ViewportIndex = "viewport_index", SamplePosition = "sample_position",
    }
}

spelled_enum! {
    /// The promise of `@builtin(frag_depth, mode)`.
    DepthMode {
        Less = "less", Greater = "greater",
    }
}

spelled_enum! {
    /// The argument of `@early_depth_test`, in the wgpu dialect.
    EarlyDepthTest {
        Force = "force", GreaterEqual = "greater_equal", LessEqual = "less_equal",
        Unchanged = "unchanged",
    }
}

spelled_enum! {
    /// The first argument of `@interpolate`.
    Interpolation {
        Perspective = "perspective", Linear = "linear", Flat = "flat",
    }
}

spelled_enum! {
    /// The second argument of `@interpolate`.
    Sampling {
        Center = "center", Centroid = "centroid", Sample = "sample", First = "first",
        Either = "either",
    }
}

/// The interface attributes of a parameter, return value or struct member, as written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Io {
    pub builtin: Option<BuiltinValue>,
    pub depth_mode: Option<DepthMode>,
    pub location: Option<u32>,
    pub blend_src: Option<u32>,
    pub interpolation: Option<Interpolation>,
    pub sampling: Option<Sampling>,
    pub invariant: bool,
}

/// Where a resource is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BindingPoint {
    /// Its `@group`, or descriptor set.
    pub group: u32,
    /// Its `@binding`.
    pub binding: u32,
}
