#version 450
#extension GL_GOOGLE_include_directive : require
// Without SEPARATE, each texture is combined with a sampler of its own.
#include "values/prelude.glsl"

#ifdef SEPARATE
#define TEXTURE(at, kind, type, name) \
    layout(set = 1, binding = at) uniform kind name##_image; layout(set = 1, binding = at + 500) uniform sampler name##_filter;
#define USE(type, name) type(name##_image, name##_filter)
#else
#define TEXTURE(at, kind, type, name) layout(set = 1, binding = at) uniform type name;
#define USE(type, name) name
#endif

TEXTURE(0, texture2D, sampler2D, plain)
TEXTURE(1, texture2DArray, sampler2DArray, layers)
TEXTURE(2, texture3D, sampler3D, volume)
TEXTURE(3, textureCube, samplerCube, cube)
TEXTURE(4, textureCubeArray, samplerCubeArray, cubes)
TEXTURE(5, texture1D, sampler1D, ramp)
TEXTURE(6, texture2D, sampler2DShadow, shadow)
TEXTURE(7, texture2DArray, sampler2DArrayShadow, cascades)
TEXTURE(8, textureCubeArray, samplerCubeArrayShadow, lamps)
#define PLAIN USE(sampler2D, plain)
#define LAYERS USE(sampler2DArray, layers)
#define SHADOW USE(sampler2DShadow, shadow)

layout(set = 2, binding = 0, r32f) uniform image2DArray heights;
layout(location = 0) out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy * vec2(0.37, 0.61);
    ivec2 texel = ivec2(ONE, 2);
    vec4 v[] = {
        texture(PLAIN, uv), texture(PLAIN, uv, -1), textureLod(PLAIN, uv, 0.5), textureGrad(PLAIN, uv, uv / 4, uv / 8),
        textureOffset(PLAIN, uv, ivec2(1, -1), -2), textureLodOffset(PLAIN, uv, 0, ivec2(2, 1)),
        textureProj(PLAIN, vec3(uv, 2)), textureProjLod(PLAIN, vec4(uv, 9, 3), 0), textureGather(PLAIN, uv),
        textureGatherOffset(PLAIN, uv, ivec2(1, 0), 2), texelFetch(PLAIN, texel, 0), texelFetchOffset(PLAIN, texel / 2, 1, ivec2(1, 0)),
        texture(LAYERS, vec3(uv, 1.6)), textureLod(LAYERS, vec3(uv, f.y + 0.5), 0), texture(LAYERS, vec3(uv, -3)),
        texelFetch(LAYERS, ivec3(texel, 1), 0), texture(USE(sampler3D, volume), vec3(uv, 0.4)),
        texture(USE(samplerCube, cube), vec3(uv, -1)), textureLod(USE(samplerCubeArray, cubes), vec4(1, uv, 1), 0),
        texture(USE(sampler1D, ramp), uv.x), textureGather(SHADOW, uv, 0.4),
        vec4(texture(SHADOW, vec3(uv, 0.4)), textureProj(SHADOW, vec4(uv, 0.9, 2)), textureLod(SHADOW, vec3(uv, 0.6), 0),
             textureOffset(SHADOW, vec3(uv, 0.5), ivec2(1))),
        vec4(texture(USE(sampler2DArrayShadow, cascades), vec4(uv, 1, 0.5)),
             texture(USE(samplerCubeArrayShadow, lamps), vec4(uv, 1, 1), 0.5), dFdx(uv.x), fwidth(uv.y)),
    };
    for (int i = 0; i < v.length(); i++) PUT(v[i]);
    PUT(textureSize(PLAIN, 1)); PUT(textureSize(LAYERS, 0)); PUT(textureSize(USE(samplerCubeArray, cubes), 0));
    PUT(textureSize(USE(sampler1D, ramp), 0)); PUT(textureSize(SHADOW, 0)); PUT(textureQueryLevels(PLAIN)); PUT(imageSize(heights));
    imageStore(heights, ivec3(texel, 1), g);
    PUT(imageLoad(heights, ivec3(texel, 1)));
    color = v[0];
}
