// A mistake in a file that two shaders include is told once, with that file's name.
shader_macro::wgsl! { mod gpu {
    include "shaders/bad_common.wgsl";
    mod first { const A = 1; }
    mod second { const B = 2; }
} }

shader_macro::wgsl! { mod imports = "shaders/bad_import.wesl"; }

shader_macro::wgsl! { mod flagged { @if(SHADOWS) const BIAS = 1; } }

fn main() {
    let _ = gpu::first::A + gpu::second::B;
}
