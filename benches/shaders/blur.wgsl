// A 7 by 7 binomial blur of a square image.
const SIDE = 512;
const WEIGHTS = array(1.0, 6.0, 15.0, 20.0, 15.0, 6.0, 1.0);

@group(0) @binding(0) var<storage, read_write> blurred: array<f32>;
@group(0) @binding(1) var<storage> image: array<f32>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var sum = 0.0;
    for (var y = -3; y <= 3; y++) {
        for (var x = -3; x <= 3; x++) {
            let at = clamp(vec2i(id.xy) + vec2(x, y), vec2(0), vec2(SIDE - 1));
            sum += WEIGHTS[x + 3] * WEIGHTS[y + 3] * image[at.y * SIDE + at.x];
        }
    }
    blurred[id.y * SIDE + id.x] = sum / 4096.0;
}
