//! Checks a syntax tree against the shader-creation rules, and describes it as a [`Model`].

pub mod model;

pub use model::Model;

/// Parses and checks a module.
pub fn analyse(
    _source: crate::Source,
    _dialect: crate::Dialect,
) -> Result<Model, crate::Diagnostics> {
    todo!("checking")
}
