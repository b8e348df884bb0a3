//! Finds the comments that document a declaration, in the file where it was written.

use crate::source::Span;

/// How far back to look for the start of a block comment, which keeps the search linear.
const LONGEST_BLOCK_COMMENT: usize = 16 << 10;

/// The comments on the lines just above `span`, and if `trailing` the one after it on its last
/// line.
pub fn around(text: &str, span: Span, trailing: bool) -> String {
    let mut lines = Vec::new();
    above(&text[..span.start as usize], &mut lines);
    let last = if trailing { after(&text[span.end as usize..]) } else { None };
    if lines.is_empty() {
        return last.unwrap_or("").to_owned();
    }
    lines.reverse();
    lines.extend(last);
    lines.join("\n").trim_ascii().to_owned()
}

/// Adds the lines from last to first.
fn above<'a>(mut before: &'a str, lines: &mut Vec<&'a str>) {
    while let Some(earlier) = previous_lines(before) {
        let (rest, line) = earlier.split_at(earlier.rfind('\n').map_or(0, |index| index + 1));
        if let Some(comment) = line.trim_ascii_start().strip_prefix("//") {
            lines.push(line_comment(comment));
            before = rest;
            continue;
        }
        if let Some(comment) = earlier.trim_ascii_end().strip_suffix("*/").and_then(block_comment) {
            lines.extend(
                comment.rsplit('\n').map(|line| line.trim().trim_start_matches('*').trim_start()),
            );
        }
        return;
    }
}

/// All before the current line, without the line break, if the current line is blank so far.
fn previous_lines(before: &str) -> Option<&str> {
    let mut bytes = before.as_bytes();
    while let [rest @ .., b' ' | b'\t'] = bytes {
        bytes = rest;
    }
    if let [rest @ .., b'\n'] = bytes { Some(&before[..rest.len()]) } else { None }
}

/// The contents of the block comment that ends `text`, if it has its lines to itself.
fn block_comment(text: &str) -> Option<&str> {
    let floor = text.ceil_char_boundary(text.len().saturating_sub(LONGEST_BLOCK_COMMENT));
    let (before, comment) = text.split_at(floor + text[floor..].rfind("/*")?);
    (before.trim_ascii().is_empty() || previous_lines(before).is_some()).then(|| &comment[2..])
}

fn after(text: &str) -> Option<&str> {
    let mut bytes = text.as_bytes();
    while let [b' ' | b'\t' | b',' | b';', rest @ ..] = bytes {
        bytes = rest;
    }
    let [b'/', b'/', rest @ ..] = bytes else { return None };
    text[text.len() - rest.len()..].split(['\n', '\r']).next().map(line_comment)
}

fn line_comment(comment: &str) -> &str {
    comment.trim_start_matches(['/', '!']).trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn docs_of_x(text: &str) -> String {
        let start = text.find("x: f32").unwrap();
        around(text, Span::new(start, start + 6), true)
    }

    #[test]
    fn takes_the_comments_above_and_after() {
        assert_eq!(
            docs_of_x("// apart\n\n/// one\r\n  // two\r\n\tx: f32, // three\r\n// next"),
            "one\ntwo\nthree"
        );
        assert_eq!(docs_of_x("a;\n/**\n * one\n * two\n */\nx: f32"), "one\ntwo");
    }

    #[test]
    fn leaves_the_comments_of_neighbours() {
        assert_eq!(docs_of_x("w: f32, // of w\nx: f32,\n// of y\ny: f32"), "");
        assert_eq!(docs_of_x("// of w\nw: f32, x: f32, y: f32 // of y"), "");
        assert_eq!(docs_of_x("w: f32, /* of w */\nx: f32"), "");
    }
}
