//! Shortens valid WGSL text: its names, and the space between its tokens.

use super::{Edit, apply};
use crate::base::filled;
use crate::lang::{Names, WORDS};

use crate::source::Span;
use crate::syntax::ast::{Ast, Decl, DeclKind, ExprKind, Ident};
use crate::syntax::token::{Punct, Token, TokenKind};
use crate::syntax::{lexer::tokenize, parse};
use crate::types::Types;
use std::collections::HashSet;

/// The text without comments, and with a space only where two tokens would run together.
pub fn squeeze(text: &str) -> String {
    let is_wordy = |token: &Token| {
        token.is_word() || token.is(Punct::Underscore) || matches!(token.kind, TokenKind::Number)
    };
    let tokens = tokenize(text, &mut Names::default());
    let mut out = text[tokens.at(0).span.range()].to_owned();
    for pair in tokens.as_slice().windows(2) {
        let word = &text[pair[1].span.range()];
        let would_join = match (out.as_bytes().last(), word.as_bytes().first()) {
            _ if pair[0].is(Punct::CloseTemplate) && pair[1].is(Punct::CloseTemplate) => false,
            (Some(b'/'), Some(b'*')) | (Some(b'>'), Some(b'=')) => true,
            (Some(last @ (b'+' | b'-' | b'&' | b'|' | b'<' | b'>' | b'=')), Some(first)) => {
                last == first
            }
            _ => is_wordy(&pair[0]) && is_wordy(&pair[1]),
        };
        if would_join {
            out.push(' ');
        }
        out += word;
    }
    out
}

/// The text with short names, and the old and new name of each module-scope declaration.
pub fn rename(text: &str, types: &Types) -> (String, Vec<(String, String)>) {
    let (ast, _) = parse(text);
    let decls = ast.decls.as_slice();
    let mut renamer = Renamer { text, ast: &ast, pool: Pool::default(), edits: Vec::new() };
    let (renamable, kept): (Vec<&Decl>, Vec<&Decl>) =
        decls.iter().partition(|decl| !keeps_name(&ast, decl));
    let mut globals = filled(None, ast.names.count());
    for (number, decl) in renamable.iter().enumerate() {
        globals[decl.name.symbol.index()] = Some(number);
    }
    let free = ast.uses.as_slice().iter().filter(|name| globals[name.symbol.index()].is_none());
    let taken = free.chain(kept.iter().map(|decl| &decl.name)).map(|name| &text[name.span.range()]);
    renamer.pool.taken.extend(taken.chain(WORDS.iter().map(|word| word.0)));
    renamer.members(types);
    let mut renamed = Vec::new();
    for (number, decl) in renamable.iter().enumerate() {
        renamer.replace(decl.name.span, number);
        renamed
            .push((text[decl.name.span.range()].to_owned(), renamer.pool.get(number).to_owned()));
    }
    for decl in decls {
        renamer.body(decl, &globals);
    }
    (apply(text, renamer.edits), renamed)
}

fn keeps_name(ast: &Ast, decl: &Decl) -> bool {
    matches!(decl.kind, DeclKind::Override(_) | DeclKind::ConstAssert(_))
        || ast.is_entry_point(decl)
}

struct Renamer<'a> {
    text: &'a str,
    ast: &'a Ast,
    pool: Pool<'a>,
    edits: Vec<Edit>,
}

impl Renamer<'_> {
    /// Members are renamed by spelling alone, so one that is spelt like a swizzle or a member of a
    /// predeclared struct stays.
    fn members(&mut self, types: &Types) {
        let ast = self.ast;
        let predeclared = types.structs.iter().filter(|declared| declared.span == Span::default());
        let members = predeclared.flat_map(|declared| &declared.members);
        let fixed: Vec<&str> = members
            .filter_map(|member| WORDS.get(member.name.index()))
            .map(|word| word.0)
            .collect();
        let (mut numbers, mut count) = (filled(None, ast.names.count()), 0);
        let mut places: Vec<Ident> = Vec::new();
        for decl in ast.decls.as_slice() {
            let DeclKind::Struct(fields) = decl.kind else { continue };
            for field in &ast.fields[fields] {
                let (name, number) =
                    (&self.text[field.name.span.range()], &mut numbers[field.name.symbol.index()]);
                if number.is_none() && !is_like_swizzle(name) && !fixed.contains(&name) {
                    while is_like_swizzle(self.pool.get(count))
                        || fixed.contains(&self.pool.get(count))
                    {
                        count += 1;
                    }
                    (*number, count) = (Some(count), count + 1);
                }
                places.push(field.name);
            }
        }
        for expr in ast.exprs.as_slice() {
            places.extend(expr.member_name());
        }
        for name in places {
            if let Some(number) = numbers[name.symbol.index()] {
                self.replace(name.span, number);
            }
        }
    }

    /// A function's locals take the first names that it does not use for something else.
    fn body(&mut self, decl: &Decl, globals: &[Option<usize>]) {
        let ast = self.ast;
        let (mut locals, mut first_local) = (Vec::new(), 0);
        if let DeclKind::Function(function) = decl.kind {
            let used: HashSet<usize> = ast.uses[decl.uses]
                .iter()
                .filter_map(|name| globals[name.symbol.index()])
                .collect();
            locals
                .extend((0..).filter(|number| !used.contains(number)).take(function.locals.len()));
            first_local = function.locals.start as usize;
            for (local, &number) in ast.locals[function.locals].iter().zip(&locals) {
                self.replace(local.name.span, number);
            }
        }
        for expr in &ast.exprs[decl.exprs] {
            match expr.kind {
                ExprKind::Local(local) => {
                    self.replace(expr.span, locals[local.index() - first_local])
                }
                // A declared name has no template list, so its span is the node's.
                ExprKind::Name { symbol, .. } if let Some(number) = globals[symbol.index()] => {
                    self.replace(expr.span, number)
                }
                _ => {}
            }
        }
    }

    fn replace(&mut self, span: Span, number: usize) {
        self.edits.push((span, self.pool.get(number).to_owned()));
    }
}

fn is_like_swizzle(name: &str) -> bool {
    name.len() <= 4 && name.bytes().all(|letter| b"xyzwrgba".contains(&letter))
}

/// The names that are free to use, shortest first.
#[derive(Default)]
struct Pool<'a> {
    taken: HashSet<&'a str>,
    names: Vec<String>,
    tried: usize,
}

impl Pool<'_> {
    fn get(&mut self, number: usize) -> &str {
        const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        while self.names.len() <= number {
            self.tried += 1;
            let (mut name, mut rest) = (String::new(), self.tried);
            while rest > 0 {
                name.push(LETTERS[(rest - 1) % LETTERS.len()] as char);
                rest = (rest - 1) / LETTERS.len();
            }
            if !self.taken.contains(&*name) {
                self.names.push(name);
            }
        }
        &self.names[number]
    }
}
