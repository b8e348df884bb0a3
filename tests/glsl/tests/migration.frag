#version 450

layout(binding = 0) uniform Scene {
    vec3 lightDirection;
    float weights[3];
} scene;
layout(binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

/* Lambert's law, with a floor. */
float diffuse(vec3 n) {
    n = normalize(n);
    return max(dot(n, scene.lightDirection), 0.1);
}

void main() {
    color = vec4(0);
    for (int i = 0; i < 3; i++) {
        float shift = i * 0.01; // in texture space
        color += texture(albedo, uv + shift) * scene.weights[i];
    }
    if (color.a < 0.5) discard;
    color.rgb *= gl_FrontFacing ? diffuse(normal) : 0;
}
