//! The stand-in for `half::f16`, whose crate takes as long to build as our whole compiler.

use bytemuck::{Pod, Zeroable};

/// The bits of a WGSL `f16`.
///
/// With the cargo feature `half` this is `half::f16`, which has the same methods and adds
/// conversions and arithmetic.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
#[allow(non_camel_case_types, reason = "it is a primitive in WGSL, and has this name in `half`")]
pub struct f16(u16);

impl f16 {
    /// The number with this IEEE 754 binary16 encoding.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The IEEE 754 binary16 encoding.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The same number as an `f64`.
    pub fn to_f64(self) -> f64 {
        let fraction = f64::from(self.0 & 0x3ff);
        let magnitude = match (self.0 >> 10) & 0x1f {
            0 => fraction / f64::from(1 << 24),
            31 if fraction == 0.0 => f64::INFINITY,
            31 => f64::NAN,
            exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
        };
        if self.0 >> 15 == 1 { -magnitude } else { magnitude }
    }
}

impl PartialEq for f16 {
    fn eq(&self, other: &Self) -> bool {
        self.to_f64() == other.to_f64()
    }
}

impl PartialOrd for f16 {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.to_f64().partial_cmp(&other.to_f64())
    }
}

// SAFETY: it is transparent over a `u16`.
unsafe impl Zeroable for f16 {}
// SAFETY: as above.
unsafe impl Pod for f16 {}
