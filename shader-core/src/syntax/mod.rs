//! From text to a syntax tree.

pub mod ast;
mod bindings;
pub mod lexer;
mod number;
mod parser;
pub mod token;

pub use parser::{parse, parse_tokens};
