//! Reports syntax errors, and finds where to go on after one.

use super::Parser;
use crate::base::BitSet;
use crate::lang::Keyword;
use crate::limits;
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::token::{Punct, TokenKind};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn is_stuck(&self) -> bool {
        self.stuck_at.is_some()
    }

    /// Reports a fault that does not stop the parse.
    #[cold]
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        // Errors have room of their own, so that warnings cannot crowd them out.
        let room = limits::DIAGNOSTICS * if diagnostic.severity == Severity::Error { 2 } else { 1 };
        if !self.is_stuck() && self.diagnostics.len() < room {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports an error and gets stuck.
    #[cold]
    pub(super) fn fail(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.stuck_at.get_or_insert(self.position);
        self.seek(self.tokens.len() - 1);
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) {
        if self.is_stuck() {
            return;
        }
        let span = self.token.span;
        let found = self.text(span);
        let message = match self.token.kind {
            TokenKind::UnclosedComment => "this comment is never closed".to_owned(),
            TokenKind::Invalid => match found.chars().next() {
                Some(graphic @ '!'..='~') => format!("unexpected character `{graphic}`"),
                other => format!("unexpected character U+{:04X}", other.map_or(0, u32::from)),
            },
            TokenKind::End => format!("expected {what}, found the end of the shader"),
            _ => format!("expected {what}, found `{found}`"),
        };
        let span = if self.at_end() { self.after_previous() } else { span };
        self.fail(Diagnostic::error(span, message).with_optional_help(self.advice()));
    }

    /// A `;` that is missing at the end of a line is taken as read.
    #[cold]
    pub(super) fn missing(&mut self, punct: Punct) {
        if punct == Punct::Semicolon
            && !self.is_stuck()
            && (self.starts_line() || self.token.is(Punct::CloseBrace))
        {
            let error =
                Diagnostic::error(self.after_previous(), "expected `;`").with_label("add `;` here");
            return self.report(error);
        }
        if punct == Punct::OpenBrace
            && self.block_depth > 0
            && self.token.is_word()
            && self.advice().is_none()
        {
            let message = format!("expected `{{`, found `{}`", self.text(self.token.span));
            let help = "a body needs braces, even if it is one statement";
            return self.fail(Diagnostic::error(self.token.span, message).with_help(help));
        }
        self.expected(&format!("`{punct}`"));
    }

    #[cold]
    pub(super) fn not_a_name(&mut self, what: &str) {
        let (span, word) = (self.token.span, self.text(self.token.span));
        let message = match self.token.kind {
            TokenKind::Reserved if word.starts_with("__") => {
                format!("the name `{word}` starts with two underscores")
            }
            TokenKind::Reserved => format!("`{word}` is a reserved word"),
            TokenKind::Keyword(_) if self.peek(1).is_word() => return self.expected(what),
            TokenKind::Keyword(_) if what.ends_with("name") => format!("`{word}` is a keyword"),
            _ => return self.expected(what),
        };
        let rename = format!("choose another name, such as `{}_`", word.trim_start_matches('_'));
        self.fail(Diagnostic::error(span, message).with_help(self.advice().unwrap_or(rename)));
    }

    pub(super) fn starts_line(&self) -> bool {
        let gap = Span { start: self.previous_end, end: self.token.span.start };
        self.at_end() || self.text(gap).contains(['\n', '\r'])
    }

    pub(super) fn after_previous(&self) -> Span {
        Span { start: self.previous_end, end: self.previous_end }
    }

    /// Skips the rest of the statement that began at `start`. Stays stuck if the function seems to
    /// have ended, or the parser has given up.
    #[cold]
    pub(super) fn skip_statement(&mut self, start: usize) {
        self.has_gaps = true;
        if self.diagnostics.len() >= 2 * limits::DIAGNOSTICS {
            return;
        }
        let is_for = self.tokens.at(start).is_keyword(Keyword::For);
        let error = self.stuck_at.expect("called when stuck");
        let mut braces = 0;
        for position in start.. {
            let token = self.tokens.at(position);
            match token.kind {
                TokenKind::End | TokenKind::Keyword(Keyword::Fn | Keyword::Struct)
                    if position >= error =>
                {
                    self.stuck_at = Some(position);
                    return;
                }
                TokenKind::Punct(Punct::OpenBrace) => braces += 1,
                TokenKind::Punct(Punct::CloseBrace) if braces == 0 => return self.resume(position),
                TokenKind::Punct(Punct::CloseBrace) => braces -= 1,
                _ => {}
            }
            let ends_block = token.is(Punct::CloseBrace)
                && !self.tokens.at(position + 1).is_keyword(Keyword::Else);
            if braces == 0
                && position >= error
                && (ends_block || self.ends_statement(position) && !is_for)
            {
                return self.resume(position + 1);
            }
        }
    }

    /// Whether this is a `;`, other than that of Rust's `[T; N]`.
    fn ends_statement(&self, position: usize) -> bool {
        let after_next = self.tokens.at((position + 2).min(self.tokens.len() - 1));
        self.tokens.at(position).is(Punct::Semicolon) && !after_next.is(Punct::CloseBracket)
    }

    /// Skips to the next thing that can only start a module-scope declaration.
    #[cold]
    pub(super) fn skip_declaration(&mut self, start: usize) {
        if self.diagnostics.len() >= 2 * limits::DIAGNOSTICS {
            return self.resume(self.tokens.len() - 1);
        }
        let error = self.stuck_at.expect("called when stuck");
        let (mut braces, mut attributes_start) = (0usize, None);
        // Without its attributes an entry point would only give more errors, so it goes with them.
        let mut in_attributes = self.tokens.at(start).is(Punct::At);
        for position in start.. {
            let kind = self.tokens.at(position).kind;
            let starts_declaration = match kind {
                TokenKind::End => return self.resume(position),
                TokenKind::Keyword(
                    Keyword::Fn | Keyword::Struct | Keyword::Override | Keyword::Alias,
                ) => true,
                TokenKind::Keyword(Keyword::Var | Keyword::Const | Keyword::ConstAssert) => {
                    braces == 0
                }
                _ => false,
            };
            let is_own_head = starts_declaration && std::mem::take(&mut in_attributes);
            in_attributes &= position == error
                || !matches!(kind, TokenKind::Punct(Punct::Semicolon | Punct::CloseBrace));
            if starts_declaration && !is_own_head && position >= error && position > start {
                // Attributes that belong to the broken part are left with it.
                let attributes_start = attributes_start.filter(|&first| first >= error);
                return self.resume(attributes_start.unwrap_or(position));
            }
            match kind {
                TokenKind::Punct(Punct::At) => {
                    attributes_start = attributes_start.or(Some(position))
                }
                TokenKind::Keyword(Keyword::Fn) if self.lacks_open_brace(position) => braces += 1,
                TokenKind::Punct(Punct::OpenBrace) => braces += 1,
                TokenKind::Punct(Punct::CloseBrace) => {
                    (braces, attributes_start) = (braces.saturating_sub(1), None)
                }
                TokenKind::Punct(Punct::Semicolon) => attributes_start = None,
                _ => {}
            }
        }
    }

    /// Whether the function whose `fn` is at `start` ends with a `}` that closes nothing.
    fn lacks_open_brace(&self, start: usize) -> bool {
        let mut braces = 0;
        for token in &self.tokens.as_slice()[start + 1..] {
            match token.kind {
                TokenKind::Keyword(Keyword::Fn | Keyword::Struct) => break,
                TokenKind::Punct(Punct::OpenBrace) => braces += 1,
                TokenKind::Punct(Punct::CloseBrace) if braces == 0 => return true,
                TokenKind::Punct(Punct::CloseBrace) => braces -= 1,
                _ => {}
            }
        }
        false
    }

    /// Notes the names that the text skipped since `start` seems to declare.
    #[cold]
    pub(super) fn note_skipped_names(&mut self, start: usize) {
        if self.is_stuck() {
            return;
        }
        let names =
            self.ast.maybe_declared.get_or_insert_with(|| BitSet::new(self.ast.names.count()));
        for pair in self.tokens.as_slice()[start..=self.position].windows(2) {
            if matches!(pair[0].kind, TokenKind::Ident)
                && (pair[1].is(Punct::Colon) || pair[1].is(Punct::Assign))
            {
                names.insert(pair[0].symbol.index());
            }
        }
    }

    fn resume(&mut self, position: usize) {
        self.stuck_at = None;
        self.previous_end = self.tokens.at(position.saturating_sub(1)).span.end;
        self.seek(position);
    }
}
