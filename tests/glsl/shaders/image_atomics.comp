#version 450
#extension GL_GOOGLE_include_directive : require
#include "values/prelude.glsl"

layout(binding = 3, r32i) uniform coherent iimage2D counts;

void main() {
    ivec2 texel = ivec2(ONE, 2);
    imageStore(counts, texel, ivec4(5));
    PUT(imageAtomicAdd(counts, texel, 3)); PUT(imageAtomicMin(counts, texel, -2)); PUT(imageAtomicMax(counts, texel, 6));
    PUT(imageAtomicAnd(counts, texel, 3)); PUT(imageAtomicOr(counts, texel, 8)); PUT(imageAtomicXor(counts, texel, 9));
    PUT(imageAtomicExchange(counts, texel, 9)); PUT(imageAtomicCompSwap(counts, texel, 1, 2));
    PUT(imageAtomicCompSwap(counts, texel, 9, 4));
    memoryBarrierImage();
    PUT(imageLoad(counts, texel).x);
}
