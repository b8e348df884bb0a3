//! What the benchmarks share: the two compilers under equal settings, the inputs, clocks and rows.
//!
//! Each program prints rows of the Markdown table that `benches/run.sh` heads, and writes the
//! details behind them to standard error.

pub mod compilers;
pub mod inputs;

use std::fmt::Display;

use rustix::time::{ClockId, clock_gettime};

/// The CPU seconds that all threads of this process spend on `work`. Unlike the time on the wall,
/// this hardly depends on what else the machine is doing.
pub fn cpu_seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let now = || {
        let time = clock_gettime(ClockId::ProcessCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    let start = now();
    drop(std::hint::black_box(work()));
    now() - start
}

/// The least time of each piece of work, less that of reading the clock. They take turns, so that
/// they meet the same disturbances.
pub fn best_of<const N: usize>(rounds: usize, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (mut best, mut clock) = ([f64::INFINITY; N], f64::INFINITY);
    for _ in 0..rounds {
        clock = clock.min(cpu_seconds(|| ()));
        for (best, work) in best.iter_mut().zip(&mut works) {
            *best = best.min(cpu_seconds(work));
        }
    }
    best.map(|seconds| seconds - clock)
}

/// The name of the profile that this program was built in.
pub const PROFILE: &str = if cfg!(debug_assertions) { "opt-level 0" } else { "release" };

/// Prints one row of the table.
pub fn row(what: &str, ours: impl Display, peer: impl Display, ratio: impl Display, target: &str) {
    println!("| {what} | {ours} | {peer} | {ratio} | {target} |");
}

/// Prints a row that compares two times, with how many times as fast we are.
pub fn time_row(what: &str, [ours, peer]: [f64; 2], target: &str) {
    row(what, duration(ours), duration(peer), format!("{:.2}x", peer / ours), target);
}

/// Seconds, in a unit that suits them.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
