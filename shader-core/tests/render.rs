//! How diagnostics are drawn.

use shader_core::{Diagnostic, Diagnostics, Label, Severity, SourceFile, Span};
use test_support::Random;

fn span_of(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    Span::new(start, start + part.len())
}

fn label(span: Span, text: &str) -> Label {
    Label { file: 0, span, text: text.to_owned() }
}

fn error(message: &str, primary: Label, related: &[Label]) -> Diagnostic {
    let (message, related) = (message.to_owned(), related.to_vec());
    Diagnostic {
        severity: Severity::Error,
        message,
        primary,
        related,
        notes: Vec::new(),
        help: None,
    }
}

fn render(text: &str, diagnostic: Diagnostic) -> String {
    Diagnostics::in_files(vec![SourceFile::new("a.wgsl", text)], vec![diagnostic]).to_string()
}

#[test]
fn labels_notes_and_a_second_file() {
    let text = format!("var<private> total: u32;{}total = left + right;", "\n".repeat(9));
    let related = [
        label(span_of(&text, "right"), "f32"),
        label(span_of(&text, "left"), "u32"),
        label(span_of(&text, "total"), "declared here"),
        Label { file: 1, ..label(Span::new(6, 10), "from here") },
    ];
    let mut error = error("cannot add these", label(span_of(&text, "+"), "no such `+`"), &related);
    (error.notes, error.help) = (vec!["tried:\n  T + T".into()], Some("convert one".into()));
    let files =
        vec![SourceFile::new("a.wgsl", &text), SourceFile::new("b.wgsl", "const left = 1u;")];
    let expected = "\
error: cannot add these
  --> a.wgsl:10:14
   |
 1 | var<private> total: u32;
   |              ----- declared here
...
10 | total = left + right;
   |         ---- ^ ----- f32
   |         |    |
   |         |    no such `+`
   |         u32
   |
  ::: b.wgsl:1:7
   |
 1 | const left = 1u;
   |       ---- from here
   |
   = note: tried:
             T + T
   = help: convert one
";
    assert_eq!(Diagnostics::in_files(files, vec![error]).to_string(), expected);
}

#[test]
fn the_caret_allows_for_tabs_and_wide_characters() {
    let text = "\tlet 名前 = oops;";
    let expected =
        "error: no\n --> a.wgsl:1:11\n  |\n1 |     let 名前 = oops;\n  |                ^^^^\n";
    assert_eq!(render(text, error("no", label(span_of(text, "oops"), ""), &[])), expected);
}

#[test]
fn every_kind_of_line_ending_gives_the_same_message() {
    let draw = |ending| {
        let text = ["a", "", "b oops", "c"].join(ending);
        render(&text, error("no", label(span_of(&text, "oops"), ""), &[]))
    };
    assert!(draw("\n").contains("a.wgsl:3:3"));
    assert_eq!(draw("\r\n"), draw("\n"));
    assert_eq!(draw("\r"), draw("\n"));
}

#[test]
fn a_megabyte_on_one_line_gives_a_short_message() {
    let text = format!("first {0} oops {0}", "é".repeat(250_000));
    let whole = label(Span::new(0, text.len()), "all of it");
    let error = error(&format!("`{text}` is wrong"), label(span_of(&text, "oops"), ""), &[whole]);
    let rendered = render(&text, error);
    assert!(rendered.len() < 1200, "{rendered}");
    for part in ["a.wgsl:1:250008", "` is wrong", "é oops é", " ^^^^\n", "- all of it"] {
        assert!(rendered.contains(part), "{part} is not in {rendered}");
    }
}

#[test]
fn any_labels_in_any_text_draw_without_control_characters() {
    let pieces = ["a", " ", "\t", "\n", "\r", "\r\n", "名", "\x1b[2J", "\u{202e}", &"x".repeat(90)];
    let mut random = Random::new(7);
    for _ in 0..2000 {
        let text: String = (0..random.below(12)).map(|_| *random.pick(&pieces)).collect();
        let mut span = || {
            let (a, b) = (random.below(text.len() + 1), random.below(text.len() + 1));
            Span::new(a.min(b), a.max(b))
        };
        let related = [label(span(), "two"), label(span(), "three")];
        let rendered = render(&text, error("no", label(span(), "one"), &related));
        for part in ["^", "one", "two", "three"] {
            assert!(rendered.contains(part), "{part} is not in {rendered}");
        }
        assert!(!rendered.contains(['\x1b', '\r', '\t', '\u{202e}']), "{rendered:?}");
    }
}
