use shader_macro::wgpu::{RenderPipeline, Vertices};

shader_macro::wgsl! {
    #[instance(Instance)]
    mod mesh {
        struct Vertex { @location(0) position: vec4f }
        struct Instance { @location(1) offset: vec4f }
        struct Out { @builtin(position) position: vec4f, @location(0) uv: vec2f }
        @vertex fn place(vertex: Vertex, instance: Instance) -> Out { return Out(vertex.position + instance.offset, vec2(0)); }
    }
}

shader_macro::wgsl! { mod paint {
    @fragment fn fits(@location(0) uv: vec2f) -> @location(0) vec4f { return uv.xyxy; }
    @fragment fn missing(@location(1) color: vec4f) -> @location(0) vec4f { return color; }
    @fragment fn other_type(@location(0) color: vec4f) -> @location(0) vec4f { return color; }
    @fragment fn other_interpolation(@location(0) @interpolate(flat) uv: vec2f) -> @location(0) vec4f { return uv.xyxy; }
} }

fn swapped_slots(vertices: &Vertices<mesh::Vertex>, instances: &Vertices<mesh::Instance>) {
    let _ = mesh::place::Buffers { vertex: instances, instance: vertices };
}

fn stages_that_do_not_link(device: &wgpu::Device) {
    let _ = RenderPipeline::new(device, mesh::place::stage(), paint::fits::stage([None]), Default::default());
    let _ = RenderPipeline::new(device, mesh::place::stage(), paint::missing::stage([None]), Default::default());
    let _ = RenderPipeline::new(device, mesh::place::stage(), paint::other_type::stage([None]), Default::default());
    let _ = RenderPipeline::new(device, mesh::place::stage(), paint::other_interpolation::stage([None]), Default::default());
}

fn too_many_targets() {
    let _ = paint::fits::stage([None, None]);
}

fn main() {}
