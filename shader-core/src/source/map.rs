//! The text that is compiled, and where each part of it came from.

use super::{FileId, SourceFile, Span};
use std::sync::Arc;

/// One WGSL text with a map back to the files that it was linked or translated from.
#[derive(Clone, Debug)]
pub struct Source {
    text: Arc<str>,
    files: Vec<SourceFile>,
    /// Sorted by `start`. Empty when the text is the only file.
    segments: Vec<Segment>,
    translated: bool,
    spirv_only: bool,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    start: u32,
    file: FileId,
    origin: Span,
    /// Whether the text is a copy, so that offsets inside it carry over.
    verbatim: bool,
}

impl Source {
    /// A source that is one file, as written.
    pub fn new(name: &str, text: &str) -> Source {
        SourceFile::new(name, text).into()
    }

    /// The WGSL that is compiled.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The files that the text came from.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// Whether the text was translated from another language, and may use internal extensions.
    pub fn is_translated(&self) -> bool {
        self.translated
    }

    /// Whether the text is sure to be free of internal extensions.
    pub(crate) fn is_wgsl(&self) -> bool {
        !self.spirv_only
    }

    /// Where a span of [`text`](Self::text) was written.
    pub(crate) fn locate(&self, span: Span) -> (FileId, Span) {
        let Some(first) = self.segment_at(span.start) else { return (0, span) };
        let start = first.origin_of(span.start).unwrap_or(first.origin.start);
        let last = self.segment_at(span.end.saturating_sub(1).max(span.start)).unwrap_or(first);
        let end = last.origin_of(span.end).unwrap_or(last.origin.end);
        let in_one_piece = last.file == first.file && end >= start;
        (first.file, Span { start, end: if in_one_piece { end } else { first.origin.end } })
    }

    /// The name at `span` as its author wrote it, without any suffix that the linker gave it. A
    /// translator may have changed more, and its name then stands.
    pub(crate) fn written_name(&self, span: Span) -> &str {
        let name = &self.text[span.range()];
        if self.segments.is_empty() {
            return name;
        }
        let (file, origin) = self.locate(span);
        let written = &self.files[file].text[origin.range()];
        if !written.is_empty() && name.starts_with(written) { written } else { name }
    }

    fn segment_at(&self, offset: u32) -> Option<&Segment> {
        let after = self.segments.partition_point(|segment| segment.start <= offset);
        self.segments.get(after.saturating_sub(1))
    }
}

impl From<SourceFile> for Source {
    fn from(file: SourceFile) -> Source {
        Source {
            text: file.text.clone(),
            files: vec![file],
            segments: Vec::new(),
            translated: false,
            spirv_only: false,
        }
    }
}

impl Segment {
    fn origin_of(&self, offset: u32) -> Option<u32> {
        let origin = self.origin.start + offset.saturating_sub(self.start);
        self.verbatim.then_some(origin.min(self.origin.end))
    }
}

/// Builds a [`Source`] from pieces of files and generated text.
#[derive(Default)]
pub struct SourceBuilder {
    text: String,
    files: Vec<SourceFile>,
    segments: Vec<Segment>,
    translated: bool,
    spirv_only: bool,
}

impl SourceBuilder {
    /// Registers a file that pieces can come from.
    pub fn add_file(&mut self, file: SourceFile) -> FileId {
        self.files.push(file);
        self.files.len() - 1
    }

    /// Appends a piece of a file, unchanged.
    pub fn copy(&mut self, file: FileId, span: Span) {
        self.begin_segment(file, span, true);
        self.text.push_str(&self.files[file].text[span.range()]);
    }

    /// Appends generated text that stands for `origin`.
    pub fn write(&mut self, text: &str, file: FileId, origin: Span) {
        self.begin_segment(file, origin, false);
        self.text.push_str(text);
    }

    /// Appends text that belongs with the piece before it, such as punctuation.
    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Marks the text as translated from another language. `is_wgsl` promises that it uses no
    /// internal extension.
    pub fn translated(&mut self, is_wgsl: bool) {
        (self.translated, self.spirv_only) = (true, !is_wgsl);
    }

    /// The finished source. At least one piece must have been copied or written.
    pub fn finish(self) -> Source {
        Source {
            text: self.text.into(),
            files: self.files,
            segments: self.segments,
            translated: self.translated,
            spirv_only: self.spirv_only,
        }
    }

    fn begin_segment(&mut self, file: FileId, origin: Span, verbatim: bool) {
        self.segments.push(Segment { start: self.text.len() as u32, file, origin, verbatim });
    }
}
