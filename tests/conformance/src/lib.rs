//! What the corpus runners share: reading a corpus, judging its cases on every core, and reporting.

pub mod corpus;
mod report;
mod run;

pub use report::{Report, wording};
pub use run::{Check, RunArguments, Verdict, run};
