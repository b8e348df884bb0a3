//! The store of constant values. Composites share their parts, and a zero value is one entry.

use crate::base::{Arena, Id, List};
use crate::lang::Scalar;
use crate::types::TypeId;
use std::collections::HashMap;

pub type ConstId = Id<Constant>;

#[derive(Clone, Copy, Debug)]
pub struct Constant {
    pub ty: TypeId,
    pub value: Value,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Bool(bool),
    /// Any integer type. A `u64` keeps its bits.
    Int(i64),
    /// Any floating-point type: finite, and exactly representable in that type.
    Float(f64),
    /// The zero value of a composite type.
    Zero,
    /// A vector, matrix or array whose children are all the same.
    Splat(ConstId),
    /// The components of a vector, columns of a matrix, elements of an array or members of a struct.
    Composite(List<ConstId>),
}

impl Value {
    #[inline(always)]
    pub const fn zero(scalar: Scalar) -> Value {
        match scalar {
            Scalar::Bool => Value::Bool(false),
            _ if scalar.is_float() => Value::Float(0.0),
            _ => Value::Int(0),
        }
    }

    /// The value of an integer; a `bool` counts as 0 or 1.
    #[inline(always)]
    pub fn int(self) -> i64 {
        match self {
            Value::Int(value) => value,
            Value::Bool(value) => value as i64,
            _ => unreachable!("{self:?} is not an integer"),
        }
    }

    #[inline(always)]
    pub fn float(self) -> f64 {
        match self {
            Value::Float(value) => value,
            _ => unreachable!("{self:?} is not a float"),
        }
    }
}

/// The constants of one module. Equal values may have different ids.
#[derive(Clone, Default)]
pub struct Constants {
    pub values: Arena<Constant>,
    pub children: Arena<ConstId>,
    /// The arrays converted so far, so that every use of one shares the result.
    pub(super) conversions: HashMap<u64, usize>,
}

impl Constants {
    /// An empty store, with room for what typical code with this many expression nodes needs.
    pub fn for_expressions(count: usize) -> Constants {
        Constants {
            values: Arena::with_capacity(count / 2 + 8),
            children: Arena::with_capacity(count / 16 + 8),
            conversions: HashMap::new(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, ty: TypeId, value: Value) -> ConstId {
        self.values.push(Constant { ty, value })
    }
}

impl std::ops::Index<ConstId> for Constants {
    type Output = Constant;

    #[inline(always)]
    fn index(&self, id: ConstId) -> &Constant {
        &self.values[id]
    }
}
