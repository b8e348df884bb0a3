//! `i64`, `u64` and `f64`, against constant evaluation, wgpu and known values.

use super::*;
use test_support::Random;

const CASES: usize = 24;

/// Each operand is `a`, `b` or the small `u32`s `m` and `n`; `T` is the type.
#[rustfmt::skip]
const OPERATIONS: &[&str] = &[
    "a + b", "a - b", "a * b", "a / (b | 2)", "a % (b | 2)", "a & b", "a ^ b", "~a", "a >> m",
    "(a & 1) << (m % 63)", "min(a, b)", "max(a, b)", "abs(a)", "select(a, b, a < b)",
    "clamp(a, min(b, 9), max(b, 9))", "dot(vec2(a, b), vec2(b, 3))", "T(i32(a))", "T(u32(a))",
    "T(bool(a))", "T(f64(a >> 12))", "T(f32(a >> 41) * 1e30)",
];

/// naga refuses these, or writes 64-bit instructions that Vulkan does not allow.
#[rustfmt::skip]
const BIT_FUNCTIONS: &[&str] = &[
    "countOneBits(a)", "countLeadingZeros(a)", "countTrailingZeros(a)", "firstLeadingBit(a)",
    "firstTrailingBit(a)", "reverseBits(vec2(a, b)).y", "extractBits(a, m, n)",
    "extractBits(vec2(a, b), 0, m + 1).y", "insertBits(a, b, m, n)",
    "insertBits(vec3(a), vec3(b), 0, m + 1).z", "bitcast<T>(bitcast<vec2u>(a).yx)",
];

/// A program that computes each expression on operands from a buffer, and then on constants.
fn twice(ty: &str, expressions: &[&str], seed: u64) -> Program {
    let mut random = Random::new(seed);
    let mut bits = || {
        let value = random.next_u64() >> random.below(64) << random.below(40);
        *random.pick(&[value, !value, 0, u64::MAX, value | 1 << 63, value >> 1])
    };
    let (mut operands, mut constants) = (Vec::new(), String::new());
    let block = |target: &str| -> String {
        let line =
            |(index, text)| format!("out[{target} * {} + {index}] = {text};\n", expressions.len());
        expressions.iter().enumerate().map(line).collect()
    };
    for case in 0..CASES {
        let (a, b, m) = (bits(), bits(), bits() % 64);
        let n = bits() % (65 - m);
        operands.extend([a, b, m, n]);
        constants += &format!(
            "{{ const a = T({a}lu); const b = T({b}lu); const m = {m}u; const n = {n}u;\n{} }}\n",
            block(&(CASES + case).to_string())
        );
    }
    let body = block("i");
    program(format!(
        "enable wgpu_f64;
        alias T = {ty};
        @group(0) @binding(0) var<storage, read_write> out: array<T>;
        @group(0) @binding(1) var<storage> operands: array<vec4<T>>;
        @compute @workgroup_size({CASES}) fn main(@builtin(local_invocation_index) i: u32) {{
            if i == 0 {{ fold(); }}
            let a = operands[i].x; let b = operands[i].y;
            let m = u32(operands[i].z); let n = u32(operands[i].w);
            {body}
        }}
        fn fold() {{ {constants} }}"
    ))
    .storage(0, 0, &vec![0u64; 2 * CASES * expressions.len()])
    .read_only(0, 1, &operands)
}

fn assert_same(ty: &str, expressions: &[&str], ours: &[u64], expected: &[u64]) {
    assert_eq!(ours.len(), expected.len());
    for (index, pair) in ours.iter().zip(expected).enumerate() {
        assert_eq!(pair.0, pair.1, "{ty}: {}", expressions[index % expressions.len()]);
    }
}

#[test]
fn integers_agree_with_constant_evaluation() {
    let expressions = [OPERATIONS, BIT_FUNCTIONS].concat();
    for (seed, ty) in [(1, "i64"), (2, "u64")] {
        let program = twice(ty, &expressions, seed);
        let results = run_ours(&program).get::<u64>(0, 0);
        let (computed, folded) = results.split_at(results.len() / 2);
        assert_same(ty, &expressions, computed, folded);
    }
}

#[test]
fn integers_agree_with_wgpu() {
    for (seed, ty) in [(3, "i64"), (4, "u64")] {
        let program = twice(ty, OPERATIONS, seed);
        assert_eq!(features(&program), [Feature::F64, Feature::Int64]);
        let ours = run_ours(&program).get::<u64>(0, 0);
        let theirs =
            as_printed(&program).dispatch(Route::Wgpu, "main", [1; 3]).unwrap().get::<u64>(0, 0);
        assert_same(ty, OPERATIONS, &ours, &theirs);
    }
}

#[test]
fn what_has_no_result_is_defined() {
    let program = program(
        "@group(0) @binding(0) var<storage, read_write> v: array<i64, 6>;
        @compute @workgroup_size(1) fn main() {
            let least = v[0]; let zero = v[1]; let past = u32(v[2]);
            v = array(least / (zero - 1), least / zero, least % zero, 1li << past,
                extractBits(least, past, past), insertBits(zero, -1, 62, past));
        }",
    );
    let results = run_ours(&program.storage(0, 0, &[i64::MIN, 0, 97, 0, 0, 0]));
    assert_eq!(results.get::<i64>(0, 0), [i64::MIN, i64::MIN, 0, 1 << 33, 0, -1 << 62]);
}

#[test]
fn doubles_keep_their_precision_and_layout() {
    let program = program(
        "enable wgpu_f64;
        struct Input { small: f32, x: f64, v: vec3<f64>, m: mat2x2<f64> }
        @group(0) @binding(0) var<storage, read_write> out: array<f64, 8>;
        @group(0) @binding(1) var<storage> input: Input;
        @compute @workgroup_size(1) fn main() {
            let x = input.x;
            out = array(x + 1e-12lf, sqrt(x * x), dot(input.v, input.v), (input.m * input.v.xy).y,
                floor(x * 2.5), mix(x, 3.0lf, 0.5lf), f64(input.small) - x, clamp(x, 2.0lf, 4.0lf));
        }",
    );
    let small = f64::from_bits(0.5f32.to_bits().into());
    let input = [small, 1.0, 0.0, 0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0, 4.0];
    let results = run_both(&program.storage(0, 0, &[0f64; 8]).read_only(0, 1, &input));
    assert_eq!(results.get::<f64>(0, 0), [1.0 + 1e-12, 1.0, 14.0, 10.0, 2.0, 2.0, -0.5, 2.0]);
}

#[test]
fn tight_uniforms_views_and_overrides() {
    let program = program(
        "@group(0) @binding(0) var<storage, read_write> out: buffer;
        @group(0) @binding(1) var<uniform> tight: array<u64, 4>;
        override scale: u64 = 1;
        override wide = scale << 33;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            bufferView<array<vec2<u64>>>(&out, 0)[i] = vec2(tight[i], wide);
        }",
    );
    let program = program.storage(0, 0, &[0u64; 8]).uniform(0, 1, &[1u64 << 40, 2, 3, u64::MAX]);
    let wide = 3 << 33;
    assert_eq!(
        program.constant("scale", 3.0).run::<u64>(),
        [1 << 40, wide, 2, wide, 3, wide, u64::MAX, wide]
    );
}

#[test]
fn atomics() {
    let source = |body: &str| {
        program(format!(
            "@group(0) @binding(0) var<storage, read_write> cells: array<atomic<i64>, 4>;
        var<workgroup> total: atomic<u64>;
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {{
            atomicMin(&cells[0], -(i64(i) << 40));
            {body}
        }}"
        ))
    };
    assert_eq!(features(&source("")), [Feature::Int64, Feature::Int64AtomicMinMax]);
    assert!(features(&source("_ = atomicMax(&cells[1], 1);")).contains(&Feature::Int64Atomics));
    let program = source(
        "atomicAdd(&total, 1lu << 31);
        atomicOr(&cells[1], 1li << (32 + i));
        workgroupBarrier();
        if i == 0 {
            atomicStore(&cells[2], i64(atomicLoad(&total)));
            atomicCompareExchangeWeak(&cells[3], 5li, 1li << 50);
        }",
    );
    let cells = run_both(&program.storage(0, 0, &[0i64, 0, 0, 5]));
    assert_eq!(cells.get::<i64>(0, 0), [-7 << 40, 0xff << 32, 1 << 34, 1 << 50]);
}
