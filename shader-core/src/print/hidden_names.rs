//! Makes room for the predeclared names that edits write, where the shader has declared its own.

use super::Printer;
use crate::base::BitSet;
use crate::lang::{Builtin, Symbol, Word};
use crate::sema::Model;
use crate::syntax::ast::ExprKind;
use std::collections::HashSet;

pub struct HiddenNames {
    /// The types and functions that edits may write and the shader declares anew, each once, with
    /// whether it does so at module scope.
    declared: Vec<(Symbol, bool)>,
    /// By symbol: the names that locals must give up.
    freed: BitSet,
}

impl HiddenNames {
    fn new(Model { ast, .. }: &Model) -> HiddenNames {
        let globals = ast.decls.as_slice().iter().map(|decl| (decl.name.symbol, true));
        let locals = ast.locals.as_slice().iter().map(|local| (local.name.symbol, false));
        let mut seen = BitSet::new(ast.names.count());
        let declared = globals.chain(locals).filter(|(symbol, _)| {
            matches!(symbol.word(), Word::Type(_) | Word::Builtin(Builtin::Min))
                && seen.insert(symbol.index())
        });
        HiddenNames { declared: declared.collect(), freed: BitSet::new(ast.names.count()) }
    }
}

impl Printer<'_> {
    /// Whether the names in `text` can have their predeclared meaning. Locals that hide one give way.
    pub(super) fn can_write(&mut self, text: &str) -> bool {
        let model = self.model;
        let hidden = self.hidden_names.get_or_insert_with(|| HiddenNames::new(model));
        for &(symbol, is_global) in &hidden.declared {
            if text.contains(model.symbol_text(symbol)) {
                if is_global {
                    return false;
                }
                hidden.freed.insert(symbol.index());
            }
        }
        true
    }

    /// Makes every local of this name give way.
    pub(super) fn free_name(&mut self, symbol: Symbol) {
        let hidden = self.hidden_names.get_or_insert_with(|| HiddenNames::new(self.model));
        hidden.freed.insert(symbol.index());
    }

    /// This comes after the other edits, so that one that replaces such a local whole wins.
    pub(super) fn rename_hiding_locals(&mut self) {
        let Some(HiddenNames { freed, .. }) = &self.hidden_names else { return };
        let (model, ast) = (self.model, &self.model.ast);
        let names = ast.locals.as_slice().iter().map(|local| local.name);
        let mut places: Vec<_> = names
            .filter(|name| freed.contains(name.symbol.index()))
            .map(|name| name.span)
            .collect();
        if places.is_empty() {
            return;
        }
        for expr in ast.exprs.as_slice() {
            if let ExprKind::Local(local) = expr.kind
                && freed.contains(ast.locals[local].name.symbol.index())
            {
                places.push(expr.span);
            }
        }
        let suffix = self.fresh_suffix();
        for span in places {
            self.edits.push((span, format!("{}_{suffix}", model.text(span))));
        }
    }

    /// A number that makes any name a new one, when put after it and a `_`.
    pub(super) fn fresh_suffix(&mut self) -> usize {
        let model = self.model;
        *self.suffix.get_or_insert_with(|| {
            let all = (0..model.ast.names.count()).map(|it| model.symbol_text(Symbol(it as u32)));
            let taken: HashSet<&str> = all.filter_map(|name| name.rsplit('_').next()).collect();
            (1..).find(|it: &usize| !taken.contains(&*it.to_string())).expect("names are finite")
        })
    }
}
