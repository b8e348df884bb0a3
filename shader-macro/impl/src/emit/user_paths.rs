//! Brings the paths of `derive` and `reuse` into a generated module, with the meaning and spans
//! that they have at the call.
//!
//! They go in a module of their own that imports the caller's names, so none of those can capture a
//! name of ours.

use crate::host::HostStruct;
use crate::input::Phrase;
use crate::tokens::{group, parse, stream};
use crate::unit::{Place, Unit};
use proc_macro::{Delimiter, TokenStream};

/// The path by which generated code names the derive at `index` of a struct.
pub fn derive(id: usize, index: usize) -> String {
    format!("__user::Derive{id}x{index}")
}

/// The path by which generated code names the type that a struct reuses.
pub fn reused(id: usize) -> String {
    format!("__user::Reused{id}")
}

/// The module for the structs that live in `place`, if they need one.
pub fn module(unit: &Unit, place: Place) -> TokenStream {
    let caller = "super::".repeat(unit.depth(place) + 1);
    let mut items = Vec::new();
    for (id, host) in unit.types.structs.iter().enumerate().filter(|(_, host)| host.home() == place)
    {
        add_struct(id, host, &caller, &mut items);
    }
    if items.is_empty() {
        return TokenStream::new();
    }
    items.push(parse(&format!("pub(super) use {caller}*;")));
    TokenStream::from_iter([parse("mod __user"), group(Delimiter::Brace, items)])
}

fn add_struct(id: usize, host: &HostStruct, caller: &str, items: &mut Vec<TokenStream>) {
    let name = |path: String| path.trim_start_matches("__user::").to_owned();
    if let Some(path) = &host.reused {
        items.extend([
            parse(&format!("pub(super) type {} =", name(reused(id)))),
            from_inside(path, caller),
            parse(";"),
        ]);
        return;
    }
    for (index, path) in host.derives.iter().enumerate() {
        items.extend([
            parse("pub(super) use"),
            from_inside(path, caller),
            parse(&format!("as {};", name(derive(id, index)))),
        ]);
    }
}

fn from_inside(path: &Phrase, caller: &str) -> TokenStream {
    let (prefix, skipped) = match path.text.split_once("::") {
        Some(("self", _)) => (caller, 3),
        Some(("super", _)) => (caller, 0),
        _ => ("", 0),
    };
    TokenStream::from_iter([
        parse(prefix),
        stream(path.tokens.get(skipped..).unwrap_or_default().to_vec()),
    ])
}
