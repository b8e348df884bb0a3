//! Renders a diagnostic as rustc does, with snippets of its source.
//!
//! The output has a bounded size whatever the source: a long line is cut to the part around its
//! labels, and a span of several lines is marked on its first. No character of the source can act
//! on a terminal. codespan-reporting does neither, and every dependency here adds to the
//! macro's cold build.

use super::{Diagnostic, Diagnostics, Label, Severity, SourceFile};
use std::fmt::Write;
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

/// The most bytes of a source line that are shown.
const WINDOW: usize = 160;
/// How many of them come before the first label, when the line is cut.
const LEAD_IN: usize = 60;
/// The most bytes in one line of a message. Only a name of absurd length gets there.
const MESSAGE_BYTES: usize = 600;

const BOLD: &str = "\x1b[1m";
const BLUE: &str = "\x1b[1;94m";

impl Diagnostics {
    /// One diagnostic as plain text. The first line is `severity: message`.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        Renderer::run(self, diagnostic, false)
    }

    /// [`render`](Self::render) with ANSI colours.
    pub fn render_colored(&self, diagnostic: &Diagnostic) -> String {
        Renderer::run(self, diagnostic, true)
    }

    /// One diagnostic on one line: `path:line:column: severity: message`.
    pub fn render_short(&self, diagnostic: &Diagnostic) -> String {
        let location = printable(&self.location(&diagnostic.primary));
        format!("{location}: {}: {}", diagnostic.severity.name(), prose(&diagnostic.message))
    }
}

impl Severity {
    /// The word that starts a message: `error`, `warning` or `info`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }

    fn color(self) -> &'static str {
        match self {
            Severity::Info => "\x1b[1;92m",
            Severity::Warning => "\x1b[1;93m",
            Severity::Error => "\x1b[1;91m",
        }
    }
}

/// A part of one source line, with the labels that start in it from left to right.
struct Row<'a> {
    line: usize,
    /// The bytes of the whole line, without its line break.
    whole: Range<usize>,
    shown: Range<usize>,
    labels: Vec<&'a Label>,
}

/// The underline of a label, in columns of the terminal.
struct Mark<'a> {
    columns: Range<usize>,
    primary: bool,
    text: &'a str,
}

struct Renderer<'a> {
    out: String,
    diagnostics: &'a Diagnostics,
    diagnostic: &'a Diagnostic,
    colored: bool,
    /// The width of the line numbers.
    gutter: usize,
}

impl<'a> Renderer<'a> {
    fn run(diagnostics: &'a Diagnostics, diagnostic: &'a Diagnostic, colored: bool) -> String {
        let mut labels = vec![&diagnostic.primary];
        labels.extend(&diagnostic.related);
        let mut last_line = 1;
        for label in &labels {
            last_line = last_line.max(diagnostics.files()[label.file].line(label.span.start).0);
        }
        let gutter = last_line.ilog10() as usize + 1;
        let mut renderer =
            Renderer { out: String::new(), diagnostics, diagnostic, colored, gutter };
        renderer.paint(diagnostic.severity.color(), diagnostic.severity.name());
        renderer.paint(BOLD, &format!(": {}", prose(&diagnostic.message)));
        let mut arrow = "--> ";
        while let Some(&first) = labels.first() {
            renderer.snippet(arrow, first, &labels);
            labels.retain(|label| label.file != first.file);
            arrow = "::: ";
        }
        renderer.footer();
        renderer.out
    }

    /// Draws those of `labels` that are in the same file as `first`.
    fn snippet(&mut self, arrow: &str, first: &Label, labels: &[&'a Label]) {
        if arrow != "--> " {
            self.margin("", " |");
        }
        self.margin("", arrow);
        self.out += &printable(&self.diagnostics.location(first));
        // A fault in the options has no place in the text.
        if first.span.end == 0 && first.text.is_empty() && labels.len() == 1 {
            return;
        }
        self.margin("", " |");
        let file = &self.diagnostics.files()[first.file];
        let mut previous = usize::MAX;
        for row in rows(file, first, labels) {
            if row.line.saturating_sub(previous) > 1 {
                self.out.push('\n');
                self.paint(BLUE, "...");
            }
            previous = row.line;
            self.row(&file.text, &row);
        }
    }

    fn row(&mut self, text: &str, row: &Row<'a>) {
        let lead = if row.shown.start > row.whole.start { "..." } else { "" };
        let trail = if row.shown.end < row.whole.end { "..." } else { "" };
        self.margin(&row.line.to_string(), " |");
        let line = format!(" {lead}{}{trail}", printable(&text[row.shown.clone()]));
        self.out += line.trim_end();
        let column = |offset: u32| {
            let offset = text.floor_char_boundary(offset as usize);
            let before = &text[row.shown.start..offset.clamp(row.shown.start, row.shown.end)];
            1 + lead.len() + width(&printable(before))
        };
        let mut marks = Vec::new();
        for &label in &row.labels {
            let start = column(label.span.start);
            let columns = start..column(label.span.end).max(start + 1);
            let primary = std::ptr::eq(label, &self.diagnostic.primary);
            marks.push(Mark { columns, primary, text: &label.text });
        }
        self.underline(&marks);
        // The last label can stand beside its underline, unless another runs past it.
        let last = &marks[marks.len() - 1];
        if !last.text.is_empty() && marks.iter().all(|mark| mark.columns.end <= last.columns.end) {
            self.paint(self.color(last.primary), &format!(" {}", prose(last.text)));
            marks.pop();
        }
        marks.retain(|mark| !mark.text.is_empty());
        if !marks.is_empty() {
            self.stems(&marks, None);
        }
        while let Some(mark) = marks.pop() {
            self.stems(&marks, Some(&mark));
        }
    }

    fn underline(&mut self, marks: &[Mark]) {
        let mut cells = Vec::new();
        for mark in marks {
            cells.resize(cells.len().max(mark.columns.end), b' ');
            for cell in &mut cells[mark.columns.clone()] {
                *cell = if mark.primary || *cell == b'^' { b'^' } else { b'-' };
            }
        }
        self.margin("", " |");
        for run in cells.chunk_by(|a, b| a == b) {
            let color = if run[0] == b' ' { "" } else { self.color(run[0] == b'^') };
            self.paint(color, &String::from_utf8_lossy(run));
        }
    }

    /// A line with a stem under each of `marks`, and then the text of `ending`.
    fn stems(&mut self, marks: &[Mark], ending: Option<&Mark>) {
        self.margin("", " |");
        let limit = ending.map_or(usize::MAX, |mark| mark.columns.start);
        let mut column = 0;
        for mark in marks {
            if (column..limit).contains(&mark.columns.start) {
                self.out += &" ".repeat(mark.columns.start - column);
                self.paint(self.color(mark.primary), "|");
                column = mark.columns.start + 1;
            }
        }
        if let Some(mark) = ending {
            self.out += &" ".repeat(limit - column);
            self.paint(self.color(mark.primary), &prose(mark.text));
        }
    }

    fn footer(&mut self) {
        let Diagnostic { notes, help, .. } = self.diagnostic;
        if !notes.is_empty() || help.is_some() {
            self.margin("", " |");
        }
        for note in notes {
            self.remark("note", note);
        }
        if let Some(help) = help {
            self.remark("help", help);
        }
    }

    fn remark(&mut self, kind: &str, text: &str) {
        self.margin("", " = ");
        self.paint(BOLD, kind);
        let mut separator = ": ".to_owned();
        for line in text.lines() {
            self.out += &separator;
            self.out += &prose(line);
            separator = format!("\n{}", " ".repeat(self.gutter + " = note: ".len()));
        }
    }

    /// Starts a line.
    fn margin(&mut self, number: &str, sign: &str) {
        self.out.push('\n');
        self.paint(BLUE, &format!("{number:>0$}{sign}", self.gutter));
    }

    fn color(&self, primary: bool) -> &'static str {
        if primary { self.diagnostic.severity.color() } else { BLUE }
    }

    fn paint(&mut self, color: &str, text: &str) {
        if self.colored && !color.is_empty() {
            _ = write!(self.out, "{color}{text}\x1b[0m");
        } else {
            self.out += text;
        }
    }
}

/// The rows that show those of `labels` that are in the same file as `first`, from the top.
fn rows<'a>(file: &SourceFile, first: &Label, labels: &[&'a Label]) -> Vec<Row<'a>> {
    let mut sorted: Vec<&Label> = Vec::new();
    for &label in labels.iter().filter(|label| label.file == first.file) {
        sorted.insert(sorted.partition_point(|other| other.span.start <= label.span.start), label);
    }
    let mut rows: Vec<Row> = Vec::new();
    for label in sorted {
        let (line, whole) = file.line(label.span.start);
        let start = (label.span.start as usize).min(whole.end);
        match rows.last_mut() {
            Some(row)
                if row.line == line && (start < row.shown.end || row.shown.end == whole.end) =>
            {
                row.labels.push(label);
            }
            _ => {
                let from = if whole.len() > WINDOW { start.saturating_sub(LEAD_IN) } else { 0 };
                let from = file.text.floor_char_boundary(from.max(whole.start));
                let shown = from..file.text.floor_char_boundary(whole.end.min(from + WINDOW));
                rows.push(Row { line, whole, shown, labels: vec![label] });
            }
        }
    }
    rows
}

/// One line of a message, without its middle if it is very long.
fn prose(text: &str) -> String {
    if text.len() <= MESSAGE_BYTES {
        return printable(text);
    }
    let head = &text[..text.floor_char_boundary(MESSAGE_BYTES / 4)];
    let tail = &text[text.floor_char_boundary(text.len() - MESSAGE_BYTES / 4)..];
    format!("{}...{}", printable(head), printable(tail))
}

/// Replaces tabs, and the characters that would move the cursor or reorder the line.
fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => out += "    ",
            '\n' => out.push(' '),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{feff}' => out.push('\u{fffd}'),
            '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                out.push('\u{fffd}');
            }
            _ => out.push(character),
        }
    }
    out
}

fn width(text: &str) -> usize {
    text.chars().map(|character| character.width().unwrap_or(0)).sum()
}
