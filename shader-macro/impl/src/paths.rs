//! Finds the files that a call names, and makes cargo rebuild the caller when one of them changes.

use crate::input::Text;
use crate::report::{Error, Result};
use crate::tokens::put;
use proc_macro::Span;
use shader_core::SourceFile;
use shader_core::files::Files;
use shader_core::link::Loader;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Paths {
    pub files: Files,
    /// rustc's working folder, which cargo makes the workspace root. Messages name files from here,
    /// as rustc does.
    base: PathBuf,
    package: PathBuf,
    variables: Vec<String>,
}

impl Paths {
    pub fn new() -> Self {
        let base = std::env::current_dir().unwrap_or_default();
        let package =
            std::env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| base.clone(), PathBuf::from);
        Self { files: Files::relative_to(&base), base, package, variables: Vec::new() }
    }

    /// Finds and reads a file.
    pub fn read(&mut self, path: &Text) -> Result<(PathBuf, SourceFile)> {
        let found = self.find(path)?;
        match self.files.load(&found) {
            Ok(file) => Ok((found, file)),
            Err(error) => {
                Err(Error::new(path.span, format!("cannot read `{}`: {error}", self.shown(&found))))
            }
        }
    }

    /// Finds a file or folder beside the calling Rust file, or else in the package's root.
    pub fn find(&mut self, path: &Text) -> Result<PathBuf> {
        self.track_variables(path);
        let caller = self.calling_file(path.span);
        let mut tried = Vec::new();
        for folder in
            [caller.as_deref().and_then(Path::parent), Some(&self.package)].into_iter().flatten()
        {
            let place = folder.join(&path.value);
            // An error other than absence, such as a lack of permission, is for the reader to
            // explain.
            if place.try_exists().unwrap_or(true) {
                return Ok(place);
            }
            tried.push(format!("`{}`", self.shown(&place)));
        }
        tried.dedup();
        if caller.is_none() {
            let mut found = Vec::new();
            search(&self.package, Path::new(&path.value), &mut found);
            match &found[..] {
                [] => {}
                [only] => return Ok(only.clone()),
                [first, second, ..] => {
                    let (first, second) = (self.shown(first), self.shown(second));
                    let message = format!(
                        "this tool does not say which file calls the macro, so `{}` could be `{first}` or `{second}`",
                        path.value
                    );
                    return Err(Error::new(path.span, message)
                        .with_help("give the path from the package's root"));
                }
            }
        }
        Err(Error::new(
            path.span,
            format!("cannot find `{}`\nnote: tried {}", path.value, tried.join(" and ")),
        ))
    }

    /// The Rust file that a token is in. rust-analyzer may not say.
    pub fn calling_file(&self, span: Span) -> Option<PathBuf> {
        span.local_file().map(|file| self.base.join(file)).filter(|file| file.is_file())
    }

    /// A path in the folder from which the imports of inline code start.
    pub fn inline_path(&self, span: Span) -> PathBuf {
        self.calling_file(span).unwrap_or_else(|| self.package.join("src/lib.rs"))
    }

    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.base).unwrap_or(path).display().to_string()
    }

    pub fn track_variables(&mut self, text: &Text) {
        self.variables.extend_from_slice(&text.variables);
    }

    /// Items that make rustc list each file and variable that was read among the crate's
    /// dependencies.
    pub fn dependencies(&self) -> String {
        let (mut code, mut listed) = (String::new(), HashSet::new());
        for path in self.files.found() {
            // An unreadable file already has its error, and a failed build is always run again.
            if let Some(name) = path.to_str()
                && listed.insert(name.to_owned())
                && std::fs::File::open(path).is_ok()
            {
                put!(code, "const _: &[::core::primitive::u8] = ::core::include_bytes!({name:?});");
            }
        }
        for variable in &self.variables {
            put!(code, "const _: () = {{ ::core::env!({variable:?}); }};");
        }
        code
    }
}

/// Finds the distinct files that `relative` could mean from the folders of a package that hold Rust
/// files.
fn search(folder: &Path, relative: &Path, found: &mut Vec<PathBuf>) {
    let Ok(entries) = folder.read_dir() else { return };
    let mut has_rust_file = false;
    for entry in entries.flatten() {
        let path = entry.path();
        has_rust_file |= path.extension().is_some_and(|extension| extension == "rs");
        let is_elsewhere = || {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            is_hidden || path.join("CACHEDIR.TAG").exists() || path.join("Cargo.toml").exists()
        };
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_elsewhere() {
            search(&path, relative, found);
        }
    }
    if let (true, Ok(file)) = (has_rust_file, folder.join(relative).canonicalize())
        && !found.contains(&file)
    {
        found.insert(found.partition_point(|earlier| *earlier < file), file);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search_in(files: &[&str], relative: &str) -> Vec<PathBuf> {
        let root = std::env::temp_dir().join(format!(
            "shader-macro-search-{}-{}",
            std::process::id(),
            files.len()
        ));
        for file in files {
            let path = root.join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let (mut found, root) = (Vec::new(), root.canonicalize().unwrap());
        search(&root, Path::new(relative), &mut found);
        std::fs::remove_dir_all(&root).unwrap();
        found.iter().map(|file| file.strip_prefix(&root).unwrap().to_owned()).collect()
    }

    #[test]
    fn without_a_calling_file_each_folder_of_rust_files_is_tried() {
        let one = ["src/a/mod.rs", "src/b/mod.rs", "src/x.wgsl"];
        assert_eq!(search_in(&one, "../x.wgsl"), [Path::new("src/x.wgsl")]);
        let two = [
            "src/lib.rs",
            "src/x.wgsl",
            "examples/a.rs",
            "examples/x.wgsl",
            "assets/x.wgsl",
            "target/CACHEDIR.TAG",
            "target/a.rs",
            "target/x.wgsl",
            "other/Cargo.toml",
            "other/a.rs",
            "other/x.wgsl",
        ];
        assert_eq!(
            search_in(&two, "x.wgsl"),
            [Path::new("examples/x.wgsl"), Path::new("src/x.wgsl")]
        );
    }
}
