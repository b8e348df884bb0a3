//! Statements.

use std::collections::HashSet;

use super::Front;
use super::words::{Keyword, Word};
use crate::glsl::Stage;
use crate::glsl::error::{Error, Result};
use crate::glsl::lexer::Kind;
use crate::glsl::tree::{Block, Clause, ExprId, Statement, StatementKind};
use crate::glsl::types::{Scalar, Type};

impl Front<'_> {
    /// The statements after `{`, in the current scope, and the `}`.
    pub(super) fn statements_until_brace(&mut self) -> Result<Block> {
        let mut block = Vec::new();
        while !self.eat(Kind::CloseBrace) {
            self.statement(&mut block)?;
        }
        Ok(block)
    }

    /// A statement in a scope of its own, without its braces if it has any.
    fn body(&mut self) -> Result<Block> {
        self.nest()?;
        let scope = self.open_scope();
        let mut block = Vec::new();
        if self.eat(Kind::OpenBrace) {
            block = self.statements_until_brace()?;
        } else {
            self.statement(&mut block)?;
        }
        self.close_scope(scope);
        self.nesting -= 1;
        Ok(block)
    }

    fn loop_body(&mut self) -> Result<Block> {
        self.needs.loops = true;
        let outer = std::mem::replace(&mut self.body.in_loop, true);
        let block = self.body()?;
        self.body.in_loop = outer;
        Ok(block)
    }

    fn statement(&mut self, block: &mut Block) -> Result<()> {
        self.skip_attributes()?;
        let start = self.place();
        let kind = match self.word() {
            Word::Keyword(Keyword::Precision) => return self.precision_statement().map(drop),
            Word::Keyword(Keyword::Struct | Keyword::True | Keyword::False) => {
                return self.simple_statement(block);
            }
            Word::Keyword(keyword) => self.control(keyword)?,
            _ if self.sees(Kind::OpenBrace) => StatementKind::Block(self.body()?),
            Word::Identifier if let Some(is_demote) = self.is_fragment_jump() => {
                self.require_stage(Stage::Fragment, "this statement", start)?;
                self.note_effect();
                self.at += 2;
                if is_demote { StatementKind::Demote } else { StatementKind::Discard }
            }
            _ if self.sees(Kind::End) => return Err(self.expected("`}`")),
            _ => return self.simple_statement(block),
        };
        self.needs.discards |= matches!(kind, StatementKind::Discard);
        block.push(Statement { kind, place: self.since(start) });
        Ok(())
    }

    /// `Some(true)` at `demote;`, and `Some(false)` at `terminateInvocation;`.
    fn is_fragment_jump(&self) -> Option<bool> {
        match self.kind_ahead(1) {
            Kind::Semicolon => match self.text(self.tokens[self.at].name) {
                "demote" => Some(true),
                "terminateInvocation" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    /// `[[unroll]]` and its kin are hints.
    fn skip_attributes(&mut self) -> Result<()> {
        while self.sees(Kind::OpenBracket) && self.kind_ahead(1) == Kind::OpenBracket {
            while !self.sees(Kind::CloseBracket) && !self.sees(Kind::End) {
                self.at += 1;
            }
            self.expect(Kind::CloseBracket, "`]]`")?;
            self.expect(Kind::CloseBracket, "`]]`")?;
        }
        Ok(())
    }

    /// A declaration, an expression or nothing, and its `;`.
    fn simple_statement(&mut self, block: &mut Block) -> Result<()> {
        let start = self.place();
        if self.starts_declaration()? {
            let written = self.qualifiers()?;
            let ty = self.type_specifier()?;
            if self.sees(Kind::Identifier) && self.kind_ahead(1) == Kind::OpenParen {
                let construct = "declaring a function inside another";
                return Err(Error::unsupported(self.place(), construct).help("move it outside"));
            }
            return self.declarators(&written, ty, start, block);
        }
        if !self.sees(Kind::Semicolon) {
            let expr = self.expression()?;
            block.push(Statement {
                kind: StatementKind::Expression(expr),
                place: self.since(start),
            });
        }
        self.expect(Kind::Semicolon, "`;`")
    }

    fn starts_declaration(&mut self) -> Result<bool> {
        if matches!(self.word(), Word::Qualifier | Word::Keyword(Keyword::Struct)) {
            return Ok(true);
        }
        if self.type_name()?.is_none() {
            // Two names in a row are a declaration with an unknown type.
            let unknown = |name: usize| matches!(self.bindings[name].meaning, super::Meaning::None);
            let two_names = self.sees(Kind::Identifier) && self.kind_ahead(1) == Kind::Identifier;
            return Ok(two_names && unknown(self.tokens[self.at].name.index()));
        }
        // A type starts a constructor if `(` follows its dimensions.
        let (mut distance, mut open) = (1, 0);
        loop {
            match self.kind_ahead(distance) {
                Kind::OpenBracket => open += 1,
                Kind::CloseBracket if open > 0 => open -= 1,
                kind if open == 0 || kind == Kind::End => return Ok(kind != Kind::OpenParen),
                _ => {}
            }
            distance += 1;
        }
    }

    fn control(&mut self, keyword: Keyword) -> Result<StatementKind> {
        let place = self.place();
        self.at += 1;
        let kind = match keyword {
            Keyword::If => return self.if_statement(),
            Keyword::Switch => return self.switch(),
            Keyword::For => return self.for_loop(),
            Keyword::While => {
                self.refuse_declaration(1)?;
                let condition = Some(self.condition()?);
                return Ok(StatementKind::Loop {
                    start: Vec::new(),
                    condition,
                    step: None,
                    body: self.loop_body()?,
                });
            }
            Keyword::Do => {
                let body = self.loop_body()?;
                if !self.eat_keyword(Keyword::While) {
                    return Err(self.expected("`while`"));
                }
                StatementKind::DoWhile(body, self.condition()?)
            }
            Keyword::Return => self.return_statement()?,
            Keyword::Break if self.body.in_loop || !self.body.clauses.is_empty() => {
                StatementKind::Break
            }
            Keyword::Break => {
                return Err(Error::new(place, "`break` must be inside a loop or a `switch`"));
            }
            Keyword::Continue if self.body.in_loop => StatementKind::Continue,
            Keyword::Continue => return Err(Error::new(place, "`continue` must be inside a loop")),
            Keyword::Discard => {
                self.require_stage(Stage::Fragment, "`discard`", place)?;
                self.note_effect();
                StatementKind::Discard
            }
            Keyword::Else => return Err(Error::new(place, "this `else` follows no `if`")),
            _ => return Err(Error::new(place, "a case label must be directly inside a `switch`")),
        };
        self.expect(Kind::Semicolon, "`;`")?;
        Ok(kind)
    }

    fn refuse_declaration(&mut self, distance: usize) -> Result<()> {
        if self.kind_ahead(distance + 1) == Kind::Identifier
            && matches!(self.word_at(self.at + distance), Word::Type(_))
        {
            return Err(Error::unsupported(
                self.tokens[self.at + distance].place,
                "a declaration as the condition of a loop",
            ));
        }
        Ok(())
    }

    fn parenthesised(&mut self) -> Result<ExprId> {
        self.expect(Kind::OpenParen, "`(`")?;
        let expr = self.expression()?;
        self.expect(Kind::CloseParen, "`)`")?;
        Ok(expr)
    }

    fn condition(&mut self) -> Result<ExprId> {
        let expr = self.parenthesised()?;
        self.convert(expr, Type::BOOL)
    }

    fn if_statement(&mut self) -> Result<StatementKind> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.condition()?, self.body()?));
            if !self.eat_keyword(Keyword::Else) {
                return Ok(StatementKind::If(arms, None));
            }
            if !self.eat_keyword(Keyword::If) {
                return Ok(StatementKind::If(arms, Some(self.body()?)));
            }
        }
    }

    fn for_loop(&mut self) -> Result<StatementKind> {
        self.expect(Kind::OpenParen, "`(`")?;
        let scope = self.open_scope();
        let mut start = Vec::new();
        self.simple_statement(&mut start)?;
        let mut condition = None;
        if !self.sees(Kind::Semicolon) {
            self.refuse_declaration(0)?;
            let expr = self.expression()?;
            condition = Some(self.convert(expr, Type::BOOL)?);
        }
        self.expect(Kind::Semicolon, "`;`")?;
        let step = if self.sees(Kind::CloseParen) { None } else { Some(self.expression()?) };
        self.expect(Kind::CloseParen, "`)`")?;
        let body = self.loop_body()?;
        self.close_scope(scope);
        Ok(StatementKind::Loop { start, condition, step, body })
    }

    fn return_statement(&mut self) -> Result<StatementKind> {
        let keyword = self.tokens[self.at - 1].place;
        let result = self.body.function.map_or(Type::Void, |id| self.program.functions[id].result);
        if !self.sees(Kind::Semicolon) {
            let value = self.expression()?;
            return Ok(StatementKind::Return(Some(self.convert(value, result)?)));
        }
        if result != Type::Void {
            let message =
                format!("this function must return a `{}`", self.program.describe(result));
            return Err(Error::new(keyword, message));
        }
        Ok(StatementKind::Return(None))
    }

    fn switch(&mut self) -> Result<StatementKind> {
        let selector = self.parenthesised()?;
        if !matches!(self.ty(selector), Type::INT | Type::UINT) {
            let message = format!(
                "a `switch` needs an `int` or a `uint`, found `{}`",
                self.describe(selector)
            );
            return Err(Error::new(self.place_of(selector), message));
        }
        self.expect(Kind::OpenBrace, "`{`")?;
        self.nest()?;
        let scope = self.open_scope();
        let outer = self.body.clauses.len();
        let mut clauses: Vec<Clause> = Vec::new();
        let mut seen = HashSet::new();
        while !self.eat(Kind::CloseBrace) {
            let is_label = matches!(self.word(), Word::Keyword(Keyword::Case | Keyword::Default));
            match clauses.last_mut() {
                Some(clause) if !is_label => self.statement(&mut clause.body)?,
                Some(clause) if clause.body.is_empty() => {
                    self.label(selector, clause, &mut seen)?
                }
                _ if is_label => {
                    self.clauses += 1;
                    self.body.clauses.truncate(outer);
                    self.body.clauses.push((self.clauses, self.scope));
                    clauses.push(Clause::default());
                }
                _ => return Err(self.expected("`case` or `default`")),
            }
        }
        self.body.clauses.truncate(outer);
        self.close_scope(scope);
        self.nesting -= 1;
        Ok(StatementKind::Switch(selector, clauses))
    }

    fn label(
        &mut self,
        selector: ExprId,
        clause: &mut Clause,
        seen: &mut HashSet<Option<u32>>,
    ) -> Result<()> {
        let start = self.place();
        let mut bits = None;
        if self.eat_keyword(Keyword::Case) {
            let mut label = self.conditional()?;
            let value = self.constant_integer(label, "a case label")?;
            if self.ty(label) != self.ty(selector) || self.flags(label) != 0 {
                let scalar =
                    if self.ty(selector) == Type::INT { Scalar::Int } else { Scalar::Uint };
                label = self.program.number(scalar, value, start);
            }
            clause.labels.push(label);
            bits = Some(value as u32);
        } else {
            self.at += 1;
            clause.is_default = true;
        }
        if !seen.insert(bits) {
            return Err(Error::new(self.since(start), "this label appears twice in the `switch`"));
        }
        self.expect(Kind::Colon, "`:`")
    }
}
