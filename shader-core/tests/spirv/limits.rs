//! Shaders at and past the limits of SPIR-V, and small ones that could expand without end.

use super::valid_words;
use shader_core::Options;
use spirv::Op;
use test_support::spirv::instructions;

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn with_main(declarations: &str, body: &str) -> String {
    format!(
        "var<private> a: u32; {declarations} @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

#[track_caller]
fn assert_refused(source: &str, cause: &str) {
    let module = shader_core::check(source, &Options::default()).unwrap();
    let error = module.compile(&Options::default()).expect_err("past a limit");
    let message = &error.iter().next().expect("an error").message;
    assert!(message.contains(cause) && message.contains("limit"), "{message}");
}

/// How deep control flow nests. spirv-val would tell, but takes a minute on a module this deep.
fn nesting_depth(words: &[u32]) -> usize {
    let (mut open, mut depth) = (Vec::new(), 0);
    for instruction in instructions(words) {
        match Op::from_u32(instruction[0] & 0xFFFF) {
            Some(Op::SelectionMerge | Op::LoopMerge) => open.push(instruction[1]),
            Some(Op::Label) if open.last() == Some(&instruction[1]) => drop(open.pop()),
            _ => {}
        }
        depth = depth.max(open.len());
    }
    depth
}

#[test]
fn chains_inside_chains_stay_within_the_nesting_limit() {
    let chain = each(12, |i| format!("if a == {i} {{ a++; }} else "));
    let body = format!("{} a = 0; {}", format!("{chain} {{").repeat(150), "}".repeat(150));
    let shader = shader_core::compile(&with_main("", &body), &Options::default()).unwrap();
    assert!((150..=1023).contains(&nesting_depth(shader.spirv())));
}

#[test]
fn indices_in_pointer_arguments_count_as_parameters() {
    let source = |count| {
        let parameters = each(count, |i| format!("p{i}: ptr<function, u32>,"));
        let body = format!("var v: array<u32, 2>; f({});", "&v[a],".repeat(count));
        with_main(&format!("fn f({parameters}) {{}}"), &body)
    };
    valid_words(&source(127), &Options::default());
    assert_refused(&source(128), "256 parameters");
}

/// Each level passes either member of its argument on, which doubles the shapes.
#[test]
fn instances_that_multiply_are_refused() {
    let levels = each(26, |i| {
        let next = i + 1;
        format!(
            "struct S{next} {{ x: S{i}, y: S{i} }}
            fn f{next}(p: ptr<private, S{next}>) {{ f{i}(&p.x); f{i}(&p.y); /*{}*/ }}",
            " ".repeat(1000)
        )
    });
    let declarations =
        format!("alias S0 = u32; fn f0(p: ptr<private, S0>) {{}} {levels} var<private> v: S26;");
    assert_refused(&with_main(&declarations, "f26(&v);"), "copies of functions");
}

#[test]
fn whole_variables_and_array_elements_share_instances() {
    let levels = each(40, |i| {
        let next = i + 1;
        format!(
            "fn f{next}(p: ptr<function, u32>) {{ var v: array<u32, 2>; f{i}(p); f{i}(&v[0]); f{i}(&v[1]); }}"
        )
    });
    let source =
        with_main(&format!("fn f0(p: ptr<function, u32>) {{}} {levels}"), "var x = a; f40(&x);");
    assert!(valid_words(&source, &Options::default()).len() < 10_000);
}

#[test]
fn huge_arrays_are_copied_and_zeroed_in_loops() {
    let declarations = "
        alias Grid = array<array<vec3f, 1000>, 1000>;
        @group(0) @binding(0) var<storage, read_write> stored: Grid;
        var<workgroup> staged: Grid;";
    let source = with_main(declarations, "staged = stored; stored = staged;");
    assert!(valid_words(&source, &Options::default()).len() < 1000);
}

#[test]
fn a_padded_store_that_doubles_with_each_level_is_refused() {
    let levels = each(26, |i| format!("struct S{} {{ x: S{i}, y: S{i} }}", i + 1));
    let declarations = format!(
        "struct S0 {{ v: vec3f }} {levels} @group(0) @binding(0) var<storage, read_write> s: S26;"
    );
    assert_refused(&with_main(&declarations, "s = S26();"), "ids");
}

#[test]
fn too_many_globals_are_refused() {
    let declarations = each(65_536, |i| format!("var<private> v{i}: u32;"));
    let body = each(65_536, |i| format!("_ = v{i};"));
    assert_refused(&with_main(&declarations, &body), "module-scope variables");
}

#[test]
fn an_instruction_that_is_too_long_is_refused() {
    let name = "x".repeat(300_000);
    assert_refused(&format!("@compute @workgroup_size(1) fn {name}() {{}}"), "in an instruction");
}
