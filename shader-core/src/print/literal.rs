//! Spells constants as WGSL expressions of exactly their type and value.

use crate::eval::{ConstId, Constants, Value};
use crate::lang::Scalar;

/// A scalar or vector. The text can stand wherever a name can.
pub fn spell(constants: &Constants, id: ConstId) -> Option<String> {
    constants[id].ty.lanes()?;
    let lanes = constants.lanes(id);
    let parts: Vec<String> =
        lanes.values[..lanes.size].iter().map(|&it| scalar(it, lanes.scalar)).collect();
    Some(match &parts[..] {
        [one] if one.starts_with('-') => format!("({one})"),
        [one] => one.clone(),
        _ => format!("vec{}({})", parts.len(), parts.join(", ")),
    })
}

pub fn spell_matrix(
    constants: &Constants,
    id: ConstId,
    of: Scalar,
    columns: u8,
    rows: u8,
) -> Option<String> {
    let mut parts = Vec::new();
    for index in 0..columns as usize {
        parts.push(match constants[id].value {
            Value::Composite(children) => spell(constants, constants.children[children.at(index)])?,
            Value::Splat(child) => spell(constants, child)?,
            _ => format!("vec{rows}({})", scalar(Value::zero(of), of)),
        });
    }
    Some(format!("mat{columns}x{rows}({})", parts.join(", ")))
}

fn scalar(value: Value, of: Scalar) -> String {
    let suffix = match of {
        Scalar::Bool | Scalar::AbstractInt | Scalar::AbstractFloat => "",
        Scalar::I32 => "i",
        Scalar::U32 => "u",
        Scalar::F32 => "f",
        Scalar::F16 => "h",
        Scalar::I64 => "li",
        Scalar::U64 => "lu",
        Scalar::F64 => "lf",
    };
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Float(value) => {
            // A reader may round twice, through 64 bits, which a few short forms do not survive.
            let short = format!("{:?}", value as f32);
            let survives = short.parse().is_ok_and(|read: f64| {
                f64::from(read as f32) == value && read.abs() <= f32::MAX.into()
            });
            if of.size() < 8 && survives { short + suffix } else { format!("{value:?}{suffix}") }
        }
        _ if of == Scalar::U64 => format!("{}{suffix}", value.int() as u64),
        // A literal has no sign, so the least integer is out of its range.
        _ if of == Scalar::I64 && value.int() == i64::MIN => format!("i64({} - 1)", i64::MIN + 1),
        _ if value.int() == i64::MIN >> (64 - 8 * of.size()) => {
            format!("{}{suffix} - 1{suffix}", value.int() + 1)
        }
        _ => format!("{}{suffix}", value.int()),
    }
}
