//! A recursive-descent parser that binds local names as it goes.
//!
//! After an error the parser is *stuck*: it sees the end of the text, so every rule returns at once
//! and reports nothing more. The enclosing block or module then skips the broken part and goes on.

mod advice;
mod attribute;
mod declaration;
mod expression;
mod recovery;
mod scope;
mod simple_statement;
mod statement;
mod unclosed;

use super::ast::{Ast, Branch, Clause, ExprId, Ident, Stmt, Tree};
use super::lexer::tokenize;
use super::token::{Punct, Token, TokenKind};
use crate::base::Arena;
use crate::lang::{Keyword, Names};
use crate::limits;
use crate::source::{Diagnostic, Span};

/// The tree of as much of `text` as could be parsed, and what was wrong with the rest.
pub fn parse(text: &str) -> (Ast, Vec<Diagnostic>) {
    if text.len() > limits::SOURCE_BYTES {
        let message =
            format!("the shader is larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20);
        return (Ast::default(), vec![Diagnostic::error(Span::default(), message)]);
    }
    let mut names = Names::for_text(text.len());
    let tokens = tokenize(text, &mut names);
    parse_tokens(text, tokens, names)
}

/// [`parse`] for text that is already split into tokens.
pub fn parse_tokens(text: &str, tokens: Arena<Token>, names: Names) -> (Ast, Vec<Diagnostic>) {
    let mut parser = Parser::new(text, tokens, names);
    parser.module();
    parser.bind_module_names();
    (parser.ast, parser.diagnostics)
}

struct Parser<'a> {
    text: &'a str,
    tokens: Arena<Token>,
    position: usize,
    /// The token at `position`.
    token: Token,
    /// Where the token before it ends.
    previous_end: u32,
    /// The position of the error, while stuck.
    stuck_at: Option<usize>,
    /// The position at which a missing `}` was last reported.
    unclosed_at: Option<usize>,
    ast: Ast,
    diagnostics: Vec<Diagnostic>,
    scopes: scope::Scopes,
    block_depth: usize,
    expression_depth: usize,
    /// Whether a statement of the current function was skipped.
    has_gaps: bool,
    pending: Pending,
}

/// Stacks for the items of lists that are not yet closed.
#[derive(Default)]
struct Pending {
    arguments: Arena<ExprId>,
    prefixes: Arena<Token>,
    stmts: Arena<Stmt>,
    branches: Arena<Branch>,
    clauses: Arena<Clause>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, tokens: Arena<Token>, names: Names) -> Self {
        let statements = (tokens.len() / 12).min(64);
        Parser {
            text,
            token: tokens.at(0),
            position: 0,
            previous_end: 0,
            stuck_at: None,
            unclosed_at: None,
            ast: Ast::for_tokens(names, tokens.len()),
            tokens,
            diagnostics: Vec::new(),
            scopes: scope::Scopes::new(statements),

            block_depth: 0,
            expression_depth: 0,
            has_gaps: false,
            pending: Pending { stmts: Arena::with_capacity(statements), ..Pending::default() },
        }
    }

    /// Moves past the current token, unless it is the end.
    #[inline(always)]
    fn advance(&mut self) {
        if let TokenKind::End = self.token.kind {
            return;
        }
        self.previous_end = self.token.span.end;
        self.position += 1;
        self.token = self.tokens.at(self.position);
    }

    fn seek(&mut self, position: usize) {
        self.position = position;
        self.token = self.tokens.at(position);
    }

    /// The token `distance` after the current one, or the end.
    fn peek(&self, distance: usize) -> Token {
        self.tokens.at((self.position + distance).min(self.tokens.len() - 1))
    }

    #[inline(always)]
    fn at_end(&self) -> bool {
        matches!(self.token.kind, TokenKind::End)
    }

    #[inline(always)]
    fn eat(&mut self, punct: Punct) -> bool {
        let found = self.token.is(punct);
        if found {
            self.advance();
        }
        found
    }

    #[inline(always)]
    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = self.token.is_keyword(keyword);
        if found {
            self.advance();
        }
        found
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expect(&mut self, punct: Punct) {
        if !self.eat(punct) {
            self.missing(punct);
        }
    }

    /// After an item of a list: takes the comma or `close`, and says whether another item follows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_continues(&mut self, close: Punct) -> bool {
        if self.eat(Punct::Comma) {
            return !self.eat(close);
        }
        if !self.eat(close) {
            self.expected(&format!("`,` or `{close}`"));
        }
        false
    }

    fn ident(&mut self, what: &str) -> Ident {
        let ident = Ident { symbol: self.token.symbol, span: self.token.span };
        match self.token.kind {
            TokenKind::Ident => self.advance(),
            _ => self.not_a_name(what),
        }
        ident
    }

    /// From `start` to the end of the last token taken.
    #[inline(always)]
    fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.previous_end }
    }

    fn text(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// Parses the optional template list of a `var`, or the arguments of an attribute.
    fn trees(&mut self, close: Punct) -> crate::base::List<Tree> {
        let start = self.ast.trees.len();
        loop {
            let tree = self.tree();
            self.ast.trees.push(tree);
            if !self.list_continues(close) {
                return crate::base::List::new(start, self.ast.trees.len());
            }
        }
    }
}
