//! Recognises syntax from GLSL, HLSL, Rust and early WGSL, and says what WGSL has instead.

use super::Parser;
use crate::lang::wgsl_name_for;
use crate::syntax::token::{Punct, TokenKind};

impl Parser<'_> {
    /// How to mend the text at the current token, which the grammar does not allow.
    pub(super) fn advice(&self) -> Option<String> {
        let before = self.tokens.at(self.position.saturating_sub(1));
        let previous = if self.position == 0 { "" } else { self.text(before.span) };
        let (found, next) = (self.text(self.token.span), self.text(self.peek(1).span));
        let advice = match (previous, found, next) {
            (_, "?", _) => "WGSL has no `?:`; write `select(if_false, if_true, condition)`",
            (_, "#", "include") => {
                "WGSL has no preprocessor; put `include \"file.wgsl\";` in the macro call, or use a WESL `import`"
            }
            (_, "#", "import") => "write a WESL import, such as `import package::module::item;`",
            (_, "#", "define") => "WGSL has no preprocessor; declare a `const` or an `override`",
            (_, "#", "if" | "ifdef" | "ifndef" | "else" | "endif") => {
                "WGSL has no preprocessor; put `@if(flag)` before a declaration or statement"
            }
            (_, "#", "version") => {
                "this is GLSL; compile it with `glsl!`, or give the file the extension of its stage"
            }
            (_, "#", _) => "WGSL has no preprocessor",
            (_, "\u{feff}", _) => "this is a byte-order mark; remove it",
            (_, "[", "[") if self.text(self.peek(2).span) == "block" => {
                "`[[block]]` is no longer needed; remove it"
            }
            (_, "[", "[") => "attributes are now written with `@`, as in `@location(0)`",
            (_, "[", _) if matches!(previous, ":" | "->") => {
                "an array type is written `array<T, N>`"
            }
            ("=" | "(" | ",", "[" | "{", _) => {
                "make an array with `array(a, b, c)` and a struct with `Name(a, b, c)`"
            }
            (_, "::", "<") => "a template list needs no `::`, as in `vec3<f32>(…)`",
            (_, "::", _) => {
                "paths are WESL, and need the linker: compile the file with `wgsl!` or `wgslc`"
            }
            (_, "++" | "--", _) => {
                "`++` and `--` are statements that follow their variable: `i++;`"
            }
            (_, "=", _) if self.expression_depth > 0 || self.in_condition() => {
                "compare with `==`; an assignment is a statement of its own"
            }
            (_, "as", _) => "convert with the type's name, as in `f32(x)`",
            ("let", "mut", _) => "a variable that can change is declared with `var`",
            (_, "type", _) if self.peek(2).is(Punct::Assign) => {
                "a type alias is declared with `alias`"
            }
            (_, "do", "{") => "write `loop { … continuing { break if !condition; } }`",
            (_, "elseif" | "elif", _) => "write `else if`",
            (_, "fallthrough", _) => {
                "cases do not fall through; list several selectors, as in `case 1, 2:`"
            }
            (_, "layout", "(") => {
                "this is GLSL; WGSL uses attributes, as in `@group(0) @binding(0) var<uniform> name: T;`"
            }
            (_, "let", _) if self.block_depth == 0 => {
                "a module-scope value is declared with `const`"
            }
            (",", "fn" | "struct", _) if self.block_depth == 0 && next != ":" => {
                "is a `}` missing before it?"
            }
            (_, "fn" | "struct" | "alias" | "override", _) if self.block_depth > 0 => {
                "this can only be declared at module scope; is a `}` missing before it?"
            }
            _ if let Some(advice) = self.foreign_construct(previous, found, next) => advice,
            _ => return self.c_style_declaration(previous, found, next),
        };
        Some(advice.to_owned())
    }

    /// Constructs that it takes more than the neighbouring tokens to know.
    fn foreign_construct(&self, previous: &str, found: &str, next: &str) -> Option<&'static str> {
        let back = |steps| {
            self.position.checked_sub(steps).map_or("", |at| self.text(self.tokens.at(at).span))
        };
        let (second, in_function) = (self.text(self.peek(2).span), self.block_depth > 0);
        Some(match (back(2), previous, found) {
            (.., "use") if !in_function => "write a WESL import: `import package::module::item;`",
            (.., "mod") if next == "(" && previous != "fn" => {
                "write `x % y`, or `x - y * floor(x / y)` for GLSL's result with negative numbers"
            }
            (_, "for", _) if next == "in" => "count with `for (var i = 0; i < n; i++)`",
            (_, "for", _) => "the three parts of a `for` go in parentheses",
            (_, ")", ":") if !in_function => "the result type follows `->`",
            (".", _, "(") => "there are no methods; call a function, as in `length(v)`",
            (":", _, "[") => "an array type is written `array<T, N>`",
            (.., "{") if second == ":" && in_function => {
                "make a struct with its members in order, as in `Name(a, b)`"
            }
            (.., ",") if in_function && matches!(second, "=" | ":") => {
                "declare each variable in a statement of its own"
            }
            ("f32" | "i32" | "u32" | "float" | "int" | "uint", ")", _) if back(3) == "(" => {
                "convert with the type's name, as in `f32(x)`"
            }
            (_, "}" | ";", "}") if !in_function => {
                "this closes nothing; is a `{` missing before it?"
            }
            _ => return None,
        })
    }

    fn in_condition(&self) -> bool {
        let earlier = (0..self.position).rev().map(|position| self.tokens.at(position));
        let mut statement =
            earlier.take_while(|token| !matches!(self.text(token.span), ";" | "{" | "}"));
        statement.any(|token| matches!(self.text(token.span), "if" | "while"))
    }

    /// `float x` or `void main(`, with the current token on either word.
    fn c_style_declaration(&self, previous: &str, found: &str, next: &str) -> Option<String> {
        let is_name = |position: usize| matches!(self.tokens.at(position).kind, TokenKind::Ident);
        if !is_name(self.position) {
            return None;
        }
        let (ty, name, after) =
            if self.position > 0 && is_name(self.position - 1) && !self.starts_line() {
                (previous, found, self.peek(1))
            } else if is_name(self.position + 1) {
                (found, next, self.peek(2))
            } else {
                return None;
            };
        let ty = wgsl_name_for(ty).unwrap_or(ty);
        Some(match after.kind {
            TokenKind::Punct(Punct::OpenParen) if ty == "void" => {
                format!("a function is declared as `fn {name}(…)`")
            }
            TokenKind::Punct(Punct::OpenParen) => {
                format!("a function is declared as `fn {name}(…) -> {ty}`")
            }
            TokenKind::Punct(Punct::Assign | Punct::Semicolon) if self.block_depth > 0 => {
                format!("a variable is declared as `var {name}: {ty}`")
            }
            _ => format!("the type comes after the name, as in `{name}: {ty}`"),
        })
    }
}
