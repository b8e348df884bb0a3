//! Follows names from the root shader to the declarations that it needs, loading files on the way.
//!
//! An import is resolved only when a linked declaration uses it, as WESL specifies. Each file is
//! read once and each declaration visited once, from a work list, so cycles and chains are harmless.

use super::Fallible;
use super::linker::Linker;
use super::paths::{Mention, Segment, Start, Target};
use super::tree::{Contents, ModuleId};
use super::unit::{Binding, Item, UnitId};
use crate::base::Arena;
use crate::source::{Diagnostic, Span};

impl Linker<'_> {
    /// Marks every item that belongs in the linked text.
    pub fn reach(&mut self) {
        let mut work = Arena::default();
        for (id, unit) in self.units.iter_mut().enumerate().rev() {
            unit.is_used = true;
            for index in (0..unit.items.len()).rev() {
                unit.items[index].is_linked = true;
                work.push((id, index));
            }
        }
        while let Some((id, index)) = work.pop() {
            let Item { uses, mentions, .. } = self.units[id].items[index];
            let mut position = 0;
            while position < uses.len() + mentions.len() {
                let unit = &mut self.units[id];
                let mention = match position.checked_sub(uses.len()) {
                    Some(path) => Some(unit.mentions[mentions.at(path)]),
                    None => unit.first_mention(unit.ast.uses[uses.at(position)]),
                };
                if let Some(mention) = mention {
                    self.follow(id, mention, &mut work);
                }
                position += 1;
            }
        }
    }

    fn follow(&mut self, id: UnitId, mention: Mention, work: &mut Arena<(UnitId, usize)>) {
        let (file, index) = match self.resolve(id, mention.segment) {
            Target::Item(file, index) => (file, index),
            Target::Module(module) => return self.not_a_declaration(id, mention, module),
            Target::Free | Target::Failed => return,
        };
        let unit = &mut self.units[file];
        let others = if std::mem::replace(&mut unit.is_used, true) { 0 } else { unit.items.len() };
        let mut link = |index: usize, is_needed: bool| {
            let item = &mut unit.items[index];
            if !item.is_linked && (is_needed || item.is_required) {
                item.is_linked = true;
                work.push((file, index));
            }
        };
        link(index, true);
        for other in 0..others {
            link(other, false);
        }
    }

    /// Recurses only along one path, and from its first segment into one import.
    fn resolve(&mut self, id: UnitId, segment: usize) -> Target {
        let Segment { span, start, target } = self.units[id].paths.segments.at(segment);
        if let Some(target) = target {
            return target;
        }
        let target = match start {
            Start::After(before) => {
                let outer = self.resolve(id, before);
                self.member(id, outer, before, span)
            }
            Start::Packages => self.package(id, span),
            Start::Name { .. } | Start::Scope => match (self.lookup(id, span), start) {
                (Some((unit, Binding::Import(import))), _) => {
                    Ok(self.resolve(unit, import.segment))
                }
                (Some((unit, Binding::Item(item))), Start::Scope) => {
                    Ok(self.named_package(id, span).unwrap_or(Target::Item(unit, item)))
                }
                (Some((unit, Binding::Item(item))), _) => Ok(Target::Item(unit, item)),
                (None, Start::Scope) => self.package(id, span),
                (None, _) => Ok(Target::Free),
            },
        };
        let target = target.unwrap_or_else(|error| {
            self.errors.add(error.in_file(id));
            Target::Failed
        });
        self.units[id].paths.set_target(segment, target);
        target
    }

    /// The module that starts a path.
    fn package(&self, id: UnitId, span: Span) -> Fallible<Target> {
        let unit = &self.units[id];
        match unit.text(span) {
            "package" => Ok(Target::Module(self.tree.modules[unit.module].package)),
            "super" => self.parent(unit.module, span),
            _ => Ok(self.named_package(id, span).ok_or_else(|| self.missing_package(id, span))?),
        }
    }

    fn named_package(&self, id: UnitId, span: Span) -> Option<Target> {
        let name = self.units[id].text(span);
        let (_, module) = self.tree.packages.iter().find(|(known, _)| known == name)?;
        Some(Target::Module(*module))
    }

    fn parent(&self, module: ModuleId, span: Span) -> Fallible<Target> {
        self.tree.modules[module].parent.map(Target::Module).ok_or_else(|| {
            let error = Diagnostic::error(span, "this `super` leaves the package");
            error.with_help("name a folder further up as the package's root").into()
        })
    }

    /// What the name at `span` means inside `outer`, which the segment `before` names.
    fn member(&mut self, id: UnitId, outer: Target, before: usize, span: Span) -> Fallible<Target> {
        let module = match outer {
            Target::Module(module) if self.units[id].text(span) == "super" => {
                return self.parent(module, span);
            }
            Target::Module(module) => module,
            Target::Item(..) => {
                let unit = &self.units[id];
                let message = format!("`{}` is a declaration, not a module", unit.path(before));
                return Err(Diagnostic::error(unit.paths.segments.at(before).span, message).into());
            }
            Target::Free | Target::Failed => return Ok(Target::Failed),
        };
        let contents = self.load(module, id, self.units[id].paths.segments.at(before).span);
        let name = self.units[id].text(span);
        Ok(match contents {
            Contents::Unit(unit)
                if let Some(Binding::Item(item)) = self.units[unit].scope.get(name) =>
            {
                Target::Item(unit, item)
            }
            Contents::Unreadable => Target::Failed,
            _ => Target::Module(self.tree.child(module, name)),
        })
    }
}
