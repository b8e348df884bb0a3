//! Runs compute shaders on a Vulkan driver and checks the buffers that they leave.

mod case;
mod expectation;

use std::process::ExitCode;

use clap::Parser;
use conformance::corpus::DRAFT_EXTENSION;
use conformance::{Check, RunArguments, Verdict};
use gpu_tests::Route;

use case::ExecutionCase;

/// Runs each case of a corpus with the driver getting our words. A case with overrides runs twice:
/// with them substituted, and as specialisation constants.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    run: RunArguments,
    /// Let wgpu compile the shaders instead, for a second opinion
    #[arg(long)]
    peer: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    println!("On {}", gpu_tests::gpu().adapter.get_info().name);
    conformance::run(&arguments.run, |_, case: &ExecutionCase| {
        if case.wgsl.contains(DRAFT_EXTENSION) {
            return vec![Check { column: "substituted", verdict: Verdict::Skip }];
        }
        let program = case.program();
        let check = |column, route| Check::run(column, || case.judge(&program, route));
        if arguments.peer {
            return vec![check("wgpu", Route::Wgpu)];
        }
        let mut checks = vec![check("substituted", Route::Substituted)];
        if matches!(checks[0].verdict, Verdict::Pass) && program.declares_overrides() {
            checks.push(check("specialised", Route::Specialized));
        }
        checks
    })
}
