//! The overloads of the builtin functions that take only numbers (§builtin-functions).

use super::overload::Pattern::*;
use super::overload::{Overload, Pattern, Scalars};
use crate::lang::Builtin::{self, *};
use crate::lang::Scalar;
use crate::types::TypeId;

/// `rows![S: (name: pattern, ...) -> result; ...]`, where `S` is the set of scalar types.
macro_rules! rows {
    ($($scalars:ident: ($($name:ident: $pattern:expr),*) -> $result:expr);+) => {
        &[$(Overload {
            scalars: $scalars,
            parameters: &[$((stringify!($name), $pattern)),*],
            result: $result,
        }),+]
    };
}

const ANY: u16 = Scalars::ALL;
const BOOLEAN: u16 = Scalars::BOOL;
const NUMBER: u16 = Scalars::NUMERIC;
const SIGNED: u16 = Scalars::SIGNED;
const FLOAT: u16 = Scalars::FLOAT;
/// Vulkan has no transcendental functions of `f64`.
const SHORT_FLOAT: u16 = FLOAT & Scalars::STANDARD;
const ABSTRACT_FLOAT: u16 = Scalars::of(Scalar::AbstractFloat);
const CONCRETE_NUMBER: u16 = NUMBER & Scalars::CONCRETE;
const SINGLE: u16 = Scalars::of(Scalar::F32);
const BITS: u16 = Scalars::INTEGER & Scalars::CONCRETE;

const BOOL: Pattern = Exact(TypeId::BOOL);
const I32: Pattern = Exact(TypeId::I32);
const U32: Pattern = Exact(TypeId::U32);
const VEC2F: Pattern = Exact(TypeId::vector(Scalar::F32, 2));
const VEC4F: Pattern = Exact(TypeId::vector(Scalar::F32, 4));
const VEC4I: Pattern = Exact(TypeId::vector(Scalar::I32, 4));
const VEC4U: Pattern = Exact(TypeId::vector(Scalar::U32, 4));
const NOTHING: Pattern = Exact(TypeId::VOID);

/// The rows of a function, the most specific first. One that takes a texture or pointer has none.
#[rustfmt::skip]
pub fn overloads(builtin: Builtin) -> &'static [Overload<'static>] {
    match builtin {
        All | Any => rows![BOOLEAN: (e: Lanes) -> BOOL],
        Select => rows![
            ANY: (if_false: Lanes, if_true: Lanes, condition: BOOL) -> Lanes;
            ANY: (if_false: Vector, if_true: Vector, condition: Shaped(Scalar::Bool)) -> Vector
        ],

        Abs => rows![NUMBER: (e: Lanes) -> Lanes],
        Sign => rows![SIGNED: (e: Lanes) -> Lanes],
        Min | Max => rows![NUMBER: (a: Lanes, b: Lanes) -> Lanes],
        Clamp => rows![NUMBER: (e: Lanes, low: Lanes, high: Lanes) -> Lanes],
        Dot => rows![NUMBER: (a: Vector, b: Vector) -> Component],

        Acos | Acosh | Asin | Asinh | Atan | Atanh | Cos | Cosh | Degrees | Exp | Exp2 | Log | Log2
        | Radians | Sin | Sinh | Tan | Tanh => rows![SHORT_FLOAT: (e: Lanes) -> Lanes],
        Atan2 => rows![SHORT_FLOAT: (y: Lanes, x: Lanes) -> Lanes],
        Pow => rows![SHORT_FLOAT: (base: Lanes, exponent: Lanes) -> Lanes],
        Ceil | Floor | Fract | InverseSqrt | Round | Saturate | Sqrt | Trunc => {
            rows![FLOAT: (e: Lanes) -> Lanes]
        }
        Fma => rows![FLOAT: (a: Lanes, b: Lanes, c: Lanes) -> Lanes],
        Mix => rows![
            FLOAT: (a: Lanes, b: Lanes, t: Lanes) -> Lanes;
            FLOAT: (a: Vector, b: Vector, t: Component) -> Vector
        ],
        Step => rows![FLOAT: (edge: Lanes, x: Lanes) -> Lanes],
        Smoothstep => rows![FLOAT: (edge0: Lanes, edge1: Lanes, x: Lanes) -> Lanes],
        Frexp => rows![FLOAT: (e: Lanes) -> FrexpResult],
        Modf => rows![FLOAT: (e: Lanes) -> ModfResult],
        // The conformance suite and browsers keep `e` abstract beside an `i32` exponent.
        Ldexp => rows![
            ABSTRACT_FLOAT: (e: Lanes, exponent: Shaped(Scalar::AbstractInt)) -> Lanes;
            FLOAT: (e: Lanes, exponent: Shaped(Scalar::I32)) -> Lanes
        ],
        QuantizeToF16 => rows![SINGLE: (e: Lanes) -> Lanes],

        Length => rows![FLOAT: (e: Lanes) -> Component],
        Distance => rows![FLOAT: (a: Lanes, b: Lanes) -> Component],
        Normalize => rows![FLOAT: (e: Vector) -> Vector],
        Cross => rows![FLOAT: (a: Vector3, b: Vector3) -> Vector3],
        FaceForward => rows![FLOAT: (e: Vector, incident: Vector, normal: Vector) -> Vector],
        Reflect => rows![FLOAT: (incident: Vector, normal: Vector) -> Vector],
        Refract => rows![FLOAT: (incident: Vector, normal: Vector, ratio: Component) -> Vector],
        Determinant => rows![FLOAT: (e: SquareMatrix) -> Component],
        Transpose => rows![FLOAT: (e: Matrix) -> Transposed],

        CountLeadingZeros | CountOneBits | CountTrailingZeros | FirstLeadingBit | FirstTrailingBit
        | ReverseBits => rows![BITS: (e: Lanes) -> Lanes],
        ExtractBits => rows![BITS: (e: Lanes, offset: U32, count: U32) -> Lanes],
        InsertBits => rows![BITS: (e: Lanes, bits: Lanes, offset: U32, count: U32) -> Lanes],
        Dot4U8Packed => rows![ANY: (a: U32, b: U32) -> U32],
        Dot4I8Packed => rows![ANY: (a: U32, b: U32) -> I32],

        Pack4x8snorm | Pack4x8unorm => rows![ANY: (e: VEC4F) -> U32],
        Pack4xI8 | Pack4xI8Clamp => rows![ANY: (e: VEC4I) -> U32],
        Pack4xU8 | Pack4xU8Clamp => rows![ANY: (e: VEC4U) -> U32],
        Pack2x16snorm | Pack2x16unorm | Pack2x16float => rows![ANY: (e: VEC2F) -> U32],
        Unpack4x8snorm | Unpack4x8unorm => rows![ANY: (e: U32) -> VEC4F],
        Unpack4xI8 => rows![ANY: (e: U32) -> VEC4I],
        Unpack4xU8 => rows![ANY: (e: U32) -> VEC4U],
        Unpack2x16snorm | Unpack2x16unorm | Unpack2x16float => rows![ANY: (e: U32) -> VEC2F],

        Dpdx | DpdxCoarse | DpdxFine | Dpdy | DpdyCoarse | DpdyFine | Fwidth | FwidthCoarse
        | FwidthFine => rows![SINGLE: (e: Lanes) -> Lanes],
        StorageBarrier | SubgroupBarrier | TextureBarrier | WorkgroupBarrier | StorageFence
        | TextureFence | WorkgroupFence | Precise => rows![ANY: () -> NOTHING],

        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd | SubgroupMul
        | SubgroupExclusiveMul | SubgroupInclusiveMul | SubgroupMax | SubgroupMin
        | SubgroupBroadcastFirst | QuadSwapDiagonal | QuadSwapX | QuadSwapY => {
            rows![CONCRETE_NUMBER: (e: Lanes) -> Lanes]
        }
        SubgroupAnd | SubgroupOr | SubgroupXor => rows![BITS: (e: Lanes) -> Lanes],
        SubgroupAll | SubgroupAny => rows![ANY: (e: BOOL) -> BOOL],
        SubgroupBallot => rows![ANY: (predicate: BOOL) -> VEC4U],
        SubgroupElect => rows![ANY: () -> BOOL],
        SubgroupBroadcast | SubgroupShuffle | QuadBroadcast => {
            rows![CONCRETE_NUMBER: (e: Lanes, id: Index(1)) -> Lanes]
        }
        SubgroupShuffleDown | SubgroupShuffleUp => {
            rows![CONCRETE_NUMBER: (e: Lanes, delta: U32) -> Lanes]
        }
        SubgroupShuffleXor => rows![CONCRETE_NUMBER: (e: Lanes, mask: U32) -> Lanes],
        _ => &[],
    }
}
