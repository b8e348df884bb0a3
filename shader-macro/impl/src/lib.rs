//! The procedural macro behind `shader_macro::wgsl!`. Depend on `shader-macro`, which documents it.
//!
//! A call goes through these stages:
//!
//! | Module | Duty |
//! |---|---|
//! | `input` | Tokens to a `Call`: modules, options, and inline text |
//! | `config` | What each option means |
//! | `shader` | Finds, links, checks and compiles one shader |
//! | `host` | Decides which Rust structs there are, and which shaders share them |
//! | `emit` | Writes the modules, and calls `wgpu` to add the typed bindings |
//!
//! Any stage may add to the `Report`, and none stops at an error: the caller still gets every item
//! that can be made.

mod config;
mod emit;
#[cfg(feature = "glsl")]
mod glsl;
mod host;
mod input;
mod paths;
mod report;
mod shader;
mod tokens;
mod unit;
#[cfg(feature = "wgpu")]
mod wgpu;

use input::Call;
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};
use report::{Error, Report};
use shader::{Context, Shader};
use tokens::{group, parse};
use unit::Unit;

/// Takes `$crate`, the name of the language, and then the user's tokens.
#[proc_macro]
pub fn expand(input: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = input.into_iter().collect();
    let input = tokens::stream(tokens.split_off(2));
    let is_expression = input::is_expression(input.clone());
    if let Some(branches) = input::conditions::branch(&tokens, &input, is_expression) {
        return branches;
    }
    let is_glsl = tokens[1].to_string() == "glsl";
    let mut context = Context::new(tokens.swap_remove(0).into(), is_glsl);
    let mut report = Report::default();
    let expansion =
        report::catch_panic("this macro call", || expand_call(input, &mut context, &mut report))
            .unwrap_or_else(|message| Err(Error::new(Span::call_site(), message)));
    let expansion = report
        .check(expansion)
        .unwrap_or_else(|| parse(if is_expression { emit::NO_WORDS } else { "" }));
    let parts = vec![report.into_tokens(), parse(&context.paths.dependencies()), expansion];
    if is_expression { group(Delimiter::Brace, parts) } else { TokenStream::from_iter(parts) }
}

fn expand_call(
    input: TokenStream,
    context: &mut Context,
    report: &mut Report,
) -> report::Result<TokenStream> {
    match input::parse(input)? {
        Call::Expression(code, settings) => {
            let spirv = Shader::words_only(&code, &settings, context, report);
            Ok(emit::expression(spirv.as_ref(), &context.runtime))
        }
        Call::Items(mut top) => {
            let mut modules = Vec::new();
            for (header, items) in std::mem::take(&mut top.groups) {
                let unit = Unit::new(Some(header), items, context, report);
                modules.push(emit::unit(&unit, &context.runtime, report));
            }
            if !top.shaders.is_empty() {
                let unit = Unit::new(None, top, context, report);
                modules.push(emit::unit(&unit, &context.runtime, report));
            } else if let Some(include) = top.includes.first() {
                report.error(Error::new(
                    include.span,
                    "this `include` is beside no shader; move it into the group",
                ));
            }
            Ok(TokenStream::from_iter(modules))
        }
    }
}
