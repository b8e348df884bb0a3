//! The builtin functions that count, move and pack the bits of integers.

use super::{Call, VEC4U, by_kind, lanes};
use crate::lang::{Builtin, Scalar};
use crate::lower::Lowerer;
use crate::spirv::{Id, glsl, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(super) fn bit_builtin(&mut self, call: &Call) -> Id {
        let &Call { builtin, result, arguments, values } = call;
        match builtin {
            _ if lanes(result).0.size() == 8 => self.wide_bit_builtin(call),
            Builtin::CountOneBits => self.op(op::BitCount, result, values),
            Builtin::ReverseBits => self.op(op::BitReverse, result, values),
            Builtin::FirstTrailingBit => self.ext(glsl::FindILsb, result, values),
            Builtin::FirstLeadingBit => {
                self.ext(by_kind(result, [0, glsl::FindSMsb, glsl::FindUMsb]), result, values)
            }
            // Both searches give -1 for zero, which these turn into 32.
            Builtin::CountLeadingZeros => {
                let operands = [self.int(result, 31), self.ext(glsl::FindUMsb, result, values)];
                self.op(op::ISub, result, &operands)
            }
            Builtin::CountTrailingZeros => {
                let operands = [self.ext(glsl::FindILsb, result, values), self.int(result, 32)];
                self.ext(glsl::UMin, result, &operands)
            }
            Builtin::ExtractBits => {
                let [offset, count] = self.bit_field(call, 1);
                let opcode = by_kind(result, [0, op::BitFieldSExtract, op::BitFieldUExtract]);
                self.op(opcode, result, &[values[0], offset, count])
            }
            Builtin::InsertBits => {
                let [offset, count] = self.bit_field(call, 2);
                self.op(op::BitFieldInsert, result, &[values[0], values[1], offset, count])
            }
            Builtin::Dot4U8Packed | Builtin::Dot4I8Packed => {
                let ty = TypeId::vector(lanes(result).0, 4);
                let (left, right) =
                    (self.unpack_bytes(ty, values[0]), self.unpack_bytes(ty, values[1]));
                self.dot(ty, left, right)
            }
            Builtin::Unpack4xI8 | Builtin::Unpack4xU8 => self.unpack_bytes(result, values[0]),
            Builtin::Pack4xI8 | Builtin::Pack4xU8 => {
                self.pack_bytes(self.type_of(arguments[0]), values[0])
            }
            Builtin::Pack4xI8Clamp => {
                let ty = TypeId::vector(Scalar::I32, 4);
                let operands = [values[0], self.int(ty, -128), self.int(ty, 127)];
                let clamped = self.ext(glsl::SClamp, ty, &operands);
                self.pack_bytes(ty, clamped)
            }
            Builtin::Pack4xU8Clamp => {
                let operands = [values[0], self.int(VEC4U, 255)];
                let clamped = self.ext(glsl::UMin, VEC4U, &operands);
                self.pack_bytes(VEC4U, clamped)
            }
            _ => unreachable!("`{builtin}` is not a function of bits"),
        }
    }

    /// The offset and count at `first` in the arguments, cut to lie inside the result's width.
    pub(super) fn bit_field(&mut self, call: &Call, first: usize) -> [Id; 2] {
        let width = lanes(call.result).0.size() * 8;
        let (mut offset, count) = (call.values[first], call.values[first + 1]);
        if self.maximum(offset).saturating_add(self.maximum(count)) <= width {
            return [offset, count];
        }
        let room = match self.constant_lane(call.arguments[first], 0) {
            Some(known) if known.int() <= width as i64 => self.uint(width - known.int() as u32),
            _ => {
                let width = self.uint(width);
                offset = self.ext(glsl::UMin, TypeId::U32, &[offset, width]);
                self.op(op::ISub, TypeId::U32, &[width, offset])
            }
        };
        [offset, self.ext(glsl::UMin, TypeId::U32, &[count, room])]
    }

    /// The four bytes of a `u32`, each extended to a component of `ty`.
    fn unpack_bytes(&mut self, ty: TypeId, word: Id) -> Id {
        let words = self.splat(word, VEC4U);
        let distances = [self.uint(24), self.uint(16), self.uint(8), self.uint(0)];
        let distances = self.construct(VEC4U, &distances);
        let operands =
            [self.op(op::ShiftLeftLogical, VEC4U, &[words, distances]), self.int(VEC4U, 24)];
        self.op(by_kind(ty, [0, op::ShiftRightArithmetic, op::ShiftRightLogical]), ty, &operands)
    }

    /// The low bytes of a vector of type `ty`, as one `u32`.
    fn pack_bytes(&mut self, ty: TypeId, vector: Id) -> Id {
        let vector = self.convert(vector, ty, VEC4U);
        let mut word = self.extract(TypeId::U32, vector, 0);
        for lane in 1..4 {
            let byte = self.extract(TypeId::U32, vector, lane);
            let operands = [word, byte, self.uint(lane * 8), self.uint(8)];
            word = self.op(op::BitFieldInsert, TypeId::U32, &operands);
        }
        word
    }
}
