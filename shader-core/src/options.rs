//! What a caller can choose.

/// How to check and compile a shader. The default is standard WGSL with every extension available,
/// all entry points, every safety check, and SPIR-V 1.3.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The language to accept.
    pub dialect: Dialect,
    /// Lengths for the binding arrays that are declared without one, by the variable's name. Only an
    /// array with a length has its indices checked. Other names are ignored.
    pub binding_counts: Vec<(String, u32)>,
    /// The entry points to compile. Empty means all.
    pub entry_points: Vec<String>,
    /// Values for overrides, each by its name or its `@id` in decimal. They convert as in WebGPU.
    pub overrides: Vec<(String, f64)>,
    /// What becomes of an override that has no value in [`overrides`](Self::overrides).
    pub unset_overrides: UnsetOverrides,
    /// The form of the output.
    pub spirv: SpirvOptions,
    /// Changes to the shader's interface. Only the SPIR-V can have them.
    pub transforms: crate::transform::Transforms,
    /// Whether the WGSL text drops its comments, its spacing and what no entry point uses.
    pub minify: bool,
    /// Whether names become short ones, in the WGSL text and in the SPIR-V's debug information.
    /// Entry points and overrides keep theirs, and the reflection keeps all.
    pub rename: bool,
}

/// The language to accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// WGSL as the specification defines it.
    #[default]
    Standard,
    /// WGSL with wgpu's native extensions.
    Wgpu,
}

/// What becomes of an override that is given no value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnsetOverrides {
    /// It becomes a specialisation constant.
    #[default]
    Specialize,
    /// It takes its default, and having none is an error, as when WebGPU creates a pipeline.
    UseDefault,
}

/// The form of the SPIR-V.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpirvOptions {
    /// The version to target.
    pub version: SpirvVersion,
    /// The run-time checks to emit.
    pub safety: Safety,
    /// Whether to name functions, variables, structs and members.
    pub debug_names: bool,
    /// Whether to embed the source and its line numbers, for a debugger.
    pub debug_lines: bool,
}

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SpirvVersion {
    /// For Vulkan 1.1.
    #[default]
    V1_3,
    /// For Vulkan 1.2, or 1.1 with `VK_KHR_spirv_1_4`.
    V1_4,
    /// For Vulkan 1.2.
    V1_5,
    /// For Vulkan 1.3.
    V1_6,
}

/// The run-time checks that give every WGSL program defined behaviour. All are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Safety {
    /// Keep indices and buffer views inside their array or buffer.
    pub clamp_indices: bool,
    /// Keep texel coordinates, layers, levels and samples inside their texture.
    pub clamp_texels: bool,
    /// Zero workgroup memory before an entry point starts.
    pub zero_workgroup_memory: bool,
    /// Give integer division by zero, and its overflow, WGSL's results.
    pub guard_division: bool,
    /// Mask shift counts to the width of the type.
    pub mask_shifts: bool,
    /// Saturate conversions from float to integer.
    pub clamp_conversions: bool,
    /// Write a point size of 1 from vertex shaders.
    pub write_point_size: bool,
    /// Put a bound on loops that cannot be shown to end.
    pub bound_loops: bool,
}

impl Default for Safety {
    fn default() -> Safety {
        Safety {
            clamp_indices: true,
            clamp_texels: true,
            zero_workgroup_memory: true,
            guard_division: true,
            mask_shifts: true,
            clamp_conversions: true,
            write_point_size: true,
            bound_loops: true,
        }
    }
}
