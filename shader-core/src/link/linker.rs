//! Loads the files of a shader, each once, and sets up the scope that the root and its includes share.

use super::flags::Flags;
use super::plain::{header_length, may_be_wesl};
use super::table::Table;
use super::tree::{Contents, ModuleId, Tree};
use super::unit::{Binding, Unit, UnitId, declared_twice};
use super::{Errors, LinkOptions, Loader};
use crate::limits;
use crate::source::{Diagnostic, SourceFile, Span};
use std::io::{self, ErrorKind};
use std::path::Path;

pub struct Linker<'a> {
    options: &'a LinkOptions,
    loader: &'a mut dyn Loader,
    /// The root is the first.
    pub units: Vec<Unit>,
    pub tree: Tree,
    pub flags: Flags<'a>,
    pub errors: Errors,
    by_file_name: Table<UnitId>,
    /// The scope that the root and its includes share, if there are any of those.
    front: Option<Table<(UnitId, Binding)>>,
    bytes: usize,
}

impl<'a> Linker<'a> {
    pub fn new(options: &'a LinkOptions, loader: &'a mut dyn Loader, root: &Path) -> Linker<'a> {
        Linker {
            options,
            loader,
            units: Vec::with_capacity(8),
            tree: Tree::new(options, root),
            flags: Flags::new(&options.flags),
            errors: Errors::default(),
            by_file_name: Table::default(),
            front: None,
            bytes: 0,
        }
    }

    /// Reads the root and its includes. False if that is one file of plain WGSL, or too large a one:
    /// all that can be wrong with it is then for the checker to say.
    pub fn add_front(&mut self, root: SourceFile, path: &Path, root_is_plain: bool) -> bool {
        let module = self.tree.place(path);
        if self.add_unit(root, module).is_err() {
            return false;
        }
        for path in &self.options.includes {
            let module = self.tree.place(path);
            if let Err(error) = self.loader.load(path).and_then(|file| self.add_unit(file, module))
            {
                self.errors.add(unreadable(Span::default(), path, &error));
            }
        }
        let is_plain =
            root_is_plain && !self.units[1..].iter().any(|unit| may_be_wesl(&unit.file.text));
        for id in 0..self.units.len() {
            self.read(id, &|unit, flags, errors| {
                let text = &unit.file.text;
                unit.is_front = true;
                unit.reduce(if is_plain { header_length(text) } else { text.len() }, flags, errors);
            });
        }
        if self.units.iter().any(Unit::has_paths) {
            for id in 0..self.units.len() {
                self.read(id, &|unit, _, errors| unit.parse(errors));
            }
            self.front = (self.units.len() > 1).then(|| self.shared_scope());
        }
        self.units[0].is_wesl || !self.options.includes.is_empty()
    }

    fn add_unit(&mut self, file: SourceFile, module: ModuleId) -> io::Result<UnitId> {
        let id = self.by_file_name.get(&file.name).unwrap_or(self.units.len());
        if id == self.units.len() {
            self.bytes += file.text.len();
            if self.bytes > limits::SOURCE_BYTES {
                let limit = limits::SOURCE_BYTES >> 20;
                let message = format!("with it the shader passes the limit of {limit} MiB");
                return Err(io::Error::other(message));
            }
            self.by_file_name.claim(&file.name, id);
            self.units.push(Unit::new(file, module));
        } else if self.tree.modules[self.units[id].module].parent.is_none() {
            // A package's own file that is also named as its child can use `super::`.
            self.units[id].module = module;
        }
        self.tree.modules[module].contents = Contents::Unit(id);
        Ok(id)
    }

    /// Runs a step of reading a unit, and puts its errors in that file.
    fn read(&mut self, id: UnitId, step: &dyn Fn(&mut Unit, &mut Flags, &mut Errors)) {
        let mut errors = Errors::default();
        self.flags.file = id;
        step(&mut self.units[id], &mut self.flags, &mut errors);
        errors.0.into_iter().for_each(|error| self.errors.add(error.in_file(id)));
    }

    /// A declaration goes before another file's import, and a later file's import before an earlier one's.
    fn shared_scope(&mut self) -> Table<(UnitId, Binding)> {
        let (mut scope, mut imports) = (Table::default(), Vec::new());
        for id in (1..self.units.len()).chain([0]) {
            let unit = &self.units[id];
            for binding in unit.bindings() {
                let span = unit.span_of(binding);
                if let Binding::Import(_) = binding {
                    imports.push((unit.text(span), (id, binding)));
                } else if let Some((other, first)) = scope.claim(unit.text(span), (id, binding))
                    && other != id
                {
                    let first = self.units[other].span_of(first);
                    let mut error = declared_twice(unit.text(span), span, first).in_file(id);
                    error.related[0].file = other;
                    self.errors.add(error);
                }
            }
        }
        for (name, import) in imports.into_iter().rev() {
            scope.claim(name, import);
        }
        scope
    }

    /// What the name at `span` means in its file.
    pub fn lookup(&self, id: UnitId, span: Span) -> Option<(UnitId, Binding)> {
        let unit = &self.units[id];
        let name = unit.text(span);
        match (unit.scope.get(name), &self.front) {
            (Some(binding), _) => Some((id, binding)),
            (None, Some(front)) if unit.is_front => front.get(name),
            _ => None,
        }
    }

    /// Reads the file of a module, which the unit `id` names at `span`.
    pub fn load(&mut self, module: ModuleId, id: UnitId, span: Span) -> Contents {
        let Contents::NotLoaded = self.tree.modules[module].contents else {
            return self.tree.modules[module].contents;
        };
        self.tree.modules[module].contents = Contents::NoFile;
        let next = self.units.len();
        for path in self.tree.candidates(module) {
            match self.loader.load(&path).and_then(|file| self.add_unit(file, module)) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    continue;
                }
                Err(error) => {
                    self.errors.add(unreadable(span, &path, &error).in_file(id));
                    self.tree.modules[module].contents = Contents::Unreadable;
                }
                Ok(unit) if unit == next => self.read(unit, &|unit, flags, errors| {
                    unit.reduce(unit.file.text.len(), flags, errors);
                    unit.parse(errors);
                }),
                Ok(_) => {}
            }
            break;
        }
        self.tree.modules[module].contents
    }
}

fn unreadable(span: Span, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(span, format!("cannot read `{}`: {error}", path.display()))
}
