//! The scalar types and the automatic conversions between them.

spelled_enum! {
    /// A scalar type. The 64-bit ones belong to the wgpu dialect.
    Scalar {
        Bool = "bool", AbstractInt = "abstract-int", AbstractFloat = "abstract-float", I32 = "i32",
        U32 = "u32", F32 = "f32", F16 = "f16", I64 = "i64", U64 = "u64", F64 = "f64",
    }
}

impl Scalar {
    /// Whether only const-expressions can have this type.
    #[inline(always)]
    pub const fn is_abstract(self) -> bool {
        matches!(self, Scalar::AbstractInt | Scalar::AbstractFloat)
    }

    /// Whether it is an integer type, concrete or abstract.
    #[inline(always)]
    pub const fn is_integer(self) -> bool {
        matches!(self, Scalar::AbstractInt | Scalar::I32 | Scalar::U32 | Scalar::I64 | Scalar::U64)
    }

    /// Whether it is a floating-point type, concrete or abstract.
    #[inline(always)]
    pub const fn is_float(self) -> bool {
        matches!(self, Scalar::AbstractFloat | Scalar::F32 | Scalar::F16 | Scalar::F64)
    }

    /// Whether it has negative values.
    #[inline(always)]
    pub const fn is_signed(self) -> bool {
        !matches!(self, Scalar::Bool | Scalar::U32 | Scalar::U64)
    }

    /// The size in bytes.
    #[inline(always)]
    pub const fn size(self) -> u32 {
        match self {
            Scalar::F16 => 2,
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => 4,
            _ => 8,
        }
    }

    /// The type that a value takes when nothing else decides.
    #[inline(always)]
    pub const fn concrete(self) -> Scalar {
        match self {
            Scalar::AbstractInt => Scalar::I32,
            Scalar::AbstractFloat => Scalar::F32,
            other => other,
        }
    }

    /// Whether a value converts to `target` automatically (§conversion-rank).
    #[inline(always)]
    pub const fn converts_to(self, target: Scalar) -> bool {
        match self {
            Scalar::AbstractInt => !matches!(target, Scalar::Bool),
            Scalar::AbstractFloat => target.is_float(),
            _ => self as u8 == target as u8,
        }
    }
}
