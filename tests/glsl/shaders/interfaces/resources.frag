#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
layout(early_fragment_tests) in;
layout(constant_id = 0) const int TAPS = 8;
layout(binding = 0) uniform Kernel { float scale; vec2 taps[TAPS + 1]; } kernel;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2D materials[];
layout(binding = 3) uniform sampler2DShadow shadows[4];
layout(binding = 4) uniform texture2D atlas[2];
layout(binding = 5) uniform sampler filters[3];
layout(binding = 6) uniform usampler2D ids;
layout(binding = 7) uniform sampler2DMS samples;
layout(binding = 8) uniform samplerCube never_used;
layout(set = 1, binding = 0) coherent buffer Counts { uint counts[TAPS]; };
layout(set = 1, binding = 1) readonly buffer Mesh { mat2 turn; bool on; } meshes[2];
layout(set = 1, binding = 2, r32ui) uniform coherent uimage2D heads;
layout(set = 1, binding = 3, rgba16f) uniform writeonly image3D voxels;
layout(set = 1, binding = 4) uniform Unused { vec4 nothing; };
layout(push_constant) uniform Push { layout(offset = 80) vec4 tint; layout(offset = 64) float bias; float more[2]; } push;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 colors[2];

vec4 blur(sampler2D image, vec2 at);
vec4 twice(sampler2D image) { return blur(image, uv) + blur(image, -uv); }
vec4 blur(sampler2D source, vec2 at) {
    vec4 sum = vec4(0);
    for (int i = 0; i < kernel.taps.length(); i++) if (at.x > 0) sum += texture(source, at + kernel.taps[i], push.bias);
    return sum;
}
vec4 separate(texture2D image, sampler how) { return texture(sampler2D(image, how), uv) + texelFetch(image, ivec2(uv), 0); }

void main() {
    colors[0] = twice(albedo) + twice(materials[nonuniformEXT(index)]) + separate(atlas[1], filters[index]) * push.tint;
    colors[1] = texture(shadows[index], vec3(uv, 0.5)) + texture(ids, uv) + texelFetch(samples, ivec2(uv), textureSamples(samples) - 1);
    if (meshes[index].on) colors[1].xy *= meshes[1].turn;
    counts[index] = imageAtomicExchange(heads, ivec2(uv), 1) + imageAtomicAdd(heads, ivec2(0), counts.length());
    memoryBarrier();
    imageAtomicCompSwap(heads, ivec2(1), 2, 3);
    imageStore(voxels, ivec3(uv, 0), colors[0]);
}
