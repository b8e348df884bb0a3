//! Random well-typed compute programs, checked against two independent opinions: constant
//! evaluation against the driver, and our SPIR-V against wgpu's.
//!
//! `RANDOM_SEEDS=FIRST..END` replaces the quick batch. A failure prints its seed and its program.

mod expression;
mod generator;
mod statement;

use std::ops::Range;

use gpu_tests::{Program, Route};
use test_support::Random;

use generator::{Generator, Kind, Type};

const QUICK_BATCH: Range<u64> = 0..300;
const EXPRESSIONS_PER_PROGRAM: usize = 24;

/// The uniform `zero` hides a value from every compiler's constant folding.
const PRELUDE: &str = "@group(0) @binding(1) var<uniform> zero: u32;\n";

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("RANDOM_SEEDS") else { return QUICK_BATCH };
    let (first, end) = range.split_once("..").expect("RANDOM_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs every seed, so that one failure does not hide the others.
fn for_each_seed(mut check: impl FnMut(u64) -> Result<(), String>) {
    let failed =
        seeds().filter(|&seed| check(seed).map_err(|why| println!("seed {seed}: {why}")).is_err());
    assert_eq!(failed.collect::<Vec<_>>(), [0; 0], "these seeds failed");
}

fn run(source: &str, route: Route, contents: &[u32]) -> Result<Vec<u32>, String> {
    let program = Program::new(source).storage(0, 0, contents).uniform(0, 1, &[0u32]);
    match program.dispatch(route, "main", [1; 3]) {
        Ok(buffers) => Ok(buffers.get(0, 0)),
        Err(error) => Err(format!("{route:?}: {error}\n{source}")),
    }
}

#[test]
fn programs_compute_what_wgpu_computes() {
    for_each_seed(|seed| {
        let [source, peer_source] = [false, true].map(|copy_parts| {
            let mut generator = Generator::new(seed);
            generator.copy_parts = copy_parts;
            PRELUDE.to_owned() + &generator.program()
        });
        let mut random = Random::new(seed);
        let contents: Vec<u32> = (0..2048).map(|_| random.next_u32()).collect();
        let ours = run(&source, Route::Substituted, &contents)?;
        let theirs = run(&peer_source, Route::Wgpu, &contents)?;
        assert_ne!(ours[0], contents[0], "every program stores its hash");
        // Only the hash is compared, which covers all of `data`: naga overwrites padding.
        if ours[0] == theirs[0] { Ok(()) } else { Err(format!("the results differ\n{source}")) }
    });
}

#[test]
fn constant_evaluation_agrees_with_the_driver() {
    let mut compared = 0;
    for_each_seed(|seed| {
        let mut random = Random::new(seed);
        let twins = (0..EXPRESSIONS_PER_PROGRAM).map(|_| constant_and_twin(random.next_u64()));
        // Division by zero and the like are errors in a constant, and have results at run time.
        let is_valid = |constant: &str| {
            shader_core::check(&format!("const c = {constant};"), &Default::default()).is_ok()
        };
        let twins: Vec<_> = twins.filter(|[constant, _]| is_valid(constant)).collect();
        compared += twins.len();

        let mut source =
            format!("{PRELUDE}@group(0) @binding(0) var<storage, read_write> out: array<vec2u>;\n");
        source += "@compute @workgroup_size(1) fn main() {\n";
        for (index, [constant, twin]) in twins.iter().enumerate() {
            source += &format!("{{ const c = {constant};\n  out[{index}] = vec2(c, {twin}); }}\n");
        }
        let out =
            run(&(source + "}"), Route::Substituted, &[0, 1].repeat(EXPRESSIONS_PER_PROGRAM))?;
        match twins.iter().zip(out.chunks(2)).find(|(_, pair)| pair[0] != pair[1]) {
            Some(([constant, _], pair)) => {
                Err(format!("{constant} is {}, but {} at run time", pair[0], pair[1]))
            }
            None => Ok(()),
        }
    });
    let generated = seeds().count() * EXPRESSIONS_PER_PROGRAM;
    assert!(compared * 2 > generated, "only {compared} of {generated} constants were accepted");
}

/// One expression twice: over literals, and over the same values known only at run time.
fn constant_and_twin(seed: u64) -> [String; 2] {
    [true, false].map(|constant| {
        let mut generator = Generator::new(seed);
        generator.constant = constant;
        generator.expression(&Type::Scalar(Kind::U32), 3)
    })
}
