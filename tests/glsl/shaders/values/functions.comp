#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

int which(float x) { return 1; }
int which(int x) { return 2; }
int which(vec2 x) { return 3; }
int which(uint x, float y) { return 4; }
int which(float x, float y) { return 5; }
float saturate(float x) { return clamp(x, 0, 1); }
float max(float a, float b, float c) { return max(a, max(b, c)); }

void main() {
    vec3 a = f.xyz * 0.25, b = g.wyx * -0.125;
    float x = a.z;
    PUT(which(x)); PUT(which(1)); PUT(which(1u)); PUT(which(ivec2(1))); PUT(which(1u, 2)); PUT(which(x, 2));
    PUT(saturate(f.y)); PUT(max(x, f.y, 1));
    PUT(radians(a)); PUT(degrees(x)); PUT(sin(a) + cos(b) + tan(a)); PUT(asin(a) + acos(b)); PUT(atan(a)); PUT(atan(a, b));
    PUT(sinh(a) + cosh(a) + tanh(a)); PUT(asinh(x) + acosh(f.y) + atanh(x)); PUT(pow(a, b)); PUT(pow(f.y, 3));
    PUT(exp(a) + log(a) + exp2(a) + log2(a)); PUT(sqrt(a)); PUT(inversesqrt(a)); PUT(abs(b)); PUT(sign(-ONE));
    PUT(floor(b)); PUT(ceil(b)); PUT(trunc(b * 3)); PUT(roundEven(f + 0.5)); PUT(round(a * 1.1)); PUT(fract(b));
    PUT(mod(b, 0.3)); PUT(mod(f, -g.wzyx)); PUT(mod(-x, 2)); PUT(min(a, 0.5)); PUT(max(ivec2(f.xy), 2)); PUT(min(3u, ONE));
    PUT(clamp(b, -0.8, x)); PUT(clamp(ivec3(f), 2, 2)); PUT(mix(a, b, x)); PUT(mix(a, b, a)); PUT(mix(1, 3, x));
    PUT(mix(ivec2(1, 2), ivec2(3, 4), bvec2(x > 0, false))); PUT(step(0.5, a)); PUT(smoothstep(0, 1, a)); PUT(fma(a, b, a));
    vec3 whole; ivec3 exponent;
    PUT(modf(b * 5, whole)); PUT(whole); PUT(frexp(a, exponent)); PUT(exponent); PUT(ldexp(a, exponent));
    PUT(modf(x + 2, whole.y)); PUT(whole);
    vec2 odd = uintBitsToFloat(uvec2(0x7fc00000u, 0xff800000u) * uint(ONE));
    PUT(isnan(odd)); PUT(isinf(odd)); PUT(isnan(x)); PUT(floatBitsToInt(b)); PUT(intBitsToFloat(0x40000000 * ONE));

    PUT(packUnorm4x8(f / 5)); PUT(packSnorm4x8(f / -5)); PUT(packUnorm2x16(a.xz)); PUT(packSnorm2x16(b.yz)); PUT(packHalf2x16(a.xy));
    uint bits = 0x3c80c0f1u * ONE;
    PUT(unpackUnorm4x8(bits)); PUT(unpackSnorm4x8(bits)); PUT(unpackUnorm2x16(bits)); PUT(unpackSnorm2x16(bits)); PUT(unpackHalf2x16(bits));
    PUT(length(a)); PUT(length(-x)); PUT(distance(a, b)); PUT(dot(a, b)); PUT(dot(x, x)); PUT(cross(a, b)); PUT(normalize(a));
    PUT(normalize(-x)); PUT(faceforward(a, b, a)); PUT(faceforward(x, x, x)); PUT(reflect(a, normalize(b))); PUT(reflect(x, f.x));
    PUT(refract(normalize(a), normalize(b), 0.9)); PUT(refract(-x, f.x, 0.5));

    mat4 general = m + mat4(7) * mat4(f.wxzy, g, f.yywx, g.zxxy);
    PUT(inverse(general)); PUT(inverse(mat3(general))); PUT(inverse(mat2(general))); PUT(determinant(mat3(general)));
    PUT(transpose(mat2x3(m))); PUT(matrixCompMult(mat2(f), mat2(g))); PUT(outerProduct(a, f.xy));
    PUT(lessThan(f, g.wzyx - 4)); PUT(lessThanEqual(a, vec3(0.5))); PUT(greaterThan(ivec2(f), ivec2(1))); PUT(greaterThanEqual(a, b));
    PUT(equal(bvec2(x, 0), bvec2(1))); PUT(notEqual(f.xy, vec2(1))); PUT(any(lessThan(a, b))); PUT(all(bvec3(a))); PUT(not(bvec2(x, 0)));

    PUT(bitfieldExtract(bits, 4, 8)); PUT(bitfieldExtract(int(bits), 4, 4)); PUT(bitfieldInsert(bits, 5u, 8, 3)); PUT(bitfieldReverse(bits));
    PUT(bitCount(uvec2(bits, 0))); PUT(findLSB(uvec2(bits * 8, 0))); PUT(findMSB(ivec3(bits, -ONE, -9))); PUT(findMSB(bits - bits));
    uvec2 high, low; ivec2 signed_high, signed_low;
    PUT(uaddCarry(uvec2(bits, 1), uvec2(0xf0000000u), high)); PUT(high); PUT(usubBorrow(uvec2(bits, 1), uvec2(9), high)); PUT(high);
    umulExtended(uvec2(bits, ~0u), uvec2(0xfedcba98u, -ONE), high, low); PUT(high); PUT(low);
    imulExtended(ivec2(bits, -77777777), ivec2(-123456789 * ONE), signed_high, signed_low); PUT(signed_high); PUT(signed_low);
}
