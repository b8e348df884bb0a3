#version 450
precision highp float;
layout(location = 0) in Surface { vec2 uv; flat int material; sample vec3 edge; };
layout(location = 8) flat in ivec2 cell;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out mediump vec4 weight;
layout(depth_greater) out float gl_FragDepth;

void main() {
    for (int i = 0; i < material; i++) if (uv.x < 0) discard;
    color = vec4(gl_PointCoord, gl_FrontFacing, gl_SampleID + gl_PrimitiveID);
    weight = vec4(edge, cell.x);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & 1;
    gl_FragDepth = gl_FragCoord.z;
}
