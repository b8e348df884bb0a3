//! Typed bindings for twenty shaders, from the macro.

shader_macro::wgsl! { pub mod s0 = "shaders/s0.wgsl"; }
shader_macro::wgsl! { pub mod s1 = "shaders/s1.wgsl"; }
shader_macro::wgsl! { pub mod s2 = "shaders/s2.wgsl"; }
shader_macro::wgsl! { pub mod s3 = "shaders/s3.wgsl"; }
shader_macro::wgsl! { pub mod s4 = "shaders/s4.wgsl"; }
shader_macro::wgsl! { pub mod s5 = "shaders/s5.wgsl"; }
shader_macro::wgsl! { pub mod s6 = "shaders/s6.wgsl"; }
shader_macro::wgsl! { pub mod s7 = "shaders/s7.wgsl"; }
shader_macro::wgsl! { pub mod s8 = "shaders/s8.wgsl"; }
shader_macro::wgsl! { pub mod s9 = "shaders/s9.wgsl"; }
shader_macro::wgsl! { pub mod s10 = "shaders/s10.wgsl"; }
shader_macro::wgsl! { pub mod s11 = "shaders/s11.wgsl"; }
shader_macro::wgsl! { pub mod s12 = "shaders/s12.wgsl"; }
shader_macro::wgsl! { pub mod s13 = "shaders/s13.wgsl"; }
shader_macro::wgsl! { pub mod s14 = "shaders/s14.wgsl"; }
shader_macro::wgsl! { pub mod s15 = "shaders/s15.wgsl"; }
shader_macro::wgsl! { pub mod s16 = "shaders/s16.wgsl"; }
shader_macro::wgsl! { pub mod s17 = "shaders/s17.wgsl"; }
shader_macro::wgsl! { pub mod s18 = "shaders/s18.wgsl"; }
shader_macro::wgsl! { pub mod s19 = "shaders/s19.wgsl"; }
