//! Writes rustdoc. A shader's comments are plain text, and must not turn into doctests, links, HTML
//! or headings.

use shader_core::reflect::Declaration;

/// A doc attribute with Markdown of our own.
pub fn doc(markdown: &str) -> String {
    format!("#[doc = {markdown:?}]")
}

/// A doc attribute with text from the user.
pub fn doc_of_text(text: &str) -> String {
    doc(&escape(text))
}

/// A doc attribute with a declaration's comment, and then Markdown of our own.
pub fn doc_from_shader(declaration: &Declaration, summary: &str) -> String {
    if declaration.docs.is_empty() {
        doc(summary)
    } else {
        doc(&format!("{}\n\n{summary}", escape(&declaration.docs)))
    }
}

/// Markdown that shows `text` as it is, except that `code` between single backticks stays code.
pub fn escape(text: &str) -> String {
    let mut markdown = String::new();
    for line in text.lines().flat_map(|line| line.split('\r')) {
        // Indentation would start a code block, and trailing spaces a line break.
        let line = line.trim();
        let has_code = line.matches('`').count() % 2 == 0 && !line.contains("``");
        let (mut in_code, mut in_leading_number) = (false, true);
        for character in line.chars() {
            let is_markup = match character {
                '`' if has_code => {
                    in_code = !in_code;
                    false
                }
                '.' | ')' | '-' | '+' | '=' => in_leading_number,
                '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '#' | '|' | '~' | '&' | ':'
                | '$' | '{' => true,
                _ => false,
            };
            if is_markup && !in_code {
                markdown.push('\\');
            }
            markdown.push(character);
            in_leading_number &= character.is_ascii_digit();
        }
        markdown.push('\n');
    }
    markdown.pop();
    markdown
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn markup_is_escaped() {
        assert_eq!(escape("```\npanic!()\n```"), "\\`\\`\\`\npanic!()\n\\`\\`\\`");
        assert_eq!(escape("a\n\n    indented\r\t# title"), "a\n\nindented\n\\# title");
        assert_eq!(
            escape("see [x] at http://a.b, vec3<f32>"),
            "see \\[x\\] at http\\://a.b, vec3\\<f32\\>"
        );
        assert_eq!(escape("a\r\nb"), "a\nb");
        assert_eq!(escape("1. one\n- two\n==="), "1\\. one\n\\- two\n\\===");
    }

    #[test]
    fn inline_code_is_kept_only_when_it_closes() {
        assert_eq!(escape("`a[i]` and b[i]"), "`a[i]` and b\\[i\\]");
        assert_eq!(escape("`a[i]"), "\\`a\\[i\\]");
    }
}
