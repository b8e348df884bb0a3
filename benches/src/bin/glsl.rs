//! `glsl FOLDER`: GLSL to SPIR-V beside naga and glslang, in the profile it was built in.
//!
//! `glsl FOLDER --profile` only compiles each shader once, with our compiler, for a profiler.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use benchmarks::{PROFILE, best_of, compilers, inputs, time_row};
use shader_core::files::Files;
use shader_core::glsl::{Stage, translate};
use shader_core::{Diagnostics, Options, Shader, SourceFile};

const ROUNDS: usize = if cfg!(debug_assertions) { 5 } else { 25 };

struct Input {
    path: PathBuf,
    stage: Stage,
    text: String,
}

fn main() {
    let entries =
        walkdir::WalkDir::new(inputs::argument(1, "a folder of shaders")).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.expect("the folder is readable").into_path());
    let read = |path: PathBuf| {
        let stage = Stage::of_path(&path)?.ok()?;
        Some(Input {
            stage,
            text: std::fs::read_to_string(&path).expect("the shader is readable"),
            path,
        })
    };
    let inputs: Vec<Input> = paths.filter_map(read).collect();
    inputs.iter().for_each(|input| drop(ours(input).expect("we compile every shader")));
    if std::env::args().any(|argument| argument == "--profile") {
        return;
    }

    std::panic::set_hook(Box::new(|_| {}));
    let compiles =
        |input: &&Input| std::panic::catch_unwind(|| naga(input).is_some()).unwrap_or(false);
    let shared: Vec<&Input> = inputs.iter().filter(compiles).collect();
    drop(std::panic::take_hook());
    let mut total = [0.0; 2];
    for input in &shared {
        let times = best_of(
            ROUNDS,
            [&mut || drop(black_box(ours(input))), &mut || drop(black_box(naga(input)))],
        );
        total = [total[0] + times[0], total[1] + times[1]];
    }
    let what = format!(
        "GLSL to SPIR-V, the {} of {} shaders that naga compiles, {PROFILE}",
        shared.len(),
        inputs.len()
    );
    time_row(&what, total, "2x");

    if !cfg!(debug_assertions) {
        let ours = inputs
            .iter()
            .map(|input| best_of(ROUNDS, [&mut || drop(black_box(ours(input)))])[0])
            .sum();
        let glslang = glslang(&inputs);
        time_row(
            &format!(
                "GLSL to SPIR-V, all {} shaders, release, against a glslang process for each",
                inputs.len()
            ),
            [ours, glslang],
            "2x",
        );
    }
}

fn ours(Input { path, stage, text }: &Input) -> Result<Shader, Diagnostics> {
    let (root, options) = (SourceFile::new("shader", text), Options::default());
    let source = translate(root, path, *stage, &Default::default(), &mut Files::default())?;
    shader_core::check_source(source, &options)?.compile(&options)
}

fn naga(input: &Input) -> Option<Vec<u32>> {
    let stage =
        [naga::ShaderStage::Vertex, naga::ShaderStage::Fragment, naga::ShaderStage::Compute]
            [input.stage as usize];
    compilers::naga_spirv(
        naga::front::glsl::Frontend::default().parse(&stage.into(), &input.text).ok()?,
    )
    .ok()
}

/// The CPU seconds that glslang takes, less those that it takes to start and print its version.
fn glslang(inputs: &[Input]) -> f64 {
    let run_all = |arguments: &[&str]| {
        let before = seconds_of_children();
        for input in inputs {
            let mut command = Command::new(test_support::tools::program("glslang"));
            command.args(arguments).stdout(Stdio::null());
            if arguments.len() > 1 {
                command.arg(&input.path);
            }
            assert!(command.status().is_ok_and(|status| status.success()), "{command:?} fails");
        }
        seconds_of_children() - before
    };
    run_all(&["--target-env", "vulkan1.1", "-o", "/dev/null"]) - run_all(&["--version"])
}

/// The fields `cutime` and `cstime` of proc_pid_stat(5), which count hundredths of a second.
fn seconds_of_children() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("this is Linux");
    let ticks =
        stat.split(' ').skip(15).take(2).map(|field| field.parse::<f64>().expect("a number"));
    ticks.sum::<f64>() / 100.0
}
