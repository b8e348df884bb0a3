//! Selects cases and judges them on every core. A panic fails its case and the run goes on.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;

use crate::Report;
use crate::corpus::{self, Case, Error, File};

/// The stack that the compiler promises to fit in.
const STACK_BYTES: usize = 2 << 20;

/// Which cases to run, and how much to print.
#[derive(clap::Args)]
pub struct RunArguments {
    /// Corpus folders, or files in them
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    /// Run only the cases whose id contains this
    #[arg(short, long, value_name = "TEXT")]
    pub filter: Option<String>,
    /// Run a fixed one in N of the cases
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub sample: u64,
    /// Print N failures of each group, evenly spread, with their source
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    pub show: usize,
    /// Print the N commonest reasons for failure
    #[arg(short, long, value_name = "N", default_value_t = 15)]
    pub reasons: usize,
    /// Give each file a row of its own
    #[arg(long)]
    pub by_file: bool,
    /// Print each id before its case runs, to find one that hangs or aborts
    #[arg(long)]
    pub trace: bool,
}

/// One thing that was checked about a case.
pub struct Check {
    /// The column of the report that it counts towards.
    pub column: &'static str,
    /// How it went.
    pub verdict: Verdict,
}

/// The outcome of a check.
pub enum Verdict {
    /// As expected.
    Pass,
    /// Not as expected. Failures are counted by the first line of the text.
    Fail(String),
    /// The case needs a draft extension.
    Skip,
}

impl Check {
    /// Runs `check`, taking a panic as its failure.
    pub fn run(column: &'static str, check: impl FnOnce() -> Result<(), String>) -> Self {
        Self {
            column,
            verdict: caught(check).flatten().map_or_else(Verdict::Fail, |()| Verdict::Pass),
        }
    }
}

/// The result of `work`, or the message of its panic.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        format!("panicked: {}", formatted.or(payload.downcast_ref().copied()).unwrap_or_default())
    })
}

/// Judges the selected cases and prints the report. Fails if any check did, or if there was none.
pub fn run<C: Case>(
    arguments: &RunArguments,
    judge: impl Fn(&File, &C) -> Vec<Check> + Sync,
) -> ExitCode {
    match judge_all(arguments, &judge) {
        Ok(report) => {
            print!("{}", report.render(arguments.show, arguments.reasons));
            if report.succeeded() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn judge_all<C: Case>(
    arguments: &RunArguments,
    judge: &(impl Fn(&File, &C) -> Vec<Check> + Sync),
) -> Result<Report, Error> {
    let mut files = Vec::new();
    for path in &arguments.paths {
        files.extend(corpus::files(path)?);
    }
    let judge_file = |file: &File| -> Result<Report, Error> {
        let mut cases = file.read::<C>()?;
        cases.retain(|case| arguments.selects(case.id()));
        let judged = cases.par_iter().map(|case| {
            if arguments.trace {
                eprintln!("{}", case.id());
            }
            caught(|| judge(file, case)).unwrap_or_else(|text| {
                vec![Check { column: "set-up", verdict: Verdict::Fail(text) }]
            })
        });
        let mut report = Report::default();
        let group = if arguments.by_file { &file.name } else { &file.group };
        for (checks, case) in judged.collect::<Vec<_>>().into_iter().zip(&cases) {
            checks.into_iter().for_each(|check| report.add(group, case, check));
        }
        Ok(report)
    };
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build()?;
    // Files take turns, so that a worker's stack holds one case and not a pile of stolen jobs.
    files.iter().try_fold(Report::default(), |report, file| {
        Ok(report.merged(pool.install(|| judge_file(file))?))
    })
}

impl RunArguments {
    fn selects(&self, id: &str) -> bool {
        let mut hasher = DefaultHasher::new();
        id.hash(&mut hasher);
        self.filter.as_ref().is_none_or(|filter| id.contains(filter))
            && hasher.finish().is_multiple_of(self.sample)
    }
}
