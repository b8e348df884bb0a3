//! Directives and module-scope declarations.

use super::Parser;
use super::attribute::SeenFilters;
use crate::base::{List, suggest};
use crate::lang::{Extension, Keyword, LANGUAGE_EXTENSIONS};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Decl, DeclKind, Definition, Field, FunctionDecl, Ident, LocalKind};
use crate::syntax::token::{Punct, TokenKind};

impl Parser<'_> {
    pub(super) fn module(&mut self) {
        let mut filters = None;
        let mut has_declarations = false;
        while !self.at_end() {
            let start = self.position;
            match self.token.kind {
                TokenKind::Keyword(
                    keyword @ (Keyword::Enable | Keyword::Requires | Keyword::Diagnostic),
                ) => {
                    if has_declarations {
                        let message = format!("`{keyword}` must come before all declarations");
                        self.report(
                            Diagnostic::error(self.token.span, message)
                                .with_help("move it to the top"),
                        );
                    }
                    self.directive(keyword, &mut filters);
                }
                TokenKind::Punct(Punct::Semicolon) => {
                    has_declarations = true;
                    self.advance();
                }
                _ => {
                    self.declaration();
                    has_declarations |= !self.is_stuck();
                }
            }
            if self.is_stuck() {
                self.skip_declaration(start);
                self.declare_skipped(start);
                self.note_skipped_names(start);
            }
        }
    }

    fn directive(&mut self, keyword: Keyword, filters: &mut Option<SeenFilters>) {
        self.advance();
        if keyword == Keyword::Diagnostic {
            self.filter(filters.get_or_insert_default(), true);
            return self.expect(Punct::Semicolon);
        }
        loop {
            let word = self.word("the name of an extension");
            let name = self.text(word);
            match Extension::from_name(name) {
                Some(extension) if keyword == Keyword::Enable => {
                    self.ast.extensions.insert(extension);
                    if extension.is_wgpu() {
                        self.ast.wgpu_extension.get_or_insert(word);
                    }
                }
                _ if keyword == Keyword::Requires && LANGUAGE_EXTENSIONS.contains(&name) => {}
                _ => self.unknown_extension(word, keyword),
            }
            if !self.eat(Punct::Comma) || self.token.is(Punct::Semicolon) {
                return self.expect(Punct::Semicolon);
            }
        }
    }

    #[cold]
    fn unknown_extension(&mut self, word: Span, directive: Keyword) {
        let name = self.text(word);
        let help = if Extension::NAMES.contains(&name) {
            Some(format!("write `enable {name};`"))
        } else if LANGUAGE_EXTENSIONS.contains(&name) {
            Some(format!("write `requires {name};`"))
        } else if name.starts_with("wgpu_") {
            Some("of wgpu's extensions, `wgpu_binding_array`, `wgpu_ray_query` and `wgpu_f64` are supported".to_owned())
        } else {
            let known =
                if directive == Keyword::Enable { Extension::NAMES } else { LANGUAGE_EXTENSIONS };
            suggest(name, known.iter().copied())
        };
        let message = format!("`{directive}` knows no extension `{name}`");
        self.report(Diagnostic::error(word, message).with_optional_help(help));
    }

    fn declaration(&mut self) {
        let start = self.token.span.start;
        let (first_use, first_expr, first_filter) =
            (self.ast.uses.len(), self.ast.exprs.len(), self.ast.filters.len());
        let attributes = self.attributes();
        let filters = first_filter..self.ast.filters.len();
        let (name, kind) = self.named_declaration();
        self.close_filters(filters);
        if self.is_stuck() {
            return;
        }
        self.ast.decls.push(Decl {
            kind,
            name,
            attributes,
            span: self.span_from(start),
            uses: List::new(first_use, self.ast.uses.len()),
            exprs: List::new(first_expr, self.ast.exprs.len()),
        });
    }

    fn named_declaration(&mut self) -> (Ident, DeclKind) {
        let keyword = Ident { symbol: self.token.symbol, span: self.token.span };
        let declared = match self.token.kind {
            TokenKind::Keyword(Keyword::Fn) => return self.function(),
            TokenKind::Keyword(Keyword::Struct) => return self.structure(),
            TokenKind::Keyword(keyword @ (Keyword::Var | Keyword::Const | Keyword::Override)) => {
                let (name, definition) = self.definition(keyword);
                match keyword {
                    Keyword::Var => (name, DeclKind::Var(definition)),
                    Keyword::Const => (name, DeclKind::Const(definition)),
                    _ => (name, DeclKind::Override(definition)),
                }
            }
            TokenKind::Keyword(Keyword::Alias) => {
                self.advance();
                let name = self.ident("a name");
                self.expect(Punct::Assign);
                (name, DeclKind::Alias(self.type_tree()))
            }
            TokenKind::Keyword(Keyword::ConstAssert) => {
                self.advance();
                (keyword, DeclKind::ConstAssert(self.tree()))
            }
            _ => {
                self.expected("a declaration");
                (keyword, DeclKind::Broken)
            }
        };
        self.expect(Punct::Semicolon);
        declared
    }

    /// Declares what the skipped tokens seem to name, so that its uses cause no more errors.
    #[cold]
    fn declare_skipped(&mut self, start: usize) {
        let mut depth = 0usize;
        for position in start..self.position {
            let token = self.tokens.at(position);
            match token.kind {
                TokenKind::Punct(Punct::OpenBrace | Punct::OpenParen | Punct::OpenTemplate) => {
                    depth += 1
                }
                TokenKind::Punct(Punct::CloseBrace | Punct::CloseParen | Punct::CloseTemplate) => {
                    depth = depth.saturating_sub(1);
                }
                TokenKind::Keyword(Keyword::Fn) => depth = 0,
                TokenKind::Ident
                    if depth == 0 && position > start && self.follows_declarer(position) =>
                {
                    let name = Ident { symbol: token.symbol, span: token.span };
                    let (attributes, uses, exprs) = (List::EMPTY, List::EMPTY, List::EMPTY);
                    self.ast.decls.push(Decl {
                        kind: DeclKind::Broken,
                        name,
                        attributes,
                        span: name.span,
                        uses,
                        exprs,
                    });
                }
                _ => {}
            }
        }
        // The next declaration must list its uses afresh.
        self.ast.bindings.forget_uses();
    }

    fn follows_declarer(&self, position: usize) -> bool {
        let previous = self.tokens.at(position - 1);
        previous.is_word() || previous.is(Punct::CloseTemplate)
    }

    /// A `var`, `let`, `const` or `override`, from its keyword to before the semicolon.
    pub(super) fn definition(&mut self, keyword: Keyword) -> (Ident, Definition) {
        self.advance();
        let mut definition = Definition { template: List::EMPTY, ty: None, initializer: None };
        if keyword == Keyword::Var && self.eat(Punct::OpenTemplate) {
            definition.template = self.trees(Punct::CloseTemplate);
        }
        let name = self.ident("a name");
        if self.eat(Punct::Colon) {
            definition.ty = Some(self.type_tree());
        }
        if self.eat(Punct::Assign) {
            definition.initializer = Some(self.tree());
        } else if let Keyword::Let | Keyword::Const = keyword {
            self.missing_initializer(keyword, name);
        }
        (name, definition)
    }

    #[cold]
    fn missing_initializer(&mut self, keyword: Keyword, name: Ident) {
        if !self.token.is(Punct::Semicolon) {
            return self.expected("`=`");
        }
        let message = format!("`{keyword} {}` needs a value", self.text(name.span));
        self.fail(
            Diagnostic::error(name.span, message)
                .with_help("add `= value`, or declare it with `var`"),
        );
    }

    fn structure(&mut self) -> (Ident, DeclKind) {
        self.advance();
        let name = self.ident("a name");
        self.expect(Punct::OpenBrace);
        if self.token.is(Punct::CloseBrace) {
            self.fail(Diagnostic::error(
                name.span,
                format!("struct `{}` has no members", self.text(name.span)),
            ));
        }
        (name, DeclKind::Struct(self.fields("a member name", Punct::CloseBrace)))
    }

    fn fields(&mut self, what: &str, close: Punct) -> List<Field> {
        let first = self.ast.fields.len();
        loop {
            let attributes = self.attributes();
            let name = self.ident(what);
            self.expect(Punct::Colon);
            let ty = self.type_tree();
            self.ast.fields.push(Field { name, attributes, ty });
            if self.token.is(Punct::Semicolon) && close == Punct::CloseBrace {
                self.report(
                    Diagnostic::error(self.token.span, "struct members are separated by `,`")
                        .with_help("replace `;` with `,`"),
                );
                self.token.kind = TokenKind::Punct(Punct::Comma);
            } else if self.lacks_comma() {
                continue;
            }
            if !self.list_continues(close) {
                return List::new(first, self.ast.fields.len());
            }
        }
    }

    /// Reports a `,` that is missing between two fields, and takes it as read.
    fn lacks_comma(&mut self) -> bool {
        let starts_field = match self.token.kind {
            TokenKind::Ident => self.peek(1).is(Punct::Colon),
            TokenKind::Punct(Punct::At) => {
                matches!(self.text(self.peek(1).span), "location" | "builtin" | "align" | "size")
            }
            _ => false,
        };
        if starts_field {
            self.report(
                Diagnostic::error(self.after_previous(), "expected `,`").with_label("add `,` here"),
            );
        }
        starts_field
    }

    fn function(&mut self) -> (Ident, DeclKind) {
        self.advance();
        let name = self.ident("a name");
        self.expect(Punct::OpenParen);
        let parameters = if self.eat(Punct::CloseParen) {
            List::EMPTY
        } else {
            self.fields("a parameter name", Punct::CloseParen)
        };
        let (mut result, mut result_attributes) = (None, List::EMPTY);
        if self.eat(Punct::Arrow) {
            result_attributes = self.attributes();
            result = Some(self.type_tree());
        }
        let first_local = self.ast.locals.len();
        let scope = self.open_scope();
        for position in 0..parameters.len() {
            let Field { name, ty, .. } = self.ast.fields[parameters.at(position)];
            let value = Definition { template: List::EMPTY, ty: Some(ty), initializer: None };
            self.declare(name, LocalKind::Parameter, value);
        }
        self.has_gaps = false;
        let body = self.unscoped_block();
        self.close_scope(scope);
        let locals = List::new(first_local, self.ast.locals.len());
        let has_gaps = self.has_gaps;
        (
            name,
            DeclKind::Function(FunctionDecl {
                parameters,
                result,
                result_attributes,
                body,
                locals,
                has_gaps,
            }),
        )
    }
}
