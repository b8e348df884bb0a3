//! What each option of the macro means. A new option is one row of [`OPTIONS`] and one function.

use crate::input::{Phrase, Setting, Text};
use crate::paths::Paths;
use crate::report::{Error, Report, Result};
use shader_core::link::LinkOptions;
use shader_core::reflect::{Binding, BindingCount};
use shader_core::{Dialect, Module, Options, SpirvVersion, UnsetOverrides};
use std::path::PathBuf;

/// How to compile one shader.
#[derive(Clone, Default)]
pub struct Config {
    pub options: Options,
    pub link: LinkOptions,
    pub math: Math,
    pub is_glsl: bool,
    #[cfg(feature = "glsl")]
    pub glsl: crate::glsl::Settings,
    /// Whether a file or folder that it names was not found, which has been reported.
    pub lacks_files: bool,
    /// The names in `entry`, to be checked against the shader.
    pub entry_names: Vec<Phrase>,
    /// The same for `overrides`. A group takes its own out, since each need only be in one of its
    /// shaders.
    pub override_names: Vec<Phrase>,
    /// The same for `count`.
    pub count_names: Vec<Phrase>,
}

/// Whose vectors and matrices the generated structs use.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Math {
    #[default]
    Arrays,
    Glam,
    Mint,
}

enum Meaning {
    /// It changes the [`Config`].
    Compiler(fn(&mut Config, &Setting, &mut Paths) -> Result<()>),
    /// It names structs, so `host` reads it once the shaders are checked.
    Types,
    /// `wgpu` reads it.
    Wgpu,
}

const OPTIONS: &[(&str, Meaning)] = &[
    ("entry", Meaning::Compiler(entry)),
    ("overrides", Meaning::Compiler(overrides)),
    ("specialize", Meaning::Compiler(specialize)),
    ("dialect", Meaning::Compiler(dialect)),
    ("count", Meaning::Compiler(count)),
    ("spirv", Meaning::Compiler(spirv)),
    ("debug", Meaning::Compiler(debug)),
    ("unchecked", Meaning::Compiler(unchecked)),
    ("minify", Meaning::Compiler(minify)),
    ("rename", Meaning::Compiler(rename)),
    ("flags", Meaning::Compiler(flags)),
    ("package_root", Meaning::Compiler(package_root)),
    ("packages", Meaning::Compiler(packages)),
    ("include", Meaning::Compiler(include)),
    #[cfg(feature = "glsl")]
    ("define", Meaning::Compiler(crate::glsl::define)),
    #[cfg(feature = "glsl")]
    ("include_dirs", Meaning::Compiler(crate::glsl::include_dirs)),
    #[cfg(feature = "glsl")]
    ("stage", Meaning::Compiler(crate::glsl::stage)),
    ("math", Meaning::Compiler(math)),
    ("pull_vertices", Meaning::Compiler(transform)),
    ("first_index_offset", Meaning::Compiler(transform)),
    ("array_lengths", Meaning::Compiler(transform)),
    ("combine_samplers", Meaning::Compiler(transform)),
    ("remap", Meaning::Compiler(transform)),
    ("external_texture", Meaning::Compiler(transform)),
    ("flip_y", Meaning::Compiler(transform)),
    ("clamp_frag_depth", Meaning::Compiler(transform)),
    ("derive", Meaning::Types),
    ("reuse", Meaning::Types),
    ("format", Meaning::Types),
    ("instance", Meaning::Wgpu),
    ("dynamic_offset", Meaning::Wgpu),
    ("filterable", Meaning::Wgpu),
    ("unfilterable", Meaning::Wgpu),
    ("own_groups", Meaning::Wgpu),
    ("passthrough_only", Meaning::Wgpu),
];

const ONLY_WGSL: &[&str] = &["flags", "package_root", "packages", "include"];
const ONLY_GLSL: &[&str] = &["define", "include_dirs", "stage"];

impl Config {
    /// Puts a file in front of the shader.
    pub fn include(&mut self, path: &Text, paths: &mut Paths) -> Result<()> {
        let (found, _) = paths.read(path).inspect_err(|_| self.lacks_files = true)?;
        self.link.includes.push(found);
        Ok(())
    }

    /// Reports each name in `entry`, `overrides` and `count` that the module lacks, and drops it.
    pub fn check_names(&mut self, module: &Module, report: &mut Report) {
        self.check_counts(module, report);
        if self.options.entry_points.is_empty() && self.options.overrides.is_empty() {
            return;
        }
        let outline = module.outline(&Options::default());
        let entry_points: Vec<&str> =
            outline.entry_points.iter().map(|item| &*item.declaration.name).collect();
        let ids: Vec<String> = outline
            .overrides
            .iter()
            .filter(|item| item.has_explicit_id)
            .map(|item| item.id.to_string())
            .collect();
        let overrides: Vec<&str> = outline
            .overrides
            .iter()
            .map(|item| &*item.declaration.name)
            .chain(ids.iter().map(String::as_str))
            .collect();
        for name in &self.entry_names {
            report.check(name.choice("entry point", &entry_points));
        }
        for name in &self.override_names {
            report.check(name.choice("override", &overrides));
        }
        self.options.entry_points.retain(|name| entry_points.contains(&name.as_str()));
        self.options.overrides.retain(|(name, _)| overrides.contains(&name.as_str()));
    }

    /// The same for `count` alone. A count that nothing takes would leave its array without a bound.
    pub fn check_counts(&mut self, module: &Module, report: &mut Report) {
        if self.options.binding_counts.is_empty() {
            return;
        }
        let outline = module.outline(&Options::default());
        let took_its_count = |binding: &&Binding| {
            let BindingCount::Fixed(count) = binding.count else { return false };
            self.options.binding_counts.contains(&(binding.declaration.name.clone(), count))
        };
        let counted: Vec<&str> = outline
            .bindings
            .iter()
            .filter(took_its_count)
            .map(|item| &*item.declaration.name)
            .collect();
        for name in self.count_names.iter().filter(|name| !counted.contains(&&*name.text)) {
            report.error(name.error(format!(
                "there is no `binding_array` without a length named `{}`",
                name.text
            )));
        }
        self.options.binding_counts.retain(|(name, _)| counted.contains(&name.as_str()));
    }

    fn find_package(&mut self, path: &Phrase, paths: &mut Paths) -> Result<PathBuf> {
        paths.find(&path.string()?).inspect_err(|_| self.lacks_files = true)
    }

    /// Applies options on top of those so far. `has_items` is false for the form that gives only
    /// words.
    pub fn apply(
        &mut self,
        settings: &[Setting],
        has_items: bool,
        paths: &mut Paths,
        report: &mut Report,
    ) {
        for setting in settings {
            let name = &setting.name;
            let refuse = |why: &str| Err(Error::new(setting.span, format!("`{name}` {why}")));
            report.check(match OPTIONS.iter().find(|(known, _)| known == name) {
                _ if self.is_glsl && ONLY_WGSL.contains(&&**name) => {
                    refuse("is an option of `wgsl!`")
                }
                _ if !self.is_glsl && ONLY_GLSL.contains(&&**name) => {
                    refuse("is an option of `glsl!`")
                }
                Some((_, Meaning::Compiler(apply))) => apply(self, setting, paths),
                Some(_) if !has_items => {
                    refuse("is about generated types, so it belongs on a `mod`")
                }
                Some((_, Meaning::Wgpu)) if !cfg!(feature = "wgpu") => {
                    refuse("needs shader-macro's cargo feature `wgpu`")
                }
                Some(_) => Ok(()),
                None => {
                    let names: Vec<&str> = OPTIONS.iter().map(|(known, _)| *known).collect();
                    Err(Error::new(setting.span, format!("there is no option `{name}`"))
                        .with_nearest(name, &names))
                }
            });
        }
    }
}

fn entry(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        config.options.entry_points.push(argument.alone()?.text.clone());
        config.entry_names.push(argument.key.clone());
    }
    Ok(())
}

fn count(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        let value = argument.required_value()?;
        let count = value.text.parse().ok().filter(|&count| count > 0);
        let count =
            count.ok_or_else(|| value.error("expected a whole number above 0".to_owned()))?;
        set(&mut config.options.binding_counts, &argument.key.text, count);
        config.count_names.push(argument.key.clone());
    }
    Ok(())
}

fn overrides(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        set(
            &mut config.options.overrides,
            &argument.key.text,
            argument.required_value()?.number()?,
        );
        config.override_names.push(argument.key.clone());
    }
    Ok(())
}

fn specialize(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    config.options.unset_overrides =
        if setting.switch()? { UnsetOverrides::Specialize } else { UnsetOverrides::UseDefault };
    Ok(())
}

fn minify(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    config.options.minify = setting.switch()?;
    Ok(())
}

fn rename(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    config.options.rename = setting.switch()?;
    Ok(())
}

fn dialect(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    config.options.dialect = [Dialect::Standard, Dialect::Wgpu]
        [setting.single()?.choice("dialect", &["standard", "wgpu"])?];
    Ok(())
}

fn spirv(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let versions = [SpirvVersion::V1_3, SpirvVersion::V1_4, SpirvVersion::V1_5, SpirvVersion::V1_6];
    config.options.spirv.version =
        versions[setting.single()?.choice("SPIR-V target", &["1.3", "1.4", "1.5", "1.6"])?];
    Ok(())
}

fn debug(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let spirv = &mut config.options.spirv;
    if setting.arguments.is_empty() {
        (spirv.debug_names, spirv.debug_lines) = (true, true);
    }
    for argument in &setting.arguments {
        let kind = argument.alone()?.choice("kind of debug information", &["names", "lines"])?;
        *[&mut spirv.debug_names, &mut spirv.debug_lines][kind] = true;
    }
    Ok(())
}

fn unchecked(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let safety = &mut config.options.spirv.safety;
    let checks = [
        ("clamp_indices", &mut safety.clamp_indices),
        ("clamp_texels", &mut safety.clamp_texels),
        ("zero_workgroup_memory", &mut safety.zero_workgroup_memory),
        ("guard_division", &mut safety.guard_division),
        ("mask_shifts", &mut safety.mask_shifts),
        ("clamp_conversions", &mut safety.clamp_conversions),
        ("write_point_size", &mut safety.write_point_size),
        ("bound_loops", &mut safety.bound_loops),
    ];
    let names: Vec<&str> = checks.iter().map(|(name, _)| *name).collect();
    if setting.arguments.is_empty() {
        return Err(Error::new(setting.span, "name the checks to leave out").with_choices(&names));
    }
    for argument in &setting.arguments {
        *checks[argument.alone()?.choice("safety check", &names)?].1 = false;
    }
    Ok(())
}

fn transform(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let mut arguments = Vec::new();
    for argument in &setting.arguments {
        arguments.push((&*argument.key.text, argument.value.as_ref().map(|value| &*value.text)));
    }
    config.options.transforms.set(&setting.name, &arguments).map_err(|error| match error.argument {
        Some(index) => {
            let argument = &setting.arguments[index];
            argument.value.as_ref().unwrap_or(&argument.key).error(error.message)
        }
        None => Error::new(setting.span, error.message),
    })
}

fn flags(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        let value = argument.value.as_ref().map_or(Ok(true), |value| value.boolean())?;
        set(&mut config.link.flags, &argument.key.text, value);
    }
    Ok(())
}

fn package_root(config: &mut Config, setting: &Setting, paths: &mut Paths) -> Result<()> {
    config.link.package_root = Some(config.find_package(setting.single()?, paths)?);
    Ok(())
}

fn packages(config: &mut Config, setting: &Setting, paths: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        let folder = config.find_package(argument.required_value()?, paths)?;
        set(&mut config.link.packages, &argument.key.text, folder);
    }
    Ok(())
}

fn include(config: &mut Config, setting: &Setting, paths: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        config.include(&argument.alone()?.string()?, paths)?;
    }
    Ok(())
}

fn math(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let name = setting.single()?;
    let choices = [
        (Math::Arrays, true),
        (Math::Glam, cfg!(feature = "glam")),
        (Math::Mint, cfg!(feature = "mint")),
    ];
    let (math, is_enabled) =
        choices[name.choice("family of maths types", &["arrays", "glam", "mint"])?];
    if !is_enabled {
        return Err(name.error(format!("this needs shader-macro's cargo feature `{}`", name.text)));
    }
    config.math = math;
    Ok(())
}

/// A shader's own value replaces that of its group.
pub fn set<T>(pairs: &mut Vec<(String, T)>, key: &str, value: T) {
    match pairs.iter_mut().find(|(known, _)| known == key) {
        Some(pair) => pair.1 = value,
        None => pairs.push((key.to_owned(), value)),
    }
}
