//! The ranges of the scalar types and the conversions between them (§floating-point-conversion).

use super::Value;
use super::display::scalar_text;
use crate::base::{F16_MAX, round_to_f16};
use crate::lang::Scalar;
use crate::types::{Fallible, Fault};

/// The mathematical value of an integer.
#[inline(always)]
pub fn widen(value: i64, scalar: Scalar) -> i128 {
    if matches!(scalar, Scalar::U64) { value as u64 as i128 } else { value as i128 }
}

/// The integer of this type with the same low bits.
#[inline(always)]
pub fn wrap(value: i128, scalar: Scalar) -> i64 {
    match scalar {
        Scalar::I32 => value as i32 as i64,
        Scalar::U32 => value as u32 as i64,
        _ => value as i64,
    }
}

#[inline(always)]
pub fn fits(value: i128, scalar: Scalar) -> bool {
    widen(wrap(value, scalar), scalar) == value
}

/// The least and greatest values of an integer type.
pub fn integer_range(scalar: Scalar) -> (i128, i128) {
    let count = 1 << (scalar.size() * 8);
    if scalar.is_signed() { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
}

#[inline(always)]
pub fn largest_float(scalar: Scalar) -> f64 {
    match scalar {
        Scalar::F32 => f32::MAX as f64,
        Scalar::F16 => F16_MAX,
        _ => f64::MAX,
    }
}

/// The nearest value of a floating-point type, or an infinity.
#[inline(always)]
pub fn round(value: f64, scalar: Scalar) -> f64 {
    match scalar {
        Scalar::F32 => value as f32 as f64,
        Scalar::F16 if value.is_finite() => round_to_f16(value),
        _ => value,
    }
}

/// Converts as a value constructor does. An automatic conversion is a special case of that.
pub fn convert(value: Value, from: Scalar, to: Scalar) -> Fallible<Value> {
    let float = match value {
        Value::Float(float) if to.is_float() => float,
        Value::Float(float) if to == Scalar::Bool => return Ok(Value::Bool(float != 0.0)),
        Value::Float(float) => return Ok(Value::Int(truncate(float, from, to))),
        _ => match (widen(value.int(), from), to) {
            (integer, Scalar::Bool) => return Ok(Value::Bool(integer != 0)),
            // Going through `f64` would round twice.
            (integer, Scalar::F32) => integer as f32 as f64,
            (integer, _) if to.is_float() => integer as f64,
            (integer, _) if from == Scalar::AbstractInt && !fits(integer, to) => {
                return Err(out_of_range(value, from, to));
            }
            (integer, _) => return Ok(Value::Int(wrap(integer, to))),
        },
    };
    let largest = largest_float(to);
    if float > largest || float < -largest {
        return Err(out_of_range(value, from, to));
    }
    Ok(Value::Float(round(float, to)))
}

/// Rounds toward zero, and saturates.
fn truncate(value: f64, from: Scalar, to: Scalar) -> i64 {
    let (least, greatest) = convertible_range(from, to);
    (value as i128).clamp(least, greatest) as i64
}

/// The least and greatest values that a float and an integer type both hold (§floating-point-conversion).
pub fn convertible_range(from: Scalar, to: Scalar) -> (i128, i128) {
    let (least, greatest) = integer_range(to);
    let precision = if from.size() == 8 { f64::MANTISSA_DIGITS } else { f32::MANTISSA_DIGITS };
    let lost_bits = greatest.count_ones().saturating_sub(precision);
    match from {
        Scalar::F16 => (least.max(-F16_MAX as i128), F16_MAX as i128),
        _ => (least, greatest >> lost_bits << lost_bits),
    }
}

#[cold]
pub fn out_of_range(value: Value, from: Scalar, to: Scalar) -> Box<Fault> {
    let text = scalar_text(value, from);
    let help = match value {
        Value::Int(value) if to == Scalar::I32 && fits(value.into(), Scalar::U32) => {
            Some("it fits in `u32`: add the suffix `u`".to_owned())
        }
        Value::Float(value) if to == Scalar::F32 && round(value, to).is_finite() => {
            Some("for the largest one, write `0x1.fffffep127`".to_owned())
        }
        _ => None,
    };
    Fault::new(format!("the value {text} does not fit in `{to}`")).note(range_note(to)).help(help)
}

pub fn range_note(scalar: Scalar) -> String {
    if scalar.is_float() {
        let largest = scalar_text(Value::Float(largest_float(scalar)), Scalar::AbstractFloat);
        return format!("the largest `{scalar}` is {largest}");
    }
    let (least, greatest) = integer_range(scalar);
    format!("`{scalar}` goes from {least} to {greatest}")
}
