#version 450
layout(binding = 0) buffer Results { vec4 results[4]; };
layout(binding = 1) uniform sampler2D wide;
layout(binding = 2) uniform sampler2D tall;

vec4 inner(sampler2D image) { return texture(image, vec2(0.3)); }
vec4 outer(sampler2D image) { return inner(image) + textureSize(image, 0).x; }

void main() {
    results = vec4[](outer(wide), outer(tall), texelFetch(wide, ivec2(5, 1), 0), textureGather(tall, vec2(0.6), 1));
}
