//! Value constructors and conversions.

use super::Lowerer;
use super::emit::lanes;
use crate::eval::convertible_range;
use crate::lang::Scalar;
use crate::spirv::{Id, glsl, op};
use crate::syntax::ast::ExprId;
use crate::types::{TypeId, TypeKind};

impl Lowerer<'_> {
    pub(super) fn constructor(&mut self, ty: TypeId, arguments: &[ExprId]) -> Id {
        let count = arguments.len();
        match self.types[ty].kind {
            TypeKind::Scalar(_) | TypeKind::Vector { .. } | TypeKind::Matrix { .. }
                if count == 1 =>
            {
                let (value, from) = (self.value(arguments[0]), self.type_of(arguments[0]));
                match (&self.types[from].kind, &self.types[ty].kind) {
                    (TypeKind::Scalar(_), TypeKind::Vector { .. }) => self.splat(value, ty),
                    _ => self.convert(value, from, ty),
                }
            }
            TypeKind::Matrix { columns, rows, .. } if count != columns as usize => {
                self.by_column(ty, &mut |this, column, index| {
                    let scalars = &arguments[index as usize * rows as usize..][..rows as usize];
                    this.construct_from_nodes(column, scalars)
                })
            }
            _ => self.construct_from_nodes(ty, arguments),
        }
    }

    fn construct_from_nodes(&mut self, ty: TypeId, parts: &[ExprId]) -> Id {
        let start = self.stack.len();
        let mut index = 0;
        while index < parts.len() {
            let value = self.value(parts[index]);
            self.stack.push(value);
            index += 1;
        }
        self.construct_from_stack(ty, start)
    }

    /// Converts a scalar, vector or matrix to another of the same shape.
    pub(super) fn convert(&mut self, value: Id, from: TypeId, to: TypeId) -> Id {
        if from == to {
            return value;
        }
        let Some((source, _)) = from.lanes() else {
            let from = self.types.child(from, 0);
            return self.by_column(to, &mut |this, to, index| {
                let column = this.extract(from, value, index);
                this.convert(column, from, to)
            });
        };
        let target = lanes(to).0;
        if target == Scalar::Bool {
            let opcode = if source.is_float() { op::FUnordNotEqual } else { op::INotEqual };
            let zero = self.zero(from);
            return self.op(opcode, to, &[value, zero]);
        } else if source == Scalar::Bool {
            let one = if target.is_float() { self.float(to, 1.0) } else { self.int(to, 1) };
            let zero = self.zero(to);
            return self.op(op::Select, to, &[value, one, zero]);
        }
        match (source.is_float(), target.is_float()) {
            (true, true) => self.op(op::FConvert, to, &[value]),
            (true, false) => self.float_to_integer(value, from, to),
            (false, true) if source.is_signed() => self.op(op::ConvertSToF, to, &[value]),
            (false, true) => self.op(op::ConvertUToF, to, &[value]),
            (false, false) => self.integer_to_integer(value, from, to),
        }
    }

    fn integer_to_integer(&mut self, value: Id, from: TypeId, to: TypeId) -> Id {
        let ((source, size), target) = (lanes(from), lanes(to).0);
        if source.size() != target.size() {
            if source.is_signed() {
                return self.op(op::SConvert, to, &[value]);
            }
            let unsigned = if target.size() == 8 { Scalar::U64 } else { Scalar::U32 };
            let unsigned = to.with_component(unsigned);
            let resized = self.op(op::UConvert, unsigned, &[value]);
            return self.convert(resized, unsigned, to);
        }
        let maximum = self.maximum(value);
        if size == 1 && source.size() == 4 && self.b.is_constant(value) {
            return self.int(to, maximum as i64);
        }
        let result = self.op(op::Bitcast, to, &[value]);
        self.set_maximum(result, maximum);
        result
    }

    /// `NClamp` gives a NaN a value too, so the conversion is never undefined.
    fn float_to_integer(&mut self, mut value: Id, from: TypeId, to: TypeId) -> Id {
        let target = lanes(to).0;
        if self.options.safety.clamp_conversions {
            let (low, high) = convertible_range(lanes(from).0, target);
            let operands = [value, self.float(from, low as f64), self.float(from, high as f64)];
            value = self.ext(glsl::NClamp, from, &operands);
        }
        self.op(if target.is_signed() { op::ConvertFToS } else { op::ConvertFToU }, to, &[value])
    }
}
