// `PUT(x)` appends each component of x to the results, with its line and whether it is a float.
#ifndef PRELUDE
#define PRELUDE

layout(binding = 0) buffer Results {
    uvec4 results[];
};

// Both hold the floats 1, 2, 3 and so on, where a shader does not declare them itself.
#ifndef OWN_BLOCKS
layout(binding = 1) buffer Scratch { float scratch[]; };
layout(binding = 2) uniform Inputs { vec4 f; vec4 g; mat4 m; };
#define ONE int(f.x)
#endif

uint cursor = 0;

void put(int line, uint x) { results[cursor++] = uvec4(line, 0, x, 1); }
void put(int line, float x) { results[cursor++] = uvec4(line, 1, floatBitsToUint(x), 1); }
void put(int line, int x) { put(line, uint(x)); }
void put(int line, bool x) { put(line, uint(x)); }

#define EACH(T) void put(int line, T x) { for (int i = 0; i < x.length(); ++i) put(line, x[i]); }
#define VECTORS(p) EACH(p##2) EACH(p##3) EACH(p##4)
VECTORS(vec) VECTORS(ivec) VECTORS(uvec) VECTORS(bvec)
VECTORS(mat2x) VECTORS(mat3x) VECTORS(mat4x)

#define PUT(x) put(__LINE__, x)
#endif
