//! Applies `@if`, `@elif` and `@else` to the tokens of one file.
//!
//! What they decorate is found from brackets and keywords. A node whose end is in doubt is never
//! removed: it stays for the parser to report, so a syntax error cannot swallow the code after it.

use super::flags::Flags;
use super::{Errors, Fallible};
use crate::base::{Arena, filled};
use crate::lang::Keyword;
use crate::source::{Diagnostic, Span};
use crate::syntax::token::{Punct, Token, TokenKind};

/// The tokens that remain. `removed` gets the text of the others.
pub fn apply(
    text: &str,
    tokens: Arena<Token>,
    flags: &mut Flags,
    removed: &mut Vec<Span>,
    errors: &mut Errors,
) -> Arena<Token> {
    let mut filter = Filter {
        text,
        tokens: tokens.as_slice(),
        flags,
        errors,
        closers: Box::new([]),
        chains: Vec::new(),
        cuts: Vec::new(),
    };
    filter.run();
    let cuts = filter.cuts;
    if cuts.is_empty() {
        return tokens;
    }
    let mut kept = Arena::with_capacity(tokens.len());
    let mut from = 0;
    for (start, end) in cuts {
        kept.extend(&tokens.as_slice()[from..start]);
        removed.push(tokens.at(start).span.to(tokens.at(end - 1).span));
        from = end;
    }
    kept.extend(&tokens.as_slice()[from..]);
    kept
}

struct Filter<'a, 'f> {
    text: &'a str,
    tokens: &'a [Token],
    flags: &'a mut Flags<'f>,
    errors: &'a mut Errors,
    /// By token: where the bracket that it opens is closed, or 0.
    closers: Box<[u32]>,
    /// The decorated nodes that an `@else` could yet follow, the innermost last.
    chains: Vec<Chain>,
    /// The ranges of tokens to remove, in order.
    cuts: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Chain {
    /// The token after the node, if that is known.
    end: Option<usize>,
    /// Whether this node or an earlier one of its chain was kept.
    taken: bool,
}

impl Filter<'_, '_> {
    fn run(&mut self) {
        let (tokens, mut at) = (self.tokens, 0);
        // Most files have no condition, and need no brackets matched.
        while !matches!(tokens[at].kind, TokenKind::Punct(Punct::At)) || !self.is_condition(at) {
            at += 1;
            if at == tokens.len() {
                return;
            }
        }
        (self.closers, at) = (match_brackets(tokens), 0);
        while at < tokens.len() {
            at = if tokens[at].is(Punct::At) { self.attributes(at) } else { at + 1 };
        }
    }

    /// Whether the attribute at `at` is `@if`, `@elif` or `@else`.
    fn is_condition(&self, at: usize) -> bool {
        let Token { kind, span, .. } = self.tokens[at + 1];
        matches!(kind, TokenKind::Keyword(Keyword::If | Keyword::Else))
            || (span.end - span.start == 4 && self.word(at + 1) == "elif")
    }

    /// Handles the attributes that start at `start`, and says where to go on.
    fn attributes(&mut self, start: usize) -> usize {
        let mut node = start;
        let mut conditions = Vec::new();
        while self.tokens[node].is(Punct::At) && self.tokens[node + 1].is_word() {
            let closer = self.closers[node + 2] as usize;
            let has_arguments = self.tokens[node + 2].is(Punct::OpenParen)
                && !self.tokens[node + 1].is_keyword(Keyword::Else);
            let end = if has_arguments { closer.max(node + 1) + 1 } else { node + 2 };
            if self.is_condition(node) {
                conditions.push((node, end));
            }
            node = end;
        }
        let Some(&(condition, _)) = conditions.first() else { return node.max(start + 1) };
        let end = self.node_end(start, node);
        let verdict = match conditions.get(1) {
            Some(&(second, _)) => Err(Box::new(
                Diagnostic::error(self.attribute_span(second), "this already has a condition")
                    .with_related(self.attribute_span(condition), "the first is here")
                    .with_help("join them with `&&`"),
            )),
            None => self.decide(start, condition, node, end),
        };
        match (verdict, end) {
            (Ok(false), Some(end)) => {
                self.cuts.push((start, end));
                return end;
            }
            (Err(error), _) => self.errors.add(*error),
            _ => {}
        }
        self.cuts.extend(conditions);
        node
    }

    /// Whether to keep the node that runs from `node` to `end`, with attributes from `start`.
    fn decide(
        &mut self,
        start: usize,
        condition: usize,
        node: usize,
        end: Option<usize>,
    ) -> Fallible<bool> {
        let (name, span) =
            (&self.text[self.tokens[condition + 1].span.range()], self.attribute_span(condition));
        let (is_if, is_else) = (name == "if", name == "else");
        let error = |fault: &str| Diagnostic::error(span, format!("`@{name}` {fault}"));
        if !self.can_be_removed(start, node, end) {
            return Err(Box::new(error("cannot stand here").with_help(
                "put it before an import, directive, declaration, member, parameter, statement or `case`",
            )));
        }
        let orphan = || error("must directly follow something that has `@if` or `@elif`");
        let mut before = None;
        while let Some(&chain) = self.chains.last()
            && chain.end.is_none_or(|end| end <= start)
        {
            self.chains.pop();
            before = chain.end.is_none_or(|end| end == start).then_some(chain).or(before);
        }
        let taken = !is_if && before.ok_or_else(orphan)?.taken;
        if is_else {
            return Ok(!taken);
        }
        let value = self.flags.evaluate(self.text, &self.tokens[condition + 2..]);
        self.chains.push(Chain { end, taken: taken || matches!(value, Ok(true)) });
        // After a faulty condition the node is dropped, so that its `@else` is no duplicate.
        Ok(value.unwrap_or_else(|error| {
            self.errors.add(*error);
            false
        }) && !taken)
    }

    fn can_be_removed(&self, start: usize, node: usize, end: Option<usize>) -> bool {
        use Punct::*;
        if let TokenKind::End | TokenKind::Punct(CloseBrace | CloseParen) = self.tokens[node].kind {
            return false;
        }
        match start.checked_sub(1).map(|before| self.tokens[before].kind) {
            None | Some(TokenKind::Punct(OpenBrace | CloseBrace | Semicolon)) => true,
            Some(TokenKind::Punct(OpenParen)) if self.opens_for(start) => true,
            Some(TokenKind::Punct(OpenParen | Comma)) => self.is_field(node),
            // The parser will report what the node before this one lacks.
            _ => self.chains.last().is_some_and(|chain| chain.end.is_none()) && end.is_some(),
        }
    }

    /// The token after the node that starts at `node`, unless it is malformed.
    fn node_end(&self, start: usize, node: usize) -> Option<usize> {
        use {Keyword::*, Punct::*, TokenKind::Punct as Sign};
        let first = self.tokens[node];
        let has_body = first.is(OpenBrace)
            || matches!(
                first.kind,
                TokenKind::Keyword(
                    Fn | Struct | If | Switch | Case | Default | Loop | For | While | Continuing
                )
            );
        let is_field = !has_body && self.is_field(node);
        let is_import = self.word(node) == "import";
        let mut at = node;
        loop {
            let next = (self.closers[at] as usize).max(at) + 1;
            match self.tokens[at].kind {
                Sign(OpenParen | OpenBracket | OpenBrace) if next == at + 1 => return None,
                Sign(OpenBrace) if has_body && !self.tokens[next].is_keyword(Else) => {
                    return Some(next);
                }
                Sign(Comma) if is_field => return Some(next),
                Sign(CloseBrace) if is_field => return Some(at),
                Sign(CloseParen) if !has_body => return Some(at),
                Sign(Semicolon) if !has_body && !is_field => {
                    return Some(if self.opens_for(start) { at } else { next });
                }
                Sign(Semicolon | CloseParen | CloseBracket | CloseBrace) | TokenKind::End => {
                    return None;
                }
                Sign(At) if self.is_condition(at) => return None,
                _ if !has_body && self.starts_another(next, is_import) => return None,
                _ => at = next,
            }
        }
    }

    /// Whether the token at `at` cannot continue a node that has no body: its `;` or `,` is missing.
    fn starts_another(&self, at: usize, in_import: bool) -> bool {
        use {Punct::*, TokenKind::Punct as Sign};
        let (before, token) = (self.tokens[at - 1], self.tokens[at]);
        let ends_operand = matches!(
            before.kind,
            TokenKind::Ident
                | TokenKind::Number
                | TokenKind::Keyword(Keyword::True | Keyword::False)
                | Sign(CloseParen | CloseBracket | CloseBrace | PlusPlus)
        );
        match token.kind {
            Sign(At) => true,
            TokenKind::Keyword(Keyword::True | Keyword::False) => ends_operand,
            TokenKind::Keyword(Keyword::If) => !before.is_keyword(Keyword::Break),
            TokenKind::Keyword(_) => true,
            _ if in_import && self.word(at) == "as" => false,
            _ => ends_operand && (token.is_word() || token.is(OpenBrace) || token.is(Underscore)),
        }
    }

    fn is_field(&self, node: usize) -> bool {
        self.tokens[node].is_word() && self.tokens[node + 1].is(Punct::Colon)
    }

    /// Whether `start` is the first token inside the parentheses of a `for`.
    fn opens_for(&self, start: usize) -> bool {
        start >= 2 && self.tokens[start - 2].is_keyword(Keyword::For)
    }

    fn attribute_span(&self, at: usize) -> Span {
        self.tokens[at].span.to(self.tokens[at + 1].span)
    }

    fn word(&self, at: usize) -> &str {
        &self.text[self.tokens[at].span.range()]
    }
}

/// A bracket is left open if any inside it is mismatched.
fn match_brackets(tokens: &[Token]) -> Box<[u32]> {
    use Punct::*;
    let mut closers = filled(0, tokens.len());
    let (mut open, mut next) = (Arena::default(), 0);
    while next < tokens.len() {
        let at = next;
        next += 1;
        let TokenKind::Punct(punct) = tokens[at].kind else { continue };
        let opener = match punct {
            OpenParen | OpenBracket | OpenBrace | OpenTemplate => {
                open.push(at);
                continue;
            }
            CloseParen => OpenParen,
            CloseBracket => OpenBracket,
            CloseBrace => OpenBrace,
            CloseTemplate => OpenTemplate,
            _ => continue,
        };
        match open.pop() {
            Some(start) if tokens[start].is(opener) => closers[start] = at as u32,
            _ => open.truncate(0),
        }
    }
    closers
}
