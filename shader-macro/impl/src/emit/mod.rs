//! Writes the generated modules.
//!
//! Code is text, in which `__rt` is `shader-macro` and everything from `core` has an absolute path.
//! The user's own tokens are spliced in around it, so that they keep their spans. So are the words
//! and the WGSL, which would take longer to lex than to compile.

mod constants;
mod docs;
mod interface;
#[cfg(feature = "reload")]
mod reload;
mod structs;
mod user_paths;

pub use docs::{doc, doc_from_shader};

use crate::host::Names;
use crate::input::Header;
use crate::report::Report;
use crate::tokens::{group, parse};
use crate::unit::{Place, Unit};
use proc_macro::{Delimiter, TokenStream, TokenTree};

/// What stands for the words after an error.
pub const NO_WORDS: &str = "&[0_u32; 0] as &[_]";

/// The bodies of all modules of a unit, which generators append to.
pub struct Output {
    /// For [`Place::Group`].
    pub group: ModuleCode,
    pub shaders: Vec<ShaderCode>,
}

pub struct ShaderCode {
    /// For [`Place::Shader`].
    pub module: ModuleCode,
    /// For [`Place::EntryPoint`], in the order of the reflection.
    pub entry_points: Vec<ModuleCode>,
}

pub struct ModuleCode {
    pub text: String,
    /// Items that have a long literal.
    tokens: TokenStream,
    /// Claim a name here before declaring an item.
    pub names: Names,
}

impl Output {
    /// The module of the group or of a shader.
    pub fn module(&mut self, place: Place) -> &mut ModuleCode {
        match place {
            Place::Group => &mut self.group,
            Place::Shader(shader) | Place::EntryPoint(shader) => &mut self.shaders[shader].module,
        }
    }
}

/// The items and the final expression of the block that `wgsl!("path")` becomes.
pub fn expression(spirv: Option<&shader_core::Shader>, runtime: &TokenStream) -> TokenStream {
    let Some(spirv) = spirv else { return parse(NO_WORDS) };
    let words = interface::words(spirv.spirv());
    let parts = [parse("const __SPIRV: &[::core::primitive::u32] ="), words, parse("; __SPIRV")];
    with_runtime(runtime, TokenStream::from_iter(parts))
}

/// The modules of a group, or of the shaders at the top of a call.
pub fn unit(unit: &Unit, runtime: &TokenStream, report: &mut Report) -> TokenStream {
    let output = generate(unit, report);
    let mut modules = Vec::new();
    for (index, (shader, code)) in unit.shaders.iter().zip(output.shaders).enumerate() {
        let summary = format!(
            "The shader `{}`.",
            shader.file_name.rsplit(['/', '\\']).next().unwrap_or_default()
        );
        let echo = if shader.compiled.is_none() { report.echo() } else { TokenStream::new() };
        let warnings = report.take_warnings(&shader.header.name.to_string());
        let body = TokenStream::from_iter([warnings, shader_body(unit, index, code, echo)]);
        let body = with_runtime(runtime, body);
        modules.push(module(&shader.header, &summary, unit.group.is_some(), body));
    }
    let has_shared_items = !output.group.text.is_empty();
    let shared = vec![user_paths::module(unit, Place::Group), parse(&output.group.text)];
    let shared = with_runtime(runtime, TokenStream::from_iter(shared));
    if let Some(header) = &unit.group {
        modules.push(shared);
        if unit.shaders.iter().any(|shader| shader.compiled.is_none()) {
            modules.push(report.echo());
        }
        return module(
            header,
            "Shaders that share their types.",
            false,
            TokenStream::from_iter(modules),
        );
    }
    if has_shared_items {
        modules.extend([
            parse(&format!("mod {}", unit.hidden_group_name())),
            group(Delimiter::Brace, vec![shared]),
        ]);
    }
    TokenStream::from_iter(modules)
}

fn generate(unit: &Unit, report: &mut Report) -> Output {
    let code = |names: &Names| ModuleCode {
        text: String::new(),
        tokens: TokenStream::new(),
        names: names.clone(),
    };
    let mut output = Output { group: code(&unit.types.group_names), shaders: Vec::new() };
    for scope in &unit.types.scopes {
        let entry_points =
            scope.entry_point_names.iter().map(|_| code(&Names::of_module())).collect();
        output.shaders.push(ShaderCode { module: code(&scope.names), entry_points });
    }
    structs::generate(unit, &mut output);
    for (shader, code) in output.shaders.iter_mut().enumerate() {
        interface::generate(unit, shader, code);
        #[cfg(feature = "reload")]
        reload::generate(&unit.shaders[shader], &mut code.module);
    }
    #[cfg(feature = "wgpu")]
    crate::wgpu::generate(unit, &mut output, report);
    #[cfg(not(feature = "wgpu"))]
    let _ = report;
    output
}

fn shader_body(unit: &Unit, shader: usize, code: ShaderCode, echo: TokenStream) -> TokenStream {
    let paths = user_paths::module(unit, Place::Shader(shader));
    let mut items = vec![paths, code.module.tokens, parse(&code.module.text)];
    let names = &unit.types.scopes[shader].entry_point_names;
    for (index, code) in code.entry_points.into_iter().enumerate() {
        let declaration = &unit.shaders[shader].reflection.entry_points[index].declaration;
        let docs =
            doc_from_shader(declaration, &format!("The entry point `{}`.", declaration.name));
        let body = parse(&format!("use super::__rt; {}", code.text));
        items.push(parse(&format!("{docs} pub mod {}", names[index])));
        items.push(group(Delimiter::Brace, vec![code.tokens, body, echo.clone()]));
    }
    if unit.shields_items(shader) {
        items.push(parse("use super::__rt;"));
        items =
            vec![parse("pub use self::__items::*; mod __items"), group(Delimiter::Brace, items)];
    }
    items.extend([parse(&constants::generate(unit, shader)), echo]);
    TokenStream::from_iter(items)
}

/// A module under the user's name and attributes. A shader in a group is public unless it says
/// otherwise.
fn module(header: &Header, summary: &str, is_in_group: bool, body: TokenStream) -> TokenStream {
    let visibility = if is_in_group && header.visibility.is_empty() {
        parse("pub")
    } else {
        header.visibility.clone()
    };
    TokenStream::from_iter([
        header.rust_attributes.clone(),
        parse(&(doc("") + &docs::doc_of_text(summary))),
        // Shaders name their padding `_pad`, and this lint fires even in another crate's macro.
        parse("#[allow(clippy::pub_underscore_fields)]"),
        visibility,
        parse("mod"),
        TokenTree::from(header.name.clone()).into(),
        group(Delimiter::Brace, vec![body]),
    ])
}

fn with_runtime(runtime: &TokenStream, items: TokenStream) -> TokenStream {
    TokenStream::from_iter([parse("use"), runtime.clone(), parse("as __rt;"), items])
}
