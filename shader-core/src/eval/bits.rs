//! The functions that work on bits: counting, fields, packing and `bitcast`.

use super::Value;
use super::lanes::Lanes;
use super::scalar::{self, wrap};
use crate::base::{f16_from_bits, f16_to_bits};
use crate::lang::Builtin::{self, *};
use crate::lang::Scalar;
use crate::types::{Fallible, Fault};

/// One lane of a component-wise function of integers. A field has been checked to fit.
pub fn component(builtin: Builtin, [x, y, z, w]: [i64; 4], scalar: Scalar) -> Value {
    let unused = 64 - scalar.size() * 8;
    let bits = (x as u64) << unused >> unused;
    let result = match builtin {
        Abs => scalar::widen(x, scalar).abs() as i64,
        Sign => x.signum(),
        CountLeadingZeros => (bits.leading_zeros() - unused).into(),
        CountOneBits => bits.count_ones().into(),
        CountTrailingZeros => bits.trailing_zeros().min(64 - unused).into(),
        FirstLeadingBit => {
            63 - i64::from(if x < 0 && scalar.is_signed() { !x } else { x }.leading_zeros())
        }
        FirstTrailingBit if x == 0 => -1,
        FirstTrailingBit => bits.trailing_zeros().into(),
        ReverseBits => (bits.reverse_bits() >> unused) as i64,
        ExtractBits => field(bits, y as u32, z as u32, scalar.is_signed()),
        InsertBits => {
            let mask = ((1i128 << w) - 1) << z;
            x & !mask as i64 | (i128::from(y) << z & mask) as i64
        }
        Dot4U8Packed | Dot4I8Packed => {
            let byte =
                |word: i64, lane: u32| field(word as u64, lane * 8, 8, builtin == Dot4I8Packed);
            (0..4).map(|lane| byte(x, lane) * byte(y, lane)).sum()
        }
        _ => unreachable!("`{builtin}` is not a component-wise function of integers"),
    };
    Value::Int(wrap(result.into(), scalar))
}

fn field(word: u64, offset: u32, count: u32, is_signed: bool) -> i64 {
    let bits = i128::from(word) >> offset & ((1 << count) - 1);
    let is_negative = is_signed && count > 0 && bits >> (count - 1) != 0;
    (bits - (i128::from(is_negative) << count)) as i64
}

/// §pack-builtin-functions
pub fn pack(builtin: Builtin, lanes: &Lanes) -> Fallible<Value> {
    let width = 32 / lanes.size;
    let mask = (1i64 << width) - 1;
    let quantize = |value: Value, least: f64, steps: i64| {
        (0.5 + steps as f64 * value.float().clamp(least, 1.0)).floor() as i64
    };
    let mut word = 0;
    for (lane, &value) in lanes.values[..lanes.size].iter().enumerate() {
        let bits = match builtin {
            Pack4x8snorm | Pack2x16snorm => quantize(value, -1.0, mask / 2),
            Pack4x8unorm | Pack2x16unorm => quantize(value, 0.0, mask),
            Pack4xI8Clamp => value.int().clamp(-128, 127),
            Pack4xU8Clamp => value.int().min(255),
            Pack2x16float => {
                f16_to_bits(scalar::convert(value, Scalar::F32, Scalar::F16)?.float()).into()
            }
            _ => value.int(),
        };
        word |= (bits & mask) << (lane * width);
    }
    Ok(Value::Int(word))
}

/// §unpack-builtin-functions
pub fn unpack(builtin: Builtin, word: u32, size: u8) -> Fallible<[Value; 4]> {
    let width = 32 / u32::from(size);
    let is_signed = matches!(builtin, Unpack4x8snorm | Unpack2x16snorm | Unpack4xI8);
    let steps = ((1u32 << (width - u32::from(is_signed))) - 1) as f32;
    let mut values = [Value::Zero; 4];
    for lane in 0..u32::from(size) {
        let bits = field(word.into(), lane * width, width, is_signed);
        values[lane as usize] = match builtin {
            Unpack4xI8 | Unpack4xU8 => Value::Int(bits),
            Unpack2x16float => from_bits(bits as u64, Scalar::F16)?,
            _ => Value::Float((bits as f32 / steps).max(-1.0).into()),
        };
    }
    Ok(values)
}

/// The same bytes as components of another type.
pub fn bitcast(lanes: &Lanes, to: Scalar) -> Fallible<[Value; 4]> {
    if lanes.scalar == Scalar::AbstractInt {
        return cast_abstract(lanes, to);
    }
    let (from_size, to_size) = (lanes.scalar.size() as usize, to.size() as usize);
    let mut bytes = [0; 32];
    for lane in 0..lanes.size {
        let bits = match (lanes.values[lane], lanes.scalar) {
            (Value::Float(value), Scalar::F16) => f16_to_bits(value).into(),
            (Value::Float(value), Scalar::F32) => (value as f32).to_bits().into(),
            (Value::Float(value), _) => value.to_bits(),
            (value, _) => value.int() as u64,
        };
        bytes[lane * from_size..][..from_size].copy_from_slice(&bits.to_le_bytes()[..from_size]);
    }
    let mut values = [Value::Zero; 4];
    for lane in 0..lanes.size * from_size / to_size {
        let mut bits = [0; 8];
        bits[..to_size].copy_from_slice(&bytes[lane * to_size..][..to_size]);
        values[lane] = from_bits(u64::from_le_bytes(bits), to)?;
    }
    Ok(values)
}

/// The specification refuses a negative value, but Tint takes it as signed, and shaders rely on that.
fn cast_abstract(lanes: &Lanes, unsigned: Scalar) -> Fallible<[Value; 4]> {
    let signed = if unsigned == Scalar::U32 { Scalar::I32 } else { Scalar::I64 };
    let mut values = lanes.values;
    for value in &mut values[..lanes.size] {
        let concrete = if value.int() < 0 { signed } else { unsigned };
        *value =
            scalar::convert(scalar::convert(*value, lanes.scalar, concrete)?, concrete, unsigned)?;
    }
    Ok(values)
}

fn from_bits(bits: u64, scalar: Scalar) -> Fallible<Value> {
    let float = match scalar {
        Scalar::F16 => f16_from_bits(bits as u16),
        Scalar::F32 => f32::from_bits(bits as u32).into(),
        Scalar::F64 => f64::from_bits(bits),
        _ => return Ok(Value::Int(wrap(bits.into(), scalar))),
    };
    if float.is_finite() {
        return Ok(Value::Float(float));
    }
    let what = if float.is_nan() { "NaN" } else { "an infinity" };
    Err(Fault::new(format!("the bits {bits:#x} are {what} in `{scalar}`"))
        .note("a constant cannot be infinite or NaN".to_owned()))
}
