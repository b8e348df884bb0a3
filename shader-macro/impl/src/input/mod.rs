//! Parses the tokens of a macro call. Nothing here reads a file or knows what an option means.

pub mod conditions;
mod cursor;
mod inline;
mod setting;
mod strings;

pub use inline::InlineText;
pub use setting::{Argument, Phrase, Setting};
pub use strings::Text;

use crate::report::{Error, Result};
use cursor::{Cursor, flatten, is_ident, is_punct};
use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};

/// What the user wrote between the macro's delimiters.
pub enum Call {
    /// `wgsl!("a.wgsl", option)`.
    Expression(Code, Vec<Setting>),
    /// `wgsl! { mod a = "a.wgsl"; }`. The items at the top are like a group that has no module.
    Items(Items),
}

/// The contents of a group, or of the whole call.
#[derive(Default)]
pub struct Items {
    pub includes: Vec<Text>,
    pub shaders: Vec<ShaderItem>,
    /// Only at the top: groups do not nest.
    pub groups: Vec<(Header, Items)>,
}

/// A `mod` that is one shader.
pub struct ShaderItem {
    pub header: Header,
    pub includes: Vec<Text>,
    pub code: Code,
}

/// The part of a `mod` before its contents.
pub struct Header {
    /// Doc comments and lint levels, which go on the generated module.
    pub rust_attributes: TokenStream,
    pub settings: Vec<Setting>,
    pub visibility: TokenStream,
    pub name: Ident,
}

/// Where the text of a shader is.
pub enum Code {
    Path(Text),
    Literal(Text),
    Inline(InlineText),
}

impl Code {
    /// Where to report what has no token of its own.
    pub fn span(&self) -> Span {
        match self {
            Self::Path(text) | Self::Literal(text) => text.span,
            Self::Inline(inline) => inline.anchor,
        }
    }
}

/// Parses a call whose `cfg` predicates have been settled.
pub fn parse(input: TokenStream) -> Result<Call> {
    let mut cursor = Cursor::new(input, Span::call_site());
    if cursor.is_empty() {
        return Err(cursor.expected("the path of a shader, or `mod NAME = \"path\";`"));
    }
    if starts_expression(cursor.rest()) {
        let code = parse_code(&mut cursor)?;
        if !cursor.is_empty() {
            cursor.expect_punct(',')?;
        }
        return Ok(Call::Expression(code, setting::parse_list(&mut cursor)?));
    }
    parse_items(&mut cursor, true).map(Call::Items)
}

/// Whether the call stands for a value, so that even its errors must expand to one.
pub fn is_expression(input: TokenStream) -> bool {
    starts_expression(&flatten(input))
}

fn starts_expression(tokens: &[TokenTree]) -> bool {
    match tokens {
        [TokenTree::Literal(_), ..] => true,
        [first, ..] if is_ident(first, "source") => true,
        _ => strings::macro_name(tokens).is_some(),
    }
}

fn parse_code(cursor: &mut Cursor) -> Result<Code> {
    if cursor.eat_ident("source") {
        cursor.expect_punct('=')?;
        return strings::parse(cursor).map(Code::Literal);
    }
    strings::parse(cursor).map(Code::Path)
}

fn parse_items(cursor: &mut Cursor, at_top: bool) -> Result<Items> {
    let mut items = Items::default();
    loop {
        items.includes.append(&mut parse_includes(cursor)?);
        if cursor.is_empty() {
            return Ok(items);
        }
        let attributes = setting::parse_attributes(cursor)?;
        let visibility = parse_visibility(cursor);
        if !cursor.eat_ident("mod") {
            let error = cursor.expected("`mod`");
            return Err(error.with_help("inline code goes in a module: `pub mod NAME { ... }`"));
        }
        let name = cursor.expect_any_ident("the name of the module")?;
        let header = Header {
            rust_attributes: attributes.rust,
            settings: attributes.settings,
            visibility,
            name,
        };
        let mut parsed = Items::default();
        parse_contents(
            cursor,
            header,
            at_top,
            if attributes.enabled { &mut items } else { &mut parsed },
        )?;
    }
}

/// Parses what follows `mod NAME`, and adds it to `items`.
fn parse_contents(
    cursor: &mut Cursor,
    header: Header,
    at_top: bool,
    items: &mut Items,
) -> Result<()> {
    if cursor.eat_punct('=') {
        let code = parse_code(cursor)?;
        if !cursor.is_empty() {
            cursor.expect_punct(';')?;
        }
        items.shaders.push(ShaderItem { header, includes: Vec::new(), code });
        return Ok(());
    }
    let Some(mut body) = cursor.eat_group(Delimiter::Brace) else {
        return Err(cursor.expected("`= \"path\";` or `{ ... }`"));
    };
    if declares_module(body.rest()) {
        if !at_top {
            return Err(Error::new(
                header.name.span(),
                "a group of shaders cannot be inside another",
            ));
        }
        items.groups.push((header, parse_items(&mut body, false)?));
        return Ok(());
    }
    let includes = parse_includes(&mut body)?;
    let code = match body.rest() {
        [first, second, ..] if is_ident(first, "source") && is_punct(second, '=') => {
            let code = parse_code(&mut body)?;
            body.eat_punct(';');
            body.expect_end()?;
            code
        }
        tokens => Code::Inline(InlineText::new(tokens.to_vec(), header.name.span())),
    };
    items.shaders.push(ShaderItem { header, includes, code });
    Ok(())
}

/// `mod` is reserved in WGSL, so `mod NAME` tells a group from inline code.
fn declares_module(tokens: &[TokenTree]) -> bool {
    (1..tokens.len())
        .any(|at| is_ident(&tokens[at - 1], "mod") && matches!(tokens[at], TokenTree::Ident(_)))
}

fn parse_includes(cursor: &mut Cursor) -> Result<Vec<Text>> {
    let mut includes = Vec::new();
    while cursor.eat_ident("include") {
        includes.push(strings::parse(cursor)?);
        cursor.expect_punct(';')?;
    }
    Ok(includes)
}

fn parse_visibility(cursor: &mut Cursor) -> TokenStream {
    let length = match cursor.rest() {
        [first, TokenTree::Group(_), ..] if is_ident(first, "pub") => 2,
        [first, ..] if is_ident(first, "pub") => 1,
        _ => 0,
    };
    crate::tokens::stream(cursor.take(length).to_vec())
}
