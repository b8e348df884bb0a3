//! What every test in the workspace shares: the reference tools and a seeded generator.
//!
//! This crate has no dependencies, so any package can take it as a dev-dependency. A tool that is
//! missing is a panic that says how to get it, never a skip.

mod random;
pub mod spirv;
pub mod tools;

pub use random::Random;
