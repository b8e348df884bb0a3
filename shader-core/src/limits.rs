//! The sizes past which a shader is refused. Each is at or above the specification's minimum.

/// Bytes of WGSL in one module, after linking.
pub const SOURCE_BYTES: usize = 64 << 20;
/// Blocks inside one another. An `else if` adds no level.
pub const BLOCK_DEPTH: usize = 160;
/// Parentheses, calls, indices and template lists inside one another.
pub const EXPRESSION_DEPTH: usize = 256;
/// Arrays and structs inside one another.
pub const TYPE_DEPTH: usize = 64;
/// Members of one struct; SPIR-V allows no more.
pub const STRUCT_MEMBERS: usize = 16_383;
/// Parameters of one function; SPIR-V allows no more.
pub const PARAMETERS: usize = 255;
/// Entry points of one module. Each has its own list of all that it uses.
pub const ENTRY_POINTS: usize = 1024;
/// Case selectors of one `switch`; SPIR-V allows no more.
pub const CASE_SELECTORS: usize = 16_383;
/// Elements of an array that is constructed as a value.
pub const ARRAY_VALUE_ELEMENTS: usize = 32_767;
/// Segments of one import path.
pub const PATH_SEGMENTS: usize = 64;
/// Errors and warnings reported for one module.
pub const DIAGNOSTICS: usize = 100;
/// The numbers in a constant that the reflection spells out. A larger constant compiles, but is not reflected.
pub const REFLECTED_NUMBERS: usize = 1 << 16;
/// The numbers in all reflected constants. After that, arrays and structs are not reflected.
pub const REFLECTED_NUMBERS_IN_ALL: usize = 1 << 20;
/// Pairs of a texture and a sampler that depend on a parameter, counted at each call that supplies it.
pub const PASSED_SAMPLINGS: usize = 1 << 20;
/// In GLSL: statements, expressions, initializers or macro arguments inside one another.
pub const GLSL_NESTING: usize = 128;
/// GLSL files that include one another.
pub const GLSL_INCLUDE_DEPTH: usize = 64;
/// Tokens that the macros and repeated includes of a GLSL shader may produce.
pub const GLSL_EXPANDED_TOKENS: usize = 2_000_000;
/// Overloads of one GLSL function.
pub const GLSL_OVERLOADS: usize = 256;
/// Parts that one GLSL input, output or copy of atomics is taken apart into.
pub const GLSL_FLATTENED_PARTS: usize = 1024;
/// Bytes of source that are compiled again because a function has pointer arguments of several shapes.
pub const INSTANCE_BYTES: usize = 4 << 20;
