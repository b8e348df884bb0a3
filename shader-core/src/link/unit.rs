//! One file, reduced to what linking needs: its declarations and the names that they mention.

use super::paths::{self, Mention, PATH, Paths, Segment, Start};
use super::tree::ModuleId;
use super::{Errors, conditional};
use crate::base::{filled, sort_by_key};
use crate::lang::{Names, Word};
use crate::source::{Diagnostic, Severity, SourceFile, Span};
use crate::syntax::ast::{Ast, AttributeName, Decl, DeclKind, ExprKind};
use crate::syntax::{lexer::tokenize, parse_tokens};
use std::collections::HashMap;

/// The position of a unit in the linker's list, and of its file in the linked source.
pub type UnitId = usize;

pub struct Unit {
    pub file: SourceFile,
    pub module: ModuleId,
    /// Whether it is the root or an include. These share one scope, and are linked whole.
    pub is_front: bool,
    /// Whether it has an import, a path or a condition.
    pub is_wesl: bool,
    pub items: Vec<Item>,
    pub paths: Paths,
    /// By segment: what it names, once that has been asked.
    pub targets: Vec<Option<Target>>,
    pub scope: HashMap<String, Binding>,
    /// The text that is not copied to where it stands. Sorted, and without overlaps.
    pub removed: Vec<Span>,
}

/// A module-scope declaration or assertion.
pub struct Item {
    pub role: Role,
    pub name: Span,
    pub span: Span,
    pub mentions: Vec<Mention>,
    /// Each place where the name of a parameter or local stands.
    pub locals: Vec<Span>,
    /// For a function, its `@diagnostic` attributes.
    pub filters: Option<Vec<Span>>,
    pub is_linked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The host knows it by name, as it does an [`Override`](Role::Override).
    EntryPoint,
    Override,
    Assertion,
    Other,
}

/// What a name means in a file.
#[derive(Clone, Copy)]
pub enum Binding {
    Item(usize),
    Import(Mention),
}

#[derive(Clone, Copy)]
pub enum Target {
    Item(UnitId, usize),
    Module(ModuleId),
    /// No file declares it: it is predeclared, or the checker will report it.
    Free,
    /// An error has been reported.
    Failed,
}

impl Unit {
    /// Reads a file. The errors that it adds point into file 0.
    pub fn parse(
        file: SourceFile,
        module: ModuleId,
        flags: &[(String, bool)],
        errors: &mut Errors,
    ) -> Unit {
        let text = file.text.clone();
        let (mut names, mut removed) = (Names::default(), Vec::new());
        let tokens =
            conditional::apply(&text, tokenize(&text, &mut names), flags, &mut removed, errors);
        let (tokens, paths) = paths::extract(&text, tokens.as_slice(), &mut removed, errors);
        let is_wesl = removed.len() > paths.directives.len() || !paths.segments.is_empty();
        let (ast, found) = parse_tokens(&text, tokens, names);
        // The checker gives the warnings again.
        for error in found.into_iter().filter(|found| found.severity == Severity::Error) {
            errors.add(error);
        }
        let mut unit = Unit {
            file,
            module,
            is_front: false,
            is_wesl,
            items: Vec::new(),
            paths,
            targets: Vec::new(),
            scope: HashMap::new(),
            removed: widen(&text, removed),
        };
        unit.outline(&ast, errors);
        unit.declare(errors);
        unit
    }

    pub fn text(&self, span: Span) -> &str {
        &self.file.text[span.range()]
    }

    fn outline(&mut self, ast: &Ast, errors: &mut Errors) {
        let mut lone_names = filled(usize::MAX, ast.names.count());
        let mut is_mentioned = filled(false, self.paths.inline.len());
        for decl in ast.decls.as_slice() {
            let mut item = Item::new(ast, decl);
            for expr in &ast.exprs[decl.exprs] {
                match expr.kind {
                    ExprKind::Local(_) => item.locals.push(expr.span),
                    ExprKind::Name { symbol, .. } if symbol == PATH => {
                        let inline = &self.paths.inline;
                        let found =
                            inline.binary_search_by_key(&expr.span.start, |path| path.span.start);
                        if let Ok(index) = found {
                            is_mentioned[index] = true;
                            item.mentions.push(inline[index]);
                        }
                    }
                    ExprKind::Name { symbol, .. } => {
                        let start = expr.span.start as usize;
                        let span =
                            Span::new(start, start + ast.names.text(symbol, &self.file.text).len());
                        if lone_names[symbol.index()] == usize::MAX {
                            lone_names[symbol.index()] = self.paths.segments.len();
                            let predeclared = !matches!(symbol.word(), Word::Plain);
                            self.paths
                                .segments
                                .push(Segment { span, start: Start::Name { predeclared } });
                        }
                        item.mentions.push(Mention { span, segment: lone_names[symbol.index()] });
                    }
                    _ => {}
                }
            }
            self.items.push(item);
        }
        self.targets = vec![None; self.paths.segments.len()];
        // After a syntax error, a path may only have been skipped.
        if errors.0.is_empty() {
            for (path, _) in self.paths.inline.iter().zip(is_mentioned).filter(|(_, seen)| !seen) {
                errors.add(Diagnostic::error(path.span, "expected a name, found a path"));
            }
        }
    }

    fn declare(&mut self, errors: &mut Errors) {
        let imports = self.paths.imports.iter().map(|&import| Binding::Import(import));
        let named = (0..self.items.len()).filter(|&item| self.items[item].role != Role::Assertion);
        let mut scope = HashMap::new();
        for binding in imports.chain(named.map(Binding::Item)) {
            let span = self.span_of(binding);
            let name = self.text(span);
            match (scope.insert(name.to_owned(), binding), binding) {
                (None, _) => {}
                (Some(Binding::Import(a)), Binding::Import(b))
                    if self.path(a.segment) == self.path(b.segment) => {}
                (Some(first @ Binding::Import(_)), _) => errors.add(
                    Diagnostic::error(span, format!("`{name}` is already imported"))
                        .with_related(self.span_of(first), "imported here")
                        .with_help("give the import another name with `as`"),
                ),
                (Some(first), _) => errors.add(declared_twice(name, span, self.span_of(first))),
            }
        }
        self.scope = scope;
    }

    pub fn span_of(&self, binding: Binding) -> Span {
        match binding {
            Binding::Item(item) => self.items[item].name,
            Binding::Import(import) => import.span,
        }
    }

    /// The path that ends in `segment`, as written.
    pub fn path(&self, segment: usize) -> String {
        let Segment { span, start } = self.paths.segments[segment];
        match start {
            Start::After(before) => format!("{}::{}", self.path(before), self.text(span)),
            _ => self.text(span).to_owned(),
        }
    }
}

impl Item {
    fn new(ast: &Ast, decl: &Decl) -> Item {
        use AttributeName::*;
        let attributes = &ast.attributes[decl.attributes];
        let is_entry_point =
            attributes.iter().any(|it| matches!(it.name, Vertex | Fragment | Compute));
        let role = match decl.kind {
            DeclKind::Override(_) => Role::Override,
            DeclKind::ConstAssert(_) => Role::Assertion,
            _ if is_entry_point => Role::EntryPoint,
            _ => Role::Other,
        };
        let (mut locals, mut filters) = (Vec::new(), None);
        if let DeclKind::Function(function) = decl.kind {
            locals.extend(ast.locals[function.locals].iter().map(|local| local.name.span));
            filters = Some(
                attributes.iter().filter(|it| it.name == Diagnostic).map(|it| it.span).collect(),
            );
        }
        let (name, span) = (decl.name.span, decl.span);
        Item { role, name, span, mentions: Vec::new(), locals, filters, is_linked: false }
    }
}

pub fn declared_twice(name: &str, second: Span, first: Span) -> Diagnostic {
    Diagnostic::error(second, format!("`{name}` is declared twice"))
        .with_related(first, "first declared here")
}

/// Sorts removed spans and takes in the blanks after them, or their lines if nothing else is there.
fn widen(text: &str, mut removed: Vec<Span>) -> Vec<Span> {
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
