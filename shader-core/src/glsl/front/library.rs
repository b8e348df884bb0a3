//! The builtin functions that a signature and a WGSL spelling describe.
//!
//! A signature has one letter for the result and then one for each parameter:
//!
//! | Letter | Type |
//! |---|---|
//! | `T` | The generic type: a scalar or vector of one of the row's scalar types |
//! | `V` | The same, as a vector only |
//! | `t` | `T`, or its scalar, which is then repeated |
//! | `s` | The scalar of `T` |
//! | `B`, `I`, `U`, `F` | Bools, ints, uints or floats, as many as `T` has |
//! | `b`, `u`, `v` | `bool`, `uint`, `void` |
//! | `n` | An `int` that WGSL takes as a `u32` |
//! | `2`, `3`, `4` | A vector of that many of `T`'s scalars |
//! | `Q` | `uvec4` |

use crate::glsl::polyfills::{self, Polyfill};
use crate::glsl::types::Scalar;

pub struct Row {
    pub signature: &'static str,
    pub scalars: &'static [Scalar],
    pub spelling: Spelling,
}

#[derive(Clone, Copy)]
pub enum Spelling {
    /// WGSL has the function under the same name.
    Same,
    /// It takes the same arguments under this name.
    Named(&'static str),
    Template(&'static str),
    /// The first for scalars, the second for vectors.
    ByShape(&'static str, &'static str),
    Polyfill(&'static Polyfill),
}

use Scalar::{Bool, Double, Float, Half, Int, Int64, Uint, Uint64};
const FLOATS: &[Scalar] = &[Half, Float, Double];
/// SPIR-V has no trigonometry, exponentials or derivatives of doubles.
const NARROW: &[Scalar] = &[Half, Float];
const FLOAT: &[Scalar] = &[Float];
const INTEGERS: &[Scalar] = &[Int, Uint];
/// The first that the argument converts to is taken, and for a `uint` that must be `float`.
const SIGNED: &[Scalar] = &[Int, Half, Float, Int64, Double];
const NUMBERS: &[Scalar] = &[Int, Uint, Int64, Uint64, Half, Float, Double];
const ANY: &[Scalar] = &Scalar::ALL;

pub const BALLOT_BIT: &str = "bool((#0[#1 / 32u] >> (#1 % 32u)) & 1u)";

/// The overloads of `name`; none if it is not in the table.
#[rustfmt::skip]
pub fn rows(name: &[u8]) -> &'static [Row] {
    use Spelling::{ByShape, Named, Polyfill, Same, Template};
    macro_rules! rows {
        ($($signature:literal $scalars:expr, $spelling:expr);+) => {{
            static ROWS: &[Row] = &[$(Row { signature: $signature, scalars: $scalars, spelling: $spelling }),+];
            ROWS
        }};
    }
    match name {
        b"sin" | b"cos" | b"tan" | b"asin" | b"acos" | b"sinh" | b"cosh" | b"tanh" | b"asinh" | b"acosh"
        | b"atanh" | b"exp" | b"exp2" | b"log" | b"log2" | b"radians" | b"degrees" => rows!("TT" NARROW, Same),
        b"atan" => rows!("TT" NARROW, Same; "TTT" NARROW, Named("atan2")),
        b"pow" => rows!("TTT" NARROW, Same),
        b"sqrt" | b"floor" | b"ceil" | b"trunc" | b"round" | b"fract" => rows!("TT" FLOATS, Same),
        b"inversesqrt" => rows!("TT" FLOATS, Named("inverseSqrt")),
        b"roundEven" => rows!("TT" FLOATS, Named("round")),
        b"abs" | b"sign" => rows!("TT" SIGNED, Same),
        b"min" | b"max" => rows!("TTt" NUMBERS, Same),
        b"clamp" => rows!("TTtt" NUMBERS, Same),
        b"mix" => rows!("TTTs" FLOATS, Same; "TTTT" FLOATS, Same; "TTTB" ANY, Named("select")),
        b"step" => rows!("TtT" FLOATS, Same),
        b"smoothstep" => rows!("TttT" FLOATS, Same),
        b"fma" => rows!("TTTT" FLOATS, Same),
        b"mod" => rows!("TTt" FLOATS, Polyfill(&polyfills::MOD)),
        b"modf" => rows!("TTT" FLOATS, Polyfill(&polyfills::MODF)),
        b"frexp" => rows!("TTI" FLOATS, Polyfill(&polyfills::FREXP)),
        b"ldexp" => rows!("TTI" FLOATS, Same),
        b"isnan" => rows!("BT" FLOAT, Polyfill(&polyfills::IS_NAN); "BT" FLOATS, Template("(#0 != #0)")),
        b"isinf" => rows!("BT" FLOAT, Polyfill(&polyfills::IS_INF); "BT" FLOATS, Template("((#0 * 0.5 == #0) & $T($0))")),
        b"floatBitsToInt" => rows!("IT" FLOAT, Template("bitcast<$T>($0)")),
        b"floatBitsToUint" => rows!("UT" FLOAT, Template("bitcast<$T>($0)")),
        b"intBitsToFloat" => rows!("FT" &[Int], Template("bitcast<$T>($0)")),
        b"uintBitsToFloat" => rows!("FT" &[Uint], Template("bitcast<$T>($0)")),

        b"packUnorm4x8" => rows!("u4" FLOAT, Named("pack4x8unorm")),
        b"packSnorm4x8" => rows!("u4" FLOAT, Named("pack4x8snorm")),
        b"packUnorm2x16" => rows!("u2" FLOAT, Named("pack2x16unorm")),
        b"packSnorm2x16" => rows!("u2" FLOAT, Named("pack2x16snorm")),
        b"packHalf2x16" => rows!("u2" FLOAT, Named("pack2x16float")),
        b"packFloat2x16" => rows!("u2" &[Half], Template("bitcast<u32>($0)")),
        b"unpackUnorm4x8" => rows!("4u" FLOAT, Named("unpack4x8unorm")),
        b"unpackSnorm4x8" => rows!("4u" FLOAT, Named("unpack4x8snorm")),
        b"unpackUnorm2x16" => rows!("2u" FLOAT, Named("unpack2x16unorm")),
        b"unpackSnorm2x16" => rows!("2u" FLOAT, Named("unpack2x16snorm")),
        b"unpackHalf2x16" => rows!("2u" FLOAT, Named("unpack2x16float")),
        b"unpackFloat2x16" => rows!("2u" &[Half], Template("bitcast<$T>($0)")),

        b"length" => rows!("sT" FLOATS, Same),
        b"distance" => rows!("sTT" FLOATS, Same),
        b"dot" => rows!("sTT" FLOATS, ByShape("(#0 * #1)", "dot($0, $1)")),
        b"cross" => rows!("333" FLOATS, Same),
        b"normalize" => rows!("TT" FLOATS, ByShape("sign($0)", "normalize($0)")),
        b"faceforward" => rows!("TTTT" FLOATS, ByShape("faceForward(vec2($0), vec2($1), vec2($2)).x", "faceForward($0, $1, $2)")),
        b"reflect" => rows!("TTT" FLOATS, ByShape("reflect(vec2($0, 0.0), vec2($1, 0.0)).x", "reflect($0, $1)")),
        b"refract" => rows!("TTTs" FLOATS, ByShape("refract(vec2($0, 0.0), vec2($1, 0.0), $2).x", "refract($0, $1, $2)")),

        b"lessThan" => rows!("BVV" NUMBERS, Template("(#0 < #1)")),
        b"lessThanEqual" => rows!("BVV" NUMBERS, Template("(#0 <= #1)")),
        b"greaterThan" => rows!("BVV" NUMBERS, Template("(#0 > #1)")),
        b"greaterThanEqual" => rows!("BVV" NUMBERS, Template("(#0 >= #1)")),
        b"equal" => rows!("BVV" ANY, Template("(#0 == #1)")),
        b"notEqual" => rows!("BVV" ANY, Template("(#0 != #1)")),
        b"any" | b"all" => rows!("bV" &[Bool], Same),
        b"not" => rows!("VV" &[Bool], Template("(!#0)")),

        b"bitfieldExtract" => rows!("TTnn" INTEGERS, Named("extractBits")),
        b"bitfieldInsert" => rows!("TTTnn" INTEGERS, Named("insertBits")),
        b"bitfieldReverse" => rows!("TT" INTEGERS, Named("reverseBits")),
        b"bitCount" => rows!("IT" INTEGERS, Template("$T(countOneBits($0))")),
        b"findLSB" => rows!("IT" INTEGERS, Template("$T(firstTrailingBit($0))")),
        b"findMSB" => rows!("IT" INTEGERS, Template("$T(firstLeadingBit($0))")),
        b"uaddCarry" => rows!("TTTT" &[Uint], Polyfill(&polyfills::ADD_CARRY)),
        b"usubBorrow" => rows!("TTTT" &[Uint], Polyfill(&polyfills::SUBTRACT_BORROW)),
        b"umulExtended" => rows!("vTTTT" &[Uint], Polyfill(&polyfills::MULTIPLY_EXTENDED)),
        b"imulExtended" => rows!("vTTTT" &[Int], Polyfill(&polyfills::MULTIPLY_EXTENDED)),

        b"dFdx" => rows!("TT" FLOAT, Named("dpdx")),
        b"dFdy" => rows!("TT" FLOAT, Named("dpdy")),
        b"dFdxFine" => rows!("TT" FLOAT, Named("dpdxFine")),
        b"dFdyFine" => rows!("TT" FLOAT, Named("dpdyFine")),
        b"dFdxCoarse" => rows!("TT" FLOAT, Named("dpdxCoarse")),
        b"dFdyCoarse" => rows!("TT" FLOAT, Named("dpdyCoarse")),
        b"fwidth" | b"fwidthFine" | b"fwidthCoarse" => rows!("TT" FLOAT, Same),

        b"subgroupElect" => rows!("b" &[Bool], Same),
        b"subgroupAll" | b"subgroupAny" => rows!("bb" &[Bool], Same),
        b"subgroupAllEqual" => rows!("bT" ANY, Template("subgroupAll(all(#0 == subgroupBroadcastFirst($0)))")),
        b"subgroupBallot" => rows!("Qb" &[Bool], Same),
        b"subgroupBallotBitCount" => rows!("uQ" &[Uint], Template("dot(countOneBits($0), vec4u(1u))")),
        b"subgroupBallotBitExtract" => rows!("bQu" &[Uint], Template(BALLOT_BIT)),
        b"subgroupAdd" | b"subgroupMul" | b"subgroupMin" | b"subgroupMax" | b"subgroupInclusiveAdd"
        | b"subgroupInclusiveMul" | b"subgroupExclusiveAdd" | b"subgroupExclusiveMul" => rows!("TT" NUMBERS, Same),
        b"subgroupBroadcastFirst" => rows!("TT" ANY, Same),
        b"subgroupAnd" | b"subgroupOr" | b"subgroupXor" => rows!("TT" &[Bool, Int, Uint], Same),
        b"subgroupBroadcast" | b"subgroupShuffle" | b"subgroupShuffleXor" | b"subgroupShuffleUp"
        | b"subgroupShuffleDown" => rows!("TTu" ANY, Same),
        b"subgroupQuadBroadcast" => rows!("TTu" ANY, Named("quadBroadcast")),
        b"subgroupQuadSwapHorizontal" => rows!("TT" ANY, Named("quadSwapX")),
        b"subgroupQuadSwapVertical" => rows!("TT" ANY, Named("quadSwapY")),
        b"subgroupQuadSwapDiagonal" => rows!("TT" ANY, Named("quadSwapDiagonal")),
        _ => &[],
    }
}

/// The feature that a builtin function without a translation belongs to.
pub fn refused(name: &str) -> Option<&'static str> {
    const PREFIXES: &[(&str, &str)] = &[
        ("subpassLoad", "subpass inputs"),
        ("rayQuery", "ray tracing"),
        ("traceRay", "ray tracing"),
        ("sparseTex", "sparse residency"),
        ("sparseImage", "sparse residency"),
        ("debugPrintf", "debug printing"),
        ("interpolateAt", "interpolation functions"),
        ("EmitVertex", "geometry stages"),
        ("EndPrimitive", "geometry stages"),
        ("textureQueryLod", "level-of-detail queries"),
        ("textureGatherOffsets", "gathering with four offsets"),
        ("packDouble2x32", "the bits of a double"),
        ("unpackDouble2x32", "the bits of a double"),
        ("packInt2x32", "the halves of a 64-bit integer"),
        ("packUint2x32", "the halves of a 64-bit integer"),
        ("unpackInt2x32", "the halves of a 64-bit integer"),
        ("unpackUint2x32", "the halves of a 64-bit integer"),
        ("helperInvocationEXT", "helper invocations"),
        ("atomicLoad", "memory scopes"),
        ("atomicStore", "memory scopes"),
        ("controlBarrier", "memory scopes"),
        ("subgroup", "a subgroup operation that WGSL lacks"),
    ];
    PREFIXES.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|(_, feature)| *feature)
}
