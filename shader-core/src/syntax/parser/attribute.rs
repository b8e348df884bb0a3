//! Attributes, and the diagnostic filters that attributes and directives set.

use super::Parser;
use crate::base::{List, suggest};
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::ast::{Attribute, AttributeName, Filter, Rule};
use crate::syntax::token::{Punct, TokenKind};
use std::collections::HashMap;
use std::ops::Range;

/// The filters set so far on one construct, by the name of their rule.
pub type SeenFilters = HashMap<String, (Option<Severity>, Span)>;

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn attributes(&mut self) -> List<Attribute> {
        if self.token.is(Punct::At) { self.attribute_list() } else { List::EMPTY }
    }

    fn attribute_list(&mut self) -> List<Attribute> {
        let first = self.ast.attributes.len();
        let mut seen = 0u32;
        let mut filters = None;
        while self.token.is(Punct::At) {
            let Some(attribute) = self.attribute(&mut filters) else { break };
            if seen >> attribute.name as u32 & 1 == 0 {
                seen |= 1 << attribute.name as u32;
                self.ast.attributes.push(attribute);
            } else if attribute.name != AttributeName::Diagnostic {
                self.report(Diagnostic::error(
                    attribute.span,
                    format!("`@{}` is given twice", attribute.name),
                ));
            }
        }
        List::new(first, self.ast.attributes.len())
    }

    fn attribute(&mut self, filters: &mut Option<SeenFilters>) -> Option<Attribute> {
        use AttributeName::{
            Builtin, Coherent, Combined, Compute, EarlyDepthTest, Fragment, Interpolate, Invariant,
            MustUse, Vertex, Volatile, WorkgroupSize,
        };
        let start = self.token.span.start;
        self.advance();
        let word = self.word("the name of an attribute");
        let Some(name) = AttributeName::from_name(self.text(word)) else {
            self.unknown_attribute(word);
            return None;
        };
        let mut attribute =
            Attribute { name, span: word, arguments: List::EMPTY, words: [None; 2] };
        match name {
            Vertex | Fragment | Compute | Invariant | MustUse | Combined | Coherent | Volatile => {
                if self.token.is(Punct::OpenParen) {
                    self.fail(Diagnostic::error(
                        self.token.span,
                        format!("`@{name}` takes no arguments"),
                    ));
                }
            }
            Builtin | Interpolate | EarlyDepthTest => attribute.words = self.attribute_words(),
            AttributeName::Diagnostic => self.filter(filters.get_or_insert_default(), false),
            _ => {
                self.expect(Punct::OpenParen);
                attribute.arguments = self.trees(Punct::CloseParen);
                let (most, count) = if name == WorkgroupSize {
                    (3, "one to three arguments")
                } else {
                    (1, "one argument")
                };
                if attribute.arguments.len() > most {
                    self.fail(Diagnostic::error(
                        self.span_from(start),
                        format!("`@{name}` takes {count}"),
                    ));
                }
            }
        }
        attribute.span = self.span_from(start);
        Some(attribute)
    }

    fn attribute_words(&mut self) -> [Option<Span>; 2] {
        self.expect(Punct::OpenParen);
        let mut words = [Some(self.word("a name")), None];
        if self.list_continues(Punct::CloseParen) {
            words[1] = Some(self.word("a name"));
            self.eat(Punct::Comma);
            self.expect(Punct::CloseParen);
        }
        words
    }

    /// A context-dependent name, which may be spelled like a keyword.
    pub(super) fn word(&mut self, what: &str) -> Span {
        let span = self.token.span;
        if self.token.is_word() {
            self.advance();
        } else {
            self.expected(what);
        }
        span
    }

    #[cold]
    fn unknown_attribute(&mut self, word: Span) {
        let name = self.text(word);
        let help = match name {
            "stage" => Some("write `@vertex`, `@fragment` or `@compute`".to_owned()),
            "block" => Some("it is no longer needed; remove it".to_owned()),
            "stride" => {
                Some("wrap the element in a struct, and give its member `@size`".to_owned())
            }
            "const" => Some("only builtin functions can be called in const-expressions".to_owned()),
            "set" => Some("did you mean `group`?".to_owned()),
            _ => suggest(name, AttributeName::NAMES.iter().copied()),
        };
        self.fail(
            Diagnostic::error(word, format!("unknown attribute `@{name}`"))
                .with_optional_help(help),
        );
    }

    /// Parses `(severity, rule)`. The filter applies to the end of the text until it is closed.
    pub(super) fn filter(&mut self, seen: &mut SeenFilters, is_directive: bool) {
        let start = self.token.span.start;
        self.expect(Punct::OpenParen);
        let severity = self.severity();
        self.expect(Punct::Comma);
        let (name, span) = self.rule_name();
        self.eat(Punct::Comma);
        self.expect(Punct::CloseParen);
        let rule = Rule::from_name(&name);
        if rule.is_none() && !name.contains('.') {
            let warning = Diagnostic::new(
                Severity::Warning,
                span,
                format!("unknown diagnostic rule `{name}`"),
            );
            self.report(warning.with_optional_help(suggest(&name, Rule::NAMES.iter().copied())));
        }
        match seen.insert(name, (severity, span)) {
            Some((earlier, _)) if is_directive && earlier == severity => {}
            Some((_, earlier)) => self.report(
                Diagnostic::error(
                    span,
                    format!("the severity of `{}` is set twice", self.text(span)),
                )
                .with_related(earlier, "first set here"),
            ),
            None => {
                let range = Span { start, end: u32::MAX };
                self.ast.filters.extend(rule.map(|rule| Filter { range, rule, severity }));
            }
        }
    }

    fn severity(&mut self) -> Option<Severity> {
        let word = self.word("a severity");
        match self.text(word) {
            "error" => Some(Severity::Error),
            "warning" => Some(Severity::Warning),
            "info" => Some(Severity::Info),
            "off" => None,
            other => {
                let error = Diagnostic::error(word, format!("unknown severity `{other}`"));
                self.fail(
                    error.with_help("the severities are `error`, `warning`, `info` and `off`"),
                );
                None
            }
        }
    }

    fn rule_name(&mut self) -> (String, Span) {
        let first = self.ident("a rule name").span;
        if !self.eat(Punct::Dot) {
            return (self.text(first).to_owned(), first);
        }
        let second = self.ident("a rule name").span;
        (format!("{}.{}", self.text(first), self.text(second)), first.to(second))
    }

    /// Parses the attributes of a statement or block, and returns the filters to close after it.
    #[inline(always)]
    pub(super) fn open_filters(&mut self) -> Range<usize> {
        if self.token.is(Punct::At) { self.statement_attributes() } else { 0..0 }
    }

    fn statement_attributes(&mut self) -> Range<usize> {
        let first = self.ast.filters.len();
        let attributes = self.attribute_list();
        if let Some(other) =
            self.ast.attributes[attributes].iter().find(|it| it.name != AttributeName::Diagnostic)
        {
            self.report(Diagnostic::error(
                other.span,
                format!("`@{}` is not allowed on a statement", other.name),
            ));
        }
        if !matches!(self.token.kind, TokenKind::Punct(Punct::OpenBrace)) && !self.at_control_flow()
        {
            self.expected("a block, `if`, `switch` or loop after an attribute");
        }
        first..self.ast.filters.len()
    }

    #[inline(always)]
    pub(super) fn close_filters(&mut self, mut filters: Range<usize>) {
        while filters.start < filters.end {
            self.ast.filters[filters.start].range.end = self.previous_end;
            filters.start += 1;
        }
    }
}
