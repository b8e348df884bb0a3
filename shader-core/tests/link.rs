//! Imports, conditions and includes, on files in memory.

use shader_core::link::{LinkOptions, link, link_partial};
use shader_core::reflect::BindingCount;
use shader_core::{Diagnostics, Dialect, Options, Source, SourceFile, check_source};
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use test_support::Random;

/// Links files that each start with a line `--- path`. The first is the root.
fn try_link(project: &str, options: &LinkOptions) -> Result<Source, Diagnostics> {
    let files: Vec<_> =
        project.split("--- ").skip(1).map(|file| file.split_once('\n').unwrap()).collect();
    let texts: HashMap<_, _> = files.iter().map(|&(name, text)| (Path::new(name), text)).collect();
    let mut loader = |path: &Path| match texts.get(path) {
        Some(&"unreadable\n") => Err(io::Error::other("the disk is on fire")),
        Some(text) => Ok(SourceFile::new(path.to_str().unwrap(), text)),
        None => Err(ErrorKind::NotFound.into()),
    };
    let (name, text) = files[0];
    link(SourceFile::new(name, text), Path::new(name), options, &mut loader)
}

fn flags() -> LinkOptions {
    LinkOptions { flags: vec![("on".into(), true), ("off".into(), false)], ..Default::default() }
}

fn including(paths: &[&str]) -> LinkOptions {
    LinkOptions { includes: paths.iter().map(Into::into).collect(), ..flags() }
}

/// The linked text, which must pass the checker.
#[track_caller]
fn linked(project: &str, options: &LinkOptions) -> String {
    let source = try_link(project, options).unwrap();
    check_source(source, &Options::default()).unwrap().source().text().to_owned()
}

/// The errors of the linker or else of the checker, one to a line.
#[track_caller]
fn errors(project: &str, options: &LinkOptions) -> String {
    let module =
        try_link(project, options).and_then(|source| check_source(source, &Options::default()));
    let errors = module.unwrap_err();
    errors.iter().map(|error| errors.render_short(error)).collect::<Vec<_>>().join("\n")
}

#[test]
fn plain_wgsl_passes_through() {
    let text =
        "// import a::b; @if(x)\r\nenable f16;\r\n@ must_use fn important() -> f16 { return 1h; }";
    assert_eq!(linked(&format!("--- main.wgsl\n{text}"), &flags()), text);
}

#[test]
fn wesl_is_noticed_at_any_offset() {
    for indent in (0..=16).map(|width| " ".repeat(width)) {
        for text in [
            "import a;",
            "/* // */ import a;",
            "// \r import a;",
            "const a = 1; const b = 1 /**// package::main::a;",
            "@if(off) const a = 1;",
            "@ /**/ if(on) const a = 1;",
            "const a = 1; const b = package::main::a;",
        ] {
            linked(&format!("--- main.wesl\n{indent}{text}"), &flags());
        }
    }
}

#[test]
fn what_is_used_comes_with_its_comments_and_directives() {
    let project = "--- main.wesl
import package::colour::{luma as brightness, unused};

fn grey(c: vec3f) -> f32 { return brightness(c); }
--- colour.wgsl
enable f16;
fn unused() { nowhere::at_all(); }
// Rec. 709.
const WEIGHTS = vec3h(0.2126, 0.7152, 0.0722); // They sum to 1.
fn luma(c: vec3f) -> f32 { return dot(c, vec3f(WEIGHTS)); } // No line break";
    let expected = "enable f16;

fn grey(c: vec3f) -> f32 { return luma(c); }
// Rec. 709.
const WEIGHTS = vec3h(0.2126, 0.7152, 0.0722); // They sum to 1.
fn luma(c: vec3f) -> f32 { return dot(c, vec3f(WEIGHTS)); } // No line break
";
    assert_eq!(linked(project, &flags()), expected);
}

#[test]
fn no_name_is_captured() {
    let project = "--- main.wesl
const max = 1;
const max_1 = 2;
const size = 3;
const_assert package::a::size == 4 && size == 3 && max == 1 && max_1 == 2;
fn f() { const scale = 7; const size_1 = 8; const_assert package::a::scale == 5 && scale == 7 && package::a::size == 4; }
--- a.wesl
const size = max(3, 4);
const scale = 5;
";
    let text = linked(project, &flags());
    assert!(text.contains("const max_2 = 1;") && text.contains("const scale = 5;"), "{text}");
}

#[test]
fn overrides_and_entry_points_keep_their_names() {
    let project = "--- main.wesl
const gain = 2.0;
@fragment fn main(@location(0) bias: f32) -> @location(0) f32 {
    return gain * package::a::gain + bias + package::a::bias;
}
--- a.wesl
override gain = 1.0;
override bias = 0.0;
";
    let text = linked(project, &flags());
    assert!(text.contains("gain_1 * gain + bias_1 + bias;"), "{text}");
    let twice = "--- main.wesl\noverride x = package::a::x;\n--- a.wesl\noverride x = 1;";
    assert_eq!(
        errors(twice, &flags()),
        "a.wesl:1:10: error: the override `x` would have the same name as one in another file"
    );
    let hides = "--- main.wesl\n@compute @workgroup_size(1) fn step() { _ = package::a::x; }\n--- a.wesl\nconst x = step(0.0, 1.0);";
    assert!(
        errors(hides, &flags()).contains("the entry point `step` would hide the predeclared one")
    );
}

#[test]
fn a_binding_array_is_given_its_length_by_its_written_name() {
    let project =
        "--- main.wesl\nfn maps() { _ = textureNumLevels(package::a::maps[0]); }\n--- a.wesl
enable wgpu_binding_array; @group(0) @binding(0) var maps: binding_array<texture_2d<f32>>;";
    let binding_counts = vec![("maps".to_owned(), 8)];
    let options = Options { dialect: Dialect::Wgpu, binding_counts, ..Options::default() };
    let module = check_source(try_link(project, &flags()).unwrap(), &options).unwrap();
    let binding = module.reflect(&options).unwrap().bindings.remove(0);
    assert_eq!((&*binding.declaration.name, binding.count), ("maps", BindingCount::Fixed(8)));
}

#[test]
fn packages_and_roots() {
    let project = "--- app/effects/main.wesl
import { noise::simplex::A, noise::B, single::C };
const_assert A + B + C + package::top::D + super::beside::E + super::super::top::D + package::F == 25;
const G = 6;
--- vendor/noise/simplex.wesl
const A = package::B - 1;
--- vendor/noise/package.wesl
const B = 2;
--- one.wgsl
const C = 3;
--- app/top.wesl
const D = 4;
--- app/top.wgsl
const D = 400;
--- app/effects/beside.wgsl
const E = 5;
--- app.wesl
const F = package::effects::main::G;
";
    let packages =
        vec![("noise".into(), "vendor/noise".into()), ("single".into(), "one.wgsl".into())];
    let text =
        linked(project, &LinkOptions { package_root: Some("app".into()), packages, ..flags() });
    assert_eq!(text.matches("const G").count(), 1);
}

#[test]
fn a_file_called_lib() {
    let files = "\n--- x/lib.wgsl\nconst a = super::b::c;\n--- x/b.wgsl\nconst c = 1;";
    let options = LinkOptions { packages: vec![("x".into(), "x".into())], ..flags() };
    linked(&format!("--- x/main.wesl\nconst_assert package::lib::a == 1;{files}"), &flags());
    linked(&format!("--- main.wesl\nconst_assert x::lib::a == x::a;{files}"), &options);
}

#[test]
fn includes_share_a_scope_with_the_root_and_are_linked_once() {
    let project = "--- main.wgsl
enable f16;
const COUNT = 4;
const_assert package::common::TOTAL == TOTAL && TOTAL == 8;
--- common.wgsl
enable f16;
const TOTAL = COUNT * 2; // No line break";
    let text = linked(project, &including(&["common.wgsl", "common.wgsl", "main.wgsl"]));
    assert!(
        text.starts_with("enable f16;\nconst TOTAL = COUNT * 2; // No line break\nconst COUNT"),
        "{text}"
    );
    let twice = "--- main.wgsl\nconst A = 1;\n--- common.wgsl\nconst A = 2;";
    assert_eq!(
        errors(twice, &including(&["common.wgsl"])),
        "main.wgsl:1:7: error: `A` is declared twice"
    );
    assert!(errors(twice, &including(&["gone.wgsl"])).contains("cannot read `gone.wgsl`"));
}

#[test]
fn an_imported_diagnostic_filter_holds_for_its_file_alone() {
    let project = "--- main.wesl
@fragment fn main(@location(0) x: f32) { if x > 0 { package::a::slope(x); OWN } }
--- a.wesl
diagnostic(off, derivative_uniformity);
fn slope(x: f32) { _ = dpdx(x); }
";
    linked(&project.replace("OWN", ""), &flags());
    assert!(errors(&project.replace("OWN", "_ = dpdy(x);"), &flags()).starts_with("main.wesl:1:"));
}

#[test]
fn conditions() {
    let project = "--- main.wesl
struct S {
    @if(off) a: array<u32, 2>, // Gone with its member.
    @size(16)@if(on && !off,)b: u32,
    @if(off) c: u32
}
fn f(@if(off) a: array<u32, 2>, b: u32) {
    @if(off) if b > 0 { } else if b > 1 { @if(unset) return; } else { }
    @elif(on) { @if(off) var x = 1; @elif(off || off) var x = 2; @else var x = 3; @if(on) (x)++; }
    @elif(on) discard;
    @else discard;
    for (@if(off) var i = 0; b > 0; @if(off) i++) { break; }
}
";
    let expected = "struct S {
    @size(16) b: u32,
}
fn f(b: u32) {
    { var x = 3; (x)++; }
    for (; b > 0; ) { break; }
}
";
    assert_eq!(linked(project, &flags()), expected);
    assert_eq!(
        linked(&project.replace('\n', "\r\n").replacen("\r", "", 1), &flags()),
        expected.replace('\n', "\r\n")
    );
}

#[test]
fn a_value_for_all_other_flags() {
    let mut options = flags();
    options.flags.push(("_".into(), false));
    assert_eq!(linked("--- a.wesl\n@if(on && !other) const a = 1;\n", &options), "const a = 1;\n");
}

#[test]
fn a_misspelt_flag_shows_even_if_all_others_have_a_value() {
    let project = "--- a.wesl\n@if(shadows || fog_a) const a = 1;\n@if(fog_b) const b = 1;\n";
    let given = |names: &[&str]| LinkOptions {
        flags: names.iter().map(|&name| (name.to_owned(), name != "_")).collect(),
        ..LinkOptions::default()
    };
    assert_eq!(linked(project, &given(&["_", "fog_a", "unrelated"])), "const a = 1;\n");
    assert_eq!(
        errors(project, &given(&["_", "shadow"])),
        "a.wesl:1:5: error: the flag `shadows` is not named, but one like it is and goes unused"
    );
    linked(project, &given(&["_", "shadow", "shadows"]));
}

#[test]
fn a_syntax_error_hides_no_other() {
    let wrong = "const wrong: u32 = 1.5;";
    for (root, other, place) in [
        ("fn f() { let a = package::a::x + ; }", "", "main.wesl:2:34"),
        ("fn f() { let a = ; _ = package::a::x; }", "", "main.wesl:2:18"),
        ("const a = (package::a::x;", "", "main.wesl:2:25"),
        ("", "fn unused() { let a = package::b::c + ; }\nconst y = 1;", "a.wesl:2:39"),
        ("", "fun unused() {}\nconst y = 1;", "a.wesl:2:1"),
        ("const a = package::a::y;", "const y = (1;", "a.wesl:2:13"),
        ("const y = package::a::y;", "const y = 1\nconst z = 1;", "a.wesl:2:12"),
        ("const a = package::b::c;", "fn unused() {", "a.wesl:2:13"),
    ] {
        let project = format!(
            "--- main.wesl\n{wrong} const x = package::a::x;\n{root}\n--- b.wesl\nconst c = 1;\n--- a.wesl\nconst x = 1;\n{other}"
        );
        let found = errors(&project, &flags());
        let places: Vec<_> = found.lines().map(|line| line.split_once(": ").unwrap().0).collect();
        assert_eq!(places, ["main.wesl:1:20", place], "{project}\n{found}");
    }
}

#[test]
fn the_next_file_cannot_complete_a_broken_one() {
    let project = "--- main.wesl\nconst a = package::a::x; fn g() { _ = package::b::f(); }
--- a.wesl\nconst x = 1; @must_use\n--- b.wesl\nfn f() -> u32 { return 1; }";
    assert!(errors(project, &flags()).starts_with("a.wesl:1:23: error: expected a declaration"));
}

#[test]
fn directives_are_found_behind_any_comment() {
    for length in 0..600 {
        let project = format!(
            "--- main.wgsl\n/* fn {} */ diagnostic(off, derivative_uniformity); enable f16; const a = b * 1h;\n--- b.wgsl\nconst b = 1;",
            "x".repeat(length)
        );
        linked(&project, &including(&["b.wgsl"]));
    }
}

#[test]
fn each_mistake_is_one_error_at_its_place() {
    let others = "\n--- a.wesl\nimport package::b::z;\nconst value = 1;\nconst wrong: u32 = 1.5;\nconst needy = mine;\n--- b.wesl\nconst z = 1;\n--- c.wesl\nunreadable\n--- d.wesl\nconst d = (1;";
    for (root, expected) in [
        (
            "import package::a::valeu; const x = valeu; const y = valeu;",
            "main.wesl:1:20: error: cannot find `valeu` in `package::a`",
        ),
        (
            "import package::no::{p, q}; const x = p + q;",
            "main.wesl:1:17: error: cannot find `package::no`",
        ),
        (
            "import package::no; const x = no::p + no::q;",
            "main.wesl:1:17: error: cannot find `package::no`",
        ),
        (
            "import package::a; const x = a::nothing;",
            "main.wesl:1:33: error: cannot find `nothing` in `package::a`",
        ),
        ("const x = package::a::z;", "main.wesl:1:23: error: cannot find `z` in `package::a`"),
        ("const x = package::nothing;", "main.wesl:1:20: error: cannot find `package::nothing`"),
        (
            "import a::value; const x = value;",
            "main.wesl:1:8: error: cannot find a package or module `a`",
        ),
        (
            "import package::a; const x = a;",
            "main.wesl:1:30: error: `a` is a module, not a declaration",
        ),
        (
            "const x = package::a::value::y;",
            "main.wesl:1:23: error: `package::a::value` is a declaration, not a module",
        ),
        (
            "const x = super::super::a::value;",
            "main.wesl:1:18: error: this `super` leaves the package",
        ),
        (
            "const x = package::c::value;",
            "main.wesl:1:20: error: cannot read `c.wesl`: the disk is on fire",
        ),
        ("const x = package::d::d;", "d.wesl:1:13: error: expected `)`"),
        ("const x = package::a::wrong;", "a.wesl:3:20: error:"),
        (
            "const mine = 1; const x = package::a::needy;",
            "a.wesl:4:15: error: cannot find `mine` in this file",
        ),
        (
            "import package::a::value; const value = 2;",
            "main.wesl:1:33: error: `value` is already imported",
        ),
        (
            "import package::a::{value wrong}; const x = wrong + value;",
            "main.wesl:1:27: error: expected `,`",
        ),
        ("import package::a::*;", "main.wesl:1:20: error: expected a name, found `*`"),
        ("import package::a::value\nconst x = value;", "main.wesl:1:25: error: expected `;`"),
        (
            "const x = value; import package::a::value;",
            "main.wesl:1:18: error: `import` must come before",
        ),
        ("#import a::b::{c}\nconst x = 1;", "main.wesl:1:1: error: unexpected character `#`"),
        ("const x = f32::MAX;", "main.wesl:1:11: error: `f32` is a type, not a module"),
        ("const x = vec3::<f32>(1);", "main.wesl:1:15: error: expected `;`, found `::`"),
        ("fn a::b() {}", "main.wesl:1:4: error: expected a name, found a path"),
        (
            "@if(of) const x = 1; @else const x = 2;",
            "main.wesl:1:5: error: the flag `of` has no value",
        ),
        ("@if(on || of) const x = 1;", "main.wesl:1:11: error: the flag `of` has no value"),
        ("@if(on && on || off) const x = 1;", "main.wesl:1:14: error: mixing `&&` and `||`"),
        ("@if(on == off) const x = 1;", "main.wesl:1:8: error: expected `)`, found `==`"),
        ("@if(on) @if(on) const x = 1;", "main.wesl:1:9: error: this already has a condition"),
        (
            "@if(on) const x = 1; const y = 2; @else const z = 3;",
            "main.wesl:1:35: error: `@else` must directly follow",
        ),
        ("fn f() { if true @if(on) { } }", "main.wesl:1:18: error: `@if` cannot stand here"),
        ("fn f() { _ = max(1, @if(off) 2); }", "main.wesl:1:21: error: `@if` cannot stand here"),
        ("fn f() { var x = 1; @if(off) x = 2\n x = 3; }", "main.wesl:1:35: error: expected `;`"),
        ("@if(off) const x = 1\n@else const y = 2;", "main.wesl:1:21: error: expected `;`"),
    ] {
        let found = errors(&format!("--- main.wesl\n{root}{others}"), &flags());
        assert!(found.starts_with(expected) && !found.contains('\n'), "{root}\n{found}");
    }
}

#[test]
fn long_chains_cycles_and_diamonds() {
    let count = 3000;
    let mut project = "--- main.wesl\nconst_assert package::m0::value == 3000;\n".to_owned();
    for index in 0..count {
        let next = index + 1;
        project += &format!(
            "--- m{index}.wesl\nimport package::m{next} as left; import super::m{next}::value as right;
             const value = max(left::value, right) + package::m0::one; const one = 1;\n"
        );
    }
    project += &format!("--- m{count}.wesl\nconst value = 0;");
    assert_eq!(linked(&project, &flags()).matches("const value").count(), count + 1);
    let cycle = "--- main.wesl\nconst a = package::b::b;\n--- b.wesl\nconst b = package::main::a;";
    assert_eq!(errors(cycle, &flags()).lines().count(), 1);
}

#[test]
fn limits_are_named() {
    let deep = format!(
        "--- main.wesl\n@if({}on{}) const x = 1;",
        "(".repeat(100_000),
        ")".repeat(100_000)
    );
    let long = format!("--- main.wesl\nimport {}x{};", "a::{".repeat(100_000), "}".repeat(100_000));
    let name = "n".repeat(1 << 20);
    let large = format!(
        "--- main.wesl\nimport package::a::{name} as n; const x = n{};\n--- a.wesl\nconst {name} = 1;",
        "+n".repeat(100)
    );
    for project in [deep, long, large] {
        let found = errors(&project, &flags());
        assert!(found.contains("the limit of") && found.len() < 200, "{found}");
    }
}

/// Modules draw their names from a small pool, so that most clash, and assert what they must see.
#[test]
fn random_projects_keep_their_meaning() {
    const NAMES: [&str; 6] = ["a", "a_1", "a_2", "b", "min", "f32"];
    let mut random = Random::new(1);
    for _ in 0..300 {
        let mut project = String::new();
        for module in 0..4 {
            let (other, alias, local) =
                (random.below(4), *random.pick(&NAMES), *random.pick(&NAMES));
            let own =
                NAMES.iter().enumerate().filter(|(index, name)| **name != alias && *index != 4);
            let imported = random.below(4);
            project +=
                &format!("--- m{module}.wesl\nimport package::m{other}::v{imported} as {alias};\n");
            for (index, name) in own {
                project += &format!("const {name} = {index} + {module}00; const_assert {name} == {module}0{index};\n").replace(" 00", " ").replace("+ ;", "+ 0;");
            }
            project += &(0..4)
                .map(|index| format!("const v{index} = 1{module}{index};\n"))
                .collect::<String>();
            project += &format!("const_assert {alias} == 1{other}{imported};\n");
            let (local, next) = (random.pick(&[local, "v1"]).to_owned(), (module + 1) % 4);
            project += &format!(
                "fn f() {{ const {local} = 7; const_assert package::m{next}::v1 == 1{next}1 && {local} == 7; {} }}\n",
                if next > 0 { format!("package::m{next}::f();") } else { String::new() }
            );
            if alias != "min" {
                project += "const_assert min(2, 3) == 2;\n";
            }
        }
        assert_eq!(linked(&project, &flags()).matches("fn f").count(), 4, "{project}");
    }
}

#[test]
fn token_soup_never_panics() {
    let words: Vec<_> = "import package super :: :: a b as { } ( ) , ; ; @ @if(on) @if(off) @elif(on) @else if else fn \
        f() const = 1 : struct enable diagnostic for < > // \n \r /* */ é let"
        .split(' ')
        .collect();
    let mut random = Random::new(2);
    for _ in 0..20_000 {
        let mut soup =
            || (0..random.below(14)).map(|_| *random.pick(&words)).collect::<Vec<_>>().join(" ");
        let (root, other) =
            (soup() + "\nconst x = package::a::b;", "const b = 1;".to_owned() + &soup());
        let mut loader = |path: &Path| Ok(SourceFile::new(path.to_str().unwrap(), &other));
        let root = SourceFile::new("main.wesl", if random.one_in(2) { &root } else { &other });
        let (source, errors) = link_partial(root, Path::new("main.wesl"), &flags(), &mut loader);
        assert_eq!(errors.to_string().is_empty(), errors.is_empty());
        if let Err(errors) = check_source(source, &Options::default()) {
            assert!(errors.to_string().contains("error: "));
        }
    }
}
