//! Writes results. A file is replaced whole or not at all, and never if it was an input.

use crate::is_stream;
use crate::report::Failure;
use same_file::{Handle, is_same_file};
use shader_core::files::Files;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Everything that a build has read.
pub struct Inputs<'a> {
    paths: BTreeSet<&'a Path>,
    stdin: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a Files, stdin: bool) -> Inputs<'a> {
        Inputs { paths: files.found().collect(), stdin }
    }

    /// Refuses outputs that are an input under any name, or are each other.
    pub fn protect(&self, output: &Path, depfile: Option<&Path>) -> Result<(), Failure> {
        if depfile.is_some_and(|depfile| resolve(depfile) == resolve(output)) {
            return Err(Failure::Usage("`--depfile` and `-o` name the same file".into()));
        }
        match [output].into_iter().chain(depfile).find(|path| self.contains(path)) {
            Some(path) => Err(Failure::Usage(format!(
                "will not overwrite `{}`: it is an input of this build",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    fn contains(&self, path: &Path) -> bool {
        if is_stream(path) || !path.is_file() {
            return false;
        }
        let is_stdin = || Some(Handle::stdin().ok()? == Handle::from_path(path).ok()?);
        // Opening a named pipe again would wait for a writer.
        let mut files = self.paths.iter().filter(|input| input.is_file());
        files.any(|input| is_same_file(input, path).unwrap_or(false))
            || (self.stdin && is_stdin() == Some(true))
    }

    /// A rule for make or ninja. Each input also gets an empty rule, so that deleting it is no error.
    pub fn make_rule(&self, target: &Path) -> String {
        let escape = |path: &Path| {
            let path = path.to_string_lossy();
            path.replace('$', "$$").replace('#', "\\#").replace(' ', "\\ ")
        };
        let inputs: Vec<String> = self.paths.iter().map(|path| escape(path)).collect();
        let empty_rules: String = inputs.iter().map(|input| format!("{input}:\n")).collect();
        format!("{}: {}\n\n{empty_rules}", escape(target), inputs.join(" "))
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let result = if is_stream(path) {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    } else if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must be written to, not replaced.
        fs::write(path, bytes)
    } else {
        replace(&resolve(path), bytes)
    };
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Input(format!("cannot write `{}`: {error}", path.display())))
        }
        _ => Ok(()),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let mut file =
        tempfile::Builder::new().make_in(folder(path), |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = old {
        file.as_file().set_permissions(permissions)?;
    }
    file.persist(path)?;
    Ok(())
}

/// The file that writing to `path` reaches, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let folder = fs::canonicalize(folder(path)).unwrap_or_else(|_| folder(path).to_owned());
        match fs::read_link(path) {
            Ok(target) => folder.join(target),
            Err(_) => folder.join(path.file_name().unwrap_or_default()),
        }
    })
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
