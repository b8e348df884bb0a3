use shader_macro::wgsl;

const NUMBER: &[u32] = wgsl!(7);
const OTHER_MACRO: &[u32] = wgsl!(stringify!(a));
wgsl! {}
wgsl! { @compute @workgroup_size(1) fn main() {} }
wgsl! { pub mod no_path; }
wgsl! { mod outer { mod inner { mod innermost = "a.wgsl"; } } }

fn main() {}
