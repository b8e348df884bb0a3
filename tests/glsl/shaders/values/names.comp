#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

// Each of these means something in WGSL, or is a name that the translation makes up.
struct array { float type; int ref; vec2 fn; };
float f32 = 1, select = 2, target = 3, tmp = 4, main_body = 5, _ = 6, storage = 7, mod_f32 = 8;
float let(float var, float loop) { var += loop; return var; }
float textureSample(float self) { float self_ = 1; return self + self_; }

void main() {
    array vec3f = array(f32, 2, f.xy);
    float u32 = f.x > 0 ? select : target, step = step(0.5, u32), length = length(f), dot = 3, round = 4;
    PUT(vec3(vec3f.type, vec3f.ref, vec3f.fn.y)); PUT(uint(u32)); PUT(step + length + dot + round);
    PUT(let(tmp++, main_body) + tmp); PUT(textureSample(_ + storage)); PUT(mod(f.w, 3) + mod_f32);
    array array = vec3f;
    PUT((f.x > 0 ? array : vec3f).ref);
}
