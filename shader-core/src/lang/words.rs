//! Every word that has a meaning before a shader declares anything, in one table.
//!
//! A word's position in [`WORDS`] is its [`Symbol`](super::Symbol), in every module.

use super::{
    Access, AddressSpace, Builtin, Dimension, RAY_CONSTANTS, RAY_MEMBERS, Scalar, TexelFormat,
};

/// What a word means when no declaration shadows it.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    Keyword(Keyword),
    Reserved,
    Type(TypeName),
    Builtin(Builtin),
    AddressSpace(AddressSpace),
    Access(Access),
    TexelFormat(TexelFormat),
    RayConstant(u16),
    /// No meaning of its own.
    Plain,
}

spelled_enum! {
    /// A word that cannot be a name.
    Keyword {
        Alias = "alias", Break = "break", Case = "case", Const = "const",
        ConstAssert = "const_assert", Continue = "continue", Continuing = "continuing",
        Default = "default", Diagnostic = "diagnostic", Discard = "discard", Else = "else",
        Enable = "enable", False = "false", Fn = "fn", For = "for", If = "if", Let = "let",
        Loop = "loop", Override = "override", Requires = "requires", Return = "return",
        Struct = "struct", Switch = "switch", True = "true", Var = "var", While = "while",
    }
}

/// A predeclared type or type generator. A scalar of `None` comes from a template list or is inferred.
#[derive(Clone, Copy, Debug)]
pub enum TypeName {
    Scalar(Scalar),
    Vector(u8, Option<Scalar>),
    /// Columns, then rows.
    Matrix(u8, u8, Option<Scalar>),
    Array,
    Atomic,
    Pointer,
    Buffer,
    Sampler {
        comparison: bool,
    },
    SampledTexture(Dimension),
    DepthTexture(Dimension),
    StorageTexture(Dimension),
    MultisampledTexture,
    MultisampledArrayTexture,
    DepthMultisampledTexture,
    ExternalTexture,
    BindingArray,
    AccelerationStructure,
    RayQuery,
    RayDesc,
    RayIntersection,
}

const TYPES: &[(&str, TypeName)] = &[
    ("bool", TypeName::Scalar(Scalar::Bool)),
    ("i32", TypeName::Scalar(Scalar::I32)),
    ("u32", TypeName::Scalar(Scalar::U32)),
    ("f32", TypeName::Scalar(Scalar::F32)),
    ("f16", TypeName::Scalar(Scalar::F16)),
    ("i64", TypeName::Scalar(Scalar::I64)),
    ("u64", TypeName::Scalar(Scalar::U64)),
    ("f64", TypeName::Scalar(Scalar::F64)),
    ("vec2", TypeName::Vector(2, None)),
    ("vec2i", TypeName::Vector(2, Some(Scalar::I32))),
    ("vec2u", TypeName::Vector(2, Some(Scalar::U32))),
    ("vec2f", TypeName::Vector(2, Some(Scalar::F32))),
    ("vec2h", TypeName::Vector(2, Some(Scalar::F16))),
    ("vec3", TypeName::Vector(3, None)),
    ("vec3i", TypeName::Vector(3, Some(Scalar::I32))),
    ("vec3u", TypeName::Vector(3, Some(Scalar::U32))),
    ("vec3f", TypeName::Vector(3, Some(Scalar::F32))),
    ("vec3h", TypeName::Vector(3, Some(Scalar::F16))),
    ("vec4", TypeName::Vector(4, None)),
    ("vec4i", TypeName::Vector(4, Some(Scalar::I32))),
    ("vec4u", TypeName::Vector(4, Some(Scalar::U32))),
    ("vec4f", TypeName::Vector(4, Some(Scalar::F32))),
    ("vec4h", TypeName::Vector(4, Some(Scalar::F16))),
    ("mat2x2", TypeName::Matrix(2, 2, None)),
    ("mat2x2f", TypeName::Matrix(2, 2, Some(Scalar::F32))),
    ("mat2x2h", TypeName::Matrix(2, 2, Some(Scalar::F16))),
    ("mat2x3", TypeName::Matrix(2, 3, None)),
    ("mat2x3f", TypeName::Matrix(2, 3, Some(Scalar::F32))),
    ("mat2x3h", TypeName::Matrix(2, 3, Some(Scalar::F16))),
    ("mat2x4", TypeName::Matrix(2, 4, None)),
    ("mat2x4f", TypeName::Matrix(2, 4, Some(Scalar::F32))),
    ("mat2x4h", TypeName::Matrix(2, 4, Some(Scalar::F16))),
    ("mat3x2", TypeName::Matrix(3, 2, None)),
    ("mat3x2f", TypeName::Matrix(3, 2, Some(Scalar::F32))),
    ("mat3x2h", TypeName::Matrix(3, 2, Some(Scalar::F16))),
    ("mat3x3", TypeName::Matrix(3, 3, None)),
    ("mat3x3f", TypeName::Matrix(3, 3, Some(Scalar::F32))),
    ("mat3x3h", TypeName::Matrix(3, 3, Some(Scalar::F16))),
    ("mat3x4", TypeName::Matrix(3, 4, None)),
    ("mat3x4f", TypeName::Matrix(3, 4, Some(Scalar::F32))),
    ("mat3x4h", TypeName::Matrix(3, 4, Some(Scalar::F16))),
    ("mat4x2", TypeName::Matrix(4, 2, None)),
    ("mat4x2f", TypeName::Matrix(4, 2, Some(Scalar::F32))),
    ("mat4x2h", TypeName::Matrix(4, 2, Some(Scalar::F16))),
    ("mat4x3", TypeName::Matrix(4, 3, None)),
    ("mat4x3f", TypeName::Matrix(4, 3, Some(Scalar::F32))),
    ("mat4x3h", TypeName::Matrix(4, 3, Some(Scalar::F16))),
    ("mat4x4", TypeName::Matrix(4, 4, None)),
    ("mat4x4f", TypeName::Matrix(4, 4, Some(Scalar::F32))),
    ("mat4x4h", TypeName::Matrix(4, 4, Some(Scalar::F16))),
    ("array", TypeName::Array),
    ("atomic", TypeName::Atomic),
    ("ptr", TypeName::Pointer),
    ("buffer", TypeName::Buffer),
    ("sampler", TypeName::Sampler { comparison: false }),
    ("sampler_comparison", TypeName::Sampler { comparison: true }),
    ("texture_1d", TypeName::SampledTexture(Dimension::D1)),
    ("texture_2d", TypeName::SampledTexture(Dimension::D2)),
    ("texture_2d_array", TypeName::SampledTexture(Dimension::D2Array)),
    ("texture_3d", TypeName::SampledTexture(Dimension::D3)),
    ("texture_cube", TypeName::SampledTexture(Dimension::Cube)),
    ("texture_cube_array", TypeName::SampledTexture(Dimension::CubeArray)),
    ("texture_depth_2d", TypeName::DepthTexture(Dimension::D2)),
    ("texture_depth_2d_array", TypeName::DepthTexture(Dimension::D2Array)),
    ("texture_depth_cube", TypeName::DepthTexture(Dimension::Cube)),
    ("texture_depth_cube_array", TypeName::DepthTexture(Dimension::CubeArray)),
    ("texture_storage_1d", TypeName::StorageTexture(Dimension::D1)),
    ("texture_storage_2d", TypeName::StorageTexture(Dimension::D2)),
    ("texture_storage_2d_array", TypeName::StorageTexture(Dimension::D2Array)),
    ("texture_storage_3d", TypeName::StorageTexture(Dimension::D3)),
    ("texture_multisampled_2d", TypeName::MultisampledTexture),
    ("texture_depth_multisampled_2d", TypeName::DepthMultisampledTexture),
    ("texture_external", TypeName::ExternalTexture),
    ("binding_array", TypeName::BindingArray),
    ("acceleration_structure", TypeName::AccelerationStructure),
    ("ray_query", TypeName::RayQuery),
    ("RayDesc", TypeName::RayDesc),
    ("RayIntersection", TypeName::RayIntersection),
];

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment",
    "async", "attribute", "auto", "await", "become", "cast", "catch", "class", "co_await",
    "co_return", "co_yield", "coherent", "column_major", "common", "compile", "compile_fragment",
    "concept", "const_cast", "consteval", "constexpr", "constinit", "crate", "debugger", "decltype",
    "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
    "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from",
    "fxgroup", "get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline",
    "instanceof", "interface", "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta",
    "mod", "module", "move", "mut", "mutable", "namespace", "new", "nil", "noexcept", "noinline",
    "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of",
    "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless",
    "register", "reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared",
    "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast", "std", "subroutine",
    "super", "target", "template", "this", "thread_local", "throw", "trait", "try", "type",
    "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized",
    "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
];

/// Members of the builtin result structs that are not also builtin functions.
const PLAIN: &[&str] = &["whole", "old_value", "exchanged"];

/// `handle` is last among the address spaces, and is not predeclared.
const SPACES: usize = AddressSpace::Handle as usize;
/// `atomic` is last among the access modes, and is predeclared as the type generator.
const ACCESSES: usize = Access::Atomic as usize;

/// The values from these on are for translated shaders only.
const BUILTINS: usize = Builtin::StorageFence as usize;
const FORMATS: usize = TexelFormat::AnyFloat as usize;

const COUNT: usize = Keyword::ALL.len()
    + RESERVED.len()
    + TYPES.len()
    + BUILTINS
    + SPACES
    + ACCESSES
    + FORMATS
    + RAY_CONSTANTS.len()
    + RAY_MEMBERS.len()
    + PLAIN.len();

/// Each word with its meaning. Keywords come first, then reserved words.
pub static WORDS: [(&str, Word); COUNT] = {
    let mut words = [("", Word::Plain); COUNT];
    let mut next = 0;
    macro_rules! add {
        ($count:expr, |$i:ident| $entry:expr) => {
            let mut $i = 0;
            while $i < $count {
                words[next] = $entry;
                next += 1;
                $i += 1;
            }
        };
    }
    add!(Keyword::ALL.len(), |i| (Keyword::NAMES[i], Word::Keyword(Keyword::ALL[i])));
    add!(RESERVED.len(), |i| (RESERVED[i], Word::Reserved));
    add!(TYPES.len(), |i| (TYPES[i].0, Word::Type(TYPES[i].1)));
    add!(BUILTINS, |i| (Builtin::NAMES[i], Word::Builtin(Builtin::ALL[i])));
    add!(SPACES, |i| (AddressSpace::NAMES[i], Word::AddressSpace(AddressSpace::ALL[i])));
    add!(ACCESSES, |i| (Access::NAMES[i], Word::Access(Access::ALL[i])));
    add!(FORMATS, |i| (TexelFormat::NAMES[i], Word::TexelFormat(TexelFormat::ALL[i])));
    add!(RAY_CONSTANTS.len(), |i| (RAY_CONSTANTS[i].0, Word::RayConstant(RAY_CONSTANTS[i].1)));
    add!(RAY_MEMBERS.len(), |i| (RAY_MEMBERS[i], Word::Plain));
    add!(PLAIN.len(), |i| (PLAIN[i], Word::Plain));
    words
};
