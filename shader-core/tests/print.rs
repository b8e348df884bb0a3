//! The WGSL text of a module, read back by us and by naga.

use shader_core::{Options, Wgsl, check};

/// The text, after checking that we accept it and that naga does just when we say so.
#[track_caller]
fn print(source: &str, options: &Options) -> Wgsl {
    let printed = check(source, options).unwrap().wgsl(options).unwrap();
    check(&printed.text, options).unwrap();
    let verdict = naga::front::wgsl::parse_str(&printed.text[printed.naga_start..]).map(|module| {
        use naga::valid::{Capabilities, ValidationFlags, Validator};
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        let (info, values) = (info.map_err(|error| format!("{error:?}"))?, Default::default());
        naga::back::pipeline_constants::process_overrides(&module, &info, None, &values)
            .map(drop)
            .map_err(|error| format!("{error:?}"))
    });
    assert_eq!(
        matches!(verdict, Ok(Ok(()))),
        printed.naga_errors.is_empty(),
        "{printed:?}\n{verdict:?}"
    );
    printed
}

#[test]
fn most_shaders_are_unchanged() {
    let source = "// Hello\r\ndiagnostic(off, derivative_uniformity);\r\nconst a = sqrt(2.0);\nfn unused(x: f32) { _ = mix(x, a, 0.5); }\n@compute @workgroup_size(1) fn main() {}";
    assert_eq!(print(source, &Options::default()).text, source);
}

#[test]
fn what_naga_cannot_read_is_said_in_other_words() {
    for (source, expected) in [
        ("const a = 1 -mix(-1.0, -2.0, 0.5);", "const a = 1 -(-1.5);"),
        ("const a = bitcast<i32>(0x80000000u);", "const a = (-2147483647i - 1i);"),
        (
            "const a = bitcast<vec2f>(vec2(0x7f7fffffu, 0x80000000u));",
            "const a = vec2(3.4028234663852886e38f, -0.0f);",
        ),
        ("const a = bitcast<f32>(bitcast<u32>(0.1f));", "const a = 0.1f;"),
        (
            "const a = transpose(mat2x2(1, 2, 3, 4));",
            "const a = mat2x2(vec2(1.0, 3.0), vec2(2.0, 4.0));",
        ),
        (
            "fn f() { const a = modf(1.5f); _ = a.whole; }",
            "fn f() { let a = modf(1.5f); _ = 1.0f; }",
        ),
        ("fn f() { _ = dpdx(2); }", "fn f() { _ = dpdx(2.0f); }"),
        (
            "fn f() -> u32 { loop { return 1; } }",
            "fn f() -> u32 { loop { return 1; } return u32(); }",
        ),
        (
            "struct A { @align(32) a: u32 } struct B { b: u32, c: array<A, 2> } struct C { d: u32, e: B }",
            "struct A { @align(32) a: u32 } struct B { b: u32, @align(32) c: array<A, 2> } struct C { d: u32, @align(32) e: B }",
        ),
        (
            "alias T = u32; fn f(T: T) -> T { loop { return T; } }",
            "alias T = u32; fn f(T_1: T) -> T { loop { return T_1; } return T(); }",
        ),
        (
            "enable subgroups;fn f(u32: i32, u32_1: f32) { _ = subgroupShuffle(u32_1, u32); }",
            "enable subgroups;\nfn f(u32_2: i32, u32_1: f32) { _ = subgroupShuffle(u32_1, u32(u32_2)); }",
        ),
        (
            "fn f(x: vec2i) { let z = 0; let a = 1.0; _ = x / vec2(z, 1); _ = a + a; }",
            "fn f(x: vec2i) { var z = 0; let a = 1.0; _ = x / vec2(z, 1); _ = a + a; }",
        ),
        (
            "override n = 1; var<workgroup> w: array<u32, (n + 1) * (n + 2)>; override m = 1; @compute @workgroup_size(m) fn f() { w[0] = 1; }",
            "override n = 1; override w_1 = (n + 1) * (n + 2); var<workgroup> w: array<u32, w_1>; override m = 1; @compute @workgroup_size(m) fn f() { w[0] = 1; }",
        ),
        (
            "const z = vec2f(); const a = vec4(z, 1, 2).yw;",
            "const z = vec2f(); const a = vec4(vec2(0.0f, 0.0f), 1, 2).yw;",
        ),
        ("const a = frexp(8.0f).exp;", "const a = 4i;"),
        (
            "enable f16, subgroups; requires swizzle_assignment;",
            "enable subgroups;\nrequires swizzle_assignment;\nenable f16; ",
        ),
        (
            "enable subgroups;fn f() { _ = subgroupShuffle(1.0, 2); }",
            "enable subgroups;\nfn f() { _ = subgroupShuffle(1.0, u32(2)); }",
        ),
        (
            "@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0; }",
            "@fragment fn f() -> @builtin(frag_depth) f32 { return 0; }",
        ),
        (
            "@fragment fn f(@location(0) x: f32) {@diagnostic(off, derivative_uniformity)if x > 0 { _ = dpdx(x); } }",
            "@diagnostic(off, derivative_uniformity) @fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }",
        ),
        (
            "fn f(p: ptr<workgroup, u32>) {}\nfn g() {}\n@compute @workgroup_size(1) fn main() {}",
            "@compute @workgroup_size(1) fn main() {}",
        ),
    ] {
        let printed = print(source, &Options::default());
        assert_eq!(printed.text, expected);
        assert!(printed.naga_errors.is_empty(), "{}", printed.naga_errors);
    }
}

#[test]
fn what_naga_would_evaluate_wrongly_is_put_in_a_variable() {
    let shader = |body: &str| {
        format!(
            "override o = 1; var<private> x: i32; fn f(v: vec2f) {{}}
            @compute @workgroup_size(o) fn main() {{ {body} }}"
        )
    };
    for (body, expected) in [
        ("let q = mat2x2f(1, 2, 3, 4); f(q[0]);", "var q = mat2x2f(1, 2, 3, 4); f(q[0]);"),
        ("let a = 1e38; let b = a; _ = b * 9;", "let a = 1e38; var b = a; _ = b * 9;"),
        ("let z = o - 1; if z != 0 { x /= z; }", "var z = o - 1; if z != 0 { x /= z; }"),
        ("let z = o - 1; x %= z;", "var z = o - 1; x %= z;"),
        ("let i = o; x = array(x)[i];", "var i = o; x = array(x)[i];"),
        (
            "f(array(vec2f(), vec2f(1))[o]); x = vec2(o, o).y * o;",
            "var o_1 = o; f(array(vec2f(), vec2f(1))[o_1]); x = vec2(o_1, o_1).y * o;",
        ),
        ("let a = 2; x = x * a + o * 2;", "let a = 2; x = x * a + o * 2;"),
    ] {
        let printed = print(&shader(body), &Options::default());
        assert_eq!(printed.text, shader(expected));
        assert!(printed.naga_errors.is_empty(), "{}", printed.naga_errors);
    }
}

#[test]
fn what_cannot_be_said_otherwise_is_listed() {
    for (source, place) in [
        ("fn f(p: ptr<storage, u32>) {}", "p"),
        ("fn f() { var v: vec3f; v.xy = vec2(1); }", "v.xy"),
        ("@group(0) @binding(0) var<uniform> u: array<f32, 4>;", "u"),
        (
            "struct A { a: f32 } struct B { a: A, b: f32 } @group(0) @binding(0) var<uniform> u: B;",
            "u",
        ),
        ("@group(0) @binding(0) var<storage> b: buffer;", "b"),
        ("enable subgroups; fn f() { _ = subgroupElect(); }", "subgroupElect()"),
        (
            "@compute @workgroup_size(1) fn f(@builtin(workgroup_index) i: u32) {}",
            "workgroup_index",
        ),
        ("fn f() { const a = modf(1.5); let b = a; }", "const a = modf(1.5)"),
        ("const a = modf(1.5);", "modf(1.5)"),
        ("alias vec2 = u32; const a = unpack2x16float(0u);", "unpack2x16float(0u)"),
    ] {
        let errors = print(source, &Options::default()).naga_errors;
        let places: Vec<_> =
            errors.iter().map(|error| &source[error.primary.span.range()]).collect();
        assert_eq!(places, [place]);
    }
}

/// naga validates these, and fails only when it writes SPIR-V.
#[test]
fn a_pointer_to_a_part_of_a_variable_is_listed() {
    let source = "fn g(p: ptr<function, u32>) {}
        fn f() { var a: array<u32, 2>; var b = 1u; let c = &a[0]; let d = &b; g(&a[1]); g(&b); g(c); g(d); }";
    let options = Options::default();
    let errors = shader_core::check(source, &options).unwrap().wgsl(&options).unwrap().naga_errors;
    let places: Vec<_> = errors.iter().map(|error| &source[error.primary.span.range()]).collect();
    assert_eq!(places, ["&a[1]", "c"]);
}

#[test]
fn given_overrides_and_chosen_entry_points() {
    let source = "override a: i32; override b = (a + 1) * 2; override c = 0.5;
// Only for `two`.
fn helper() {}
@compute @workgroup_size(b) fn one() {}
@compute @workgroup_size(1) fn two() { helper(); }
";
    let overrides = vec![("a".into(), -3.0), ("b".into(), 4.0)];
    let options = Options { entry_points: vec!["one".into()], overrides, ..Options::default() };
    let expected = "override a: i32 = (-3i); override b = 4i; override c = 0.5;\n@compute @workgroup_size(b) fn one() {}\n";
    assert_eq!(print(source, &options).text, expected);
}

const LONG: &str = "
    struct Cell { weight: f32, xy: vec2f, fract: f32 } // Two of these must stay.
    override b = 1.0;
    @group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
    fn unused() {}
    fn twice(value: ptr<function, f32>) -> f32 { return 2 / *value - -modf(*value).fract; }
    @compute @workgroup_size(1) fn main() {
        var total: array<vec2<f32>, 1> = array(cells[0].xy.yx * b);
        var weight = cells[1].weight + total[0].x;
        cells[0].fract = twice(&weight);
    }";

#[test]
fn minified_and_renamed() {
    let printed = print(LONG, &Options { minify: true, rename: true, ..Options::default() });
    let expected = "struct a{c:f32,xy:vec2f,fract:f32}override b=1.0;@group(0)@binding(0)var<storage,read_write>c:array<a>;\
        fn d(a:ptr<function,f32>)->f32{return 2/ *a- -modf(*a).fract;}@compute@workgroup_size(1)fn main(){\
        var a:array<vec2<f32>,1> =array(c[0].xy.yx*b);var e=c[1].c+a[0].x;c[0].fract=d(&e);}";
    assert_eq!(printed.text, expected);
    assert_eq!(
        format!("{:?}", printed.renamed),
        r#"[("Cell", "a"), ("cells", "c"), ("twice", "d")]"#
    );
    let words = |text| shader_core::compile(text, &Options::default()).unwrap().spirv().to_vec();
    assert_eq!(words(&printed.text), words(LONG));
}

#[test]
fn renaming_reaches_the_debug_information() {
    let mut options = Options::default();
    (options.spirv.debug_names, options.spirv.debug_lines) = (true, true);
    for rename in [false, true] {
        let shader = shader_core::compile(LONG, &Options { rename, ..options.clone() }).unwrap();
        let listing = test_support::spirv::disassemble(shader.spirv());
        assert!(listing.contains("OpName") && listing.contains("\"main\""));
        assert_eq!(listing.contains("twice") || listing.contains("weight"), !rename, "{listing}");
    }
}

const BINDING_ARRAY: &str = "enable wgpu_binding_array;
    @group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;
    @fragment fn main(@location(0) @interpolate(flat) min: i32) { _ = textureNumLevels(textures[min]); }";

fn counted() -> Options {
    let binding_counts = vec![("textures".to_owned(), 77)];
    Options { dialect: shader_core::Dialect::Wgpu, binding_counts, ..Options::default() }
}

#[test]
fn a_local_gives_way_to_the_clamp_of_an_index() {
    let printed = print(BINDING_ARRAY, &counted());
    assert!(printed.text.contains("textures[min(76u, u32(min_1))]"), "{}", printed.text);
}

#[test]
fn a_binding_array_keeps_its_length_under_another_name() {
    let mut options = Options { rename: true, ..counted() };
    options.spirv.debug_names = true;
    let shader = shader_core::compile(BINDING_ARRAY, &options).unwrap();
    let listing = test_support::spirv::disassemble(shader.spirv());
    assert!(listing.contains(" 77\n") && !listing.contains("OpTypeRuntimeArray"), "{listing}");
}

#[test]
fn every_uniform_of_a_faulty_type_is_listed() {
    let source = "struct A { a: array<f32, 2> }
        @group(0) @binding(0) var<uniform> u: A; @group(0) @binding(1) var<uniform> v: A;";
    assert_eq!(print(source, &Options::default()).naga_errors.len(), 2);
}

#[test]
fn remapping_keeps_other_attributes() {
    let mut options = Options { dialect: shader_core::Dialect::Wgpu, ..Options::default() };
    options.transforms.remap_groups.push((0, 2));
    let source = "@group(0) @binding(1) @coherent var<storage, read_write> a: u32;";
    assert_eq!(print(source, &options).text, source.replace("(0)", "(2)"));
}
