//! Follows names from the root shader to the declarations that it needs, loading files on the way.
//!
//! An import is resolved only when a linked declaration uses it, as WESL specifies. Each file is
//! read once and each declaration visited once, from a work list, so cycles and chains are harmless.

use super::paths::{Mention, Segment, Start};
use super::tree::{Contents, ModuleId, Tree};
use super::unit::{Binding, Role, Target, Unit, UnitId, declared_twice};
use super::{Errors, LinkOptions, Loader};
use crate::base::suggest;
use crate::limits;
use crate::source::{Diagnostic, SourceFile, Span};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

pub struct Linker<'a> {
    options: &'a LinkOptions,
    loader: &'a mut dyn Loader,
    /// The root is the first.
    pub units: Vec<Unit>,
    pub tree: Tree,
    pub errors: Errors,
    by_file_name: HashMap<Arc<str>, UnitId>,
    /// The scope that the root and its includes share.
    front: HashMap<String, (UnitId, Binding)>,
    bytes: usize,
}

impl<'a> Linker<'a> {
    pub fn new(options: &'a LinkOptions, loader: &'a mut dyn Loader, root: &Path) -> Linker<'a> {
        Linker {
            options,
            loader,
            units: Vec::new(),
            tree: Tree::new(options, root),
            errors: Errors::default(),
            by_file_name: HashMap::new(),
            front: HashMap::new(),
            bytes: 0,
        }
    }

    /// Reads the root and its includes. False if that is one file of plain WGSL, or too large a one:
    /// all that can be wrong with it is then for the checker to say.
    pub fn add_root(&mut self, root: SourceFile, path: &Path) -> bool {
        let module = self.tree.place(path);
        let Ok(root) = self.add_unit(root, module) else { return false };
        self.units[root].is_front = true;
        if self.options.includes.is_empty() {
            return self.units[root].is_wesl;
        }
        for path in &self.options.includes {
            let module = self.tree.place(path);
            match self.loader.load(path).and_then(|file| self.add_unit(file, module)) {
                Ok(unit) if !self.units[unit].is_front => self.share_scope(unit),
                Ok(_) => {}
                Err(error) => self.errors.add(unreadable(Span::default(), path, &error)),
            }
        }
        self.share_scope(root);
        true
    }

    fn add_unit(&mut self, file: SourceFile, module: ModuleId) -> io::Result<UnitId> {
        let id = self.by_file_name.get(&file.name).copied().unwrap_or(self.units.len());
        if id == self.units.len() {
            self.bytes += file.text.len();
            if self.bytes > limits::SOURCE_BYTES {
                let limit = limits::SOURCE_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "with it the shader passes the limit of {limit} MiB"
                )));
            }
            self.by_file_name.insert(file.name.clone(), id);
            let mut errors = Errors::default();
            self.units.push(Unit::parse(file, module, &self.options.flags, &mut errors));
            errors.0.into_iter().for_each(|error| self.errors.add(error.in_file(id)));
        } else if self.tree.modules[self.units[id].module].parent.is_none() {
            // A package's own file that is also named as its child can use `super::`.
            self.units[id].module = module;
        }
        self.tree.modules[module].contents = Contents::Unit(id);
        Ok(id)
    }

    fn share_scope(&mut self, id: UnitId) {
        self.units[id].is_front = true;
        let unit = &self.units[id];
        let imports = unit.paths.imports.iter().map(|&import| Binding::Import(import));
        // Going by position and not by the map keeps the errors the same on every run.
        for binding in imports.chain((0..unit.items.len()).map(Binding::Item)) {
            let (span, name) = (unit.span_of(binding), unit.text(unit.span_of(binding)));
            let Some(&binding) = unit.scope.get(name) else { continue };
            match (self.front.get(name), binding) {
                (Some(&(other, first @ Binding::Item(_))), Binding::Item(_)) if other != id => {
                    let mut error =
                        declared_twice(name, span, self.units[other].span_of(first)).in_file(id);
                    error.related[0].file = other;
                    self.errors.add(error);
                }
                (Some((_, Binding::Item(_))), Binding::Import(_)) => {}
                _ => _ = self.front.insert(name.to_owned(), (id, binding)),
            }
        }
    }

    /// Marks every item that belongs in the linked text.
    pub fn reach(&mut self) {
        let mut work = Vec::new();
        for (id, unit) in self.units.iter().enumerate().rev() {
            work.extend((0..unit.items.len()).rev().map(|item| (id, item)));
        }
        let mut is_used = Vec::new();
        while let Some((id, item)) = work.pop() {
            let unit = &mut self.units[id];
            if std::mem::replace(&mut unit.items[item].is_linked, true) {
                continue;
            }
            is_used.resize(is_used.len().max(id + 1), false);
            if !std::mem::replace(&mut is_used[id], true) {
                let all = 0..unit.items.len();
                work.extend(
                    all.filter(|&it| unit.items[it].role == Role::Assertion).map(|it| (id, it)),
                );
            }
            let mentions = std::mem::take(&mut unit.items[item].mentions);
            for &mention in &mentions {
                match self.resolve(id, mention.segment) {
                    Target::Item(unit, item) => work.push((unit, item)),
                    Target::Module(module) => self.not_a_declaration(id, mention, module),
                    Target::Free | Target::Failed => {}
                }
            }
            self.units[id].items[item].mentions = mentions;
        }
    }

    /// Recurses only along one path, and from its first segment into one import.
    fn resolve(&mut self, id: UnitId, segment: usize) -> Target {
        if let Some(target) = self.units[id].targets[segment] {
            return target;
        }
        let Segment { span, start } = self.units[id].paths.segments[segment];
        let text = self.units[id].file.text.clone();
        let name = &text[span.range()];
        let target = match (start, self.lookup(id, name)) {
            (Start::After(before), _) => {
                let outer = self.resolve(id, before);
                self.member(id, outer, before, span)
            }
            (Start::Name { .. }, None) => Ok(Target::Free),
            (Start::Name { .. }, Some((unit, Binding::Item(item)))) => Ok(Target::Item(unit, item)),
            (Start::Name { .. } | Start::Scope, Some((unit, Binding::Import(import)))) => {
                Ok(self.resolve(unit, import.segment))
            }
            (Start::Scope, Some((unit, Binding::Item(item)))) => {
                self.package(id, span).or(Ok(Target::Item(unit, item)))
            }
            _ => self.package(id, span),
        };
        let target = target.unwrap_or_else(|error| {
            self.errors.add(error.in_file(id));
            Target::Failed
        });
        self.units[id].targets[segment] = Some(target);
        target
    }

    fn lookup(&self, id: UnitId, name: &str) -> Option<(UnitId, Binding)> {
        match self.units[id].scope.get(name) {
            Some(&binding) => Some((id, binding)),
            None if self.units[id].is_front => self.front.get(name).copied(),
            None => None,
        }
    }

    /// The module that starts a path.
    fn package(&self, id: UnitId, span: Span) -> Result<Target, Box<Diagnostic>> {
        let unit = &self.units[id];
        let name = unit.text(span);
        let mut packages = self.tree.packages.iter();
        match name {
            "package" => Ok(Target::Module(self.tree.modules[unit.module].package)),
            "super" => self.parent(unit.module, span),
            _ if let Some((_, module)) = packages.find(|(known, _)| known == name) => {
                Ok(Target::Module(*module))
            }
            "f32" | "f16" | "i32" | "u32" | "vec2" | "vec3" | "vec4" | "vec2f" | "vec3f"
            | "vec4f" => {
                let error = Diagnostic::error(span, format!("`{name}` is a type, not a module"));
                Err(error
                    .with_help(
                        "types have no constants or functions of their own; write the value out",
                    )
                    .into())
            }
            _ => {
                let known = self.tree.packages.iter().map(|(known, _)| known.as_str());
                let imported = unit.paths.imports.iter().map(|import| unit.text(import.span));
                let candidates = known.chain(imported).chain(["package", "super"]);
                let help = self.suggest(name, candidates).unwrap_or_else(|| {
                    format!("for a file of this package write `package::{name}`; another package needs its path given")
                });
                Err(Diagnostic::error(span, format!("cannot find a package or module `{name}`"))
                    .with_help(help)
                    .into())
            }
        }
    }

    fn parent(&self, module: ModuleId, span: Span) -> Result<Target, Box<Diagnostic>> {
        self.tree.modules[module].parent.map(Target::Module).ok_or_else(|| {
            let error = Diagnostic::error(span, "this `super` leaves the package");
            error.with_help("name a folder further up as the package's root").into()
        })
    }

    /// What the name at `span` means inside `outer`, which the segment `before` names.
    fn member(
        &mut self,
        id: UnitId,
        outer: Target,
        before: usize,
        span: Span,
    ) -> Result<Target, Box<Diagnostic>> {
        let name = self.units[id].text(span).to_owned();
        let module = match outer {
            Target::Module(module) if name == "super" => return self.parent(module, span),
            Target::Module(module) => module,
            Target::Item(..) => {
                let unit = &self.units[id];
                let message = format!("`{}` is a declaration, not a module", unit.path(before));
                return Err(Diagnostic::error(unit.paths.segments[before].span, message).into());
            }
            Target::Free | Target::Failed => return Ok(Target::Failed),
        };
        Ok(match self.load(module, id, self.units[id].paths.segments[before].span) {
            Contents::Unit(unit)
                if let Some(&Binding::Item(item)) = self.units[unit].scope.get(&name) =>
            {
                Target::Item(unit, item)
            }
            Contents::Unreadable => Target::Failed,
            _ => Target::Module(self.tree.child(module, &name)),
        })
    }

    /// Reads the file of a module, which the unit `id` names at `span`.
    fn load(&mut self, module: ModuleId, id: UnitId, span: Span) -> Contents {
        if self.tree.modules[module].contents == Contents::NotLoaded {
            self.tree.modules[module].contents = Contents::NoFile;
            for path in self.tree.modules[module].candidates.clone() {
                match self.loader.load(&path).and_then(|file| self.add_unit(file, module)) {
                    Err(error)
                        if matches!(
                            error.kind(),
                            ErrorKind::NotFound | ErrorKind::NotADirectory
                        ) =>
                    {
                        continue;
                    }
                    Err(error) => {
                        self.errors.add(unreadable(span, &path, &error).in_file(id));
                        self.tree.modules[module].contents = Contents::Unreadable;
                    }
                    Ok(_) => {}
                }
                break;
            }
        }
        self.tree.modules[module].contents
    }

    /// Reports a mention that led to no declaration, at the segment where its path went astray.
    fn not_a_declaration(&mut self, id: UnitId, mention: Mention, module: ModuleId) {
        self.units[id].targets[mention.segment] = Some(Target::Failed);
        if let Contents::Unit(_) = self.load(module, id, mention.span) {
            let name = self.units[id].text(mention.span);
            let error =
                Diagnostic::error(mention.span, format!("`{name}` is a module, not a declaration"));
            return self
                .errors
                .add(error.with_help(format!("name something in it: `{name}::…`")).in_file(id));
        }
        let (mut id, mut segment) = self.through_import(id, mention.segment);
        let (owner, before) = match self.units[id].paths.segments[segment].start {
            Start::After(before) => self.through_import(id, before),
            _ => (id, segment),
        };
        let outer = match self.units[owner].targets[before] {
            Some(Target::Module(outer)) if !self.errors.is_full() => outer,
            _ if (owner, before) == (id, segment) => module,
            // Another name in the same missing module has been reported.
            _ => return,
        };
        let error = match self.tree.modules[outer].contents {
            Contents::Unit(unit) => self.missing_item(
                unit,
                self.units[id].text(self.units[id].paths.segments[segment].span),
            ),
            _ if self.tree.modules[outer].parent.is_none() => self.missing_file(module),
            _ => {
                (id, segment) = (owner, before);
                self.missing_file(outer)
            }
        };
        let mut error = error.in_file(id);
        error.primary.span = self.units[id].paths.segments[segment].span;
        self.units[id].targets[segment] = Some(Target::Failed);
        if !self.errors.0.iter().any(|earlier| earlier.primary == error.primary) {
            self.errors.add(error);
        }
    }

    /// The last segment of the import that `segment` names, or else `segment` itself.
    fn through_import(&self, id: UnitId, segment: usize) -> (UnitId, usize) {
        let Segment { span, start } = self.units[id].paths.segments[segment];
        match (start, self.lookup(id, self.units[id].text(span))) {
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
        let tried =
            self.tree.modules[module].candidates.iter().map(|path| path.display().to_string());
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

fn unreadable(span: Span, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(span, format!("cannot read `{}`: {error}", path.display()))
}
