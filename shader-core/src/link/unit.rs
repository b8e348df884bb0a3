//! One file, reduced to what linking needs: its declarations and the names that they mention.

use super::flags::Flags;
use super::paths::{self, Mention, PATH, Paths, Segment, Start};
use super::table::Table;
use super::tree::ModuleId;
use super::{Errors, conditional, cuts};
use crate::base::{Arena, List, filled, zeroed};
use crate::lang::Word;
use crate::source::{Diagnostic, Severity, SourceFile, Span};
use crate::syntax::ast::{Ast, Decl, DeclKind, ExprKind, Ident};
use crate::syntax::token::Token;
use crate::syntax::{lexer::tokenize, parse_tokens};
use std::mem::take;

/// The position of a unit in the linker's list, and of its file in the linked source.
pub type UnitId = usize;

pub struct Unit {
    pub file: SourceFile,
    pub module: ModuleId,
    /// Whether it is the root or an include. These share one scope, and are linked whole.
    pub is_front: bool,
    /// Whether it has an import, a path or a condition.
    pub is_wesl: bool,
    /// Whether anything of it is linked.
    pub is_used: bool,
    pub paths: Paths,
    /// The text that is not copied to where it stands. Sorted, and without overlaps.
    pub removed: Vec<Span>,
    /// What is left to parse. The fields below are empty until that is done.
    tokens: Arena<Token>,
    pub ast: Ast,
    pub syntax_errors: Vec<Diagnostic>,
    /// One for each of the tree's declarations.
    pub items: Box<[Item]>,
    pub scope: Table<Binding>,
    /// The paths that stand in expressions, item by item.
    pub mentions: Arena<Mention>,
    /// The paths that the parser skipped after an error.
    pub skipped: Vec<Mention>,
    /// By symbol: one more than the segment for that name on its own, or 0 until it is asked for.
    pub lone_names: Box<[u32]>,
}

/// A module-scope declaration or assertion.
#[derive(Clone, Copy)]
pub struct Item {
    pub role: Role,
    pub name: Span,
    pub span: Span,
    pub uses: List<Ident>,
    pub mentions: List<Mention>,
    /// Whether it is linked with any use of its file: it is an assertion, or has a syntax error.
    pub is_required: bool,
    pub is_linked: bool,
}

#[derive(Clone, Copy)]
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

impl Unit {
    pub fn new(file: SourceFile, module: ModuleId) -> Unit {
        Unit {
            file,
            module,
            is_front: false,
            is_wesl: false,
            is_used: false,
            paths: Paths::default(),
            removed: Vec::new(),
            tokens: Arena::default(),
            ast: Ast::default(),
            syntax_errors: Vec::new(),
            items: Box::new([]),
            scope: Table::default(),
            mentions: Arena::default(),
            skipped: Vec::new(),
            lone_names: Box::new([]),
        }
    }

    /// Takes the conditions, imports, directives and paths out of the first `length` bytes.
    pub fn reduce(&mut self, length: usize, flags: &mut Flags, errors: &mut Errors) {
        let (text, mut removed) = (&self.file.text[..length], Vec::new());
        let tokens = tokenize(text, &mut self.ast.names);
        let tokens = conditional::apply(text, tokens, flags, &mut removed, errors);
        (self.tokens, self.paths) = paths::extract(text, tokens.as_slice(), &mut removed, errors);
        self.is_wesl = removed.len() > self.paths.directives.len() || self.has_paths();
        self.removed = cuts::widen(&self.file.text, removed);
    }

    pub fn has_paths(&self) -> bool {
        !self.paths.segments.is_empty()
    }

    /// Finds the declarations in what [`reduce`](Self::reduce) left.
    pub fn parse(&mut self, errors: &mut Errors) {
        let (tokens, names) = (take(&mut self.tokens), take(&mut self.ast.names));
        (self.ast, self.syntax_errors) = parse_tokens(&self.file.text, tokens, names);
        // The checker gives the warnings again.
        self.syntax_errors.retain(|found| found.severity == Severity::Error);
        self.lone_names = zeroed(self.ast.names.count());
        let mut items = Vec::with_capacity(self.ast.decls.len());
        for decl in self.ast.decls.as_slice() {
            items.push(Item::new(&self.ast, decl));
        }
        self.items = items.into();
        if !self.paths.inline.is_empty() {
            self.find_mentions(errors);
        }
        if !self.syntax_errors.is_empty() {
            self.require_faulty_items();
        }
        self.declare(errors);
    }

    #[inline(always)]
    pub fn text(&self, span: Span) -> &str {
        &self.file.text[span.range()]
    }

    fn find_mentions(&mut self, errors: &mut Errors) {
        let inline = &self.paths.inline;
        let mut is_mentioned = filled(false, inline.len());
        for (item, decl) in self.items.iter_mut().zip(self.ast.decls.as_slice()) {
            let (first, mut index) = (self.mentions.len(), decl.exprs.start as usize);
            while index < decl.exprs.end as usize {
                let expr = self.ast.exprs.at(index);
                if matches!(expr.kind, ExprKind::Name { symbol, .. } if symbol == PATH)
                    && let Ok(path) =
                        inline.binary_search_by_key(&expr.span.start, |path| path.span.start)
                {
                    is_mentioned[path] = true;
                    self.mentions.push(inline[path]);
                }
                index += 1;
            }
            item.mentions = List::new(first, self.mentions.len());
        }
        for (&path, _) in inline.iter().zip(is_mentioned).filter(|(_, seen)| !seen) {
            if self.syntax_errors.is_empty() {
                errors.add(Diagnostic::error(path.span, "expected a name, found a path"));
            } else {
                self.skipped.push(path);
            }
        }
    }

    /// An item is copied with the text before it, and the item of a broken declaration is only its
    /// name. So these items bring all the faulty text along.
    fn require_faulty_items(&mut self) {
        let errors = self.syntax_errors.iter().map(|error| error.primary.span.start);
        let mut faulty: Vec<usize> =
            errors.map(|at| self.items.partition_point(|item| item.span.end < at)).collect();
        for (index, decl) in self.ast.decls.as_slice().iter().enumerate() {
            if let DeclKind::Broken = decl.kind {
                faulty.extend([index, index + 1]);
            }
        }
        for index in faulty {
            if let Some(item) = self.items.get_mut(index) {
                item.is_required = true;
            }
        }
    }

    fn declare(&mut self, errors: &mut Errors) {
        self.scope = Table::with_capacity(self.paths.imports.len() + self.items.len());
        for &binding in &self.bindings() {
            let span = self.span_of(binding);
            let name = &self.file.text[span.range()];
            match (self.scope.claim(name, binding), binding) {
                (None, _) => {}
                (Some(Binding::Import(a)), Binding::Import(b))
                    if self.path(a.segment) == self.path(b.segment) => {}
                (Some(first @ Binding::Import(_)), _) => errors.add(
                    Diagnostic::error(span, format!("`{name}` is already imported"))
                        .with_related(self.span_of(first), "imported here")
                        .with_help("give the import another name with `as`"),
                ),
                // Broken text may only seem to declare a name.
                (Some(_), _) if !self.syntax_errors.is_empty() => {}
                (Some(first), _) => errors.add(declared_twice(name, span, self.span_of(first))),
            }
        }
    }

    /// The imports and then the declarations, in the order of the text.
    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::with_capacity(self.paths.imports.len() + self.items.len());
        for &import in &self.paths.imports {
            bindings.push(Binding::Import(import));
        }
        for index in 0..self.items.len() {
            if !matches!(self.items[index].role, Role::Assertion) {
                bindings.push(Binding::Item(index));
            }
        }
        bindings
    }

    pub fn span_of(&self, binding: Binding) -> Span {
        match binding {
            Binding::Item(item) => self.items[item].name,
            Binding::Import(import) => import.span,
        }
    }

    /// Makes a segment for a name on its own, unless it has one: that serves all its uses.
    #[inline(always)]
    pub fn first_mention(&mut self, Ident { symbol, span }: Ident) -> Option<Mention> {
        let slot @ 0 = &mut self.lone_names[symbol.index()] else { return None };
        if symbol == PATH {
            return None;
        }
        let start = Start::Name { predeclared: !matches!(symbol.word(), Word::Plain) };
        let segment = self.paths.segments.push(Segment { span, start, target: None });
        *slot = segment.raw + 1;
        Some(Mention { span, segment: segment.index() })
    }

    /// The path that ends in `segment`, as written.
    pub fn path(&self, segment: usize) -> String {
        let Segment { span, start, .. } = self.paths.segments.at(segment);
        match start {
            Start::After(before) => format!("{}::{}", self.path(before), self.text(span)),
            _ => self.text(span).to_owned(),
        }
    }
}

impl Item {
    fn new(ast: &Ast, decl: &Decl) -> Item {
        let role = match decl.kind {
            DeclKind::Override(_) => Role::Override,
            DeclKind::ConstAssert(_) => Role::Assertion,
            DeclKind::Function(_) if ast.is_entry_point(decl) => Role::EntryPoint,
            _ => Role::Other,
        };
        Item {
            role,
            name: decl.name.span,
            span: decl.span,
            uses: decl.uses,
            mentions: List::EMPTY,
            is_required: matches!(role, Role::Assertion),
            is_linked: false,
        }
    }
}

pub fn declared_twice(name: &str, second: Span, first: Span) -> Diagnostic {
    Diagnostic::error(second, format!("`{name}` is declared twice"))
        .with_related(first, "first declared here")
}
