//! Reads the WGSL templates of [`ExprKind::Template`](super::tree::ExprKind::Template).

/// A template has at most this many arguments, as a `mat4` has components.
pub const ARGUMENTS: usize = 16;

pub enum Hole {
    Value(usize),
    Operand(usize),
    Address(usize),
    Sampler(usize),
    ResultType,
}

/// Splits off the text before the first hole, the hole, and the rest.
pub fn next_hole(text: &str) -> Option<(&str, Hole, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at + 1 < bytes.len() {
        if let b'$' | b'#' | b'@' | b'~' = bytes[at] {
            let digit = bytes[at + 1];
            let position =
                (if digit <= b'9' { digit - b'0' } else { (digit | 0x20) - b'a' + 10 }) as usize;
            let hole = match bytes[at] {
                _ if digit == b'T' => Hole::ResultType,
                b'$' => Hole::Value(position),
                b'#' => Hole::Operand(position),
                b'@' => Hole::Address(position),
                _ => Hole::Sampler(position),
            };
            return Some((&text[..at], hole, &text[at + 2..]));
        }
        at += 1;
    }
    None
}

/// How a template uses each argument.
pub struct Uses {
    pub values: [u8; ARGUMENTS],
    pub addressed: [bool; ARGUMENTS],
}

pub fn uses(mut text: &str) -> Uses {
    let mut uses = Uses { values: [0; ARGUMENTS], addressed: [false; ARGUMENTS] };
    while let Some((_, hole, rest)) = next_hole(text) {
        match hole {
            Hole::Value(position) | Hole::Operand(position) => uses.values[position] += 1,
            Hole::Address(position) => uses.addressed[position] = true,
            Hole::Sampler(_) | Hole::ResultType => {}
        }
        text = rest;
    }
    uses
}
