//! Spells constants for messages.

use super::scalar::widen;
use super::{ConstId, Evaluator, Value};
use crate::lang::Scalar;

pub fn scalar_text(value: Value, scalar: Scalar) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Float(value) if scalar.size() < 8 => format!("{:?}", value as f32),
        Value::Float(value) => format!("{value:?}"),
        _ => widen(value.int(), scalar).to_string(),
    }
}

impl Evaluator<'_> {
    /// A scalar or vector in full; of anything larger, only the type.
    pub fn text(&self, id: ConstId) -> String {
        let ty = self.constants[id].ty;
        if ty.lanes().is_none() {
            return format!("{}(…)", self.types.name(ty));
        }
        let lanes = self.constants.lanes(id);
        let mut parts = Vec::new();
        for &value in &lanes.values[..lanes.size] {
            parts.push(scalar_text(value, lanes.scalar));
        }
        match lanes.size {
            1 => parts.concat(),
            size => format!("vec{size}({})", parts.join(", ")),
        }
    }
}
