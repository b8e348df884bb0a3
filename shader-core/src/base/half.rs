//! IEEE 754 binary16, held in an `f64`. The `half` crate would cost as much to build as the compiler.

/// The largest finite `f16`.
pub const F16_MAX: f64 = 65504.0;

const MIN_EXPONENT: i32 = -14;
const FRACTION_BITS: i32 = 10;

/// The nearest `f16`, with ties to even. Values that round past [`F16_MAX`] give an infinity.
pub fn round_to_f16(value: f64) -> f64 {
    let step = power_of_two(exponent_of(value) - FRACTION_BITS);
    let rounded = (value / step).round_ties_even() * step;
    if rounded.abs() > F16_MAX { f64::INFINITY.copysign(value) } else { rounded }
}

/// The bits of the `f16` nearest to `value`, which must not be NaN.
pub fn f16_to_bits(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    let magnitude = round_to_f16(value).abs();
    if magnitude.is_infinite() {
        return sign | 0x7c00;
    }
    let exponent = exponent_of(magnitude);
    // The implicit leading bit of a normal number carries into the exponent field.
    let significand = (magnitude / power_of_two(exponent - FRACTION_BITS)) as u16;
    sign | ((((exponent - MIN_EXPONENT) as u16) << FRACTION_BITS) + significand)
}

/// The value of an `f16`.
pub fn f16_from_bits(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from(bits >> FRACTION_BITS & 0x1f) {
        0 => fraction * power_of_two(MIN_EXPONENT - FRACTION_BITS),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        biased => (1024.0 + fraction) * power_of_two(biased - 15 - FRACTION_BITS),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

fn exponent_of(value: f64) -> i32 {
    ((value.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(MIN_EXPONENT)
}

/// The exponent must be that of a normal `f64`.
pub fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_survives_a_round_trip() {
        for bits in (0..=0x7c00).chain(0x8000..=0xfc00) {
            assert_eq!(f16_to_bits(f16_from_bits(bits)), bits);
        }
    }

    #[test]
    fn ties_round_to_even() {
        assert_eq!(round_to_f16(2049.0), 2048.0);
        assert_eq!(round_to_f16(2051.0), 2052.0);
        assert_eq!(round_to_f16(65519.0), F16_MAX);
        assert_eq!(round_to_f16(65520.0), f64::INFINITY);
        assert_eq!(round_to_f16(power_of_two(-25)), 0.0);
    }
}
