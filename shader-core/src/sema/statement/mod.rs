//! Control flow (§control-flow). Each check returns the ways in which its statement can end.

mod assignment;

use super::Checker;
use super::behaviour::Behaviour;
use super::function::Facts;
use super::model::{LoopInfo, Meaning};
use crate::base::{Claims, Id, List};
use crate::builtin;
use crate::eval::Value;
use crate::lang::ShaderStage;
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{
    Block, Branch, Clause, ExprId, ExprKind, LocalId, Loop, Stmt, StmtKind, Tree,
};
use crate::types::TypeId;

/// The state of the function that is being checked.
#[derive(Default)]
pub struct Body {
    pub result: Option<TypeId>,
    pub has_gaps: bool,
    pub facts: Facts,
    /// The branches, loops and right operands of `&&` and `||` around this point.
    pub conditional_depth: u32,
    has_returned: bool,
    enclosing: Enclosing,
    /// The first `continue` of the innermost loop.
    first_continue: Option<Span>,
    /// For each `continuing` block around this point whose loop has a `continue`: that statement,
    /// and the offset at which the block starts.
    pub bypasses: Vec<(Span, u32)>,
}

impl Body {
    /// Whether invocations that entered the function together might not all be at this point.
    pub fn may_diverge(&self) -> bool {
        self.conditional_depth > 0 || self.has_returned
    }
}

/// What the jumps at this point would leave.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    can_break: bool,
    can_continue: bool,
    in_continuing: bool,
}

impl Checker<'_> {
    pub(super) fn block(&mut self, block: Block) -> Behaviour {
        let mut index = block.start as usize;
        while index < block.end as usize && !self.is_full() {
            self.flow.behaviours[index] = self.statement(&self.ast.stmts[Id::new(index)]);
            index += 1;
        }
        self.flow.of_block(block)
    }

    fn statement(&mut self, stmt: &Stmt) -> Behaviour {
        match stmt.kind {
            StmtKind::Declare(local) => self.local_declaration(local),
            StmtKind::Assign { target, op, value } => self.assignment(stmt.span, target, op, value),
            StmtKind::Increment { target, op } => self.increment(target, op),
            StmtKind::Call(tree) => self.call_statement(tree),
            StmtKind::ConstAssert(tree) => self.const_assert(tree),
            StmtKind::Phony(value) => {
                self.value_tree(value);
                self.concretise(value.root);
            }
            StmtKind::Discard => {
                self.body.facts.discards = true;
                self.note_only_stage(ShaderStage::Fragment, stmt.span);
            }
            StmtKind::Block(block) => return self.block(block),
            StmtKind::If { branches, otherwise } => return self.if_statement(branches, otherwise),
            StmtKind::Switch { selector, clauses } => {
                return self.switch(stmt.span, selector, clauses);
            }
            StmtKind::Loop(id) => return self.loop_statement(stmt.span, id),
            StmtKind::Return(value) => return self.return_statement(stmt.span, value),
            StmtKind::Break => {
                return self.jump(stmt.span, self.body.enclosing.can_break, Behaviour::BREAK);
            }
            StmtKind::Continue => {
                self.body.first_continue.get_or_insert(stmt.span);
                return self.jump(stmt.span, self.body.enclosing.can_continue, Behaviour::CONTINUE);
            }
        }
        Behaviour::NEXT
    }

    fn call_statement(&mut self, tree: Tree) {
        self.tree(tree);
        let must_use = match self.exprs[tree.root.index()].meaning {
            Meaning::Function(function) => self.functions[function].must_use,
            Meaning::Builtin(builtin) => builtin::must_use(builtin),
            Meaning::Construct => true,
            _ => false,
        };
        if must_use && let ExprKind::Call { callee, .. } = self.ast.exprs[tree.root].kind {
            let message = format!("the result of {} must be used", self.quote(callee));
            self.error_with_help(
                self.span(tree.root),
                message,
                "assign it to something, or drop it with `_ = …;`",
            );
        }
    }

    fn condition(&mut self, tree: Tree) {
        self.tree(tree);
        self.expect_value(tree.root, TypeId::BOOL);
    }

    fn if_statement(&mut self, branches: List<Branch>, otherwise: Option<Block>) -> Behaviour {
        self.body.conditional_depth += 1;
        let mut behaviour = Behaviour::NONE;
        for branch in &self.ast.branches[branches] {
            self.condition(branch.condition);
            behaviour = behaviour.or(self.block(branch.body));
        }
        behaviour = behaviour.or(self.block(otherwise.unwrap_or(List::EMPTY)));
        self.body.conditional_depth -= 1;
        behaviour
    }

    fn return_statement(&mut self, span: Span, value: Option<Tree>) -> Behaviour {
        let result = self.body.result.expect("inside a function");
        match value {
            Some(value) if result == TypeId::VOID => {
                let ty = self.value_tree(value);
                if ty != TypeId::ERROR {
                    let ty = self.types.concrete(ty);
                    let help = format!(
                        "to return it, add `-> {}` after the parameters",
                        self.type_name(ty)
                    );
                    self.error_with_help(
                        self.span(value.root),
                        "this function returns no value".to_owned(),
                        &help,
                    );
                }
            }
            Some(value) => {
                self.tree(value);
                self.expect_value(value.root, result);
            }
            None if result == TypeId::VOID || result == TypeId::ERROR => {}
            None => {
                self.error(span, format!("this function must return `{}`", self.type_name(result)))
            }
        }
        if self.body.enclosing.in_continuing {
            self.error(span, "`return` cannot leave a `continuing` block".to_owned());
        }
        self.body.has_returned = true;
        Behaviour::RETURN
    }

    fn jump(&mut self, span: Span, is_allowed: bool, behaviour: Behaviour) -> Behaviour {
        if !is_allowed {
            let is_break = behaviour == Behaviour::BREAK;
            let message = match (self.body.enclosing.in_continuing, is_break) {
                (true, true) => {
                    "`break` cannot leave a `continuing` block; end the block with `break if`"
                }
                (true, false) => "`continue` cannot leave a `continuing` block",
                (false, true) => "`break` must be inside a loop or a `switch`",
                (false, false) => "`continue` must be inside a loop",
            };
            self.error(span, message.to_owned());
        }
        behaviour
    }

    fn loop_statement(&mut self, span: Span, id: Id<Loop>) -> Behaviour {
        let parts = &self.ast.loops[id];
        self.block(parts.initializer);
        let first_expr = self.flow.exprs_checked as usize;
        let (outer, outer_continue) = (self.body.enclosing, self.body.first_continue.take());
        self.body.conditional_depth += 1;
        self.body.enclosing = Enclosing { can_break: true, can_continue: true, ..outer };
        if let Some(condition) = parts.condition {
            self.condition(condition);
        }
        let mut body = self.block(parts.body);
        let continues = self.body.first_continue.is_some();
        let continuing = self.continuing(parts);
        self.body.conditional_depth -= 1;
        (self.body.enclosing, self.body.first_continue) = (outer, outer_continue);
        self.flow.loops[id.index()] = LoopInfo {
            exprs: List::new(first_expr, self.flow.exprs_checked as usize),
            repeats: body.has(Behaviour::ITERATES),
            continues,
            may_leave: body.has(Behaviour::BREAK.or(Behaviour::RETURN)) || self.body.facts.discards,
        };
        if parts.condition.is_some() {
            body = body.or(Behaviour::BREAK);
        }
        let behaviour = body.after_loop(continuing);
        if behaviour == Behaviour::NONE && !self.body.has_gaps && !self.is_full() {
            self.error_with_help(
                span,
                "this loop never ends".to_owned(),
                "add a `break` or a `return`",
            );
            return Behaviour::RETURN;
        }
        behaviour
    }

    fn continuing(&mut self, parts: &Loop) -> Behaviour {
        self.body.enclosing =
            Enclosing { can_break: false, can_continue: false, in_continuing: true };
        let outer_bypasses = self.body.bypasses.len();
        if let Some(jump) = self.body.first_continue {
            let first_statement =
                self.ast.stmts[parts.continuing].first().map(|stmt| stmt.span.start);
            self.body.bypasses.push((jump, first_statement.unwrap_or(u32::MAX)));
        }
        let mut behaviour = self.block(parts.continuing);
        if let Some(condition) = parts.break_if {
            self.condition(condition);
            behaviour = behaviour.then(Behaviour::BREAK.or(Behaviour::NEXT));
        }
        self.body.bypasses.truncate(outer_bypasses);
        behaviour
    }

    /// A `continuing` block cannot use a declaration that a `continue` jumps over.
    pub(super) fn check_not_bypassed(&mut self, id: ExprId, local: LocalId) {
        let name = self.ast.locals[local].name.span;
        let jumps_over = |(jump, end): &&(Span, u32)| jump.start < name.start && name.start < *end;
        if let Some(&(jump, _)) = self.body.bypasses.iter().find(jumps_over) {
            let error = Diagnostic::error(
                jump,
                format!("`continue` jumps over the declaration of `{}`", self.text(name)),
            );
            self.report(
                error
                    .with_related(name, "declared here")
                    .with_related(self.span(id), "used here, in the `continuing` block"),
            );
        }
    }

    fn switch(&mut self, span: Span, selector: Tree, clauses: List<Clause>) -> Behaviour {
        let clauses = &self.ast.clauses[clauses];
        self.selectors(span, selector, clauses);
        let outer = self.body.enclosing;
        self.body.enclosing.can_break = true;
        self.body.conditional_depth += 1;
        let (mut behaviour, mut default) = (Behaviour::NONE, None);
        for clause in clauses {
            behaviour = behaviour.or(self.block(clause.body));
            match (default, clause.default) {
                (Some(first), Some(second)) => {
                    self.report(
                        Diagnostic::error(second, "this `switch` has two defaults")
                            .with_related(first, "the first is here"),
                    );
                }
                _ => default = default.or(clause.default),
            }
        }
        self.body.conditional_depth -= 1;
        self.body.enclosing = outer;
        if default.is_none() {
            self.error_with_help(
                span,
                "this `switch` has no `default` clause".to_owned(),
                "add `default: {}`",
            );
        }
        if clauses.is_empty() { Behaviour::NEXT } else { behaviour.after_switch() }
    }

    fn selectors(&mut self, span: Span, selector: Tree, clauses: &[Clause]) {
        let mut cases = Vec::new();
        for clause in clauses {
            cases.extend_from_slice(&self.ast.trees[clause.selectors]);
        }
        if cases.len() > limits::CASE_SELECTORS {
            return self.error(
                span,
                format!(
                    "this `switch` has more selectors than the limit of {}",
                    limits::CASE_SELECTORS
                ),
            );
        }
        let Some(ty) = self.common_integer_type(selector, &cases, "a selector") else { return };
        self.convert(selector.root, ty);
        let mut seen = Claims::default();
        for case in &cases {
            if self.expect_value(case.root, ty)
                && let Some(constant) = self.require_constant(case.root, "a case selector")
                && let Value::Int(value) = self.constants[constant].value
                && let Some(earlier) = seen.claim(value as u64, case.root)
            {
                let error = Diagnostic::error(
                    self.span(case.root),
                    format!("this `switch` has two cases for {value}"),
                );
                self.report(error.with_related(self.span(earlier), "the first is here"));
            }
        }
    }

    /// Checks values that must all be `i32` or all be `u32`, and returns which of those they should be.
    pub(super) fn common_integer_type(
        &mut self,
        first: Tree,
        rest: &[Tree],
        what: &str,
    ) -> Option<TypeId> {
        let (mut common, mut is_valid) = (None, true);
        for &tree in [first].iter().chain(rest) {
            let ty = self.value_tree(tree);
            if ty != TypeId::ABSTRACT_INT {
                is_valid &= self.expect_integer(tree.root, what);
                common = common.or(Some(ty));
            }
        }
        is_valid.then(|| common.unwrap_or(TypeId::I32))
    }
}
