//! Finds all that a function statically uses, directly or through calls (§shader-interface).

use super::Checker;
use super::model::{FunctionId, Reach};
use crate::base::{BitSet, Id};

impl Checker<'_> {
    pub(super) fn reach(&self, root: FunctionId) -> Reach {
        let mut functions = Gathered::new(root.index() + 1);
        let mut globals = Gathered::new(self.globals.len());
        let mut overrides = Gathered::new(self.overrides.len());
        functions.add(&[root]);
        while let Some(function) = functions.next() {
            let function = &self.functions[function];
            functions.add(&function.calls);
            globals.add(&function.globals);
            overrides.add(&function.overrides);
        }
        while let Some(global) = globals.next() {
            overrides.add(&self.globals[global].overrides);
        }
        while let Some(used) = overrides.next() {
            overrides.add(&self.overrides[used].overrides);
        }
        Reach {
            functions: functions.seen.ids(),
            globals: globals.seen.ids(),
            overrides: overrides.seen.ids(),
        }
    }
}

/// A work list that takes each id once.
struct Gathered {
    seen: BitSet,
    waiting: crate::base::Arena<u32>,
}

impl Gathered {
    fn new(bound: usize) -> Self {
        Gathered { seen: BitSet::new(bound), waiting: Default::default() }
    }

    fn add<T>(&mut self, ids: &[Id<T>]) {
        for id in ids {
            if self.seen.insert(id.index()) {
                self.waiting.push(id.raw);
            }
        }
    }

    fn next<T>(&mut self) -> Option<Id<T>> {
        Some(Id::new(self.waiting.pop()? as usize))
    }
}
