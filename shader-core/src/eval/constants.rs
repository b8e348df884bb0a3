//! The store of constant values. Composites share their parts, and a zero value is one entry.

use crate::base::{Arena, Id, List};
use crate::types::TypeId;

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

/// The constants of one module. Equal values may have different ids.
#[derive(Clone, Default)]
pub struct Constants {
    pub values: Arena<Constant>,
    pub children: Arena<ConstId>,
}

impl Constants {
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
