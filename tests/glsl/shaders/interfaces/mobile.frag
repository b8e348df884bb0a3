#version 320 es
#ifdef GL_ES
precision mediump float;
layout(LOCATION = 0) out lowp vec4 color;
#endif
layout(binding = 0) uniform mediump sampler2D image;

void main() {
    highp vec2 uv = gl_FragCoord.xy;
    color = texture(image, uv);
}
