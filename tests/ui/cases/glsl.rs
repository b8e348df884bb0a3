use shader_macro::{glsl, wgsl};

const TYPO: &[u32] = glsl!("shaders/typo.frag");
const NO_STAGE: &[u32] = glsl!(source = "void main() {}");
const FLAGS: &[u32] = glsl!(source = "void main() {}", stage = compute, flags(fast));
const DEFINE: &[u32] = wgsl!(source = "@compute @workgroup_size(1) fn main() {}", define(FAST));
const COUNT: &[u32] = glsl!(source = "void main() {}", stage = vertex, count(pages = 4));

glsl! { mod tokens { void main() {} } }
glsl! {
    #[stage = vertex]
    mod points { source = "void main() { gl_PointSize = 2; }" }
}

fn main() {
    let _ = points::WGSL;
}
