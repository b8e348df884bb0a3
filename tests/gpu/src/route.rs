//! The ways in which a program's source reaches the driver.

use shader_core::reflect::Scalar;
use shader_core::{Options, UnsetOverrides};
use shader_macro::spirv;
use test_support::spirv::{Vulkan, validate};

use crate::{Program, gpu};

/// Who compiles the shader, and when its overrides get their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Our words, compiled with the overrides' values.
    Substituted,
    /// Our words, compiled without them. The values are patched into specialisation constants.
    Specialized,
    /// As `Substituted`, without the clamps that a device with robust access makes needless.
    Robust,
    /// wgpu compiles the WGSL text.
    Wgpu,
}

impl Program {
    /// Whether the two routes through our compiler differ.
    pub fn declares_overrides(&self) -> bool {
        let module = shader_core::check(&self.source, &self.options);
        let reflection = module.and_then(|module| module.reflect(&self.options));
        reflection.is_ok_and(|reflection| !reflection.overrides.is_empty())
    }

    /// A module for one entry point.
    pub fn shader_module(&self, route: Route, entry: &str) -> Result<wgpu::ShaderModule, String> {
        if route == Route::Wgpu {
            return self.wgpu_module();
        }
        let mut words = self.words(route == Route::Specialized, entry)?;
        if route == Route::Robust {
            let mut module = spirv::Module::new(&words).map_err(text)?;
            module.rely_on(spirv::Robustness { buffers: true, images: true });
            words = module.into_words();
        }
        validate(&words, Vulkan::oldest_for(&words))?;
        // SAFETY: the words are valid SPIR-V, and their bindings are ranked as the layout's are.
        Ok(unsafe { gpu().passthrough_module(&words, entry) })
    }

    /// The module that wgpu compiles from the text.
    fn wgpu_module(&self) -> Result<wgpu::ShaderModule, String> {
        // naga has the subgroup builtins, but refuses the directive.
        let source = wgpu::ShaderSource::Wgsl(self.source.replace("enable subgroups;", "").into());
        let module =
            gpu().device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let messages = pollster::block_on(module.get_compilation_info()).messages;
        let mut errors =
            messages.into_iter().filter(|m| m.message_type == wgpu::CompilationMessageType::Error);
        errors.next().map_or(Ok(module), |error| Err(error.message.trim_start().to_owned()))
    }

    /// Our words for one entry point, with each binding number replaced by its rank, as wgpu needs.
    pub fn words(&self, specialize: bool, entry: &str) -> Result<Vec<u32>, String> {
        let mut options = Options { entry_points: vec![entry.to_owned()], ..self.options.clone() };
        if !specialize {
            options.overrides.extend(self.constants.iter().cloned());
            options.unset_overrides = UnsetOverrides::UseDefault;
        }
        let module = shader_core::check(&self.source, &options).map_err(text)?;
        let shader = module.compile(&options).map_err(text)?;
        let mut words = spirv::Module::new(shader.spirv()).map_err(text)?;
        words.rebind(|group, binding| {
            self.resources.range((group, 0)..(group, binding)).count() as u32
        });
        if specialize {
            let overrides = module.reflect(&options).map_err(text)?.overrides;
            for (name, value) in &self.constants {
                let found = overrides.iter().find(|o| {
                    *name == o.declaration.name || o.has_explicit_id && *name == o.id.to_string()
                });
                let found = found.ok_or_else(|| format!("there is no override `{name}`"))?;
                words.specialize(found.id, bits(found.scalar, *value));
                if let Some(is_set_id) = found.is_set_id {
                    words.specialize(is_set_id, 1);
                }
            }
        }
        Ok(words.into_words())
    }

    /// wgpu ignores these on passthrough.
    pub(crate) fn wgpu_constants(&self) -> Vec<(&str, f64)> {
        self.constants.iter().map(|(name, value)| (name.as_str(), *value)).collect()
    }
}

pub(crate) fn compilation_options<'a>(
    constants: &'a [(&'a str, f64)],
) -> wgpu::PipelineCompilationOptions<'a> {
    wgpu::PipelineCompilationOptions { constants, ..Default::default() }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::Bool => (value != 0.0).into(),
        Scalar::F16 => half::f16::from_f64(value).to_bits().into(),
        Scalar::F32 => (value as f32).to_bits().into(),
        Scalar::F64 => value.to_bits(),
        Scalar::I32 => (value as i32).cast_unsigned().into(),
        Scalar::I64 => (value as i64).cast_unsigned(),
        Scalar::U32 | Scalar::U64 => value as u64,
    }
}
