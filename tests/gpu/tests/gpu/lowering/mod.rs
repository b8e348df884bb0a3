//! What operators, memory and control flow compute. Expected values follow from the specification.

mod arithmetic;
mod bounds;
mod control;
mod counted_loops;
mod layout;
mod overrides;
mod pointers;
mod random_layouts;
mod zeroing;

use gpu_tests::Program;
use shader_core::SpirvVersion;

/// A shader whose `main` runs `body`. `put(x)` appends to the results, and `n(x)` hides a value
/// from the compiler.
fn program(declarations: &str, body: &str) -> Program {
    let source = format!(
        "enable f16;
        @group(0) @binding(0) var<storage, read_write> out: array<i32>;
        @group(0) @binding(1) var<storage> zero: i32;
        fn put(value: i32) {{ out[0]++; out[out[0]] = value; }}
        fn n(value: i32) -> i32 {{ return value + zero; }}
        {declarations}
        @compute @workgroup_size(1) fn main() {{ {body} }}"
    );
    Program::new(source).storage(0, 0, &[0; 256]).read_only(0, 1, &[0])
}

/// The values that were `put`.
#[track_caller]
fn results(program: &Program) -> Vec<i32> {
    let out = program.run::<i32>();
    out[1..=out[0] as usize].to_vec()
}

/// The program in the forms that are lowered differently.
fn variants(program: &Program) -> [Program; 2] {
    let newest = program.clone().configure(|options| {
        options.spirv.version = SpirvVersion::V1_6;
        options.spirv.debug_names = true;
    });
    [program.clone(), newest]
}

#[track_caller]
fn check_program(program: &Program, expected: &[i32]) {
    for variant in variants(program) {
        assert_eq!(results(&variant), expected);
    }
}

#[track_caller]
fn check(declarations: &str, body: &str, expected: &[i32]) {
    check_program(&program(declarations, body), expected);
}
