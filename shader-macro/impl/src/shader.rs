//! Takes one shader through the compiler, and reports what goes wrong on the way.

use crate::config::Config;
use crate::input::{Code, Header, Setting, ShaderItem, Text};
use crate::paths::Paths;
use crate::report::{Error, Report, Result, Site, catch_panic};
use proc_macro::{Ident, Span, TokenStream};
use shader_core::reflect::{Io, IoVariable, Reflection, Scalar, Type};
use shader_core::{Diagnostics, Module, Options, SourceFile, Wgsl};
use std::path::PathBuf;

/// What all shaders of a call have in common.
pub struct Context {
    /// `$crate`, through which generated code names `shader-macro`.
    pub runtime: TokenStream,
    pub paths: Paths,
    pub is_glsl: bool,
}

impl Context {
    pub fn new(runtime: TokenStream, is_glsl: bool) -> Self {
        Self { runtime, paths: Paths::new(), is_glsl }
    }
}

/// A shader that becomes a module.
pub struct Shader {
    pub header: Header,
    pub code: Code,
    /// Its own options on top of those of its group.
    pub config: Config,
    /// The name of its own file in origins and diagnostics.
    pub file_name: String,
    /// Where its own file is.
    #[cfg(feature = "reload")]
    pub path: PathBuf,
    /// After an error, as much as could be checked.
    pub reflection: Reflection,
    /// `None` after an error, which has been reported.
    pub compiled: Option<Compiled>,
}

/// The outputs of a shader without errors. An `Err` says why this one cannot be had; only using it
/// is a mistake.
pub struct Compiled {
    pub spirv: Output<shader_core::Shader>,
    /// By entry point. Empty if there is only one, whose words are then `spirv`.
    pub entry_spirv: Vec<Output<shader_core::Shader>>,
    pub wgsl: Output<Wgsl>,
}

pub type Output<T> = std::result::Result<T, Diagnostics>;

impl Compiled {
    /// The module that has only the entry point at this position.
    pub fn entry_point(&self, index: usize) -> &Output<shader_core::Shader> {
        self.entry_spirv.get(index).unwrap_or(&self.spirv)
    }
}

impl Shader {
    pub fn new(
        item: ShaderItem,
        mut config: Config,
        context: &mut Context,
        report: &mut Report,
    ) -> Self {
        let ShaderItem { header, includes, code } = item;
        add_includes(&mut config, &includes, &mut context.paths, report);
        config.apply(&header.settings, true, &mut context.paths, report);
        let label = format!("mod {}", header.name);
        let mut shader = Self {
            header,
            code,
            config,
            file_name: String::new(),
            #[cfg(feature = "reload")]
            path: PathBuf::new(),
            reflection: Reflection::default(),
            compiled: None,
        };
        if let Some((path, root)) = report.check(read(&shader.code, &label, &mut context.paths)) {
            shader.file_name = root.name.to_string();
            #[cfg(feature = "reload")]
            shader.path.clone_from(&path);
            let site = site(&shader.code, &shader.file_name, Some(&shader.header.name));
            let outputs = guard(site.span, &shader.file_name, report, &mut |report| {
                #[cfg(feature = "glsl")]
                if context.is_glsl {
                    let job = crate::glsl::Job::new(&shader.code, &root, &path, &mut shader.config);
                    return report.check(job)?.outputs(site, &mut context.paths, report);
                }

                let (module, is_valid) = check(
                    &path,
                    root.clone(),
                    &mut shader.config,
                    site,
                    &mut context.paths,
                    report,
                );
                Some(outputs(&module, is_valid, &shader.config.options, site, report))
            });
            (shader.reflection, shader.compiled) = outputs.unwrap_or_default();
        }
        shader
    }

    /// The expression form, which needs no reflection.
    pub fn words_only(
        code: &Code,
        settings: &[Setting],
        context: &mut Context,
        report: &mut Report,
    ) -> Option<shader_core::Shader> {
        let mut config = Config { is_glsl: context.is_glsl, ..Config::default() };
        config.apply(settings, false, &mut context.paths, report);
        let (path, root) = report.check(read(code, "source", &mut context.paths))?;
        let site = site(code, &root.name, None);
        guard(site.span, &root.name, report, &mut |report| {
            #[cfg(feature = "glsl")]
            if context.is_glsl {
                let job = crate::glsl::Job::new(code, &root, &path, &mut config);
                return report.check(job)?.words(site, &mut context.paths, report);
            }
            let (module, is_valid) =
                check(&path, root.clone(), &mut config, site, &mut context.paths, report);
            is_valid
                .then(|| module.compile(&config.options))?
                .map_err(|errors| report.diagnostics(site, &errors))
                .ok()
        })
    }

    /// Where to report diagnostics about this shader.
    #[cfg(feature = "wgpu")]
    pub fn site(&self) -> Site<'_> {
        site(&self.code, &self.file_name, Some(&self.header.name))
    }
}

pub fn add_includes(
    config: &mut Config,
    includes: &[Text],
    paths: &mut Paths,
    report: &mut Report,
) {
    for include in includes {
        report.check(config.include(include, paths));
    }
}

fn site<'a>(code: &'a Code, file_name: &'a str, module: Option<&'a Ident>) -> Site<'a> {
    let inline = if let Code::Inline(inline) = code { Some((file_name, inline)) } else { None };
    Site { span: code.span(), inline, module }
}

fn guard<T>(
    span: Span,
    name: &str,
    report: &mut Report,
    work: &mut dyn FnMut(&mut Report) -> Option<T>,
) -> Option<T> {
    let result = catch_panic(&format!("`{name}`"), || work(report));
    report.check(result.map_err(|message| Error::new(span, message)))?
}

/// The shader's own text, and a path in the folder that its imports start from.
fn read(code: &Code, label: &str, paths: &mut Paths) -> Result<(PathBuf, SourceFile)> {
    let (name, text) = match code {
        Code::Path(path) => return paths.read(path),
        Code::Inline(inline) => (format!("<{label}>"), inline.text.clone()),
        Code::Literal(literal) => {
            paths.track_variables(literal);
            match (literal.verbatim_after, paths.calling_file(literal.span)) {
                // Blanks in front give the text the lines and columns that it has in the Rust file.
                (Some(quote), Some(file)) => {
                    let lines = "\n".repeat(literal.span.line().saturating_sub(1));
                    let columns = " ".repeat(literal.span.column().saturating_sub(1) + quote);
                    (paths.shown(&file), lines + &columns + &literal.value)
                }
                _ => (format!("<{label}>"), literal.value.clone()),
            }
        }
    };
    Ok((paths.inline_path(code.span()), SourceFile::new(&name, &text)))
}

/// Links and checks. After an error the module is partial, and comes with `false`.
fn check(
    path: &std::path::Path,
    root: SourceFile,
    config: &mut Config,
    site: Site<'_>,
    paths: &mut Paths,
    report: &mut Report,
) -> (Module, bool) {
    let (source, link_errors) =
        shader_core::link::link_partial(root, path, &config.link, &mut paths.files);
    let (module, errors) = shader_core::check_partial(source, &config.options);
    // What the checker says about a shader that lacks some of its files would be noise.
    if !config.lacks_files {
        let checked = module.warnings();
        report.diagnostics(site, if link_errors.is_empty() { &checked } else { &link_errors });
    }
    let is_valid = !config.lacks_files && link_errors.is_empty() && errors.is_none();
    if is_valid {
        config.check_names(&module, report);
    }
    (module, is_valid)
}

fn outputs(
    module: &Module,
    is_valid: bool,
    options: &Options,
    site: Site<'_>,
    report: &mut Report,
) -> (Reflection, Option<Compiled>) {
    let reflect =
        || module.reflect(options).map_err(|errors| report.diagnostics(site, &errors)).ok();
    let Some(reflection) = is_valid.then(reflect).flatten() else {
        return (outline(module, options), None);
    };
    let spirv = module.compile(options);
    // Specialisation constants cannot express every size, and a library has no entry point. The
    // rest is still of use.
    if let (Err(errors), true) =
        (&spirv, reflection.overrides.is_empty() && !reflection.entry_points.is_empty())
    {
        report.diagnostics(site, errors);
        return (reflection, None);
    }
    let mut entry_spirv = Vec::new();
    if reflection.entry_points.len() > 1 {
        for entry_point in &reflection.entry_points {
            let entry_points = vec![entry_point.declaration.name.clone()];
            entry_spirv.push(module.compile(&Options { entry_points, ..options.clone() }));
        }
    }
    (reflection, Some(Compiled { spirv, entry_spirv, wgsl: module.wgsl(options) }))
}

/// As much of a shader with errors as code can be generated for. An entry point loses its inputs
/// and outputs if one has a type that no `@location` can hold.
fn outline(module: &Module, options: &Options) -> Reflection {
    let is_valid = |variable: &IoVariable| match (variable.io, &variable.ty) {
        (Io::Builtin(_), _) => true,
        (_, Type::Scalar(scalar) | Type::Vector { scalar, .. }) => {
            matches!(scalar, Scalar::F16 | Scalar::F32 | Scalar::I32 | Scalar::U32)
        }
        _ => false,
    };
    let mut reflection = module.outline(options);
    for entry_point in &mut reflection.entry_points {
        if !entry_point.inputs.iter().chain(&entry_point.outputs).all(is_valid) {
            entry_point.inputs.clear();
            entry_point.outputs.clear();
        }
    }
    reflection
}
