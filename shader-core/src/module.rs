//! The entry points of the library, which run the stages in order.

use crate::options::Options;
use crate::pipeline::Pipeline;
use crate::sema::Model;
use crate::source::{Diagnostic, Diagnostics, Source};
use std::sync::Arc;

/// Checks WGSL against the shader-creation rules. Messages call the text `shader.wgsl`.
pub fn check(source: &str, options: &Options) -> Result<Module, Diagnostics> {
    check_source(Source::new("shader.wgsl", source), options)
}

/// [`check`] for a named, linked or translated source.
pub fn check_source(source: Source, options: &Options) -> Result<Module, Diagnostics> {
    match check_partial(source, options) {
        (module, None) => Ok(module),
        (_, Some(errors)) => Err(errors),
    }
}

/// [`check_source`] that also gives the module when there are errors, so that a caller can reflect
/// what is sound in it. Compiling such a module fails with the same errors.
pub fn check_partial(source: Source, options: &Options) -> (Module, Option<Diagnostics>) {
    let module = Module { model: Arc::new(crate::sema::analyse(source, options)) };
    let errors = module.errors().err();
    (module, errors)
}

/// Checks WGSL and compiles it to SPIR-V.
pub fn compile(source: &str, options: &Options) -> Result<Shader, Diagnostics> {
    check(source, options)?.compile(options)
}

/// A checked module. It is immutable and cheap to clone, and serves any number of outputs.
#[derive(Clone)]
pub struct Module {
    pub(crate) model: Arc<Model>,
}

impl Module {
    /// The text that was checked.
    pub fn source(&self) -> &Source {
        &self.model.source
    }

    /// The warnings and remarks that checking gave.
    pub fn warnings(&self) -> Diagnostics {
        Diagnostics::new(self.source(), self.model.diagnostics.clone())
    }

    /// Runs the pipeline-creation checks for the entry points and overrides in `options`.
    pub fn check_pipeline(&self, options: &Options) -> Result<(), Diagnostics> {
        self.pipeline(options).map(drop)
    }

    /// Runs the pipeline-creation checks and compiles to SPIR-V.
    pub fn compile(&self, options: &Options) -> Result<Shader, Diagnostics> {
        let pipeline = self.pipeline(options)?;
        if options.rename && (options.spirv.debug_names || options.spirv.debug_lines) {
            return self.renamed()?.compile(&Options { rename: false, ..options.clone() });
        }
        let spirv = crate::lower::lower(&pipeline, &options.spirv);
        Ok(Shader { spirv: spirv.map_err(|error| self.report(*error))? })
    }

    fn errors(&self) -> Result<(), Diagnostics> {
        if self.model.is_valid { Ok(()) } else { Err(self.warnings()) }
    }

    pub(crate) fn pipeline(&self, options: &Options) -> Result<Pipeline<'_>, Diagnostics> {
        self.errors()?;
        Pipeline::new(&self.model, options).map_err(|error| self.report(*error))
    }

    pub(crate) fn report(&self, error: Diagnostic) -> Diagnostics {
        Diagnostics::new(self.source(), vec![error])
    }
}

impl std::fmt::Debug for Module {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Module").finish_non_exhaustive()
    }
}

/// A compiled shader.
#[derive(Clone, Debug)]
pub struct Shader {
    spirv: Vec<u32>,
}

impl Shader {
    /// The words of the SPIR-V module.
    pub fn spirv(&self) -> &[u32] {
        &self.spirv
    }
}
