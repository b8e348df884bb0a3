//! Compiles GLSL files with this compiler and with glslang, and compares what a host sees of them.

mod interface;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use shader_core::files::Files;
use shader_core::glsl::{self, GlslOptions, Stage, Target};
use shader_core::link::Loader;
use shader_core::{Dialect, Options, Source};
use test_support::spirv::{Vulkan, validate};

pub use interface::interface;

/// The GLSL shaders under a folder, or the one that `path` names.
pub fn shaders(path: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the folder can be read").into_path());
    paths
        .filter(|path| Stage::of_path(path).is_some() && path.extension() != Some("glsl".as_ref()))
        .collect()
}

/// Translates a file, with `defines` defined as 1.
pub fn translate(path: &Path, target: Target, defines: &[&str]) -> Result<Source, String> {
    let stage = Stage::of_path(path).ok_or("not GLSL")??;
    let defines = defines.iter().map(|name| (name.to_string(), "1".into())).collect();
    let options = GlslOptions { target, defines, ..GlslOptions::default() };
    let mut files = Files::default();
    let root = files.load(path).map_err(text)?;
    glsl::translate(root, path, stage, &options, &mut files).map_err(text)
}

/// Our SPIR-V for a translation, whether or not it is valid.
pub fn compile(source: Source) -> Result<Vec<u32>, String> {
    let options = Options::default();
    let module = shader_core::check_source(source, &options).map_err(text)?;
    Ok(module.compile(&options).map_err(text)?.spirv().to_vec())
}

/// glslang's SPIR-V for a file, with `defines` defined.
pub fn glslang(path: &Path, defines: &[&str]) -> Result<Vec<u32>, String> {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let name =
        format!("glslang-{}-{}.spv", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
    let words = std::env::temp_dir().join(name);
    let output = Command::new(test_support::tools::program("glslang"))
        .args(["--target-env", "vulkan1.1", "-o"])
        .args([&words, path])
        .args(defines.iter().map(|name| format!("-D{name}")))
        .output()
        .expect("glslang starts");
    if !output.status.success() {
        return Err(format!("glslang: {}", String::from_utf8_lossy(&output.stdout)));
    }
    let bytes = std::fs::read(&words).expect("glslang wrote its output");
    std::fs::remove_file(words).expect("the output can be removed");
    Ok(bytes.as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word)).collect())
}

/// Checks that a translation gives valid SPIR-V, with the interface that glslang gives the file.
pub fn compare(path: &Path, source: Source) -> Result<(), String> {
    let words = compile(source)?;
    validate(&words, Vulkan::V1_1)?;
    let (ours, theirs) = (interface(&words), interface(&glslang(path, &[])?));
    let only_ours = ours.difference(&theirs).map(|line| format!("only ours: {line}\n"));
    let only_theirs = theirs.difference(&ours).map(|line| format!("only glslang's: {line}\n"));
    let differences: String = only_ours.chain(only_theirs).collect();
    if differences.is_empty() { Ok(()) } else { Err(differences) }
}

/// Checks that a translation for [`Target::Wgsl`] needs no internal extension.
pub fn check_as_wgsl(source: &Source) -> Result<(), String> {
    let options = Options { dialect: Dialect::Wgpu, ..Options::default() };
    shader_core::check(source.text(), &options).map(drop).map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
