//! Lets rustc decide the `cfg` predicates in a call, since a procedural macro cannot see its
//! caller's configuration.
//!
//! A call with a predicate expands to two calls, under `#[cfg(p)]` and `#[cfg(not(p))]`, with
//! `true` and `false` in its place. Only one of them is expanded in turn, so the work grows
//! linearly with the number of predicates.

use super::cursor::{flatten, is_ident, is_punct};
use crate::tokens::{group, parse, stream};
use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// How deep a predicate can be: a group's braces, an attribute, `cfg_attr` and an option's
/// parentheses, with some to spare.
const MAX_DEPTH: usize = 6;

/// The two calls, if the input has a predicate left. `prefix` is what the `macro_rules!` wrapper
/// put before the input.
pub fn branch(
    prefix: &[TokenTree],
    input: &TokenStream,
    is_expression: bool,
) -> Option<TokenStream> {
    let mut predicate = None;
    let mut items = Vec::new();
    for value in [true, false] {
        let settled =
            Settler { predicate: &mut predicate, value }.visit(input.clone(), is_expression, 0);
        let mut condition = predicate.clone()?;
        if !value {
            condition = TokenStream::from_iter([
                parse("not"),
                group(Delimiter::Parenthesis, vec![condition]),
            ]);
        }
        let attribute = vec![parse("cfg"), group(Delimiter::Parenthesis, vec![condition])];
        items.extend([parse("#"), group(Delimiter::Bracket, attribute)]);
        let call = group(Delimiter::Brace, vec![stream(prefix.to_vec()), settled]);
        let (before, after) = if is_expression { ("const SPIRV: &[u32] =", ";") } else { ("", "") };
        items.extend([
            parse(before),
            stream(prefix[..1].to_vec()),
            parse("::__private::expand!"),
            call,
            parse(after),
        ]);
    }
    if is_expression {
        items.push(parse("SPIRV"));
        return Some(group(Delimiter::Brace, items));
    }
    Some(TokenStream::from_iter(items))
}

/// Replaces the first predicate that it meets, and every other one that reads the same.
struct Settler<'a> {
    predicate: &'a mut Option<TokenStream>,
    value: bool,
}

impl Settler<'_> {
    fn visit(&mut self, input: TokenStream, in_options: bool, depth: usize) -> TokenStream {
        let mut tokens = flatten(input.clone());
        // Inline code has no options, and is left alone however large it is.
        if depth > MAX_DEPTH || (!in_options && depth > 0 && !super::declares_module(&tokens)) {
            return input;
        }
        for at in 0..tokens.len() {
            let TokenTree::Group(old) = &tokens[at] else { continue };
            let (is_attribute, takes_predicate) = match &tokens[..at] {
                [.., last] if is_punct(last, '#') => (true, false),
                [.., name, bang] if is_punct(bang, '!') => (false, is_ident(name, "cfg")),
                [.., name] => (false, is_ident(name, "cfg") || is_ident(name, "cfg_attr")),
                [] => (false, false),
            };
            let contents = if in_options && takes_predicate {
                self.settle(old.stream())
            } else {
                old.stream()
            };
            let mut new = Group::new(
                old.delimiter(),
                self.visit(contents, in_options || is_attribute, depth + 1),
            );
            new.set_span(old.span());
            tokens[at] = new.into();
        }
        stream(tokens)
    }

    /// Settles the predicate at the start of the arguments of `cfg` or `cfg_attr`.
    fn settle(&mut self, arguments: TokenStream) -> TokenStream {
        let mut tokens = flatten(arguments.clone());
        let rest = tokens.split_off(
            tokens.iter().position(|token| is_punct(token, ',')).unwrap_or(tokens.len()),
        );
        let predicate = stream(tokens);
        let text = predicate.to_string();
        if ["true", "false", ""].contains(&text.as_str())
            || self.predicate.get_or_insert(predicate).to_string() != text
        {
            return arguments;
        }
        let value = Ident::new(if self.value { "true" } else { "false" }, Span::call_site());
        TokenStream::from_iter([stream(vec![value.into()]), stream(rest)])
    }
}
