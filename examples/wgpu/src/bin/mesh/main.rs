//! Draws three linked, textured rings with a depth buffer, and writes mesh.png.
//!
//! It shows an indexed mesh, a packed vertex format, a texture with a sampler, and a dynamic offset for each object.

use mesh::{Object, Vertex};
use shader_macro::wgpu::{DynamicUniform, Indices, RenderPipeline, RenderState, Vertices};
use std::f32::consts::TAU;
use wgpu::util::DeviceExt;
use wgpu_examples::Canvas;

shader_macro::wgsl! {
    #[format(Vertex.uv = Unorm16x2)]
    #[dynamic_offset(object)]
    mod mesh = "mesh.wgsl";
}

const OBJECTS: [Object; 3] = [
    Object { center: [-1.3, 0.5, -8.0], angles: [-0.5, 0.2], tint: [1.0, 0.25, 0.15] },
    Object { center: [0.0, 0.0, -8.0], angles: [1.05, 0.0], tint: [1.0, 0.8, 0.2] },
    Object { center: [1.3, -0.5, -8.0], angles: [-0.5, -0.2], tint: [0.2, 0.5, 1.0] },
];

fn main() -> wgpu_examples::Result {
    let (device, queue) = wgpu_examples::open_device(mesh::requirements())?;

    let (vertices, indices) = ring(64, 24);
    let vertices = Vertices::new(&device, &vertices);
    let indices = Indices::new(&device, &indices);
    let linear = wgpu::FilterMode::Linear;
    let sampler =
        wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
    let material = mesh::Group0 {
        pattern: &checkerboard(&device, &queue),
        pattern_sampler: &device.create_sampler(&sampler),
    }
    .create(&device);
    let objects = mesh::Group1 { object: &DynamicUniform::new(&device, &OBJECTS) }.create(&device);

    let state = RenderState {
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: Canvas::DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        ..Default::default()
    };
    let targets = [Some(Canvas::COLOR.into())];
    let pipeline =
        RenderPipeline::new(&device, mesh::project::stage(), mesh::shade::stage(targets), state)?;

    let canvas = Canvas::new(&device);
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = canvas.begin(&mut encoder, true);
    for index in 0..OBJECTS.len() as u32 {
        let buffers = mesh::project::Buffers { vertex: &vertices };
        pipeline.bind(&mut pass, (&material, objects.at([index])), buffers).draw_indexed(
            &indices,
            0,
            0..1,
        );
    }
    drop(pass);
    queue.submit([encoder.finish()]);
    canvas.save(&device, &queue, "mesh.png")
}

/// A torus around the z axis, as a grid of `around` by `across` quads.
fn ring(around: u16, across: u16) -> (Vec<Vertex>, Vec<u16>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for row in 0..=around {
        for column in 0..=across {
            let uv = [f32::from(row) / f32::from(around), f32::from(column) / f32::from(across)];
            let [(sin_u, cos_u), (sin_v, cos_v)] = uv.map(|turn| (turn * TAU).sin_cos());
            let normal = [cos_u * cos_v, sin_u * cos_v, sin_v];
            let position = [cos_u + 0.27 * normal[0], sin_u + 0.27 * normal[1], 0.27 * normal[2]];
            vertices.push(Vertex { position, normal, uv: uv.map(|part| (part * 65535.0) as u16) });
            if row < around && column < across {
                let (here, next) = (row * (across + 1) + column, (row + 1) * (across + 1) + column);
                indices.extend([here, next, next + 1, here, next + 1, here + 1]);
            }
        }
    }
    (vertices, indices)
}

fn checkerboard(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    const SIZE: u32 = 192;
    let is_light = |texel: u32| (texel % SIZE / 8 + texel / SIZE / 24).is_multiple_of(2);
    let texels: Vec<u8> =
        (0..SIZE * SIZE).flat_map(|texel| [if is_light(texel) { 255 } else { 130 }; 4]).collect();
    let descriptor =
        wgpu_examples::square_texture(SIZE, Canvas::COLOR, wgpu::TextureUsages::TEXTURE_BINDING);
    device
        .create_texture_with_data(queue, &descriptor, Default::default(), &texels)
        .create_view(&Default::default())
}
