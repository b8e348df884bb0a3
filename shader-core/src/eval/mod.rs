//! Constant values and their evaluation. Errors have no span: the caller knows the place.

mod constants;

pub use constants::{ConstId, Constant, Constants, Value};
