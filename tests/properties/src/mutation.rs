//! Changes a shader by whole tokens and lines. Unlike changed bytes, these often leave it valid, and
//! so reach the stages behind the parser.

use test_support::Random;

/// A word is replaced by another of its row.
#[rustfmt::skip]
const KINDRED: &[&[&str]] = &[
    &["i32", "u32", "f32", "f16", "bool", "vec3f", "vec2u", "vec4i", "mat2x2f", "mat3x2h", "atomic<u32>", "array<vec3f, 2>", "array<u32>"],
    &["vec2", "vec3", "vec4", "array", "mat2x2", "mat3x2", "mat2x3", "mat4x4", "atomic", "bitcast"],
    &["let", "var", "const", "override", "var<private>", "var<workgroup>"],
    &["function", "private", "workgroup", "uniform", "storage", "immediate"],
    &["read", "write", "read_write"],
    &["break", "continue", "return", "discard"],
    &["if", "while", "switch"],
    &["true", "false"],
    &["x", "y", "w", "xx", "zy", "xyz", "wzyx"],
    &["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "&&", "||", "==", "<="],
];
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "0u",
    "1i",
    "32",
    "65536",
    "2147483647",
    "4294967295",
    "(-1)",
    "1e38",
    "0.5",
    "1h",
];
/// Wrappers for a statement, or things to put before it.
#[rustfmt::skip]
const CONTEXTS: &[&str] = &[
    "if false { # }", "if true { # } else { # }", "loop { # break; }", "while false { # }", "for (;;) { # }",
    "loop { break; continuing { # } }", "loop { continuing { # break if true; } }", "switch 0 { case 1 { # } default { # } }",
    "return; #", "discard; #", "{ # } #",
];

/// The text with one or two random changes.
pub fn mutant(random: &mut Random, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..1 + random.below(2) {
        if !text.is_empty() {
            text = if random.one_in(3) {
                change_line(random, &text)
            } else {
                change_token(random, &text)
            };
        }
    }
    text
}

fn change_line(random: &mut Random, text: &str) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let (at, other) = (random.below(lines.len()), random.below(lines.len()));
    match random.below(5) {
        0 => lines.swap(at, other),
        1 => lines[at].clear(),
        2 => lines.insert(at, lines[other].clone()),
        _ => lines[at] = random.pick(CONTEXTS).replace('#', &lines[at]),
    }
    lines.join("\n")
}

fn change_token(random: &mut Random, text: &str) -> String {
    let mut tokens = tokens(text);
    let kindred = |token: &str| {
        let is_number = token.starts_with(|c: char| c.is_ascii_digit());
        if is_number {
            Some(NUMBERS)
        } else {
            KINDRED.iter().copied().find(|row| row.contains(&token))
        }
    };
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    let words: Vec<_> = tokens.iter().copied().filter(|token| is_word(token)).collect();
    // Words are likelier targets than blank space and brackets.
    let tries = [(); 4].map(|()| random.below(tokens.len()));
    let at = tries
        .into_iter()
        .find(|&at| is_word(tokens[at]) || kindred(tokens[at]).is_some())
        .unwrap_or(tries[0]);
    let old = tokens[at];
    match kindred(old) {
        Some(row) if is_word(old) && random.one_in(3) => {
            let new = *random.pick(row);
            tokens.iter_mut().filter(|token| **token == old).for_each(|token| *token = new);
        }
        Some(row) => tokens[at] = random.pick::<&str>(row),
        None if is_word(old) && !random.one_in(4) => tokens[at] = random.pick::<&str>(&words),
        None => {
            let inserted: Vec<_> = tokens[random.below(tokens.len())..]
                .iter()
                .copied()
                .take(random.below(6))
                .collect();
            tokens.splice(at..tokens.len().min(at + random.below(6)), inserted);
        }
    }
    tokens.concat()
}

/// Words, and every other character by itself.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        tokens.extend([word, &piece[word.len()..]].into_iter().filter(|token| !token.is_empty()));
    }
    tokens
}
