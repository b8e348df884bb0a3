//! Enable-extensions and language extensions.

spelled_enum! {
    /// What an `enable` directive can name.
    Extension {
        F16 = "f16", ClipDistances = "clip_distances", DualSourceBlending = "dual_source_blending",
        Subgroups = "subgroups", PrimitiveIndex = "primitive_index",
        SubgroupSizeControl = "subgroup_size_control",
        WgpuBindingArray = "wgpu_binding_array", WgpuRayQuery = "wgpu_ray_query",
        WgpuF64 = "wgpu_f64",
    }
}

impl Extension {
    /// Whether it belongs to the wgpu dialect.
    pub const fn is_wgpu(self) -> bool {
        self as u8 >= Extension::WgpuBindingArray as u8
    }
}

/// A set of [`Extension`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extensions(u32);

impl Extensions {
    #[inline(always)]
    pub fn contains(self, extension: Extension) -> bool {
        self.0 >> extension as u32 & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, extension: Extension) {
        self.0 |= 1 << extension as u32;
    }
}

/// What a `requires` directive can name. All are always available.
pub const LANGUAGE_EXTENSIONS: &[&str] = &[
    "readonly_and_readwrite_storage_textures",
    "packed_4x8_integer_dot_product",
    "unrestricted_pointer_parameters",
    "pointer_composite_access",
    "uniform_buffer_standard_layout",
    "subgroup_id",
    "subgroup_uniformity",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "linear_indexing",
    "immediate_address_space",
    "fragment_depth",
    "buffer_view",
    "swizzle_assignment",
];
