//! Makes one WGSL text of several files: WESL imports, `@if`, and includes.
//!
//! The result is a [`Source`], whose map leads every later message back to the file at fault. Each
//! file is reduced to plain WGSL tokens and given to the ordinary parser, which says where its
//! declarations lie and which names in them are not local. The linker then follows those names from
//! the root, and copies the text of what it reaches. A shader without any path has no name to follow,
//! so its files are joined unparsed.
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
mod cuts;
mod emit;
mod flags;
mod linker;
mod missing;
mod naming;
mod paths;
mod plain;
mod resolve;
mod table;
mod tree;
mod unit;

pub(crate) use cuts::end_of_line;

use crate::base::sort_by_key;
use crate::limits;
use crate::source::{Diagnostic, Diagnostics, Severity, Source, SourceFile};
use crate::syntax::parse;
use crate::syntax::token::{Token, TokenKind};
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
/// the folder that its imports start from. Errors of plain WGSL are left for the checker to find.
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
    let is_plain = !plain::may_be_wesl(&root.text);
    if is_plain && options.includes.is_empty() {
        return (root.into(), Diagnostics::default());
    }
    let mut linker = linker::Linker::new(options, loader, path);
    if !linker.add_front(root.clone(), path, is_plain) {
        return (root.into(), Diagnostics::default());
    }
    linker.reach();
    let linker::Linker { units, tree, flags, mut errors, .. } = linker;
    flags.report_misspelt(&mut errors);
    let renames = naming::choose(&units, &tree, &mut errors);
    let source = emit::write(&units, &renames, &mut errors);
    let mut syntax_errors = Errors::default();
    for (id, unit) in units.into_iter().enumerate() {
        unit.syntax_errors.into_iter().for_each(|error| syntax_errors.add(error.in_file(id)));
    }
    if !errors.0.is_empty() || !checker_reports(&source, &syntax_errors.0) {
        syntax_errors.0.into_iter().for_each(|error| errors.add(error));
    }
    sort_by_key(&mut errors.0, &|error| {
        (error.primary.file as u32, error.primary.span.start.into())
    });
    let errors = Diagnostics::in_files(source.files().to_vec(), errors.0);
    (source, errors)
}

/// Whether the linked text has these syntax errors and no others. They are then left to the checker,
/// which reports all its other errors with them. One at the end of a file can run on into the next.
fn checker_reports(source: &Source, syntax_errors: &[Diagnostic]) -> bool {
    if syntax_errors.is_empty() {
        return true;
    }
    let (_, mut found) = parse(source.text());
    found.retain(|found| found.severity == Severity::Error);
    let found = Diagnostics::new(source, found);
    found.len() == syntax_errors.len()
        && syntax_errors.iter().all(|error| {
            found.iter().any(|it| it.primary == error.primary && it.message == error.message)
        })
}

type Fallible<T> = Result<T, Box<Diagnostic>>;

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

fn expected(text: &str, token: Token, what: &str) -> Diagnostic {
    let message = match token.kind {
        TokenKind::End => format!("expected {what}, found the end of the file"),
        _ => format!("expected {what}, found `{}`", &text[token.span.range()]),
    };
    Diagnostic::error(token.span, message)
}
