//! Steps through one level of token trees.

use crate::report::{Error, Result};
use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};

pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// Where to report that something is missing at the end.
    end: Span,
}

impl Cursor {
    /// The invisible groups around `macro_rules!` fragments are opened, so a call may come from
    /// another macro.
    pub fn new(stream: TokenStream, end: Span) -> Self {
        let mut tokens = Vec::new();
        flatten(stream, &mut tokens);
        Self { tokens, position: 0, end }
    }

    pub fn rest(&self) -> &[TokenTree] {
        &self.tokens[self.position..]
    }

    pub fn is_empty(&self) -> bool {
        self.position == self.tokens.len()
    }

    pub fn take(&mut self, count: usize) -> &[TokenTree] {
        self.position += count;
        &self.tokens[self.position - count..self.position]
    }

    pub fn eat_ident(&mut self, name: &str) -> bool {
        let found = matches!(self.rest(), [first, ..] if is_ident(first, name));
        self.position += usize::from(found);
        found
    }

    pub fn eat_punct(&mut self, punct: char) -> bool {
        let found = matches!(self.rest(), [first, ..] if is_punct(first, punct));
        self.position += usize::from(found);
        found
    }

    /// A cursor over the contents of the next token, if it has this delimiter.
    pub fn eat_group(&mut self, delimiter: Delimiter) -> Option<Cursor> {
        let inner = match self.rest() {
            [TokenTree::Group(group), ..] if group.delimiter() == delimiter => {
                Cursor::new(group.stream(), group.span_close())
            }
            _ => return None,
        };
        self.position += 1;
        Some(inner)
    }

    pub fn expect_punct(&mut self, punct: char) -> Result<()> {
        if self.eat_punct(punct) { Ok(()) } else { Err(self.expected(&format!("`{punct}`"))) }
    }

    pub fn expect_any_ident(&mut self, what: &str) -> Result<Ident> {
        let [TokenTree::Ident(ident), ..] = self.rest() else { return Err(self.expected(what)) };
        let ident = ident.clone();
        self.position += 1;
        Ok(ident)
    }

    pub fn expect_end(&self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// An error at the next token.
    pub fn expected(&self, what: &str) -> Error {
        let span = self.rest().first().map_or(self.end, TokenTree::span);
        Error::new(span, format!("expected {what}"))
    }
}

fn flatten(stream: TokenStream, tokens: &mut Vec<TokenTree>) {
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                flatten(group.stream(), tokens)
            }
            token => tokens.push(token),
        }
    }
}

pub fn is_ident(token: &TokenTree, name: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == name)
}

pub fn is_punct(token: &TokenTree, punct: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == punct)
}
