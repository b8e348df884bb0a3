//! Random stores to workgroup memory, which may or may not make its zeroing needless.

use gpu_tests::{Program, Route};
use test_support::Random;
use test_support::spirv::disassemble;

const INDICES: [&str; 10] = [
    "lane",
    "id.x",
    "id.y",
    "id.x + 4 * id.y",
    "2 * lane",
    "lane * 2 + 1",
    "lane + 8",
    "i32(twice)",
    "1",
    "lane - 1",
];

fn statement(random: &mut Random, dimensions: usize) -> String {
    let indices = (0..dimensions).map(|_| format!("[{}]", random.pick(&INDICES)));
    let store = format!("cells{} = 0;", indices.collect::<String>());
    match random.below(8) {
        0 => format!("if lane > 0 {{ {store} }}"),
        1 => format!("if lane > 2 {{ {store} }} else {{ {store} }}"),
        2 => format!("if lane > 2 {{ {store} }} else {{ {} }}", statement(random, dimensions)),
        _ => store,
    }
}

/// Every store writes 0, and each workgroup leaves ones behind for the next on its core.
fn shader(random: &mut Random) -> String {
    let (ty, count, element) = *random.pick(&[
        ("array<u32, 8>", 8, "[i]"),
        ("array<u32, 4>", 4, "[i]"),
        ("array<u32, 16>", 16, "[i]"),
        ("array<array<u32, 4>, 2>", 8, "[i / 4][i % 4]"),
    ]);
    let dimensions = element.matches('[').count();
    let stores: String = (0..=random.below(4)).map(|_| statement(random, dimensions)).collect();
    format!(
        "@group(0) @binding(0) var<storage, read_write> seen: atomic<u32>;
        var<workgroup> cells: {ty};
        @compute @workgroup_size(4, 2)
        fn main(@builtin(local_invocation_index) lane: u32, @builtin(local_invocation_id) id: vec3u) {{
            let twice = lane + lane;
            {stores}
            workgroupBarrier();
            for (var i = 0; i < {count} && lane == 0; i++) {{ atomicOr(&seen, cells{element}); cells{element} = 1; }}
        }}"
    )
}

#[test]
fn what_an_earlier_workgroup_left_is_never_seen() {
    let (mut unzeroed, mut exposed) = (0, 0);
    for seed in 0..400 {
        let program = Program::new(shader(&mut Random::new(seed))).storage(0, 0, &[0u32]);
        let seen = |program: &Program| {
            program.dispatch(Route::Substituted, "main", [64, 1, 1]).unwrap().get::<u32>(0, 0)[0]
        };
        let text = disassemble(&program.words(false, "main").unwrap());
        if text.matches("OpControlBarrier").count() == 1 {
            assert_eq!(seen(&program), 0, "seed {seed}");
            unzeroed += 1;
        } else if seed < 10 {
            exposed |= seen(&program.configure(|it| it.spirv.safety.zero_workgroup_memory = false));
        }
    }
    assert!(unzeroed >= 20 && exposed > 0, "{unzeroed} were not zeroed; the others saw {exposed}");
}
