//! The scopes of a function, and that of the module (§declaration-and-scope).

use super::Parser;
use crate::base::Arena;
use crate::lang::Symbol;
use crate::source::Diagnostic;
use crate::syntax::ast::{DeclId, DeclKind, Definition, Ident, Local, LocalId, LocalKind};

pub struct Scopes {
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
    /// `locals` is a guess at how many are in scope at once.
    pub fn new(locals: usize) -> Scopes {
        Scopes { shadowed: Arena::with_capacity(locals), innermost: 0 }
    }
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn local(&self, name: Symbol) -> Option<LocalId> {
        self.ast.bindings.get(name)
    }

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
            self.ast.bindings.set(symbol, previous);
        }
        scopes.shadowed.truncate(index);
        scopes.innermost = scope.outer;
    }

    pub(super) fn declare(&mut self, name: Ident, kind: LocalKind, value: Definition) -> LocalId {
        let previous = self.local(name.symbol);
        if let Some(previous) = previous
            && previous.raw >= self.scopes.innermost
        {
            self.redeclared(name, previous);
        }
        let local = self.ast.locals.push(Local { name, kind, value });
        self.scopes.shadowed.push((name.symbol, previous));
        self.ast.bindings.set(name.symbol, Some(local));
        local
    }

    /// Call it last, when no local is in scope.
    pub(super) fn bind_module_names(&mut self) {
        let mut index = self.ast.decls.len();
        while index > 0 {
            index -= 1;
            let decl = &self.ast.decls[DeclId::new(index)];
            match decl.kind {
                DeclKind::ConstAssert(_) => {}
                DeclKind::Broken if self.ast.declaration(decl.name.symbol).is_some() => {}
                _ => self.ast.bindings.set(decl.name.symbol, Some(DeclId::new(index))),
            }
        }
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
