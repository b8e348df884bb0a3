//! Runs the code in the manual as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/macro.md")]
struct Macro;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/types.md")]
struct Types;

// A comment in a shader that became a doctest would run here, and fail.
shader_macro::wgsl! { pub mod commented = "commented.wgsl"; }
