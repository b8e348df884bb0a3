//! Floating-point arithmetic in one of WGSL's types, and the functions built on it.
//!
//! A function that the specification defines by a formula follows that formula step by step, so an
//! intermediate overflow is an error here as it is in a browser (§floating-point-accuracy).

use super::lanes::Floats;
use super::scalar::round;
use crate::base::{F16_MAX, power_of_two};
use crate::lang::Builtin::{self, *};
use crate::lang::Scalar;
use std::cell::Cell;

/// Rounds each result to one type, and remembers whether any was not finite.
pub struct Arithmetic {
    scalar: Scalar,
    overflowed: Cell<bool>,
}

impl Arithmetic {
    pub fn new(scalar: Scalar) -> Arithmetic {
        Arithmetic { scalar, overflowed: Cell::new(false) }
    }

    pub fn has_overflowed(&self) -> bool {
        self.overflowed.get()
    }

    /// `f64` has over twice the precision of the narrower types, so for the basic operations
    /// rounding its result again gives the correctly rounded one.
    fn round(&self, value: f64) -> f64 {
        let rounded = round(value, self.scalar);
        // Either direction is allowed just past the largest `f16`, and Tint overflows there.
        if !rounded.is_finite()
            || self.scalar == Scalar::F16 && (value as f32).abs() > F16_MAX as f32
        {
            self.overflowed.set(true);
        }
        rounded
    }

    pub fn add(&self, a: f64, b: f64) -> f64 {
        self.round(a + b)
    }

    pub fn sub(&self, a: f64, b: f64) -> f64 {
        self.round(a - b)
    }

    pub fn mul(&self, a: f64, b: f64) -> f64 {
        self.round(a * b)
    }

    pub fn div(&self, a: f64, b: f64) -> f64 {
        self.round(a / b)
    }

    /// The quotient of two `f16` values need not be one.
    pub fn rem(&self, a: f64, b: f64) -> f64 {
        if self.scalar == Scalar::F16 {
            return self.round(a % b);
        }
        self.sub(a, self.mul(b, self.div(a, b).trunc()))
    }

    /// One lane of a component-wise function, whose arguments are in its domain.
    pub fn component(&self, builtin: Builtin, x: f64, y: f64, z: f64) -> f64 {
        self.round(match builtin {
            Abs => x.abs(),
            Acos => x.acos(),
            // The standard library's forms overflow near the largest `f64`.
            Acosh | Asinh if x.abs() > 1e150 => (x.abs().ln() + std::f64::consts::LN_2).copysign(x),
            Acosh => x.acosh(),
            Asin => x.asin(),
            Asinh => x.asinh(),
            Atan => x.atan(),
            Atanh => x.atanh(),
            Atan2 => x.atan2(y),
            Ceil => x.ceil(),
            Cos => x.cos(),
            Cosh => x.cosh(),
            Degrees => x.to_degrees(),
            Exp => x.exp(),
            Exp2 => x.exp2(),
            Floor => x.floor(),
            Fma => self.mul(x, y) + z,
            Fract => x - x.floor(),
            InverseSqrt => x.sqrt().recip(),
            Ldexp => scale(x, y),
            Log => x.ln(),
            Log2 => x.log2(),
            Mix => self.mul(x, self.sub(1.0, z)) + self.mul(y, z),
            Pow => x.powf(y),
            Radians => x.to_radians(),
            Round => x.round_ties_even(),
            Saturate => x.clamp(0.0, 1.0),
            Sign if x == 0.0 => 0.0,
            Sign => x.signum(),
            Sin => x.sin(),
            Sinh => x.sinh(),
            Smoothstep => {
                let t = self.div(self.sub(z, x), self.sub(y, x)).clamp(0.0, 1.0);
                self.mul(t, t) * self.sub(3.0, 2.0 * t)
            }
            Sqrt => x.sqrt(),
            Step => f64::from(x <= y),
            Tan => x.tan(),
            Tanh => x.tanh(),
            Trunc => x.trunc(),
            _ => unreachable!("`{builtin}` is not component-wise"),
        })
    }

    /// A function of whole vectors of `size` lanes. A scalar result is in the first lane.
    pub fn geometric(&self, builtin: Builtin, [a, b, c]: [Floats; 3], size: usize) -> Floats {
        match builtin {
            Dot => [self.dot(a, b); 4],
            Length => [self.length(a, size); 4],
            Distance => [self.length(self.combine(1.0, a, -1.0, b), size); 4],
            Normalize => {
                let length = self.length(a, size);
                each(&|lane| self.div(a[lane], length))
            }
            Cross => {
                let term = |i: usize, j: usize| self.cross(a[i], b[j], a[j], b[i]);
                [term(1, 2), term(2, 0), term(0, 1), 0.0]
            }
            FaceForward if self.dot(b, c) < 0.0 => a,
            FaceForward => each(&|lane| -a[lane]),
            Reflect => self.combine(1.0, a, self.mul(-2.0, self.dot(b, a)), b),
            Refract => {
                let (ratio, cosine) = (c[0], self.dot(b, a));
                let sine_squared = self.sub(1.0, self.mul(cosine, cosine));
                let k = self.sub(1.0, self.mul(self.mul(ratio, ratio), sine_squared));
                if k < 0.0 {
                    return [0.0; 4];
                }
                self.combine(ratio, a, -self.add(self.mul(ratio, cosine), self.round(k.sqrt())), b)
            }
            _ => unreachable!("`{builtin}` is not geometric"),
        }
    }

    /// The dot product of a vector with each of four others.
    pub fn transform(&self, vectors: &[Floats; 4], vector: Floats) -> Floats {
        each(&|lane| self.dot(vectors[lane], vector))
    }

    /// Expands along the first column, over the rows in a bit mask.
    pub fn determinant(&self, matrix: &[Floats; 4], rows: u8) -> f64 {
        let size = rows.count_ones() as usize;
        let first_column = &matrix[0];
        if size == 1 {
            return first_column[rows.trailing_zeros() as usize];
        }
        let rest = [matrix[1], matrix[2], matrix[3], [0.0; 4]];
        let (mut sum, mut sign) = (0.0, 1.0);
        for (row, &element) in first_column.iter().enumerate() {
            if rows >> row & 1 != 0 {
                let minor = self.determinant(&rest, rows & !(1 << row));
                sum = self.add(sum, self.mul(sign * element, minor));
                sign = -sign;
            }
        }
        sum
    }

    fn dot(&self, a: Floats, b: Floats) -> f64 {
        let [x, y, z, w] = each(&|lane| self.mul(a[lane], b[lane]));
        self.add(self.add(self.add(x, y), z), w)
    }

    fn length(&self, a: Floats, size: usize) -> f64 {
        if size == 1 { a[0].abs() } else { self.round(self.dot(a, a).sqrt()) }
    }

    /// `a * b - c * d`.
    fn cross(&self, a: f64, b: f64, c: f64, d: f64) -> f64 {
        self.sub(self.mul(a, b), self.mul(c, d))
    }

    /// `s * a + t * b`.
    fn combine(&self, s: f64, a: Floats, t: f64, b: Floats) -> Floats {
        each(&|lane| self.add(self.mul(s, a[lane]), self.mul(t, b[lane])))
    }
}

fn each(lane: &dyn Fn(usize) -> f64) -> Floats {
    [lane(0), lane(1), lane(2), lane(3)]
}

/// The fraction, of a magnitude in [0.5, 1), and the exponent.
pub fn split_exponent(value: f64) -> (f64, i64) {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    if value == 0.0 {
        return (value, 0);
    }
    if value.is_subnormal() {
        let (fraction, exponent) = split_exponent(value * power_of_two(64));
        return (fraction, exponent - 64);
    }
    let bits = value.to_bits();
    (
        f64::from_bits(bits & !EXPONENT_BITS | 1022 << 52),
        ((bits & EXPONENT_BITS) >> 52) as i64 - 1022,
    )
}

/// `value * 2^exponent`, rounded once even where that power is not a finite `f64`.
fn scale(value: f64, exponent: f64) -> f64 {
    let (fraction, own) = split_exponent(value);
    let total = (exponent + own as f64).clamp(-2000.0, 2000.0) as i32;
    fraction * power_of_two(total / 2) * power_of_two(total - total / 2)
}
