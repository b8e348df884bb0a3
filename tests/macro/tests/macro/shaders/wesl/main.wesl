import package::util::light::Light;
import extra::noise::SEED;

struct Material {
    tint: vec4f,
    @if(SHADOWS) bias: vec4f,
}
struct Output { total: f32 }

@group(0) @binding(0) var<uniform> light: Light;
@group(0) @binding(1) var<uniform> material: Material;
@group(0) @binding(2) var<storage, read_write> output: Output;

@compute @workgroup_size(SEED)
fn main() {
    output.total = light.range * material.tint.x;
}
