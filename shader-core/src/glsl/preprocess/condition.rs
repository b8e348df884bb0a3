//! Evaluates the condition of `#if` and `#elif`.

use super::Preprocessor;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{self, Kind, Operator, Token};
use crate::glsl::names::Names;
use crate::glsl::value;
use crate::limits;

impl Preprocessor<'_> {
    pub(super) fn condition(&mut self, line: &[Token], place: Place) -> Result<bool> {
        // The operand of `defined` must not be expanded.
        let mut guarded = line.to_vec();
        for (index, token) in line.iter().enumerate() {
            if self.spelling(token) == "defined" {
                let parenthesised =
                    line.get(index + 1).is_some_and(|next| next.kind == Kind::OpenParen);
                if let Some(operand) = guarded.get_mut(index + 1 + parenthesised as usize) {
                    operand.inert = true;
                }
            }
        }
        let mut expanded = Vec::new();
        self.expand(&guarded, &mut expanded, 0)?;
        let tokens = self.resolve_defined(&expanded)?;
        let mut evaluator = Evaluator { tokens: &tokens, names: self.names, place, depth: 0 };
        let value = evaluator.binary(1, true)?;
        match evaluator.tokens.first() {
            Some(extra) => {
                Err(Error::new(extra.place, "expected an operator or the end of the condition"))
            }
            None => Ok(value != 0),
        }
    }

    fn resolve_defined(&mut self, mut rest: &[Token]) -> Result<Vec<Token>> {
        let mut resolved = Vec::new();
        while let [token, after @ ..] = rest {
            rest = after;
            if self.spelling(token) != "defined" {
                resolved.push(*token);
                continue;
            }
            let (operand, length) = match after {
                [open, name, close, ..]
                    if open.kind == Kind::OpenParen && close.kind == Kind::CloseParen =>
                {
                    (std::slice::from_ref(name), 3)
                }
                _ => (after, 1),
            };
            let defined = self.is_defined(super::macro_name(operand, token.place)?);
            let name = self.names.intern(if defined { "1" } else { "0" });
            resolved.push(Token { kind: Kind::Number, name, ..*token });
            rest = &after[length..];
        }
        Ok(resolved)
    }
}

struct Evaluator<'a> {
    tokens: &'a [Token],
    names: &'a Names,
    place: Place,
    depth: usize,
}

impl Evaluator<'_> {
    /// `needed` is false on the far side of a short circuit, where dividing by zero is harmless.
    fn binary(&mut self, precedence: u8, needed: bool) -> Result<i32> {
        let mut left = self.unary(needed)?;
        while let [Token { kind: Kind::Operator(operator), place, .. }, rest @ ..] = self.tokens
            && operator.precedence() >= precedence
        {
            self.tokens = rest;
            let decided =
                matches!((operator, left != 0), (Operator::And, false) | (Operator::Or, true));
            let right = self.binary(operator.precedence() + 1, needed && !decided)?;
            left = match value::integer_operation(*operator, left.into(), right.into()) {
                Some(result) => result as i32,
                None if needed => {
                    return Err(Error::new(*place, "this divides by zero or shifts too far"));
                }
                None => 0,
            };
        }
        Ok(left)
    }

    fn unary(&mut self, needed: bool) -> Result<i32> {
        let [token, rest @ ..] = self.tokens else {
            return Err(Error::new(self.place, "this condition is incomplete"));
        };
        self.tokens = rest;
        if self.depth >= limits::GLSL_NESTING {
            return Err(Error::limit(token.place, "levels of nesting", limits::GLSL_NESTING));
        }
        self.depth += 1;
        let value = match token.kind {
            Kind::Identifier => 0,
            Kind::Number => match lexer::integer(self.names.text(token.name)) {
                Some((value, _)) => value as i32,
                None => return Err(Error::new(token.place, "a condition can hold only integers")),
            },
            Kind::Operator(Operator::Add) => self.unary(needed)?,
            Kind::Operator(Operator::Subtract) => self.unary(needed)?.wrapping_neg(),
            Kind::Bang => (self.unary(needed)? == 0) as i32,
            Kind::Tilde => !self.unary(needed)?,
            Kind::OpenParen => {
                let value = self.binary(1, needed)?;
                let [Token { kind: Kind::CloseParen, .. }, rest @ ..] = self.tokens else {
                    return Err(Error::new(token.place, "this `(` is never closed"));
                };
                self.tokens = rest;
                value
            }
            _ => return Err(Error::new(token.place, "expected an integer or a name")),
        };
        self.depth -= 1;
        Ok(value)
    }
}
