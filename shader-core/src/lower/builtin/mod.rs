//! Calls of builtin functions on values, textures and samplers. Those on memory are lowered with it.

mod bits;
mod collective;
mod external;
mod image;
mod numeric;
mod sample;
mod texel;
mod wide;

use super::Lowerer;
use super::emit::lanes;
use crate::eval::Value;
use crate::lang::{Builtin, Scalar};
use crate::spirv::Id;
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

impl Lowerer<'_> {
    /// The result of a call whose arguments have been evaluated, or 0 if it has none.
    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        result: TypeId,
        arguments: &[ExprId],
    ) -> Id {
        if builtin.is_texture() {
            return self.texture_builtin(builtin, result, arguments);
        }
        let mut values = [0; 4];
        let mut index = 0;
        while index < arguments.len() {
            if !self.goes_unread(builtin, arguments, index) {
                values[index] = self.value(arguments[index]);
            }
            index += 1;
        }
        let call = Call { builtin, result, arguments, values: &values[..index] };
        if builtin.is_const() {
            self.numeric_builtin(&call)
        } else if let Builtin::Precise = builtin {
            self.b.forbids_contraction = true;
            0
        } else {
            self.collective_builtin(&call)
        }
    }

    /// Whether an argument is a constant that the lowering restates as unsigned.
    #[inline(always)]
    fn goes_unread(&self, builtin: Builtin, arguments: &[ExprId], index: usize) -> bool {
        index == 1 && builtin.is_subgroup() && self.constant_of(arguments[1]).is_some()
    }

    /// One component of a constant scalar or vector.
    fn constant_lane(&self, expr: ExprId, lane: usize) -> Option<Value> {
        Some(self.constants.lanes(self.constant_of(expr)?).values[lane])
    }

    /// An integer scalar as `target`, which is `f32` or an integer type that keeps its bits.
    fn integer_as(&mut self, expr: ExprId, target: TypeId) -> Id {
        match self.constant_lane(expr, 0) {
            Some(value) if target == TypeId::F32 => self.float(target, value.int() as f32 as f64),
            Some(value) if (0..=i32::MAX as i64).contains(&value.int()) => {
                self.int(target, value.int())
            }
            _ => {
                let value = self.value(expr);
                self.convert(value, self.type_of(expr), target)
            }
        }
    }
}

/// A call of a builtin function that takes values.
struct Call<'a> {
    builtin: Builtin,
    result: TypeId,
    arguments: &'a [ExprId],
    values: &'a [Id],
}

const VEC2F: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC3F: TypeId = TypeId::vector(Scalar::F32, 3);
const VEC4F: TypeId = TypeId::vector(Scalar::F32, 4);
const VEC2U: TypeId = TypeId::vector(Scalar::U32, 2);
const VEC4U: TypeId = TypeId::vector(Scalar::U32, 4);

/// The float, signed or unsigned form of an instruction, whichever suits a scalar or vector type.
#[inline(always)]
fn by_kind(ty: TypeId, [float, signed, unsigned]: [u32; 3]) -> u32 {
    match lanes(ty).0 {
        Scalar::I32 | Scalar::I64 => signed,
        Scalar::U32 | Scalar::U64 => unsigned,
        _ => float,
    }
}
