//! The preprocessor: directives, conditionals and includes. Its result is one list of tokens.

mod condition;
mod macros;

use super::GlslOptions;
use super::error::{Error, Place, Result};
use super::lexer::{self, Kind, Operator, Token};
use super::names::{Name, Names};
use crate::limits;
use crate::link::Loader;
use crate::source::SourceFile;
use macros::Macros;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Extensions whose macro is defined, because what they add can be translated.
const EXTENSIONS: &[&str] = &[
    "GL_ARB_gpu_shader_int64",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_420pack",
    "GL_EXT_control_flow_attributes",
    "GL_EXT_multiview",
    "GL_EXT_nonuniform_qualifier",
    "GL_EXT_samplerless_texture_functions",
    "GL_EXT_scalar_block_layout",
    "GL_EXT_shader_explicit_arithmetic_types_float16",
    "GL_EXT_shader_explicit_arithmetic_types_float32",
    "GL_EXT_shader_explicit_arithmetic_types_float64",
    "GL_EXT_shader_explicit_arithmetic_types_int32",
    "GL_EXT_shader_explicit_arithmetic_types_int64",
    "GL_GOOGLE_include_directive",
    "GL_KHR_shader_subgroup_arithmetic",
    "GL_KHR_shader_subgroup_ballot",
    "GL_KHR_shader_subgroup_basic",
    "GL_KHR_shader_subgroup_quad",
    "GL_KHR_shader_subgroup_shuffle",
    "GL_KHR_shader_subgroup_shuffle_relative",
    "GL_KHR_shader_subgroup_vote",
];

pub struct Preprocessor<'a> {
    files: &'a mut Vec<SourceFile>,
    names: &'a mut Names,
    options: &'a GlslOptions,
    loader: &'a mut dyn Loader,
    /// The paths of the files that are being read, outermost first.
    paths: Vec<PathBuf>,
    macros: Macros,
    /// Files that said `#pragma once`.
    finished: Vec<u32>,
    version: i64,
    is_es: bool,
    /// Dropped wherever it stands: every index into an array of resources counts as non-uniform.
    nonuniform: Name,
    /// How many more tokens includes and macros may produce.
    budget: usize,
    /// The last `__LINE__` that was worked out, so that the next need not count from the top.
    last_line: (Place, i64),
    pub tokens: Vec<Token>,
    pub comments: Vec<Place>,
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    place: Place,
    active: bool,
    /// No later branch may become active.
    settled: bool,
    seen_else: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        files: &'a mut Vec<SourceFile>,
        names: &'a mut Names,
        options: &'a GlslOptions,
        loader: &'a mut dyn Loader,
    ) -> Self {
        Preprocessor {
            files,
            nonuniform: names.intern("nonuniformEXT"),
            names,
            options,
            loader,
            paths: Vec::new(),
            macros: Macros::default(),
            finished: Vec::new(),
            version: 450,
            is_es: false,
            budget: limits::GLSL_EXPANDED_TOKENS,
            last_line: (Place::default(), 1),
            tokens: Vec::new(),
            comments: Vec::new(),
        }
    }

    /// Preprocesses file 0, after the caller's definitions, and ends the tokens with [`Kind::End`].
    pub fn run(&mut self, path: &Path) -> Result<()> {
        for (name, value) in &self.options.defines {
            let file = self.files.len() as u32;
            let text = format!("{name} {value}");
            let mut line = Vec::new();
            lexer::lex(&text, file, self.names, &mut line, &mut Vec::new());
            let place = Place { file, start: 0, end: text.len() as u32 };
            self.files.push(SourceFile::new(&format!("<definition of {name}>"), &text));
            self.define(&line, place)?;
        }
        self.file(0, path.to_owned())?;
        let end = self.files[0].text.trim_end().len() as u32;
        let place = Place { file: 0, start: end, end };
        let name = Name::NONE;
        self.tokens.push(Token { kind: Kind::End, starts_line: true, inert: false, name, place });
        Ok(())
    }

    fn file(&mut self, file: u32, path: PathBuf) -> Result<()> {
        self.paths.push(path);
        let text = &self.files[file as usize].text;
        let mut tokens = Vec::with_capacity(text.len() / 3);
        lexer::lex(text, file, self.names, &mut tokens, &mut self.comments);
        match tokens.last() {
            Some(&Token { kind: Kind::UnclosedComment, place, .. }) => {
                return Err(Error::new(place, "this comment is never closed with `*/`"));
            }
            Some(&Token { kind: Kind::SplitToken, place, .. }) => {
                let error = Error::unsupported(place, "a line continuation inside a token");
                return Err(error.help("join the lines, or put a space before the `\\`"));
            }
            _ => {}
        }
        let mut open: Vec<Conditional> = Vec::new();
        // Text waits here across conditionals, which may stand inside a macro's arguments.
        let mut waiting: Vec<Token> = Vec::new();
        let (tokens, length) = (tokens.as_slice(), tokens.len());
        let mut at = 0;
        while at < length {
            let start = at;
            let is_directive = matches!(tokens[at].kind, Kind::Hash);
            at += 1;
            while at < length
                && !(tokens[at].starts_line
                    && (is_directive || matches!(tokens[at].kind, Kind::Hash)))
            {
                at += 1;
            }
            let line = &tokens[start..at];
            let active = open.last().is_none_or(|conditional| conditional.active);
            if !is_directive {
                waiting.extend_from_slice(if active { line } else { &[] });
            } else if line.len() > 1 && !self.conditional(line, &mut open)? && active {
                self.flush(&mut waiting)?;
                self.directive(line)?;
            }
        }
        self.paths.pop();
        match open.last() {
            Some(conditional) => {
                Err(Error::new(conditional.place, "this conditional has no `#endif`"))
            }
            None => self.flush(&mut waiting),
        }
    }

    fn flush(&mut self, waiting: &mut Vec<Token>) -> Result<()> {
        let mut tokens = std::mem::take(&mut self.tokens);
        tokens.reserve(waiting.len() + 1);
        self.expand(waiting, &mut tokens, 0)?;
        self.tokens = tokens;
        waiting.clear();
        Ok(())
    }

    /// Handles `line` if it is a conditional directive, and says whether it was.
    fn conditional(&mut self, line: &[Token], open: &mut Vec<Conditional>) -> Result<bool> {
        let place = line[0].place.to(line[1].place);
        let word = match self.spelling(&line[1]) {
            "if" => "if",
            "ifdef" => "ifdef",
            "ifndef" => "ifndef",
            "elif" => "elif",
            "else" => "else",
            "endif" => "endif",
            _ => return Ok(false),
        };
        if word.starts_with("if") {
            let settled = open.last().is_some_and(|outer| !outer.active);
            open.push(Conditional { place, active: false, settled, seen_else: false });
        }
        let Some(conditional) = open.last_mut() else {
            return Err(Error::new(place, format!("`#{word}` without an `#if`")));
        };
        if word == "endif" {
            open.pop();
            return Ok(true);
        }
        if conditional.seen_else {
            return Err(Error::new(place, format!("`#{word}` after `#else`")));
        }
        conditional.seen_else = word == "else";
        conditional.active = !conditional.settled
            && match word {
                "else" => true,
                "if" | "elif" => self.condition(&line[2..], place)?,
                _ => self.is_defined(macro_name(&line[2..], place)?) == (word == "ifdef"),
            };
        conditional.settled |= conditional.active;
        Ok(true)
    }

    fn directive(&mut self, line: &[Token]) -> Result<()> {
        let place = line[0].place.to(line[line.len() - 1].place);
        let rest = &line[2..];
        match self.spelling(&line[1]) {
            "define" => self.define(rest, place)?,
            "undef" => self.macros.remove(macro_name(rest, place)?),
            "include" => self.include(rest, place)?,
            "version" => self.version(rest, place)?,
            "pragma" if rest.len() == 1 && self.spelling(&rest[0]) == "once" => {
                self.finished.push(place.file);
            }
            "pragma" if rest.len() > 1 && self.spelling(&rest[1]) == "invariant" => {
                return Err(Error::unsupported(place, "`#pragma STDGL invariant`")
                    .help("mark each output `invariant`"));
            }
            // What an extension adds is accepted or refused where it is used.
            "extension" | "pragma" | "line" => {}
            "error" => return Err(Error::new(place, self.text(place))),
            word => return Err(Error::new(line[1].place, format!("unknown directive `#{word}`"))),
        }
        Ok(())
    }

    fn version(&mut self, rest: &[Token], place: Place) -> Result<()> {
        match rest.first().and_then(|token| lexer::integer(self.spelling(token))) {
            Some((version @ 140..=460, "")) => {
                self.version = version as i64;
                self.is_es = rest.get(1).is_some_and(|profile| self.spelling(profile) == "es");
                Ok(())
            }
            _ => Err(Error::new(place, "this version of GLSL is not supported")
                .help("write Vulkan GLSL, under `#version 450` or `#version 460`")),
        }
    }

    fn include(&mut self, rest: &[Token], place: Place) -> Result<()> {
        use Operator::{Greater, Less};
        let quoted = match rest {
            [only] if only.kind == Kind::String => only.place,
            [first, .., last]
                if first.kind == Kind::Operator(Less) && last.kind == Kind::Operator(Greater) =>
            {
                first.place.to(last.place)
            }
            _ => return Err(Error::new(place, "expected `#include \"path\"`")),
        };
        if self.paths.len() > limits::GLSL_INCLUDE_DEPTH {
            return Err(Error::limit(quoted, "nested includes", limits::GLSL_INCLUDE_DEPTH)
                .help("if the file includes itself, guard it with `#pragma once`"));
        }
        let (loaded, path) = self.load(quoted)?;
        let known = self.files.iter().position(|file| file.name == loaded.name);
        let file = known.unwrap_or(self.files.len()) as u32;
        if self.finished.contains(&file) {
            return Ok(());
        }
        // A file that is read again costs time even if its guard leaves nothing of it.
        self.spend(if known.is_some() { loaded.text.len() / 16 } else { 0 } + 256, quoted)?;
        if known.is_none() {
            self.files.push(loaded);
        }
        self.file(file, path)
    }

    fn load(&mut self, quoted: Place) -> Result<(SourceFile, PathBuf)> {
        let written =
            self.text(Place { start: quoted.start + 1, end: quoted.end - 1, ..quoted }).to_owned();
        let beside = self.paths.last().and_then(|path| path.parent());
        let mut error = Error::new(quoted, format!("cannot find `{written}`"));
        for folder in
            beside.into_iter().chain(self.options.include_folders.iter().map(PathBuf::as_path))
        {
            let path = folder.join(&written);
            match self.loader.load(&path) {
                Ok(file) => return Ok((file, path)),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {
                    error = error.note(format!("tried {}", path.display()));
                }
                Err(cause) => {
                    return Err(Error::new(quoted, format!("cannot read `{written}`: {cause}")));
                }
            }
        }
        Err(error)
    }

    fn spend(&mut self, tokens: usize, place: Place) -> Result<()> {
        self.budget = self.budget.checked_sub(tokens).ok_or_else(|| {
            Error::limit(place, "tokens from macros and includes", limits::GLSL_EXPANDED_TOKENS)
        })?;
        Ok(())
    }

    fn is_defined(&mut self, name: Name) -> bool {
        self.macros.contains(name) || self.predefined(name, Place::default()).is_some()
    }

    fn predefined(&mut self, name: Name, place: Place) -> Option<i64> {
        match self.names.text(name).as_bytes() {
            b"VULKAN" => Some(100),
            b"GL_core_profile" if !self.is_es => Some(1),
            b"GL_ES" | b"GL_FRAGMENT_PRECISION_HIGH" if self.is_es => Some(1),
            b"__VERSION__" => Some(self.version),
            b"__FILE__" => Some(0),
            b"__LINE__" => Some(self.line(place)),
            [b'G', b'L', b'_', ..] if EXTENSIONS.contains(&self.names.text(name)) => Some(1),
            _ => None,
        }
    }

    fn line(&mut self, place: Place) -> i64 {
        let (mut from, mut line) = self.last_line;
        if from.file != place.file {
            (from, line) = (Place { file: place.file, start: 0, end: 0 }, 1);
        }
        let (start, end) = (from.start.min(place.start), from.start.max(place.start));
        let breaks = self.text(Place { file: place.file, start, end }).matches('\n').count() as i64;
        line += if from.start <= place.start { breaks } else { -breaks };
        self.last_line = (place, line);
        line
    }

    fn text(&self, place: Place) -> &str {
        &self.files[place.file as usize].text[place.start as usize..place.end as usize]
    }

    /// The text of an identifier or number; empty for other tokens.
    fn spelling(&self, token: &Token) -> &str {
        if token.name == Name::NONE { "" } else { self.names.text(token.name) }
    }
}

fn macro_name(rest: &[Token], place: Place) -> Result<Name> {
    match rest.first() {
        Some(token) if token.kind == Kind::Identifier => Ok(token.name),
        _ => Err(Error::new(place, "expected the name of a macro")),
    }
}
