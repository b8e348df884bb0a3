@group(0) @binding(1) var<uniform> scale: f32;
@group(0) @binding(4) var<uniform> color: vec4f;
