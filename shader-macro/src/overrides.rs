//! Turns a generated `Overrides` struct into what Vulkan and WebGPU take.

use crate::f16;
use alloc::vec::Vec;

/// The values for a shader's `override` declarations. `wgsl!` implements it for each `Overrides`,
/// and `()` has none.
pub trait Overrides {
    /// Each override, and the value if one is given.
    #[doc(hidden)]
    fn values(&self) -> Vec<Override>;

    /// The specialisation constants to set, for `VkSpecializationInfo`.
    fn spec_constants(&self) -> Vec<SpecConstant> {
        let mut constants = Vec::new();
        for entry in self.values() {
            if let Some(value) = entry.value {
                constants.push(value.with_id(entry.id));
                constants.extend(entry.is_set_id.map(|id| OverrideValue::Bool(true).with_id(id)));
            }
        }
        constants
    }

    /// The `constants` of a WebGPU pipeline that is made from the WGSL text.
    fn pipeline_constants(&self) -> Vec<(&'static str, f64)> {
        self.values().iter().filter_map(|entry| Some((entry.key, entry.value?.to_f64()))).collect()
    }
}

impl Overrides for () {
    fn values(&self) -> Vec<Override> {
        Vec::new()
    }
}

/// An `override` declaration and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Override {
    /// What WebGPU calls it: its `@id` in decimal if it has one, or else its name.
    pub key: &'static str,
    /// Its `SpecId` in the SPIR-V.
    pub id: u32,
    /// The `SpecId` of the boolean that says whether it was set, if its default depends on other
    /// overrides.
    pub is_set_id: Option<u32>,
    /// The value, or `None` for the shader's default.
    pub value: Option<OverrideValue>,
}

/// The value of an override.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant is the WGSL type of that name")]
pub enum OverrideValue {
    Bool(bool),
    I32(i32),
    U32(u32),
    F32(f32),
    F16(f16),
    I64(i64),
    U64(u64),
    F64(f64),
}

/// The value of one specialisation constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecConstant {
    /// Its `SpecId`.
    pub id: u32,
    /// Its encoding, in the low `size` bytes. A `bool` is 0 or 1.
    pub bits: u64,
    /// Its size in bytes. A `bool` takes 4, as a `VkBool32`.
    pub size: usize,
}

impl OverrideValue {
    /// The value as WebGPU passes it. A 64-bit integer is rounded to 53 bits.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::I32(value) => value.into(),
            Self::U32(value) => value.into(),
            Self::F32(value) => value.into(),
            Self::F16(value) => value.to_f64(),
            Self::I64(value) => value as f64,
            Self::U64(value) => value as f64,
            Self::F64(value) => value,
        }
    }

    fn with_id(self, id: u32) -> SpecConstant {
        let (bits, size) = match self {
            Self::Bool(value) => (value.into(), 4),
            Self::I32(value) => (value.cast_unsigned().into(), 4),
            Self::U32(value) => (value.into(), 4),
            Self::F32(value) => (value.to_bits().into(), 4),
            Self::F16(value) => (value.to_bits().into(), 2),
            Self::I64(value) => (value.cast_unsigned(), 8),
            Self::U64(value) => (value, 8),
            Self::F64(value) => (value.to_bits(), 8),
        };
        SpecConstant { id, bits, size }
    }
}
