//! What `glsl!` does differently: its options, and translating in place of linking.
//!
//! A module needs two translations. `SPIRV` has GLSL's own interface, with combined samplers. All
//! else describes the shader as wgpu can take it, with those split.

use crate::config::Config;
use crate::input::{Code, Setting};
use crate::paths::Paths;
use crate::report::{Error, Report, Result, Site};
use crate::shader::{Compiled, Output};
use shader_core::glsl::{GlslOptions, Stage, Target, translate};
use shader_core::reflect::Reflection;
use shader_core::{Module, Options, Shader, SourceFile, check_source};
use std::path::Path;

#[derive(Clone, Default)]
pub struct Settings {
    options: GlslOptions,
    stage: Option<Stage>,
}

pub fn define(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        let text = argument.value.as_ref().map_or("1", |value| &value.text);
        crate::config::set(&mut config.glsl.options.defines, &argument.key.text, text.to_owned());
    }
    Ok(())
}

pub fn include_dirs(config: &mut Config, setting: &Setting, paths: &mut Paths) -> Result<()> {
    for argument in &setting.arguments {
        config.glsl.options.include_folders.push(paths.find(&argument.alone()?.string()?)?);
    }
    Ok(())
}

pub fn stage(config: &mut Config, setting: &Setting, _: &mut Paths) -> Result<()> {
    let index = setting.single()?.choice("stage", &["vertex", "fragment", "compute"])?;
    config.glsl.stage = Some([Stage::Vertex, Stage::Fragment, Stage::Compute][index]);
    Ok(())
}

/// One shader, ready to be translated.
pub struct Job<'a> {
    root: &'a SourceFile,
    path: &'a Path,
    stage: Stage,
    translation: GlslOptions,
    options: Options,
    config: &'a mut Config,
}

impl<'a> Job<'a> {
    pub fn new(
        code: &Code,
        root: &'a SourceFile,
        path: &'a Path,
        config: &'a mut Config,
    ) -> Result<Self> {
        let refuse = |message: String| Err(Error::new(code.span(), message));
        let named = if let Code::Path(_) = code { Stage::of_path(path) } else { None };
        let stage = match (code, config.glsl.stage, named) {
            (Code::Inline(_), ..) => {
                return refuse("`glsl!` takes a file, or `source = \"...\"`".into());
            }
            _ if !config.link.includes.is_empty() => {
                return refuse("GLSL has `#include` in place of `include`".into());
            }
            (_, Some(stage), _) | (_, _, Some(Ok(stage))) => stage,
            (_, _, Some(Err(why))) => {
                return refuse(format!("cannot compile `{}`: {why}", root.name));
            }
            _ => {
                return refuse(
                    "name the shader's stage: `stage = vertex`, `fragment` or `compute`".into(),
                );
            }
        };
        let (mut translation, mut options) = (config.glsl.options.clone(), config.options.clone());
        translation.constants = std::mem::take(&mut options.overrides);
        Ok(Job { root, path, stage, translation, options, config })
    }

    fn module(&self, target: Target, paths: &mut Paths) -> Output<Module> {
        let translation = GlslOptions { target, ..self.translation.clone() };
        let source =
            translate(self.root.clone(), self.path, self.stage, &translation, &mut paths.files)?;
        check_source(source, &self.options)
    }

    pub fn words(
        &mut self,
        site: Site<'_>,
        paths: &mut Paths,
        report: &mut Report,
    ) -> Option<Shader> {
        let words = self.module(Target::Vulkan, paths).and_then(|module| {
            self.config.check_counts(&module, report);
            module.compile(&self.options)
        });
        words.map_err(|errors| report.diagnostics(site, &errors)).ok()
    }

    pub fn outputs(
        &mut self,
        site: Site<'_>,
        paths: &mut Paths,
        report: &mut Report,
    ) -> Option<(Reflection, Option<Compiled>)> {
        let spirv = Ok(self.words(site, paths, report)?);
        let plain = self.module(Target::Wgsl, paths);
        let wgsl = plain.clone().and_then(|module| module.wgsl(&self.options));
        let split = plain.or_else(|_| self.module(Target::Passthrough, paths));
        let described = split
            .and_then(|module| Ok((module.reflect(&self.options)?, module.compile(&self.options))));
        let (reflection, words) =
            described.map_err(|errors| report.diagnostics(site, &errors)).ok()?;
        Some((reflection, Some(Compiled { spirv, entry_spirv: vec![words], wgsl })))
    }
}
