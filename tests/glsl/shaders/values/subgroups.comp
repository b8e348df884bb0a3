#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#include "prelude.glsl"
#extension GL_EXT_null_initializer : require
layout(local_size_x = 8) in;

void main() {
    uint lane = gl_SubgroupInvocationID;
    cursor = gl_LocalInvocationIndex * 32;
    uvec4 ballot = subgroupBallot(lane % 3 == 0);
    subgroupBarrier();
    PUT(subgroupAdd(lane)); PUT(subgroupExclusiveAdd(f.y)); PUT(subgroupMax(int(lane))); PUT(subgroupAny(lane == 2));
    PUT(subgroupAllEqual(lane)); PUT(subgroupAllEqual(f.xy)); PUT(subgroupBallotBitCount(ballot));
    PUT(subgroupBallotBitExtract(ballot, lane)); PUT(subgroupBroadcast(lane, 1)); PUT(subgroupShuffleXor(lane, 1));
    PUT(subgroupQuadSwapVertical(lane)); PUT(gl_SubgroupSize);
    PUT(subgroupBallotExclusiveBitCount(ballot)); PUT(subgroupBallotInclusiveBitCount(ballot)); PUT(subgroupInverseBallot(ballot));
    bvec2 odd = {};
    odd.y = lane % 2 == 1;
    PUT(subgroupOr(odd)); PUT(subgroupAnd(odd.y)); PUT(subgroupXor(lane < 3)); PUT(subgroupAllEqual(odd));
    PUT(subgroupShuffleXor(odd, 1)); PUT(subgroupBroadcastFirst(!odd.y)); PUT(subgroupQuadSwapHorizontal(odd.y));
}
