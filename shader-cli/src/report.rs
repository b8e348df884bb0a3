//! Writes errors and warnings to standard error, for people or for tools.

use crate::args::MessageFormat;
use anstream::{AutoStream, ColorChoice};
use serde_json::{Value, json};
use shader_core::{Diagnostic, Diagnostics, Label};
use std::io::{self, Write};

const INPUT_ERROR: u8 = 1;
pub const USAGE_ERROR: u8 = 2;

/// Why a command did not finish.
pub enum Failure {
    Shader(Diagnostics),
    /// A fault that has no place in a shader, such as a file that cannot be read.
    Input(String),
    Usage(String),
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Failure {
        Failure::Shader(diagnostics)
    }
}

pub struct Reporter {
    format: MessageFormat,
    color: ColorChoice,
}

impl Reporter {
    pub fn new(format: MessageFormat, color: clap::ColorChoice) -> Reporter {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Reporter { format, color }
    }

    /// Reports a failure and gives its exit status.
    pub fn failure(&self, failure: &Failure) -> u8 {
        match failure {
            Failure::Shader(diagnostics) => self.diagnostics(diagnostics),
            Failure::Input(message) | Failure::Usage(message) => self.line(&match self.format {
                MessageFormat::Human => format!("\x1b[1;91merror\x1b[0m: {message}"),
                MessageFormat::Short => format!("error: {message}"),
                MessageFormat::Json => {
                    json!({ "severity": "error", "message": message }).to_string()
                }
            }),
        }
        if let Failure::Usage(_) = failure { USAGE_ERROR } else { INPUT_ERROR }
    }

    pub fn diagnostics(&self, diagnostics: &Diagnostics) {
        for diagnostic in diagnostics {
            self.line(&match self.format {
                MessageFormat::Human => diagnostics.render_colored(diagnostic) + "\n",
                MessageFormat::Short => diagnostics.render_short(diagnostic),
                MessageFormat::Json => to_json(diagnostics, diagnostic).to_string(),
            });
        }
    }

    /// Marks the end of one round of `--watch`.
    pub fn finished(&self, success: bool) {
        self.line(&match (self.format, success) {
            (MessageFormat::Json, _) => json!({ "finished": true, "success": success }).to_string(),
            (_, true) => "ok; watching for changes".to_owned(),
            (_, false) => "failed; watching for changes".to_owned(),
        });
    }

    /// The stream strips colours where they are not wanted.
    fn line(&self, text: &str) {
        // With standard error closed there is nobody to tell, and the exit status still says it.
        _ = writeln!(AutoStream::new(io::stderr().lock(), self.color), "{text}");
    }
}

fn to_json(diagnostics: &Diagnostics, diagnostic: &Diagnostic) -> Value {
    let label = |label: &Label| {
        let file = &diagnostics.files()[label.file];
        let (line, column) = file.line_column(label.span.start);
        let (end_line, end_column) = file.line_column(label.span.end);
        json!({
            "file": *file.name,
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
            "byte_start": label.span.start,
            "byte_end": label.span.end,
            "label": label.text,
        })
    };
    json!({
        "severity": diagnostic.severity.name(),
        "message": diagnostic.message,
        "primary": label(&diagnostic.primary),
        "related": diagnostic.related.iter().map(label).collect::<Value>(),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
        "rendered": diagnostics.render(diagnostic),
    })
}
