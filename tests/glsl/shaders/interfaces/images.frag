#version 460
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform sampler1DArray ramps;
layout(binding = 1) uniform sampler1DShadow line;
layout(binding = 2) uniform sampler1DArrayShadow lines;
layout(binding = 3) uniform isamplerBuffer table;
layout(binding = 4) uniform sampler2DMSArray samples;
layout(binding = 5) uniform sampler1D ramp;
layout(binding = 6) uniform isampler3D labels;
layout(binding = 7) uniform textureBuffer texels;
layout(binding = 8) uniform samplerCubeShadow lamp;
layout(set = 1, binding = 0, rgba8) uniform image1DArray strips;
layout(set = 1, binding = 1, rgba32ui) uniform uimageBuffer list;
layout(set = 1, binding = 2, rgba16f) uniform imageCube sky;
layout(set = 1, binding = 3, r11f_g11f_b10f) uniform imageCubeArray probes;
layout(set = 1, binding = 4) uniform writeonly image2D target;
layout(set = 1, binding = 5) uniform writeonly iimage2DArray ids;
layout(location = 0) out vec4 color;

void main() {
    vec4 at = gl_FragCoord + gl_SamplePosition.xyxy;
    ivec3 texel = ivec3(at.xy, gl_Layer + gl_ViewportIndex);
    color = texture(ramps, at.xy) + textureLodOffset(ramps, at.xy, 1, 2) + texelFetch(ramps, texel.xy, 1);
    color += texture(line, at.xyz) + textureProj(line, at) + texture(lines, at.xyz) + texture(lamp, at);
    color += texelFetch(table, textureSize(table) - 1) + texelFetch(samples, texel, 2) + texelFetch(texels, 1);
    color += texture(ramp, at.x, 1) + textureGrad(ramp, at.x, at.y, at.z) + textureLod(labels, at.xyz, 0);
    color.xyz += textureSize(samples) + textureSize(ramps, 0).xyy + imageSize(probes) + imageSize(sky).xxy;
    imageStore(strips, texel.xy, imageLoad(strips, imageSize(strips) - 1));
    imageStore(list, 0, imageLoad(list, imageSize(list) - 1));
    imageStore(sky, texel, imageLoad(probes, texel));
    imageStore(probes, texel, imageLoad(sky, texel));
    imageStore(target, texel.xy, color);
    imageStore(ids, texel, ivec4(1));
}
