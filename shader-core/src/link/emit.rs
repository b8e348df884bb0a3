//! Writes the linked text: all directives, the includes, the root, then what it needs of the rest.

use super::Errors;
use super::cuts::end_of_line;
use super::naming::Renames;
use super::paths::Directive;
use super::table::Table;
use super::unit::{Unit, UnitId};
use crate::base::sort_by_key;
use crate::limits;
use crate::source::{Diagnostic, Source, SourceBuilder, Span};
use crate::syntax::ast::{AttributeName, DeclKind};

pub fn write(units: &[Unit], renames: &[Renames], errors: &mut Errors) -> Source {
    let mut writer = Writer { out: SourceBuilder::default(), units, renames, bytes: 0 };
    for unit in units {
        writer.out.add_file(unit.file.clone());
    }
    writer.out.copy(0, Span::default());
    writer.directives();
    let mut order: Vec<UnitId> = (0..units.len()).collect();
    // A file with a syntax error comes last, where a `{` that it leaves open takes in no other.
    sort_by_key(&mut order, &|&id| {
        let place = if id == 0 { 1 } else { 2 * u64::from(!units[id].is_front) };
        (u32::from(!units[id].syntax_errors.is_empty()), place)
    });
    for id in order {
        match units[id].is_front {
            true => writer.lines(id, Span::new(0, units[id].file.text.len())),
            false => writer.linked_items(id),
        }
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
    renames: &'a [Renames],
    /// How long the text would be. Nothing is added once that passes the limit.
    bytes: usize,
}

impl Writer<'_> {
    fn directives(&mut self) {
        let mut seen = Table::default();
        for (id, unit) in self.units.iter().enumerate().filter(|(_, unit)| unit.is_used) {
            for directive in &unit.paths.directives {
                if (unit.is_front || directive.rule.is_none())
                    && seen.claim(unit.text(directive.span), ()).is_none()
                {
                    self.copy(id, directive.span);
                    self.out.push_str(";\n");
                }
            }
        }
    }

    /// Copies the linked items of an imported file, each with the comments above it and after it.
    fn linked_items(&mut self, id: UnitId) {
        let (unit, mut seen) = (&self.units[id], Table::default());
        let mut filters = unit.paths.directives.clone();
        filters.retain(|it| it.rule.is_some() && seen.claim(unit.text(it.span), ()).is_none());
        let (items, text, mut start) = (&*unit.items, &*unit.file.text, 0);
        for (index, item) in items.iter().enumerate() {
            if item.is_linked && !filters.is_empty() {
                self.edited(id, Span::new(start, item.span.start as usize));
                self.filters(id, index, &filters);
                start = item.span.start as usize;
            }
            // A run of linked items is copied in one piece.
            if index + 1 == items.len() || items[index + 1].is_linked != item.is_linked {
                let end =
                    end_of_line(text, item.span.end as usize).unwrap_or(item.span.end as usize);
                if item.is_linked {
                    self.lines(id, Span::new(start, end));
                }
                start = end;
            }
        }
        // What follows the last item can be the rest of a broken one.
        if !unit.syntax_errors.is_empty() {
            self.lines(id, Span::new(start, text.len()));
        }
    }

    /// An imported file's `diagnostic` directives become attributes, so they hold for it alone.
    fn filters(&mut self, id: UnitId, item: usize, directives: &[Directive]) {
        let unit = &self.units[id];
        let decl = unit.ast.decls.at(item);
        if !matches!(decl.kind, DeclKind::Function(_)) || self.bytes > limits::SOURCE_BYTES {
            return;
        }
        let own = &unit.ast.attributes[decl.attributes];
        for &Directive { span, rule } in directives {
            let rule = unit.text(rule.unwrap_or_default());
            if !own
                .iter()
                .any(|it| it.name == AttributeName::Diagnostic && unit.text(it.span).contains(rule))
            {
                self.out.push_str("@");
                self.copy(id, span);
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
