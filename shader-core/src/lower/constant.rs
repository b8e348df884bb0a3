//! Constants. Each is written on first use, so one that is folded into an instruction costs nothing.

use super::Lowerer;
use super::emit::lanes;
use crate::base::{f16_to_bits, zeroed};
use crate::eval::{ConstId, Value};
use crate::lang::Scalar;
use crate::spirv::{Id, IdMap, op};
use crate::types::{TypeId, TypeKind};

/// The constants written so far.
pub struct ConstantTable {
    /// By `ConstId`.
    ids: Box<[Id]>,
    /// The `u32`s that index most structs and vectors.
    small: [Id; 32],
    /// Nonzero for a vector or 64-bit constant that has a component of 0 or -1.
    unsafe_divisors: IdMap,
    /// The private variable that holds a constant which is indexed at run time.
    pub variables: IdMap,
}

impl ConstantTable {
    pub fn new(count: usize) -> ConstantTable {
        let (unsafe_divisors, variables) = Default::default();
        ConstantTable { ids: zeroed(count), small: [0; 32], unsafe_divisors, variables }
    }
}

impl Lowerer<'_> {
    #[inline(always)]
    pub(super) fn constant(&mut self, constant: ConstId) -> Id {
        match self.constant_table.ids[constant.raw as usize] {
            0 => self.write_constant(constant),
            id => id,
        }
    }

    fn write_constant(&mut self, constant: ConstId) -> Id {
        let constants = self.constants;
        let ty = constants[constant].ty;
        let id = match constants[constant].value {
            Value::Bool(value) => self.boolean(value),
            Value::Int(value) => self.int(ty, value),
            Value::Float(value) if ty == TypeId::F32 => {
                let ty = self.ty(ty);
                self.b.constant(op::Constant, ty, &[(value as f32).to_bits()])
            }
            Value::Float(value) => self.float(ty, value),
            Value::Zero => self.zero(ty),
            Value::Splat(child) => {
                let (child, start) = (self.constant(child), self.stack.len());
                let count = self.types.child_count(ty);
                while self.stack.len() < start + count {
                    self.stack.push(child);
                }
                self.construct_from_stack(ty, start)
            }
            Value::Composite(children) => {
                let start = self.stack.len();
                for &child in &constants.children[children] {
                    let child = self.constant(child);
                    self.stack.push(child);
                }
                self.construct_from_stack(ty, start)
            }
        };
        self.constant_table.ids[constant.raw as usize] = id;
        id
    }

    /// The value of an integer constant.
    pub(super) fn integer_value(&self, constant: ConstId) -> i64 {
        match self.constants[constant].value {
            Value::Int(value) => value,
            value => unreachable!("{value:?} is not an integer"),
        }
    }

    pub(super) fn boolean(&mut self, value: bool) -> Id {
        let ty = self.ty(TypeId::BOOL);
        self.b.constant(if value { op::ConstantTrue } else { op::ConstantFalse }, ty, &[])
    }

    pub(super) fn uint(&mut self, value: u32) -> Id {
        let index = value as usize;
        if index >= self.constant_table.small.len() {
            return self.int(TypeId::U32, value as i64);
        }
        if self.constant_table.small[index] == 0 {
            self.constant_table.small[index] = self.int(TypeId::U32, value as i64);
        }
        self.constant_table.small[index]
    }

    /// An integer, or a vector with it in each component.
    pub(super) fn int(&mut self, ty: TypeId, value: i64) -> Id {
        let (scalar, size) = lanes(ty);
        let id = self.number(op::Constant, scalar, value as u64);
        if scalar.size() == 4 {
            self.set_maximum(id, value as u32);
        } else if value == 0 || value == -1 {
            self.constant_table.unsafe_divisors.set(id, 1);
        }
        if size == 1 { id } else { self.splat(id, ty) }
    }

    /// A float, or a vector with it in each component.
    pub(super) fn float(&mut self, ty: TypeId, value: f64) -> Id {
        let (scalar, size) = lanes(ty);
        let id = self.number(op::Constant, scalar, float_bits(scalar, value));
        if size == 1 { id } else { self.splat(id, ty) }
    }

    /// An `OpConstant`, or a new `OpSpecConstant`, with these bits.
    #[inline(always)]
    pub(super) fn number(&mut self, opcode: u32, scalar: Scalar, bits: u64) -> Id {
        let ty = self.ty(TypeId::scalar(scalar));
        let (low, high) = (bits as u32, (bits >> 32) as u32);
        let words: &[u32] = if scalar.size() == 8 { &[low, high] } else { &[low] };
        match opcode {
            op::Constant => self.b.constant(opcode, ty, words),
            _ => self.b.distinct_constant(opcode, ty, words),
        }
    }

    pub(super) fn zero(&mut self, ty: TypeId) -> Id {
        match self.types.kind(ty) {
            TypeKind::Scalar(Scalar::Bool) => self.boolean(false),
            TypeKind::Scalar(scalar) if scalar.is_float() => self.float(ty, 0.0),
            TypeKind::Scalar(_) => self.int(ty, 0),
            _ => {
                let ty = self.ty(ty);
                self.b.constant(op::ConstantNull, ty, &[])
            }
        }
    }

    /// A composite with one constant for each child.
    pub(super) fn composite_constant(&mut self, ty: TypeId, children: &[Id]) -> Id {
        let type_id = self.ty(ty);
        let id = self.b.constant(op::ConstantComposite, type_id, children);
        if let TypeKind::Vector { scalar, .. } = self.types[ty].kind
            && scalar.is_integer()
        {
            let (mut maximum, mut divides) = (0, true);
            for &child in children {
                maximum = self.maximum(child).max(maximum);
                divides &= self.is_safe_divisor(child, TypeId::scalar(scalar));
            }
            self.set_maximum(id, maximum);
            if !divides {
                self.constant_table.unsafe_divisors.set(id, 1);
            }
        }
        id
    }

    /// Whether any integer can be divided by this one.
    pub(super) fn is_safe_divisor(&self, value: Id, ty: TypeId) -> bool {
        if !self.b.is_constant(value) || self.b.is_null(value) {
            false
        } else if self.types[ty].size == 4 {
            !matches!(self.maximum(value), 0 | u32::MAX)
        } else {
            self.constant_table.unsafe_divisors.get(value) == 0
        }
    }
}

#[inline(always)]
pub(super) fn float_bits(scalar: Scalar, value: f64) -> u64 {
    match scalar {
        Scalar::F16 => f16_to_bits(value) as u64,
        Scalar::F32 => (value as f32).to_bits() as u64,
        _ => value.to_bits(),
    }
}
