//! The structs that wgpu's ray queries predeclare.

use super::TypeId;
use crate::lang::{RAY_MEMBERS, Scalar, Symbol};

const U32: TypeId = TypeId::U32;
const F32: TypeId = TypeId::F32;
const VEC2F: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC3F: TypeId = TypeId::vector(Scalar::F32, 3);
const MAT4X3F: TypeId = TypeId::matrix(Scalar::F32, 4, 3);

pub const DESCRIPTION: [(Symbol, TypeId); 6] = named(0, [U32, U32, F32, F32, VEC3F, VEC3F]);
pub const INTERSECTION: [(Symbol, TypeId); 11] = named(
    DESCRIPTION.len(),
    [U32, F32, U32, U32, U32, U32, U32, VEC2F, TypeId::BOOL, MAT4X3F, MAT4X3F],
);

const fn named<const N: usize>(first: usize, types: [TypeId; N]) -> [(Symbol, TypeId); N] {
    let mut members = [(Symbol(0), U32); N];
    let mut index = 0;
    while index < N {
        members[index] = (Symbol::predeclared(RAY_MEMBERS[first + index]), types[index]);
        index += 1;
    }
    members
}
