//! Moves the components of scalars, vectors and matrices out of the store and back in.

use super::{ConstId, Constants, Evaluator, Value};
use crate::base::List;
use crate::lang::Scalar;
use crate::types::{TypeId, TypeKind};

/// The components of a scalar or vector. A scalar fills every lane, so that it pairs with a vector.
#[derive(Clone, Copy)]
pub struct Lanes {
    pub scalar: Scalar,
    pub size: usize,
    pub values: [Value; 4],
}

/// A vector of floats. The lanes past its size are zero.
pub type Floats = [f64; 4];

impl Lanes {
    pub fn floats(&self) -> Floats {
        let lane = |lane: usize| if lane < self.size { self.values[lane].float() } else { 0.0 };
        [lane(0), lane(1), lane(2), lane(3)]
    }
}

impl Constants {
    /// The components of a scalar or vector.
    pub fn lanes(&self, id: ConstId) -> Lanes {
        let Some((scalar, size)) = self[id].ty.lanes() else {
            unreachable!("{:?} is not a scalar or vector", self[id]);
        };
        let value = match self[id].value {
            Value::Zero | Value::Composite(_) => Value::zero(scalar),
            Value::Splat(child) => self[child].value,
            value => value,
        };
        let mut lanes = Lanes { scalar, size: size as usize, values: [value, value, value, value] };
        if let Value::Composite(children) = self[id].value {
            let mut lane = 0;
            while lane < lanes.size {
                lanes.values[lane] = self[self.children[children.at(lane)]].value;
                lane += 1;
            }
        }
        lanes
    }
}

impl Evaluator<'_> {
    /// Stores a scalar or vector.
    pub(super) fn add_lanes(&mut self, ty: TypeId, values: &[Value; 4]) -> ConstId {
        let TypeKind::Vector { scalar, size } = self.types.kind(ty) else {
            return self.constants.add(ty, values[0]);
        };
        let start = self.constants.children.len();
        let mut lane = 0;
        while lane < size as usize {
            let child = self.constants.add(TypeId::scalar(scalar), values[lane]);
            self.constants.children.push(child);
            lane += 1;
        }
        self.constants.add(ty, Value::Composite(List::new(start, start + lane)))
    }

    pub(super) fn add_floats(&mut self, ty: TypeId, floats: Floats) -> ConstId {
        let [x, y, z, w] = floats;
        self.add_lanes(ty, &[Value::Float(x), Value::Float(y), Value::Float(z), Value::Float(w)])
    }

    pub(super) fn add_composite(&mut self, ty: TypeId, children: &[ConstId]) -> ConstId {
        let children = self.constants.children.extend(children);
        self.constants.add(ty, Value::Composite(children))
    }

    /// The columns of a matrix. The columns and rows past its size are zero.
    pub(super) fn columns(&mut self, matrix: ConstId) -> [Floats; 4] {
        let mut columns = [[0.0; 4]; 4];
        let count = self.types.child_count(self.constants[matrix].ty);
        for (index, floats) in columns[..count].iter_mut().enumerate() {
            let column = self.index(matrix, index);
            *floats = self.constants.lanes(column).floats();
        }
        columns
    }

    pub(super) fn add_matrix(&mut self, ty: TypeId, columns: &[Floats; 4]) -> ConstId {
        let (count, column) = (self.types.child_count(ty), self.types.child(ty, 0));
        let mut children = [ConstId::new(0); 4];
        for index in 0..count {
            children[index] = self.add_floats(column, columns[index]);
        }
        self.add_composite(ty, &children[..count])
    }
}

pub fn transposed(columns: &[Floats; 4]) -> [Floats; 4] {
    let mut rows = [[0.0; 4]; 4];
    for index in 0..16 {
        rows[index % 4][index / 4] = columns[index / 4][index % 4];
    }
    rows
}
