//! Defining and expanding macros.
//!
//! An expansion is pushed back in front of the input, followed by a marker that enables the macro
//! again, so chains of macros need no recursion. Only arguments recurse.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Preprocessor, macro_name};
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::lexer::{self, Kind, Token};
use crate::glsl::names::Name;
use crate::limits;

#[derive(Default)]
pub struct Macros {
    /// Indexed by name.
    slots: Vec<Slot>,
}

#[derive(Default, Clone)]
struct Slot {
    definition: Option<Rc<Definition>>,
    expanding: bool,
}

struct Definition {
    /// The number of parameters of a function-like macro.
    arity: Option<usize>,
    /// Each token, with the parameter that it names.
    body: Vec<(Token, Option<usize>)>,
    place: Place,
}

impl Definition {
    fn same_as(&self, other: &Definition) -> bool {
        let key =
            |(token, parameter): &(Token, Option<usize>)| parameter.ok_or((token.kind, token.name));
        self.arity == other.arity && self.body.iter().map(key).eq(other.body.iter().map(key))
    }
}

impl Macros {
    pub fn contains(&self, name: Name) -> bool {
        name.index() < self.slots.len() && self.slots[name.index()].definition.is_some()
    }

    pub fn remove(&mut self, name: Name) {
        if let Some(slot) = self.slots.get_mut(name.index()) {
            slot.definition = None;
        }
    }
}

/// The tokens still to be expanded.
struct Input<'a> {
    /// Results of macros, last first. They come before `text`.
    pushed: Vec<Token>,
    text: &'a [Token],
}

impl Input<'_> {
    fn next(&mut self, macros: &mut Macros) -> Option<Token> {
        while let Some(token) = self.pushed.pop() {
            match token.kind {
                Kind::End => macros.slots[token.name.index()].expanding = false,
                _ => return Some(token),
            }
        }
        let [first, rest @ ..] = self.text else { return None };
        self.text = rest;
        Some(*first)
    }
}

impl Preprocessor<'_> {
    pub(super) fn define(&mut self, line: &[Token], place: Place) -> Result<()> {
        let name = macro_name(line, place)?;
        let mut rest = &line[1..];
        let mut parameters = HashMap::new();
        let mut arity = None;
        if matches!(rest, [open, ..] if open.kind == Kind::OpenParen && open.place.start == line[0].place.end)
        {
            rest = parameter_list(&rest[1..], place, &mut parameters)?;
            arity = Some(parameters.len());
        }
        if let Some(paste) = [rest.first(), rest.last()]
            .into_iter()
            .flatten()
            .find(|token| token.kind == Kind::Paste)
        {
            return Err(Error::new(paste.place, "`##` needs a token on each side"));
        }
        let body =
            rest.iter().map(|token| (*token, parameters.get(&token.name).copied())).collect();
        let definition = Definition { arity, body, place: line[0].place };
        if self.macros.slots.len() <= name.index() {
            self.macros.slots.resize(name.index() + 1, Slot::default());
        }
        match self.macros.slots[name.index()].definition.replace(Rc::new(definition)) {
            Some(old) if !self.definition(name).same_as(&old) => {
                let message =
                    format!("the macro `{}` is defined again, differently", self.names.text(name));
                Err(Error::new(line[0].place, message)
                    .related(old.place, "first defined here")
                    .help("`#undef` it first, or guard this definition with `#ifndef`"))
            }
            _ => Ok(()),
        }
    }

    fn definition(&self, name: Name) -> Rc<Definition> {
        self.macros.slots[name.index()].definition.clone().expect("the macro is defined")
    }

    pub(super) fn expand(
        &mut self,
        text: &[Token],
        out: &mut Vec<Token>,
        depth: usize,
    ) -> Result<()> {
        let mut input = Input { pushed: Vec::new(), text };
        while let Some(mut token) = input.next(&mut self.macros) {
            if matches!(token.kind, Kind::Identifier) && !token.inert {
                if token.name.index() == self.nonuniform.index() {
                    continue;
                } else if !self.macros.contains(token.name) {
                    if let Some(value) = self.predefined(token.name, token.place) {
                        token.kind = Kind::Number;
                        token.name = self.names.intern(&value.to_string());
                    }
                } else if self.macros.slots[token.name.index()].expanding {
                    token.inert = true;
                } else if self.invoke(token, &mut input, depth)? {
                    continue;
                }
            }
            out.push(token);
        }
        Ok(())
    }

    /// Replaces a use of a macro. Returns false for a function-like one without arguments.
    fn invoke(&mut self, call: Token, input: &mut Input, depth: usize) -> Result<bool> {
        if depth >= limits::GLSL_NESTING {
            return Err(Error::limit(call.place, "nested macro arguments", limits::GLSL_NESTING));
        }
        let definition = self.definition(call.name);
        let mut arguments = Vec::new();
        let mut place = call.place;
        if let Some(arity) = definition.arity {
            match input.next(&mut self.macros) {
                Some(token) if token.kind == Kind::OpenParen => {}
                other => {
                    input.pushed.extend(other);
                    return Ok(false);
                }
            }
            place = place.to(self.arguments(call, input, &mut arguments)?);
            if arity == 0 && arguments.len() == 1 && arguments[0].is_empty() {
                arguments.clear();
            }
            if arguments.len() != arity {
                let (name, given) = (self.names.text(call.name), arguments.len());
                let message = format!("the macro `{name}` takes {arity} argument(s), not {given}");
                return Err(Error::new(place, message).related(definition.place, "defined here"));
            }
        }
        let result = self.substitute(&definition, &arguments, place, depth)?;
        self.macros.slots[call.name.index()].expanding = true;
        input.pushed.push(Token { kind: Kind::End, ..call });
        input.pushed.extend(result.into_iter().rev());
        Ok(true)
    }

    /// Collects the arguments after `(`, and returns the place of `)`.
    fn arguments(
        &mut self,
        call: Token,
        input: &mut Input,
        arguments: &mut Vec<Vec<Token>>,
    ) -> Result<Place> {
        let mut argument = Vec::new();
        let mut nesting = 0;
        while let Some(token) = input.next(&mut self.macros) {
            self.spend(1, call.place)?;
            match token.kind {
                Kind::CloseParen | Kind::Comma if nesting == 0 => {
                    arguments.push(std::mem::take(&mut argument));
                    if token.kind == Kind::CloseParen {
                        return Ok(token.place);
                    }
                    continue;
                }
                Kind::OpenParen => nesting += 1,
                Kind::CloseParen => nesting -= 1,
                _ => {}
            }
            argument.push(token);
        }
        Err(Error::new(call.place, "the arguments of this macro are never closed with `)`"))
    }

    fn substitute(
        &mut self,
        definition: &Definition,
        arguments: &[Vec<Token>],
        place: Place,
        depth: usize,
    ) -> Result<Vec<Token>> {
        let body = &definition.body;
        let is_paste = |index: usize| index < body.len() && body[index].0.kind == Kind::Paste;
        let mut result: Vec<Token> = Vec::with_capacity(body.len());
        // Where the tokens start that a following `##` may join; an empty argument has none.
        let mut operand = 0;
        for (index, &(token, parameter)) in body.iter().enumerate() {
            let start = result.len();
            let joined = index > 0 && is_paste(index - 1);
            match parameter {
                None if is_paste(index) => continue,
                None => result.push(Token { place, ..token }),
                Some(parameter) if joined || is_paste(index + 1) => {
                    result.extend_from_slice(&arguments[parameter]);
                }
                Some(parameter) => self.expand(&arguments[parameter], &mut result, depth + 1)?,
            }
            self.spend(result.len() - start + 1, place)?;
            if !joined {
                operand = start;
            } else if operand < start && start < result.len() {
                let right = result.remove(start);
                result[start - 1] = self.paste(result[start - 1], right, place)?;
            }
        }
        Ok(result)
    }

    fn paste(&mut self, left: Token, right: Token, place: Place) -> Result<Token> {
        let spelling = |token: &Token| match token.kind {
            Kind::Operator(operator) => operator.text(),
            Kind::Assign => "=",
            Kind::Bang => "!",
            Kind::Dot => ".",
            _ => self.spelling(token),
        };
        let complete = !spelling(&left).is_empty() && !spelling(&right).is_empty();
        let text = [spelling(&left), spelling(&right)].concat();
        self.spend(text.len(), place)?;
        let mut tokens = Vec::new();
        lexer::lex(&text, place.file, self.names, &mut tokens, &mut Vec::new());
        match tokens[..] {
            [token] if complete => Ok(Token { place, ..token }),
            _ => Err(Error::new(place, "`##` in this macro does not form a single token")),
        }
    }
}

/// Reads the parameters after `(`, and returns the tokens after `)`.
fn parameter_list<'a>(
    mut rest: &'a [Token],
    place: Place,
    parameters: &mut HashMap<Name, usize>,
) -> Result<&'a [Token]> {
    if matches!(rest, [close, ..] if close.kind == Kind::CloseParen) {
        return Ok(&rest[1..]);
    }
    while let [name, separator, after @ ..] = rest
        && name.kind == Kind::Identifier
        && parameters.insert(name.name, parameters.len()).is_none()
    {
        match separator.kind {
            Kind::CloseParen => return Ok(after),
            Kind::Comma => rest = after,
            _ => break,
        }
    }
    Err(Error::new(place, "the parameters of a macro are distinct names, separated by commas"))
}
