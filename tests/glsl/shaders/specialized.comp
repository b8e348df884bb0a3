#version 450
#extension GL_GOOGLE_include_directive : require
#define OWN_BLOCKS
#include "values/prelude.glsl"

layout(constant_id = 0) const uint WIDTH = 1;
layout(constant_id = 1) const int COUNT = 3;
layout(local_size_x_id = 0) in;
const int DOUBLED = COUNT * 2;

layout(binding = 1) buffer Data { float early[COUNT]; float late[DOUBLED]; };
layout(binding = 2) uniform Frame { float first; vec2 taps[COUNT + 1]; };
shared int tile[2][DOUBLED];
float weights[COUNT];

void main() {
    if (gl_LocalInvocationIndex != WIDTH - 1) return;
    int last = int(first) * COUNT - 1;
    vec2 local[DOUBLED];
    for (int i = 0; i < local.length(); i++) local[i] = taps[i / 2 + 1];
    for (int i = 0; i < COUNT; i++) weights[i] = late[i * 2 + 1];
    for (int i = 0; i < DOUBLED; i++) tile[1][i] = i;
    PUT(gl_WorkGroupSize); PUT(local[last * 2 + 1]); PUT(local[last - 2]); PUT(weights[last]); PUT(weights[1]); PUT(early[2]);
    PUT(tile[1][last * 2]); PUT(tile[1][last]); PUT(taps.length());
}
