struct Light { at: vec3f, range: f32 }
