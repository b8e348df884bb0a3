//! Positions in GLSL files, and errors at them.

use crate::source::{Diagnostic, Label, Span};

pub type Result<T> = std::result::Result<T, Error>;

/// Bytes of one file.
#[derive(Clone, Copy, Default, Debug)]
pub struct Place {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Place {
    /// Extends to the end of `last`, unless a macro or an include put that elsewhere.
    pub fn to(self, last: Place) -> Place {
        let follows = last.file == self.file && last.end > self.end;
        Place { file: self.file, start: self.start, end: if follows { last.end } else { self.end } }
    }

    pub fn span(self) -> Span {
        Span { start: self.start, end: self.end }
    }
}

pub struct Error(pub Box<Diagnostic>);

impl Error {
    pub fn new(place: Place, message: impl Into<String>) -> Error {
        Error(Box::new(Diagnostic::error(place.span(), message).in_file(place.file as usize)))
    }

    /// Valid GLSL that has no translation.
    pub fn unsupported(place: Place, construct: &str) -> Error {
        Error::new(place, format!("{construct} is not supported"))
    }

    pub fn limit(place: Place, what: &str, limit: usize) -> Error {
        Error::new(place, format!("this goes past the limit of {limit} {what}"))
    }

    pub fn help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    pub fn suggest<'a>(mut self, name: &str, candidates: impl Iterator<Item = &'a str>) -> Error {
        self.0.help = crate::base::suggest(name, candidates);
        self
    }

    pub fn note(mut self, note: String) -> Error {
        self.0.notes.push(note);
        self
    }

    pub fn related(mut self, place: Place, text: &str) -> Error {
        self.0.related.push(Label {
            file: place.file as usize,
            span: place.span(),
            text: text.into(),
        });
        self
    }
}
