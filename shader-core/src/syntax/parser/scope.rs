//! The scopes inside a function (§declaration-and-scope).

use super::Parser;
use crate::base::{Arena, filled};
use crate::lang::Symbol;
use crate::source::Diagnostic;
use crate::syntax::ast::{Definition, Ident, Local, LocalId, LocalKind};

pub struct Scopes {
    /// By symbol: the local that it names here.
    bound: Box<[Option<LocalId>]>,
    /// What each binding replaced, to restore when its scope closes.
    shadowed: Arena<(Symbol, Option<LocalId>)>,
    /// Visible locals from this id on are in the innermost scope.
    innermost: u32,
}

/// What is needed to close a scope.
pub struct Scope {
    shadowed: usize,
    outer: u32,
}

impl Scopes {
    pub fn new(symbols: usize) -> Scopes {
        Scopes { bound: filled(None, symbols), shadowed: Arena::with_capacity(64), innermost: 0 }
    }

    #[inline(always)]
    pub fn lookup(&self, symbol: Symbol) -> Option<LocalId> {
        self.bound[symbol.0 as usize]
    }
}

impl Parser<'_> {
    pub(super) fn open_scope(&mut self) -> Scope {
        let scope = Scope { shadowed: self.scopes.shadowed.len(), outer: self.scopes.innermost };
        self.scopes.innermost = self.ast.locals.len() as u32;
        scope
    }

    pub(super) fn close_scope(&mut self, scope: Scope) {
        let scopes = &mut self.scopes;
        let mut index = scopes.shadowed.len();
        while index > scope.shadowed {
            index -= 1;
            let (symbol, previous) = scopes.shadowed.at(index);
            scopes.bound[symbol.0 as usize] = previous;
        }
        scopes.shadowed.truncate(index);
        scopes.innermost = scope.outer;
    }

    pub(super) fn declare(&mut self, name: Ident, kind: LocalKind, value: Definition) -> LocalId {
        let previous = self.scopes.lookup(name.symbol);
        if let Some(previous) = previous
            && previous.raw >= self.scopes.innermost
        {
            self.redeclared(name, previous);
        }
        let local = self.ast.locals.push(Local { name, kind, value });
        self.scopes.shadowed.push((name.symbol, previous));
        self.scopes.bound[name.symbol.0 as usize] = Some(local);
        local
    }

    #[cold]
    fn redeclared(&mut self, name: Ident, previous: LocalId) {
        let message = format!("`{}` is declared twice in one scope", self.text(name.span));
        self.report(
            Diagnostic::error(name.span, message)
                .with_related(self.ast.locals[previous].name.span, "first declared here")
                .with_help("choose another name; only an inner block can shadow one"),
        );
    }
}
