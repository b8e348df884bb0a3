#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

struct Inner { float x; uvec2 y; };
struct Outer { Inner inner[2]; bool flag; };

void main() {
    int i = 3 * ONE;
    PUT(vec3(i)); PUT(vec4(f.xy, i, true)); PUT(vec2(f)); PUT(vec3(1, g)); PUT(float(g)); PUT(ivec3(f * -1.5));
    PUT(bvec3(0, i, 0.5)); PUT(vec2(bvec2(true, i < 0))); PUT(uvec4(ivec2(-i), f.zw)); PUT(int(m)); PUT(bool(f));
    PUT(mat3(f.y)); PUT(mat2x4(i)); PUT(mat4x2(1)); PUT(mat3(m)); PUT(mat2(m * 2)); PUT(mat4(mat2(m)));
    PUT(mat3x2(mat2x3(m))); PUT(mat2(f.xy, g.zw)); PUT(mat2(1, i, 3u, true)); PUT(mat3(f, g, i));
    PUT(mat2(f.x, g.xyz)); PUT(vec4(mat2(g))); PUT(ivec3(m)); PUT(vec3(i, mat2(m)));
    PUT(f.wzyx); PUT(f.bgr.gr); PUT(f.stpq.qq); PUT(f.x.xxx); PUT(f.zyx[ONE]); PUT(m[2].yw); PUT(m[ONE][i]);

    Outer outer = Outer(Inner[2](Inner(1, ivec2(i)), Inner(f.w, uvec2(5, 6))), true);
    PUT(outer.inner[0].y); PUT(outer.inner[ONE].x); PUT(outer.flag);
    vec2[2] list = { f.xy, { i, 9 } }, copy = list;
    mat2 braces = { { 1, 2 }, g.xy };
    PUT(copy[1]); PUT(braces); PUT(int[](4, 5, 6)[ONE]);
    struct Inner { int shadowed; } hidden = Inner(i);
    PUT(hidden.shadowed);

    vec4 v = f;
    v.xy = v.yx; PUT(v);
    v.wx += g.xy; PUT(v);
    v.rgb *= 2; PUT(v);
    v.zyx.xy = vec2(-1, -2); PUT(v);
    v[i] = 0; v.xyzw -= 1; PUT(v);
    list[ONE].yx = list[1]; PUT(list[1]);
    PUT((v.yz = g.zw).y);
}
