//! `scaling FOLDER`: how our time grows within each family of files named `FAMILY-SIZE.wgsl`.
//!
//! `scaling FOLDER --fresh` compiles each in a new process, as rustc and `wgslc` do, where all memory
//! has to come from the system. That process is `scaling --once FILE`.

use std::collections::BTreeMap;
use std::process::Command;

use benchmarks::{PROFILE, best_of, compilers, cpu_seconds, duration, inputs, row};

/// Below this, a ratio shows the clock and the caches, not the algorithm.
const SHORTEST_SECONDS: f64 = 20e-6;

const ROUNDS: usize = 7;

struct Sample {
    name: String,
    seconds: f64,
    accepted: bool,
}

fn main() {
    let folder = inputs::argument(1, "a folder of stress inputs");
    if folder == "--once" {
        return time_once(&inputs::argument(2, "a stress input"));
    }
    let is_fresh = std::env::args().any(|argument| argument == "--fresh");
    let mut families = BTreeMap::<String, BTreeMap<u64, Sample>>::new();
    for input in inputs::read_folder(&folder) {
        let name = input.name.trim_end_matches(".wgsl").to_owned();
        let (family, size) = name.rsplit_once('-').expect("the name is FAMILY-SIZE");
        let (family, size) = (family.to_owned(), size.parse().expect("the size is a number"));
        let accepted = compilers::ours(&input.source).is_ok();
        let seconds = match is_fresh {
            true => time_in_new_processes(&format!("{folder}/{}", input.name)),
            false => best_of(ROUNDS, [&mut || drop(compilers::ours(&input.source))])[0],
        };
        families.entry(family).or_default().insert(size, Sample { name, seconds, accepted });
    }

    let mut steps = Vec::new();
    for samples in families.values() {
        for (size, small) in samples {
            // Refusing an input and compiling one are different jobs.
            let large = samples.get(&(size * 10)).filter(|large| large.accepted == small.accepted);
            let large = large.filter(|large| large.seconds >= SHORTEST_SECONDS);
            steps.extend(large.map(|large| (large.seconds / small.seconds, large)));
        }
    }
    steps.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (growth, large) in steps.iter().take(8) {
        eprintln!("{growth:.1}x, {}: {}", duration(large.seconds), large.name);
    }
    let (growth, worst) = steps.first().expect("some sizes are ten times others");
    let place = if is_fresh { "each in a new process" } else { "in one process" };
    let what = format!("Time for ten times the input, worst of {} steps, {place}", steps.len());
    row(&what, format!("`{}`", worst.name), "", format!("{growth:.1}x"), "at most 12x");

    let all = families.values().flat_map(BTreeMap::values);
    let slowest = all.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is an input");
    let ours = format!("{}, `{}`", duration(slowest.seconds), slowest.name);
    row(&format!("The slowest stress input, {PROFILE}, {place}"), ours, "", "", "");
}

fn time_in_new_processes(path: &str) -> f64 {
    let mut command = Command::new(std::env::current_exe().expect("this program is a file"));
    command.args(["--once", path]);
    let mut time = || {
        let output = command.output().expect("this program runs");
        String::from_utf8_lossy(&output.stdout).parse().expect("it prints a time")
    };
    (0..ROUNDS).map(|_| time()).fold(f64::INFINITY, f64::min)
}

fn time_once(path: &str) {
    let source = std::fs::read_to_string(path).expect("the input is readable");
    // Loading the compiler's code would add the same time to both sizes, and flatter their ratio.
    compilers::ours(include_str!("../../shaders/prefix_sum.wgsl")).expect("it is valid");
    print!("{}", cpu_seconds(|| compilers::ours(&source)));
}
