//! Source text, positions in it, and the diagnostics that point at them.
//!
//! The compiler sees one text. A [`Source`] maps that text back to the files that it was made from.

mod diagnostic;
mod map;
mod render;

pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use map::{Source, SourceBuilder};

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes from `start` up to `end`.
    #[inline(always)]
    pub const fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of `last`.
    #[inline(always)]
    pub(crate) const fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The range to slice a text with.
    #[inline(always)]
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An index into a list of [`SourceFile`]s.
pub type FileId = usize;

/// A text and the name that messages give it.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Usually a path.
    pub name: Arc<str>,
    /// The contents, without a byte-order mark.
    pub text: Arc<str>,
    /// Where each line starts. Only a message or a debugger needs it.
    line_starts: Arc<OnceLock<Vec<u32>>>,
}

impl SourceFile {
    /// A file with this name and text.
    pub fn new(name: &str, text: &str) -> SourceFile {
        SourceFile { name: name.into(), text: text.into(), line_starts: Arc::default() }
    }

    /// The line and column of a byte, both counted from 1. Columns count characters.
    pub fn line_column(&self, offset: u32) -> (usize, usize) {
        let (line, bytes) = self.line(offset);
        let before = &self.text[bytes.start..self.text.floor_char_boundary(offset as usize)];
        (line, before.chars().count() + 1)
    }

    /// The number of the line that holds a byte, and its bytes without the line break.
    pub(crate) fn line(&self, offset: u32) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| line_starts(self.text.as_bytes()));
        let line = starts.partition_point(|&start| start <= offset);
        let start = starts[line - 1] as usize;
        let end = starts.get(line).map_or(self.text.len(), |&next| next as usize);
        (line, start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }
}

/// Lines end where an editor ends them: at LF, CRLF or a lone CR.
fn line_starts(text: &[u8]) -> Vec<u32> {
    let mut starts = vec![0];
    let mut rest = text;
    while let [byte, after @ ..] = rest {
        if *byte == b'\n' || (*byte == b'\r' && !matches!(after, [b'\n', ..])) {
            starts.push((text.len() - after.len()) as u32);
        }
        rest = after;
    }
    starts
}
