use shader_macro::wgpu::{Storage, Uniform};

shader_macro::wgsl! {
    #[dynamic_offset(object)]
    mod sim {
        struct Frame { dt: f32 }
        struct Particle { position: vec3f }
        var<immediate> seed: u32;
        @group(0) @binding(0) var<uniform> frame: Frame;
        @group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
        @group(0) @binding(2) var<storage> weights: array<f32>;
        @group(2) @binding(0) var<uniform> object: u32;
        @compute @workgroup_size(1) fn step() { particles[object].position.x = frame.dt * weights[seed]; }
    }
}

fn swapped_buffers(frame: &Uniform<sim::Frame>, particles: &Storage<[sim::Particle]>, weights: &Storage<[f32]>) {
    let _ = sim::Group0 { frame, particles: weights, weights: particles };
}

fn wrong_usage(frame: &Storage<sim::Frame>, particles: &Storage<[sim::Particle]>, weights: &Storage<[f32]>) {
    let _ = sim::Group0 { frame, particles, weights };
}

fn wrong_content(queue: &wgpu::Queue, frame: &Uniform<sim::Frame>) {
    frame.write(queue, &[0_u8; 4]);
}

fn missing_group(pass: &mut wgpu::ComputePass<'_>, step: &sim::step::Pipeline, first: &sim::BindGroup0) {
    let _ = step.bind(pass, first);
}

fn missing_offset(pass: &mut wgpu::ComputePass<'_>, step: &sim::step::Pipeline, groups: (&sim::BindGroup0, &sim::BindGroup2)) {
    let _ = step.bind(pass, groups);
}

fn missing_immediates(pass: &mut wgpu::ComputePass<'_>, step: &sim::step::Pipeline, a: &sim::BindGroup0, b: &sim::BindGroup2) {
    step.bind(pass, (a, b.at([0]))).dispatch_threads([1, 1, 1]);
}

fn raw_pipeline_without_immediates(pass: &mut wgpu::ComputePass<'_>, step: &sim::step::Pipeline) {
    pass.set_pipeline(step.raw());
}

fn main() {}
