//! Options in their general shape, `name`, `name = value` or `name(key, key = value, ...)`, with
//! the span of each part.

use super::cursor::{Cursor, Step, is_ident, is_punct};
use super::strings::{self, Text};
use crate::report::{Error, Result};
use crate::tokens::stream;
use proc_macro::{Delimiter, Group, Punct, Spacing, Span, TokenStream, TokenTree};

/// The attributes that mean what they do on any Rust module.
const RUST_ATTRIBUTES: &[&str] =
    &["doc", "allow", "expect", "warn", "deny", "forbid", "deprecated", "rustfmt", "clippy"];

/// One option. `name = value` is the same as `name(value)`.
pub struct Setting {
    pub name: String,
    pub span: Span,
    pub arguments: Vec<Argument>,
}

/// `key` or `key = value`.
pub struct Argument {
    pub key: Phrase,
    pub value: Option<Phrase>,
}

/// The tokens up to the next `,` or `=`, such as `Inst.tint`, `-1.5` or `serde::Serialize`. There
/// is at least one.
#[derive(Clone)]
pub struct Phrase {
    /// The tokens without `r#`, and with a space only between two words. A string literal gives its
    /// value.
    pub text: String,
    pub tokens: Vec<TokenTree>,
}

impl Setting {
    /// The argument of an option that takes one, with no `=` in it.
    pub fn single(&self) -> Result<&Phrase> {
        match &self.arguments[..] {
            [Argument { key, value: None }] => Ok(key),
            _ => Err(Error::new(self.span, format!("expected `{} = VALUE`", self.name))),
        }
    }

    /// `name` alone, or `name = true` or `name = false`.
    pub fn switch(&self) -> Result<bool> {
        if self.arguments.is_empty() { Ok(true) } else { self.single()?.boolean() }
    }
}

impl Argument {
    /// The key of an argument that takes no value.
    pub fn alone(&self) -> Result<&Phrase> {
        match &self.value {
            None => Ok(&self.key),
            Some(value) => Err(value.error(format!("`{}` takes no value here", self.key.text))),
        }
    }

    /// The value of an argument that needs one.
    pub fn required_value(&self) -> Result<&Phrase> {
        self.value
            .as_ref()
            .ok_or_else(|| self.key.error(format!("expected `{} = VALUE`", self.key.text)))
    }
}

impl Phrase {
    /// An error that underlines the phrase.
    pub fn error(&self, message: String) -> Error {
        Error::between(self.tokens[0].span(), self.tokens[self.tokens.len() - 1].span(), message)
    }

    /// An error for a name that is none of `known`. `what` is singular, such as "struct".
    pub fn unknown(&self, what: &str, known: &[&str]) -> Error {
        self.error(format!("there is no {what} `{}`", self.text)).with_nearest(&self.text, known)
    }

    /// The position of the phrase among `choices`.
    pub fn choice(&self, what: &str, choices: &[&str]) -> Result<usize> {
        choices
            .iter()
            .position(|choice| *choice == self.text)
            .ok_or_else(|| self.unknown(what, choices))
    }

    pub fn boolean(&self) -> Result<bool> {
        match self.text.as_str() {
            "true" | "cfg!(true)" | "cfg(true)" => Ok(true),
            "false" | "cfg!(false)" | "cfg(false)" => Ok(false),
            _ => Err(self.error("expected `true`, `false` or `cfg!(...)`".to_owned())),
        }
    }

    /// A number in decimal or hexadecimal, or a truth value as 0 or 1.
    pub fn number(&self) -> Result<f64> {
        let digits = self.text.replace('_', "");
        let number = match digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16).ok().map(|number| number as f64),
            None => digits.parse().ok(),
        };
        let number =
            number.or(self.boolean().ok().map(f64::from)).filter(|number| number.is_finite());
        number.ok_or_else(|| {
            self.error("expected a number without a suffix, `true` or `false`".to_owned())
        })
    }

    /// A string literal, `concat!` or `env!`.
    pub fn string(&self) -> Result<Text> {
        let mut cursor = Cursor::new(stream(self.tokens.clone()), self.tokens[0].span());
        let text = strings::parse(&mut cursor)?;
        cursor.expect_end().map(|()| text)
    }
}

/// The attributes of one `mod`.
pub struct Attributes {
    pub rust: TokenStream,
    pub settings: Vec<Setting>,
    /// False under a `#[cfg]` that does not hold.
    pub enabled: bool,
}

pub fn parse_attributes(cursor: &mut Cursor) -> Result<Attributes> {
    let mut attributes =
        Attributes { rust: TokenStream::new(), settings: Vec::new(), enabled: true };
    while cursor.eat_punct('#') {
        let mut contents =
            cursor.eat_group(Delimiter::Bracket).ok_or_else(|| cursor.expected("`[`"))?;
        contents.each_between_commas(&mut |cursor| {
            add_conditionally(cursor, &mut |cursor| attributes.add(cursor))
        })?;
    }
    Ok(attributes)
}

/// Parses the options of the expression form, which has no item to put Rust's attributes on.
pub fn parse_list(cursor: &mut Cursor) -> Result<Vec<Setting>> {
    let mut settings = Vec::new();
    cursor.each_between_commas(&mut |cursor| {
        add_conditionally(cursor, &mut |cursor| parse_setting(cursor).map(|it| settings.push(it)))
    })?;
    Ok(settings)
}

/// Calls `add` for one option, or for each in a `cfg_attr` that holds.
fn add_conditionally(cursor: &mut Cursor, add: &mut Step<'_>) -> Result<()> {
    if !cursor.eat_ident("cfg_attr") {
        return add(cursor);
    }
    let mut inner =
        cursor.eat_group(Delimiter::Parenthesis).ok_or_else(|| cursor.expected("`(`"))?;
    if parse_phrase(&mut inner)?.boolean()? && inner.eat_punct(',') {
        inner.each_between_commas(&mut |cursor| add_conditionally(cursor, add))?;
    }
    Ok(())
}

impl Attributes {
    fn add(&mut self, cursor: &mut Cursor) -> Result<()> {
        if RUST_ATTRIBUTES.iter().any(|name| is_ident(&cursor.rest()[0], name)) {
            let contents = stream(cursor.take(length_before(cursor.rest(), &[','])).to_vec());
            let attribute = vec![
                Punct::new('#', Spacing::Alone).into(),
                Group::new(Delimiter::Bracket, contents).into(),
            ];
            self.rust.extend([stream(attribute)]);
        } else {
            let setting = parse_setting(cursor)?;
            match setting.name.as_str() {
                "cfg" => self.enabled &= setting.single()?.boolean()?,
                _ => self.settings.push(setting),
            }
        }
        Ok(())
    }
}

fn parse_setting(cursor: &mut Cursor) -> Result<Setting> {
    let name = cursor.expect_any_ident("the name of an option")?;
    let mut arguments = Vec::new();
    if cursor.eat_punct('=') {
        arguments.push(Argument { key: parse_phrase(cursor)?, value: None });
    } else if let Some(mut inner) = cursor.eat_group(Delimiter::Parenthesis) {
        inner.each_between_commas(&mut |inner| {
            let key = parse_phrase(inner)?;
            let value = if inner.eat_punct('=') { Some(parse_phrase(inner)?) } else { None };
            arguments.push(Argument { key, value });
            Ok(())
        })?;
    }
    Ok(Setting { name: name.to_string(), span: name.span(), arguments })
}

fn parse_phrase(cursor: &mut Cursor) -> Result<Phrase> {
    let length = length_before(cursor.rest(), &[',', '=']);
    if length == 0 {
        return Err(cursor.expected("a name or a value"));
    }
    let tokens = cursor.take(length).to_vec();
    let mut text = String::new();
    let mut after_word = false;
    for token in &tokens {
        let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        if is_word && after_word {
            text.push(' ');
        }
        after_word = is_word;
        let written = token.to_string();
        match strings::decode(&written) {
            Some((value, _)) => text += &value,
            None => text += written.trim_start_matches("r#"),
        }
    }
    Ok(Phrase { text, tokens })
}

fn length_before(tokens: &[TokenTree], ends: &[char]) -> usize {
    tokens
        .iter()
        .position(|token| ends.iter().any(|&end| is_punct(token, end)))
        .unwrap_or(tokens.len())
}
