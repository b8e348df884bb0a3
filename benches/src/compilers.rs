//! WGSL text to one SPIR-V 1.3 module, by us and by naga, with the same safety checks and no names.

use naga::back::{pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};

/// Our compiler, with its default options.
pub fn ours(source: &str) -> Result<shader_core::Shader, shader_core::Diagnostics> {
    shader_core::compile(source, &shader_core::Options::default())
}

/// naga's parser, validator and writer. It has no specialisation constants, so an override takes
/// its default, or else 1.
pub fn naga(source: &str) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    naga_spirv(naga::front::wgsl::parse_str(source)?)
}

/// naga's validator and writer.
pub fn naga_spirv(module: naga::Module) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    if module.overrides.is_empty() {
        return Ok(spv::write_vec(&module, &info, &naga_options(), None)?);
    }
    let without_default = module.overrides.iter().map(|(_, o)| o).filter(|o| o.init.is_none());
    let keys = without_default.filter_map(|o| o.id.map(|id| id.to_string()).or(o.name.clone()));
    let values = keys.map(|key| (key, 1.0)).collect();
    let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &values)?;
    Ok(spv::write_vec(&module, &info, &naga_options(), None)?)
}

/// Workgroup zeroing, loop bounds and division guards are on in naga's defaults.
fn naga_options() -> spv::Options<'static> {
    let clamp = BoundsCheckPolicy::Restrict;
    spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::FORCE_POINT_SIZE,
        bounds_check_policies: BoundsCheckPolicies {
            index: clamp,
            buffer: clamp,
            image_load: clamp,
            binding_array: clamp,
        },
        ..Default::default()
    }
}
