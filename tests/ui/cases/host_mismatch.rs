shader_macro::wgsl! { mod old { struct Frame { gravity: vec3f, dt: f32 } } }

shader_macro::wgsl! {
    #[reuse(Frame = old::Frame)]
    mod new { struct Frame { dt: f32, gravity: vec3f } }
}

fn main() {}
