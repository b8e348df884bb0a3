//! Compiles an accepted case for each target and runs spirv-val, once for each distinct module.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use conformance::Check;
use shader_core::{Module, Options, SpirvVersion};
use test_support::spirv::{Vulkan, validate};

use crate::case::VerdictCase;

pub const TARGETS: [(&str, SpirvVersion, Vulkan); 2] = [
    ("SPIR-V 1.3", SpirvVersion::V1_3, Vulkan::V1_1),
    ("SPIR-V 1.6", SpirvVersion::V1_6, Vulkan::V1_3),
];

#[derive(Default)]
pub struct Validator {
    /// Hashes of the modules that have passed.
    valid: Mutex<HashSet<u64>>,
}

impl Validator {
    /// One check for each target, or none if the case has no entry point.
    pub fn check(&self, case: &VerdictCase, module: &Module, options: &Options) -> Vec<Check> {
        let mut outputs = Vec::new();
        let reflected = Check::run("reflection", || {
            outputs = outputs_of(case, module, options)?;
            Ok(())
        });
        let targets = TARGETS.iter().filter(|_| !outputs.is_empty());
        let validated = targets.map(|&(column, version, vulkan)| {
            Check::run(column, || {
                outputs.iter().cloned().try_for_each(|mut options| {
                    options.spirv.version = version;
                    match module.compile(&options) {
                        Ok(shader) => self.validate_once(shader.spirv(), vulkan),
                        Err(error) => case.excuse(&error),
                    }
                })
            })
        });
        [reflected].into_iter().chain(validated).collect()
    }

    pub fn validate_once(&self, words: &[u32], vulkan: Vulkan) -> Result<(), String> {
        let mut hasher = DefaultHasher::new();
        (words, vulkan).hash(&mut hasher);
        let valid = || self.valid.lock().expect("no holder panics");
        if !valid().contains(&hasher.finish()) {
            validate(words, vulkan)?;
            valid().insert(hasher.finish());
        }
        Ok(())
    }
}

/// The options for each module that a user could ask of this case.
fn outputs_of(
    case: &VerdictCase,
    module: &Module,
    options: &Options,
) -> Result<Vec<Options>, String> {
    let reflection = module.reflect(options).map_err(|error| error.to_string())?;
    if reflection.entry_points.is_empty() {
        return Ok(Vec::new());
    }
    let mut outputs = vec![options.clone()];
    outputs.extend(case.pipeline_options(options));
    Ok(outputs)
}
