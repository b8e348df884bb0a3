//! Checks each module-scope declaration after those that it uses.

use super::{Checker, Declared};
use crate::base::{Arena, Id};
use crate::source::Diagnostic;
use crate::syntax::ast::{DeclId, DeclKind};

/// A declaration on the path of the search, and the next of its uses to follow.
#[derive(Clone, Copy)]
struct Step {
    decl: DeclId,
    next_use: u32,
}

impl Checker<'_> {
    pub(super) fn declarations(&mut self) {
        let mut path = Arena::default();
        for root in 0..self.ast.decls.len() {
            self.check_name(DeclId::new(root));
            self.visit(DeclId::new(root), &mut path);
            while !path.is_empty() && !self.is_full() {
                let last = Id::new(path.len() - 1);
                let Step { decl, next_use } = path[last];
                if next_use == self.ast.decls[decl].uses.end {
                    path.pop();
                    self.declared[decl.index()].meaning = self.declaration(decl);
                    continue;
                }
                path[last].next_use += 1;
                let symbol = self.ast.uses.at(next_use as usize).symbol;
                if let Some(used) = self.ast.declaration(symbol) {
                    self.visit(used, &mut path);
                }
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, decl: DeclId, path: &mut Arena<Step>) {
        let meaning = &mut self.declared[decl.index()].meaning;
        match *meaning {
            Declared::Unvisited => {
                *meaning = Declared::Open(path.len() as u32);
                path.push(Step { decl, next_use: self.ast.decls[decl].uses.start });
            }
            Declared::Open(start) => self.cycle(&path.as_slice()[start as usize..]),
            _ => {}
        }
    }

    fn check_name(&mut self, id: DeclId) {
        let decl = &self.ast.decls[id];
        let earlier = match self.ast.declaration(decl.name.symbol) {
            Some(first) if first != id && !matches!(decl.kind, DeclKind::Broken) => {
                &self.ast.decls[first]
            }
            _ => return,
        };
        let both_functions =
            matches!((decl.kind, earlier.kind), (DeclKind::Function(_), DeclKind::Function(_)));
        let help = both_functions
            .then(|| "WGSL has no overloading; give each function its own name".to_owned());
        let message = format!("`{}` is declared twice", self.text(decl.name.span));
        let error = Diagnostic::error(decl.name.span, message)
            .with_related(earlier.name.span, "first declared here");
        self.report(error.with_optional_help(help));
    }

    #[cold]
    fn cycle(&mut self, steps: &[Step]) {
        const MOST_LABELS: usize = 6;
        let first = &self.ast.decls[steps[0].decl];
        let name = self.text(first.name.span);
        let use_of = |step: &Step| self.ast.uses.at(step.next_use as usize - 1).span;
        let (closing, earlier) = steps.split_last().expect("a cycle has a step");
        let mut error = match first.kind {
            DeclKind::Function(_) => {
                Diagnostic::error(use_of(closing), format!("`{name}` calls itself"))
                    .with_help("WGSL has no recursion; use a loop")
            }
            _ => Diagnostic::error(
                use_of(closing),
                format!("`{name}` is defined in terms of itself"),
            ),
        };
        for step in earlier.iter().take(MOST_LABELS) {
            let user = self.text(self.ast.decls[step.decl].name.span);
            error = error.with_related(
                use_of(step),
                format!("`{user}` uses `{}` here", self.text(use_of(step))),
            );
        }
        self.report(error);
    }
}
