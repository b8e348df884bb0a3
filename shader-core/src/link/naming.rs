//! Chooses the names of the linked text, in which the scopes of all files become one.
//!
//! A declaration keeps its name unless another has it, or another file means the predeclared thing
//! of that name. Entry points and overrides always keep theirs. Where a path becomes a name that a
//! local would hide, the local gives way.

use super::Errors;
use super::paths::{Mention, Segment, Start, Target};
use super::table::Table;
use super::tree::Tree;
use super::unit::{Item, Role, Unit, UnitId};
use crate::base::sort_by_key;
use crate::lang::{Symbol, WORDS};
use crate::source::{Diagnostic, Label, Span};
use crate::syntax::ast::{DeclKind, ExprKind};
use std::rc::Rc;

/// The names to replace in one file, in the order of its text.
pub type Renames = Vec<(Span, Rc<str>)>;

pub fn choose(units: &[Unit], tree: &Tree, errors: &mut Errors) -> Vec<Renames> {
    let mut namer = Namer {
        units,
        owners: Table::with_capacity(units.iter().map(|unit| 2 * unit.items.len()).sum()),
        new_names: units.iter().map(|unit| vec![None; unit.items.len()]).collect(),
        suffixed: None,
        suffixes: Vec::new(),
        stems: Table::default(),
    };
    namer.reserve_free_names(tree, errors);
    let mut turns = [Vec::new(), Vec::new(), Vec::new()];
    for (id, unit) in units.iter().enumerate() {
        for index in 0..unit.items.len() {
            match unit.items[index] {
                Item { is_linked: false, .. } | Item { role: Role::Assertion, .. } => {}
                Item { role: Role::EntryPoint | Role::Override, .. } => turns[0].push((id, index)),
                _ => turns[if unit.is_front { 1 } else { 2 }].push((id, index)),
            }
        }
    }
    for &(id, index) in &turns.concat() {
        namer.claim(id, index, errors);
    }
    (0..units.len()).map(|id| namer.renames(id)).collect()
}

struct Namer<'a> {
    units: &'a [Unit],
    owners: Table<Owner>,
    /// By unit and item, for those that cannot keep theirs.
    new_names: Vec<Vec<Option<Rc<str>>>>,
    /// Every name that ends in a digit, as a new one does. Filled when the first is needed.
    suffixed: Option<Table<()>>,
    /// The last number put after each name, at the position that `stems` gives.
    suffixes: Vec<usize>,
    stems: Table<usize>,
}

/// Who has a name in the linked text.
#[derive(Clone, Copy)]
struct Owner {
    file: UnitId,
    span: Span,
    /// Whether they only use it, as it is predeclared.
    is_use: bool,
}

impl<'a> Namer<'a> {
    /// Keeps the names that no scope declares from being captured by another file's declaration.
    fn reserve_free_names(&mut self, tree: &Tree, errors: &mut Errors) {
        let (units, mut declarers) = (self.units, None);
        for (file, unit) in units.iter().enumerate() {
            // The name may be one that a faulty import or declaration was meant to bring.
            let is_sound =
                unit.syntax_errors.is_empty() && errors.0.iter().all(|it| it.primary.file != file);
            for &Segment { span, start, target } in unit.paths.segments.as_slice() {
                let Some(Target::Free) = target else { continue };
                let name = unit.text(span);
                if let Start::Name { predeclared: false } = start
                    && is_sound
                    && let Some(id) = declarers.get_or_insert_with(|| declared(units)).get(name)
                {
                    let help = format!("add `import {}::{name};`", tree.path(units[id].module));
                    let message = format!("cannot find `{name}` in this file");
                    errors.add(Diagnostic::error(span, message).with_help(help).in_file(file));
                } else {
                    self.owners.claim(name, Owner { file, span, is_use: true });
                }
            }
        }
    }

    /// Gives an item its own name, or else a new one.
    fn claim(&mut self, id: UnitId, index: usize, errors: &mut Errors) {
        let (unit, item) = (&self.units[id], &self.units[id].items[index]);
        let (name, owner) =
            (unit.text(item.name), Owner { file: id, span: item.name, is_use: false });
        let Some(Owner { file, span, is_use }) = self.owners.claim(name, owner) else { return };
        self.new_names[id][index] = Some(self.fresh(name));
        // Two of one name in one scope have been reported already.
        if matches!(item.role, Role::Other)
            || file == id
            || (self.units[file].is_front && unit.is_front)
        {
            return;
        }
        let what = if let Role::Override = item.role { "override" } else { "entry point" };
        let (clash, text) = match is_use {
            true => ("hide the predeclared one from another file", "used here"),
            false => ("have the same name as one in another file", "the other is here"),
        };
        let mut error = Diagnostic::error(item.name, format!("the {what} `{name}` would {clash}"))
            .with_note("entry points and overrides keep their names when files are linked")
            .with_help(format!("rename the {what}"))
            .in_file(id);
        error.related.push(Label { file, span, text: text.to_owned() });
        errors.add(error);
    }

    fn renames(&mut self, id: UnitId) -> Renames {
        let (unit, spellings) = (&self.units[id], self.spellings(id));
        let last_name = |path: &Mention| unit.text(unit.paths.segments.at(path.segment).span);
        let mut renames: Renames =
            unit.skipped.iter().map(|path| (path.span, last_name(path).into())).collect();
        if spellings.is_empty() && self.suffixed.is_none() {
            return renames;
        }
        for (index, item) in unit.items.iter().enumerate().filter(|(_, item)| item.is_linked) {
            renames.extend(self.new_names[id][index].clone().map(|name| (item.name, name)));
            if !spellings.is_empty() {
                self.respell(unit, index, &spellings, &mut renames);
            }
        }
        sort_by_key(&mut renames, &|(span, _)| (span.start, 0));
        renames
    }

    /// By segment: what to write for a mention that ends in it, if not what stands there. Empty if
    /// nothing changes, as in a file that only imports names that do not clash.
    fn spellings(&self, id: UnitId) -> Vec<Option<Rc<str>>> {
        let (unit, mut spellings) = (&self.units[id], Vec::new());
        let mut spell = |segment: usize, written: Span| {
            let Some(Target::Item(file, index)) = unit.paths.segments.at(segment).target else {
                return;
            };
            let (declarer, mut name) = (&self.units[file], self.new_names[file][index].clone());
            let own = declarer.text(declarer.items[index].name);
            if name.is_none() && own != unit.text(written) {
                name = Some(own.into());
            }
            if name.is_some() {
                spellings.resize(unit.paths.segments.len(), None);
                spellings[segment] = name;
            }
        };
        for (index, segment) in unit.paths.segments.as_slice().iter().enumerate() {
            if let Start::Name { .. } = segment.start {
                spell(index, segment.span);
            }
        }
        for path in unit.mentions.as_slice() {
            spell(path.segment, path.span);
        }
        spellings
    }

    /// Lists the mentions in an item that must be spelt otherwise, and the locals that would hide them.
    fn respell(
        &mut self,
        unit: &'a Unit,
        index: usize,
        spellings: &[Option<Rc<str>>],
        renames: &mut Renames,
    ) {
        let (ast, item, decl) = (&unit.ast, unit.items[index], unit.ast.decls.at(index));
        let lone = |symbol: Symbol| {
            spellings[unit.lone_names[symbol.index()].checked_sub(1)? as usize].as_ref()
        };
        let mut introduced: Vec<&Rc<str>> =
            ast.uses[item.uses].iter().filter_map(|name| lone(name.symbol)).collect();
        let has_lone_names = !introduced.is_empty();
        for path in &unit.mentions[item.mentions] {
            if let Some(name) = &spellings[path.segment] {
                renames.push((path.span, name.clone()));
                introduced.push(name);
            }
        }
        let (mut hidden, mut new_locals, mut first_local) = (Table::default(), Vec::new(), 0);
        if let DeclKind::Function(function) = decl.kind
            && !introduced.is_empty()
        {
            // Only a name that is shorter than the function can be that of a local.
            for name in introduced.iter().filter(|name| name.len() < item.span.range().len()) {
                hidden.claim(name, ());
            }
            first_local = function.locals.start as usize;
            for (position, local) in ast.locals[function.locals].iter().enumerate() {
                if hidden.get(unit.text(local.name.span)).is_some() {
                    let name = self.fresh(unit.text(local.name.span));
                    renames.push((local.name.span, name.clone()));
                    new_locals.resize(function.locals.len(), None);
                    new_locals[position] = Some(name);
                }
            }
        }
        if !has_lone_names && new_locals.is_empty() {
            return;
        }
        for expr in &ast.exprs[decl.exprs] {
            match expr.kind {
                ExprKind::Local(local)
                    if let Some(Some(name)) = new_locals.get(local.index() - first_local) =>
                {
                    renames.push((expr.span, name.clone()));
                }
                ExprKind::Name { symbol, .. } if let Some(name) = lone(symbol) => {
                    // The node's span takes in a template list, which the checker will refuse.
                    let (start, old) =
                        (expr.span.start as usize, ast.names.text(symbol, &unit.file.text));
                    renames.push((Span::new(start, start + old.len()), name.clone()));
                }
                _ => {}
            }
        }
    }

    fn fresh(&mut self, stem: &str) -> Rc<str> {
        let taken = self.suffixed.get_or_insert_with(|| suffixed(self.units));
        let position = self.stems.claim(stem, self.suffixes.len()).unwrap_or_else(|| {
            self.suffixes.push(0);
            self.suffixes.len() - 1
        });
        loop {
            self.suffixes[position] += 1;
            let name = format!("{stem}_{}", self.suffixes[position]);
            if taken.claim(&name, ()).is_none() {
                return name.into();
            }
        }
    }
}

/// The first unit to declare each name.
fn declared(units: &[Unit]) -> Table<UnitId> {
    let mut declarers = Table::default();
    for (id, unit) in units.iter().enumerate() {
        for item in &unit.items {
            declarers.claim(unit.text(item.name), id);
        }
    }
    declarers
}

/// No predeclared name ends in `_` and a number.
fn suffixed(units: &[Unit]) -> Table<()> {
    let mut names = Table::default();
    for Unit { ast, file, .. } in units {
        for symbol in WORDS.len()..ast.names.count() {
            let name = ast.names.text(Symbol(symbol as u32), &file.text);
            if let [.., b'0'..=b'9'] = name.as_bytes() {
                names.claim(name, ());
            }
        }
    }
    names
}
