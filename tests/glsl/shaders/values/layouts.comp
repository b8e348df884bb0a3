#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
#define OWN_BLOCKS
#if defined(STD140)
#define LAYOUT std140
#elif defined(SCALAR)
#define LAYOUT scalar
#else
#define LAYOUT std430
#endif
#include "prelude.glsl"

struct Small { float a; vec2 b; };
struct Tiny { float a; };
struct Mixed { bool on; mat2 turn; float list[2]; Tiny tiny[2]; bvec2 flags; };

#define MEMBERS \
    float first; vec3 position; float packed_in; Small small; Tiny tiny; float after; \
    vec2 pairs[3]; mat2 two; mat3 three; mat3x2 narrow[2]; layout(row_major) mat2x3 rows; \
    layout(row_major) Mixed turned; Mixed mixed[2]; bool flag; bvec3 flags; float grid[2][2];

layout(binding = 1, LAYOUT) buffer Data { MEMBERS vec3 tail[]; } data;
layout(binding = 2, std140) uniform Frame { MEMBERS layout(offset = 1024) vec2 far; layout(align = 64) float aligned; } frame;
layout(push_constant) uniform Push { layout(offset = 16) vec2 shift; float gain; mat2 turn; bool on; };

void put(int line, Mixed x) { put(line, x.on); put(line, x.turn); put(line, x.list[1] + x.tiny[1].a); put(line, x.flags); }

#define READ(B) \
    PUT(B.first); PUT(B.position); PUT(B.position.zx); PUT(B.packed_in); PUT(B.small.b); PUT(B.tiny.a); PUT(B.after); \
    PUT(B.pairs[one].y); PUT(B.two); PUT(B.two[one]); PUT(B.three); PUT(B.narrow[one][2].x); PUT(B.rows); PUT(B.rows[one]); \
    PUT(B.rows[0][one]); PUT(B.turned); PUT(B.mixed[one]); PUT(B.flag); PUT(B.flags.yz); PUT(B.grid[one][1]);

void main() {
    int one = int(frame.first);
    READ(frame)
    READ(data)
    PUT(frame.far); PUT(frame.aligned); PUT(data.tail.length()); PUT(data.tail[2]);
    PUT(shift); PUT(gain); PUT(turn); PUT(on);

    float grid[2][2] = frame.grid;
    data.grid = grid; data.small = frame.small; data.pairs = frame.pairs; data.two = frame.two * 2; data.two[one].x = -1;
    data.narrow = frame.narrow; data.narrow[0][one] *= 2; data.rows = mat2x3(frame.three); data.rows[one] = -frame.position;
    data.rows[0][one] += 0.5; data.rows[0].zx = vec2(8, 9);
    Mixed a = frame.mixed[1], b = frame.turned;
    data.turned = a; data.mixed[one] = b;
    data.mixed[0].on = false; data.flag = !frame.flag; data.flags.y = false; data.flags[2 * one] = true;
    data.position.yx = frame.far; data.position[2]++; data.tail[one] += 1; data.three[1].y = 0;
}
