//! The bit functions of 64-bit integers, which Vulkan has only for 32 bits.

use super::{Call, by_kind, lanes};
use crate::lang::{Builtin, Scalar};
use crate::lower::Lowerer;
use crate::spirv::{Id, glsl, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(super) fn wide_bit_builtin(&mut self, call: &Call) -> Id {
        let &Call { builtin, result, values, .. } = call;
        let (words, counts) =
            (result.with_component(Scalar::U32), result.with_component(Scalar::I32));
        let mut value = values[0];
        match builtin {
            Builtin::ExtractBits | Builtin::InsertBits => return self.wide_field(call),
            Builtin::FirstLeadingBit if lanes(result).0.is_signed() => {
                let signs = self.shift(op::ShiftRightArithmetic, result, value, 63);
                value = self.op(op::BitwiseXor, result, &[value, signs]);
            }
            _ => {}
        }
        let high = self.shift(op::ShiftRightLogical, result, value, 32);
        let halves = [value, high].map(|half| self.convert(half, result, words));
        let count = match builtin {
            Builtin::ReverseBits => {
                let [high, low] = halves.map(|half| {
                    let reversed = self.op(op::BitReverse, words, &[half]);
                    self.convert(reversed, words, result)
                });
                let high = self.shift(op::ShiftLeftLogical, result, high, 32);
                return self.op(op::BitwiseOr, result, &[high, low]);
            }
            Builtin::CountOneBits => {
                let ones = halves.map(|half| self.op(op::BitCount, counts, &[half]));
                self.op(op::IAdd, counts, &ones)
            }
            Builtin::FirstLeadingBit => self.search(counts, halves, glsl::FindUMsb, glsl::SMax),
            Builtin::FirstTrailingBit => self.search(counts, halves, glsl::FindILsb, glsl::UMin),
            Builtin::CountLeadingZeros => {
                let operands =
                    [self.int(counts, 63), self.search(counts, halves, glsl::FindUMsb, glsl::SMax)];
                self.op(op::ISub, counts, &operands)
            }
            _ => {
                let operands =
                    [self.int(counts, 64), self.search(counts, halves, glsl::FindILsb, glsl::UMin)];
                self.ext(glsl::UMin, counts, &operands)
            }
        };
        self.convert(count, counts, result)
    }

    /// Finds a bit in each half and picks one. Setting bit 5 adds 32, and leaves the -1 of "none".
    fn search(&mut self, ty: TypeId, halves: [Id; 2], find: u32, pick: u32) -> Id {
        let [low, high] = halves.map(|half| self.ext(find, ty, &[half]));
        let operands = [high, self.int(ty, 32)];
        let high = self.op(op::BitwiseOr, ty, &operands);
        self.ext(pick, ty, &[low, high])
    }

    /// An empty field can mean a shift by 64, whose undefined result is not used.
    fn wide_field(&mut self, call: &Call) -> Id {
        let &Call { result, values, .. } = call;
        let (words, is_insert) = (result.with_component(Scalar::U32), values.len() == 4);
        let [offset, count] =
            self.bit_field(call, values.len() - 2).map(|id| self.splat(id, words));
        let operands = [self.int(words, 64), count];
        let others = self.op(op::ISub, words, &operands);
        let (changed, unchanged) = if is_insert {
            let ones = self.int(result, -1);
            let mask = self.op(op::ShiftRightLogical, result, &[ones, others]);
            let old = self.op(op::ShiftRightLogical, result, &[values[0], offset]);
            let flips = self.op(op::BitwiseXor, result, &[old, values[1]]);
            let flips = self.op(op::BitwiseAnd, result, &[flips, mask]);
            let flips = self.op(op::ShiftLeftLogical, result, &[flips, offset]);
            (self.op(op::BitwiseXor, result, &[values[0], flips]), values[0])
        } else {
            let above = self.op(op::ISub, words, &[others, offset]);
            let raised = self.op(op::ShiftLeftLogical, result, &[values[0], above]);
            let lower = by_kind(result, [0, op::ShiftRightArithmetic, op::ShiftRightLogical]);
            (self.op(lower, result, &[raised, others]), self.zero(result))
        };
        let is_set = self.convert(count, words, result.with_component(Scalar::Bool));
        self.op(op::Select, result, &[is_set, changed, unchanged])
    }

    fn shift(&mut self, opcode: u32, ty: TypeId, value: Id, count: i64) -> Id {
        let count = self.int(ty.with_component(Scalar::U32), count);
        self.op(opcode, ty, &[value, count])
    }
}
