#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

struct Pair { vec2 a; int b[2]; mat2 c; };

void main() {
    int i = 7 * ONE, j = -3 * ONE;
    uint u = 5u * ONE;
    float x = f.y;
    PUT(i + j * 2 - 1); PUT(i / j); PUT(i % 4); PUT(i - (j - 1)); PUT(i * (j + 1)); PUT(- -i); PUT(i - -1);
    PUT(i << 2 + 1); PUT(j >> 1); PUT(u >> ONE); PUT(i & 3 | 8 ^ j); PUT(~u); PUT(-u); PUT(i + u); PUT(j < u);
    PUT(i < 9 == j > 0); PUT(i > 0 && j > 0 || u == 5); PUT(i > 0 ^^ j > 0); PUT(!(i == 7));
    PUT(bvec2(i < j, u > 2)); PUT(i + 0.5); PUT(u / x); PUT(i / 2 * x); PUT(+x);
    PUT(ivec3(i, j, 1) & 6); PUT(1 | uvec2(u, 8)); PUT(ivec2(i, j) << 1); PUT(ivec2(i) >> uvec2(1, 2));
    PUT(uvec2(u, 9) % 4u); PUT(f * 2); PUT(1 / f); PUT(f.xy + ivec2(i, j)); PUT(-uvec2(u, 0));
    PUT(f == g); PUT(f != g); PUT(f.xy == ivec2(1, 2));

    mat2x3 wide = mat2x3(m);
    mat3x2 tall = mat3x2(g, f.xy);
    PUT(wide * tall); PUT(tall * wide); PUT(wide * f.xy); PUT(f.xyz * wide); PUT(wide * x); PUT(-wide);
    PUT(wide + 1); PUT(x - wide); PUT(wide / x); PUT(60 / wide); PUT(wide / (wide + wide)); PUT(wide - wide * 2);
    PUT(wide == mat2x3(m)); PUT(wide != wide * 2);
    mat2 square = mat2(f);
    square *= square; square += 1; square /= x; square++; --square;
    vec2 row = f.zw;
    row *= square;
    PUT(square); PUT(row);

    Pair p = Pair(f.xy, int[](i, j), square), q = p;
    PUT(p == q); q.b[1]++; PUT(p == q); PUT(p.b != q.b); PUT((i > 0 ? q : p).b[1]);
    PUT(i > 0 ? 1 : x); PUT(j > 0 ? f : g); PUT(j > 0 ? 1 : i > 0 ? 2 : 3);

    u <<= 2; u |= 1; u ^= i; u %= 7; x /= 4; x -= i;
    PUT(u); PUT(x);
    PUT(bvec2(ONE > 0 && f.x < f.y, f.z > f.w)); PUT(abs(uint(ONE) + 2u));
}
