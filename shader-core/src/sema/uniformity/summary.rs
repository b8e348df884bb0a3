//! Analyses one function: reports what fails inside it, and sums up what its callers must know.

use super::expression::{Memory, Operand};
use super::graph::{Input, Node, Origin, Source};
use super::{Analysis, Scope};
use crate::lang::{AddressSpace, Builtin, BuiltinValue, ShaderStage};
use crate::limits;
use crate::sema::model::{FunctionId, InterfaceItem};
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::ast::{ExprId, ExprKind, Rule};
use crate::types::{TypeId, TypeKind};

#[derive(Default)]
pub struct Summary {
    /// The inputs that must be uniform.
    pub requirements: Vec<(Input, Requirement)>,
    pub result: Effect,
    /// What the memory behind each pointer parameter into function memory holds afterwards.
    pub written: Vec<(u32, Effect)>,
}

/// What an output of a function depends on.
#[derive(Default)]
pub struct Effect {
    pub is_non_uniform: bool,
    pub inputs: Vec<Input>,
}

/// Why something must be uniform.
#[derive(Clone, Copy)]
pub struct Requirement {
    pub severity: Severity,
    pub builtin: Builtin,
    /// The call of the builtin.
    pub operation: ExprId,
    /// Whether it is an argument that must be uniform, and not the control flow.
    pub on_argument: bool,
    /// The call in the current function that leads to the operation, if that is in another.
    pub through: Option<ExprId>,
}

/// The rule that can relax the requirements of a collective operation.
pub fn rule_of(builtin: Builtin) -> Option<Rule> {
    match builtin {
        _ if builtin.is_subgroup() => Some(Rule::SubgroupUniformity),
        _ if builtin.is_synchronization() => None,
        _ => Some(Rule::DerivativeUniformity),
    }
}

impl Analysis<'_> {
    pub(super) fn function(&mut self, id: FunctionId) -> Summary {
        let function = &self.checker.functions[id];
        self.graph.clear();
        self.variables.begin_function();
        self.control = self.graph.node(Origin::Input(Input::Control));
        self.exits.result =
            (function.result != TypeId::VOID).then(|| self.graph.node(Origin::Join));
        self.exits.contents.clear();
        self.parameters(id);
        if self.block(function.syntax.body) {
            self.return_statement(None);
        }
        let mut summary = Summary { requirements: self.check_requirements(), ..Summary::default() };
        if let Some(result) = self.exits.result {
            summary.result = self.effect_of(result);
        }
        for (parameter, contents) in std::mem::take(&mut self.exits.contents) {
            summary
                .written
                .push((parameter.raw - function.syntax.locals.start, self.effect_of(contents)));
        }
        summary
    }

    fn parameters(&mut self, id: FunctionId) {
        let checker = self.checker;
        let function = &checker.functions[id];
        let count = function.syntax.parameters.len() as u32;
        self.variables.declared = function.syntax.locals.start + count;
        for position in 0..count {
            let local = function.syntax.locals.at(position as usize);
            let mut operand =
                Operand::value(self.graph.node(Origin::Input(Input::Parameter(position))));
            match checker.types.kind(checker.locals[local.index()].ty) {
                TypeKind::Pointer { view, .. } if view.space == AddressSpace::Function => {
                    operand.memory = Memory::Whole(local);
                    self.variables
                        .set(local, self.graph.node(Origin::Input(Input::Contents(position))));
                    self.exits.contents.push((local, self.graph.node(Origin::Join)));
                }
                TypeKind::Pointer { view, .. } if view.access.writes() => {
                    operand.memory = Memory::Shared
                }
                _ => {}
            }
            self.values[local.index()] = operand;
        }
        if function.stage.is_none() {
            return;
        }
        // Entry points are in the order of their declarations.
        let entry = &checker.entry_points[checker
            .entry_points
            .partition_point(|entry| checker.functions[entry.function].decl < function.decl)];
        for input in &entry.inputs {
            if !self.is_uniform_input(input, entry.stage) {
                let local = function.syntax.locals.at(input.parameter as usize);
                self.values[local.index()].node =
                    self.graph.node(Origin::NonUniform(Source::ShaderInput(local)));
            }
        }
    }

    fn is_uniform_input(&self, input: &InterfaceItem, stage: ShaderStage) -> bool {
        use BuiltinValue::*;
        match input.io.builtin {
            Some(WorkgroupId | NumWorkgroups | NumSubgroups) => true,
            Some(SubgroupSize) => stage == ShaderStage::Compute,
            Some(SubgroupId) => self.scope == Scope::Subgroup,
            _ => false,
        }
    }

    /// The gravest requirements go first, so each node needs only one visit and each cause gets one report.
    fn check_requirements(&mut self) -> Vec<(Input, Requirement)> {
        let mut on_inputs = Vec::new();
        let requirements = std::mem::take(&mut self.requirements);
        self.graph.begin_search();
        for severity in [Severity::Error, Severity::Warning, Severity::Info] {
            for &(node, requirement) in
                requirements.iter().filter(|(_, requirement)| requirement.severity == severity)
            {
                self.graph.visit(node);
                let mut cause = None;
                for &found in self.graph.found.as_slice() {
                    match self.graph.nodes[found].origin {
                        Origin::Input(input) => on_inputs.push((input, requirement)),
                        Origin::NonUniform(source) => cause = cause.or(Some((found, source))),
                        _ => {}
                    }
                }
                if let Some((found, source)) = cause
                    && (severity == Severity::Error || self.diagnostics.len() < limits::DIAGNOSTICS)
                {
                    self.diagnostics.push(self.failure(requirement, found, source));
                }
            }
        }
        on_inputs
    }

    fn effect_of(&mut self, output: Node) -> Effect {
        let mut effect = Effect::default();
        self.graph.begin_search();
        self.graph.visit(output);
        for &found in self.graph.found.as_slice() {
            match self.graph.nodes[found].origin {
                Origin::Input(Input::Control) => {}
                Origin::Input(input) => effect.inputs.push(input),
                Origin::NonUniform(_) => effect.is_non_uniform = true,
                _ => {}
            }
        }
        effect
    }

    /// Walks the reader from the operation to the non-uniform value at `end`.
    fn failure(&self, requirement: Requirement, end: Node, source: Source) -> Diagnostic {
        let builtin = requirement.builtin;
        let message = match requirement.on_argument {
            true => format!("an argument of `{builtin}` must be the same for all invocations"),
            false => format!("`{builtin}` must be called from uniform control flow"),
        };
        let mut diagnostic =
            Diagnostic::new(requirement.severity, self.callee_span(requirement.operation), message);
        if let Some(call) = requirement.through {
            diagnostic =
                diagnostic.with_related(self.callee_span(call), "it is reached through this call");
        }
        let (mut condition, mut stored) = (None, None);
        let mut node = end;
        while node != self.graph.nodes[node].reached_from {
            node = self.graph.nodes[node].reached_from;
            match self.graph.nodes[node].origin {
                Origin::Condition(id) => condition = Some(id),
                Origin::Stored(id) if !matches!(source, Source::Written(_)) => {
                    stored = stored.or(Some(id))
                }
                _ => {}
            }
        }
        if let Some(id) = condition {
            diagnostic = diagnostic
                .with_related(self.checker.span(id), "invocations can take different paths here");
        }
        if let Some(id) = stored {
            diagnostic =
                diagnostic.with_related(self.checker.span(id), "the difference is stored here");
        }
        let (span, label) = self.describe(source);
        diagnostic.with_related(span, label).with_help(advice(requirement, source))
    }

    fn describe(&self, source: Source) -> (Span, &'static str) {
        match source {
            Source::ShaderInput(local) => (
                self.checker.ast.locals[local].name.span,
                "this input can differ between invocations",
            ),
            Source::Memory(id) => (
                self.checker.span(id),
                "this memory is writable, so invocations can read different values",
            ),
            Source::Result(id) => {
                (self.callee_span(id), "the result of this call can differ between invocations")
            }
            Source::Written(id) => (
                self.checker.span(id),
                "the call can write a different value here in each invocation",
            ),
        }
    }

    fn callee_span(&self, call: ExprId) -> Span {
        let ExprKind::Call { callee, .. } = self.checker.ast.exprs[call].kind else {
            unreachable!("a call")
        };
        self.checker.span(callee)
    }
}

fn advice(requirement: Requirement, source: Source) -> String {
    let builtin = requirement.builtin;
    let mend = match builtin {
        _ if requirement.on_argument => "compute the argument from constants and uniform values",
        Builtin::TextureSample | Builtin::TextureSampleBias => {
            "sample before the branch, or use `textureSampleLevel` or `textureSampleGrad`"
        }
        Builtin::TextureSampleCompare => {
            "sample before the branch, or use `textureSampleCompareLevel`"
        }
        _ if builtin.is_synchronization() && matches!(source, Source::Memory(_)) => {
            "move it out of the branch, or read workgroup memory with `workgroupUniformLoad`"
        }
        _ => "move the call to where every invocation reaches it",
    };
    match rule_of(builtin) {
        Some(rule) => format!("{mend}; to accept the risk, write `diagnostic(off, {rule});`"),
        None => mend.to_owned(),
    }
}
