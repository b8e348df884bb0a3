use super::*;
use wgpu::util::DeviceExt;
use wgpu::{
    AccelerationStructureFlags as Flags, AccelerationStructureGeometryFlags,
    AccelerationStructureUpdateMode,
};

/// Two instances of a triangle that is not opaque, across the z axis at 2 and 5, and a box at 8 to 9.
fn scene() -> wgpu::Tlas {
    let device = &gpu().device;
    let input = |numbers: &[f32]| {
        let (contents, usage) = (bytemuck::cast_slice(numbers), wgpu::BufferUsages::BLAS_INPUT);
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };
    let corners = input(&[-1.0, -1.0, 0.0, 3.0, -1.0, 0.0, -1.0, 3.0, 0.0]);
    let bounds = input(&[-1.0, -1.0, 0.0, 1.0, 1.0, 1.0]);
    let (flags, update_mode) = (Flags::PREFER_FAST_TRACE, AccelerationStructureUpdateMode::Build);
    let triangle_size = wgpu::BlasTriangleGeometrySizeDescriptor {
        vertex_format: wgpu::VertexFormat::Float32x3,
        vertex_count: 3,
        index_format: None,
        index_count: None,
        flags: AccelerationStructureGeometryFlags::empty(),
    };
    let box_size =
        wgpu::BlasAABBGeometrySizeDescriptor { primitive_count: 1, flags: triangle_size.flags };
    let create = |sizes| {
        device.create_blas(&wgpu::CreateBlasDescriptor { label: None, flags, update_mode }, sizes)
    };
    let triangle = create(wgpu::BlasGeometrySizeDescriptors::Triangles {
        descriptors: vec![triangle_size.clone()],
    });
    let cube =
        create(wgpu::BlasGeometrySizeDescriptors::AABBs { descriptors: vec![box_size.clone()] });
    let mut scene = device.create_tlas(&wgpu::CreateTlasDescriptor {
        label: None,
        max_instances: 3,
        flags,
        update_mode,
    });
    for (index, (shape, z)) in
        [(&triangle, 2.0), (&triangle, 5.0), (&cube, 8.0)].into_iter().enumerate()
    {
        let transform = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, z];
        scene[index] = Some(wgpu::TlasInstance::new(
            shape,
            transform,
            10 + index as u32,
            1 << index,
            0,
            wgpu::AccelerationStructureInstanceFlags::empty(),
        ));
    }
    let triangles = wgpu::BlasGeometries::TriangleGeometries(vec![wgpu::BlasTriangleGeometry {
        size: &triangle_size,
        vertex_buffer: &corners,
        first_vertex: 0,
        vertex_stride: 12,
        index_buffer: None,
        first_index: None,
        transform_buffer: None,
        transform_buffer_offset: None,
    }]);
    let boxes = wgpu::BlasGeometries::AabbGeometries(vec![wgpu::BlasAabbGeometry {
        size: &box_size,
        stride: 24,
        aabb_buffer: &bounds,
        primitive_offset: 0,
    }]);
    let entries = [(&triangle, triangles), (&cube, boxes)]
        .map(|(blas, geometry)| wgpu::BlasBuildEntry { blas, geometry });
    gpu().submit(|encoder| encoder.build_acceleration_structures(&entries, [&scene]));
    scene
}

/// Runs `body` on a query, and gives the kind, distance, custom data, first barycentric coordinate
/// and translation of the intersection `hit`.
#[track_caller]
fn trace(body: &str) -> Vec<f32> {
    let program = program(format!(
        "enable wgpu_ray_query;
        @group(0) @binding(0) var<storage, read_write> out: array<f32, 5>;
        @group(0) @binding(1) var scene: acceleration_structure;
        fn ray(flags: u32, mask: u32) -> RayDesc {{
            return RayDesc(flags, mask, 0.5, 100.0, vec3(0.0), vec3(0.0, 0.0, 1.0));
        }}
        @compute @workgroup_size(1) fn main() {{
            var query: ray_query;
            {body}
            out = array(f32(hit.kind), hit.t, f32(hit.instance_custom_data), hit.barycentrics.x,
                hit.object_to_world[3].z);
        }}"
    ));
    assert_eq!(features(&program), [Feature::RayQuery]);
    run_both(&program.storage(0, 0, &[9f32; 5]).bind(0, 1, Resource::Scene(scene()))).get(0, 0)
}

const COMMITTED: &str = "let hit = rayQueryGetCommittedIntersection(&query);";
const CANDIDATE: &str = "let hit = rayQueryGetCandidateIntersection(&query);";
const MISS: [f32; 5] = [0.0; 5];

fn search(ray: &str, on_candidate: &str) -> Vec<f32> {
    trace(&format!(
        "rayQueryInitialize(&query, scene, {ray});
        while rayQueryProceed(&query) {{ {on_candidate} }}
        {COMMITTED}"
    ))
}

#[test]
fn the_nearest_opaque_triangle_is_hit() {
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE, 3)", ""), [1.0, 2.0, 10.0, 0.25, 2.0]);
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE, 2)", ""), [1.0, 5.0, 11.0, 0.25, 5.0]);
    assert_eq!(search("ray(RAY_FLAG_NONE, 3)", ""), MISS);
}

#[test]
fn the_shader_decides_on_candidates() {
    let confirm = format!("{CANDIDATE} if hit.t > 3 {{ rayQueryConfirmIntersection(&query); }}");
    assert_eq!(search("ray(0, 3)", &confirm), [1.0, 5.0, 11.0, 0.25, 5.0]);
    let generate = "rayQueryGenerateIntersection(&query, 8.5);";
    assert_eq!(search("ray(0, 7)", generate), [2.0, 8.5, 12.0, 0.0, 8.0]);
    let stop = "rayQueryConfirmIntersection(&query); rayQueryTerminate(&query);";
    assert_eq!(search("ray(0, 2)", stop), [1.0, 5.0, 11.0, 0.25, 5.0]);
    let first = format!(
        "rayQueryInitialize(&query, scene, ray(0, 4)); rayQueryProceed(&query); {CANDIDATE}"
    );
    assert_eq!(trace(&first), [3.0, 0.0, 12.0, 0.0, 8.0]);
}

#[test]
fn misuse_finds_nothing() {
    assert_eq!(trace(&format!("rayQueryProceed(&query); {COMMITTED}")), MISS);
    assert_eq!(trace(&format!("rayQueryInitialize(&query, scene, ray(0, 3)); {CANDIDATE}")), MISS);
    assert_eq!(search("ray(RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_CULL_NO_OPAQUE, 3)", ""), MISS);
    assert_eq!(search("RayDesc(1, 3, -1.0, 100.0, vec3(0.0), vec3(0.0, 0.0, 1.0))", ""), MISS);
    assert_eq!(search("ray(0, 4)", "rayQueryConfirmIntersection(&query);"), MISS);
    assert_eq!(search("ray(0, 4)", "rayQueryGenerateIntersection(&query, 200.0);"), MISS);
}
