//! What `check`, `build` and `layout` do with one input.

use crate::args::{Build, Emit, PipelineArgs, SourceArgs};
use crate::disassembly::disassemble;
use crate::output::{self, Inputs};
use crate::report::{Failure, Reporter};
use crate::{is_stream, layout, reflection};
use shader_core::files::{self, Files};
use shader_core::glsl::{self, GlslOptions, Target};
use shader_core::link::{LinkOptions, Loader, link};
use shader_core::reflect::BindingCount;
use shader_core::{Diagnostic, Diagnostics, Module, Options, Severity, check_source};
use std::io;
use std::path::Path;

pub struct Job<'a> {
    pub input: &'a Path,
    pub files: &'a mut Files,
    pub reporter: &'a Reporter,
}

impl Job<'_> {
    pub fn check(&mut self, source: &SourceArgs, pipeline: &PipelineArgs) -> Result<(), Failure> {
        let mut options = pipeline.options(source);
        let module = self.module(source, &mut options, Target::Vulkan)?;
        if pipeline.is_given() {
            module.check_pipeline(&options)?;
        }
        Ok(())
    }

    pub fn build(&mut self, build: &Build) -> Result<(), Failure> {
        let emit = build.emit();
        let destination = match &build.output {
            Some(path) => path,
            None if emit == Emit::Spirv => {
                return Err(Failure::Usage("say where the SPIR-V goes with `-o OUT.spv`".into()));
            }
            None => Path::new("-"),
        };
        let mut options = build.options();
        let target = if emit == Emit::Wgsl { Target::Wgsl } else { Target::Vulkan };
        let module = self.module(&build.source, &mut options, target)?;
        let inputs = Inputs::new(self.files, is_stream(self.input));
        inputs.protect(destination, build.depfile.as_deref())?;
        let bytes = contents(&module, emit, &options, self.reporter)?;
        // The rule goes first: a new output beside an old rule would look up to date.
        if let Some(depfile) = &build.depfile {
            output::write(depfile, inputs.make_rule(destination).as_bytes())?;
        }
        output::write(destination, &bytes)
    }

    pub fn layout(&mut self, source: &SourceArgs, names: &[String]) -> Result<(), Failure> {
        let mut options = source.options();
        let reflection = self.module(source, &mut options, Target::Vulkan)?.reflect(&options)?;
        let drawing = layout::draw(&reflection.structs, names).map_err(Failure::Input)?;
        output::write(Path::new("-"), drawing.as_bytes())
    }

    /// Reads, links or translates, and checks the input, and reports its warnings. Translating GLSL
    /// uses up the override values in `options`.
    fn module(
        &mut self,
        args: &SourceArgs,
        options: &mut Options,
        target: Target,
    ) -> Result<Module, Failure> {
        let (path, root) = if is_stream(self.input) {
            (&*args.stdin_path, files::read(&args.stdin_path.to_string_lossy(), io::stdin()))
        } else {
            (self.input, self.files.load(self.input))
        };
        let root = root.map_err(|error| {
            Failure::Input(format!("cannot read `{}`: {error}", path.display()))
        })?;
        let (link_options, glsl_options) = (args.link_options(), args.glsl_options());
        let refuse = |why: &str| format!("cannot compile `{}`: {why}", path.display());
        let source = match args.glsl_stage(path) {
            None if glsl_options != GlslOptions::default() => {
                return Err(Failure::Usage(refuse("it is WGSL, and `-D` and `-I` are for GLSL")));
            }
            None => link(root, path, &link_options, self.files)?,
            Some(_) if link_options != LinkOptions::default() => {
                return Err(Failure::Usage(refuse(
                    "it is GLSL, which takes `-D` and `-I` but no WESL options",
                )));
            }
            Some(stage) => {
                let stage = stage.map_err(|why| Failure::Input(refuse(&why)))?;
                let constants = std::mem::take(&mut options.overrides);
                glsl::translate(
                    root,
                    path,
                    stage,
                    &GlslOptions { target, constants, ..glsl_options },
                    self.files,
                )?
            }
        };
        let module = check_source(source, options)?;
        self.reporter.diagnostics(&module.warnings());
        check_binding_counts(&module, &args.options())?;
        Ok(module)
    }
}

/// A count that nothing takes would leave its array without a bound.
fn check_binding_counts(module: &Module, options: &Options) -> Result<(), Failure> {
    if options.binding_counts.is_empty() {
        return Ok(());
    }
    let bindings = module.reflect(options)?.bindings;
    for (name, count) in &options.binding_counts {
        let count = BindingCount::Fixed(*count);
        if !bindings
            .iter()
            .any(|binding| binding.declaration.name == *name && binding.count == count)
        {
            return Err(Failure::Input(format!(
                "there is no `binding_array` without a length named `{name}`"
            )));
        }
    }
    Ok(())
}

fn contents(
    module: &Module,
    emit: Emit,
    options: &Options,
    reporter: &Reporter,
) -> Result<Vec<u8>, Failure> {
    Ok(match emit {
        Emit::Spirv => {
            module.compile(options)?.spirv().iter().flat_map(|word| word.to_le_bytes()).collect()
        }
        Emit::Spvasm => disassemble(module.compile(options)?.spirv())
            .map_err(|error| Failure::Input(format!("cannot disassemble the SPIR-V: {error}")))?
            .into(),
        Emit::Wgsl => {
            let wgsl = module.wgsl(options)?;
            let warnings = wgsl
                .naga_errors
                .iter()
                .map(|gap| Diagnostic { severity: Severity::Warning, ..gap.clone() });
            reporter.diagnostics(&Diagnostics::in_files(
                wgsl.naga_errors.files().to_vec(),
                warnings.collect(),
            ));
            wgsl.text.into()
        }
        Emit::Reflect => format!("{:#}\n", reflection::to_json(&module.reflect(options)?)).into(),
    })
}
