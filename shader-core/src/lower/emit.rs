//! Instructions with WGSL types, and small patterns of them that the other files share.

use super::Lowerer;
use crate::lang::Scalar;
use crate::spirv::{Id, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn op(&mut self, opcode: u32, ty: TypeId, operands: &[u32]) -> Id {
        if self.specializing {
            return self.specialized_op(opcode, ty, operands);
        }
        let ty = self.ty(ty);
        self.b.op(opcode, ty, operands)
    }

    /// An instruction of GLSL.std.450.
    pub(super) fn ext(&mut self, instruction: u32, ty: TypeId, operands: &[Id]) -> Id {
        if self.specializing
            && let Some(result) = self.specialized_ext(instruction, ty, operands)
        {
            return result;
        }
        let ty = self.ty(ty);
        self.b.ext(instruction, ty, operands)
    }

    /// A composite. The parts of a vector may be vectors themselves.
    pub(super) fn construct(&mut self, ty: TypeId, parts: &[Id]) -> Id {
        let mut constants = 0;
        while constants < parts.len() && self.b.is_constant(parts[constants]) {
            constants += 1;
        }
        let is_constant = constants == parts.len();
        if (is_constant || self.specializing) && parts.len() == self.types.child_count(ty) {
            if is_constant {
                return self.composite_constant(ty, parts);
            }
            let ty = self.ty(ty);
            return self.b.constant(op::SpecConstantComposite, ty, parts);
        }
        self.op(op::CompositeConstruct, ty, parts)
    }

    /// [`construct`](Self::construct) from the scratch stack, whose items from `start` on it takes.
    pub(super) fn construct_from_stack(&mut self, ty: TypeId, start: usize) -> Id {
        let stack = &self.stack;
        let result = match stack.len() - start {
            2 => self.construct(ty, &[stack.at(start), stack.at(start + 1)]),
            3 => self.construct(ty, &[stack.at(start), stack.at(start + 1), stack.at(start + 2)]),
            4 => {
                let (z, w) = (stack.at(start + 2), stack.at(start + 3));
                self.construct(ty, &[stack.at(start), stack.at(start + 1), z, w])
            }
            _ => {
                // Declaring the type needs the stack, so it comes first.
                self.ty(ty);
                let stack = std::mem::take(&mut self.stack);
                let result = self.construct(ty, &stack.as_slice()[start..]);
                self.stack = stack;
                result
            }
        };
        self.stack.truncate(start);
        result
    }

    #[inline(always)]
    pub(super) fn extract(&mut self, ty: TypeId, composite: Id, index: u32) -> Id {
        self.op(op::CompositeExtract, ty, &[composite, index])
    }

    /// The components of `vector` at up to four positions.
    pub(super) fn shuffle(&mut self, ty: TypeId, vector: Id, components: &[u32]) -> Id {
        match *components {
            [x] => self.extract(ty, vector, x),
            [x, y] => self.op(op::VectorShuffle, ty, &[vector, vector, x, y]),
            [x, y, z] => self.op(op::VectorShuffle, ty, &[vector, vector, x, y, z]),
            [x, y, z, w] => self.op(op::VectorShuffle, ty, &[vector, vector, x, y, z, w]),
            _ => unreachable!("a vector has at most four components"),
        }
    }

    /// A scalar in each component of `ty`, which is a vector or the scalar's own type.
    pub(super) fn splat(&mut self, value: Id, ty: TypeId) -> Id {
        match lanes(ty).1 {
            1 => value,
            2 => self.construct(ty, &[value, value]),
            3 => self.construct(ty, &[value, value, value]),
            _ => self.construct(ty, &[value, value, value, value]),
        }
    }

    /// The most that a 32-bit integer, or each component of a vector, can be when read as unsigned.
    /// For a scalar constant this is its value.
    #[inline(always)]
    pub(super) fn maximum(&self, value: Id) -> u32 {
        !self.maxima.get(value)
    }

    /// The value of a 32-bit integer, if it is a constant that cannot be specialised.
    #[inline(always)]
    pub(super) fn known_value(&self, value: Id) -> Option<u32> {
        if self.b.is_constant(value) { Some(self.maximum(value)) } else { None }
    }

    /// Records a bound that holds wherever `value` is used from now on.
    #[inline(always)]
    pub(super) fn set_maximum(&mut self, value: Id, maximum: u32) {
        if maximum < self.maximum(value) {
            self.maxima.set(value, !maximum);
        }
    }

    /// The result of code that runs only if `condition` holds, or else zero.
    pub(super) fn or_zero(
        &mut self,
        condition: Id,
        ty: TypeId,
        body: &mut dyn FnMut(&mut Self) -> Id,
    ) -> Id {
        let zero = self.zero(ty);
        self.or_else(condition, ty, zero, body)
    }

    /// The result of code that runs only if `condition` holds, or else `otherwise`.
    pub(super) fn or_else(
        &mut self,
        condition: Id,
        ty: TypeId,
        otherwise: Id,
        body: &mut dyn FnMut(&mut Self) -> Id,
    ) -> Id {
        let (header, merge) = (self.b.block(), self.b.begin_if(condition, true));
        let operands = [body(self), self.b.end_if(merge), otherwise, header];
        self.op(op::Phi, ty, &operands)
    }

    /// A loop over the `u32`s from `start` up to `end`. `end + step` must not overflow.
    pub(super) fn for_each_index(
        &mut self,
        [start, end, step]: [Id; 3],
        body: &mut dyn FnMut(&mut Self, Id),
    ) {
        let uint = self.ty(TypeId::U32);
        let (header, inside, latch, merge) = (self.b.id(), self.b.id(), self.b.id(), self.b.id());
        let (index, next) = (self.b.id(), self.b.id());
        let before = self.b.branch(header);
        self.b.label(header);
        self.b.emit(op::Phi, &[uint, index, start, before, next, latch]);
        let more = self.op(op::ULessThan, TypeId::BOOL, &[index, end]);
        self.b.emit(op::LoopMerge, &[merge, latch, 0]);
        self.b.terminate(op::BranchConditional, &[more, inside, merge]);
        self.b.label(inside);
        body(self, index);
        self.b.branch(latch);
        self.b.label(latch);
        self.b.emit(op::IAdd, &[uint, next, index, step]);
        self.b.branch(header);
        self.b.label(merge);
    }
}

/// The component type and size of a type that is known to be a scalar or vector.
#[inline(always)]
pub(super) fn lanes(ty: TypeId) -> (Scalar, u8) {
    match ty.lanes() {
        Some(lanes) => lanes,
        None => unreachable!("not a scalar or vector"),
    }
}
