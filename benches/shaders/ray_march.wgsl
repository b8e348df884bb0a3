// Marches a ray from each pixel into a field of blended spheres, and lights what it meets.
const SIDE = 256.0;

fn distance_to_scene(point: vec3f) -> f32 {
    var nearest = point.y + 1.5;
    for (var i = 0; i < 6; i++) {
        let centre = vec3(f32(i % 3) - 1.0, f32(i / 3) - 0.5, 4.0 + 0.3 * f32(i));
        let sphere = length(point - centre) - 0.45;
        let blend = clamp(0.5 + (sphere - nearest), 0.0, 1.0);
        nearest = mix(sphere, nearest, blend) - 0.5 * blend * (1.0 - blend);
    }
    return nearest;
}

@vertex
fn vs(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fs(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ray = normalize(vec3(pixel.x / SIDE - 0.5, 0.5 - pixel.y / SIDE, 1.0));
    var travelled = 0.0;
    for (var step = 0; step < 64; step++) {
        let gap = distance_to_scene(ray * travelled);
        if gap < 0.001 || travelled > 20.0 {
            break;
        }
        travelled += gap;
    }
    let hit = ray * travelled;
    let light = (distance_to_scene(hit + vec3(0.03, 0.04, -0.05)) - distance_to_scene(hit)) * 14.0;
    return vec4(vec3(0.9, 0.7, 0.5) * saturate(light) * exp(-0.1 * travelled), 1.0);
}
