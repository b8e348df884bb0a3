//! The logical and numeric builtin functions (§logical-builtin-functions, §numeric-builtin-functions).

use super::{Call, by_kind, lanes};
use crate::lang::{Builtin, Scalar};
use crate::lower::Lowerer;
use crate::options::SpirvVersion;
use crate::spirv::{Id, glsl, op};
use crate::types::TypeId;

impl Lowerer<'_> {
    pub(super) fn numeric_builtin(&mut self, call: &Call) -> Id {
        let &Call { builtin, result, arguments, values } = call;
        if let Some(instruction) = equivalent(builtin) {
            return self.ext(instruction, result, values);
        }
        let first = self.type_of(arguments[0]);
        match builtin {
            Builtin::Min | Builtin::Max => self.extreme(builtin, result, values[0], values[1]),
            Builtin::Dot => self.dot(first, values[0], values[1]),
            Builtin::Select => self.select_builtin(call),
            Builtin::Clamp => self.clamp(call),
            Builtin::Mix => {
                let is_scalar = self.type_of(arguments[2]) != result;
                let factor = if is_scalar { self.splat(values[2], result) } else { values[2] };
                self.ext(glsl::FMix, result, &[values[0], values[1], factor])
            }
            Builtin::Saturate => self.saturate(result, values[0]),
            Builtin::Smoothstep => self.smoothstep(call),
            Builtin::Abs => match by_kind(result, [glsl::FAbs, glsl::SAbs, 0]) {
                0 => values[0],
                instruction => self.ext(instruction, result, values),
            },
            Builtin::Sign => {
                self.ext(by_kind(result, [glsl::FSign, glsl::SSign, 0]), result, values)
            }
            Builtin::All | Builtin::Any | Builtin::Bitcast if first == result => values[0],
            Builtin::All => self.op(op::All, result, values),
            Builtin::Any => self.op(op::Any, result, values),
            Builtin::Bitcast if changes_only_sign(first, result) => {
                self.convert(values[0], first, result)
            }
            Builtin::Bitcast => self.op(op::Bitcast, result, values),
            Builtin::Transpose => self.op(op::Transpose, result, values),
            Builtin::QuantizeToF16 => self.quantize(result, values[0]),
            _ => self.bit_builtin(call),
        }
    }

    /// `min` or `max`.
    fn extreme(&mut self, builtin: Builtin, ty: TypeId, left: Id, right: Id) -> Id {
        let is_min = matches!(builtin, Builtin::Min);
        let forms = match is_min {
            true => [glsl::FMin, glsl::SMin, glsl::UMin],
            false => [glsl::FMax, glsl::SMax, glsl::UMax],
        };
        let result = self.ext(by_kind(ty, forms), ty, &[left, right]);
        if is_min && ty == TypeId::U32 {
            self.set_maximum(result, self.maximum(left).min(self.maximum(right)));
        }
        result
    }

    /// GLSL.std.450 leaves crossed bounds undefined. Constant ones were checked.
    fn clamp(&mut self, &Call { result, arguments, values, .. }: &Call) -> Id {
        if self.constant_of(arguments[1]).is_none() || self.constant_of(arguments[2]).is_none() {
            let raised = self.extreme(Builtin::Max, result, values[0], values[1]);
            return self.extreme(Builtin::Min, result, raised, values[2]);
        }
        let instruction = by_kind(result, [glsl::FClamp, glsl::SClamp, glsl::UClamp]);
        let clamped = self.ext(instruction, result, values);
        if (result == TypeId::U32 || result == TypeId::I32)
            && let (Some(low), Some(high)) =
                (self.constant_lane(arguments[1], 0), self.constant_lane(arguments[2], 0))
            && low.int() >= 0
        {
            self.set_maximum(clamped, high.int() as u32);
        }
        clamped
    }

    fn saturate(&mut self, ty: TypeId, value: Id) -> Id {
        let operands = [value, self.float(ty, 0.0), self.float(ty, 1.0)];
        self.ext(glsl::FClamp, ty, &operands)
    }

    /// WGSL's edges may descend, which GLSL.std.450 leaves undefined.
    fn smoothstep(&mut self, &Call { result: ty, arguments, values, .. }: &Call) -> Id {
        let mut ascends = true;
        for lane in 0..lanes(ty).1 as usize {
            ascends &= matches!(
                (self.constant_lane(arguments[0], lane), self.constant_lane(arguments[1], lane)),
                (Some(low), Some(high)) if low.float() < high.float()
            );
        }
        if ascends {
            return self.ext(glsl::SmoothStep, ty, values);
        }
        let distance = self.op(op::FSub, ty, &[values[2], values[0]]);
        let width = self.op(op::FSub, ty, &[values[1], values[0]]);
        let fraction = self.op(op::FDiv, ty, &[distance, width]);
        let operands = [self.float(ty, 0.0), self.float(ty, 1.0), fraction];
        self.ext(glsl::SmoothStep, ty, &operands)
    }

    fn select_builtin(&mut self, &Call { result, arguments, values, .. }: &Call) -> Id {
        let mut condition = values[2];
        if self.type_of(arguments[2]) == TypeId::BOOL && self.b.version == SpirvVersion::V1_3 {
            condition = self.splat(condition, result.with_component(Scalar::Bool));
        }
        let selected = self.op(op::Select, result, &[condition, values[1], values[0]]);
        if result == TypeId::U32 || result == TypeId::I32 {
            self.set_maximum(selected, self.maximum(values[0]).max(self.maximum(values[1])));
        }
        selected
    }

    /// The dot product of two vectors of type `ty`.
    pub(super) fn dot(&mut self, ty: TypeId, left: Id, right: Id) -> Id {
        let (scalar, size) = lanes(ty);
        let result = TypeId::scalar(scalar);
        if scalar.is_float() {
            return self.op(op::Dot, result, &[left, right]);
        }
        let products = self.op(op::IMul, ty, &[left, right]);
        let mut sum = self.extract(result, products, 0);
        for lane in 1..size as u32 {
            let product = self.extract(result, products, lane);
            sum = self.op(op::IAdd, result, &[sum, product]);
        }
        sum
    }

    /// Goes by component, because the vector form has crashed NVIDIA's driver.
    fn quantize(&mut self, ty: TypeId, value: Id) -> Id {
        let size = lanes(ty).1 as usize;
        if size == 1 {
            return self.op(op::QuantizeToF16, ty, &[value]);
        }
        let mut components = [0; 4];
        for (lane, component) in components[..size].iter_mut().enumerate() {
            let wide = self.extract(TypeId::F32, value, lane as u32);
            *component = self.op(op::QuantizeToF16, TypeId::F32, &[wide]);
        }
        self.construct(ty, &components[..size])
    }
}

/// Whether a bitcast is also a conversion, which keeps what is known of the value's range.
fn changes_only_sign(from: TypeId, to: TypeId) -> bool {
    let ((from, from_size), (to, to_size)) = (lanes(from), lanes(to));
    from.is_integer() && to.is_integer() && from_size == to_size
}

/// The instruction of GLSL.std.450 that is the same function for every argument type.
#[inline(always)]
fn equivalent(builtin: Builtin) -> Option<u32> {
    Some(match builtin {
        Builtin::Acos => glsl::Acos,
        Builtin::Acosh => glsl::Acosh,
        Builtin::Asin => glsl::Asin,
        Builtin::Asinh => glsl::Asinh,
        Builtin::Atan => glsl::Atan,
        Builtin::Atanh => glsl::Atanh,
        Builtin::Atan2 => glsl::Atan2,
        Builtin::Ceil => glsl::Ceil,
        Builtin::Cos => glsl::Cos,
        Builtin::Cosh => glsl::Cosh,
        Builtin::Cross => glsl::Cross,
        Builtin::Degrees => glsl::Degrees,
        Builtin::Determinant => glsl::Determinant,
        Builtin::Distance => glsl::Distance,
        Builtin::Exp => glsl::Exp,
        Builtin::Exp2 => glsl::Exp2,
        Builtin::FaceForward => glsl::FaceForward,
        Builtin::Floor => glsl::Floor,
        Builtin::Fma => glsl::Fma,
        Builtin::Fract => glsl::Fract,
        Builtin::Frexp => glsl::FrexpStruct,
        Builtin::InverseSqrt => glsl::InverseSqrt,
        Builtin::Ldexp => glsl::Ldexp,
        Builtin::Length => glsl::Length,
        Builtin::Log => glsl::Log,
        Builtin::Log2 => glsl::Log2,
        Builtin::Modf => glsl::ModfStruct,
        Builtin::Normalize => glsl::Normalize,
        Builtin::Pow => glsl::Pow,
        Builtin::Radians => glsl::Radians,
        Builtin::Reflect => glsl::Reflect,
        Builtin::Refract => glsl::Refract,
        Builtin::Round => glsl::RoundEven,
        Builtin::Sin => glsl::Sin,
        Builtin::Sinh => glsl::Sinh,
        Builtin::Sqrt => glsl::Sqrt,
        Builtin::Step => glsl::Step,
        Builtin::Tan => glsl::Tan,
        Builtin::Tanh => glsl::Tanh,
        Builtin::Trunc => glsl::Trunc,
        Builtin::Pack4x8snorm => glsl::PackSnorm4x8,
        Builtin::Pack4x8unorm => glsl::PackUnorm4x8,
        Builtin::Pack2x16snorm => glsl::PackSnorm2x16,
        Builtin::Pack2x16unorm => glsl::PackUnorm2x16,
        Builtin::Pack2x16float => glsl::PackHalf2x16,
        Builtin::Unpack4x8snorm => glsl::UnpackSnorm4x8,
        Builtin::Unpack4x8unorm => glsl::UnpackUnorm4x8,
        Builtin::Unpack2x16snorm => glsl::UnpackSnorm2x16,
        Builtin::Unpack2x16unorm => glsl::UnpackUnorm2x16,
        Builtin::Unpack2x16float => glsl::UnpackHalf2x16,
        _ => return None,
    })
}
