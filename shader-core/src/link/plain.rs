//! Tells plain WGSL from WESL without splitting it into tokens, so that it pays next to nothing.

use crate::lang::{Keyword, Names};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::TokenKind;

/// False only if the text has no `::`, `import`, `@if`, `@elif` or `@else`.
pub fn may_be_wesl(text: &str) -> bool {
    const fn all(byte: u8) -> u128 {
        u128::from_le_bytes([byte; 16])
    }
    const LOW: u128 = all(0x7f);
    let bytes = [text.as_bytes(), &[0; 16]].concat();
    let (chunks, mut index) = (bytes.as_chunks::<16>().0, 0);
    while index < chunks.len() {
        // Each has a zero byte where its pattern may start: `@`, `::` and the `mp` of `import`.
        let chunk = u128::from_le_bytes(chunks[index]) & LOW;
        let (sign, colon) = (chunk ^ const { all(b'@') }, chunk ^ const { all(b':') });
        let import = (chunk ^ const { all(b'm') }) | (chunk ^ const { all(b'p') }) >> 8;
        // Adding `LOW` sets the top bit of every other byte.
        let mut starts = !((sign + LOW) & ((colon | colon >> 8) + LOW) & (import + LOW) | LOW);
        while starts != 0 {
            let (before, rest) = bytes.split_at(16 * index + starts.trailing_zeros() as usize / 8);
            if starts_wesl(rest) && !surely_in_comment(before) {
                return true;
            }
            starts &= starts - 1;
        }
        index += 1;
    }
    false
}

fn starts_wesl(rest: &[u8]) -> bool {
    match rest {
        [b'@', b'i', b'f', ..] | [b'@', b'e', b'l', ..] => true,
        [b'@', b'a'..=b'z', ..] => false,
        // Space or a comment may stand between `@` and its name.
        [b'@', ..] | [b':', b':', ..] | [b'm', b'p', b'o', b'r', b't', ..] => true,
        _ => false,
    }
}

/// Whether `before` ends inside a comment, as far as a short look back along its line can tell.
fn surely_in_comment(before: &[u8]) -> bool {
    for three in before.windows(3).rev().take(200) {
        match three {
            [_, b'*', b'/'] | b"*//" | [_, _, ..b' ' | 0x80..] => return false,
            [_, b'/', b'/'] => return true,
            _ => {}
        }
    }
    false
}

/// A length of plain WGSL that takes in all its directives.
pub fn header_length(text: &str) -> usize {
    use Keyword::*;
    let mut length = 128;
    while length < text.len() {
        let header = &text[..text.floor_char_boundary(length)];
        let tokens = tokenize(header, &mut Names::default());
        // The last word may have been cut short.
        if tokens.as_slice().iter().any(|token| {
            matches!(token.kind, TokenKind::Keyword(Fn | Struct | Var | Const | Override | Alias))
                && (token.span.end as usize) < header.len()
        }) {
            return header.len();
        }
        length *= 4;
    }
    text.len()
}
