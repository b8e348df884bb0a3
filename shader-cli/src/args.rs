//! The command line, and the library's options that it stands for.

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use shader_core::glsl::{GlslOptions, Stage};
use shader_core::link::LinkOptions;
use shader_core::{Dialect, Options, Safety, SpirvVersion, UnsetOverrides};
use std::path::{Path, PathBuf};

/// Checks WGSL, WESL and GLSL shaders and compiles them to SPIR-V.
#[derive(Parser)]
#[command(name = "wgslc", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How to write errors and warnings to standard error
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    #[arg(help_heading = "Messages")]
    pub message_format: MessageFormat,
    /// When to colour them
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(help_heading = "Messages")]
    pub color: ColorChoice,
    /// Run again whenever a file that was read changes
    #[arg(long, global = true)]
    pub watch: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report the errors and warnings of shaders
    Check {
        /// The shaders; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        source: SourceArgs,
        #[command(flatten)]
        pipeline: PipelineArgs,
    },
    /// Compile a shader to SPIR-V, linked WGSL or a description of its interface
    Build(Box<Build>),
    /// Draw the offsets and padding of a shader's structs
    Layout {
        /// The shader; `-` is standard input
        file: PathBuf,
        /// The structs to draw [default: all]
        #[arg(value_name = "STRUCT")]
        structs: Vec<String>,
        #[command(flatten)]
        source: SourceArgs,
    },
}

#[derive(Args)]
pub struct Build {
    /// The shader; `-` is standard input
    pub file: PathBuf,
    /// Where to write; `-` is standard output, which is the default for text
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// What to write [default: by the extension of OUT, or else spirv]
    #[arg(long, value_name = "KIND")]
    pub emit: Option<Emit>,
    /// Also write a Makefile rule that lists every file read
    #[arg(long, value_name = "FILE", requires = "output")]
    pub depfile: Option<PathBuf>,
    /// Drop comments, spacing and unused declarations from WGSL
    #[arg(long)]
    minify: bool,
    /// Give short names to all but entry points and overrides
    #[arg(long)]
    rename: bool,
    #[command(flatten)]
    pub source: SourceArgs,
    #[command(flatten)]
    pub pipeline: PipelineArgs,
    #[command(flatten)]
    spirv: SpirvArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArgs {
    /// The language to accept
    #[arg(long, default_value = "standard")]
    dialect: DialectArg,
    /// The length of a `binding_array` that is declared without one
    #[arg(long = "count", value_name = "NAME=LENGTH", value_parser = count)]
    binding_counts: Vec<(String, u32)>,
    /// A file that acts as if its text stood in front of the shader
    #[arg(long = "include", value_name = "FILE")]
    includes: Vec<PathBuf>,
    /// The folder that `package::` names [default: the shader's]
    #[arg(long, value_name = "DIR")]
    package_root: Option<PathBuf>,
    /// A further package for imports
    #[arg(long = "package", value_name = "NAME=PATH", value_parser = package)]
    packages: Vec<(String, PathBuf)>,
    /// A flag for `@if`
    #[arg(long = "flag", value_name = "NAME[=true|false]", value_parser = flag)]
    flags: Vec<(String, bool)>,
    /// Read GLSL for this stage [default: by the extension .vert, .frag or .comp]
    #[arg(long)]
    stage: Option<StageArg>,
    /// A macro for GLSL
    #[arg(short = 'D', long = "define", value_name = "NAME[=TEXT]")]
    defines: Vec<String>,
    /// A folder for GLSL's `#include`
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// The path that standard input stands for: it names it in messages and is where imports start
    #[arg(long, value_name = "PATH", default_value = "<stdin>")]
    pub stdin_path: PathBuf,
}

#[derive(Args)]
#[command(next_help_heading = "Pipeline")]
pub struct PipelineArgs {
    /// Create a pipeline for this entry point as WebGPU does: overrides take their given values or
    /// their defaults
    #[arg(long = "entry", value_name = "NAME")]
    entry_points: Vec<String>,
    /// A value for an override, by its name or its `@id`
    #[arg(long = "override", value_name = "NAME=VALUE", value_parser = override_value)]
    overrides: Vec<(String, f64)>,
    /// With `--entry`, leave the other overrides as specialisation constants
    #[arg(long)]
    keep_overrides: bool,
    /// Change the interface: pull_vertices(..), first_index_offset(..), array_lengths(..),
    /// combine_samplers, remap(..), external_texture(..), flip_y or clamp_frag_depth(..)
    #[arg(long = "transform", value_name = "NAME[(ARGUMENTS)]", value_parser = transform)]
    transforms: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "SPIR-V")]
struct SpirvArgs {
    /// The version to target
    #[arg(long, value_name = "VERSION", default_value = "1.3")]
    spirv_version: VersionArg,
    /// Name functions, variables, structs and members
    #[arg(long)]
    debug_names: bool,
    /// Embed the source and its line numbers
    #[arg(long)]
    debug_lines: bool,
    /// Run-time checks to leave out. The shader can then have undefined behaviour
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    unchecked: Vec<Check>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MessageFormat {
    Human,
    Short,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Emit {
    Spirv,
    Spvasm,
    Wgsl,
    Reflect,
}

#[derive(Clone, Copy, ValueEnum)]
enum DialectArg {
    Standard,
    Wgpu,
}

#[derive(Clone, Copy, ValueEnum)]
enum StageArg {
    Vert,
    Frag,
    Comp,
}

#[derive(Clone, Copy, ValueEnum)]
enum VersionArg {
    #[value(name = "1.3")]
    V1_3,
    #[value(name = "1.4")]
    V1_4,
    #[value(name = "1.5")]
    V1_5,
    #[value(name = "1.6")]
    V1_6,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Check {
    ClampIndices,
    ClampTexels,
    ZeroWorkgroupMemory,
    GuardDivision,
    MaskShifts,
    ClampConversions,
    WritePointSize,
    BoundLoops,
}

impl Command {
    pub fn inputs(&self) -> &[PathBuf] {
        match self {
            Command::Check { files, .. } => files,
            Command::Build(build) => std::slice::from_ref(&build.file),
            Command::Layout { file, .. } => std::slice::from_ref(file),
        }
    }
}

impl Build {
    pub fn emit(&self) -> Emit {
        let extension = self.output.as_deref().and_then(Path::extension);
        self.emit.unwrap_or(match extension.and_then(|extension| extension.to_str()) {
            Some("spvasm") => Emit::Spvasm,
            Some("wgsl" | "wesl") => Emit::Wgsl,
            Some("json") => Emit::Reflect,
            _ => Emit::Spirv,
        })
    }

    pub fn options(&self) -> Options {
        let mut options = self.pipeline.options(&self.source);
        (options.minify, options.rename) = (self.minify, self.rename);
        self.spirv.apply(&mut options);
        options
    }
}

impl SourceArgs {
    pub fn options(&self) -> Options {
        let dialect = match self.dialect {
            DialectArg::Standard => Dialect::Standard,
            DialectArg::Wgpu => Dialect::Wgpu,
        };
        Options { dialect, binding_counts: self.binding_counts.clone(), ..Options::default() }
    }

    /// The stage, if the shader at `path` is GLSL.
    pub fn glsl_stage(&self, path: &Path) -> Option<Result<Stage, String>> {
        match self.stage {
            Some(StageArg::Vert) => Some(Ok(Stage::Vertex)),
            Some(StageArg::Frag) => Some(Ok(Stage::Fragment)),
            Some(StageArg::Comp) => Some(Ok(Stage::Compute)),
            None => Stage::of_path(path),
        }
    }

    pub fn glsl_options(&self) -> GlslOptions {
        let defines = self.defines.iter().map(|text| text.split_once('=').unwrap_or((text, "1")));
        GlslOptions {
            defines: defines.map(|(name, text)| (name.to_owned(), text.to_owned())).collect(),
            include_folders: self.include_folders.clone(),
            ..GlslOptions::default()
        }
    }

    pub fn link_options(&self) -> LinkOptions {
        LinkOptions {
            includes: self.includes.clone(),
            package_root: self.package_root.clone(),
            packages: self.packages.clone(),
            flags: self.flags.clone(),
        }
    }
}

impl PipelineArgs {
    pub fn is_given(&self) -> bool {
        !self.entry_points.is_empty() || !self.overrides.is_empty() || !self.transforms.is_empty()
    }

    pub fn options(&self, source: &SourceArgs) -> Options {
        let mut options = source.options();
        options.entry_points.clone_from(&self.entry_points);
        options.overrides.clone_from(&self.overrides);
        for text in &self.transforms {
            options.transforms.parse(text).expect("the value parser accepted it");
        }
        if !self.entry_points.is_empty() && !self.keep_overrides {
            options.unset_overrides = UnsetOverrides::UseDefault;
        }
        options
    }
}

impl SpirvArgs {
    fn apply(&self, options: &mut Options) {
        options.spirv.version = match self.spirv_version {
            VersionArg::V1_3 => SpirvVersion::V1_3,
            VersionArg::V1_4 => SpirvVersion::V1_4,
            VersionArg::V1_5 => SpirvVersion::V1_5,
            VersionArg::V1_6 => SpirvVersion::V1_6,
        };
        options.spirv.debug_names = self.debug_names;
        options.spirv.debug_lines = self.debug_lines;
        let keep = |check| !self.unchecked.contains(&check);
        options.spirv.safety = Safety {
            clamp_indices: keep(Check::ClampIndices),
            clamp_texels: keep(Check::ClampTexels),
            zero_workgroup_memory: keep(Check::ZeroWorkgroupMemory),
            guard_division: keep(Check::GuardDivision),
            mask_shifts: keep(Check::MaskShifts),
            clamp_conversions: keep(Check::ClampConversions),
            write_point_size: keep(Check::WritePointSize),
            bound_loops: keep(Check::BoundLoops),
        };
    }
}

fn assignment(text: &str) -> Result<(String, &str), String> {
    match text.split_once('=') {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => {
            Ok((name.to_owned(), value))
        }
        _ => Err("expected a name, `=` and a value".to_owned()),
    }
}

fn count(text: &str) -> Result<(String, u32), String> {
    let (name, value) = assignment(text)?;
    Ok((name, value.parse().map_err(|_| format!("`{value}` is not a length"))?))
}

fn package(text: &str) -> Result<(String, PathBuf), String> {
    assignment(text).map(|(name, path)| (name, path.into()))
}

fn flag(text: &str) -> Result<(String, bool), String> {
    if !text.contains('=') {
        return Ok((text.to_owned(), true));
    }
    let (name, value) = assignment(text)?;
    Ok((name, value.parse().map_err(|_| format!("`{value}` is not `true` or `false`"))?))
}

fn transform(text: &str) -> Result<String, shader_core::transform::ParseError> {
    Options::default().transforms.parse(text).map(|()| text.to_owned())
}

/// Takes a boolean, or a number with or without WGSL's suffix.
fn override_value(text: &str) -> Result<(String, f64), String> {
    let (name, value) = assignment(text)?;
    let number = match (value, value.strip_prefix("0x")) {
        ("true", _) => Some(1.0),
        ("false", _) => Some(0.0),
        (_, Some(digits)) => {
            let digits = digits.strip_suffix(['u', 'i']).unwrap_or(digits);
            u32::from_str_radix(digits, 16).ok().map(f64::from)
        }
        _ => value.strip_suffix(['u', 'i', 'f', 'h']).unwrap_or(value).parse().ok(),
    };
    let number = number.filter(|number: &f64| number.is_finite());
    Ok((name, number.ok_or(format!("`{value}` is not a finite number, `true` or `false`"))?))
}
