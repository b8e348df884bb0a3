#version 460
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
struct Light { vec3 direction; float cone[2]; };
layout(location = 0) in vec3 position;
layout(location = 1) in mat3x4 instance;
layout(location = 4) in uvec2 ids[2];
layout(location = 9) in float unused;
layout(location = 0) out Surface { vec2 uv; flat int material; noperspective vec3 edge; layout(location = 6) centroid float fog; } surface;
layout(location = 8) out Light light;
layout(location = 12) out mat2 frame;
layout(location = 14) out uint id;
out gl_PerVertex { invariant vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[]; float gl_CullDistance[]; };
layout(set = 1, binding = 3) buffer Bones { uint count; mat4 bones[]; };
layout(set = 1, binding = 4) uniform sampler2D heights;

void main() {
    surface.uv = position.xy;
    surface.material = gl_InstanceIndex + gl_ViewIndex;
    light = Light(position, float[](1, 2));
    id = ids[1].x;
    gl_Position = bones[gl_VertexIndex] * (instance * position) + texture(heights, position.xz);
    gl_PointSize = 4;
    gl_Layer = gl_DrawID + gl_BaseInstance;
    gl_ViewportIndex = gl_BaseVertex;
    id += atomicAdd(count, 1);
    gl_ClipDistance[1] = position.y;
}
