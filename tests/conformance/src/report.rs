//! Counts verdicts by group and column, and prints them.

use std::collections::{BTreeMap, BTreeSet};

use crate::corpus::Case;
use crate::{Check, Verdict};

/// The results of a run.
#[derive(Default)]
pub struct Report {
    groups: BTreeMap<String, Group>,
}

#[derive(Default)]
struct Group {
    /// Passes and attempts, by column.
    columns: BTreeMap<&'static str, (usize, usize)>,
    skipped: usize,
    failures: Vec<Failure>,
}

struct Failure {
    id: String,
    source: String,
    text: String,
}

impl Report {
    /// Counts one check.
    pub fn add(&mut self, group: &str, case: &impl Case, check: Check) {
        let group = self.groups.entry(group.to_owned()).or_default();
        match check.verdict {
            Verdict::Skip => group.skipped += 1,
            Verdict::Pass => group.count(check.column, (1, 1)),
            Verdict::Fail(text) => {
                group.count(check.column, (0, 1));
                let mut source = case.wgsl().trim_end().to_owned();
                if !case.constants().is_empty() {
                    source += &format!("\n// with {:?}", case.constants());
                }
                let id = format!("{} [{}]", case.id(), check.column);
                group.failures.push(Failure { id, source, text });
            }
        }
    }

    /// Both reports as one.
    pub fn merged(mut self, other: Self) -> Self {
        for (name, group) in other.groups {
            let merged = self.groups.entry(name).or_default();
            merged.add_counts(&group);
            merged.failures.extend(group.failures);
        }
        self
    }

    /// Whether something passed and nothing failed.
    pub fn succeeded(&self) -> bool {
        let (passed, attempted) = self.total().counts();
        passed > 0 && passed == attempted
    }

    /// `show` failures of each group, the commonest `reasons`, the table and a closing line.
    pub fn render(&self, show: usize, reasons: usize) -> String {
        let mut out = String::new();
        for Group { failures, .. } in self.groups.values() {
            let shown = show.min(failures.len());
            for index in 0..shown {
                let Failure { id, source, text } = &failures[index * failures.len() / shown];
                out += &format!("===== {id}\n{source}\n----- {}\n\n", text.trim_end());
            }
        }
        for (count, example) in self.commonest_failures().into_iter().take(reasons) {
            out += &format!("{count:>7}  {}\n{:9}as in {}\n", example.reason(), "", example.id);
        }
        let total = self.total();
        let (passed, attempted) = total.counts();
        let (failed, skipped) = (attempted - passed, total.skipped);
        format!("{out}{}{passed} passed, {failed} failed, {skipped} skipped\n", self.table(&total))
    }

    fn total(&self) -> Group {
        let mut total = Group::default();
        self.groups.values().for_each(|group| total.add_counts(group));
        total
    }

    /// Failures whose reasons differ only in numbers and quoted text count as one kind.
    fn commonest_failures(&self) -> Vec<(usize, &Failure)> {
        let mut kinds = BTreeMap::new();
        for failure in self.groups.values().flat_map(|group| &group.failures) {
            kinds.entry(wording(failure.reason())).or_insert((0, failure)).0 += 1;
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        kinds
    }

    fn table(&self, total: &Group) -> String {
        let columns: BTreeSet<_> = total.columns.keys().collect();
        let width = self.groups.keys().map(String::len).fold("group".len(), usize::max);
        let mut out = format!("{:width$}", "group");
        out.extend(columns.iter().map(|column| format!("{column:>25}")));
        out += "   failed  skipped\n";
        let rows = self.groups.iter().map(|(name, group)| (name.as_str(), group));
        for (name, group) in rows.chain([("total", total)]) {
            out += &format!("{name:width$}");
            for &column in &columns {
                let cell = group.columns.get(column).map_or_else(String::new, rate);
                out += &format!("{cell:>25}");
            }
            let (passed, attempted) = group.counts();
            out += &format!("{:>9}{:>9}\n", attempted - passed, group.skipped);
        }
        out
    }
}

impl Group {
    fn count(&mut self, column: &'static str, (passed, attempted): (usize, usize)) {
        let counts = self.columns.entry(column).or_default();
        *counts = (counts.0 + passed, counts.1 + attempted);
    }

    fn add_counts(&mut self, other: &Self) {
        other.columns.iter().for_each(|(column, &counts)| self.count(column, counts));
        self.skipped += other.skipped;
    }

    fn counts(&self) -> (usize, usize) {
        self.columns.values().fold((0, 0), |sum, counts| (sum.0 + counts.0, sum.1 + counts.1))
    }
}

impl Failure {
    fn reason(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }
}

/// A message without its numbers and the text that it quotes in backticks.
pub fn wording(message: &str) -> String {
    message.split('`').step_by(2).flat_map(str::chars).filter(|c| !c.is_ascii_digit()).collect()
}

/// Rounds down, so that 100% means all.
fn rate(&(passed, attempted): &(usize, usize)) -> String {
    let hundredths = passed * 10_000 / attempted;
    format!("{passed}/{attempted} {:>3}.{:02}%", hundredths / 100, hundredths % 100)
}
