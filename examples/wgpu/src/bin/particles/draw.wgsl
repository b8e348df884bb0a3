struct Sprite {
    @builtin(position) position: vec4f,
    @location(0) corner: vec2f,
    @location(1) color: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32, particle: Particle) -> Sprite {
    let corner = vec2f(vec2(index & 1, index >> 1)) * 2 - 1;
    let center = frame.view * particle.position;
    let outskirts = smoothstep(0.05, 0.6, length(particle.position));
    let color = mix(vec3(1.0, 0.5, 0.15), vec3(0.15, 0.35, 1.0), outskirts);
    return Sprite(vec4(center.xy + corner * particle.size, 0, 1), corner, color);
}

@fragment
fn glow(sprite: Sprite) -> @location(0) vec4f {
    let falloff = saturate(1 - length(sprite.corner));
    return vec4(sprite.color * falloff * 0.3, 0);
}
