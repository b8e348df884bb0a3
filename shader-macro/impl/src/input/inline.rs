//! Rebuilds shader text from Rust tokens, and remembers which token each byte came from.
//!
//! It uses no positions and no `source_text`, which rust-analyzer does not have. Tokens are kept
//! apart by a space unless Rust says that they touch, or they are pieces of one number that Rust
//! lexes differently, such as `1.f`.

use super::cursor::{flatten, is_ident, is_punct};
use super::strings;
use proc_macro::{Delimiter, Spacing, Span, TokenTree};

/// Deeper code is not indented further, so that the text grows linearly.
const MAX_INDENT: usize = 12;

/// Shader text that was written as tokens.
pub struct InlineText {
    pub text: String,
    /// Stands for the whole shader.
    pub anchor: Span,
    /// The offset at which each token starts, in order.
    tokens: Vec<(u32, Span)>,
}

impl InlineText {
    pub fn new(tokens: Vec<TokenTree>, anchor: Span) -> Self {
        let inline = InlineText { text: String::new(), anchor, tokens: Vec::new() };
        let mut writer = Writer { inline, gap: Gap::None, indent: 0, in_number: false };
        // Nesting is unbounded here, since the parser has not yet seen it, so this keeps its own
        // stack.
        let mut levels =
            vec![Level { tokens, next: 0, delimiter: Delimiter::Brace, close: anchor }];
        while let Some(level) = levels.last_mut() {
            if let Some(inner) = writer.write_until_group(level) {
                levels.push(inner);
            } else if let Some(done) = levels.pop().filter(|_| !levels.is_empty()) {
                writer.close(&done);
            }
        }
        writer.inline.text.push('\n');
        writer.inline
    }

    /// The first and last token of a range of the text.
    pub fn spans(&self, range: shader_core::Span) -> (Span, Span) {
        (self.token_at(range.start), self.token_at(range.end.saturating_sub(1).max(range.start)))
    }

    fn token_at(&self, offset: u32) -> Span {
        let after = self.tokens.partition_point(|&(start, _)| start <= offset);
        self.tokens.get(after.saturating_sub(1)).map_or(self.anchor, |&(_, span)| span)
    }
}

struct Level {
    tokens: Vec<TokenTree>,
    next: usize,
    delimiter: Delimiter,
    close: Span,
}

/// What goes before the next token.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    None,
    Space,
    Line,
}

struct Writer {
    inline: InlineText,
    gap: Gap,
    indent: usize,
    /// Whether the text ends in a number, or in the first pieces of one.
    in_number: bool,
}

impl Writer {
    /// Writes the tokens of a level up to its next group, and opens that.
    fn write_until_group(&mut self, level: &mut Level) -> Option<Level> {
        while let Some(token) = level.tokens.get(level.next) {
            let rest = &level.tokens[level.next..];
            level.next += 1;
            if let Some((comment, length)) = doc_comment(rest) {
                level.next += length - 1;
                self.comment(&comment, token.span());
                continue;
            }
            match token {
                TokenTree::Group(group) => {
                    self.open(group.delimiter(), group.span_open());
                    return Some(Level {
                        tokens: flatten(group.stream()),
                        next: 0,
                        delimiter: group.delimiter(),
                        close: group.span_close(),
                    });
                }
                TokenTree::Punct(punct) => self.punct(punct, level.delimiter == Delimiter::Brace),
                word => self.word(&word.to_string(), word.span()),
            }
        }
        None
    }

    fn word(&mut self, word: &str, span: Span) {
        let word = if let [b'r', b'#', ..] = word.as_bytes() { &word[2..] } else { word };
        let continues_number = self.in_number && self.gap == Gap::None;
        self.write(word, span, Gap::Space);
        self.in_number = continues_number || word.as_bytes()[0].is_ascii_digit();
    }

    fn punct(&mut self, punct: &proc_macro::Punct, in_block: bool) {
        let character = punct.as_char();
        let continues_number = self.in_number
            && match character {
                '.' => true,
                '+' | '-' => self.ends_in_exponent_mark(),
                _ => false,
            };
        if continues_number || matches!(character, ';' | ',' | ':' | '.') && self.ends_in_operand()
        {
            self.gap = Gap::None;
        }
        let after = match character {
            ';' if in_block => Gap::Line,
            '.' | '@' => Gap::None,
            ';' | ',' => Gap::Space,
            _ if continues_number || punct.spacing() == Spacing::Joint => Gap::None,
            _ => Gap::Space,
        };
        self.write(character.encode_utf8(&mut [0; 4]), punct.span(), after);
        self.in_number = continues_number;
    }

    /// Whether the number so far is like `1.e` or `0x1p`, and not like `0x1e`.
    fn ends_in_exponent_mark(&self) -> bool {
        let text = &self.inline.text;
        let number = text
            .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '.')
            .next()
            .unwrap_or_default();
        let is_hex = number.starts_with("0x") || number.starts_with("0X");
        text.ends_with(if is_hex { ['p', 'P'] } else { ['e', 'E'] })
    }

    fn ends_in_operand(&self) -> bool {
        matches!(
            self.inline.text.as_bytes().last(),
            Some(b')' | b']' | b'}' | b'>' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z')
        )
    }

    fn open(&mut self, delimiter: Delimiter, span: Span) {
        if delimiter == Delimiter::Brace {
            self.write("{", span, Gap::Line);
            self.indent += 1;
            return;
        }
        if self.ends_in_operand() && self.gap == Gap::Space {
            self.gap = Gap::None;
        }
        self.write(if delimiter == Delimiter::Bracket { "[" } else { "(" }, span, Gap::None);
    }

    fn close(&mut self, level: &Level) {
        if level.delimiter == Delimiter::Brace {
            self.indent -= 1;
            self.gap = Gap::Line;
            return self.write("}", level.close, Gap::Line);
        }
        self.gap = Gap::None;
        self.write(
            if level.delimiter == Delimiter::Bracket { "]" } else { ")" },
            level.close,
            Gap::Space,
        );
    }

    fn comment(&mut self, comment: &str, span: Span) {
        // These are all the characters that end a line comment in WGSL.
        for line in comment.split(['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            self.gap = Gap::Line;
            self.write(&format!("///{line}"), span, Gap::Line);
        }
    }

    fn write(&mut self, token: &str, span: Span, after: Gap) {
        let text = &mut self.inline.text;
        match self.gap {
            Gap::Space => text.push(' '),
            Gap::Line if !text.is_empty() => {
                text.push('\n');
                text.push_str(&"    ".repeat(self.indent.min(MAX_INDENT)));
            }
            _ => {}
        }
        self.inline.tokens.push((text.len() as u32, span));
        text.push_str(token);
        (self.gap, self.in_number) = (after, false);
    }
}

/// The text and length of the `#[doc = "..."]` that Rust makes of a `///` or `//!` comment at the
/// start of `tokens`.
fn doc_comment(tokens: &[TokenTree]) -> Option<(String, usize)> {
    let (attribute, length) = match tokens {
        [hash, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => (attribute, 2),
        [hash, _, TokenTree::Group(attribute), ..] if is_punct(hash, '#') => (attribute, 3),
        _ => return None,
    };
    match &flatten(attribute.stream())[..] {
        [name, _, text] if is_ident(name, "doc") => {
            Some((strings::decode(&text.to_string())?.0, length))
        }
        _ => None,
    }
}
