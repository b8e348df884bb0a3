//! The names of the builtin functions.

spelled_enum! {
    /// A builtin function. Each family is contiguous, so that a range test finds it.
    Builtin {
        Bitcast = "bitcast", All = "all", Any = "any", Select = "select",
        Abs = "abs", Acos = "acos", Acosh = "acosh", Asin = "asin", Asinh = "asinh", Atan = "atan",
        Atanh = "atanh", Atan2 = "atan2", Ceil = "ceil", Clamp = "clamp", Cos = "cos",
        Cosh = "cosh", CountLeadingZeros = "countLeadingZeros", CountOneBits = "countOneBits",
        CountTrailingZeros = "countTrailingZeros", Cross = "cross", Degrees = "degrees",
        Determinant = "determinant", Distance = "distance", Dot = "dot",
        Dot4U8Packed = "dot4U8Packed", Dot4I8Packed = "dot4I8Packed", Exp = "exp", Exp2 = "exp2",
        ExtractBits = "extractBits", FaceForward = "faceForward",
        FirstLeadingBit = "firstLeadingBit", FirstTrailingBit = "firstTrailingBit", Floor = "floor",
        Fma = "fma", Fract = "fract", Frexp = "frexp", InsertBits = "insertBits",
        InverseSqrt = "inverseSqrt", Ldexp = "ldexp", Length = "length", Log = "log", Log2 = "log2",
        Max = "max", Min = "min", Mix = "mix", Modf = "modf", Normalize = "normalize", Pow = "pow",
        QuantizeToF16 = "quantizeToF16", Radians = "radians", Reflect = "reflect",
        Refract = "refract", ReverseBits = "reverseBits", Round = "round", Saturate = "saturate",
        Sign = "sign", Sin = "sin", Sinh = "sinh", Smoothstep = "smoothstep", Sqrt = "sqrt",
        Step = "step", Tan = "tan", Tanh = "tanh", Transpose = "transpose", Trunc = "trunc",
        Pack4x8snorm = "pack4x8snorm", Pack4x8unorm = "pack4x8unorm", Pack4xI8 = "pack4xI8",
        Pack4xU8 = "pack4xU8", Pack4xI8Clamp = "pack4xI8Clamp", Pack4xU8Clamp = "pack4xU8Clamp",
        Pack2x16snorm = "pack2x16snorm", Pack2x16unorm = "pack2x16unorm",
        Pack2x16float = "pack2x16float", Unpack4x8snorm = "unpack4x8snorm",
        Unpack4x8unorm = "unpack4x8unorm", Unpack4xI8 = "unpack4xI8", Unpack4xU8 = "unpack4xU8",
        Unpack2x16snorm = "unpack2x16snorm", Unpack2x16unorm = "unpack2x16unorm",
        Unpack2x16float = "unpack2x16float",
        ArrayLength = "arrayLength", BufferView = "bufferView", BufferArrayView = "bufferArrayView",
        BufferLength = "bufferLength",
        Dpdx = "dpdx", DpdxCoarse = "dpdxCoarse", DpdxFine = "dpdxFine", Dpdy = "dpdy",
        DpdyCoarse = "dpdyCoarse", DpdyFine = "dpdyFine", Fwidth = "fwidth",
        FwidthCoarse = "fwidthCoarse", FwidthFine = "fwidthFine",
        TextureDimensions = "textureDimensions", TextureGather = "textureGather",
        TextureGatherCompare = "textureGatherCompare", TextureLoad = "textureLoad",
        TextureNumLayers = "textureNumLayers", TextureNumLevels = "textureNumLevels",
        TextureNumSamples = "textureNumSamples", TextureSample = "textureSample",
        TextureSampleBias = "textureSampleBias", TextureSampleCompare = "textureSampleCompare",
        TextureSampleCompareLevel = "textureSampleCompareLevel",
        TextureSampleGrad = "textureSampleGrad", TextureSampleLevel = "textureSampleLevel",
        TextureSampleBaseClampToEdge = "textureSampleBaseClampToEdge",
        TextureStore = "textureStore",
        TextureAtomicAdd = "textureAtomicAdd", TextureAtomicMin = "textureAtomicMin",
        TextureAtomicMax = "textureAtomicMax", TextureAtomicAnd = "textureAtomicAnd",
        TextureAtomicOr = "textureAtomicOr", TextureAtomicXor = "textureAtomicXor",
        AtomicLoad = "atomicLoad", AtomicStore = "atomicStore", AtomicAdd = "atomicAdd",
        AtomicSub = "atomicSub", AtomicMax = "atomicMax", AtomicMin = "atomicMin",
        AtomicAnd = "atomicAnd", AtomicOr = "atomicOr", AtomicXor = "atomicXor",
        AtomicExchange = "atomicExchange", AtomicCompareExchangeWeak = "atomicCompareExchangeWeak",
        StorageBarrier = "storageBarrier", TextureBarrier = "textureBarrier",
        WorkgroupBarrier = "workgroupBarrier", WorkgroupUniformLoad = "workgroupUniformLoad",
        SubgroupAdd = "subgroupAdd", SubgroupExclusiveAdd = "subgroupExclusiveAdd",
        SubgroupInclusiveAdd = "subgroupInclusiveAdd", SubgroupAll = "subgroupAll",
        SubgroupAnd = "subgroupAnd", SubgroupAny = "subgroupAny", SubgroupBallot = "subgroupBallot",
        SubgroupBroadcast = "subgroupBroadcast", SubgroupBroadcastFirst = "subgroupBroadcastFirst",
        SubgroupElect = "subgroupElect", SubgroupMax = "subgroupMax", SubgroupMin = "subgroupMin",
        SubgroupMul = "subgroupMul", SubgroupExclusiveMul = "subgroupExclusiveMul",
        SubgroupInclusiveMul = "subgroupInclusiveMul", SubgroupOr = "subgroupOr",
        SubgroupShuffle = "subgroupShuffle", SubgroupShuffleDown = "subgroupShuffleDown",
        SubgroupShuffleUp = "subgroupShuffleUp", SubgroupShuffleXor = "subgroupShuffleXor",
        SubgroupBarrier = "subgroupBarrier",
        SubgroupXor = "subgroupXor", QuadBroadcast = "quadBroadcast",
        QuadSwapDiagonal = "quadSwapDiagonal", QuadSwapX = "quadSwapX", QuadSwapY = "quadSwapY",
        RayQueryInitialize = "rayQueryInitialize", RayQueryProceed = "rayQueryProceed",
        RayQueryGenerateIntersection = "rayQueryGenerateIntersection",
        RayQueryConfirmIntersection = "rayQueryConfirmIntersection",
        RayQueryTerminate = "rayQueryTerminate",
        RayQueryGetCommittedIntersection = "rayQueryGetCommittedIntersection",
        RayQueryGetCandidateIntersection = "rayQueryGetCandidateIntersection",
        StorageFence = "gl_storageFence", TextureFence = "gl_textureFence",
        WorkgroupFence = "gl_workgroupFence", TextureAtomicExchange = "gl_textureAtomicExchange",
        TextureAtomicCompSwap = "gl_textureAtomicCompSwap", Precise = "gl_precise",
    }
}

impl Builtin {
    /// A memory barrier that waits for no other invocation.
    pub const fn is_fence(self) -> bool {
        self.is_between(Builtin::StorageFence, Builtin::WorkgroupFence)
    }

    /// Whether a const-expression can call it.
    pub const fn is_const(self) -> bool {
        self.is_between(Builtin::Bitcast, Builtin::Unpack2x16float)
    }

    pub const fn is_derivative(self) -> bool {
        self.is_between(Builtin::Dpdx, Builtin::FwidthFine)
    }

    pub const fn is_texture(self) -> bool {
        self.is_between(Builtin::TextureDimensions, Builtin::TextureStore)
            || self.is_texture_atomic()
    }

    pub const fn is_texture_atomic(self) -> bool {
        self.is_between(Builtin::TextureAtomicAdd, Builtin::TextureAtomicXor)
            || self.is_between(Builtin::TextureAtomicExchange, Builtin::TextureAtomicCompSwap)
    }

    pub const fn is_ray_query(self) -> bool {
        self.is_between(Builtin::RayQueryInitialize, Builtin::RayQueryGetCandidateIntersection)
    }

    pub const fn is_atomic(self) -> bool {
        self.is_between(Builtin::AtomicLoad, Builtin::AtomicCompareExchangeWeak)
    }

    /// The barriers and `workgroupUniformLoad`.
    pub const fn is_synchronization(self) -> bool {
        self.is_between(Builtin::StorageBarrier, Builtin::WorkgroupUniformLoad)
    }

    /// The subgroup and quad functions.
    pub const fn is_subgroup(self) -> bool {
        self.is_between(Builtin::SubgroupAdd, Builtin::QuadSwapY)
    }

    /// Whether it needs the neighbouring fragments of a quad.
    pub const fn computes_derivative(self) -> bool {
        self.is_derivative()
            || self.is_between(Builtin::TextureSample, Builtin::TextureSampleCompare)
    }

    #[inline(always)]
    const fn is_between(self, first: Builtin, last: Builtin) -> bool {
        self as u8 >= first as u8 && self as u8 <= last as u8
    }
}
