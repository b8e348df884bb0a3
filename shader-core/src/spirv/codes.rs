//! The numbers that SPIR-V gives to opcodes and enumerants, under the specification's names.
//!
//! The `spirv` crate has them all, but takes 1.8 s to build. A test checks these against it.
#![allow(non_upper_case_globals)]

macro_rules! codes {
    ($(#[$meta:meta])* $module:ident: $reference:ident { $($name:ident = $value:literal),+ $(,)? }) => {
        $(#[$meta])*
        pub mod $module {
            $(pub const $name: u32 = $value;)+

            #[test]
            fn match_the_headers() {
                $(assert_eq!($name, ::spirv::$reference::$name as u32, stringify!($name));)+
            }
        }
    };
}

codes! {
    /// Opcodes.
    op: Op {
        SourceContinued = 2, Source = 3, Name = 5, MemberName = 6, String = 7, Line = 8,
        Extension = 10, ExtInstImport = 11, ExtInst = 12, MemoryModel = 14, EntryPoint = 15,
        ExecutionMode = 16, Capability = 17, TypeVoid = 19, TypeBool = 20, TypeInt = 21,
        TypeFloat = 22, TypeVector = 23, TypeMatrix = 24, TypeImage = 25, TypeSampler = 26,
        TypeSampledImage = 27, TypeArray = 28, TypeRuntimeArray = 29, TypeStruct = 30,
        TypePointer = 32, TypeFunction = 33, ConstantTrue = 41, ConstantFalse = 42, Constant = 43,
        ConstantComposite = 44, ConstantNull = 46, SpecConstantTrue = 48, SpecConstantFalse = 49,
        SpecConstant = 50, SpecConstantComposite = 51, SpecConstantOp = 52, Function = 54,
        FunctionParameter = 55, FunctionEnd = 56, FunctionCall = 57, Variable = 59,
        ImageTexelPointer = 60, Load = 61, Store = 62, AccessChain = 65, ArrayLength = 68,
        Decorate = 71, MemberDecorate = 72, VectorExtractDynamic = 77, VectorShuffle = 79,
        CompositeConstruct = 80, CompositeExtract = 81, CompositeInsert = 82, CopyObject = 83,
        Transpose = 84, SampledImage = 86, ImageSampleImplicitLod = 87, ImageSampleExplicitLod = 88,
        ImageSampleDrefImplicitLod = 89, ImageSampleDrefExplicitLod = 90, ImageFetch = 95,
        ImageGather = 96, ImageDrefGather = 97, ImageRead = 98, ImageWrite = 99, Image = 100,
        ImageQuerySizeLod = 103, ImageQuerySize = 104, ImageQueryLevels = 106,
        ImageQuerySamples = 107, ConvertFToU = 109, ConvertFToS = 110, ConvertSToF = 111,
        ConvertUToF = 112, UConvert = 113, SConvert = 114, FConvert = 115, QuantizeToF16 = 116,
        Bitcast = 124, SNegate = 126, FNegate = 127, IAdd = 128, FAdd = 129, ISub = 130, FSub = 131,
        IMul = 132, FMul = 133, UDiv = 134, SDiv = 135, FDiv = 136, UMod = 137, FRem = 140,
        VectorTimesScalar = 142, MatrixTimesScalar = 143, VectorTimesMatrix = 144,
        MatrixTimesVector = 145, MatrixTimesMatrix = 146, Dot = 148, Any = 154, All = 155,
        LogicalEqual = 164, LogicalNotEqual = 165, LogicalOr = 166, LogicalAnd = 167,
        LogicalNot = 168, Select = 169, IEqual = 170, INotEqual = 171, UGreaterThan = 172,
        SGreaterThan = 173, UGreaterThanEqual = 174, SGreaterThanEqual = 175, ULessThan = 176,
        SLessThan = 177, ULessThanEqual = 178, SLessThanEqual = 179, FOrdEqual = 180,
        FUnordNotEqual = 183, FOrdLessThan = 184, FOrdGreaterThan = 186, FOrdLessThanEqual = 188,
        FOrdGreaterThanEqual = 190, ShiftRightLogical = 194, ShiftRightArithmetic = 195,
        ShiftLeftLogical = 196, BitwiseOr = 197, BitwiseXor = 198, BitwiseAnd = 199, Not = 200,
        BitFieldInsert = 201, BitFieldSExtract = 202, BitFieldUExtract = 203, BitReverse = 204,
        BitCount = 205, DPdx = 207, DPdy = 208, Fwidth = 209, DPdxFine = 210, DPdyFine = 211,
        FwidthFine = 212, DPdxCoarse = 213, DPdyCoarse = 214, FwidthCoarse = 215,
        ControlBarrier = 224, MemoryBarrier = 225, AtomicLoad = 227, AtomicStore = 228,
        AtomicExchange = 229, AtomicCompareExchange = 230, AtomicIAdd = 234, AtomicISub = 235,
        AtomicSMin = 236, AtomicUMin = 237, AtomicSMax = 238, AtomicUMax = 239, AtomicAnd = 240,
        AtomicOr = 241, AtomicXor = 242, Phi = 245, LoopMerge = 246, SelectionMerge = 247,
        Label = 248, Branch = 249, BranchConditional = 250, Switch = 251, Kill = 252, Return = 253,
        ReturnValue = 254, Unreachable = 255, GroupNonUniformElect = 333, GroupNonUniformAll = 334,
        GroupNonUniformAny = 335, GroupNonUniformBroadcast = 337,
        GroupNonUniformBroadcastFirst = 338, GroupNonUniformBallot = 339,
        GroupNonUniformShuffle = 345, GroupNonUniformShuffleXor = 346,
        GroupNonUniformShuffleUp = 347, GroupNonUniformShuffleDown = 348, GroupNonUniformIAdd = 349,
        GroupNonUniformFAdd = 350, GroupNonUniformIMul = 351, GroupNonUniformFMul = 352,
        GroupNonUniformSMin = 353, GroupNonUniformUMin = 354, GroupNonUniformFMin = 355,
        GroupNonUniformSMax = 356, GroupNonUniformUMax = 357, GroupNonUniformFMax = 358,
        GroupNonUniformBitwiseAnd = 359, GroupNonUniformBitwiseOr = 360,
        GroupNonUniformBitwiseXor = 361, GroupNonUniformQuadBroadcast = 365,
        GroupNonUniformQuadSwap = 366, CopyLogical = 400, TypeRayQueryKHR = 4472,
        RayQueryInitializeKHR = 4473, RayQueryTerminateKHR = 4474,
        RayQueryGenerateIntersectionKHR = 4475, RayQueryConfirmIntersectionKHR = 4476,
        RayQueryProceedKHR = 4477, RayQueryGetIntersectionTypeKHR = 4479,
        TypeAccelerationStructureKHR = 5341, RayQueryGetRayTMinKHR = 6016,
        RayQueryGetIntersectionTKHR = 6018, RayQueryGetIntersectionInstanceCustomIndexKHR = 6019,
        RayQueryGetIntersectionInstanceIdKHR = 6020,
        RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR = 6021,
        RayQueryGetIntersectionGeometryIndexKHR = 6022,
        RayQueryGetIntersectionPrimitiveIndexKHR = 6023,
        RayQueryGetIntersectionBarycentricsKHR = 6024, RayQueryGetIntersectionFrontFaceKHR = 6025,
        RayQueryGetIntersectionObjectToWorldKHR = 6031,
        RayQueryGetIntersectionWorldToObjectKHR = 6032, AtomicFAddEXT = 6035,
    }
}

codes! {
    /// The instructions of GLSL.std.450.
    glsl: GlslStd450Op {
        RoundEven = 2, Trunc = 3, FAbs = 4, SAbs = 5, FSign = 6, SSign = 7, Floor = 8, Ceil = 9,
        Fract = 10, Radians = 11, Degrees = 12, Sin = 13, Cos = 14, Tan = 15, Asin = 16, Acos = 17,
        Atan = 18, Sinh = 19, Cosh = 20, Tanh = 21, Asinh = 22, Acosh = 23, Atanh = 24, Atan2 = 25,
        Pow = 26, Exp = 27, Log = 28, Exp2 = 29, Log2 = 30, Sqrt = 31, InverseSqrt = 32,
        Determinant = 33, ModfStruct = 36, FMin = 37, UMin = 38, SMin = 39, FMax = 40, UMax = 41,
        SMax = 42, FClamp = 43, UClamp = 44, SClamp = 45, FMix = 46, Step = 48, SmoothStep = 49,
        Fma = 50, FrexpStruct = 52, Ldexp = 53, PackSnorm4x8 = 54, PackUnorm4x8 = 55,
        PackSnorm2x16 = 56, PackUnorm2x16 = 57, PackHalf2x16 = 58, UnpackSnorm2x16 = 60,
        UnpackUnorm2x16 = 61, UnpackHalf2x16 = 62, UnpackSnorm4x8 = 63, UnpackUnorm4x8 = 64,
        Length = 66, Distance = 67, Cross = 68, Normalize = 69, FaceForward = 70, Reflect = 71,
        Refract = 72, FindILsb = 73, FindSMsb = 74, FindUMsb = 75, NClamp = 81,
    }
}

codes! {
    /// What a module may declare that it needs.
    capability: Capability {
        Shader = 1, Geometry = 2, Float16 = 9, Float64 = 10, Int64 = 11, Int64Atomics = 12,
        UniformBufferArrayDynamicIndexing = 28, SampledImageArrayDynamicIndexing = 29,
        StorageBufferArrayDynamicIndexing = 30, StorageImageArrayDynamicIndexing = 31,
        ClipDistance = 32, ImageCubeArray = 34, SampleRateShading = 35, Sampled1D = 43,
        Image1D = 44, SampledCubeArray = 45, SampledBuffer = 46, ImageBuffer = 47,
        StorageImageExtendedFormats = 49, ImageQuery = 50, DerivativeControl = 51,
        StorageImageReadWithoutFormat = 55, StorageImageWriteWithoutFormat = 56, MultiViewport = 57,
        GroupNonUniform = 61, GroupNonUniformVote = 62, GroupNonUniformArithmetic = 63,
        GroupNonUniformBallot = 64, GroupNonUniformShuffle = 65,
        GroupNonUniformShuffleRelative = 66, GroupNonUniformQuad = 68, DrawParameters = 4427,
        StorageBuffer16BitAccess = 4433, UniformAndStorageBuffer16BitAccess = 4434,
        MultiView = 4439, RayQueryKHR = 4472, RayTraversalPrimitiveCullingKHR = 4478,
        Int64ImageEXT = 5016, ShaderViewportIndexLayerEXT = 5254, ShaderNonUniform = 5301,
        RuntimeDescriptorArray = 5302, UniformBufferArrayNonUniformIndexing = 5306,
        SampledImageArrayNonUniformIndexing = 5307, StorageBufferArrayNonUniformIndexing = 5308,
        StorageImageArrayNonUniformIndexing = 5309, AtomicFloat32AddEXT = 6033,
    }
}

codes! {
    /// Storage classes.
    class: StorageClass {
        UniformConstant = 0, Input = 1, Uniform = 2, Output = 3, Workgroup = 4, Private = 6,
        Function = 7, PushConstant = 9, Image = 11, StorageBuffer = 12,
    }
}

codes! {
    /// Decorations.
    decoration: Decoration {
        SpecId = 1, Block = 2, ColMajor = 5, ArrayStride = 6, MatrixStride = 7, BuiltIn = 11,
        NoPerspective = 13, Flat = 14, Centroid = 16, Sample = 17, Invariant = 18, Volatile = 21,
        Coherent = 23, NonWritable = 24, NonReadable = 25, Location = 30, Index = 32, Binding = 33,
        DescriptorSet = 34, Offset = 35, NoContraction = 42, NonUniform = 5300,
    }
}

codes! {
    /// The operand of the `BuiltIn` decoration.
    built_in: BuiltIn {
        Position = 0, PointSize = 1, ClipDistance = 3, PrimitiveId = 7, Layer = 9,
        ViewportIndex = 10, FragCoord = 15, PointCoord = 16, FrontFacing = 17, SampleId = 18,
        SamplePosition = 19, SampleMask = 20, FragDepth = 22, NumWorkgroups = 24,
        WorkgroupSize = 25, WorkgroupId = 26, LocalInvocationId = 27, GlobalInvocationId = 28,
        LocalInvocationIndex = 29, SubgroupSize = 36, NumSubgroups = 38, SubgroupId = 40,
        SubgroupLocalInvocationId = 41, VertexIndex = 42, InstanceIndex = 43, BaseVertex = 4424,
        BaseInstance = 4425, DrawIndex = 4426, ViewIndex = 4440,
    }
}

codes! {
    /// Pipeline stages.
    execution_model: ExecutionModel {
        Vertex = 0, Fragment = 4, GLCompute = 5,
    }
}

codes! {
    /// Execution modes.
    execution_mode: ExecutionMode {
        OriginUpperLeft = 7, EarlyFragmentTests = 9, DepthReplacing = 12, DepthGreater = 14,
        DepthLess = 15, DepthUnchanged = 16, LocalSize = 17,
    }
}

codes! {
    /// Scopes of execution and memory.
    scope: Scope {
        Device = 1, Workgroup = 2, Subgroup = 3,
    }
}

codes! {
    /// Source languages.
    language: SourceLanguage {
        GLSL = 2, WGSL = 10,
    }
}

codes! {
    /// The formats of storage images.
    image_format: ImageFormat {
        Unknown = 0, Rgba32f = 1, Rgba16f = 2, R32f = 3, Rgba8 = 4, Rgba8Snorm = 5, Rg32f = 6,
        Rg16f = 7, R11fG11fB10f = 8, R16f = 9, Rgba16 = 10, Rgb10A2 = 11, Rg16 = 12, Rg8 = 13,
        R16 = 14, R8 = 15, Rgba16Snorm = 16, Rg16Snorm = 17, Rg8Snorm = 18, R16Snorm = 19,
        R8Snorm = 20, Rgba32i = 21, Rgba16i = 22, Rgba8i = 23, R32i = 24, Rg32i = 25, Rg16i = 26,
        Rg8i = 27, R16i = 28, R8i = 29, Rgba32ui = 30, Rgba16ui = 31, Rgba8ui = 32, R32ui = 33,
        Rgb10a2ui = 34, Rg32ui = 35, Rg16ui = 36, Rg8ui = 37, R16ui = 38, R8ui = 39, R64ui = 40,
    }
}
