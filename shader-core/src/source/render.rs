//! Renders a diagnostic with snippets of its source.

use super::{Diagnostic, Diagnostics, Label, Severity};
use codespan_reporting::{diagnostic as report, files::SimpleFiles, term};

impl Diagnostics {
    /// One diagnostic as plain text. The first line is `severity: message`.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let mut files = SimpleFiles::new();
        for file in self.files() {
            files.add(&*file.name, &*file.text);
        }
        let severity = match diagnostic.severity {
            Severity::Info => report::Severity::Note,
            Severity::Warning => report::Severity::Warning,
            Severity::Error => report::Severity::Error,
        };
        let mut rendered = report::Diagnostic::new(severity).with_message(&diagnostic.message);
        rendered.labels.push(label(report::LabelStyle::Primary, &diagnostic.primary));
        for related in &diagnostic.related {
            rendered.labels.push(label(report::LabelStyle::Secondary, related));
        }
        rendered.notes.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
        rendered.notes.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
        let config = term::Config { chars: term::Chars::ascii(), ..term::Config::default() };
        let text = term::emit_into_string(&config, &files, &rendered);
        text.expect("labels lie inside their files").trim_end().to_owned()
    }
}

fn label(style: report::LabelStyle, label: &Label) -> report::Label<usize> {
    report::Label::new(style, label.file, label.span.range()).with_message(&label.text)
}
