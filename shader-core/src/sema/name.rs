//! Resolves the names in expressions, and records what each declaration uses.

use super::expression::{UNKNOWN, named, reference, typed};
use super::model::{ExprInfo, Function, Global, Meaning, Override, Stage};
use super::{Checker, Declared};
use crate::base::{Ids, List, suggest};
use crate::lang::{Access, AddressSpace, Symbol, WORDS, Word, advice_for, wgsl_name_for};
use crate::source::Diagnostic;
use crate::syntax::ast::{DeclId, DeclKind, ExprId, LocalId, LocalKind};
use crate::types::{TypeId, View};

/// What the current declaration names, each once.
pub struct Uses {
    current: DeclId,
    pub calls: Ids<Function>,
    pub globals: Ids<Global>,
    pub overrides: Ids<Override>,
}

impl Uses {
    pub fn new(current: DeclId) -> Uses {
        Uses { current, calls: Ids::default(), globals: Ids::default(), overrides: Ids::default() }
    }
}

const FUNCTION_MEMORY: View = View { space: AddressSpace::Function, access: Access::ReadWrite };

impl Checker<'_> {
    pub(super) fn local(&mut self, id: ExprId, local: LocalId) -> ExprInfo {
        if !self.body.bypasses.is_empty() {
            self.check_not_bypassed(id, local);
        }
        let info = &mut self.locals[local.raw as usize];
        info.whole_uses += 1;
        let ty = info.ty;
        match self.ast.locals[local].kind {
            LocalKind::Var => reference(ty, FUNCTION_MEMORY),
            LocalKind::Const => {
                let value =
                    self.ast.locals[local].value.initializer.expect("the parser requires one");
                ExprInfo {
                    constant: self.exprs[value.root.index()].constant,
                    ..typed(ty, Stage::Const)
                }
            }
            LocalKind::Let | LocalKind::Parameter => typed(ty, Stage::Runtime),
        }
    }

    pub(super) fn name(&mut self, id: ExprId, symbol: Symbol, template: List<ExprId>) -> ExprInfo {
        let info = match self.ast.declaration(symbol) {
            Some(decl) => self.module_name(decl),
            None => match self.word(symbol) {
                Word::Type(name) => return self.predeclared_type(id, name, template),
                Word::Builtin(builtin) => return named(Meaning::Builtin(builtin), TypeId::VOID),
                Word::AddressSpace(space) => named(Meaning::AddressSpace(space), TypeId::VOID),
                Word::Access(access) => named(Meaning::Access(access), TypeId::VOID),
                Word::TexelFormat(format) => named(Meaning::TexelFormat(format), TypeId::VOID),
                Word::RayConstant(value) => self.ray_constant(id, value),
                _ => self.unknown_name(id, symbol),
            },
        };
        if template.is_empty() || info.ty == TypeId::ERROR {
            return info;
        }
        let name = self.ast.names.text(symbol, self.text);
        self.error(self.span(id), format!("`{name}` takes no template list"));
        UNKNOWN
    }

    #[inline(always)]
    fn word(&self, symbol: Symbol) -> Word {
        match symbol.word() {
            Word::Plain if self.is_translated => {
                crate::lang::internal_word(self.ast.names.text(symbol, self.text))
            }
            word => word,
        }
    }

    #[inline(always)]
    fn is_first_use(&mut self, decl: DeclId) -> bool {
        let last_user = &mut self.declared[decl.raw as usize].last_user;
        let is_first = !matches!(*last_user, Some(user) if user == self.uses.current);
        *last_user = Some(self.uses.current);
        is_first
    }

    fn module_name(&mut self, decl: DeclId) -> ExprInfo {
        let is_first = self.is_first_use(decl);
        match self.declared[decl.index()].meaning {
            // One that is still open is part of a cycle.
            Declared::Unvisited | Declared::Open(_) | Declared::Unknown => UNKNOWN,
            Declared::Type(ty) => {
                if is_first && matches!(self.ast.decls[decl].kind, DeclKind::Alias(_)) {
                    self.use_overrides_of_alias(decl);
                }
                named(Meaning::Type, ty)
            }
            Declared::Const(value) => {
                ExprInfo { constant: Some(value), ..typed(self.constants[value].ty, Stage::Const) }
            }
            Declared::Override(id) => {
                if is_first {
                    self.uses.overrides.push(id);
                }
                ExprInfo {
                    meaning: Meaning::Override(id),
                    ..typed(self.overrides[id].ty, Stage::Override)
                }
            }
            Declared::Global(id) => {
                if is_first {
                    self.uses.globals.push(id);
                }
                let global = &self.globals[id];
                ExprInfo { meaning: Meaning::Global(id), ..reference(global.ty, global.view) }
            }
            Declared::Function(id) => {
                if is_first {
                    self.uses.calls.push(id);
                }
                named(Meaning::Function(id), TypeId::VOID)
            }
        }
    }

    fn use_overrides_of_alias(&mut self, alias: DeclId) {
        for &id in &self.alias_overrides.get(alias.index()).cloned().unwrap_or_default() {
            if self.is_first_use(self.overrides[id].decl) {
                self.uses.overrides.push(id);
            }
        }
    }

    #[cold]
    fn unknown_name(&mut self, id: ExprId, symbol: Symbol) -> ExprInfo {
        if self.is_full()
            || self.ast.maybe_declared.as_ref().is_some_and(|names| names.contains(symbol.index()))
        {
            return UNKNOWN;
        }
        let name = self.ast.names.text(symbol, self.text);
        let mut span = self.span(id);
        span.end = span.start + name.len() as u32;
        let error = Diagnostic::error(span, format!("`{name}` is not declared"));
        let locals = match self.ast.decls[self.uses.current].kind {
            DeclKind::Function(function) => &self.ast.locals[function.locals],
            _ => &[],
        };
        let error = match locals.iter().find(|local| local.name.symbol == symbol) {
            Some(later) if later.name.span.start > span.start => {
                error.with_related(later.name.span, "declared here, after its use")
            }
            Some(hidden) => {
                error.with_related(hidden.name.span, "this declaration is not in scope there")
            }
            None => {
                let locals = locals
                    .iter()
                    .map(|local| local.name.span)
                    .filter(|declared| declared.start < span.start);
                let declared =
                    locals.chain(self.ast.decls.as_slice().iter().map(|decl| decl.name.span));
                let predeclared =
                    WORDS.iter().filter(|(_, word)| !matches!(word, Word::Reserved | Word::Plain));
                let known =
                    declared.map(|span| self.text(span)).chain(predeclared.map(|(name, _)| *name));
                let foreign = wgsl_name_for(name).map(|ours| format!("in WGSL, use `{ours}`"));
                let foreign = foreign.or(advice_for(name).map(str::to_owned));
                error.with_optional_help(foreign.or_else(|| suggest(name, known)))
            }
        };
        self.report(error);
        UNKNOWN
    }

    /// Reports that a node is not the kind of thing that is wanted, unless it already has an error.
    #[cold]
    pub(super) fn wrong_kind(&mut self, id: ExprId, wanted: &str) {
        let info = self.exprs[id.index()];
        let found = match (info.stage, info.meaning) {
            _ if info.ty == TypeId::ERROR => return,
            (Stage::Unevaluated, Meaning::Type | Meaning::Generator(_)) => "type",
            (Stage::Unevaluated, Meaning::Function(_) | Meaning::Builtin(_)) => "function",
            (_, Meaning::AddressSpace(_)) => "address space",
            (_, Meaning::Access(_)) => "access mode",
            (_, Meaning::TexelFormat(_)) => "texel format",
            _ if info.reference.is_some() => "variable",
            _ => "value",
        };
        let quoted = self.quote(id);
        let what = if quoted == "this" {
            format!("this {found}")
        } else {
            format!("the {found} {quoted}")
        };
        let mut error =
            Diagnostic::error(self.span(id), format!("expected {wanted}, found {what}"));
        if let Some(name) = self.declaration_of(id) {
            let shadows = !matches!(name.symbol.word(), Word::Plain);
            error = error.with_related(
                name.span,
                if shadows {
                    "this declaration hides the predeclared name"
                } else {
                    "declared here"
                },
            );
        }
        if wanted == "a value" && matches!(found, "type" | "function") {
            error = error.with_help(format!("to call it, write `{}(…)`", self.text(self.span(id))));
        }
        self.report(error);
    }

    /// The name in the declaration that a node names.
    pub(super) fn declaration_of(&self, id: ExprId) -> Option<crate::syntax::ast::Ident> {
        use crate::syntax::ast::ExprKind;
        match self.ast.exprs[id].kind {
            ExprKind::Local(local) => Some(self.ast.locals[local].name),
            ExprKind::Name { symbol, .. } => {
                self.ast.declaration(symbol).map(|decl| self.ast.decls[decl].name)
            }
            _ => None,
        }
    }
}
