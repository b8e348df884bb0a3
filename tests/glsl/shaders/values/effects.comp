#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

int counter = 0;
int next() { return ++counter; }
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }
void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
bool split(float x, out int whole, out vec2 rest) { whole = int(x); rest = vec2(fract(x), x); return x > 2; }
void both(inout int a, inout int b) { a += 1; b *= 2; a += b; }
int observe(inout int x) { x = 50; return counter; }
void forward(inout float a) { float b = 9; swap(a, b); a += b; }
float halve(float x) { x /= 2; return x; }
void widen(out int x) { x = -4; }
void bump() { counter += 10; }
float declared(float);

void main() {
    int i = ONE, a[4] = { 10, 20, 30, 40 };
    PUT(i++ + i); PUT(i + i++); PUT(++i * i--); PUT(i);
    PUT(digits(i * 1, i = 7, i + 1)); PUT(digits(next(), counter++, next())); PUT(next() + (counter = 1) + next());
    i = 0; a[i++] = 5; a[i] += i++; a[next() & 3]++; PUT(ivec4(a[0], a[1], a[2], a[3])); PUT(a[--i]--); PUT(a[i]);
    counter = 1; counter += next(); PUT(counter);
    int x, y; x = y = i + 3; PUT(x + y); PUT((x += 2, y -= 1, x * y));
    PUT(i > 5 && ++x > 0); PUT(i < 5 && ++x > 0); PUT(i < 5 || y++ > 0); PUT(i > 5 || y++ > 0 && x-- > 0); PUT(ivec2(x, y));
    PUT(i > 0 ? x++ : y++); PUT(i < 0 ? next() : -next()); PUT(ivec3(x, y, counter));
    i > 0 ? bump() : widen(x); i < 0 && next() > 0; PUT(counter);
    PUT(mix(vec2(next()), vec2(next()), bvec2(true, false))); PUT(mat2(next())); PUT(next() > 0 ? 1 : 2);

    vec4 v = f;
    float s = 1, t = 2;
    swap(s, t); swap(v.x, v[2 * ONE]); swap(scratch[i++], v.w); forward(s);
    PUT(vec3(s, t, scratch[1])); PUT(v);
    if (!split(1.25, a[0], v.wx)) PUT(v); else if (split(g.x, x, v.xy)) PUT(-1);
    if (x < 0) PUT(0); else if (split(g.x + 0.5, a[1], v.yz)) PUT(v); else PUT(2);
    x = 3; both(x, x); PUT(x);
    counter = 4; PUT(observe(counter)); PUT(counter);
    PUT(halve(t) + t); widen(s); PUT(s); PUT(declared(2));
}

float declared(float x) { return x + next(); }
