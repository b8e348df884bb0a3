//! The GLSL translation, short of running it: interfaces, errors, limits and the WGSL text.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use shader_core::glsl::{GlslOptions, Stage, Target, translate};
use shader_core::reflect::BindingCount;
use shader_core::{Diagnostics, Options, Source, SourceFile};
use test_support::spirv::{assert_valid, disassemble};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders")
}

/// Translates `text` as the file `name`, beside the files `others`.
fn translate_with(
    name: &str,
    text: &str,
    options: &GlslOptions,
    others: &[(&str, &str)],
) -> Result<Source, Diagnostics> {
    let mut loader = |path: &Path| {
        let (name, text) =
            others.iter().find(|(name, _)| Path::new(name) == path).ok_or(ErrorKind::NotFound)?;
        Ok(SourceFile::new(name, text))
    };
    let stage = Stage::of_path(name.as_ref()).unwrap().unwrap();
    translate(SourceFile::new(name, text), name.as_ref(), stage, options, &mut loader)
}

fn wgsl(name: &str, text: &str) -> Result<String, Diagnostics> {
    let options = GlslOptions { target: Target::Wgsl, ..GlslOptions::default() };
    translate_with(name, text, &options, &[]).map(|source| source.text().to_owned())
}

fn spirv(name: &str, text: &str) -> Result<Vec<u32>, Diagnostics> {
    let source = translate_with(name, text, &GlslOptions::default(), &[])?;
    Ok(shader_core::check_source(source, &Default::default())?
        .compile(&Default::default())?
        .spirv()
        .to_vec())
}

#[test]
fn interfaces_are_glslangs() {
    let paths = glsl_tests::shaders(&folder());
    assert!(paths.len() > 10);
    for path in paths {
        let source = glsl_tests::translate(&path, Target::Vulkan, &[]);
        if let Err(error) = source.and_then(|source| glsl_tests::compare(&path, source)) {
            panic!("{}: {error}", path.display());
        }
    }
}

#[test]
fn the_comparison_sees_a_moved_member() {
    let interface = |members: &str| {
        let text =
            format!("layout(binding = 0) buffer B {{ {members} }}; void main() {{ b = 1; }}");
        glsl_tests::interface(&spirv("a.comp", &text).unwrap())
    };
    assert_eq!(interface("vec2 a; float b;"), interface("float a[2]; float b;"));
    assert_ne!(interface("vec2 a; float b;"), interface("vec2 a; layout(offset = 12) float b;"));
}

/// Vulkan takes the range that a stage needs from the offsets of the block's own members.
#[test]
fn a_block_is_not_wrapped() {
    let text = "layout(push_constant) uniform P { layout(offset = 64) float x; }; void main() {}";
    let listing = disassemble(&spirv("a.frag", text).unwrap());
    assert!(listing.contains("Offset 64") && !listing.contains("Offset 0"), "{listing}");
}

#[test]
fn the_wgsl_needs_no_extension() {
    for path in glsl_tests::shaders(&folder().join("values")) {
        let source = glsl_tests::translate(&path, Target::Wgsl, &[]);
        if let Err(error) = source.and_then(|source| glsl_tests::check_as_wgsl(&source)) {
            panic!("{}: {error}", path.display());
        }
    }
}

/// Each line of `errors.txt` is a stage, a shader with `«` and `»` around the fault, and the message.
#[test]
fn errors_point_at_the_fault() {
    let mut faults = String::new();
    for line in include_str!("errors.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
    {
        let (case, message) = line.split_once("  ==> ").unwrap();
        let (stage, marked) = case.split_once(' ').unwrap();
        let mut marked = marked.replace("\\n", "\n");
        if !marked.contains("main") {
            marked = match marked.strip_prefix("body ") {
                Some(body) => format!("void main() {{ {body} }}"),
                None => marked + "\nvoid main() {}",
            };
        }
        let errors =
            spirv(&format!("a.{stage}"), &marked.replace(['«', '»'], "")).err().unwrap_or_default();
        let found = errors.iter().next().map(|error| {
            let mut text = errors.files()[0].text.to_string();
            text.insert(error.primary.span.end as usize, '»');
            text.insert(error.primary.span.start as usize, '«');
            (text, &error.message)
        });
        if !found.as_ref().is_some_and(|(text, found)| *text == marked && found.contains(message)) {
            faults += &format!("{line}\n    gave {found:?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn each_function_reports_its_own_error() {
    let errors = spirv("a.comp", "void f() { { int x = y; } }\nvoid main() { f(); int x = 1.5; }")
        .unwrap_err();
    let places: Vec<_> = errors.iter().map(|error| errors.location(&error.primary)).collect();
    assert_eq!(places, ["a.comp:1:22", "a.comp:2:28"]);
}

#[test]
fn includes_and_defines() {
    let files = [
        ("lib/a.glsl", "#pragma once\n#include \"b.glsl\"\nconst int A = B;"),
        ("lib/b.glsl", "const int B = VALUE;"),
    ];
    let text = "#include <a.glsl>\n#include \"lib/a.glsl\"\nvoid main() {}";
    let mut options = GlslOptions { include_folders: vec!["lib".into()], ..GlslOptions::default() };
    let errors = translate_with("a.comp", text, &options, &files).unwrap_err();
    assert!(errors.to_string().contains("lib/b.glsl:1:15"), "{errors}");
    options.defines.push(("VALUE".into(), "3 + 4".into()));
    assert!(
        translate_with("a.comp", text, &options, &files)
            .unwrap()
            .text()
            .contains("const B: i32 = 3 + 4;")
    );
}

#[test]
fn a_given_constant_can_size_any_array() {
    let text = "layout(constant_id = 2) const int N = 1; void main() { float a[N]; }";
    let given = |key: &str, value| {
        let options =
            GlslOptions { constants: vec![(key.into(), value)], ..GlslOptions::default() };
        translate_with("a.comp", text, &options, &[])
            .map_or_else(|errors| errors.to_string(), |source| source.text().into())
    };
    assert!(given("N", 5.0).contains("array<f32, 5>"));
    assert!(given("2", 6.0).contains("array<f32, 6>"));
    assert!(given("N", 1.5).contains("does not fit `int`"));
}

#[test]
fn the_wgsl_is_readable() {
    let text = include_str!("migration.frag");
    assert_eq!(wgsl("a.frag", text).unwrap(), include_str!("migration.wgsl"));
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"));
    assert_eq!(wgsl("a.frag", &saved).unwrap(), include_str!("migration.wgsl"));
}

#[test]
fn a_comment_stays_a_comment() {
    let text = wgsl("a.comp", "// a\u{2028}b\u{85}c\0d\n/* e\n/* f */ void main() {}").unwrap();
    assert!(text.starts_with("// a\n// b\n// c\n// d\n// e\n// f\n@compute"), "{text}");
}

#[test]
fn wgsl_is_refused_for_what_it_lacks() {
    for (name, text, construct) in [
        ("a.vert", "void main() { gl_PointSize = 1; }", "gl_PointSize"),
        ("a.comp", "void main() { memoryBarrier(); }", "memory barrier"),
        ("a.comp", "void main() { precise float x; }", "`precise`"),
        ("a.vert", "layout(location = 0) invariant out float x; void main() {}", "`invariant`"),
        (
            "a.comp",
            "layout(constant_id = 0) const int N = 1; layout(binding = 0) uniform U { vec4 a[N]; }; void main() {}",
            "sized by",
        ),
    ] {
        assert!(wgsl(name, text).unwrap_err().to_string().contains(construct));
        assert_valid(&spirv(name, text).unwrap());
    }
}

#[test]
fn only_a_translation_for_wgsl_is_written_as_wgsl() {
    let options = Options::default();
    for target in [Target::Vulkan, Target::Passthrough] {
        let translation = GlslOptions { target, ..GlslOptions::default() };
        let source =
            translate_with("a.comp", "void main() { memoryBarrier(); }", &translation, &[]);
        let module = shader_core::check_source(source.unwrap(), &options).unwrap();
        assert!(module.wgsl(&options).unwrap_err().to_string().contains("`Target::Wgsl`"));
    }
}

#[test]
fn discard_ends_the_loops_of_every_function() {
    let text = "void f(float discarded) { if (dFdx(discarded) > 0) discard; }
        void main() { while (true) f(gl_FragCoord.x); do { f(1); } while (true); for (int i = 0; ; i++, i++) f(2); }";
    let translated = wgsl("a.frag", text).unwrap();
    assert!(translated.contains("discard;\n        discarded2 = true;"), "{translated}");
    assert_eq!(translated.matches("if discarded2 { break; }").count(), 3, "{translated}");
    shader_core::check(&translated, &Options::default()).unwrap();
    assert_valid(&spirv("a.frag", text).unwrap());
}

#[test]
fn empty_braces_and_continuations_between_tokens() {
    assert_eq!(
        spirv(
            "a.comp",
            "shared int s[2] = {}; void main() { int a = {}; s[1]\\\n=\\\r\na++\\\n+1; }"
        )
        .unwrap(),
        spirv("a.comp", "shared int s[2]; void main() { int a; s[1] = a++ + 1; }").unwrap()
    );
}

#[test]
fn precise_forbids_contraction() {
    let decorated = |declarations: &str| {
        let text = format!(
            "layout(location = 0) in vec4 a; layout(location = 0) out vec4 b; {declarations}
            void main() {{ gl_Position = b = a * a + dot(a, a); }}"
        );
        let words = spirv("a.vert", &text).unwrap();
        assert_valid(&words);
        disassemble(&words).matches("NoContraction").count()
    };
    assert_eq!(decorated("precise gl_Position;"), 3);
    assert_eq!(decorated("invariant b;"), 3);
    assert_eq!(decorated("invariant gl_Position; void unused() { precise float x; }"), 0);
}

#[test]
fn an_uncalled_function_changes_nothing() {
    let declarations =
        "layout(binding = 0) buffer B { uint n; }; layout(binding = 1) uniform sampler s;
        layout(binding = 2) uniform texture2D t; layout(binding = 3, r32f) uniform image2D i;";
    let uncalled = "void unused() {
        gl_FragDepth = texture(sampler2DShadow(t, s), gl_PointCoord.xyx);
        imageStore(i, ivec2(gl_SampleID), vec4(atomicAdd(n, subgroupAdd(gl_SubgroupSize))));
    }";
    let main = "void main() { imageLoad(i, ivec2(n)); }";
    assert_eq!(
        wgsl("a.frag", &[declarations, uncalled, main].concat()).unwrap(),
        wgsl("a.frag", &[declarations, main].concat()).unwrap()
    );
}

#[test]
fn constants_that_cannot_fail_stay_constants() {
    let text =
        "const vec3 L = normalize(vec3(1, 2, 3)); const mat2 M = mat2(1, 2, 3, 4) * mat2(2.0);
        const float F = length(L) / 4294967296.0; void main() {}";
    assert_eq!(wgsl("a.comp", text).unwrap().matches("const ").count(), 3);
}

/// The values are checked only when a pipeline is made.
#[test]
fn a_guarded_specialization_constant_can_be_zero() {
    let text = "layout(constant_id = 0) const int N = 1; layout(binding = 0) buffer B { int i; float f; };
        void main() { if (N > 0) { i /= N; i <<= N - 1; f = smoothstep(0.0, N, f) + 1.0 / N + log(N); } }";
    let options = Options { overrides: vec![("0".into(), 0.0)], ..Options::default() };
    let module = shader_core::check(&wgsl("a.comp", text).unwrap(), &options).unwrap();
    assert_valid(module.compile(&options).unwrap().spirv());
}

#[test]
fn a_split_sampler_is_remapped_with_its_texture() {
    let text = "layout(binding = 1) uniform sampler2D t; void main() { texture(t, vec2(0)); }";
    let points = |transform: &str| {
        let translation = GlslOptions { target: Target::Wgsl, ..GlslOptions::default() };
        let source = translate_with("a.frag", text, &translation, &[]).unwrap();
        let mut options = Options::default();
        options.transforms.parse(transform).unwrap();
        let text =
            shader_core::check_source(source, &options).unwrap().wgsl(&options).unwrap().text;
        text.lines()
            .filter_map(|line| Some(line.split_once(" var t")?.0.to_owned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(points("remap(0:1 = 2:3)"), ["@group(2) @binding(3)", "@group(2) @binding(503)"]);
    assert_eq!(
        points("remap(0:501 = 2:4, 0:1 = 2:3)"),
        ["@group(2) @binding(3)", "@group(2) @binding(4)"]
    );
}

#[test]
fn split_samplers_are_counted_with_their_textures() {
    let text = "layout(binding = 0) uniform sampler2D t[]; void main() { texture(t[gl_SampleID], vec2(0)); }";
    let translation = GlslOptions { target: Target::Wgsl, ..GlslOptions::default() };
    let source = translate_with("a.frag", text, &translation, &[]).unwrap();
    let options = Options { binding_counts: vec![("t".into(), 4)], ..Options::default() };
    let reflection =
        shader_core::check_source(source, &options).unwrap().reflect(&options).unwrap();
    let counts: Vec<_> = reflection.bindings.iter().map(|binding| binding.count).collect();
    assert_eq!(counts, [BindingCount::Fixed(4); 2]);
}

#[test]
fn other_stages_are_refused_by_name() {
    let refusal = |name: &str| Stage::of_path(name.as_ref()).unwrap().unwrap_err();
    assert!(
        refusal("a.geom").contains("geometry") && refusal("a.tese.glsl").contains("tessellation")
    );
    assert_eq!(Stage::of_path("a.frag.glsl".as_ref()), Some(Ok(Stage::Fragment)));
    assert_eq!(Stage::of_path("a.wgsl".as_ref()), None);
}

/// Runs as inside rustc.
fn on_small_stack(declarations: String, body: String) -> Result<Vec<u32>, String> {
    let text = format!(
        "layout(binding = 0) buffer B {{ int x; int a[4]; }};\n{declarations}\nvoid main() {{ {body} }}"
    );
    let work = move || {
        spirv("a.comp", &text).map_err(|errors| errors.iter().next().unwrap().message.clone())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|index| link(index, index - 1)).collect()
}

#[test]
fn long_chains_compile() {
    let none = String::new;
    for (declarations, body) in [
        (none(), format!("x = x{};", " + x".repeat(10_000))),
        (none(), format!("x = x{};", " - x++".repeat(2_000))),
        (none(), format!("x++{};", ", x++".repeat(2_000))),
        (none(), format!("if (x == 0) x = 1;{}", " else if (x == 2) x = 3;".repeat(1_000))),
        (none(), format!("switch (x) {{ {} }}", chain(500, |i, _| format!("case {i}: x++;")))),
        (none(), format!("x = {}x{};", "abs(".repeat(100), ")".repeat(100))),
        (
            none(),
            format!(
                "x = int({}x{});",
                String::from("mat2(") + &"float(mat2(".repeat(40),
                "))".repeat(40) + ")"
            ),
        ),
        (none(), format!("{}x++;{}", "for (int i = 0; i < x; i++) {".repeat(60), "}".repeat(60))),
        (
            format!("#define M0 1\n{}", chain(10_000, |i, j| format!("#define M{i} M{j}\n"))),
            "x = M10000;".into(),
        ),
        (
            format!(
                "void f0() {{ x++; }}{}",
                chain(2_000, |i, j| format!("void f{i}() {{ f{j}(); }}"))
            ),
            "f2000();".into(),
        ),
        (
            format!(
                "const int c0 = 1;{}",
                chain(5_000, |i, j| format!("const int c{i} = c{j} + 1;"))
            ),
            "int b[c5000];".into(),
        ),
    ] {
        let start = body.chars().take(40).collect::<String>();
        assert_valid(
            &on_small_stack(declarations, body).unwrap_or_else(|error| panic!("{start}: {error}")),
        );
    }
}

#[test]
fn deep_and_explosive_inputs_name_a_limit() {
    let (none, many) = (String::new, 20_000);
    let nested = |open: &str, close: &str| format!("{}x{}", open.repeat(many), close.repeat(many));
    for (declarations, body) in [
        (none(), nested("(", ")")),
        (none(), nested("abs(", ")")),
        (none(), nested("a[", "]")),
        (none(), nested("x + x * (", ")")),
        (none(), nested("- ", "")),
        (none(), nested("x = ", "")),
        (none(), nested("x > 0 ? 1 : ", "")),
        (none(), nested("{", "}")),
        (none(), nested("if (x > 0) ", "")),
        (none(), nested("switch (x) { default: ", "}")),
        (none(), format!("x{};", ".xx.x".repeat(many))),
        (none(), format!("mat2 m; m = m{};", " + 1.0".repeat(many))),
        (format!("int b{};", "[1]".repeat(many)), none()),
        (nested("struct { ", " m; }"), none()),
        (format!("#if {}", nested("(", ")")), none()),
        ("#define F(x) x".into(), nested("F(", ")")),
        (
            format!("#define M0 x\n{}", chain(40, |i, j| format!("#define M{i} M{j} M{j}\n"))),
            "M40".into(),
        ),
        (
            format!("#define M0\n{}", chain(40, |i, j| format!("#define M{i} M{j} M{j}\n"))),
            "M40".into(),
        ),
        (
            "#define J(x) x##x\n#define D(x) J(x)".into(),
            format!("{}x{}", "D(".repeat(60), ")".repeat(60)),
        ),
        (
            format!(
                "struct S0 {{ int m; }};{}",
                chain(100, |i, j| format!("struct S{i} {{ S{j} m, n; }};"))
            ),
            none(),
        ),
        ("shared int s[100000];".into(), "atomicAdd(s[0], 1); int copy[100000] = s;".into()),
    ] {
        let start: String = declarations.chars().chain(body.chars()).take(40).collect();
        let error = on_small_stack(declarations, body).expect_err(&start);
        assert!(error.contains("limit"), "{start}: {error}");
    }
    let looped = translate_with(
        "a.comp",
        "#include \"a\"",
        &GlslOptions::default(),
        &[("a", "#include \"a\"")],
    );
    assert!(looped.unwrap_err().to_string().contains("nested includes"));
}
