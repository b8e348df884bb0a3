//! `memory FOLDER BIG_SHADER`: allocations, output size and peak heap, beside naga.
//!
//! It is a program of its own because counting would slow the side that allocates more.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use benchmarks::{compilers, inputs, row};

static CALLS: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        count_allocation(new_size);
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

fn count_allocation(size: usize) {
    CALLS.fetch_add(1, Relaxed);
    PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(size, Relaxed) + size, Relaxed);
}

struct Usage {
    calls: usize,
    peak_bytes: usize,
    output_bytes: usize,
}

/// `compile` returns the number of words that it wrote.
fn measure(compile: impl FnOnce() -> usize) -> Usage {
    let (calls, live) = (CALLS.load(Relaxed), LIVE_BYTES.load(Relaxed));
    PEAK_BYTES.store(live, Relaxed);
    let output_bytes = compile() * 4;
    Usage {
        calls: CALLS.load(Relaxed) - calls,
        peak_bytes: PEAK_BYTES.load(Relaxed) - live,
        output_bytes,
    }
}

fn measure_both(source: &str) -> [Usage; 2] {
    [
        measure(|| compilers::ours(source).expect("we compile it").spirv().len()),
        measure(|| compilers::naga(source).expect("naga compiles it").len()),
    ]
}

fn share_row(what: &str, [ours, naga]: [f64; 2], unit: &str, target: &str) {
    let share = format!("{:.2} of it", ours / naga);
    row(what, format!("{ours:.1}{unit}"), format!("{naga:.1}{unit}"), share, target);
}

fn main() {
    let inputs = inputs::comparable(&inputs::argument(1, "a folder of shaders"));
    let kilobytes = inputs.iter().map(|input| input.source.len()).sum::<usize>() as f64 / 1e3;
    let usages: Vec<_> = inputs.iter().map(|input| measure_both(&input.source)).collect();
    let total = |of: fn(&Usage) -> usize, per: f64| {
        [0, 1].map(|side| usages.iter().map(|both| of(&both[side])).sum::<usize>() as f64 / per)
    };
    share_row(
        "Allocations per KB of source",
        total(|usage| usage.calls, kilobytes),
        "",
        "at most 20",
    );
    let fixed = measure_both(inputs::EMPTY).map(|usage| usage.calls as f64);
    share_row("Allocations for an empty shader", fixed, "", "");
    share_row("SPIR-V size", total(|usage| usage.output_bytes, 1e3), " KB", "at most 0.9 of it");

    let big = std::fs::read_to_string(inputs::argument(2, "a big shader")).expect("it is readable");
    let peaks = measure_both(&big).map(|usage| usage.peak_bytes as f64 / 1e6);
    share_row(
        &format!("Peak heap on a {:.0} MB shader", big.len() as f64 / 1e6),
        peaks,
        " MB",
        "at most 0.5 of it",
    );
}
