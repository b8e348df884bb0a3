//! Evaluates the condition of an `@if` or `@elif`, and finds misspelt flags.

use super::table::Table;
use super::{Errors, Fallible, expected};
use crate::base::suggest;
use crate::lang::{BinaryOp, Keyword};
use crate::limits;
use crate::source::{Diagnostic, FileId, Span};
use crate::syntax::token::{Punct, Token, TokenKind};

/// The flag whose value all those have that are not named.
const OTHERS: &str = "_";

pub struct Flags<'a> {
    given: &'a [(String, bool)],
    /// The file that is being read.
    pub file: FileId,
    /// The names that conditions have had so far.
    seen: Table<()>,
    /// The first use of each flag that took the value of [`OTHERS`].
    unnamed: Vec<(String, FileId, Span)>,
}

impl<'a> Flags<'a> {
    pub fn new(given: &'a [(String, bool)]) -> Flags<'a> {
        Flags { given, file: 0, seen: Table::default(), unnamed: Vec::new() }
    }

    /// The value of the condition in parentheses that `tokens` start with.
    pub fn evaluate(&mut self, text: &str, tokens: &[Token]) -> Fallible<bool> {
        let mut reader = Reader { flags: self, text, tokens };
        reader.expect(Punct::OpenParen)?;
        let value = reader.expression(0)?;
        reader.eat(Punct::Comma);
        reader.expect(Punct::CloseParen)?;
        Ok(value)
    }

    /// Under [`OTHERS`] a misspelt flag has a value. It shows only in that a condition's flag is not
    /// named, while one of nearly that name is and goes unused.
    pub fn report_misspelt(&self, errors: &mut Errors) {
        let names = self.given.iter().map(|(name, _)| name.as_str());
        let unused: Vec<&str> = names.filter(|name| self.seen.get(name).is_none()).collect();
        for (name, file, span) in &self.unnamed {
            if let Some(question) = suggest(name, unused.iter().copied()) {
                let message =
                    format!("the flag `{name}` is not named, but one like it is and goes unused");
                let help = format!("{question} If they are two flags, give `{name}` its own value");
                errors.add(Diagnostic::error(*span, message).with_help(help).in_file(*file));
            }
        }
    }
}

struct Reader<'a, 'f> {
    flags: &'a mut Flags<'f>,
    text: &'a str,
    /// Those that are left.
    tokens: &'a [Token],
}

impl Reader<'_, '_> {
    /// Both sides of an operator are read, so that a misspelt flag shows under every setting.
    fn expression(&mut self, depth: usize) -> Fallible<bool> {
        let mut value = self.operand(depth)?;
        let mut chained = None;
        while let TokenKind::Operator(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr)) =
            self.tokens[0].kind
        {
            let span = self.take().span;
            if *chained.get_or_insert(op) != op {
                return Err(
                    Diagnostic::error(span, "mixing `&&` and `||` needs parentheses").into()
                );
            }
            let right = self.operand(depth)?;
            value = if op == BinaryOp::LogicalAnd { value && right } else { value || right };
        }
        Ok(value)
    }

    fn operand(&mut self, depth: usize) -> Fallible<bool> {
        let mut negated = false;
        while self.eat(Punct::Bang) {
            negated = !negated;
        }
        let token = self.take();
        let value = match token.kind {
            TokenKind::Keyword(Keyword::True) => true,
            TokenKind::Keyword(Keyword::False) => false,
            TokenKind::Ident | TokenKind::Reserved => self.flag(token.span)?,
            TokenKind::Punct(Punct::OpenParen) if depth == limits::EXPRESSION_DEPTH => {
                let message = format!("expressions nest deeper than the limit of {depth}");
                return Err(Diagnostic::error(token.span, message).into());
            }
            TokenKind::Punct(Punct::OpenParen) => {
                let value = self.expression(depth + 1)?;
                self.expect(Punct::CloseParen)?;
                value
            }
            _ => return Err(self.unexpected(token, "a flag")),
        };
        Ok(value != negated)
    }

    fn flag(&mut self, span: Span) -> Fallible<bool> {
        let (name, given) = (&self.text[span.range()], self.flags.given);
        let is_first_use = self.flags.seen.claim(name, ()).is_none();
        let find = |name| given.iter().rfind(|(flag, _)| flag == name).map(|(_, value)| *value);
        if let Some(value) = find(name) {
            return Ok(value);
        } else if let Some(value) = find(OTHERS) {
            if is_first_use {
                self.flags.unnamed.push((name.to_owned(), self.flags.file, span));
            }
            return Ok(value);
        }
        let help =
            suggest(name, given.iter().map(|(flag, _)| flag.as_str())).unwrap_or_else(|| {
                format!(
                    "set it with `#[flags({name} = false)]` in the macro, or `--flag {name}=false`"
                )
            });
        Err(Diagnostic::error(span, format!("the flag `{name}` has no value"))
            .with_help(help)
            .into())
    }

    fn take(&mut self) -> Token {
        *self.tokens.split_off_first().expect("nothing is read past the end token")
    }

    fn eat(&mut self, punct: Punct) -> bool {
        self.tokens[0].is(punct) && self.take().is(punct)
    }

    fn expect(&mut self, punct: Punct) -> Fallible<()> {
        match self.eat(punct) {
            true => Ok(()),
            false => Err(self.unexpected(self.tokens[0], &format!("`{punct}`"))),
        }
    }

    fn unexpected(&self, token: Token, what: &str) -> Box<Diagnostic> {
        let note = "a condition has only flags, `true`, `false`, `!`, `&&`, `||` and parentheses";
        expected(self.text, token, what).with_note(note).into()
    }
}
