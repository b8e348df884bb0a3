//! The instructions that shaders become, for what a driver would forgive or cannot show.
//!
//! The `.wgsl` files here hold cases, each opened by `// case: NAME`. Every case must be valid at
//! every version. These lines say what its disassembly at the default version must be like:
//!
//! | Line | Meaning |
//! |---|---|
//! | `// N x TEXT` | Exactly `N` instructions contain the text |
//! | `// off: CHECK` | The lines that follow hold with this check turned off |
//! | `// error: TEXT` | Compiling fails, with this in the message |

mod limits;

use shader_core::link::{LinkOptions, link};
use shader_core::{Options, SourceFile, SpirvVersion};
use std::path::Path;
use test_support::spirv::{assert_valid, disassemble};

fn turn_off(options: &mut Options, check: &str) {
    let safety = &mut options.spirv.safety;
    *match check {
        "clamp_indices" => &mut safety.clamp_indices,
        "zero_workgroup_memory" => &mut safety.zero_workgroup_memory,
        "guard_division" => &mut safety.guard_division,
        "mask_shifts" => &mut safety.mask_shifts,
        "clamp_conversions" => &mut safety.clamp_conversions,
        "clamp_texels" => &mut safety.clamp_texels,
        "write_point_size" => &mut safety.write_point_size,
        "bound_loops" => &mut safety.bound_loops,
        _ => panic!("no check is called {check}"),
    } = false;
}

#[track_caller]
fn valid_words(source: &str, options: &Options) -> Vec<u32> {
    let shader = shader_core::compile(source, options).unwrap_or_else(|error| panic!("{error}"));
    assert_valid(shader.spirv());
    shader.spirv().to_vec()
}

fn check_case(case: &str) {
    let (name, source) = case.split_once('\n').expect("a name and a shader");
    let mut options = Options::default();
    if let Some((_, rest)) = source.split_once("// error: ") {
        let error = shader_core::compile(source, &options).expect_err(name).to_string();
        let headline = error.lines().next().expect("a message");
        assert!(headline.contains(rest.lines().next().expect("a text")), "{name}: {error}");
        return;
    }
    for version in [SpirvVersion::V1_4, SpirvVersion::V1_5, SpirvVersion::V1_6] {
        let mut options = options.clone();
        options.spirv.version = version;
        options.spirv.debug_names = version == SpirvVersion::V1_5;
        options.spirv.debug_lines = version == SpirvVersion::V1_5;
        valid_words(source, &options);
    }
    let mut text = disassemble(&valid_words(source, &options));
    let mut expectations = 0;
    for line in source.lines().filter_map(|line| line.strip_prefix("// ")) {
        if let Some(check) = line.strip_prefix("off: ") {
            turn_off(&mut options, check);
            text = disassemble(&valid_words(source, &options));
        } else {
            let (count, wanted) = line.split_once(" x ").expect("an expectation");
            let found = text.lines().filter(|line| format!("{line} ").contains(wanted)).count();
            assert_eq!(found.to_string(), count, "{name}: `{wanted}` in\n{text}");
            expectations += 1;
        }
    }
    assert!(expectations > 0, "{name} expects nothing");
}

fn check_file(text: &str) {
    text.split("// case: ").skip(1).for_each(check_case);
}

#[test]
fn arithmetic() {
    check_file(include_str!("arithmetic.wgsl"));
}

#[test]
fn memory() {
    check_file(include_str!("memory.wgsl"));
}

#[test]
fn control_flow() {
    check_file(include_str!("control_flow.wgsl"));
}

#[test]
fn zeroing() {
    check_file(include_str!("zeroing.wgsl"));
}

#[test]
fn builtins() {
    check_file(include_str!("builtins.wgsl"));
}

#[test]
fn interface() {
    check_file(include_str!("interface.wgsl"));
}

#[test]
fn overrides() {
    check_file(include_str!("overrides.wgsl"));
}

const TWO_STAGES: &str = "struct Light { power: f32 }
@group(0) @binding(0) var<uniform> light: Light;
@group(0) @binding(0) var<storage, read_write> total: f32;
@fragment fn shade() -> @location(0) f32 {
    var glow = light.power;
    return glow;
}
@compute @workgroup_size(1) fn gather() { total += 1.0; }
";

#[test]
fn an_entry_point_lists_its_own_globals_from_1_4() {
    let listed = |version| {
        let mut options = Options::default();
        options.spirv.version = version;
        options.spirv.debug_names = true;
        let text = disassemble(&valid_words(TWO_STAGES, &options));
        let line = text.lines().find(|line| line.contains("OpEntryPoint GLCompute")).unwrap();
        (line.contains("%total"), line.contains("%light"))
    };
    assert_eq!(listed(SpirvVersion::V1_3), (false, false));
    assert_eq!(listed(SpirvVersion::V1_4), (true, false));
}

#[test]
fn a_module_for_one_entry_point_holds_nothing_of_the_others() {
    let options = Options { entry_points: vec!["gather".into()], ..Options::default() };
    let text = disassemble(&valid_words(TWO_STAGES, &options));
    assert!(text.contains("\"gather\"") && !text.contains("Uniform") && !text.contains("Fragment"));
}

fn debug_options() -> Options {
    let mut options = Options::default();
    (options.spirv.debug_names, options.spirv.debug_lines) = (true, true);
    options
}

#[test]
fn debug_information_is_there_only_when_asked_for() {
    let debug = disassemble(&valid_words(TWO_STAGES, &debug_options()));
    let plain = disassemble(&valid_words(TWO_STAGES, &Options::default()));
    let marks = ["OpName %glow", "0 \"power\"", "OpString \"shader.wgsl\"", "var glow", " 5 5\n"];
    for mark in marks {
        assert!(debug.contains(mark) && !plain.contains(mark), "{mark} in\n{debug}");
    }
}

#[test]
fn lines_point_into_the_files_that_were_linked() {
    let main = SourceFile::new("main.wgsl", "@compute @workgroup_size(1) fn main() { helper(); }");
    let mut load = |_: &Path| Ok(SourceFile::new("helper.wgsl", "\n\nfn helper() { return; }\n"));
    let includes = LinkOptions { includes: vec!["helper.wgsl".into()], ..LinkOptions::default() };
    let source = link(main, Path::new("main.wgsl"), &includes, &mut load).unwrap();
    let options = debug_options();
    let module = shader_core::check_source(source, &options).unwrap();
    let text = disassemble(module.compile(&options).unwrap().spirv());
    for line in ["%2 = OpString \"helper.wgsl\"", "OpLine %2 3 15", "OpLine %1 1 41"] {
        assert!(text.contains(line), "{line} in\n{text}");
    }
}

#[test]
fn a_long_source_is_embedded_in_parts() {
    let source = format!("{TWO_STAGES}//{}", "é".repeat(100_000));
    let text = disassemble(&valid_words(&source, &debug_options()));
    assert_eq!(text.matches("OpSourceContinued").count(), 3);
    assert_eq!(text.matches('é').count(), 100_000);
}

#[test]
fn line_endings_do_not_change_the_words() {
    let words = |source: &str| valid_words(source, &debug_options());
    for ending in ["\r\n", "\r"] {
        assert_eq!(words(TWO_STAGES), words(&TWO_STAGES.replace('\n', ending)));
    }
}
