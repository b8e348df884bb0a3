//! The names that wgpu's ray queries predeclare, other than types and functions.

/// The flags, and groups of flags, that limit which others a ray can have.
pub mod ray_flag {
    pub const OPACITY: u16 = 0x1 | 0x2 | 0x40 | 0x80;
    pub const FACING: u16 = 0x10 | 0x20;
    pub const SKIP_TRIANGLES: u16 = 0x100;
    pub const SKIP_AABBS: u16 = 0x200;
}

/// The `u32` constants. The flags have SPIR-V's values.
pub const RAY_CONSTANTS: &[(&str, u16)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1),
    ("RAY_FLAG_FORCE_NO_OPAQUE", 0x2),
    ("RAY_FLAG_TERMINATE_ON_FIRST_HIT", 0x4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    ("RAY_FLAG_CULL_BACK_FACING", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NO_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", ray_flag::SKIP_TRIANGLES),
    ("RAY_FLAG_SKIP_AABBS", ray_flag::SKIP_AABBS),
    ("RAY_QUERY_INTERSECTION_NONE", 0),
    ("RAY_QUERY_INTERSECTION_TRIANGLE", 1),
    ("RAY_QUERY_INTERSECTION_GENERATED", 2),
    ("RAY_QUERY_INTERSECTION_AABB", 3),
];

/// The members of `RayDesc`, and then those of `RayIntersection`.
#[rustfmt::skip]
pub const RAY_MEMBERS: &[&str] = &[
    "flags", "cull_mask", "tmin", "tmax", "origin", "dir",
    "kind", "t", "instance_custom_data", "instance_index", "sbt_record_offset", "geometry_index",
    "primitive_index", "barycentrics", "front_face", "object_to_world", "world_to_object",
];
