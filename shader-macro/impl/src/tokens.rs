//! Builds token streams. Generated code is written as text and parsed by rustc's own, optimised,
//! lexer: that is quicker to run unoptimised than `quote!`, and spares users the build of `syn`,
//! `quote` and `proc-macro2`.

use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

/// Lexes generated code. Text from a shader must have gone through `names` or `{:?}` first.
pub fn parse(code: &str) -> TokenStream {
    code.parse().expect("generated code has balanced delimiters")
}

pub fn stream(tokens: Vec<TokenTree>) -> TokenStream {
    TokenStream::from_iter(tokens)
}

/// The parts, one after another, between delimiters.
pub fn group(delimiter: Delimiter, parts: Vec<TokenStream>) -> TokenStream {
    TokenTree::from(Group::new(delimiter, TokenStream::from_iter(parts))).into()
}

/// Makes rustc point at `span` for whatever it says about the outermost tokens.
pub fn with_span(tokens: TokenStream, span: Span) -> TokenStream {
    let mut moved = Vec::new();
    for mut token in tokens {
        token.set_span(span);
        moved.push(token);
    }
    stream(moved)
}

/// Appends to a `String`. Unlike `write!` it cannot fail, and its arguments may borrow the string's
/// owner.
macro_rules! put {
    ($code:expr, $($arguments:tt)*) => {{
        let piece = format!($($arguments)*);
        $code.push_str(&piece);
    }};
}
pub(crate) use put;
