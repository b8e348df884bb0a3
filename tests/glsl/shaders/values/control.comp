#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"

int cascade(int x) {
    int sum = 0, kept = 100;
    switch (x) {
        case 0: sum += kept;
        case 1: case 2: int kept; kept = x; sum += 10; if (x == 2) break;
        default: kept = 7; sum += kept;
        case -4: { sum += 1000; break; }
        case 5: return -1;
        case 6: sum = 6;
    }
    return sum + kept;
}

uint plain(uint x) {
    switch (x) { case 1: { return 5; } case 2u: x++; break; case 3: default: x = 0; }
    switch (x) { case 3: { x *= 2; } break; }
    return x;
}

float no_final_return(int x) { for (;;) { if (x++ > 3) return x; } }

void main() {
    for (int i = -4; i < 8; i++) PUT(cascade(i * ONE));
    for (uint u = 0; u < 5; u += 1) PUT(plain(u));
    for (int a = 0, b = 9; a < b; a++, b -= 2) { if (a == 1) continue; int c = a * b; PUT(c); }
    int n = 0;
    while (n++ < 4) { if (n == 2) continue; PUT(n); }
    do { int n = 50; PUT(n); } while (n < 0);
    do { if (--n == 3) continue; if (n == 1) break; PUT(n); } while (n > 0);
    for (vec2 p = f.xy; p.x < 4; p.yx += 1) PUT(p);
    for (n = 0; n < 4; n++) {
        switch (n) { case 0: continue; case 1: PUT(11); case 2: PUT(22); break; }
        PUT(n);
    }
    for (; n > 0 ? scratch[n] > 2 : false;) n--;
    PUT(n); PUT(no_final_return(0));
    if (n > 0) if (n > 100) PUT(1); else PUT(2);
    { int n = n + 5; { float n = n * 0.5; PUT(n); } PUT(n); }
}
