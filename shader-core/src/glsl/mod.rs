//! Translates Vulkan GLSL to WGSL, so that checking, reflection and lowering exist once.
//!
//! The result is a [`Source`], whose map leads every later message back to the GLSL.
//!
//! ```
//! use shader_core::glsl::{GlslOptions, Stage, translate};
//! use shader_core::{SourceFile, files::Files};
//!
//! let text = "#version 450
//!     layout(location = 0) out vec4 color;
//!     void main() { color = vec4(1); }";
//! let file = SourceFile::new("white.frag", text);
//! let options = GlslOptions::default();
//! let source = translate(file, "white.frag".as_ref(), Stage::Fragment, &options, &mut Files::default())?;
//! assert!(source.text().contains("color = vec4f(1.0);"));
//! # Ok::<(), shader_core::Diagnostics>(())
//! ```
//!
//! The stages are `preprocess` (files to tokens), `front` (tokens to the typed `tree`) and `emit`
//! (the tree to text). `front` reports what is wrong as GLSL, and `emit` what the target lacks.

mod emit;
mod error;
mod front;
mod lexer;
mod names;
mod polyfills;
mod preprocess;
mod template;
mod tree;
mod types;
mod value;

use std::path::{Path, PathBuf};

use crate::link::Loader;
use crate::source::{Diagnostic, Diagnostics, Source, SourceBuilder, SourceFile};
use error::Place;
use preprocess::Preprocessor;

pub use crate::lang::SAMPLER_BINDING_OFFSET;

/// The pipeline stage of a GLSL file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// `.vert`
    Vertex,
    /// `.frag`
    Fragment,
    /// `.comp`
    Compute,
}

impl Stage {
    /// The stage that a path names, as in `blur.frag` or `blur.frag.glsl`. `None` means that the
    /// path is not GLSL's, and an error that it is but names no supported stage.
    pub fn of_path(path: &Path) -> Option<Result<Stage, String>> {
        let is_glsl = path.extension()? == "glsl";
        let staged = if is_glsl { Path::new(path.file_stem()?) } else { path };
        let refuse = |stages: &str| Err(format!("{stages} shaders are not supported"));
        Some(match staged.extension().and_then(|extension| extension.to_str()) {
            Some("vert") => Ok(Stage::Vertex),
            Some("frag") => Ok(Stage::Fragment),
            Some("comp") => Ok(Stage::Compute),
            Some("geom") => refuse("geometry"),
            Some("tesc" | "tese") => refuse("tessellation"),
            Some("mesh" | "task") => refuse("mesh and task"),
            Some("rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall") => refuse("ray tracing"),
            _ if is_glsl => {
                Err("its name gives no stage: end it in `.vert`, `.frag` or `.comp`".into())
            }
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        ["vertex", "fragment", "compute"][self as usize]
    }
}

/// How to translate GLSL.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlslOptions {
    /// What the translation is for.
    pub target: Target,
    /// Macros to define first, each a name and its text.
    pub defines: Vec<(String, String)>,
    /// Where `#include` looks after the folder of the including file.
    pub include_folders: Vec<PathBuf>,
    /// Values for specialisation constants, each by its name or its `constant_id` in decimal.
    /// These become plain constants, and can then size any array.
    pub constants: Vec<(String, f64)>,
}

/// What a translation is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// SPIR-V with the interface that glslang gives. The text may use internal extensions.
    #[default]
    Vulkan,
    /// WGSL to keep, or to hand to wgpu. It has the GLSL's comments, and a combined sampler is split:
    /// its sampler is bound [`SAMPLER_BINDING_OFFSET`] after its texture.
    Wgsl,
    /// SPIR-V that wgpu can bind, for a shader that cannot be WGSL. Samplers are split, and a
    /// specialisation constant that sizes a uniform or local array keeps its default.
    Passthrough,
}

/// Translates the shader `root`, which lies at `path`. Its entry point is called `main`.
pub fn translate(
    root: SourceFile,
    path: &Path,
    stage: Stage,
    options: &GlslOptions,
    loader: &mut dyn Loader,
) -> Result<Source, Diagnostics> {
    let mut files = vec![root];
    let output = run(&mut files, path, stage, options, loader);
    let output = output.map_err(|errors| Diagnostics::in_files(files.clone(), errors))?;
    let mut builder = SourceBuilder::default();
    for file in files {
        builder.add_file(file);
    }
    let (mut start, mut origin) = (0, Place::default());
    for &(end, next) in output.marks.as_slice() {
        builder.write(&output.text[start..end], origin.file as usize, origin.span());
        (start, origin) = (end, next);
    }
    builder.write(&output.text[start..], origin.file as usize, origin.span());
    builder.translated(options.target == Target::Wgsl);
    Ok(builder.finish())
}

fn run(
    files: &mut Vec<SourceFile>,
    path: &Path,
    stage: Stage,
    options: &GlslOptions,
    loader: &mut dyn Loader,
) -> Result<emit::Output, Vec<Diagnostic>> {
    let mut program = tree::Program::default();
    let mut preprocessor = Preprocessor::new(files, &mut program.names, options, loader);
    preprocessor.run(path).map_err(|error| vec![*error.0])?;
    let Preprocessor { tokens, comments, .. } = preprocessor;
    let errors = front::analyse(&tokens, &mut program, stage, options);
    if !errors.is_empty() {
        return Err(errors);
    }
    emit::emit(program, stage, options.target, files, &comments).map_err(|error| vec![*error.0])
}
