//! What must hold for any input. Each function panics if its property fails, and returns whether
//! the input was accepted. The fuzz targets call these, and so does a quick seeded test.

mod mutation;
#[cfg(test)]
mod quick;

use std::io;
use std::path::Path;

use shader_core::glsl::{GlslOptions, Stage, Target};
use shader_core::link::{self, LinkOptions};
use shader_core::{Diagnostics, Dialect, Module, Options, Severity, SourceFile, UnsetOverrides};
use test_support::spirv::assert_valid;

pub use mutation::mutant;

/// The text that separates the files of an input to [`linker`].
pub const FILE_SEPARATOR: &str = "\n---\n";

/// Text is accepted, or refused with an error that can be drawn. Its line endings make no difference.
pub fn parser(text: &str) -> bool {
    let accepts = |text: &str| reported(shader_core::check(text, &Options::default())).is_some();
    let accepted = accepts(text);
    assert_eq!(accepted, accepts(&text.replace('\n', "\r\n")), "CRLF changes the verdict");
    accepted
}

/// What is accepted, in either dialect, gives valid SPIR-V or an error.
pub fn compiler(text: &str) -> bool {
    [Dialect::Standard, Dialect::Wgpu].into_iter().any(|dialect| {
        let options = Options { dialect, ..Options::default() };
        let module = reported(shader_core::check(text, &options));
        module.inspect(|module| check_outputs(module, &options)).is_some()
    })
}

/// As [`compiler`], for a root file and the modules `a`, `b` and `a/c`, with the flags `on` and `off`.
pub fn linker(text: &str) -> bool {
    let names = ["/main.wesl", "/a.wesl", "/b.wesl", "/a/c.wesl"];
    let files: Vec<_> = names.into_iter().zip(text.split(FILE_SEPARATOR)).collect();
    let mut load = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(name, text)| SourceFile::new(name, text)).ok_or(io::ErrorKind::NotFound.into())
    };
    let flags = vec![("on".to_owned(), true), ("off".to_owned(), false)];
    let root = SourceFile::new(files[0].0, files[0].1);
    let linked = link::link(
        root,
        Path::new(names[0]),
        &LinkOptions { flags, ..Default::default() },
        &mut load,
    );
    let options = Options::default();
    let module = reported(linked.and_then(|source| shader_core::check_source(source, &options)));
    module.inspect(|module| check_outputs(module, &options)).is_some()
}

/// As [`compiler`], for GLSL of any stage, which can include the prelude of our own tests.
pub fn glsl(text: &str) -> bool {
    let prelude = include_str!("../prelude.glsl");
    let options = Options::default();
    let module = |stage, target| {
        let mut load = |_: &Path| Ok(SourceFile::new("prelude.glsl", prelude));
        let (root, translation) =
            (SourceFile::new("main", text), GlslOptions { target, ..Default::default() });
        let source =
            shader_core::glsl::translate(root, Path::new("main"), stage, &translation, &mut load);
        reported(source.and_then(|source| shader_core::check_source(source, &options)))
    };
    [Stage::Compute, Stage::Fragment, Stage::Vertex].into_iter().any(|stage| {
        let Some(shader) =
            module(stage, Target::Vulkan).and_then(|module| reported(module.compile(&options)))
        else {
            return false;
        };
        assert_valid(shader.spirv());
        let printed =
            module(stage, Target::Wgsl).and_then(|module| reported(module.wgsl(&options)));
        std::hint::black_box(printed);
        true
    })
}

fn check_outputs(module: &Module, options: &Options) {
    std::hint::black_box(module.warnings().to_string());
    if let Some(printed) = reported(module.wgsl(options))
        && let Err(error) = shader_core::check(&printed.text, options)
    {
        panic!("the printed WGSL is refused:\n{}\n{error}", printed.text);
    }
    if reported(module.reflect(options)).is_none_or(|reflection| reflection.entry_points.is_empty())
    {
        return;
    }
    let compile = |unset_overrides| {
        let shader = reported(module.compile(&Options { unset_overrides, ..options.clone() }))?;
        Some(shader.spirv().to_vec())
    };
    let mut outputs =
        Vec::from([UnsetOverrides::Specialize, UnsetOverrides::UseDefault].map(compile));
    outputs.dedup();
    outputs.iter().flatten().for_each(|words| assert_valid(words));
}

/// Checks that a refusal has an error, and that each of its labels lies on characters of its file.
fn reported<T>(result: Result<T, Diagnostics>) -> Option<T> {
    let checked = result.inspect_err(|diagnostics| {
        let text = diagnostics.to_string();
        assert!(
            diagnostics.iter().any(|entry| entry.severity == Severity::Error),
            "no error in: {text}"
        );
        for label in
            diagnostics.iter().flat_map(|entry| entry.related.iter().chain([&entry.primary]))
        {
            let file = &diagnostics.files()[label.file];
            assert!(
                file.text.get(label.span.range()).is_some(),
                "a label is outside its text: {text}"
            );
        }
    });
    checked.ok()
}
