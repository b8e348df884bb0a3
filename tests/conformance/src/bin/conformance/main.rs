//! Checks the compiler's verdicts, and optionally its SPIR-V, against a corpus.

mod case;
mod messages;
mod spirv;
mod text;
mod transforms;

use std::process::ExitCode;

use clap::Parser;
use conformance::corpus::DRAFT_EXTENSION;
use conformance::{Check, RunArguments, Verdict};
use shader_core::{Dialect, Options};

use case::{Expect, VerdictCase};

/// Checks that each shader of a corpus is accepted or rejected as the corpus says.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    run: RunArguments,
    /// Also compile every accepted case that has an entry point, and run spirv-val on it
    #[arg(long)]
    spirv: bool,
    /// Also do that for each entry point with each transform that changes it, and with all together
    #[arg(long)]
    transforms: bool,
    /// Also write every accepted case as WGSL, plain and minified, and compare their SPIR-V with its own
    #[arg(long)]
    wgsl: bool,
    /// Also check that naga accepts that WGSL just when we say that it will
    #[cfg(feature = "gpu")]
    #[arg(long)]
    naga: bool,
    /// Print up to N differently worded messages for the rejected cases of each file
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    messages: usize,
    /// Accept wgpu's dialect of WGSL
    #[arg(long)]
    wgpu: bool,
    /// Cases that must be rejected whatever the corpus says, with help on how to mend them
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    refused: Vec<String>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let dialect = if arguments.wgpu { Dialect::Wgpu } else { Dialect::default() };
    let options = Options { dialect, ..Options::default() };
    let messages = messages::Sampler::new(arguments.messages);
    let validator = spirv::Validator::default();
    conformance::run(&arguments.run, |file, case: &VerdictCase| {
        let column = if case.expect == Expect::Reject { "reject" } else { "accept" };
        if case.needs.as_deref() == Some(DRAFT_EXTENSION) {
            return vec![Check { column, verdict: Verdict::Skip }];
        }
        if arguments.refused.contains(&case.id) {
            return vec![Check::run("reject", || case.is_refused_with_help(&options))];
        }
        let mut accepted = None;
        let mut checks = vec![Check::run(column, || {
            match case.judge(&options)? {
                Ok(module) => accepted = Some(module),
                Err(rejection) => messages.offer(&file.name, &case.id, &rejection),
            }
            Ok(())
        })];
        let Some(module) = &accepted else { return checks };
        // A shader that fails when a pipeline is made of it has no text.
        let has_text = || module.check_pipeline(&options).is_ok();
        if arguments.wgsl && has_text() {
            checks.push(Check::run("wgsl", || text::round_trip(module, &options)));
        }
        #[cfg(feature = "gpu")]
        if arguments.naga && has_text() {
            checks.push(Check::run("naga", || text::agrees_with_naga(module, &options)));
        }
        if arguments.transforms {
            checks.extend(transforms::check(&validator, module, &options));
        }
        if arguments.spirv {
            checks.extend(validator.check(case, module, &options));
        }
        checks
    })
}
