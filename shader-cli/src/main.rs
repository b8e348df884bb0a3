//! `wgslc`: checks and compiles shaders from the command line.
//!
//! It exits 0 on success, 1 on an error in the input and 2 on a usage error.

mod args;
mod commands;
mod disassembly;
mod layout;
mod output;
mod reflection;
mod report;

use args::{Cli, Command};
use clap::Parser;
use report::{Failure, Reporter};
use shader_core::files::Files;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// How often `--watch` looks at the files.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
    let cli = Cli::parse();
    let reporter = Reporter::new(cli.message_format, cli.color);
    if cli.watch && cli.command.inputs().iter().any(|path| is_stream(path)) {
        let usage =
            Failure::Usage("`--watch` needs a file, and cannot watch standard input".into());
        return reporter.failure(&usage).into();
    }
    loop {
        let mut files = Files::default();
        let status = run(&cli.command, &mut files, &reporter);
        if !cli.watch || status == report::USAGE_ERROR {
            return status.into();
        }
        reporter.finished(status == 0);
        while !files.changed() {
            std::thread::sleep(POLL_INTERVAL);
        }
        // An editor may save in several steps.
        std::thread::sleep(POLL_INTERVAL / 2);
    }
}

/// Runs the command on every input, and gives the exit status.
fn run(command: &Command, files: &mut Files, reporter: &Reporter) -> u8 {
    let mut status = 0;
    for input in command.inputs() {
        let mut job = commands::Job { input, files, reporter };
        let result = match command {
            Command::Check { source, pipeline, .. } => job.check(source, pipeline),
            Command::Build(build) => job.build(build),
            Command::Layout { source, structs, .. } => job.layout(source, structs),
        };
        if let Err(failure) = result {
            status = status.max(reporter.failure(&failure));
        }
    }
    status
}

/// Whether a path stands for standard input or output.
fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
