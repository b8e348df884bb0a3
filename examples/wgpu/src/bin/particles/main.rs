//! Winds two arms of stars into a galaxy with a compute shader, draws them as instances, and writes particles.png.
//!
//! Both shaders include common.wgsl, so there is one `Particle`, one `Frame` and one bind group for the frame.

use gpu::{Frame, Particle, draw, sim};
use shader_macro::wgpu::{RenderPipeline, RenderState, Storage, Uniform};
use wgpu_examples::Canvas;

shader_macro::wgsl! {
    mod gpu {
        include "common.wgsl";
        mod sim = "sim.wgsl";
        #[instance(Particle)]
        mod draw = "draw.wgsl";
    }
}

const COUNT: u32 = 20_000;
const SPEED: f32 = 0.5;

fn main() -> wgpu_examples::Result {
    let (device, queue) = wgpu_examples::open_device(gpu::requirements())?;

    let tilted = [[0.95, 0.25, 0.0], [-0.2, 0.7, 0.0], [0.0, 0.7, 0.0]];
    let frame = Uniform::new(&device, &Frame { view: tilted, dt: 0.02 });
    let particles = Storage::new(&device, &(0..COUNT).map(star).collect::<Vec<_>>()[..]);
    let frame_group = gpu::Group0 { frame: &frame }.create(&device);
    let particle_group = sim::Group1 { particles: &particles }.create(&device);

    let step = sim::step::pipeline(&device, sim::Overrides { pull: SPEED * SPEED })?;
    let add = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        ..wgpu::BlendComponent::REPLACE
    };
    let blend = Some(wgpu::BlendState { color: add, alpha: add });
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let sprites = RenderPipeline::new(
        &device,
        draw::place::stage(),
        draw::glow::stage([Some(wgpu::ColorTargetState { blend, ..Canvas::COLOR.into() })]),
        RenderState {
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            ..Default::default()
        },
    )?;

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    let mut simulation = step.bind(&mut pass, (&frame_group, &particle_group));
    for _ in 0..150 {
        simulation.dispatch_threads([COUNT, 1, 1]);
    }
    drop(pass);

    let canvas = Canvas::new(&device);
    let mut pass = canvas.begin(&mut encoder, false);
    sprites
        .bind(&mut pass, &frame_group, draw::place::Buffers { particle: &particles })
        .draw(0..4, 0..COUNT);
    drop(pass);
    queue.submit([encoder.finish()]);
    canvas.save(&device, &queue, "particles.png")
}

/// A star on a circular orbit, near one of two straight arms.
fn star(index: u32) -> Particle {
    let spread = |irrational: f64| (f64::from(index) * irrational).fract() as f32;
    let radius = 0.03 + 0.9 * spread(0.754_877_666);
    let angle =
        (index % 2) as f32 * std::f32::consts::PI + (2.0 * spread(0.569_840_291) - 1.0).powi(3);
    let (sin, cos) = angle.sin_cos();
    Particle {
        position: [radius * cos, radius * sin, 0.04 * (spread(0.367_879_441) - 0.5)],
        velocity: [-SPEED * sin, SPEED * cos, 0.0],
        size: 0.005 + 0.01 * spread(0.259_921_05).powi(4),
    }
}
