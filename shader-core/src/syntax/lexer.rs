//! Splits text into tokens, interning names and finding template lists on the way.
//!
//! It never fails: what is not a token becomes one that the parser reports. Offsets cannot overflow,
//! as the text is within `limits::SOURCE_BYTES`.

use super::token::{Punct, Token, TokenKind};
use crate::base::{Arena, Id};
use crate::lang::{BinaryOp, Keyword, NameKey, Names, Symbol, Word, name_code};
use crate::source::Span;

/// The tokens of `text`, ending with [`TokenKind::End`].
pub fn tokenize(text: &str, names: &mut Names) -> Arena<Token> {
    // Zeros after the text stop every scanning loop without a test of the length.
    let bytes = [text.as_bytes(), &[0; 3]].concat();
    let mut lexer = Lexer {
        text,
        bytes: &bytes,
        names,
        tokens: Arena::with_capacity(text.len() / 4 + 8),
        candidates: Arena::default(),
        nesting: 0,
    };
    lexer.run();
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    names: &'a mut Names,
    tokens: Arena<Token>,
    /// Each `<` that may yet open a template list (§template-lists-sec).
    candidates: Arena<Candidate>,
    /// Open parentheses and brackets.
    nesting: u32,
}

#[derive(Clone, Copy)]
struct Candidate {
    token: Id<Token>,
    nesting: u32,
}

static NAME_CODES: [u8; 256] = {
    let mut codes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        codes[byte] = name_code(byte as u8);
        byte += 1;
    }
    codes
};

impl Lexer<'_> {
    fn run(&mut self) {
        let bytes = self.bytes;
        let mut at = 0;
        loop {
            while bytes[at] == b' ' {
                at += 1;
            }
            at = match bytes[at] {
                b'\t'..=b'\r' => at + 1,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(at),
                b'0'..=b'9' => self.number(at),
                0x80.. => self.non_ascii(at),
                0 if at == self.text.len() => break,
                _ => self.symbol(at),
            };
        }
        self.push(TokenKind::End, at, at);
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        let span = Span { start: start as u32, end: end as u32 };
        self.tokens.push(Token { kind, symbol: Symbol(0), span });
        end
    }

    fn word(&mut self, start: usize) -> usize {
        let bytes = self.bytes;
        let mut end = start;
        let mut number = 0u64;
        loop {
            let code = NAME_CODES[bytes[end] as usize];
            if code == 0 {
                break;
            }
            number = number.wrapping_mul(NameKey::BASE).wrapping_add(code as u64);
            end += 1;
        }
        if bytes[end] >= 0x80 {
            return self.unicode_word(start);
        }
        self.push_word(NameKey::from_digits(number, end - start), start, end)
    }

    fn unicode_word(&mut self, start: usize) -> usize {
        let rest = &self.text[start..];
        let length = rest.find(|c| !unicode_ident::is_xid_continue(c)).unwrap_or(rest.len());
        self.push_word(NameKey::of(&rest.as_bytes()[..length]), start, start + length)
    }

    #[inline(always)]
    fn push_word(&mut self, key: NameKey, start: usize, end: usize) -> usize {
        let span = Span { start: start as u32, end: end as u32 };
        let symbol = self.names.intern(key, self.bytes, span);
        let kind = match symbol.word() {
            Word::Keyword(keyword) => TokenKind::Keyword(keyword),
            Word::Reserved => TokenKind::Reserved,
            _ if self.bytes[start] != b'_' => TokenKind::Ident,
            _ if end == start + 1 => TokenKind::Punct(Punct::Underscore),
            _ if self.bytes[start + 1] == b'_' => TokenKind::Reserved,
            _ => TokenKind::Ident,
        };
        self.tokens.push(Token { kind, symbol, span });
        end
    }

    fn non_ascii(&mut self, at: usize) -> usize {
        let character = self.text[at..].chars().next().expect("inside the text");
        let end = at + character.len_utf8();
        match character {
            '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' => end,
            _ if unicode_ident::is_xid_start(character) => self.unicode_word(at),
            _ => self.push(TokenKind::Invalid, at, end),
        }
    }

    /// Takes every character that could belong to the number: no valid program has a name or a dot
    /// straight after one, and the whole makes a better error.
    fn number(&mut self, start: usize) -> usize {
        let bytes = self.bytes;
        let is_hex = bytes[start] == b'0' && bytes[start + 1] | 0x20 == b'x';
        let exponent = if is_hex { b'p' } else { b'e' };
        let mut end = start + 1;
        loop {
            match bytes[end] {
                b'0'..=b'9' | b'.' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => end += 1,
                b'+' | b'-' if bytes[end - 1] | 0x20 == exponent => end += 1,
                _ => return self.push(TokenKind::Number, start, end),
            }
        }
    }

    fn symbol(&mut self, at: usize) -> usize {
        let next = self.bytes[at + 1];
        let punct = match self.bytes[at] {
            b'.' if next.is_ascii_digit() => return self.number(at),
            b'.' => Punct::Dot,
            b',' => Punct::Comma,
            b'(' => self.open(Punct::OpenParen),
            b')' => self.close(Punct::CloseParen),
            b'[' => self.open(Punct::OpenBracket),
            b']' => self.close(Punct::CloseBracket),
            b';' => self.end_expression(Punct::Semicolon),
            b'{' => self.end_expression(Punct::OpenBrace),
            b':' if next != b':' => self.end_expression(Punct::Colon),
            b'=' if next != b'=' => self.end_expression(Punct::Assign),
            b'}' => Punct::CloseBrace,
            b'@' => Punct::At,
            b'~' => Punct::Tilde,
            b'!' if next != b'=' => Punct::Bang,
            b'/' if next == b'/' => return self.line_comment(at),
            b'/' if next == b'*' => return self.block_comment(at),
            _ => return self.operator(at, next),
        };
        self.push(TokenKind::Punct(punct), at, at + 1)
    }

    fn operator(&mut self, at: usize, next: u8) -> usize {
        use {BinaryOp::*, TokenKind::Operator};
        let (kind, length) = match (self.bytes[at], next) {
            (b'>', _) if self.closes_template() => (TokenKind::Punct(Punct::CloseTemplate), 1),
            (b'+', b'+') => (TokenKind::Punct(Punct::PlusPlus), 2),
            (b'-', b'-') => (TokenKind::Punct(Punct::MinusMinus), 2),
            (b'-', b'>') => (TokenKind::Punct(Punct::Arrow), 2),
            (b':', _) => (TokenKind::Punct(Punct::ColonColon), 2),
            (b'=', _) => (Operator(Equal), 2),
            (b'!', _) => (Operator(NotEqual), 2),
            (b'<', b'=') => (Operator(LessEqual), 2),
            (b'>', b'=') => (Operator(GreaterEqual), 2),
            (b'<', b'<') => self.maybe_assignment(ShiftLeft, at, 2),
            (b'>', b'>') => self.maybe_assignment(ShiftRight, at, 2),
            (b'<', _) => (self.less(), 1),
            (b'>', _) => (Operator(Greater), 1),
            (b'&', b'&') => (self.short_circuit(LogicalAnd), 2),
            (b'|', b'|') => (self.short_circuit(LogicalOr), 2),
            (b'+', _) => self.maybe_assignment(Add, at, 1),
            (b'-', _) => self.maybe_assignment(Subtract, at, 1),
            (b'*', _) => self.maybe_assignment(Multiply, at, 1),
            (b'/', _) => self.maybe_assignment(Divide, at, 1),
            (b'%', _) => self.maybe_assignment(Remainder, at, 1),
            (b'&', _) => self.maybe_assignment(And, at, 1),
            (b'|', _) => self.maybe_assignment(Or, at, 1),
            (b'^', _) => self.maybe_assignment(Xor, at, 1),
            _ => (TokenKind::Invalid, 1),
        };
        self.push(kind, at, at + length)
    }

    fn maybe_assignment(&mut self, op: BinaryOp, at: usize, length: usize) -> (TokenKind, usize) {
        if self.bytes[at + length] != b'=' {
            return (TokenKind::Operator(op), length);
        }
        self.end_expression(Punct::Assign);
        (TokenKind::CompoundAssign(op), length + 1)
    }

    fn less(&mut self) -> TokenKind {
        let index = self.tokens.len();
        if index > 0 {
            let previous = self.tokens.at(index - 1);
            let is_literal =
                matches!(previous.kind, TokenKind::Keyword(Keyword::True | Keyword::False));
            if previous.is_word() && !is_literal {
                self.candidates.push(Candidate { token: Id::new(index), nesting: self.nesting });
            }
        }
        TokenKind::Operator(BinaryOp::Less)
    }

    fn closes_template(&mut self) -> bool {
        let count = self.candidates.len();
        if count == 0 || self.candidates.at(count - 1).nesting != self.nesting {
            return false;
        }
        self.tokens[self.candidates.at(count - 1).token].kind =
            TokenKind::Punct(Punct::OpenTemplate);
        self.candidates.truncate(count - 1);
        true
    }

    #[inline(always)]
    fn open(&mut self, punct: Punct) -> Punct {
        self.nesting += 1;
        punct
    }

    #[inline(always)]
    fn close(&mut self, punct: Punct) -> Punct {
        self.drop_innermost_candidates();
        if self.nesting > 0 {
            self.nesting -= 1;
        }
        punct
    }

    fn short_circuit(&mut self, op: BinaryOp) -> TokenKind {
        self.drop_innermost_candidates();
        TokenKind::Operator(op)
    }

    #[inline(always)]
    fn drop_innermost_candidates(&mut self) {
        let mut count = self.candidates.len();
        while count > 0 && self.candidates.at(count - 1).nesting >= self.nesting {
            count -= 1;
        }
        self.candidates.truncate(count);
    }

    #[inline(always)]
    fn end_expression(&mut self, punct: Punct) -> Punct {
        self.nesting = 0;
        self.candidates.truncate(0);
        punct
    }

    fn line_comment(&mut self, start: usize) -> usize {
        let bytes = self.bytes;
        let mut at = start + 2;
        loop {
            while bytes[at] as i8 > b'\r' as i8 {
                at += 1;
            }
            match (bytes[at], bytes[at + 1], bytes[at + 2]) {
                (0 | b'\n'..=b'\r', ..) | (0xc2, 0x85, _) | (0xe2, 0x80, 0xa8 | 0xa9) => return at,
                _ => at += 1,
            }
        }
    }

    fn block_comment(&mut self, start: usize) -> usize {
        let bytes = self.bytes;
        let (mut at, mut depth) = (start + 2, 1);
        while depth > 0 {
            match bytes[at] {
                b'*' if bytes[at + 1] == b'/' => (at, depth) = (at + 2, depth - 1),
                b'/' if bytes[at + 1] == b'*' => (at, depth) = (at + 2, depth + 1),
                0 if at == self.text.len() => {
                    self.push(TokenKind::UnclosedComment, start, start + 2);
                    break;
                }
                0 => at = self.push(TokenKind::Invalid, at, at + 1),
                _ => at += 1,
            }
        }
        at
    }
}
