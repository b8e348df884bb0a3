//! Runs every GLSL shader under the given paths through both targets: `cargo glsl PATH...`.
//!
//! A shader passes if its SPIR-V is valid and has glslang's interface. Its WGSL may be refused by name.
//! `--print` shows the WGSL of each.

use std::collections::BTreeMap;
use std::process::ExitCode;

use shader_core::glsl::Target;

fn main() -> ExitCode {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word == "--print");
    let mut counts = BTreeMap::new();
    for path in paths.iter().flat_map(|path| glsl_tests::shaders(path.as_ref())) {
        for target in [Target::Vulkan, Target::Wgsl] {
            let result =
                glsl_tests::translate(&path, target, &[]).and_then(|source| match target {
                    Target::Vulkan => glsl_tests::compare(&path, source),
                    _ => {
                        flags.iter().for_each(|_| println!("{}", source.text()));
                        glsl_tests::check_as_wgsl(&source)
                    }
                });

            let verdict = match &result {
                Ok(()) => "passed",
                Err(error) if error.contains("no equivalent in WGSL") => "refused by name",
                // GLSL leaves this undefined, and wgpu does not check it.
                Err(error) if target == Target::Wgsl && error.contains("uniform control flow") => {
                    "has a barrier that a browser would refuse"
                }
                Err(_) => "FAILED",
            };
            if let Err(error) = result {
                let lines = if verdict == "FAILED" { 20 } else { 1 };
                let shown: Vec<_> = error.lines().take(lines).collect();
                println!("{} ({target:?}): {verdict}: {}", path.display(), shown.join("\n"));
            }
            *counts.entry((format!("{target:?}"), verdict)).or_insert(0) += 1;
        }
    }
    for ((target, verdict), count) in &counts {
        println!("{target}: {count} {verdict}");
    }
    let failed = counts.is_empty() || counts.keys().any(|(_, verdict)| *verdict == "FAILED");
    if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
