#version 450
#extension GL_GOOGLE_include_directive : require
#include "prelude.glsl"
#include "prelude.glsl"

#define SQUARE(x) ((x) * (x))
#define APPLY(macro, x) macro(x)
#define JOIN(a, b) a ## b
#define NOTHING()
#define SPACED (2)
#define LONG(a, \
             b) a + \
    b
#define ALIAS SQUARE
#define LEVEL 3
#define LEVEL 3

#if LEVEL > 2 && defined(SQUARE) && !defined MISSING && (1 << LEVEL) == 8 && (0 && 1 || -1 < 0)
#  define CHOSEN 1
#elif 1
#  error not this one
#else
#  nonsense $
#endif
#ifdef MISSING
#  if 1
#    error nor this
#  else
#    error nor this
#  endif
#elif __VERSION__ == 450 && defined(VULKAN)
#  undef LEVEL
#  define LEVEL 4
#endif
#
#pragma optimize(on)

void main() {
    int value = ONE, value2 = 20, SQUARE = 9; // a comment that goes \
    on to this line
#define value (value + 1)
    PUT(value); PUT(SQUARE(SQUARE(value))); PUT(APPLY(SQUARE, 3)); PUT(JOIN(val, ue2)); PUT(JOIN(value, 2)); PUT(SQUARE);
    PUT(ALIAS(5) NOTHING() + SPACED); PUT(LONG(1, max(2, 3)) * 2); PUT(CHOSEN /* /* */ + LEVEL);
}
