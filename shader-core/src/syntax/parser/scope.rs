//! The scopes inside a function (§declaration-and-scope).

use super::Parser;
use crate::base::Arena;
use crate::lang::Symbol;
use crate::source::Diagnostic;
use crate::syntax::ast::{Definition, Ident, Local, LocalId, LocalKind};

pub struct Scopes {
    /// By symbol, in columns that start as zeros.
    symbols: Box<[[u32; 2]]>,
    /// What each binding replaced, to restore when its scope closes.
    shadowed: Arena<(Symbol, u32)>,
    /// Visible locals from this id on are in the innermost scope.
    innermost: u32,
}

/// One more than the local that the symbol names here.
const LOCAL: usize = 0;
/// One more than the last declaration that has it among its uses.
const LAST_USER: usize = 1;

/// What is needed to close a scope.
pub struct Scope {
    shadowed: usize,
    outer: u32,
}

impl Scopes {
    /// `locals` is a guess at how many are in scope at once.
    pub fn new(symbols: usize, locals: usize) -> Scopes {
        let symbols = vec![[0; 2]; symbols].into_boxed_slice();
        Scopes { symbols, shadowed: Arena::with_capacity(locals), innermost: 0 }
    }

    #[inline(always)]
    pub fn lookup(&self, symbol: Symbol) -> Option<LocalId> {
        match self.symbols[symbol.0 as usize][LOCAL] {
            0 => None,
            local => Some(LocalId::new(local as usize - 1)),
        }
    }

    /// Whether the declaration at this index has not used the symbol before.
    #[inline(always)]
    pub fn is_first_use(&mut self, symbol: Symbol, decl: usize) -> bool {
        let last_user = &mut self.symbols[symbol.0 as usize][LAST_USER];
        let is_first = *last_user != decl as u32 + 1;
        *last_user = decl as u32 + 1;
        is_first
    }

    pub fn forget_uses(&mut self) {
        for columns in &mut self.symbols {
            columns[LAST_USER] = 0;
        }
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
            scopes.symbols[symbol.0 as usize][LOCAL] = previous;
        }
        scopes.shadowed.truncate(index);
        scopes.innermost = scope.outer;
    }

    pub(super) fn declare(&mut self, name: Ident, kind: LocalKind, value: Definition) -> LocalId {
        if let Some(previous) = self.scopes.lookup(name.symbol)
            && previous.raw >= self.scopes.innermost
        {
            self.redeclared(name, previous);
        }
        let local = self.ast.locals.push(Local { name, kind, value });
        let bound = &mut self.scopes.symbols[name.symbol.0 as usize][LOCAL];
        self.scopes.shadowed.push((name.symbol, *bound));
        *bound = local.raw + 1;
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
