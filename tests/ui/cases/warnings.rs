// Warnings arrive through the `deprecated` lint, so a caller can deny or allow them.
#![deny(deprecated)]

const FILE: &[u32] = shader_macro::wgsl!("shaders/warning.wgsl");

shader_macro::wgsl! { mod inline {
    diagnostic(warning, derivative_uniformity);
    @fragment fn main(@location(0) x: f32) {
        if x > 0 { _ = dpdx(x); }
    }
} }

shader_macro::wgsl! {
    #[allow(deprecated)]
    mod allowed = "shaders/warning.wgsl";
}

fn main() {
    let _ = FILE;
}
