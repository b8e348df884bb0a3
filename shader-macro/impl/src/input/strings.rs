//! Evaluates string literals, `concat!` and `env!`. Stable Rust does not expand a macro's arguments
//! for it.

use super::cursor::{Cursor, is_punct};
use crate::report::{Error, Result};
use proc_macro::{Span, TokenTree};

/// A string that the user gave.
#[derive(Clone)]
pub struct Text {
    pub value: String,
    pub span: Span,
    /// The environment variables that it was made from.
    pub variables: Vec<String>,
    /// The length of the opening delimiter, if the value stands in the Rust file exactly as it is.
    pub verbatim_after: Option<usize>,
}

pub fn parse(cursor: &mut Cursor) -> Result<Text> {
    if let [TokenTree::Literal(literal), ..] = cursor.rest() {
        let (written, span) = (literal.to_string(), literal.span());
        let (value, verbatim_after) =
            decode(&written).ok_or_else(|| cursor.expected("a string"))?;
        cursor.take(1);
        return Ok(Text { value, span, variables: Vec::new(), verbatim_after });
    }
    let Some((name, length)) = macro_name(cursor.rest()) else {
        return Err(cursor.expected("a string literal, `concat!` or `env!`"));
    };
    let [.., name_token, _, TokenTree::Group(group)] = cursor.take(length) else {
        unreachable!("`macro_name` found a name, a `!` and a group");
    };
    let mut text = Text {
        value: String::new(),
        span: name_token.span(),
        variables: Vec::new(),
        verbatim_after: None,
    };
    let mut arguments = Cursor::new(group.stream(), group.span_close());
    match name.as_str() {
        "concat" => arguments.each_between_commas(&mut |part| append(part, &mut text))?,
        "env" => {
            let variable = parse(&mut arguments)?;
            text.value = std::env::var(&variable.value).map_err(|error| {
                let error =
                    Error::new(variable.span, format!("cannot read `{}`: {error}", variable.value));
                if variable.value == "OUT_DIR" {
                    error.with_help("cargo sets it only for a package with a build script")
                } else {
                    error
                }
            })?;
            text.variables.push(variable.value);
        }
        _ => {
            return Err(Error::new(
                text.span,
                format!("`{name}!` is not expanded here; only `concat!` and `env!` are"),
            ));
        }
    }
    Ok(text)
}

/// The last segment of the path of a macro call at the start of `tokens`, and the number of tokens
/// in the call.
pub fn macro_name(tokens: &[TokenTree]) -> Option<(String, usize)> {
    let path = tokens
        .iter()
        .position(|token| !matches!(token, TokenTree::Ident(_)) && !is_punct(token, ':'))?;
    match &tokens[path.checked_sub(1)?..] {
        [TokenTree::Ident(name), bang, TokenTree::Group(_), ..] if is_punct(bang, '!') => {
            Some((name.to_string(), path + 2))
        }
        _ => None,
    }
}

/// Evaluates one argument of `concat!`.
fn append(arguments: &mut Cursor, text: &mut Text) -> Result<()> {
    if let Ok(number) = arguments.rest()[0].to_string().parse::<u64>() {
        text.value += &number.to_string();
        arguments.take(1);
        return Ok(());
    }
    let mut part = parse(arguments)?;
    text.value += &part.value;
    text.variables.append(&mut part.variables);
    // A literal that the user wrote says best which Rust file the path is relative to.
    text.span = part.span;
    Ok(())
}

/// The value of a string literal, and the length of its opening delimiter if it has no escapes.
pub fn decode(written: &str) -> Option<(String, Option<usize>)> {
    let is_raw = written.starts_with('r');
    let quoted = if is_raw { written[1..].trim_matches('#') } else { written };
    let contents = quoted.strip_prefix('"')?.strip_suffix('"')?;
    if is_raw || !contents.contains('\\') {
        return Some((contents.to_owned(), written.find('"').map(|quote| quote + 1)));
    }
    let mut value = String::new();
    // rustc has already reported any bad escape.
    rustc_literal_escaper::unescape_str(contents, |_, character| {
        if let Ok(character) = character {
            value.push(character);
        }
    });
    Some((value, None))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn decodes_every_kind_of_string_literal() {
        assert_eq!(decode(r#""a b""#), Some(("a b".into(), Some(1))));
        assert_eq!(decode(r###"r##"a"#\n"##"###), Some((r##"a"#\n"##.into(), Some(4))));
        assert_eq!(decode("\"a\\t\\u{e9}\\\n   b\""), Some(("a\té".to_owned() + "b", None)));
        assert_eq!([decode("b\"a\""), decode("12"), decode("\"a\"suffix")], [None, None, None]);
    }
}
