//! Takes imports, directives and `a::b` paths out of the tokens of one file, leaving plain WGSL.

use super::tree::ModuleId;
use super::unit::UnitId;
use super::{Errors, Fallible, expected};
use crate::base::{Arena, Id};
use crate::lang::{Keyword, Symbol};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::token::{Punct, Token, TokenKind};

/// The symbol of the one token that stands for a path. No local can have it, as it is a keyword's.
pub const PATH: Symbol = Symbol::predeclared("alias");

/// One name of a path. Paths that share a prefix in an import share its segments.
#[derive(Clone, Copy)]
pub struct Segment {
    pub span: Span,
    pub start: Start,
    /// What it names, once that has been asked.
    pub target: Option<Target>,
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

/// Where a segment is looked up.
#[derive(Clone, Copy)]
pub enum Start {
    /// In what the segment at this index names.
    After(usize),
    /// Among the packages: it is the first of an import.
    Packages,
    /// In the file's scope, then among the packages: it is the first of a path in the code.
    Scope,
    /// In the file's scope: it is a lone name in the code.
    Name { predeclared: bool },
}

/// A name or path in the code, or the name that an import declares.
#[derive(Clone, Copy)]
pub struct Mention {
    pub span: Span,
    /// Its last segment.
    pub segment: usize,
}

#[derive(Clone, Copy)]
pub struct Directive {
    /// Without its `;`.
    pub span: Span,
    /// The last word of the rule, if it is a `diagnostic`.
    pub rule: Option<Span>,
}

#[derive(Default)]
pub struct Paths {
    pub segments: Arena<Segment>,
    pub imports: Vec<Mention>,
    pub inline: Vec<Mention>,
    pub directives: Vec<Directive>,
}

impl Paths {
    pub fn set_target(&mut self, segment: usize, target: Target) {
        self.segments[Id::new(segment)].target = Some(target);
    }
}

/// The tokens that remain, and what was taken out. `removed` gets the text of whole statements.
pub fn extract(
    text: &str,
    tokens: &[Token],
    removed: &mut Vec<Span>,
    errors: &mut Errors,
) -> (Arena<Token>, Paths) {
    let mut reader = Reader { text, tokens, at: 0, paths: Paths::default() };
    let mut kept = Arena::with_capacity(tokens.len());
    while reader.at < tokens.len() {
        let (start, token, at_top) = (reader.at, tokens[reader.at], kept.is_empty());
        let mut result = Ok(());
        if matches!(token.kind, TokenKind::Reserved) && reader.starts_import(at_top) {
            result = reader.import(at_top);
            removed.push(token.span.to(tokens[reader.at - 1].span));
        } else if at_top && reader.directive() {
            removed.push(token.span.to(tokens[reader.at - 1].span));
        } else if is_name(token)
            && tokens[start + 1].is(Punct::ColonColon)
            && reader.word(start + 2) != "<"
        {
            result = reader.inline();
            let span = token.span.to(tokens[reader.at - 1].span);
            kept.push(Token { kind: TokenKind::Ident, symbol: PATH, span });
        } else {
            reader.skip_plain();
            kept.extend(&tokens[start..reader.at]);
        }
        if let Err(error) = result {
            errors.add(*error);
        }
    }
    (kept, reader.paths)
}

struct Reader<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
    paths: Paths,
}

impl Reader<'_> {
    /// Moves on at least one token, to the next that may start an import or a path.
    fn skip_plain(&mut self) {
        if let TokenKind::Invalid = self.tokens[self.at].kind {
            // The paths of a `#import` are not ours. The parser has advice for it.
            while !self.starts_declaration() || self.word(self.at) == "import" {
                self.at += 1;
            }
            return;
        }
        let (tokens, first) = (self.tokens, self.at + 1);
        let mut at = first;
        while at < tokens.len() {
            match tokens[at].kind {
                TokenKind::Reserved | TokenKind::Invalid => break,
                TokenKind::Punct(Punct::ColonColon) if at > first => return self.at = at - 1,
                _ => at += 1,
            }
        }
        self.at = at;
    }

    fn starts_import(&self, at_top: bool) -> bool {
        use Punct::*;
        let before = self.at.checked_sub(1).map(|before| self.tokens[before].kind);
        self.word(self.at) == "import"
            && (at_top
                || matches!(before, Some(TokenKind::Punct(Semicolon | OpenBrace | CloseBrace))))
    }

    fn import(&mut self, at_top: bool) -> Fallible<()> {
        let keyword = self.tokens[self.at].span;
        self.at += 1;
        if let Err(error) = self.import_tree(Start::Packages, 0).and_then(|()| self.semicolon()) {
            while !self.eat(Punct::Semicolon) && !self.starts_declaration() {
                self.at += 1;
            }
            return Err(error);
        }
        if !at_top {
            let error = Diagnostic::error(keyword, "`import` must come before all declarations");
            return Err(error.with_help("move it to the top").into());
        }
        Ok(())
    }

    fn semicolon(&mut self) -> Fallible<()> {
        let end = self.tokens[self.at - 1].span.end;
        if self.eat(Punct::Semicolon) {
            Ok(())
        } else if self.starts_declaration() {
            let error = Diagnostic::error(Span { start: end, end }, "expected `;`");
            Err(error.with_label("add `;` here").into())
        } else {
            let help = (self.word(self.at) == "from")
                .then(|| "write `import package::file::{a, b};`".to_owned());
            Err(expected(self.text, self.tokens[self.at], "`;`").with_optional_help(help).into())
        }
    }

    fn starts_declaration(&self) -> bool {
        let kind = self.tokens[self.at].kind;
        matches!(kind, TokenKind::End | TokenKind::Keyword(_) | TokenKind::Punct(Punct::At))
            || self.word(self.at) == "import"
    }

    /// A path or a `{…}` list of them, below `start`, which is `length` segments long.
    fn import_tree(&mut self, mut start: Start, mut length: usize) -> Fallible<()> {
        let in_list = !self.tokens[self.at - 1].is_word();
        let mut may_open_list = !in_list;
        while !(may_open_list && self.eat(Punct::OpenBrace)) {
            length += 1;
            let segment = self.segment(start, length)?;
            if !self.eat(Punct::ColonColon) {
                let mut span = self.paths.segments.at(segment).span;
                if matches!(self.tokens[self.at].kind, TokenKind::Reserved)
                    && self.word(self.at) == "as"
                {
                    self.at += 1;
                    span = self.name(false)?;
                }
                self.paths.imports.push(Mention { span, segment });
                return Ok(());
            }
            (start, may_open_list) = (Start::After(segment), true);
        }
        loop {
            self.import_tree(start, length)?;
            let comma = self.eat(Punct::Comma);
            if self.eat(Punct::CloseBrace) {
                return Ok(());
            } else if !comma {
                return Err(expected(self.text, self.tokens[self.at], "`,` or `}`").into());
            }
        }
    }

    fn inline(&mut self) -> Fallible<()> {
        let first = self.tokens[self.at].span;
        let (mut start, mut length) = (Start::Scope, 1);
        loop {
            let segment = self.segment(start, length).inspect_err(|_| self.skip_path())?;
            if !self.eat(Punct::ColonColon) {
                let span = first.to(self.paths.segments.at(segment).span);
                self.paths.inline.push(Mention { span, segment });
                return Ok(());
            }
            (start, length) = (Start::After(segment), length + 1);
        }
    }

    fn skip_path(&mut self) {
        while is_name(self.tokens[self.at]) {
            self.at += 1;
            if !self.eat(Punct::ColonColon) {
                break;
            }
        }
    }

    fn segment(&mut self, start: Start, length: usize) -> Fallible<usize> {
        if length > limits::PATH_SEGMENTS {
            let message = format!("this path is longer than the limit of {} segments", length - 1);
            return Err(Diagnostic::error(self.tokens[self.at].span, message).into());
        }
        let may_be_relative = match start {
            Start::After(before) => {
                &self.text[self.paths.segments.at(before).span.range()] == "super"
                    && self.word(self.at) == "super"
            }
            _ => true,
        };
        let span = self.name(may_be_relative)?;
        Ok(self.paths.segments.push(Segment { span, start, target: None }).index())
    }

    fn name(&mut self, may_be_relative: bool) -> Fallible<Span> {
        let token = self.tokens[self.at];
        if let TokenKind::Ident = token.kind {
            self.at += 1;
            return Ok(token.span);
        }
        let word = self.word(self.at);
        let help = match word {
            "package" | "super" if !may_be_relative => "it can only start a path",
            "package" | "super" if !self.tokens[self.at + 1].is(Punct::ColonColon) => {
                "follow it with `::` and the name of a module"
            }
            "self" => "import the module by its own path",
            "*" => "list the names, as in `{a, b}`, or import the module and write `module::a`",
            "\"" | "." => {
                "modules are named by path: `package::util` is `util.wesl` or `util.wgsl`"
            }
            _ if is_name(token) && word != "as" && word != "import" => {
                self.at += 1;
                return Ok(token.span);
            }
            _ => return Err(expected(self.text, token, "a name").into()),
        };
        Err(expected(self.text, token, "a name").with_help(help).into())
    }

    /// Takes a directive, if one that has its `;` starts here. The checker reads what is inside.
    fn directive(&mut self) -> bool {
        use {Keyword::*, Punct::*};
        let first = self.tokens[self.at];
        let TokenKind::Keyword(keyword @ (Enable | Requires | Diagnostic)) = first.kind else {
            return false;
        };
        let (mut end, mut last_word) = (self.at + 1, first.span);
        loop {
            match self.tokens[end].kind {
                TokenKind::Ident | TokenKind::Reserved => last_word = self.tokens[end].span,
                TokenKind::Punct(OpenParen | CloseParen | Comma | Dot) => {}
                TokenKind::Punct(Semicolon) => break,
                _ => return false,
            }
            end += 1;
        }
        let span = first.span.to(self.tokens[end - 1].span);
        self.paths
            .directives
            .push(Directive { span, rule: (keyword == Diagnostic).then_some(last_word) });
        self.at = end + 1;
        true
    }

    fn eat(&mut self, punct: Punct) -> bool {
        let found = self.tokens[self.at].is(punct);
        self.at += usize::from(found);
        found
    }

    fn word(&self, at: usize) -> &str {
        &self.text[self.tokens[at].span.range()]
    }
}

/// Words that WGSL reserves, such as `common`, can name a module.
#[inline(always)]
fn is_name(token: Token) -> bool {
    matches!(token.kind, TokenKind::Ident | TokenKind::Reserved)
}
