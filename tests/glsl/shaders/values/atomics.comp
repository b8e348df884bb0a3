#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_atomic_float : require
#define OWN_BLOCKS
#include "prelude.glsl"
layout(local_size_x = 8, local_size_y = 2) in;

struct Cell { uint hits; float weight; };
layout(binding = 1) buffer Counters { uint total; int lowest; uint bins[4]; Cell cells[2]; uvec2 pair; uint lock; float mass; } counters;
layout(binding = 2) uniform Start { Cell start; };

shared uint sum;
shared int bits[2];
shared Cell cell;
shared float partial[gl_WorkGroupSize.x * gl_WorkGroupSize.y];

void main() {
    uint id = gl_LocalInvocationIndex;
    if (id == 0) {
        sum = 0; bits = int[](0, -1); cell = Cell(1, 2);
        counters.total = 0; counters.bins = uint[](0, 0, 0, 0); counters.cells[1] = start; counters.pair = uvec2(0); counters.lock = 0;
    }
    partial[id] = gl_LocalInvocationID.x + gl_GlobalInvocationID.y * 0.5;
    memoryBarrierBuffer();
    memoryBarrierShared();
    barrier();
    atomicAdd(sum, id); atomicOr(bits[0], 1 << id); atomicAnd(bits[1], ~int(id)); atomicXor(cell.hits, id * id);
    atomicAdd(counters.total, 2); atomicMin(counters.lowest, -int(id)); atomicMax(counters.bins[id % 4], id);
    atomicAdd(counters.cells[1].hits, 1); atomicAdd(counters.pair.y, 3); atomicAdd(counters.mass, 0.5);
    if (atomicCompSwap(counters.lock, 0, 77) == 0) atomicAdd(sum, 1000);
    for (uint stride = 8; stride > 0; stride >>= 1) {
        if (id < stride) partial[id] += partial[id + stride];
        groupMemoryBarrier();
        barrier();
    }
    if (id != 0) return;
    counters.total += 1; sum++;
    Cell copy = counters.cells[1], other = cell;
    PUT(sum); PUT(ivec2(bits[0], bits[1])); PUT(copy.hits); PUT(other.hits); PUT(other.weight); PUT(counters.pair); PUT(partial[0]);
    PUT(atomicExchange(counters.total, 5) + counters.total); PUT(atomicCompSwap(counters.lock, 1, 2));
    PUT(gl_NumWorkGroups + gl_WorkGroupID);
}
