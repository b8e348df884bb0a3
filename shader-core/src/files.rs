//! Reads shaders from disk, as people save them. This is the crate's only I/O, and no stage of the
//! compiler calls it: the macro, `wgslc` and hot reload hand it to the linker as a [`Loader`].

use crate::limits::SOURCE_BYTES;
use crate::link::Loader;
use crate::source::SourceFile;
use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A [`Loader`] for the file system that remembers every path it was asked for.
#[derive(Debug, Default)]
pub struct Files {
    base: PathBuf,
    /// By canonical path, so that two ways to one file give one name.
    loaded: HashMap<PathBuf, SourceFile>,
    visits: Vec<(PathBuf, Option<Stamp>)>,
}

/// The time of the last change, and the length.
type Stamp = (Option<SystemTime>, u64);

impl Files {
    /// A loader that leaves `base` off the front of the names that messages show.
    pub fn relative_to(base: impl Into<PathBuf>) -> Files {
        Files { base: base.into(), ..Files::default() }
    }

    /// The files that were asked for and exist, even if they could not be read. A build depends on
    /// these. Each is as it was given, and is listed each time that it was.
    pub fn found(&self) -> impl Iterator<Item = &Path> {
        self.visits.iter().filter(|(_, stamp)| stamp.is_some()).map(|(path, _)| path.as_path())
    }

    /// Whether any file that was asked for has since been edited, removed or created.
    pub fn changed(&self) -> bool {
        self.visits.iter().any(|(path, seen)| stamp(path) != *seen)
    }
}

impl Loader for Files {
    fn load(&mut self, path: &Path) -> io::Result<SourceFile> {
        // The stamp comes first, so that an edit during the read still counts as a change.
        self.visits.push((path.to_owned(), stamp(path)));
        let file = fs::File::open(path)?;
        // A pipe has no canonical path.
        let identity = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(known) = self.loaded.get(&identity) {
            return Ok(known.clone());
        }
        let name = path.strip_prefix(&self.base).unwrap_or(path).to_string_lossy();
        let file = read(&name, file)?;
        self.loaded.insert(identity, file.clone());
        Ok(file)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok().filter(|metadata| !metadata.is_dir())?;
    Some((metadata.modified().ok(), metadata.len()))
}

/// Reads UTF-8 text and drops its byte-order mark. An error names the cause but not the file.
pub fn read(name: &str, input: impl Read) -> io::Result<SourceFile> {
    let mut bytes = Vec::new();
    input.take(SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > SOURCE_BYTES {
        let message = format!("it is larger than the limit of {} MiB", SOURCE_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        let at = error.valid_up_to();
        let line = bytes[..at].split(|&byte| byte == b'\n').count();
        let message = format!("it is not UTF-8 text (byte {:#04x} on line {line})", bytes[at]);
        io::Error::new(ErrorKind::InvalidData, message)
    })?;
    Ok(SourceFile::new(name, text.strip_prefix('\u{feff}').unwrap_or(text)))
}
