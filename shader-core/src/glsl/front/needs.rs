//! What a function asks of the whole shader. It counts only if `main` reaches the function, so that an
//! unused function in an include adds no output, write access or feature.

use super::Front;
use crate::base::Id;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::tree::{Function, Item, Storage, Variable, usage};

#[derive(Default)]
pub struct Needs {
    pub calls: Vec<(Id<Function>, Place)>,
    /// Each mention of a variable that is not local, with its [`usage`].
    usages: Vec<(Id<Variable>, u16)>,
    extension: Option<(&'static str, Place)>,
    pub subgroups: bool,
    pub derivatives: bool,
    pub precise: bool,
    pub discards: bool,
    pub loops: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Unseen,
    Open,
    Done,
}

impl Front<'_> {
    /// Records that calling the current function can be observed.
    pub(super) fn note_effect(&mut self) {
        if let Some(id) = self.body.function {
            self.program.functions[id].has_effects = true;
        }
    }

    /// Records a construct that only an internal extension can spell.
    pub(super) fn note_extension(&mut self, construct: &'static str, place: Place) {
        self.needs.extension.get_or_insert((construct, place));
    }

    pub(super) fn note_usage(&mut self, id: Id<Variable>, usage: u16) {
        let variable = &mut self.program.variables[id];
        match variable.storage {
            Storage::Local => variable.usage |= usage,
            _ => self.needs.usages.push((id, usage)),
        }
    }

    /// Drops the functions that are never called, and gives the program the needs of the rest.
    pub(super) fn keep_reachable(&mut self, main: Id<Function>) -> Result<()> {
        // Global initializers run as if `main` began with them.
        let mut global = std::mem::take(&mut self.needs);
        self.function_needs[main.index()].calls.append(&mut global.calls);
        let visits = self.visit_calls(main)?;
        self.grant(global);
        for (needs, visit) in std::mem::take(&mut self.function_needs).into_iter().zip(&visits) {
            if *visit == Visit::Done {
                self.grant(needs);
            }
        }
        self.program.items.retain(
            |item| !matches!(item, Item::Function(id) if visits[id.index()] == Visit::Unseen),
        );
        Ok(())
    }

    fn grant(&mut self, needs: Needs) {
        let program = &mut *self.program;
        program.extension = program.extension.or(needs.extension);
        program.uses_subgroups |= needs.subgroups;
        program.uses_derivatives |= needs.derivatives;
        program.is_precise |= needs.precise;
        program.discards |= needs.discards;
        program.has_loops |= needs.loops;
        for &(id, used) in &needs.usages {
            let variable = &mut program.variables[id];
            variable.usage |= used;
            if variable.ty.is_opaque() || matches!(variable.storage, Storage::Handle) {
                let leader = program.leader(id);
                program.variables[leader].usage |= used;
                program.writes_images |= used & usage::WRITTEN != 0;
            }
        }
    }

    /// Walks the calls from `main`, and rejects recursion and missing bodies.
    fn visit_calls(&self, main: Id<Function>) -> Result<Vec<Visit>> {
        let mut visits = vec![Visit::Unseen; self.program.functions.len()];
        visits[main.index()] = Visit::Open;
        let mut stack = vec![(main, 0)];
        while let Some((caller, next)) = stack.pop() {
            let Some(&(callee, place)) = self.function_needs[caller.index()].calls.get(next) else {
                visits[caller.index()] = Visit::Done;
                continue;
            };
            stack.push((caller, next + 1));
            let function = &self.program.functions[callee];
            let fault = match visits[callee.index()] {
                Visit::Done => continue,
                Visit::Open => "ends up calling itself, and GLSL has no recursion",
                Visit::Unseen if function.body.is_none() => "is declared but never defined",
                Visit::Unseen => {
                    visits[callee.index()] = Visit::Open;
                    stack.push((callee, 0));
                    continue;
                }
            };
            let message = format!("`{}` {fault}", self.text(function.name));
            return Err(Error::new(place, message).related(function.place, "declared here"));
        }
        Ok(visits)
    }
}
