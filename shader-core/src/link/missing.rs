//! Says where a path went astray, and what may have been meant.

use super::linker::Linker;
use super::paths::{Mention, Segment, Start, Target};
use super::tree::{Contents, ModuleId};
use super::unit::{Binding, UnitId};
use crate::base::suggest;
use crate::lang::{WORDS, Word};
use crate::source::{Diagnostic, Span};

impl Linker<'_> {
    pub fn missing_package(&self, id: UnitId, span: Span) -> Diagnostic {
        let unit = &self.units[id];
        let name = unit.text(span);
        if WORDS.iter().any(|(word, meaning)| matches!(meaning, Word::Type(_)) && *word == name) {
            let help = "types have no constants or functions of their own; write the value out";
            return Diagnostic::error(span, format!("`{name}` is a type, not a module"))
                .with_help(help);
        }
        let known = self.tree.packages.iter().map(|(known, _)| known.as_str());
        let imported = unit.paths.imports.iter().map(|import| unit.text(import.span));
        let help = self.suggest(name, known.chain(imported).chain(["package", "super"]));
        Diagnostic::error(span, format!("cannot find a package or module `{name}`"))
            .with_help(format!("for a file of this package write `package::{name}`; another package needs its path given"))
            .with_optional_help(help)
    }

    /// Reports a mention that led to no declaration, at the segment where its path went astray.
    pub fn not_a_declaration(&mut self, id: UnitId, mention: Mention, module: ModuleId) {
        self.units[id].paths.set_target(mention.segment, Target::Failed);
        if let Contents::Unit(_) = self.load(module, id, mention.span) {
            let name = self.units[id].text(mention.span);
            let error =
                Diagnostic::error(mention.span, format!("`{name}` is a module, not a declaration"));
            return self
                .errors
                .add(error.with_help(format!("name something in it: `{name}::…`")).in_file(id));
        }
        let (mut id, mut segment) = self.through_import(id, mention.segment);
        let (owner, before) = match self.units[id].paths.segments.at(segment).start {
            Start::After(before) => self.through_import(id, before),
            _ => (id, segment),
        };
        let outer = match self.units[owner].paths.segments.at(before).target {
            Some(Target::Module(outer)) if !self.errors.is_full() => outer,
            _ if (owner, before) == (id, segment) => module,
            // Another name in the same missing module has been reported.
            _ => return,
        };
        let error = match self.tree.modules[outer].contents {
            Contents::Unit(unit) => self.missing_item(
                unit,
                self.units[id].text(self.units[id].paths.segments.at(segment).span),
            ),
            _ if self.tree.modules[outer].parent.is_none() => self.missing_file(module),
            _ => {
                (id, segment) = (owner, before);
                self.missing_file(outer)
            }
        };
        let mut error = error.in_file(id);
        error.primary.span = self.units[id].paths.segments.at(segment).span;
        self.units[id].paths.set_target(segment, Target::Failed);
        if !self.errors.0.iter().any(|earlier| earlier.primary == error.primary) {
            self.errors.add(error);
        }
    }

    /// The last segment of the import that `segment` names, or else `segment` itself.
    fn through_import(&self, id: UnitId, segment: usize) -> (UnitId, usize) {
        let Segment { span, start, .. } = self.units[id].paths.segments.at(segment);
        match (start, self.lookup(id, span)) {
            (Start::Name { .. } | Start::Scope, Some((unit, Binding::Import(import)))) => {
                (unit, import.segment)
            }
            _ => (id, segment),
        }
    }

    fn missing_item(&self, id: UnitId, name: &str) -> Diagnostic {
        let unit = &self.units[id];
        let help = match unit.scope.get(name) {
            Some(Binding::Import(import)) => {
                Some(format!("that file only imports it, from `{}`", unit.path(import.segment)))
            }
            _ => self.suggest(name, unit.items.iter().map(|item| unit.text(item.name))),
        };
        let message = format!("cannot find `{name}` in `{}`", self.tree.path(unit.module));
        let mut error = Diagnostic::error(Span::default(), message).with_optional_help(help);
        error.notes.push(format!("that module is the file `{}`", unit.file.name));
        error
    }

    fn missing_file(&self, module: ModuleId) -> Diagnostic {
        let tried = self.tree.candidates(module).into_iter().map(|path| path.display().to_string());
        Diagnostic::error(Span::default(), format!("cannot find `{}`", self.tree.path(module)))
            .with_note(format!(
                "none of these files exists:\n{}",
                tried.collect::<Vec<_>>().join("\n")
            ))
    }

    fn suggest<'n>(&self, name: &str, candidates: impl Iterator<Item = &'n str>) -> Option<String> {
        if self.errors.is_full() { None } else { suggest(name, candidates) }
    }
}
