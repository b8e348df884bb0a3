//! Writes the linked text: all directives, the includes, the root, then what it needs of the rest.

use super::Errors;
use super::naming::Renames;
use super::unit::{Item, Unit, UnitId, end_of_line};
use crate::limits;
use crate::source::{Diagnostic, Source, SourceBuilder, Span};
use std::collections::HashSet;

pub fn write(units: &[Unit], renames: &Renames, errors: &mut Errors) -> Source {
    let mut writer = Writer { out: SourceBuilder::default(), units, renames, bytes: 0 };
    for unit in units {
        writer.out.add_file(unit.file.clone());
    }
    writer.out.copy(0, Span::default());
    writer.directives();
    let includes = (1..units.len()).filter(|&id| units[id].is_front);
    for id in includes.chain([0]) {
        writer.lines(id, Span::new(0, units[id].file.text.len()));
    }
    for id in (1..units.len()).filter(|&id| !units[id].is_front) {
        writer.linked_items(id);
    }
    if writer.bytes > limits::SOURCE_BYTES {
        let message = format!(
            "the linked shader is larger than the limit of {} MiB",
            limits::SOURCE_BYTES >> 20
        );
        errors.add(Diagnostic::error(Span::default(), message));
    }
    writer.out.finish()
}

struct Writer<'a> {
    out: SourceBuilder,
    units: &'a [Unit],
    renames: &'a Renames,
    /// How long the text would be. Nothing is added once that passes the limit.
    bytes: usize,
}

impl Writer<'_> {
    fn directives(&mut self) {
        let mut seen = HashSet::new();
        for (id, unit) in self.units.iter().enumerate() {
            if !unit.is_front && !unit.items.iter().any(|item| item.is_linked) {
                continue;
            }
            for directive in &unit.paths.directives {
                if (unit.is_front || directive.rule.is_none())
                    && seen.insert(unit.text(directive.span))
                {
                    self.copy(id, directive.span);
                    self.out.push_str(";\n");
                }
            }
        }
    }

    /// Copies the linked items of an imported file, each with the comments above it and after it.
    fn linked_items(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let mut start = 0;
        for item in &unit.items {
            let end = end_of_line(&unit.file.text, item.span.end as usize)
                .map_or(item.span.end, |end| end as u32);
            if item.is_linked && start <= item.span.start {
                self.edited(id, Span { start, end: item.span.start });
                self.filters(id, item);
                self.lines(id, Span { start: item.span.start, end });
            }
            start = end;
        }
    }

    /// An imported file's `diagnostic` directives become attributes, so they hold for it alone.
    fn filters(&mut self, id: UnitId, item: &Item) {
        let unit = &self.units[id];
        let Some(own) = &item.filters else { return };
        let mut seen = HashSet::new();
        for directive in &unit.paths.directives {
            let Some(rule) = directive.rule.map(|rule| unit.text(rule)) else { continue };
            if self.bytes > limits::SOURCE_BYTES {
                return;
            }
            if !own.iter().any(|&filter| unit.text(filter).contains(rule))
                && seen.insert(unit.text(directive.span))
            {
                self.out.push_str("@");
                self.copy(id, directive.span);
                self.out.push_str("\n");
            }
        }
    }

    /// Like [`edited`](Self::edited), and ends the line: the span may end in a comment.
    fn lines(&mut self, id: UnitId, span: Span) {
        self.edited(id, span);
        if !self.units[id].text(span).ends_with('\n') {
            self.out.push_str("\n");
        }
    }

    /// Copies a span without its removed parts and with its new names.
    fn edited(&mut self, id: UnitId, span: Span) {
        let unit = &self.units[id];
        let mut at = span.start;
        for cut in &unit.removed[unit.removed.partition_point(|cut| cut.end <= span.start)..] {
            if cut.start >= span.end {
                break;
            }
            let kept = Span { start: at, end: cut.start.max(at) };
            self.renamed(id, kept);
            // The words on either side of the cut must stay apart.
            if unit.text(kept).ends_with(|last: char| !last.is_ascii_whitespace() && last != '(') {
                self.out.push_str(" ");
            }
            at = cut.end.min(span.end);
        }
        self.renamed(id, Span { start: at, end: span.end });
    }

    fn renamed(&mut self, id: UnitId, span: Span) {
        let renames = &self.renames[id];
        let mut at = span.start;
        for (old, new) in &renames[renames.partition_point(|(old, _)| old.start < span.start)..] {
            if old.end > span.end {
                break;
            }
            self.copy(id, Span { start: at, end: old.start });
            if self.has_room_for(new.len()) {
                self.out.write(new, id, *old);
            }
            at = old.end;
        }
        self.copy(id, Span { start: at, end: span.end });
    }

    fn copy(&mut self, id: UnitId, span: Span) {
        if span.start < span.end && self.has_room_for(span.range().len()) {
            self.out.copy(id, span);
        }
    }

    fn has_room_for(&mut self, bytes: usize) -> bool {
        self.bytes += bytes;
        self.bytes <= limits::SOURCE_BYTES
    }
}
