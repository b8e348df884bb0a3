//! Constant values and their evaluation. Errors have no span: the caller knows the place.
//!
//! Operands have already been converted to the parameters of their overload. Floating-point values
//! are held in an `f64` and rounded to their type after every step.

mod bits;
mod builtin;
mod check;
mod constants;
mod construct;
mod display;
mod float;
mod lanes;
mod operator;
mod scalar;

pub use constants::{ConstId, Constant, Constants, Value};
pub use scalar::convertible_range;

use crate::types::Types;

/// Computes constants from constants, and adds them to the store.
pub struct Evaluator<'a> {
    pub types: &'a Types,
    pub constants: &'a mut Constants,
}
