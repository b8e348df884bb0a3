//! Where to cut text, so that no blank line or stray comment is left behind.

use crate::base::sort_by_key;
use crate::source::Span;

const BLANKS: [char; 2] = [' ', '\t'];

/// Sorts removed spans and takes in the blanks after them, or their lines if nothing else is there.
pub fn widen(text: &str, mut removed: Vec<Span>) -> Vec<Span> {
    sort_by_key(&mut removed, &|span| (span.start, 0));
    let mut widened: Vec<Span> = Vec::new();
    // Where the line of the last span starts, if only blanks come before the span.
    let mut line_start = None;
    for span in removed {
        let (mut start, mut end) = (span.start as usize, span.end as usize);
        if let Some(before) = widened.pop_if(|last| last.end >= span.start) {
            (start, end) = (before.start as usize, end.max(before.end as usize));
        } else {
            let before = text[..start].trim_end_matches(BLANKS);
            line_start = (before.is_empty() || before.ends_with('\n')).then_some(before.len());
        }
        widened.push(match (line_start, end_of_line(text, span.end as usize)) {
            (Some(line_start), Some(line_end)) => Span::new(line_start, line_end.max(end)),
            _ => Span::new(start, text.len() - text[end..].trim_start_matches(BLANKS).len()),
        });
    }
    widened
}

/// Where the next line starts, if only blanks and a `//` comment come before it.
pub fn end_of_line(text: &str, from: usize) -> Option<usize> {
    let mut rest = text[from..].trim_start_matches(BLANKS);
    if rest.starts_with("//") {
        let is_break = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        rest = &rest[rest.find(is_break).unwrap_or(rest.len())..];
    }
    let next = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'));
    next.or(rest.is_empty().then_some(rest)).map(|next| text.len() - next.len())
}
