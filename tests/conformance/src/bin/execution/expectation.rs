//! What a stretch of a buffer may hold: exact bytes, or scalars within intervals.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Expectation {
    Bytes {
        bytes: Base64,
    },
    Values {
        #[serde(rename = "type")]
        scalar: Scalar,
        /// For each scalar, the ends of the closed intervals that it may lie in. Empty means any.
        values: Vec<Vec<f64>>,
    },
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Base64(pub Vec<u8>);

impl TryFrom<String> for Base64 {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(Self)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scalar {
    U32,
    I32,
    F16,
    F32,
    F64,
}

impl Expectation {
    /// The error describes the first difference.
    pub fn check(&self, actual: &[u8]) -> Result<(), String> {
        match self {
            Self::Bytes { bytes: Base64(expected) } => {
                let Some(at) = (0..expected.len()).find(|&at| actual.get(at) != expected.get(at))
                else {
                    return Ok(());
                };
                let word = |bytes: &[u8]| {
                    bytes.chunks(4).nth(at / 4).map(<[u8]>::to_vec).unwrap_or_default()
                };
                Err(format!(
                    "word {} is {:02x?}, not {:02x?}",
                    at / 4,
                    word(actual),
                    word(expected)
                ))
            }
            Self::Values { scalar, values } => {
                values.iter().enumerate().try_for_each(|(index, ends)| {
                    let value = scalar.read(actual, index).ok_or("the buffer is too short")?;
                    if ends.is_empty()
                        || ends.chunks(2).any(|end| (end[0]..=end[1]).contains(&value))
                    {
                        return Ok(());
                    }
                    Err(format!("scalar {index} is {value:?}, outside {ends:?}"))
                })
            }
        }
    }
}

impl Scalar {
    fn read(self, bytes: &[u8], index: usize) -> Option<f64> {
        Some(match self {
            Self::U32 => u32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Self::I32 => i32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Self::F16 => half::f16::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Self::F32 => f32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Self::F64 => f64::from_le_bytes(*bytes.as_chunks().0.get(index)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(json: &str, actual: &[u8]) -> bool {
        serde_json::from_str::<Expectation>(json).unwrap().check(actual).is_ok()
    }

    #[test]
    fn a_value_must_lie_in_one_of_its_intervals() {
        let json = r#"{"type": "f32", "values": [[], [0, 0, 2, 2.5]]}"#;
        let second_may_be =
            |value: f32| holds(json, &[f32::NAN, value].map(f32::to_le_bytes).concat());
        assert_eq!([-0.0, 2.0, 2.5].map(second_may_be), [true; 3]);
        assert_eq!([1.0, 2.5f32.next_up(), f32::NAN].map(second_may_be), [false; 3]);
        assert!(!holds(json, &[0; 4]));
    }

    #[test]
    fn bytes_must_match_exactly() {
        let json = r#"{"bytes": "AQID"}"#;
        assert!(holds(json, &[1, 2, 3, 9]));
        assert!(!holds(json, &[1, 2, 4]) && !holds(json, &[1, 2]));
    }
}
