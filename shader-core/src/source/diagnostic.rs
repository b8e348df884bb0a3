//! Errors and warnings as data.

use super::{FileId, Source, SourceFile, Span};
use std::fmt;

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// A remark that a diagnostic filter asked for.
    Info,
    /// The shader compiles, but may not do what was meant.
    Warning,
    /// The shader does not compile.
    Error,
}

/// A place in a file, with what to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// An index into [`Diagnostics::files`].
    pub file: FileId,
    /// The bytes of that file.
    pub span: Span,
    /// May be empty.
    pub text: String,
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong, on one line.
    pub message: String,
    /// The innermost place at fault.
    pub primary: Label,
    /// Other places that explain it.
    pub related: Vec<Label>,
    /// Background, such as the overloads that were tried.
    pub notes: Vec<String>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error at `span`.
    pub(crate) fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, span, message.into())
    }

    /// A diagnostic at `span` of the first file.
    pub(crate) fn new(severity: Severity, span: Span, message: String) -> Diagnostic {
        let primary = Label { file: 0, span, text: String::new() };
        Diagnostic {
            severity,
            message,
            primary,
            related: Vec::new(),
            notes: Vec::new(),
            help: None,
        }
    }

    /// Puts the labels so far in `file`.
    pub(crate) fn in_file(mut self, file: FileId) -> Diagnostic {
        self.primary.file = file;
        for label in &mut self.related {
            label.file = file;
        }
        self
    }

    /// Sets the text under the place at fault.
    pub(crate) fn with_label(mut self, text: impl Into<String>) -> Diagnostic {
        self.primary.text = text.into();
        self
    }

    /// Adds a related place in the same file.
    pub(crate) fn with_related(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.related.push(Label { file: self.primary.file, span, text: text.into() });
        self
    }

    /// Adds background.
    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    /// Says how to mend the fault.
    pub(crate) fn with_help(self, help: impl Into<String>) -> Diagnostic {
        self.with_optional_help(Some(help.into()))
    }

    /// Says how to mend the fault, if that is known.
    pub(crate) fn with_optional_help(mut self, help: Option<String>) -> Diagnostic {
        self.help = help.or(self.help);
        self
    }
}

/// Diagnostics with the files that they point into. `Display` renders them with source snippets.
#[derive(Clone, Default)]
pub struct Diagnostics {
    files: Vec<SourceFile>,
    list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// Diagnostics whose spans are in the compiled text of `source`.
    pub(crate) fn new(source: &Source, mut list: Vec<Diagnostic>) -> Diagnostics {
        for diagnostic in &mut list {
            for label in diagnostic.related.iter_mut().chain([&mut diagnostic.primary]) {
                (label.file, label.span) = source.locate(label.span);
            }
        }
        Diagnostics::in_files(source.files().to_vec(), list)
    }

    /// Diagnostics whose labels already name one of `files`.
    pub fn in_files(files: Vec<SourceFile>, list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics { files, list }
    }

    /// The files that labels point into.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The diagnostics, in the order of the source.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// `path:line:column` of the start of a label.
    pub fn location(&self, label: &Label) -> String {
        let file = &self.files[label.file];
        let (line, column) = file.line_column(label.span.start);
        format!("{}:{line}:{column}", file.name)
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            writeln!(f, "{separator}{}", self.render(diagnostic))?;
        }
        Ok(())
    }
}

/// The same as `Display`, so that `unwrap` and `main` show a readable message.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
