#version 450
layout(set = 0, binding = 0) uniform Frame { vec2 shift; float gains[2]; } frame;
layout(location = 0) in vec2 corner;
layout(location = 0) out float gain;

void main() {
    gain = frame.gains[1];
    gl_Position = vec4(corner + frame.shift, 0, 1);
#ifdef POINTS
    gl_PointSize = 2;
#endif
}
