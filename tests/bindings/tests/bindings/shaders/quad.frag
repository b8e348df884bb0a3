#version 450
layout(set = 0, binding = 0) uniform Frame { vec2 shift; float gains[2]; } frame;
layout(set = 0, binding = 1) uniform sampler2D albedo;
layout(constant_id = 0) const float BIAS = 0;
layout(location = 0) in float gain;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(texture(albedo, vec2(0.5)).r * gain, frame.gains[0], BIAS, ALPHA);
}
