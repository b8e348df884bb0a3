// A literal without escapes gets its place in this file.
const RAW: &[u32] = shader_macro::wgsl!(source = r#"
    @compute @workgroup_size(1)
    fn main() { let half = 0x1p-1 * unknown; }
"#);

shader_macro::wgsl! { mod escaped { source = "const A = 1;\nconst B = C;" } }

fn main() {}
