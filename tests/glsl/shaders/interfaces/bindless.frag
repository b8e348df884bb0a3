#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform texture2D textures[];
layout(binding = 0) uniform textureCube cubes[];
layout(binding = 1) uniform sampler samplers[4];
layout(binding = 2) uniform sampler2D flat_view;
layout(binding = 2) uniform sampler3D deep_view;
layout(binding = 3) buffer Words { uint words[]; };
layout(binding = 3) buffer Vectors { vec4 vectors[]; };
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;

void main() {
    nonuniformEXT int next = index + 1;
    if (next > 9) demote;
    color = texture(nonuniformEXT(sampler2D(textures[next], samplers[0])), vec2(0)) + vectors[words[0]];
    color += texture(sampler2DShadow(textures[index], samplers[1]), vec3(0)) + texture(samplerCube(cubes[1], samplers[0]), vec3(1));
    color += texture(flat_view, vec2(0)) + texture(deep_view, vec3(0));
}
