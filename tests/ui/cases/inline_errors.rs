// Each error underlines its own tokens, and all of them come in one build.
shader_macro::wgsl! { mod tiny {
    struct Light { tint: vec3f }

    fn shade(light: Light) -> f32 {
        let count: u32 = 1.f + 2.0;
        return light.tnit.x;
    }

    fn shade() {}
} }

fn main() {}
