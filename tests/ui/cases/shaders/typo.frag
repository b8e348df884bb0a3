#version 450
layout(location = 0) out vec4 color;

void main() {
    vec3 normal = vec3(0, 1, 0);
    color = vec4(nromal, 1);
}
