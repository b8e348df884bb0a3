//! What WGSL calls the types and functions of GLSL, HLSL and its own drafts.

/// The WGSL name that does the job of a name from elsewhere.
pub fn wgsl_name_for(name: &str) -> Option<&'static str> {
    const NAMES: &str = "\
        float=f32 int=i32 uint=u32 half=f16 double=f32 usize=u32 \
        float2=vec2f float3=vec3f float4=vec4f vec2=vec2f vec3=vec3f vec4=vec4f \
        int2=vec2i int3=vec3i int4=vec4i ivec2=vec2i ivec3=vec3i ivec4=vec4i \
        uint2=vec2u uint3=vec3u uint4=vec4u uvec2=vec2u uvec3=vec3u uvec4=vec4u \
        bvec2=vec2<bool> bvec3=vec3<bool> bvec4=vec4<bool> \
        mat2=mat2x2f mat3=mat3x3f mat4=mat4x4f float2x2=mat2x2f float3x3=mat3x3f float4x4=mat4x4f \
        sampler2D=texture_2d<f32> texture2D=texture_2d<f32> Texture2D=texture_2d<f32> \
        samplerCube=texture_cube<f32> SamplerState=sampler push_constant=immediate \
        lerp=mix frac=fract rsqrt=inverseSqrt mad=fma dFdx=dpdx dFdy=dpdy ddx=dpdx ddy=dpdy \
        texture=textureSample textureLod=textureSampleLevel texelFetch=textureLoad \
        textureSize=textureDimensions imageLoad=textureLoad imageStore=textureStore \
        barrier=workgroupBarrier bitCount=countOneBits findMSB=firstLeadingBit \
        findLSB=firstTrailingBit floatBitsToUint=bitcast<u32> floatBitsToInt=bitcast<i32> \
        uintBitsToFloat=bitcast<f32> asuint=bitcast<u32> asfloat=bitcast<f32> \
        smoothStep=smoothstep inversesqrt=inverseSqrt roundEven=round";
    NAMES.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// What to do about a name from elsewhere that has no counterpart.
pub fn advice_for(name: &str) -> Option<&'static str> {
    Some(match name {
        "inverse" => {
            "WGSL cannot invert a matrix; do it on the host, or use `transpose` for a rotation"
        }
        "PI" | "M_PI" => "declare it: `const PI = 3.141592653589793;`",
        "mul" => "multiply matrices with `*`",
        "isnan" | "isinf" | "isNan" | "isInf" => {
            "WGSL may assume that floats are finite; test the bits from `bitcast<u32>`"
        }
        "gl_Position" => "return it as `@builtin(position)`",
        "gl_FragColor" => "return it as `@location(0)`",
        "gl_FragCoord" => "take a parameter with `@builtin(position)`",
        _ if name.starts_with("gl_") => {
            "take it as a parameter of the entry point, with `@builtin(…)`"
        }
        _ => return None,
    })
}
