//! Unary and binary operators, with the guards that define them for every operand.

use super::Lowerer;
use super::emit::lanes;
use crate::lang::{BinaryOp, Scalar, UnaryOp};
use crate::spirv::{Id, glsl, op};
use crate::types::{TypeId, TypeKind};

/// By `BinaryOp`: the opcode for floats, signed integers, unsigned integers and booleans.
static OPCODES: [[u32; 4]; 16] = [
    [op::FAdd, op::IAdd, op::IAdd, 0],
    [op::FSub, op::ISub, op::ISub, 0],
    [op::FMul, op::IMul, op::IMul, 0],
    [op::FDiv, op::SDiv, op::UDiv, 0],
    [op::FRem, 0, op::UMod, 0],
    [0, op::BitwiseAnd, op::BitwiseAnd, op::LogicalAnd],
    [0, op::BitwiseOr, op::BitwiseOr, op::LogicalOr],
    [0, op::BitwiseXor, op::BitwiseXor, 0],
    [0, op::ShiftLeftLogical, op::ShiftLeftLogical, 0],
    [0, op::ShiftRightArithmetic, op::ShiftRightLogical, 0],
    [op::FOrdEqual, op::IEqual, op::IEqual, op::LogicalEqual],
    [op::FUnordNotEqual, op::INotEqual, op::INotEqual, op::LogicalNotEqual],
    [op::FOrdLessThan, op::SLessThan, op::ULessThan, 0],
    [op::FOrdLessThanEqual, op::SLessThanEqual, op::ULessThanEqual, 0],
    [op::FOrdGreaterThan, op::SGreaterThan, op::UGreaterThan, 0],
    [op::FOrdGreaterThanEqual, op::SGreaterThanEqual, op::UGreaterThanEqual, 0],
];

#[inline(always)]
fn opcode(operator: BinaryOp, scalar: Scalar) -> u32 {
    let column = match scalar {
        Scalar::I32 | Scalar::I64 => 1,
        Scalar::U32 | Scalar::U64 => 2,
        Scalar::Bool => 3,
        _ => 0,
    };
    OPCODES[operator as usize][column]
}

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOp, value: Id, ty: TypeId) -> Id {
        let opcode = match operator {
            UnaryOp::Negate if lanes(ty).0.is_float() => op::FNegate,
            UnaryOp::Negate => op::SNegate,
            UnaryOp::Not => op::LogicalNot,
            UnaryOp::Complement => op::Not,
        };
        self.op(opcode, ty, &[value])
    }

    /// Any binary operator but `&&` and `||`. `ty` is the type of the result.
    pub(super) fn binary(
        &mut self,
        operator: BinaryOp,
        mut left: Id,
        left_type: TypeId,
        mut right: Id,
        right_type: TypeId,
        ty: TypeId,
    ) -> Id {
        let (Some((scalar, left_size)), Some((_, right_size))) =
            (left_type.lanes(), right_type.lanes())
        else {
            return self.matrix_binary(operator, [left, right], [left_type, right_type], ty);
        };
        if left_size != right_size {
            if matches!(operator, BinaryOp::Multiply) && scalar.is_float() {
                let operands = if right_size == 1 { [left, right] } else { [right, left] };
                return self.op(op::VectorTimesScalar, ty, &operands);
            } else if right_size == 1 {
                right = self.splat(right, ty);
            } else {
                left = self.splat(left, ty);
            }
        }
        if !scalar.is_integer() || operator.is_comparison() {
            return self.op(opcode(operator, scalar), ty, &[left, right]);
        }
        let result = match operator {
            BinaryOp::Divide | BinaryOp::Remainder => self.divide(operator, left, right, ty),
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                let count = self.shift_count(right, right_type, scalar.size() * 8);
                self.op(opcode(operator, scalar), ty, &[left, count])
            }
            _ => self.op(opcode(operator, scalar), ty, &[left, right]),
        };
        if left_size == 1 && right_size == 1 && scalar.size() == 4 {
            self.bound_result(operator, scalar, result, left, right);
        }
        result
    }

    /// Records how large the result of an operation on 32-bit scalars can be.
    fn bound_result(
        &mut self,
        operator: BinaryOp,
        scalar: Scalar,
        result: Id,
        left: Id,
        right: Id,
    ) {
        let (a, b) = (self.maximum(left) as u64, self.maximum(right) as u64);
        // A signed operand within `i32::MAX` is not negative, so it acts as an unsigned one.
        let as_unsigned = !scalar.is_signed() || (a | b) <= i32::MAX as u64;
        let by_constant = as_unsigned && b != 0 && self.b.is_constant(right);
        let maximum = match operator {
            BinaryOp::Add => a + b,
            BinaryOp::Multiply => a * b,
            BinaryOp::And if a < b => a,
            BinaryOp::And => b,
            BinaryOp::Divide if by_constant => a / b,
            BinaryOp::Remainder if by_constant => b - 1,
            BinaryOp::ShiftRight if by_constant && b < 32 => a >> b,
            _ => return,
        };
        if maximum < u32::MAX as u64 {
            self.set_maximum(result, maximum as u32);
        }
    }

    /// Dividing by 1 in place of 0, or of -1 when that overflows, gives the results that WGSL asks for.
    fn divide(&mut self, operator: BinaryOp, left: Id, mut right: Id, ty: TypeId) -> Id {
        let scalar = lanes(ty).0;
        if self.options.safety.guard_division && !self.is_safe_divisor(right, ty) {
            let one = self.int(ty, 1);
            right = if scalar.is_signed() {
                let is_undefined = self.is_undefined_division(left, right, ty);
                self.op(op::Select, ty, &[is_undefined, one, right])
            } else {
                self.ext(glsl::UMax, ty, &[right, one])
            };
        }
        if operator == BinaryOp::Divide || !scalar.is_signed() {
            return self.op(opcode(operator, scalar), ty, &[left, right]);
        }
        // Vulkan leaves `OpSRem` undefined for negative operands.
        let quotient = self.op(op::SDiv, ty, &[left, right]);
        let whole = self.op(op::IMul, ty, &[quotient, right]);
        self.op(op::ISub, ty, &[left, whole])
    }

    fn is_undefined_division(&mut self, left: Id, right: Id, ty: TypeId) -> Id {
        let boolean = ty.with_component(Scalar::Bool);
        let mut equals = |value, constant| {
            let constant = self.int(ty, constant);
            self.op(op::IEqual, boolean, &[value, constant])
        };
        let least = i64::MIN >> (64 - lanes(ty).0.size() * 8);
        let (by_zero, extremes) = (equals(right, 0), [equals(left, least), equals(right, -1)]);
        let overflows = self.op(op::LogicalAnd, boolean, &extremes);
        self.op(op::LogicalOr, boolean, &[by_zero, overflows])
    }

    fn shift_count(&mut self, count: Id, ty: TypeId, width: u32) -> Id {
        if self.maximum(count) < width || !self.options.safety.mask_shifts {
            return count;
        }
        let mask = self.int(ty, width as i64 - 1);
        self.op(op::BitwiseAnd, ty, &[count, mask])
    }

    fn matrix_binary(
        &mut self,
        operator: BinaryOp,
        [left, right]: [Id; 2],
        [left_type, right_type]: [TypeId; 2],
        ty: TypeId,
    ) -> Id {
        if operator != BinaryOp::Multiply {
            let opcode = opcode(operator, Scalar::F32);
            return self.by_column(ty, &mut |this, column, index| {
                let pair = [this.extract(column, left, index), this.extract(column, right, index)];
                this.op(opcode, column, &pair)
            });
        }
        let (opcode, operands) = match (self.types.kind(left_type), self.types.kind(right_type)) {
            (TypeKind::Scalar(_), _) => (op::MatrixTimesScalar, [right, left]),
            (_, TypeKind::Scalar(_)) => (op::MatrixTimesScalar, [left, right]),
            (TypeKind::Vector { .. }, _) => (op::VectorTimesMatrix, [left, right]),
            (_, TypeKind::Vector { .. }) => (op::MatrixTimesVector, [left, right]),
            _ => (op::MatrixTimesMatrix, [left, right]),
        };
        self.op(opcode, ty, &operands)
    }

    /// A matrix made from what `column` gives for the column type and each index.
    pub(super) fn by_column(
        &mut self,
        ty: TypeId,
        column: &mut dyn FnMut(&mut Self, TypeId, u32) -> Id,
    ) -> Id {
        let (column_type, start) = (self.types.child(ty, 0), self.stack.len());
        for index in 0..self.types.child_count(ty) {
            let value = column(self, column_type, index as u32);
            self.stack.push(value);
        }
        self.construct_from_stack(ty, start)
    }
}
