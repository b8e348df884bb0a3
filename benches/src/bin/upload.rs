//! Uploading a million elements through a typed buffer, beside a bytemuck cast into a raw one.

use benchmarks::{PROFILE, best_of, time_row};
use gpu_tests::{Gpu, gpu};
use shader_macro::bytemuck::{self, Zeroable};
use shader_macro::wgpu::Storage;

shader_macro::wgsl! { mod particles {
    struct Dense { position: vec3f, mass: f32, velocity: vec4f }
    struct Gappy { position: vec3f, velocity: vec3f }
    @group(0) @binding(0) var<storage, read_write> dense: array<Dense>;
    @group(0) @binding(1) var<storage, read_write> gappy: array<Gappy>;
    @compute @workgroup_size(1) fn main() { dense[0].position = gappy[0].position; }
} }

use particles::{Dense, Gappy, GappyPadded};

const COUNT: usize = 1_000_000;

fn main() {
    let Gpu { device, queue, .. } = gpu();

    let elements = vec![Dense { mass: 1.0, ..Dense::zeroed() }; COUNT];
    let buffer = Storage::<[Dense]>::zeroed(device, COUNT);
    compare(
        "without padding",
        || buffer.write(queue, &elements),
        buffer.raw(),
        bytemuck::cast_slice(&elements),
    );

    let elements = vec![GappyPadded::from(Gappy { position: [1.0; 3], velocity: [2.0; 3] }); COUNT];
    let buffer = Storage::<[Gappy]>::zeroed(device, COUNT);
    compare(
        "with padding",
        || buffer.write_padded(queue, 0, &elements),
        buffer.raw(),
        bytemuck::cast_slice(&elements),
    );
}

fn compare(kind: &str, typed: impl Fn(), raw: &wgpu::Buffer, bytes: &[u8]) {
    let complete = |upload: &dyn Fn()| {
        upload();
        gpu().submit(|_| {});
        gpu().wait();
    };
    complete(&typed);
    assert!(gpu().read_buffer(raw) == bytes, "the typed upload wrote other bytes");
    let times = best_of(
        30,
        [&mut || complete(&typed), &mut || complete(&|| gpu().queue.write_buffer(raw, 0, bytes))],
    );
    time_row(&format!("Upload against a bytemuck cast, struct {kind}, {PROFILE}"), times, "0.9x");
}
