//! Gives names from a shader a spelling that Rust accepts and that no other item of the module has.
//!
//! Our own helpers start with two underscores, which WGSL forbids, and everything else is named by
//! an absolute path.

use proc_macro::{Ident, Span};
use std::collections::HashSet;

/// The items that every shader module has, and the primitive types that generated code names.
const TAKEN: &[&str] = &[
    "SPIRV",
    "WGSL",
    "BINDINGS",
    "ENTRY_POINTS",
    "INTERFACE",
    "Overrides",
    "bool",
    "str",
    "usize",
    "u8",
    "i8",
    "u16",
    "i16",
    "u32",
    "i32",
    "u64",
    "i64",
    "f32",
    "f64",
];

/// The names in one module or one struct.
#[derive(Clone, Default)]
pub struct Names {
    used: HashSet<String>,
    is_module: bool,
}

impl Names {
    pub fn of_module() -> Self {
        Self { used: HashSet::new(), is_module: true }
    }

    /// `wanted` as an identifier: raw if it is a keyword, and with underscores added if it is in
    /// use.
    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted = wanted.trim_start_matches("r#");
        // Rust normalises identifiers, so two that differ in WGSL can be the same.
        let mut name = if wanted.is_ascii() {
            wanted.to_owned()
        } else {
            Ident::new(wanted, Span::call_site()).to_string()
        };
        while cannot_be_raw(&name)
            || (self.is_module && TAKEN.contains(&name.as_str()))
            || !self.used.insert(name.clone())
        {
            name.push('_');
        }
        if is_keyword(&name) { format!("r#{name}") } else { name }
    }
}

fn cannot_be_raw(name: &str) -> bool {
    matches!(name.as_bytes(), b"_" | b"self" | b"Self" | b"super" | b"crate")
}

#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(
        name.as_bytes(),
        b"abstract" | b"as" | b"async" | b"await" | b"become" | b"box" | b"break" | b"const" | b"continue" | b"do"
            | b"dyn" | b"else" | b"enum" | b"extern" | b"false" | b"final" | b"fn" | b"for" | b"gen" | b"if" | b"impl"
            | b"in" | b"let" | b"loop" | b"macro" | b"match" | b"mod" | b"move" | b"mut" | b"override" | b"priv"
            | b"pub" | b"ref" | b"return" | b"static" | b"struct" | b"trait" | b"true" | b"try" | b"type" | b"typeof"
            | b"unsafe" | b"unsized" | b"use" | b"virtual" | b"where" | b"while" | b"yield"
    )
}
