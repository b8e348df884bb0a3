//! Blocks, and the statements that have them (§statements).

use super::Parser;
use crate::base::List;
use crate::lang::Keyword;
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{
    Block, Branch, Clause, Definition, Ident, LocalKind, Loop, Stmt, StmtKind,
};
use crate::syntax::token::{Punct, TokenKind};
use std::ops::Range;

/// What is needed to close a pair of braces.
struct Braces {
    open: Span,
    filters: Range<usize>,
}

/// Where a run of statements stops, besides at `}`.
#[derive(Clone, Copy)]
enum Until {
    Brace,
    Continuing,
    BreakIf,
}

const EMPTY_LOOP: Loop = Loop {
    initializer: List::EMPTY,
    condition: None,
    body: List::EMPTY,
    continuing: List::EMPTY,
    break_if: None,
};

impl Parser<'_> {
    fn block(&mut self) -> Block {
        let scope = self.open_scope();
        let block = self.unscoped_block();
        self.close_scope(scope);
        block
    }

    /// A block whose declarations join the current scope.
    pub(super) fn unscoped_block(&mut self) -> Block {
        let braces = self.open_braces();
        let block = self.statements(Until::Brace);
        self.close_braces(braces);
        block
    }

    fn open_braces(&mut self) -> Braces {
        let filters = self.open_filters();
        let open = self.token.span;
        if !self.eat(Punct::OpenBrace) {
            self.missing(Punct::OpenBrace);
        }
        self.block_depth += 1;
        if self.block_depth > limits::BLOCK_DEPTH {
            self.blocks_too_deep(open);
        }
        Braces { open, filters }
    }

    fn close_braces(&mut self, braces: Braces) {
        if !self.eat(Punct::CloseBrace) {
            self.unclosed(braces.open);
        }
        self.block_depth -= 1;
        self.close_filters(braces.filters);
    }

    fn statements(&mut self, until: Until) -> Block {
        let outer = self.pending.stmts.len();
        loop {
            match (self.token.kind, until) {
                (TokenKind::Punct(Punct::CloseBrace) | TokenKind::End, _)
                | (TokenKind::Keyword(Keyword::Continuing), Until::Continuing) => break,
                (TokenKind::Keyword(Keyword::Break), Until::BreakIf)
                    if self.peek(1).is_keyword(Keyword::If) =>
                {
                    break;
                }
                (
                    TokenKind::Keyword(Keyword::Fn | Keyword::Struct) | TokenKind::Punct(Punct::At),
                    _,
                ) if self.at_next_declaration() => {
                    break;
                }
                (TokenKind::Punct(Punct::Semicolon), _) => self.advance(),
                _ => {
                    let start = self.position;
                    let stmt = self.statement();
                    if self.is_stuck() {
                        self.skip_statement(start);
                        self.declare_skipped_local(start);
                        self.note_skipped_names(start);
                    } else {
                        self.pending.stmts.push(stmt);
                    }
                }
            }
        }
        self.ast.stmts.take_from(&mut self.pending.stmts, outer)
    }

    /// Declares what a skipped statement seems to name, so that its uses cause no more errors.
    #[cold]
    fn declare_skipped_local(&mut self, start: usize) {
        let (first, second) = (self.tokens.at(start), self.tokens.at(start + 1));
        let declares = matches!(
            first.kind,
            TokenKind::Ident | TokenKind::Keyword(Keyword::Let | Keyword::Var | Keyword::Const)
        );
        if !declares || !second.is_word() {
            return;
        }
        let is_rust = matches!(second.kind, TokenKind::Reserved);
        let name = if is_rust { self.tokens.at(start + 2) } else { second };
        if matches!(name.kind, TokenKind::Ident) && self.local(name.symbol).is_none() {
            let value = Definition { template: List::EMPTY, ty: None, initializer: None };
            self.declare(Ident { symbol: name.symbol, span: name.span }, LocalKind::Var, value);
        }
    }

    pub(super) fn at_control_flow(&self) -> bool {
        use Keyword::*;
        matches!(self.token.kind, TokenKind::Keyword(If | Switch | Loop | For | While))
    }

    fn statement(&mut self) -> Stmt {
        let filters = self.open_filters();
        let span = self.token.span;
        let kind = match self.token.kind {
            TokenKind::Punct(Punct::OpenBrace) => StmtKind::Block(self.block()),
            TokenKind::Keyword(Keyword::If) => self.if_statement(),
            TokenKind::Keyword(Keyword::For) => self.for_statement(),
            TokenKind::Keyword(Keyword::Switch) => self.switch_statement(),
            TokenKind::Keyword(Keyword::Loop) => self.loop_statement(),
            TokenKind::Keyword(Keyword::While) => {
                self.advance();
                let condition = Some(self.tree());
                let body = self.block();
                StmtKind::Loop(self.ast.loops.push(Loop { condition, body, ..EMPTY_LOOP }))
            }
            _ => {
                let kind = self.simple_statement();
                let span = self.span_from(span.start);
                self.expect(Punct::Semicolon);
                return Stmt { kind, span };
            }
        };
        self.close_filters(filters);
        Stmt { kind, span }
    }

    fn if_statement(&mut self) -> StmtKind {
        let outer = self.pending.branches.len();
        let mut otherwise = None;
        while self.eat_keyword(Keyword::If) {
            let branch = Branch { condition: self.tree(), body: self.block() };
            self.pending.branches.push(branch);
            if !self.eat_keyword(Keyword::Else) {
                if matches!(self.token.kind, TokenKind::Ident) {
                    self.check_not_else_if();
                }
                break;
            }
            if !self.token.is_keyword(Keyword::If) {
                otherwise = Some(self.block());
                break;
            }
        }
        StmtKind::If {
            branches: self.ast.branches.take_from(&mut self.pending.branches, outer),
            otherwise,
        }
    }

    /// `elseif (…) {` would otherwise be taken for a call.
    fn check_not_else_if(&mut self) {
        if matches!(self.text(self.token.span).as_bytes(), b"elseif" | b"elif")
            && self.block_follows()
        {
            self.expected("`else`");
        }
    }

    fn block_follows(&self) -> bool {
        let mut rest = (self.position..self.tokens.len()).map(|position| self.tokens.at(position));
        rest.find(|token| token.is(Punct::Semicolon) || token.is(Punct::OpenBrace))
            .is_some_and(|token| token.is(Punct::OpenBrace))
    }

    fn switch_statement(&mut self) -> StmtKind {
        self.advance();
        let selector = self.tree();
        let braces = self.open_braces();
        let outer = self.pending.clauses.len();
        while !self.token.is(Punct::CloseBrace) && !self.at_end() {
            let clause = self.clause();
            self.pending.clauses.push(clause);
        }
        self.close_braces(braces);
        StmtKind::Switch {
            selector,
            clauses: self.ast.clauses.take_from(&mut self.pending.clauses, outer),
        }
    }

    fn clause(&mut self) -> Clause {
        let first = self.ast.trees.len();
        let mut default = None;
        if self.token.is_keyword(Keyword::Default) {
            default = Some(self.token.span);
            self.advance();
        } else if self.eat_keyword(Keyword::Case) {
            default = self.case_selectors();
        } else {
            self.expected("`case` or `default`");
        }
        let selectors = List::new(first, self.ast.trees.len());
        self.eat(Punct::Colon);
        Clause { selectors, default, body: self.block() }
    }

    /// Adds the selectors to `trees`, and returns the `default` among them.
    fn case_selectors(&mut self) -> Option<Span> {
        let mut default = None;
        loop {
            let span = self.token.span;
            if !self.eat_keyword(Keyword::Default) {
                let selector = self.tree();
                self.ast.trees.push(selector);
            } else if default.replace(span).is_some() {
                self.report(Diagnostic::error(span, "this clause lists `default` twice"));
            }
            if !self.eat(Punct::Comma)
                || matches!(
                    self.token.kind,
                    TokenKind::Punct(Punct::Colon | Punct::OpenBrace | Punct::At)
                )
            {
                return default;
            }
        }
    }

    fn loop_statement(&mut self) -> StmtKind {
        self.advance();
        let scope = self.open_scope();
        let braces = self.open_braces();
        let mut parts = Loop { body: self.statements(Until::Continuing), ..EMPTY_LOOP };
        if self.eat_keyword(Keyword::Continuing) {
            let scope = self.open_scope();
            let braces = self.open_braces();
            parts.continuing = self.statements(Until::BreakIf);
            if self.eat_keyword(Keyword::Break) {
                self.advance();
                parts.break_if = Some(self.tree());
                self.expect(Punct::Semicolon);
            }
            self.close_braces(braces);
            self.close_scope(scope);
        }
        self.close_braces(braces);
        self.close_scope(scope);
        StmtKind::Loop(self.ast.loops.push(parts))
    }

    fn for_statement(&mut self) -> StmtKind {
        self.advance();
        let scope = self.open_scope();
        self.expect(Punct::OpenParen);
        let initializer = self.header_statement(Punct::Semicolon, Self::declaration_or_update);
        let condition = if self.token.is(Punct::Semicolon) { None } else { Some(self.tree()) };
        self.expect(Punct::Semicolon);
        let continuing = self.header_statement(Punct::CloseParen, Self::update);
        let body = self.block();
        self.close_scope(scope);
        StmtKind::Loop(self.ast.loops.push(Loop {
            initializer,
            condition,
            body,
            continuing,
            break_if: None,
        }))
    }

    /// The optional statement before `end` in the header of a `for`.
    fn header_statement(&mut self, end: Punct, parse: fn(&mut Self) -> StmtKind) -> Block {
        let first = self.ast.stmts.len();
        if !self.token.is(end) {
            let start = self.token.span.start;
            let kind = parse(self);
            self.ast.stmts.push(Stmt { kind, span: self.span_from(start) });
        }
        self.expect(end);
        List::new(first, self.ast.stmts.len())
    }

    #[cold]
    fn blocks_too_deep(&mut self, open: Span) {
        let message = format!("blocks nest deeper than the limit of {}", limits::BLOCK_DEPTH);
        self.fail(Diagnostic::error(open, message).with_help("move an inner part to a function"));
    }
}
