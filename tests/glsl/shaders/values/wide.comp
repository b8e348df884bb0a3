#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "prelude.glsl"

int which(float x) { return 1; }
int which(double x) { return 2; }

void main() {
    double big = 16777216.0lf * f.x + 1;
    dvec3 d = f.xyz / 3.0lf;
    dmat2 square = mat2(f);
    PUT(int(big)); PUT(float(big - 16777216)); PUT(vec3(sqrt(d) + abs(-d))); PUT(mat2(inverse(square))); PUT(float(mod(big, 10)));
    PUT(which(big)); PUT(which(f.x)); PUT(big > f.y); PUT(float(dot(d, f.xyz)));

    float16_t small = float16_t(f.y) + 0.5hf;
    f16vec2 h = f16vec2(f.zw) * small;
    PUT(float(small)); PUT(vec2(h)); PUT(small + f.x); PUT(which(small)); PUT(packFloat2x16(h));

    int64_t wide = int64_t(ONE) << 40;
    uint64_t all = 0xFFFFFFFFFFFFFFFFul;
    PUT(int((wide + 5) >> 38)); PUT(uint(all / uint64_t(wide))); PUT(wide > ONE);
}
