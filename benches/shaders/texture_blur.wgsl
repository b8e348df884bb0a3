// A box blur from one texture into another, with a radius that is not known until it runs.
@group(0) @binding(0) var blurred: texture_storage_2d<rgba32float, write>;
@group(0) @binding(1) var image: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(textureDimensions(image));
    let radius = size.x / 128;
    var sum = vec4f();
    for (var y = -radius; y <= radius; y++) {
        for (var x = -radius; x <= radius; x++) {
            sum += textureLoad(image, clamp(vec2i(id.xy) + vec2(x, y), vec2(0), size - 1), 0);
        }
    }
    textureStore(blurred, id.xy, sum / f32((2 * radius + 1) * (2 * radius + 1)));
}
