//! Makes one WGSL text of several files: WESL imports, `@if`, and includes.
//!
//! The result is a [`Source`], whose map leads every later message back to the file at fault. Each
//! file is reduced to plain WGSL tokens and given to the ordinary parser, which says where its
//! declarations lie and which names in them are not local. The linker then follows those names from
//! the root, and copies the text of what it reaches.
//!
//! ```
//! use shader_core::link::{LinkOptions, link};
//! use shader_core::{SourceFile, check_source};
//! use std::{io, path::Path};
//!
//! let mut loader = |path: &Path| match path.to_str() {
//!     Some("maths.wesl") => Ok(SourceFile::new("maths.wesl", "const TAU = 6.2831853;")),
//!     _ => Err(io::ErrorKind::NotFound.into()),
//! };
//! let root = SourceFile::new("main.wesl", "const turn = package::maths::TAU;");
//! let source = link(root, Path::new("main.wesl"), &LinkOptions::default(), &mut loader)?;
//! check_source(source, &Default::default())?;
//! # Ok::<(), shader_core::Diagnostics>(())
//! ```

mod conditional;
mod emit;
mod naming;
mod paths;
mod resolve;
mod tree;
mod unit;

pub(crate) use unit::end_of_line;

use crate::base::sort_by_key;
use crate::limits;
use crate::source::{Diagnostic, Diagnostics, Source, SourceFile};
use std::io;
use std::path::{Path, PathBuf};

/// Where imports lead, and what `@if` sees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkOptions {
    /// Files that act as if their text stood in front of the root shader.
    pub includes: Vec<PathBuf>,
    /// The folder that `package::` names. By default it is the root shader's.
    pub package_root: Option<PathBuf>,
    /// Further packages, each a name and its folder or its one file.
    pub packages: Vec<(String, PathBuf)>,
    /// The values of the flags in `@if`. It is an error to use one that is not here, unless `_` is,
    /// which stands for all others.
    pub flags: Vec<(String, bool)>,
}

/// Supplies the files that a shader asks for. [`Files`](crate::files::Files) reads them from disk.
pub trait Loader {
    /// The file at `path`. After [`io::ErrorKind::NotFound`] the caller may try another path. Two
    /// results with the same name are taken to be the same file.
    fn load(&mut self, path: &Path) -> io::Result<SourceFile>;
}

impl<F: FnMut(&Path) -> io::Result<SourceFile>> Loader for F {
    fn load(&mut self, path: &Path) -> io::Result<SourceFile> {
        self(path)
    }
}

/// Links the shader `root`, which lies at `path`. For text that is not in a file, give any path in
/// the folder that its imports start from.
pub fn link(
    root: SourceFile,
    path: &Path,
    options: &LinkOptions,
    loader: &mut dyn Loader,
) -> Result<Source, Diagnostics> {
    let (source, errors) = link_partial(root, path, options, loader);
    if errors.is_empty() { Ok(source) } else { Err(errors) }
}

/// [`link`] for tools that carry on after an error: all that could be linked, and the errors.
pub fn link_partial(
    root: SourceFile,
    path: &Path,
    options: &LinkOptions,
    loader: &mut dyn Loader,
) -> (Source, Diagnostics) {
    if options.includes.is_empty() && !may_be_wesl(&root.text) {
        return (root.into(), Diagnostics::default());
    }
    let mut linker = resolve::Linker::new(options, loader, path);
    if !linker.add_root(root.clone(), path) {
        return (root.into(), Diagnostics::default());
    }
    // Plain files that are only joined have no name to follow or to change.
    if linker.units.iter().any(|unit| unit.is_wesl) {
        linker.reach();
    }
    let resolve::Linker { units, tree, mut errors, .. } = linker;
    let names = naming::choose(&units, &tree, &mut errors);
    let source = emit::write(&units, &names, &mut errors);
    sort_by_key(&mut errors.0, &|error| {
        (error.primary.file as u32, error.primary.span.start.into())
    });
    let errors = Diagnostics::in_files(source.files().to_vec(), errors.0);
    (source, errors)
}

/// The errors so far, up to the limit on their number.
#[derive(Default)]
struct Errors(Vec<Diagnostic>);

impl Errors {
    fn is_full(&self) -> bool {
        self.0.len() >= limits::DIAGNOSTICS
    }

    fn add(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.0.push(error);
        }
    }
}

/// False only if the text has no `::`, `import`, `@if`, `@elif` or `@else`. Plain WGSL pays for
/// nothing but this pass.
fn may_be_wesl(text: &str) -> bool {
    let (bytes, mut at) = (text.as_bytes(), 1);
    // Of any two neighbours, such as the `::` or the `mp` of `import`, one is at an odd offset.
    while at < bytes.len() {
        let found = match bytes[at] {
            b':' => matches!(bytes[at - 1..], [b':', ..] | [_, _, b':', ..]),
            b'm' => matches!(bytes[at - 1..], [b'i', _, b'p', b'o', b'r', b't', ..]),
            b'p' => matches!(bytes[at - 1..], [b'm', _, b'o', b'r', b't', ..]),
            _ => false,
        };
        if found && !surely_in_comment(&bytes[..at]) {
            return true;
        }
        at += 2;
    }
    text.match_indices('@').any(|(at, _)| {
        // Space or a comment may stand between `@` and its name.
        let is_other = matches!(bytes[at + 1..], [b'a'..=b'z', ..])
            && !matches!(bytes[at + 1..], [b'i', b'f', ..] | [b'e', b'l', ..]);
        !is_other && !surely_in_comment(&bytes[..at])
    })
}

/// Whether `before` ends inside a comment, as far as a short look back along its line can tell.
fn surely_in_comment(before: &[u8]) -> bool {
    for three in before.windows(3).rev().take(200) {
        match three {
            [_, b'*', b'/'] | b"*//" | [_, _, ..b' ' | 0x80..] => return false,
            [_, b'/', b'/'] => return true,
            _ => {}
        }
    }
    false
}
