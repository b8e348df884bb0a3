//! The values of numeric literals (§numeric-literals).

use super::ast::ExprKind;
use crate::base::{F16_MAX, power_of_two, round_to_f16};
use crate::lang::Scalar;

/// Why a number token has no value.
pub enum NumberFault {
    Malformed,
    LeadingZero,
    OutOfRange(Scalar),
    Inexact(Scalar),
}

/// Reads a number token, the 64-bit suffixes `li`, `lu` and `lf` included.
pub fn read(text: &str) -> Result<ExprKind, NumberFault> {
    let bytes = text.as_bytes();
    if let [b'0', b'x' | b'X', rest @ ..] = bytes {
        return read_hex(rest);
    }
    let (length, suffix) = split_suffix(bytes, true);
    let mut is_integer = true;
    let mut index = 0;
    while index < length {
        match bytes[index] {
            b'0'..=b'9' => {}
            b'.' | b'e' | b'E' | b'+' | b'-' => is_integer = false,
            _ => return Err(NumberFault::Malformed),
        }
        index += 1;
    }
    if is_integer && length > 1 && bytes[0] == b'0' {
        return Err(NumberFault::LeadingZero);
    }
    let scalar = match suffix {
        None if is_integer => return integer(bytes, length, 10, Scalar::AbstractInt),
        None => Scalar::AbstractFloat,
        Some(scalar) if scalar.is_float() => scalar,
        Some(scalar) if is_integer => return integer(bytes, length, 10, scalar),
        Some(_) => return Err(NumberFault::Malformed),
    };
    let digits = if length == bytes.len() { text } else { &text[..length] };
    let Ok(value) = digits.parse::<f64>() else { return Err(NumberFault::Malformed) };
    // A value just past the largest may round down to it, but some browsers refuse that.
    match scalar {
        Scalar::F32 if value <= f32::MAX as f64 => {
            Ok(ExprKind::Float(scalar, digits.parse::<f32>().map_or(value, f64::from)))
        }
        Scalar::F16 if value <= F16_MAX => Ok(ExprKind::Float(scalar, round_to_f16(value))),
        Scalar::AbstractFloat | Scalar::F64 if value <= f64::MAX => {
            Ok(ExprKind::Float(scalar, value))
        }
        _ => Err(NumberFault::OutOfRange(scalar)),
    }
}

/// The length without the suffix, and the type that the suffix names.
fn split_suffix(bytes: &[u8], float_suffixes: bool) -> (usize, Option<Scalar>) {
    let (length, scalar) = match bytes {
        [.., b'l', b'i'] => (2, Scalar::I64),
        [.., b'l', b'u'] => (2, Scalar::U64),
        [.., b'l', b'f'] if float_suffixes => (2, Scalar::F64),
        [.., b'i'] => (1, Scalar::I32),
        [.., b'u'] => (1, Scalar::U32),
        [.., b'f'] if float_suffixes => (1, Scalar::F32),
        [.., b'h'] if float_suffixes => (1, Scalar::F16),
        _ => return (bytes.len(), None),
    };
    (bytes.len() - length, Some(scalar))
}

#[inline(always)]
fn digit_value(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'a'..=b'f' | b'A'..=b'F' => Some((byte | 0x20) - b'a' + 10),
        _ => None,
    }
}

fn integer(
    bytes: &[u8],
    length: usize,
    radix: u128,
    scalar: Scalar,
) -> Result<ExprKind, NumberFault> {
    let largest = match scalar {
        Scalar::I32 => i32::MAX as u128,
        Scalar::U32 => u32::MAX as u128,
        Scalar::U64 => u64::MAX as u128,
        _ => i64::MAX as u128,
    };
    let (mut value, mut index) = (0, 0);
    while index < length {
        let Some(digit) = digit_value(bytes[index]) else { return Err(NumberFault::Malformed) };
        value = value * radix + digit as u128;
        if value > largest {
            return Err(NumberFault::OutOfRange(scalar));
        }
        index += 1;
    }
    if length == 0 { Err(NumberFault::Malformed) } else { Ok(ExprKind::Int(scalar, value as i64)) }
}

fn read_hex(bytes: &[u8]) -> Result<ExprKind, NumberFault> {
    let exponent_at = bytes.iter().position(|byte| byte | 0x20 == b'p');
    let (length, suffix) = split_suffix(bytes, exponent_at.is_some());
    if exponent_at.is_none() && !bytes.contains(&b'.') {
        return integer(bytes, length, 16, suffix.unwrap_or(Scalar::AbstractInt));
    }
    let scalar = suffix.unwrap_or(Scalar::AbstractFloat);
    let significand = hex_significand(&bytes[..exponent_at.unwrap_or(length)]);
    let exponent = exponent_at.map_or(Some(0), |at| decimal_exponent(&bytes[at + 1..length]));
    let (Some((significand, scale)), Some(exponent), true) =
        (significand, exponent, scalar.is_float())
    else {
        return Err(NumberFault::Malformed);
    };
    let (value, is_exact) = scale_to_f64(significand, scale + exponent);
    let rounded = match scalar {
        Scalar::F32 => f64::from(value as f32),
        Scalar::F16 => round_to_f16(value),
        _ => value,
    };
    if rounded.is_infinite() {
        Err(NumberFault::OutOfRange(scalar))
    } else if suffix.is_some() && !(is_exact && rounded == value) {
        Err(NumberFault::Inexact(scalar))
    } else {
        Ok(ExprKind::Float(scalar, value))
    }
}

/// The leading bits and the power of two that scales them. Dropped digits set the lowest bit.
fn hex_significand(bytes: &[u8]) -> Option<(u64, i64)> {
    let (mut bits, mut scale) = (0u64, 0);
    let (mut in_fraction, mut has_digits) = (false, false);
    for &byte in bytes {
        if byte == b'.' && !in_fraction {
            in_fraction = true;
            continue;
        }
        let digit = u64::from(digit_value(byte)?);
        has_digits = true;
        if bits >> 60 == 0 {
            bits = bits << 4 | digit;
        } else {
            bits |= u64::from(digit != 0);
            scale += 4;
        }
        scale -= if in_fraction { 4 } else { 0 };
    }
    has_digits.then_some((bits, scale))
}

fn decimal_exponent(bytes: &[u8]) -> Option<i64> {
    let (sign, digits) = match bytes {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let is_valid = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let add_digit = |sum: i64, digit: &u8| (sum * 10 + i64::from(digit - b'0')).min(1 << 40);
    is_valid.then(|| sign * digits.iter().fold(0, add_digit))
}

/// `bits * 2^exponent` to the nearest `f64`, and whether that is exact.
fn scale_to_f64(bits: u64, exponent: i64) -> (f64, bool) {
    const LEAST_EXPONENT: i64 = -1074;
    let width = i64::from(u64::BITS - bits.leading_zeros());
    if bits == 0 || exponent + width < LEAST_EXPONENT {
        return (0.0, bits == 0);
    }
    let dropped = (width - 53).max(LEAST_EXPONENT - exponent).max(0);
    let (kept, rest) = (u128::from(bits) >> dropped, u128::from(bits) & ((1 << dropped) - 1));
    let rounds_up = 2 * rest + (kept & 1) > 1 << dropped;
    // Two steps, since the power alone may not be a normal number.
    let exponent = (exponent + dropped).min(2046) as i32;
    let value = (kept + u128::from(rounds_up)) as f64
        * power_of_two(exponent / 2)
        * power_of_two(exponent - exponent / 2);
    (value, rest == 0)
}
