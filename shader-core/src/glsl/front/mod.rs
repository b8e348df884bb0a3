//! Parses and types GLSL in one pass, which its rule of declaration before use allows.
//!
//! This file holds the token cursor and the scopes. An error ends the function or declaration that
//! it is in, and parsing goes on with the next function.

mod access;
mod blocks;
mod builtins;
mod calls;
mod constants;
mod constructors;
mod conversions;
mod declarations;
mod expressions;
mod functions;
mod library;
mod needs;
mod operators;
mod predeclared;
mod qualifiers;
mod statements;
mod textures;
mod words;

use std::collections::HashMap;

use super::error::{Error, Place, Result};
use super::lexer::{Kind, Token};
use super::names::Name;
use super::tree::{ExprId, Function, Length, Program, Qualifiers, Variable};
use super::types::Type;
use super::{GlslOptions, Stage};
use crate::base::{Arena, Id, filled};
use crate::limits;
use crate::source::Diagnostic;
use needs::Needs;
use words::{Keyword, Word};

/// Fills `program`, which already holds the names of `tokens`.
pub fn analyse(
    tokens: &[Token],
    program: &mut Program,
    stage: Stage,
    options: &GlslOptions,
) -> Vec<Diagnostic> {
    let count = program.names.count();
    program.exprs = Arena::with_capacity(tokens.len() / 2);
    let mut front = Front {
        tokens,
        at: 0,
        program,
        stage,
        options,
        words: filled(None, count),
        bindings: filled(
            Binding { meaning: Meaning::None, scope: 0, place: Place::default() },
            count,
        ),
        shadowed: Vec::new(),
        scope: 0,
        nesting: 0,
        pending: Arena::default(),
        body: Body::default(),
        clauses: 0,
        member_indices: HashMap::new(),
        specialized_lengths: HashMap::new(),
        block_defaults: [Qualifiers::default(); 2],
        predeclared: Vec::new(),
        needs: Needs::default(),
        function_needs: Vec::new(),
        given_constants: HashMap::new(),
        used_overrides: vec![false; options.constants.len()],
    };
    let mut errors = Vec::new();
    while !front.sees(Kind::End) && errors.len() < limits::DIAGNOSTICS {
        if let Err(error) = front.external_declaration() {
            errors.push(*error.0);
            if !front.skip_function() {
                break;
            }
        }
    }
    if errors.is_empty() {
        errors.extend(front.finish().err().map(|error| *error.0));
    }
    errors
}

struct Front<'a> {
    tokens: &'a [Token],
    at: usize,
    program: &'a mut Program,
    stage: Stage,
    options: &'a GlslOptions,
    /// What each name is to GLSL, once that was looked up.
    words: Box<[Option<Word>]>,
    /// The innermost declaration of each name.
    bindings: Box<[Binding]>,
    /// What the declarations of the open scopes replaced.
    shadowed: Vec<(Name, Binding)>,
    scope: u32,
    nesting: usize,
    /// The arguments of the calls that are being parsed.
    pending: Arena<ExprId>,
    body: Body,
    /// How many `switch` clauses have begun.
    clauses: u32,
    member_indices: HashMap<(u32, Name), u32>,
    /// Arrays that one constant sizes have the same type.
    specialized_lengths: HashMap<Id<Variable>, Length>,
    /// From `layout(...) uniform;` and `layout(...) buffer;`.
    block_defaults: [Qualifiers; 2],
    /// The `gl_` variables that have been mentioned.
    predeclared: Vec<(Name, Id<Variable>)>,
    /// Which of the caller's values have found their constant, and the one for each `constant_id`.
    used_overrides: Vec<bool>,
    given_constants: HashMap<u32, Option<usize>>,
    /// Those of the function that is being parsed, or else of the global declarations.
    needs: Needs,
    /// By function.
    function_needs: Vec<Needs>,
}

/// Where in a function the parser is.
#[derive(Default)]
struct Body {
    function: Option<Id<Function>>,
    /// The position of the opening brace.
    start: usize,
    in_loop: bool,
    /// The current clause of each open `switch`, with the scope that its statements are in.
    clauses: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
struct Binding {
    meaning: Meaning,
    scope: u32,
    place: Place,
}

#[derive(Clone, Copy)]
enum Meaning {
    None,
    Variable(Id<Variable>),
    /// A member of a block that has no instance name.
    BlockMember(Id<Variable>, u32),
    Struct(u32),
    /// The last overload.
    Function(Id<Function>),
}

impl Front<'_> {
    #[inline(always)]
    fn kind(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn kind_ahead(&self, distance: usize) -> Kind {
        self.tokens.get(self.at + distance).map_or(Kind::End, |token| token.kind)
    }

    #[inline(always)]
    fn place(&self) -> Place {
        self.tokens[self.at].place
    }

    /// From `start` to the last token that was taken.
    fn since(&self, start: Place) -> Place {
        start.to(self.tokens[self.at - 1].place)
    }

    fn sees(&self, kind: Kind) -> bool {
        self.tokens[self.at].kind == kind
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.tokens[self.at].kind == kind;
        self.at += found as usize;
        found
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> Error {
        let token = self.tokens[self.at];
        let found = match token.kind {
            Kind::Invalid => {
                return Error::new(token.place, "this character cannot appear in GLSL");
            }
            Kind::End => ", but the file ends".into(),
            Kind::Identifier | Kind::Number => format!(", found `{}`", self.text(token.name)),
            _ => String::new(),
        };
        // What is missing at the end of a line is best shown there.
        let missing = wanted.starts_with('`') && token.starts_line && self.at > 0;
        Error::new(
            self.tokens[self.at - missing as usize].place,
            format!("expected {wanted}{found}"),
        )
    }

    fn text(&self, name: Name) -> &str {
        self.program.names.text(name)
    }

    /// What the token at `position` is, if it is an identifier.
    fn word_at(&mut self, position: usize) -> Word {
        let token = &self.tokens[position];
        if !matches!(token.kind, Kind::Identifier) {
            return Word::Other;
        }
        if let Some(word) = self.words[token.name.index()] {
            return word;
        }
        let word = Word::of(self.program.names.text(token.name));
        self.words[token.name.index()] = Some(word);
        word
    }

    fn word(&mut self) -> Word {
        self.word_at(self.at)
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = matches!(self.word(), Word::Keyword(seen) if seen == keyword);
        self.at += found as usize;
        found
    }

    fn identifier(&mut self) -> Result<(Name, Place)> {
        if !matches!(self.word(), Word::Identifier) {
            return Err(self.expected("a name"));
        }
        self.at += 1;
        Ok((self.tokens[self.at - 1].name, self.tokens[self.at - 1].place))
    }

    /// Counts a level of recursion; the caller takes it off again when it succeeds.
    fn nest(&mut self) -> Result<()> {
        self.nesting += 1;
        if self.nesting > limits::GLSL_NESTING {
            return Err(Error::limit(self.place(), "levels of nesting", limits::GLSL_NESTING));
        }
        Ok(())
    }

    fn open_scope(&mut self) -> usize {
        self.scope += 1;
        self.shadowed.len()
    }

    fn close_scope(&mut self, mark: usize) {
        self.scope -= 1;
        while self.shadowed.len() > mark
            && let Some((name, binding)) = self.shadowed.pop()
        {
            self.bindings[name.index()] = binding;
        }
    }

    fn declare(&mut self, name: Name, meaning: Meaning, place: Place) -> Result<()> {
        let old = self.bindings[name.index()];
        if old.scope == self.scope && !matches!(old.meaning, Meaning::None) {
            return Err(Error::new(
                place,
                format!("`{}` is already declared in this scope", self.text(name)),
            )
            .related(old.place, "first declared here"));
        }
        if let [b'g', b'l', b'_', ..] = self.text(name).as_bytes() {
            return Err(Error::new(place, "names that start with `gl_` are reserved"));
        }
        if self.scope > 0 {
            self.shadowed.push((name, old));
        }
        self.bindings[name.index()] = Binding { meaning, scope: self.scope, place };
        Ok(())
    }

    #[inline(always)]
    fn ty(&self, id: ExprId) -> Type {
        self.program.exprs[id].ty
    }

    #[inline(always)]
    fn flags(&self, id: ExprId) -> u8 {
        self.program.exprs[id].flags
    }

    #[inline(always)]
    fn place_of(&self, id: ExprId) -> Place {
        self.program.exprs[id].place
    }

    fn describe(&self, id: ExprId) -> String {
        self.program.describe(self.ty(id))
    }

    /// After an error, moves past the function that it is in. Returns false if it is in none.
    fn skip_function(&mut self) -> bool {
        let Body { function: Some(_), start, .. } = std::mem::take(&mut self.body) else {
            return false;
        };
        (self.scope, self.nesting, self.at) = (1, 0, start + 1);
        self.close_scope(0);
        let mut open = 1;
        while open > 0 && !self.sees(Kind::End) {
            open += self.sees(Kind::OpenBrace) as i32 - self.sees(Kind::CloseBrace) as i32;
            self.at += 1;
        }
        true
    }
}
