//! Drops the declarations that the chosen entry points do not use.

use super::Printer;
use crate::base::{BitSet, filled};
use crate::link::end_of_line;
use crate::source::Span;

impl Printer<'_> {
    /// Prunes if that is `wanted`, or if it takes away something that naga refuses.
    pub(super) fn prune(&mut self, wanted: bool) {
        // Without an entry point the text is a library, and all of it is wanted.
        if self.pipeline.entry_points.is_empty() || (!wanted && self.gaps.is_empty()) {
            return;
        }
        let (decls, text) = (self.model.ast.decls.as_slice(), self.model.source.text());
        let (used, gap_count) = (self.used(), self.gaps.len());
        let is_used = |span: Span| {
            let after = decls.partition_point(|decl| decl.span.start <= span.start);
            after == 0 || used.contains(after - 1)
        };
        self.gaps.retain(|gap| is_used(gap.primary.span));
        if !wanted && self.gaps.len() == gap_count {
            return;
        }
        self.edits.retain(|(span, _)| is_used(*span));
        let mut start = decls[0].span.start as usize;
        for (index, decl) in decls.iter().enumerate() {
            let end = end_of_line(text, decl.span.end as usize).unwrap_or(decl.span.end as usize);
            if !used.contains(index) {
                self.edits.push((Span::new(start, end), String::new()));
            }
            start = end;
        }
    }

    /// Every override counts as used: wgpu refuses a value for one that the text lacks.
    fn used(&self) -> BitSet {
        let (model, decls) = (self.model, self.model.ast.decls.as_slice());
        let mut by_symbol = filled(None, model.ast.names.count());
        for (index, decl) in decls.iter().enumerate() {
            by_symbol[decl.name.symbol.index()] = Some(index);
        }
        let entry_points =
            self.pipeline.entry_points.iter().map(|entry| model.functions[entry.function].decl);
        let roots = entry_points.chain(model.overrides.iter().map(|declared| declared.decl));
        let mut work: Vec<usize> = roots.map(|decl| decl.index()).collect();
        let mut used = BitSet::new(decls.len());
        while let Some(index) = work.pop() {
            if used.insert(index) {
                work.extend(
                    model.ast.uses[decls[index].uses]
                        .iter()
                        .filter_map(|name| by_symbol[name.symbol.index()]),
                );
            }
        }
        used
    }
}
