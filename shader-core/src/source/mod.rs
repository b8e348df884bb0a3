//! Source text, positions in it, and the diagnostics that point at them.
//!
//! The compiler sees one text. A [`Source`] maps that text back to the files that it was made from.

mod diagnostic;
mod map;
mod render;

pub use diagnostic::{Diagnostic, Diagnostics, Label, Severity};
pub use map::{Source, SourceBuilder};

use std::ops::Range;
use std::sync::Arc;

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
    pub const fn to(self, last: Span) -> Span {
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
}

impl SourceFile {
    /// A file with this name and text.
    pub fn new(name: &str, text: &str) -> SourceFile {
        SourceFile { name: name.into(), text: text.into() }
    }

    /// The line and column of a byte, both counted from 1. Columns count characters.
    pub fn line_column(&self, offset: u32) -> (usize, usize) {
        let before = &self.text[..offset as usize];
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}
