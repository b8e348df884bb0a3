//! Turns errors and warnings into tokens that make rustc print them, within what stable Rust
//! allows.
//!
//! An error is a `compile_error!` whose first and last tokens have the spans of the two ends of the
//! range. A warning is the use of a deprecated constant. No span can point into a file, so the
//! message then carries its own snippet.

use crate::input::InlineText;
use crate::tokens::{group, parse, put, with_span};
use proc_macro::{Delimiter, Ident, Span, TokenStream};
use shader_core::{Diagnostic, Diagnostics, Label, Severity};

pub type Result<T> = std::result::Result<T, Error>;

/// A mistake at a range of the user's tokens.
pub struct Error {
    first: Span,
    last: Span,
    message: String,
}

impl Error {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self::between(span, span, message.into())
    }

    pub fn between(first: Span, last: Span, message: String) -> Self {
        Self { first, last, message }
    }

    pub fn with_help(mut self, help: &str) -> Self {
        put!(self.message, "\nhelp: {help}");
        self
    }

    /// Offers the choice that is nearest to what the user wrote, or else all of them.
    pub fn with_nearest(self, written: &str, choices: &[&str]) -> Self {
        match shader_core::suggest(written, choices.iter().copied()) {
            Some(suggestion) => self.with_help(&suggestion),
            None => self.with_choices(choices),
        }
    }

    /// Lists what the user could have written.
    pub fn with_choices(self, choices: &[&str]) -> Self {
        match choices {
            [] => self,
            [only] => self.with_help(&format!("there is only `{only}`")),
            _ => self.with_help(&format!("there are `{}`", choices.join("`, `"))),
        }
    }
}

/// Where the diagnostics of one shader go.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The path literal, or the name of an inline module.
    pub span: Span,
    /// Inline code, and its name among the files of the diagnostics.
    pub inline: Option<(&'a str, &'a InlineText)>,
    /// The shader's module. Its warnings go inside, where the lint levels on it apply.
    pub module: Option<&'a Ident>,
}

impl Site<'_> {
    fn tokens_of(&self, diagnostics: &Diagnostics, label: &Label) -> Option<(Span, Span)> {
        let (name, inline) = self.inline?;
        (*diagnostics.files()[label.file].name == *name).then(|| inline.spans(label.span))
    }
}

/// All that one call has to say.
#[derive(Default)]
pub struct Report {
    errors: Vec<TokenStream>,
    /// Each with the name of its module, or an empty one.
    warnings: Vec<(String, TokenStream)>,
    /// Messages about files. Several shaders may read one file, and its mistakes are told once.
    told: Vec<String>,
}

impl Report {
    pub fn error(&mut self, error: Error) {
        let message = group(Delimiter::Brace, vec![parse(&format!("{:?}", error.message))]);
        let name = with_span(parse("::core::compile_error!"), error.first);
        self.errors.push(TokenStream::from_iter([name, with_span(message, error.last)]));
    }

    /// The first error again, for a module that may lack items because of it.
    ///
    /// rustc prints equal errors once, and reports no missing name of a module that has a
    /// `compile_error!`.
    pub fn echo(&self) -> TokenStream {
        // rust-analyzer would show each copy.
        let host = std::env::current_exe().unwrap_or_default();
        let is_editor = host
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"rust-analyzer"));
        self.errors.first().filter(|_| !is_editor).cloned().unwrap_or_default()
    }

    /// The value, or else `None` once the error is reported.
    pub fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    pub fn warning(&mut self, site: Site<'_>, message: &str) {
        let declaration = format!("#[deprecated(note = {message:?})] const WARNING: () = ();");
        let body = group(
            Delimiter::Brace,
            vec![parse(&declaration), with_span(parse("WARNING"), site.span)],
        );
        let item = TokenStream::from_iter([parse("const _: () ="), body, parse(";")]);
        self.warnings.push((site.module.map(Ident::to_string).unwrap_or_default(), item));
    }

    /// The items that give the warnings of a module, which are then no longer in the report.
    pub fn take_warnings(&mut self, module: &str) -> TokenStream {
        let mut taken = Vec::new();
        for (_, item) in self.warnings.iter_mut().filter(|(owner, _)| owner == module) {
            taken.push(std::mem::take(item));
        }
        TokenStream::from_iter(taken)
    }

    /// Reports what the compiler said about a shader.
    pub fn diagnostics(&mut self, site: Site<'_>, diagnostics: &Diagnostics) {
        for diagnostic in diagnostics {
            match site.tokens_of(diagnostics, &diagnostic.primary) {
                Some(tokens) => self.at_tokens(site, tokens, diagnostics, diagnostic),
                None => self.with_snippet(site, diagnostics, diagnostic),
            }
        }
    }

    fn with_snippet(&mut self, site: Site<'_>, diagnostics: &Diagnostics, diagnostic: &Diagnostic) {
        let rendered = diagnostics.render(diagnostic);
        // rustc adds a heading and a `-->` line of its own. Editors show only the first line, so
        // the place goes there.
        let snippet = rendered.split_once(" --> ").and_then(|(_, rest)| rest.split_once('\n'));
        let location = diagnostics.location(&diagnostic.primary);
        let message =
            format!("{location}: {}\n{}", diagnostic.message, snippet.unwrap_or_default().1);
        if !self.told.contains(&message) {
            self.told.push(message.clone());
            self.add(site, diagnostic.severity, (site.span, site.span), message);
        }
    }

    fn at_tokens(
        &mut self,
        site: Site<'_>,
        tokens: (Span, Span),
        diagnostics: &Diagnostics,
        diagnostic: &Diagnostic,
    ) {
        let mut message = diagnostic.message.clone();
        if !diagnostic.primary.text.is_empty() {
            put!(message, "\n{}", diagnostic.primary.text);
        }
        let mut related = Vec::new();
        for label in &diagnostic.related {
            match site.tokens_of(diagnostics, label) {
                Some(tokens) => related.push((tokens, format!("note: {}", label.text))),
                None => put!(message, "\nnote: {}: {}", diagnostics.location(label), label.text),
            }
        }
        for note in &diagnostic.notes {
            put!(message, "\nnote: {note}");
        }
        if let Some(help) = &diagnostic.help {
            put!(message, "\nhelp: {help}");
        }
        self.add(site, diagnostic.severity, tokens, message);
        for (tokens, note) in related {
            self.add(site, diagnostic.severity, tokens, note);
        }
    }

    fn add(
        &mut self,
        site: Site<'_>,
        severity: Severity,
        (first, last): (Span, Span),
        message: String,
    ) {
        match severity {
            Severity::Error => self.error(Error::between(first, last, message)),
            Severity::Warning | Severity::Info => {
                self.warning(Site { span: first, ..site }, &message)
            }
        }
    }

    /// Items, which are valid in a block as well as in a module.
    pub fn into_tokens(mut self) -> TokenStream {
        let warnings = self.take_warnings("");
        self.errors.push(warnings);
        TokenStream::from_iter(self.errors)
    }
}

/// Runs `work`, and turns a panic into a message that names what was being compiled.
pub fn catch_panic<T>(subject: &str, work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        format!(
            "internal error while compiling {subject}: {}\n\
             note: this is a bug in shader-macro, not in your shader; please report it with the shader",
            cause.unwrap_or("no cause was given"),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::catch_panic;

    #[test]
    fn a_panic_becomes_an_internal_error_that_names_the_file() {
        let index = 7;
        let message = catch_panic("src/blur.wgsl", || panic!("no type {index}")).unwrap_err();
        assert!(
            message.starts_with("internal error while compiling src/blur.wgsl: no type 7\n"),
            "{message}"
        );
        assert_eq!(catch_panic("src/blur.wgsl", || 1), Ok(1));
    }
}
