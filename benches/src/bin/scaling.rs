//! `scaling FOLDER`: how our time grows within each family of files named `FAMILY-SIZE.wgsl`.

use std::collections::BTreeMap;

use benchmarks::{PROFILE, best_of, compilers, duration, inputs, row};

/// Below this, a ratio shows the clock and the caches, not the algorithm.
const SHORTEST_SECONDS: f64 = 20e-6;

struct Sample {
    name: String,
    seconds: f64,
    accepted: bool,
}

fn main() {
    let mut families = BTreeMap::<String, BTreeMap<u64, Sample>>::new();
    for input in inputs::read_folder(&inputs::argument(1, "a folder of stress inputs")) {
        let name = input.name.trim_end_matches(".wgsl").to_owned();
        let (family, size) = name.rsplit_once('-').expect("the name is FAMILY-SIZE");
        let (family, size) = (family.to_owned(), size.parse().expect("the size is a number"));
        let mut accepted = false;
        let [seconds] = best_of(5, [&mut || accepted = compilers::ours(&input.source).is_ok()]);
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
    let what = format!("Time for ten times the input, worst of {} steps, {PROFILE}", steps.len());
    row(&what, format!("`{}`", worst.name), "", format!("{growth:.1}x"), "at most 12x");

    let all = families.values().flat_map(BTreeMap::values);
    let slowest = all.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is an input");
    let ours = format!("{}, `{}`", duration(slowest.seconds), slowest.name);
    row(&format!("The slowest stress input, {PROFILE}"), ours, "", "", "");
}
