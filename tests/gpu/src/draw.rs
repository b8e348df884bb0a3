//! Running a program as a vertex and a fragment shader.

use std::ops::Range;

use wgpu::util::DeviceExt;

use crate::route::compilation_options;
use crate::{Bound, Buffers, Program, Route, Texture, gpu};

/// One draw call. The targets are cleared first, and hold the picture afterwards.
#[derive(Clone)]
pub struct Draw<'a> {
    /// The vertex entry point.
    pub vertex: &'a str,
    /// The fragment entry point.
    pub fragment: &'a str,
    /// The colour attachments, by location. Their sample count is the pipeline's.
    pub targets: Vec<&'a Texture>,
    /// What they are cleared to.
    pub clear: wgpu::Color,
    /// How fragments are blended into them.
    pub blend: Option<wgpu::BlendState>,
    /// The depth attachment, which is cleared to 1 and written by every fragment.
    pub depth: Option<&'a Texture>,
    /// The topology and culling.
    pub primitive: wgpu::PrimitiveState,
    /// Vertex buffers, with their contents.
    pub vertex_buffers: Vec<(wgpu::VertexBufferLayout<'a>, &'a [u8])>,
    /// The vertices to draw.
    pub vertices: Range<u32>,
    /// The instances to draw.
    pub instances: Range<u32>,
}

impl<'a> Draw<'a> {
    /// A vertex shader `vs` whose three vertices cover the target.
    pub const FULL_SCREEN: &'static str = "
        @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 0.0, 1.0);
        }";

    /// One triangle, from `vs` and `fs`, into one target.
    pub fn new(target: &'a Texture) -> Self {
        Self {
            vertex: "vs",
            fragment: "fs",
            targets: vec![target],
            clear: wgpu::Color::TRANSPARENT,
            blend: None,
            depth: None,
            primitive: wgpu::PrimitiveState::default(),
            vertex_buffers: Vec::new(),
            vertices: 0..3,
            instances: 0..1,
        }
    }
}

impl Program {
    /// Runs one draw call. The error is that of the compiler, spirv-val or wgpu.
    pub fn draw(&self, route: Route, draw: &Draw) -> Result<Buffers, String> {
        gpu().attempt(|| {
            let bound = Bound::new(self, wgpu::ShaderStages::VERTEX_FRAGMENT);
            bound.draw(&self.render_pipeline(&bound, route, draw)?, draw);
            Ok(bound.read_buffers())
        })
    }

    /// The pipeline for a draw call.
    pub fn render_pipeline(
        &self,
        bound: &Bound,
        route: Route,
        draw: &Draw,
    ) -> Result<wgpu::RenderPipeline, String> {
        let constants = self.wgpu_constants();
        let buffers: Vec<_> =
            draw.vertex_buffers.iter().map(|(layout, _)| Some(layout.clone())).collect();
        let target_state = |target: &&Texture| {
            Some(wgpu::ColorTargetState { blend: draw.blend, ..target.0.format().into() })
        };
        let attachment =
            draw.targets.first().copied().or(draw.depth).ok_or("nothing to draw on")?;
        Ok(gpu().device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&bound.layout),
            vertex: wgpu::VertexState {
                module: &self.shader_module(route, draw.vertex)?,
                entry_point: Some(draw.vertex),
                compilation_options: compilation_options(&constants),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader_module(route, draw.fragment)?,
                entry_point: Some(draw.fragment),
                compilation_options: compilation_options(&constants),
                targets: &draw.targets.iter().map(target_state).collect::<Vec<_>>(),
            }),
            primitive: draw.primitive,
            depth_stencil: draw.depth.map(|depth| wgpu::DepthStencilState {
                format: depth.0.format(),
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: attachment.0.sample_count(),
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        }))
    }
}

impl Bound {
    /// Submits one draw call.
    pub fn draw(&self, pipeline: &wgpu::RenderPipeline, draw: &Draw) {
        let views: Vec<_> = draw.targets.iter().map(|target| target.view()).collect();
        let depth_view = draw.depth.map(Texture::view);
        let colors = views.iter().map(|view| {
            let ops = cleared_to(draw.clear);
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        let depth = depth_view.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(cleared_to(1.0)),
            stencil_ops: None,
        });
        gpu().submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &colors.collect::<Vec<_>>(),
                depth_stencil_attachment: depth,
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            for (index, group) in (0..).zip(&self.groups) {
                pass.set_bind_group(index, group, &[]);
            }
            if !self.immediates.is_empty() {
                pass.set_immediates(0, &self.immediates);
            }
            for (slot, &(_, contents)) in (0..).zip(&draw.vertex_buffers) {
                let usage = wgpu::BufferUsages::VERTEX;
                let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
                pass.set_vertex_buffer(
                    slot,
                    gpu().device.create_buffer_init(&descriptor).slice(..),
                );
            }
            pass.draw(draw.vertices.clone(), draw.instances.clone());
        });
    }
}

fn cleared_to<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
