//! Splits one GLSL file into preprocessing tokens.
//!
//! Lexing never fails: a stray character becomes [`Kind::Invalid`], which is an error only if it
//! survives preprocessing.

use super::error::Place;
use super::names::{Name, Names};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Identifier,
    Number,
    String,
    Operator(Operator),
    /// `+=` and its kin.
    Compound(Operator),
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Dot,
    Comma,
    Colon,
    Semicolon,
    Question,
    Assign,
    Bang,
    Tilde,
    Increment,
    Decrement,
    Hash,
    Paste,
    Invalid,
    /// This and the next end the tokens of their file.
    UnclosedComment,
    SplitToken,
    /// Closes the tokens of a file, or of the macro that the token names.
    End,
}

/// A binary operator.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Xor,
    Or,
}

impl Operator {
    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        use Operator::*;
        match self {
            Multiply | Divide | Remainder => 11,
            Add | Subtract => 10,
            ShiftLeft | ShiftRight => 9,
            Less | Greater | LessEqual | GreaterEqual => 8,
            Equal | NotEqual => 7,
            BitAnd => 6,
            BitXor => 5,
            BitOr => 4,
            And => 3,
            Xor => 2,
            Or => 1,
        }
    }

    pub fn text(self) -> &'static str {
        const TEXTS: [&str; 19] = [
            "*", "/", "%", "+", "-", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|",
            "&&", "^^", "||",
        ];
        TEXTS[self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub starts_line: bool,
    /// A macro's name inside its own expansion, which is never expanded again.
    pub inert: bool,
    /// The spelling of an identifier or number.
    pub name: Name,
    /// Where the token is written or, if it comes from a macro's body, where the macro is used.
    pub place: Place,
}

/// Appends the tokens of `text`, and the places of its comments.
pub fn lex(
    text: &str,
    file: u32,
    names: &mut Names,
    tokens: &mut Vec<Token>,
    comments: &mut Vec<Place>,
) {
    let bytes = text.as_bytes();
    let length = bytes.len();
    let mut at = if text.starts_with('\u{feff}') { 3 } else { 0 };
    let mut starts_line = true;
    while at < length {
        let start = at;
        let byte = bytes[at];
        at += 1;
        let mut name = Name::NONE;
        let kind = match byte {
            b' ' | b'\t' | 0x0b | 0x0c => continue,
            b'\n' | b'\r' => {
                starts_line = true;
                continue;
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                while at < length
                    && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
                {
                    at += 1;
                }
                name = names.intern(&text[start..at]);
                Kind::Identifier
            }
            _ => match (byte, if at < length { bytes[at] } else { 0 }) {
                (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => {
                    at = number_end(bytes, start);
                    name = names.intern(&text[start..at]);
                    Kind::Number
                }
                (b'\\', b'\n' | b'\r') => {
                    at = continuation_end(bytes, at);
                    if let Some(last) = tokens.last_mut()
                        && last.place.end as usize == start
                        && would_join(&text[last.place.span().range()], &text[at..], names)
                    {
                        (last.kind, last.place.end) = (Kind::SplitToken, start as u32 + 1);
                        return;
                    }
                    continue;
                }
                (b'/', b'/' | b'*') => match comment_end(text, start) {
                    Some(end) => {
                        at = end;
                        comments.push(Place { file, start: start as u32, end: end as u32 });
                        continue;
                    }
                    None => {
                        let place = Place { file, start: start as u32, end: at as u32 + 1 };
                        let kind = Kind::UnclosedComment;
                        return tokens.push(Token { kind, starts_line, inert: false, name, place });
                    }
                },
                _ => {
                    let (kind, width) = punctuation(&text[start..]);
                    at = start + width;
                    kind
                }
            },
        };
        let place = Place { file, start: start as u32, end: at as u32 };
        tokens.push(Token { kind, starts_line, inert: false, name, place });
        starts_line = false;
    }
}

fn continuation_end(bytes: &[u8], line_break: usize) -> usize {
    line_break + if bytes[line_break..].starts_with(b"\r\n") { 2 } else { 1 }
}

/// Whether a token would be another one if `rest` followed it directly.
fn would_join(token: &str, rest: &str, names: &mut Names) -> bool {
    let (joined, mut tokens) =
        (String::from_iter(token.chars().chain(rest.chars().next())), Vec::new());
    lex(&joined, 0, names, &mut tokens, &mut Vec::new());
    tokens.first().is_none_or(|first| first.place.end as usize != token.len())
}

fn comment_end(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = start + 2;
    if bytes[start + 1] == b'*' {
        return Some(at + text[at..].find("*/")? + 2);
    }
    let length = bytes.len();
    while at < length {
        match bytes[at] {
            b'\n' | b'\r' if bytes[at - 1] == b'\\' => at = continuation_end(bytes, at),
            b'\n' | b'\r' => break,
            _ => at += 1,
        }
    }
    Some(at)
}

/// Takes everything that could belong to a number; the parser judges it.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let hexadecimal = matches!(bytes[start..], [b'0', b'x' | b'X', ..]);
    let mut at = start + 1;
    while at < bytes.len() {
        match bytes[at] {
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => {}
            // Any later dot starts a swizzle, as in `0.0.xxx`.
            b'.' if bytes[start..at].iter().all(u8::is_ascii_digit) => {}
            b'+' | b'-' if !hexadecimal && matches!(bytes[at - 1], b'e' | b'E') => {}
            _ => break,
        }
        at += 1;
    }
    at
}

fn punctuation(text: &str) -> (Kind, usize) {
    use Operator::*;
    let bytes = text.as_bytes();
    let (operator, width) = match bytes {
        [b'(', ..] => return (Kind::OpenParen, 1),
        [b')', ..] => return (Kind::CloseParen, 1),
        [b'[', ..] => return (Kind::OpenBracket, 1),
        [b']', ..] => return (Kind::CloseBracket, 1),
        [b'{', ..] => return (Kind::OpenBrace, 1),
        [b'}', ..] => return (Kind::CloseBrace, 1),
        [b'.', ..] => return (Kind::Dot, 1),
        [b',', ..] => return (Kind::Comma, 1),
        [b':', ..] => return (Kind::Colon, 1),
        [b';', ..] => return (Kind::Semicolon, 1),
        [b'?', ..] => return (Kind::Question, 1),
        [b'~', ..] => return (Kind::Tilde, 1),
        [b'#', b'#', ..] => return (Kind::Paste, 2),
        [b'#', ..] => return (Kind::Hash, 1),
        [b'+', b'+', ..] => return (Kind::Increment, 2),
        [b'-', b'-', ..] => return (Kind::Decrement, 2),
        [b'=', b'=', ..] => return (Kind::Operator(Equal), 2),
        [b'=', ..] => return (Kind::Assign, 1),
        [b'!', b'=', ..] => return (Kind::Operator(NotEqual), 2),
        [b'!', ..] => return (Kind::Bang, 1),
        [b'&', b'&', ..] => return (Kind::Operator(And), 2),
        [b'|', b'|', ..] => return (Kind::Operator(Or), 2),
        [b'^', b'^', ..] => return (Kind::Operator(Xor), 2),
        [b'<', b'=', ..] => return (Kind::Operator(LessEqual), 2),
        [b'>', b'=', ..] => return (Kind::Operator(GreaterEqual), 2),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'<', ..] => return (Kind::Operator(Less), 1),
        [b'>', ..] => return (Kind::Operator(Greater), 1),
        [b'*', ..] => (Multiply, 1),
        [b'/', ..] => (Divide, 1),
        [b'%', ..] => (Remainder, 1),
        [b'+', ..] => (Add, 1),
        [b'-', ..] => (Subtract, 1),
        [b'&', ..] => (BitAnd, 1),
        [b'^', ..] => (BitXor, 1),
        [b'|', ..] => (BitOr, 1),
        [b'"', ..] => match text[1..].find(['"', '\n', '\r']) {
            Some(end) if bytes[end + 1] == b'"' => return (Kind::String, end + 2),
            _ => return (Kind::Invalid, 1),
        },
        _ => return (Kind::Invalid, text.chars().next().map_or(1, char::len_utf8)),
    };
    if width < bytes.len() && bytes[width] == b'=' {
        (Kind::Compound(operator), width + 1)
    } else {
        (Kind::Operator(operator), width)
    }
}

/// The digits of an integer literal as a number, and the suffix that follows them.
pub fn integer(text: &str) -> Option<(u64, &str)> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    };
    let mut end = digits.len();
    while end > 0 && matches!(digits.as_bytes()[end - 1], b'u' | b'U' | b'l' | b'L') {
        end -= 1;
    }
    Some((u64::from_str_radix(&digits[..end], radix).ok()?, &digits[end..]))
}
