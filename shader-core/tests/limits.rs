//! Each limit of the checker lets a shader of its size through, and refuses the next size by name.

use shader_core::{Options, limits};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Runs on the stack that rustc gives a macro.
fn check_limit(limit: usize, message: &'static str, shader: fn(usize) -> String) {
    let run = move || {
        let options = Options::default();
        let entry = "@compute @workgroup_size(1) fn main() { f(); }";
        let at_limit = shader_core::compile(&format!("{entry} {}", shader(limit)), &options);
        test_support::spirv::assert_valid(at_limit.unwrap().spirv());
        let errors =
            shader_core::check(&format!("{entry} {}", shader(limit + 1)), &options).unwrap_err();
        let messages: Vec<_> = errors.iter().map(|error| error.message.as_str()).collect();
        assert_eq!(messages, [format!("{message} the limit of {limit}")]);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn blocks_with_the_deepest_expression_inside() {
    check_limit(limits::BLOCK_DEPTH, "blocks nest deeper than", |depth| {
        let calls = limits::EXPRESSION_DEPTH;
        let value = format!("{}x{}", "abs(x + x * ".repeat(calls), ")".repeat(calls));
        let (open, close) = ("while x > 0 {".repeat(depth - 1), "}".repeat(depth - 1));
        format!("fn f() {{ var x = 1; {open} x = {value}; workgroupBarrier(); {close} }}")
    });
}

#[test]
fn expressions() {
    check_limit(limits::EXPRESSION_DEPTH, "expressions nest deeper than", |depth| {
        format!("fn f() {{ _ = {}1{}; }}", "(".repeat(depth), ")".repeat(depth))
    });
}

#[test]
fn types() {
    check_limit(limits::TYPE_DEPTH, "types nest deeper than", |depth| {
        format!("fn f() {{ var a: {}f32{}; a = a; }}", "array<".repeat(depth), ", 1>".repeat(depth))
    });
}

#[test]
fn members() {
    check_limit(limits::STRUCT_MEMBERS, "this struct has more members than", |count| {
        format!(
            "struct S {{ {} }} fn f() {{ var s: S; s.m0 = 1; }}",
            list(count, |i| format!("m{i}: f32,"))
        )
    });
}

#[test]
fn parameters() {
    check_limit(limits::PARAMETERS, "this function has more parameters than", |count| {
        let parameters = list(count, |i| format!("p{i}: f32,"));
        format!("fn g({parameters}) {{}} fn f() {{ g({}); }}", "1,".repeat(count))
    });
}

#[test]
fn selectors() {
    check_limit(limits::CASE_SELECTORS, "this `switch` has more selectors than", |count| {
        let selectors = list(count, |i| format!("{i},"));
        format!("fn f() {{ var x = 1; switch x {{ case {selectors} {{ x++; }} default {{}} }} }}")
    });
}

#[test]
fn array_elements() {
    check_limit(limits::ARRAY_VALUE_ELEMENTS, "this array has more elements than", |count| {
        format!("fn f() {{ var x = 1; x = array({})[x]; }}", list(count, |i| format!("{i},")))
    });
}

#[test]
fn entry_points() {
    check_limit(limits::ENTRY_POINTS, "the shader has more entry points than", |count| {
        format!("fn f() {{}} {}", list(count - 1, |i| format!("@fragment fn e{i}() {{}}")))
    });
}

#[test]
fn source_size() {
    let errors =
        shader_core::check(&" ".repeat(limits::SOURCE_BYTES + 1), &Options::default()).unwrap_err();
    assert_eq!(
        errors.iter().next().unwrap().message,
        "the shader is larger than the limit of 64 MiB"
    );
}

#[test]
fn a_hundred_thousand_errors_stop_at_the_limit() {
    for statement in ["_ = missing;", "_ = ;", "let a = 1;", "_ = 1u + 1i;"] {
        let source = format!("fn f() {{ {} }}", statement.repeat(100_000));
        let errors = shader_core::check(&source, &Options::default()).unwrap_err();
        assert_eq!(errors.len(), limits::DIAGNOSTICS, "{statement}");
        assert!(errors.to_string().contains("checking stopped at the limit of 100 errors"));
    }
}

#[test]
fn samplings_that_are_passed_on() {
    let (textures, options) = (1024, Options::default());
    let reflect = |calls: usize| {
        let source = format!(
            "@group(1) @binding(0) var s: sampler; {} fn f(p: sampler) {{ {} }} @fragment fn main() {{ {} }}",
            list(textures, |i| format!("@group(0) @binding({i}) var t{i}: texture_2d<f32>;")),
            list(textures, |i| format!("_ = textureSample(t{i}, p, vec2f());")),
            "f(s);".repeat(calls)
        );
        shader_core::check(&source, &options).unwrap().reflect(&options)
    };
    let calls = limits::PASSED_SAMPLINGS / textures;
    assert_eq!(reflect(calls).unwrap().entry_points[0].samplings.len(), textures);
    assert!(reflect(calls + 1).unwrap_err().to_string().contains("than the limit of 1048576"));
}

#[test]
fn numbers_of_all_reflected_constants() {
    let source = format!(
        "const table = array<u32, {}>(); {} const last = vec2(1);",
        limits::REFLECTED_NUMBERS,
        list(100, |i| format!("const again{i} = table;"))
    );
    let options = Options::default();
    let constants =
        shader_core::check(&source, &options).unwrap().reflect(&options).unwrap().constants;
    let tables = limits::REFLECTED_NUMBERS_IN_ALL / limits::REFLECTED_NUMBERS;
    assert_eq!(constants.len(), tables + 1);
    assert_eq!(constants[tables].declaration.name, "last");
}
