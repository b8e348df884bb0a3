//! Runs a compute shader on generated structs, and checks the result. On Vulkan the driver gets our SPIR-V.

use shader_macro::wgpu::{Storage, Uniform};

shader_macro::wgsl! { mod fall = "fall.wgsl"; }

fn main() -> wgpu_examples::Result {
    let (device, queue) = wgpu_examples::open_device(fall::requirements())?;

    let start: Vec<fall::Body> = (0..1000)
        .map(|index| fall::Body {
            position: [index as f32, 100.0, 0.0],
            velocity: [2.0, 0.0, 0.0],
            steps: 0,
        })
        .collect();
    let bodies = Storage::new(&device, &start[..]);
    let world = Uniform::new(&device, &fall::World { gravity: [0.0, -8.0, 0.0], dt: 0.5 });
    let group = fall::Group0 { world: &world, bodies: &bodies }.create(&device);

    let advance = fall::advance::pipeline(&device, fall::Overrides { threads: Some(128) })?;
    println!("route: {:?}, workgroup size: {:?}", advance.route(), advance.workgroup_size());

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    advance.bind(&mut pass, &group).dispatch_threads([start.len() as u32, 1, 1]);
    drop(pass);
    queue.submit([encoder.finish()]);

    let end = bodies.read(&device, &queue)?;
    for (before, after) in start.iter().zip(&end) {
        let position = [before.position[0] + 1.0, 98.0, 0.0];
        assert_eq!(*after, fall::Body { position, velocity: [2.0, -4.0, 0.0], steps: 1 });
    }
    println!("all {} bodies are where they should be", end.len());
    Ok(())
}
