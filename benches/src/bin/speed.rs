//! `speed FOLDER`: WGSL to SPIR-V beside naga, in one process and in the profile it was built in.
//!
//! `speed FOLDER --profile` only compiles each shader once, with our compiler, for a profiler.

use std::hint::black_box;

use benchmarks::{PROFILE, best_of, compilers, duration, inputs, time_row};

const ROUNDS: usize = if cfg!(debug_assertions) { 5 } else { 25 };
const SLOWEST_SHOWN: usize = 5;

fn main() {
    let folder = inputs::argument(1, "a folder of shaders");
    if std::env::args().any(|argument| argument == "--profile") {
        for input in inputs::read_folder(&folder) {
            black_box(compilers::ours(&input.source).expect("the shader is valid"));
        }
        return;
    }
    let inputs = inputs::comparable(&folder);
    let mut timed: Vec<_> = inputs.iter().map(|input| (input, time_both(&input.source))).collect();
    timed.sort_by(|(_, a), (_, b)| (a[1] / a[0]).total_cmp(&(b[1] / b[0])));
    for (input, [ours, naga]) in timed.iter().take(SLOWEST_SHOWN) {
        let (name, bytes) = (&input.name, input.source.len());
        eprintln!("{:.2}x, {}: {name} ({bytes} bytes)", naga / ours, duration(*ours));
    }

    let total = [0, 1].map(|side| timed.iter().map(|(_, times)| times[side]).sum::<f64>());
    let megabytes = inputs.iter().map(|input| input.source.len()).sum::<usize>() as f64 / 1e6;
    eprintln!("{:.2} MB/s against {:.2} MB/s", megabytes / total[0], megabytes / total[1]);
    let target = if cfg!(debug_assertions) { "8x" } else { "5x" };
    time_row(&format!("WGSL to SPIR-V, {} shaders, {PROFILE}", inputs.len()), total, target);
    time_row(&format!("The worst single shader, {PROFILE}"), timed[0].1, "2x");
    time_row(&format!("An empty shader, {PROFILE}"), time_both(inputs::EMPTY), "");
}

fn time_both(source: &str) -> [f64; 2] {
    let mut ours = || drop(black_box(compilers::ours(black_box(source))));
    let mut naga = || drop(black_box(compilers::naga(black_box(source))));
    best_of(ROUNDS, [&mut ours, &mut naga])
}
