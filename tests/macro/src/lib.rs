//! Checks that a shader's comments stay text.

// A comment in a shader that became a doctest would run here, and fail.
shader_macro::wgsl! { pub mod commented = "commented.wgsl"; }
