//! Chooses the names of the linked text, in which the scopes of all files become one.
//!
//! A declaration keeps its name unless another has it, or another file means the predeclared thing
//! of that name. Entry points and overrides always keep theirs. Where a path becomes a name that a
//! local would hide, the local gives way.

use super::Errors;
use super::paths::Start;
use super::tree::Tree;
use super::unit::{Item, Role, Target, Unit, UnitId};
use crate::base::sort_by_key;
use crate::source::{Diagnostic, Label, Span};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// By unit: the names to replace, in the order of the text.
pub type Renames = Vec<Vec<(Span, Rc<str>)>>;

type Place = (UnitId, Span);

pub fn choose(units: &[Unit], tree: &Tree, errors: &mut Errors) -> Renames {
    if linked(units).next().is_none() {
        return vec![Vec::new(); units.len()];
    }
    let mut namer =
        Namer { units, taken: HashMap::new(), in_use: HashSet::new(), suffixes: HashMap::new() };
    namer.reserve_free_names(tree, errors);
    let mut names: Vec<Vec<Rc<str>>> = Vec::new();
    for unit in units {
        names.push(unit.items.iter().map(|item| unit.text(item.name).into()).collect());
    }
    let rank = |unit: &Unit, item: &Item| match item.role {
        Role::EntryPoint | Role::Override => 0,
        Role::Other => 2 - usize::from(unit.is_front),
        Role::Assertion => usize::MAX,
    };
    for turn in 0..3 {
        for (id, index, item) in
            linked(units).filter(|&(id, _, item)| rank(&units[id], item) == turn)
        {
            if let Some(name) = namer.claim(id, item, errors) {
                names[id][index] = name;
            }
        }
    }
    let mut renames = vec![Vec::new(); units.len()];
    for (id, index, item) in linked(units) {
        if *names[id][index] != *units[id].text(item.name) {
            renames[id].push((item.name, names[id][index].clone()));
        }
        namer.respell(id, item, &names, &mut renames[id]);
    }
    for list in &mut renames {
        sort_by_key(list, &|(span, _)| (span.start, 0));
    }
    renames
}

fn linked(units: &[Unit]) -> impl Iterator<Item = (UnitId, usize, &Item)> {
    units.iter().enumerate().flat_map(|(id, unit)| {
        let items = unit.items.iter().enumerate();
        items.filter(|(_, item)| item.is_linked).map(move |(index, item)| (id, index, item))
    })
}

struct Namer<'a> {
    units: &'a [Unit],
    /// Who has each name, and whether they only use it.
    taken: HashMap<&'a str, (Place, bool)>,
    /// Every name in the linked text. Filled when the first new name is needed.
    in_use: HashSet<String>,
    /// The last number put after each name.
    suffixes: HashMap<&'a str, usize>,
}

impl<'a> Namer<'a> {
    /// Keeps the names that no scope declares from being captured by another file's declaration.
    fn reserve_free_names(&mut self, tree: &Tree, errors: &mut Errors) {
        let units = self.units;
        let mut declarers: HashMap<&str, &Unit> = HashMap::new();
        for unit in units.iter().rev() {
            declarers.extend(unit.items.iter().map(|item| (unit.text(item.name), unit)));
        }
        let mut seen: Vec<Vec<bool>> =
            units.iter().map(|unit| vec![false; unit.targets.len()]).collect();
        for (id, _, item) in linked(units) {
            let unit = &units[id];
            for mention in &item.mentions {
                if !matches!(unit.targets[mention.segment], Some(Target::Free))
                    || std::mem::replace(&mut seen[id][mention.segment], true)
                {
                    continue;
                }
                let name = unit.text(mention.span);
                if unit.paths.segments[mention.segment].start
                    == (Start::Name { predeclared: false })
                    && let Some(declarer) = declarers.get(name)
                {
                    let help = format!("add `import {}::{name};`", tree.path(declarer.module));
                    let error = Diagnostic::error(
                        mention.span,
                        format!("cannot find `{name}` in this file"),
                    );
                    errors.add(error.with_help(help).in_file(id));
                } else {
                    self.taken.entry(name).or_insert(((id, mention.span), true));
                }
            }
        }
    }

    /// Gives an item its own name, or returns the one that it must have instead.
    fn claim(&mut self, id: UnitId, item: &Item, errors: &mut Errors) -> Option<Rc<str>> {
        let name = self.units[id].text(item.name);
        let ((file, span), is_use) = *self.taken.entry(name).or_insert(((id, item.name), false));
        if (file, span) == (id, item.name) {
            return None;
        }
        // Two of one name in one scope have been reported already.
        let same_scope = file == id || (self.units[file].is_front && self.units[id].is_front);
        if item.role != Role::Other && !same_scope {
            let what = if item.role == Role::Override { "override" } else { "entry point" };
            let (clash, text) = match is_use {
                true => ("hide the predeclared one from another file", "used here"),
                false => ("have the same name as one in another file", "the other is here"),
            };
            let mut error =
                Diagnostic::error(item.name, format!("the {what} `{name}` would {clash}"))
                    .with_note("entry points and overrides keep their names when files are linked")
                    .with_help(format!("rename the {what}"))
                    .in_file(id);
            error.related.push(Label { file, span, text: text.to_owned() });
            errors.add(error);
        }
        Some(self.fresh(name))
    }

    /// Lists the mentions in an item that must be spelt otherwise, and the locals that would hide them.
    fn respell(
        &mut self,
        id: UnitId,
        item: &Item,
        names: &[Vec<Rc<str>>],
        renames: &mut Vec<(Span, Rc<str>)>,
    ) {
        let unit = &self.units[id];
        let mut introduced: HashMap<&str, Option<Rc<str>>> = HashMap::new();
        let mut targets = HashSet::new();
        for mention in &item.mentions {
            let Some(Target::Item(file, index)) = unit.targets[mention.segment] else { continue };
            let name = &names[file][index];
            if **name != *unit.text(mention.span) {
                if name.len() < item.span.range().len() && targets.insert((file, index)) {
                    introduced.insert(name, None);
                }
                renames.push((mention.span, name.clone()));
            }
        }
        if introduced.is_empty() {
            return;
        }
        for &span in &item.locals {
            if let Some(replacement) = introduced.get_mut(unit.text(span)) {
                let replacement = replacement.get_or_insert_with(|| self.fresh(unit.text(span)));
                renames.push((span, replacement.clone()));
            }
        }
    }

    fn fresh(&mut self, name: &'a str) -> Rc<str> {
        if self.in_use.is_empty() {
            for (id, _, item) in linked(self.units) {
                let mentions = item.mentions.iter().map(|mention| &mention.span);
                let spans = mentions.chain(&item.locals).chain([&item.name]);
                self.in_use.extend(spans.map(|&span| self.units[id].text(span).to_owned()));
            }
        }
        let suffix = self.suffixes.entry(name).or_default();
        loop {
            *suffix += 1;
            let candidate = format!("{name}_{suffix}");
            if self.in_use.insert(candidate.clone()) {
                return candidate.into();
            }
        }
    }
}
