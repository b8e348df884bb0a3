//! Where to cut text, so that no blank line or stray comment is left behind.

use crate::base::sort_by_key;
use crate::source::Span;

/// Sorts removed spans and takes in the blanks after them, or their lines if nothing else is there.
pub fn widen(text: &str, mut removed: Vec<Span>) -> Vec<Span> {
    sort_by_key(&mut removed, &|span| (span.start, 0));
    let mut widened: Vec<Span> = Vec::new();
    for span in removed {
        let (mut start, mut end) = (span.start as usize, span.end as usize);
        let before = widened.pop_if(|last| last.end >= span.start);
        if let Some(before) = before {
            (start, end) = (before.start as usize, end.max(before.end as usize));
        }
        let indented = text[..start].trim_end_matches([' ', '\t']);
        if let Some(line_end) = end_of_line(text, span.end as usize)
            && (indented.is_empty() || indented.ends_with('\n'))
        {
            widened.push(Span::new(indented.len(), line_end.max(end)));
        } else {
            widened.push(Span::new(
                start,
                text.len() - text[end..].trim_start_matches([' ', '\t']).len(),
            ));
        }
    }
    widened
}

/// Where the next line starts, if only blanks and a `//` comment come before it.
pub fn end_of_line(text: &str, from: usize) -> Option<usize> {
    let mut rest = text[from..].trim_start_matches([' ', '\t']);
    if rest.starts_with("//") {
        let is_break = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        rest = &rest[rest.find(is_break).unwrap_or(rest.len())..];
    }
    let next = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'));
    next.or(rest.is_empty().then_some(rest)).map(|next| text.len() - next.len())
}
