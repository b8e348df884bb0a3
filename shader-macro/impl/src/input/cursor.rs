//! Steps through one level of token trees.

use crate::report::{Error, Result};
use proc_macro::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

pub struct Cursor {
    tokens: Vec<TokenTree>,
    position: usize,
    /// Where to report that something is missing at the end.
    end: Span,
}

/// Parses one item of a list.
pub type Step<'a> = dyn FnMut(&mut Cursor) -> Result<()> + 'a;

impl Cursor {
    pub fn new(stream: TokenStream, end: Span) -> Self {
        Self { tokens: flatten(stream), position: 0, end }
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

    /// Parses all that is left as a list, which may end in a comma.
    pub fn each_between_commas(&mut self, step: &mut Step<'_>) -> Result<()> {
        while !self.is_empty() {
            step(self)?;
            if !self.is_empty() {
                self.expect_punct(',')?;
            }
        }
        Ok(())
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

/// One level of tokens. The invisible groups around `macro_rules!` fragments are opened, so a call
/// may come from another macro. One that holds an operation becomes parentheses instead: with
/// `1 + 2` for `$size`, `$size * 3` is 9, as in Rust.
pub fn flatten(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(fragment) if fragment.delimiter() == Delimiter::None => {
                let mut inner = flatten(fragment.stream());
                if is_operation(&inner) {
                    let mut group = Group::new(Delimiter::Parenthesis, fragment.stream());
                    group.set_span(fragment.span());
                    inner = vec![group.into()];
                }
                tokens.append(&mut inner);
            }
            token => tokens.push(token),
        }
    }
    tokens
}

/// Whether a fragment has a binary operator, and is no statement or item. `<` and `>` do not count,
/// since they may be those of a type.
fn is_operation(tokens: &[TokenTree]) -> bool {
    let (mut has_operator, mut in_comparison) = (false, false);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(block) if block.delimiter() == Delimiter::Brace => return false,
            TokenTree::Punct(punct) => {
                let character = punct.as_char();
                let starts_comparison = "=!<>".contains(character)
                    && punct.spacing() == Spacing::Joint
                    && tokens.get(index + 1).is_some_and(|next| is_punct(next, '='));
                if character == '=' && !in_comparison && !starts_comparison {
                    return false;
                }
                has_operator |= index > 0 && "+-*/%&|^".contains(character);
                in_comparison = starts_comparison;
            }
            _ => {}
        }
    }
    has_operator && !is_ident(&tokens[0], "return")
}

pub fn is_ident(token: &TokenTree, name: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == name)
}

pub fn is_punct(token: &TokenTree, punct: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == punct)
}
