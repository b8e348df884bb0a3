#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"
layout(local_size_x = 1, local_size_y = 2 - 1) in;

layout(constant_id = 3) const int COUNT = 4;
layout(constant_id = 4) const bool FAST = true;
layout(constant_id = 7) const float GAIN = 1.5;
layout(constant_id = 8) const int NONE = 0;
const mat2 SPIN = mat2(0, 1, -1, 0) * 2.0;
const int TWICE = COUNT * 2;
const int MORE = FAST ? TWICE + 1 : 0;
const ivec2 BOTH = ivec2(COUNT, TWICE);
shared int table[MORE];

struct Tile { ivec2 size; float weights[2]; };
const Tile TILE = { { 2, 3 }, { 0.25, 1 }, };
const int PRIMES[] = { 2, 3, 5, 7 };
const float GRID[2][3] = float[][](float[](1, 2, 3), float[](4, 5, 6));
const int SIZE = TILE.size.x * TILE.size.y + PRIMES[1] + max(1, 2) + int(sqrt(16.0)) + int(gl_WorkGroupSize.y);
mat2 TURN = inverse(mat2(0, 1, -1, 0));
const float WRAPPED = mod(7.5, 2.0);
const vec3 LIGHT = normalize(vec3(1, 2, 2));
float started = f.y * 2, later = started + 1;

void main() {
    float sized[SIZE];
    PUT(sized.length()); PUT(PRIMES.length()); PUT(GRID[0].length()); PUT(table.length());
    PUT(PRIMES[ONE + 1]); PUT(GRID[ONE][ONE + 1]); PUT(TILE.weights[ONE]);
    PUT(TURN); PUT(WRAPPED); PUT(LIGHT); PUT(later); PUT(BOTH); PUT(GAIN * MORE);
    table[MORE - 1] = 5; PUT(table[8 * ONE]);

    PUT(1 << 31); PUT(0xFFFFFFFF); PUT(-2147483648); PUT(2147483647 + 1); PUT(0u - 1u); PUT(-1u); PUT(017);
    PUT(uint(-1)); PUT(0xFFu << 28); PUT(~0); PUT(~0u); PUT(65536 * 65536); PUT(int(4000000000u)); PUT(7 / 2);
    PUT(ivec2(1, 2147483647) + 1); PUT(uvec2(-1, 2)); PUT(0x1e+1); PUT(int(-2.7)); PUT(bool(2));
    PUT(1.); PUT(.5); PUT(1e2); PUT(2.5E-1f); PUT(3.402823466e38); PUT(1.0 / 3.0);
    PUT(isinf(1.0 / 0.0)); PUT(-1.0 / 0.0 < f.x); PUT(floatBitsToUint(uintBitsToFloat(0x7f800000u)));
    if (ONE == 0) {
        PUT(ONE / 0 + ONE % 0 + (ONE << 40) + bitfieldExtract(ONE, 30, 10)); PUT(normalize(vec3(0)));
        PUT(smoothstep(1.0, 1.0, f.x) + clamp(f.x, 1.0, 0.0) + pow(0.0, 0.0) + pow(-1.0, 2.0) + acosh(0.0));
    }
    if (ONE == 0) {
        const float BIG = 3e38;
        PUT(sinh(100.0) + ldexp(1.0, 200) + ldexp(f.x, 200) + length(vec3(BIG)) + dot(vec2(BIG), vec2(2)));
        PUT(mat2(BIG) * mat2(BIG)); PUT(SPIN / 0.0); PUT(determinant(mat2(BIG))); PUT(1.0 / SPIN[0][0]);
        PUT(packHalf2x16(vec2(1e10))); PUT(unpackHalf2x16(0x7c00u)); PUT(ONE / findLSB(1));
        PUT(-2147483648 % -1); PUT(vec2(0) / 1e-50);
    }
    if (NONE > 0) { PUT(1.0 / NONE + log(float(NONE))); PUT(ONE / NONE + (1 << (NONE - 1)) + PRIMES[NONE - 1]); }
    PUT(SPIN * SPIN); PUT(normalize(vec2(3e-12, 4e-12))); PUT(0.5.xx); PUT(1..xxx);
    float measured[int(dot(cross(vec3(1, 2, 3), vec3(3, 1, 2)), vec3(1, 2, 1)) + distance(vec2(1), vec2(4, 5)) + mix(2.0, 4.0, 0.5))];
    float chosen[ivec2(1) == ivec2(1, 2) || all(lessThan(ivec2(1, 2), ivec2(2))) ? 1 : 3];
    PUT(measured.length()); PUT(chosen.length());
    const int local = SIZE + 1;
    const float varying_ = f.z;
    PUT(local); PUT(varying_);
}
