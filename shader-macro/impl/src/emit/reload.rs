//! Writes `reloader()`, which compiles a shader's files again at run time with the macro's own
//! options.

use super::{ModuleCode, doc};
use crate::input::Code;
use crate::shader::Shader;
use crate::tokens::{parse, put};
use proc_macro::{Delimiter, TokenStream, TokenTree};

/// Brings into scope every name that the `Debug` form of the options has.
const NAMES: &str = "#[allow(unused_imports)]
    use __rt::__private::compiler::{*, Dialect::*, SpirvVersion::*, UnsetOverrides::*, link::LinkOptions};
    #[allow(unused_imports)] use __rt::__private::compiler::transform::{*, HostData::*, VertexFormat::*};
    #[allow(unused_imports)] use ::core::{convert::Into as _, option::Option::{None, Some}};";

pub fn generate(shader: &Shader, module: &mut ModuleCode) {
    let options = expression(parse(&format!("{:?}", shader.config.options)));
    put!(
        module.text,
        "fn __options() -> __rt::__private::compiler::Options {{ {NAMES} {options} }}"
    );
    if let (Code::Path(_), false) = (&shader.code, shader.config.is_glsl) {
        let name = module.names.claim("reloader");
        put!(
            module.text,
            "{}pub fn {name}() -> __rt::reload::Reloader {{
                {NAMES} __rt::reload::Reloader::new({:?}, {}, __options(), INTERFACE)
            }}",
            doc(
                "Watches the shader's files, at the paths that they had when the program was built."
            ),
            shader.path,
            expression(parse(&format!("{:?}", shader.config.link))),
        );
    }
}

/// Turns derived `Debug` output into Rust, so that no option, present or future, can be left out.
///
/// It lacks only the conversions from a literal to a `String` or `PathBuf`, and from an array to a
/// `Vec`.
fn expression(debug: TokenStream) -> String {
    let mut code = String::new();
    for token in debug {
        match token {
            TokenTree::Group(group) => match (group.delimiter(), expression(group.stream())) {
                (Delimiter::Bracket, items) => put!(code, "[{items}].into()"),
                (Delimiter::Brace, fields) => put!(code, "{{{fields}}}"),
                (_, items) => put!(code, "({items})"),
            },
            TokenTree::Literal(text) if text.to_string().starts_with('"') => {
                put!(code, "{text}.into()")
            }
            other => put!(code, "{other} "),
        }
    }
    code
}
