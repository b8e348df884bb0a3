//! The uniformity analysis (§uniformity).
//!
//! Each function becomes a graph in which an edge means "depends on". A collective operation requires
//! some nodes to be uniform, and it is an error if one of those reaches a source of non-uniformity.
//! What it reaches among the function's inputs becomes a requirement on the callers.
//!
//! The specification makes every value depend on the control flow that computes it. We add that edge
//! only where a value is stored, tested, returned or required, which reaches the same nodes.

mod expression;
mod graph;
mod statement;
mod summary;
mod variables;

use super::Checker;
use super::model::FunctionId;
use crate::base::{Arena, BitSet, filled};
use crate::lang::Builtin;
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::ast::{Filter, Rule};
use expression::Operand;
use graph::{Graph, Node};
use summary::{Requirement, Summary};
use variables::Variables;

/// The invocations that must act together. The analysis runs once for each.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// A workgroup, or a draw command.
    Workgroup,
    Subgroup,
}

impl Scope {
    fn of(builtin: Builtin) -> Option<Scope> {
        if builtin.is_subgroup() {
            Some(Scope::Subgroup)
        } else if builtin.is_synchronization() || builtin.computes_derivative() {
            Some(Scope::Workgroup)
        } else {
            None
        }
    }
}

/// The argument of a collective operation that must itself be uniform.
fn uniform_argument(builtin: Builtin) -> Option<usize> {
    match builtin {
        Builtin::WorkgroupUniformLoad => Some(0),
        Builtin::SubgroupShuffleUp | Builtin::SubgroupShuffleDown | Builtin::SubgroupShuffleXor => {
            Some(1)
        }
        _ => None,
    }
}

/// The collective operations that a function reaches, by [`Scope`]. Those that every invocation of the
/// function must pass cannot fail in it, so most shaders need no graph at all.
#[derive(Clone, Copy, Default)]
pub struct Collectives {
    reached: [bool; 2],
    in_doubt: [bool; 2],
}

impl Collectives {
    pub fn add_builtin(&mut self, builtin: Builtin, may_diverge: bool) {
        if let Some(scope) = Scope::of(builtin) {
            self.reached[scope as usize] = true;
            self.in_doubt[scope as usize] |= may_diverge || uniform_argument(builtin).is_some();
        }
    }

    pub fn add_call(&mut self, callee: Collectives, may_diverge: bool) {
        for scope in [0, 1] {
            self.reached[scope] |= callee.reached[scope];
            self.in_doubt[scope] |= callee.in_doubt[scope] || callee.reached[scope] && may_diverge;
        }
    }
}

/// The state of the analysis for one scope. The graph holds one function at a time.
struct Analysis<'a> {
    checker: &'a Checker<'a>,
    scope: Scope,
    filters: Filters<'a>,
    /// By `FunctionId`.
    summaries: Vec<Summary>,
    diagnostics: Vec<Diagnostic>,
    graph: Graph,
    variables: Variables,
    /// By `LocalId`: a `let` or parameter.
    values: Box<[Operand]>,
    /// The nodes of the expression that is being walked.
    operands: Arena<Operand>,
    /// The control flow outside each `&&` and `||` that is being walked.
    outer_control: Arena<Node>,
    /// The control flow at this point.
    control: Node,
    requirements: Vec<(Node, Requirement)>,
    exits: statement::Exits,
}

impl Checker<'_> {
    pub(super) fn check_uniformity(&mut self) {
        for scope in [Scope::Workgroup, Scope::Subgroup] {
            if self.facts.iter().any(|facts| facts.collectives.in_doubt[scope as usize]) {
                for diagnostic in self.analyse_scope(scope) {
                    self.report(diagnostic);
                }
            }
        }
    }

    fn analyse_scope(&self, scope: Scope) -> Vec<Diagnostic> {
        let count = self.functions.len();
        let mut needed = BitSet::new(count);
        for index in (0..count).rev() {
            if self.facts[index].collectives.in_doubt[scope as usize] || needed.contains(index) {
                needed.insert(index);
                for callee in &self.functions[index].calls {
                    needed.insert(callee.index());
                }
            }
        }
        let mut analysis = Analysis {
            checker: self,
            scope,
            filters: Filters::new(&self.ast.filters),
            summaries: Vec::with_capacity(count),
            diagnostics: Vec::new(),
            graph: Graph::default(),
            variables: Variables::new(self.ast.locals.len()),
            values: filled(Operand::UNIFORM, self.ast.locals.len()),
            operands: Arena::default(),
            outer_control: Arena::default(),
            control: Node::UNIFORM,
            requirements: Vec::new(),
            exits: statement::Exits::default(),
        };
        for index in 0..count {
            let summary = if needed.contains(index) {
                analysis.function(FunctionId::new(index))
            } else {
                Summary::default()
            };
            analysis.summaries.push(summary);
        }
        analysis.diagnostics
    }
}

/// Finds the diagnostic filter that applies at a place.
struct Filters<'a> {
    filters: &'a [Filter],
    /// By filter: the last earlier one whose range has its start.
    enclosing: Vec<Option<usize>>,
}

impl<'a> Filters<'a> {
    fn new(filters: &'a [Filter]) -> Self {
        let mut found = Filters { filters, enclosing: Vec::with_capacity(filters.len()) };
        for (index, filter) in filters.iter().enumerate() {
            found.enclosing.push(found.innermost(index, filter.range.start, None));
        }
        found
    }

    /// Searches the first `count` filters, all of which start at or before `offset`.
    fn innermost(&self, count: usize, offset: u32, rule: Option<Rule>) -> Option<usize> {
        let mut index = count.checked_sub(1)?;
        while self.filters[index].range.end <= offset
            || rule.is_some_and(|rule| rule != self.filters[index].rule)
        {
            index = self.enclosing[index]?;
        }
        Some(index)
    }

    /// `None` if the rule is off there.
    fn severity(&self, rule: Rule, place: Span) -> Option<Severity> {
        let count = self.filters.partition_point(|filter| filter.range.start <= place.start);
        self.innermost(count, place.start, Some(rule))
            .map_or(Some(Severity::Error), |index| self.filters[index].severity)
    }
}
