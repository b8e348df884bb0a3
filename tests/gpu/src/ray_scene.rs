//! An acceleration structure for the tests of ray queries.

use wgpu::util::DeviceExt;
use wgpu::{
    AccelerationStructureFlags as Flags, AccelerationStructureGeometryFlags,
    AccelerationStructureUpdateMode,
};

/// Two instances of a triangle that is not opaque, across the z axis at 2 and 5, and a box at 8 to 9.
/// Instance `n` has the custom data `10 + n` and the mask `1 << n`.
pub fn ray_scene(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::Tlas {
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
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.build_acceleration_structures(&entries, [&scene]);
    queue.submit([encoder.finish()]);
    scene
}
