//! The grammar of expressions, with literals and names.

use super::words::{Keyword, Word};
use super::{Front, Meaning};
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{self, Kind, Operator};
use crate::glsl::names::Name;
use crate::glsl::tree::{ExprId, ExprKind, flag, usage};
use crate::glsl::types::{Scalar, Type};
use crate::glsl::value::Number;
use crate::limits;

/// Makes a call of its arguments and its place.
type Finish<'a, Parser> = &'a mut dyn FnMut(&mut Parser, &[ExprId], Place) -> Result<ExprId>;

impl Front<'_> {
    pub(super) fn expression(&mut self) -> Result<ExprId> {
        let first = self.assignment()?;
        if !self.sees(Kind::Comma) {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat(Kind::Comma) {
            parts.push(self.assignment()?);
        }
        let (ty, place) = (self.ty(parts[parts.len() - 1]), self.since(self.place_of(first)));
        self.require_value_type(ty, place)?;
        let kind = ExprKind::Sequence(self.program.arguments.extend(&parts));
        Ok(self.program.add(kind, ty, flag::DYNAMIC | flag::STATEMENTS, &parts, place))
    }

    pub(super) fn assignment(&mut self) -> Result<ExprId> {
        let target = self.conditional()?;
        let operator = match self.kind() {
            Kind::Assign => None,
            Kind::Compound(operator) => Some(operator),
            _ => return Ok(target),
        };
        self.at += 1;
        self.nest()?;
        let value = self.assignment()?;
        self.nesting -= 1;
        self.assign(target, operator, value, self.since(self.place_of(target)))
    }

    pub(super) fn conditional(&mut self) -> Result<ExprId> {
        self.nest()?;
        let mut expr = self.binary_chain(1)?;
        if let Kind::Question = self.kind() {
            self.at += 1;
            let accept = self.expression()?;
            self.expect(Kind::Colon, "`:`")?;
            let reject = self.assignment()?;
            expr = self.choose(expr, accept, reject)?;
        }
        self.nesting -= 1;
        self.shallow(expr)
    }

    /// Keeps the depth of the tree, and with it all later recursion, under the limit.
    fn shallow(&self, expr: ExprId) -> Result<ExprId> {
        if self.program.exprs[expr].depth as usize > limits::EXPRESSION_DEPTH {
            return Err(Error::limit(
                self.place_of(expr),
                "nested operations",
                limits::EXPRESSION_DEPTH,
            ));
        }
        Ok(expr)
    }

    fn binary_chain(&mut self, precedence: u8) -> Result<ExprId> {
        let mut left = self.prefix()?;
        while let Kind::Operator(operator) = self.kind()
            && operator.precedence() >= precedence
        {
            self.at += 1;
            self.nest()?;
            let right = self.binary_chain(operator.precedence() + 1)?;
            self.nesting -= 1;
            left = self.binary(operator, left, right)?;
        }
        Ok(left)
    }

    fn prefix(&mut self) -> Result<ExprId> {
        let (kind, start) = (self.kind(), self.place());
        let (Kind::Operator(Operator::Add | Operator::Subtract)
        | Kind::Bang
        | Kind::Tilde
        | Kind::Increment
        | Kind::Decrement) = kind
        else {
            return self.postfix();
        };
        self.at += 1;
        self.nest()?;
        let operand = self.prefix()?;
        self.nesting -= 1;
        match kind {
            Kind::Increment | Kind::Decrement => self.step(operand, kind, false, self.since(start)),
            _ => self.unary(kind, operand, self.since(start)),
        }
    }

    fn postfix(&mut self) -> Result<ExprId> {
        let start = self.place();
        let mut expr = self.primary()?;
        loop {
            let kind = self.kind();
            let (Kind::Dot | Kind::OpenBracket | Kind::Increment | Kind::Decrement) = kind else {
                return Ok(expr);
            };
            self.at += 1;
            expr = match kind {
                Kind::Dot => self.selection(expr, start)?,
                Kind::OpenBracket => {
                    let index = self.expression()?;
                    self.expect(Kind::CloseBracket, "`]`")?;
                    self.index(expr, index, self.since(start))?
                }
                _ => self.step(expr, kind, true, self.since(start))?,
            };
            self.shallow(expr)?;
        }
    }

    fn primary(&mut self) -> Result<ExprId> {
        let (name, place) = (self.tokens[self.at].name, self.place());
        match self.kind() {
            Kind::Number => {
                self.at += 1;
                return self.number(name, place);
            }
            Kind::OpenParen => {
                self.at += 1;
                let inner = self.expression()?;
                self.expect(Kind::CloseParen, "`)`")?;
                self.program.exprs[inner].place = self.since(place);
                return Ok(inner);
            }
            _ => {}
        }
        if self.type_name()?.is_some() {
            let ty = self.type_specifier()?;
            return self.with_arguments(place, &mut |front, arguments, place| {
                front.construct(ty, arguments, place)
            });
        }
        let word = self.word();
        if !matches!(word, Word::Identifier | Word::Keyword(Keyword::True | Keyword::False)) {
            return Err(self.expected("an expression"));
        }
        self.at += 1;
        match (word, self.kind()) {
            (Word::Keyword(truth), _) => {
                Ok(self.program.number(Scalar::Bool, (truth == Keyword::True).into(), place))
            }
            (_, Kind::OpenParen) => {
                self.refuse_function(name, place)?;
                self.with_arguments(place, &mut |front, arguments, whole| {
                    front.call(name, arguments, place, whole)
                })
            }
            _ => self.name(name, place),
        }
    }

    /// Parses an argument list and hands it to `finish`, with the place of the whole call.
    fn with_arguments(&mut self, start: Place, finish: Finish<Self>) -> Result<ExprId> {
        self.expect(Kind::OpenParen, "`(`")?;
        let first = self.pending.len();
        while !self.eat(Kind::CloseParen) {
            if self.pending.len() > first {
                self.expect(Kind::Comma, "`,` or `)`")?;
            }
            let argument = self.assignment()?;
            self.pending.push(argument);
        }
        let mut pending = std::mem::take(&mut self.pending);
        let result = finish(self, &pending.as_slice()[first..], self.since(start));
        pending.truncate(first);
        self.pending = pending;
        result
    }

    pub(super) fn name(&mut self, name: Name, place: Place) -> Result<ExprId> {
        let binding = self.bindings[name.index()];
        let (id, member) = match binding.meaning {
            Meaning::Variable(id) => (id, None),
            Meaning::BlockMember(id, index) => (id, Some(index)),
            Meaning::None => return self.predeclared(name, place),
            _ => return Err(Error::new(place, format!("`{}` is not a variable", self.text(name)))),
        };
        self.note_usage(id, usage::USED);
        let variable = &mut self.program.variables[id];
        if variable.clause != 0 && !self.body.clauses.contains(&(variable.clause, binding.scope)) {
            variable.usage |= usage::CROSSES_CLAUSES | usage::WRITTEN;
            variable.flags |= flag::RUNTIME;
        }
        let expr = self.program.read(id, place);
        Ok(match member {
            Some(index) => self.member(expr, index, place),
            None => expr,
        })
    }

    pub(super) fn undeclared(&self, what: &str, name: Name, place: Place) -> Error {
        let text = self.text(name);
        let declared = self.tokens.iter().filter(|token| {
            token.kind == Kind::Identifier
                && !matches!(self.bindings[token.name.index()].meaning, Meaning::None)
        });
        let mut seen = std::collections::HashSet::new();
        let candidates =
            declared.filter(|token| seen.insert(token.name)).map(|token| self.text(token.name));
        Error::new(place, format!("no {what} named `{text}` is declared")).suggest(text, candidates)
    }

    fn number(&mut self, name: Name, place: Place) -> Result<ExprId> {
        let text = self.text(name);
        let hexadecimal = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
        let parsed =
            if !hexadecimal && is_float(text.as_bytes()) { float(text) } else { integer(text) };
        let Some((scalar, number)) = parsed else {
            return Err(Error::new(
                place,
                format!("`{text}` is not a valid number, or is too large for its type"),
            ));
        };
        let expr = self.program.literal(Type::vector(scalar, 1), [number.to(scalar); 4], place);
        self.program.exprs[expr].kind = ExprKind::Literal { hexadecimal };
        Ok(expr)
    }

    /// The value of a constant integer, taking specialisation constants at their defaults.
    pub(super) fn default_integer(&self, expr: ExprId, what: &str) -> Result<i128> {
        let is_integer = self
            .ty(expr)
            .lanes()
            .is_some_and(|shape| shape.is_scalar() && shape.scalar.is_integer());
        match self.program.value(expr) {
            Some(value) if is_integer => Ok(value[0].integer()),
            None if is_integer && self.flags(expr) & flag::VARYING == 0 => Err(Error::unsupported(
                self.place_of(expr),
                &format!("this constant expression as {what}"),
            )),
            _ => Err(Error::new(self.place_of(expr), format!("{what} must be a constant integer"))),
        }
    }

    pub(super) fn constant_integer(&self, expr: ExprId, what: &str) -> Result<i128> {
        if self.flags(expr) & flag::SPECIALIZED != 0 {
            return Err(Error::new(
                self.place_of(expr),
                format!("{what} cannot depend on a specialisation constant"),
            ));
        }
        self.default_integer(expr, what)
    }
}

fn is_float(text: &[u8]) -> bool {
    for byte in text {
        if let b'.' | b'e' | b'E' | b'f' | b'F' = byte {
            return true;
        }
    }
    false
}

fn float(text: &str) -> Option<(Scalar, Number)> {
    let (scalar, suffix) = match text.as_bytes() {
        [.., b'l', b'f'] | [.., b'L', b'F'] => (Scalar::Double, 2),
        [.., b'h', b'f'] | [.., b'H', b'F'] => (Scalar::Half, 2),
        [.., b'f' | b'F'] => (Scalar::Float, 1),
        _ => (Scalar::Float, 0),
    };
    Some((scalar, Number::Float(text[..text.len() - suffix].parse().ok()?)))
}

fn integer(text: &str) -> Option<(Scalar, Number)> {
    let (value, suffix) = lexer::integer(text)?;
    let scalar = match suffix.as_bytes() {
        [] if value <= u32::MAX as u64 => Scalar::Int,
        [b'u' | b'U'] if value <= u32::MAX as u64 => Scalar::Uint,
        [b'l' | b'L'] => Scalar::Int64,
        [b'u' | b'U', b'l' | b'L'] => Scalar::Uint64,
        _ => return None,
    };
    Some((scalar, Number::Integer(value.into())))
}
