//! Statements other than loops. Nothing is written for code that control cannot reach.

use super::Lowerer;
use super::place::Step;
use crate::lang::BinaryOp;
use crate::spirv::{Id, op};
use crate::syntax::ast::{Block, Branch, Clause, StmtKind, Tree};
use crate::types::TypeId;

/// SPIR-V nests control flow at most 1023 deep, and each `else if` is a level. A chain that gets this
/// deep goes on beside itself instead. The limits on blocks and expressions bound the rest.
const CHAIN_DEPTH: u32 = 64;

/// Where the statement being lowered stands.
#[derive(Clone, Copy, Default)]
pub struct Flow {
    pub break_target: Jump,
    pub continue_target: Jump,
    pub in_loop: bool,
    pub in_continuing: bool,
    /// The selections and loops that are open.
    pub depth: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Jump {
    pub block: Id,
    pub is_taken: bool,
}

impl Jump {
    pub fn to(block: Id) -> Jump {
        Jump { block, is_taken: false }
    }
}

impl Lowerer<'_> {
    pub(super) fn block(&mut self, block: Block) {
        let ast = self.ast;
        let mut index = 0;
        while index < block.len() && self.b.block() != 0 && !self.has_failed() {
            let statement = &ast.stmts[block.at(index)];
            self.locate(statement.span);
            self.statement(&statement.kind);
            index += 1;
        }
    }

    fn statement(&mut self, kind: &StmtKind) {
        match *kind {
            StmtKind::Block(block) => self.block(block),
            StmtKind::Declare(local) => self.declare_local(local),
            StmtKind::Assign { target, op: None, value } => {
                self.evaluate(target);
                let value = self.tree_value(value);
                self.assign(self.place(target.root), value);
            }
            StmtKind::Assign { target, op: Some(op), value } => {
                self.update(target, op, Some(value))
            }
            StmtKind::Increment { target, op } => self.update(target, op, None),
            StmtKind::Phony(tree) | StmtKind::Call(tree) => self.evaluate(tree),
            StmtKind::If { branches, otherwise } => {
                self.if_chain(&self.ast.branches[branches], otherwise)
            }
            StmtKind::Switch { selector, clauses } => {
                self.switch(selector, &self.ast.clauses[clauses])
            }
            StmtKind::Loop(id) => {
                self.loop_statement(&self.ast.loops[id], &self.model.loops[id.index()])
            }
            StmtKind::Break => {
                self.flow.break_target.is_taken = true;
                self.b.branch(self.flow.break_target.block);
            }
            StmtKind::Continue => {
                self.flow.continue_target.is_taken = true;
                self.b.branch(self.flow.continue_target.block);
            }
            StmtKind::Discard => self.discard(),
            StmtKind::Return(Some(tree)) => {
                let value = self.tree_value(tree);
                self.return_from_function(value);
            }
            StmtKind::Return(None) => self.return_from_function(0),
            StmtKind::ConstAssert(_) => {}
        }
    }

    /// `target op= value`, where no value means 1. The old value is read before the new is evaluated.
    fn update(&mut self, target: Tree, operator: BinaryOp, value: Option<Tree>) {
        self.evaluate(target);
        let mut place = self.place(target.root);
        let ty = self.places[place].ty;
        // One access chain serves both the load and the store of a scalar or vector.
        if matches!(self.places[place].step, Step::Fixed(_) | Step::Dynamic(..))
            && ty.lanes().is_some()
        {
            place = self.resolve(place);
        }
        let old = self.load(place);
        let (right, right_type) = match value {
            Some(tree) => (self.tree_value(tree), self.type_of(tree.root)),
            None => (self.int(ty, 1), ty),
        };
        let new = self.binary(operator, old, ty, right, right_type, ty);
        self.assign(place, new);
    }

    /// `value` is 0 if there is none.
    pub(super) fn return_from_function(&mut self, value: Id) {
        if let Some(entry) = self.entry {
            self.end_discarded_fragment();
            self.write_outputs(entry, value);
            self.b.terminate(op::Return, &[]);
        } else if value == 0 {
            self.b.terminate(op::Return, &[]);
        } else {
            self.b.terminate(op::ReturnValue, &[value]);
        }
    }

    fn if_chain(&mut self, branches: &[Branch], mut otherwise: Option<Block>) {
        let start = self.stack.len();
        // A variable that says whether the chain goes on beside itself.
        let mut undecided = 0;
        let mut index = 0;
        while index < branches.len() && !self.has_failed() {
            let Branch { condition, body } = branches[index];
            if self.stack.len() > start {
                if self.flow.depth >= CHAIN_DEPTH {
                    undecided = self.unnest_chain(start, undecided);
                }
                self.locate(self.ast.exprs[condition.root].span);
            }
            index += 1;
            match self.constant_condition(condition.root) {
                Some(false) => {}
                Some(true) => (otherwise, index) = (Some(body), branches.len()),
                None => {
                    let has_else = index < branches.len() || otherwise.is_some();
                    self.open_branch(condition, body, has_else);
                }
            }
        }
        if let Some(block) = otherwise {
            self.block(block);
        }
        self.close_selections(start);
    }

    /// Lowers one branch and begins its `else`. Pushes the merge block, and whether it is reached.
    fn open_branch(&mut self, condition: Tree, body: Block, has_else: bool) {
        let condition = self.tree_value(condition);
        let (accept, merge) = (self.b.id(), self.b.id());
        let reject = if has_else { self.b.id() } else { merge };
        self.b.select(condition, accept, reject, merge);
        self.flow.depth += 1;
        self.b.label(accept);
        self.block(body);
        let falls_through = self.b.branch(merge) != 0;
        if has_else {
            self.b.label(reject);
        }
        self.stack.push(merge);
        self.stack.push((falls_through || !has_else) as u32);
    }

    /// Ends the selections that were pushed from `start` on, innermost first.
    fn close_selections(&mut self, start: usize) {
        while self.stack.len() > start {
            let top = self.stack.len() - 2;
            let (merge, is_reached) = (self.stack.at(top), self.stack.at(top + 1) != 0);
            self.stack.truncate(top);
            let falls_through = self.b.branch(merge) != 0;
            self.begin_merge(merge, is_reached || falls_through);
            self.flow.depth -= 1;
        }
    }

    /// Ends the open part of a chain, and opens a selection that runs if none of it was taken.
    fn unnest_chain(&mut self, start: usize, mut undecided: Id) -> Id {
        let (yes, no) = (self.boolean(true), self.boolean(false));
        if undecided == 0 {
            let ty = self.ty(TypeId::BOOL);
            undecided = self.b.local_variable(ty, no);
        }
        self.b.emit(op::Store, &[undecided, yes]);
        self.close_selections(start);
        let condition = self.op(op::Load, TypeId::BOOL, &[undecided]);
        self.b.emit(op::Store, &[undecided, no]);
        let merge = self.b.begin_if(condition, true);
        self.flow.depth += 1;
        self.stack.push(merge);
        self.stack.push(1);
        undecided
    }

    /// A construct needs its merge block even if nothing reaches it. Inside a continuing block that
    /// must still lead on to the back edge.
    pub(super) fn begin_merge(&mut self, merge: Id, is_reached: bool) {
        self.b.label(merge);
        if !is_reached && !self.flow.in_continuing {
            self.b.terminate(op::Unreachable, &[]);
        }
    }

    fn switch(&mut self, selector: Tree, clauses: &[Clause]) {
        let merge = self.b.id();
        let first_label = self.switch_header(selector, clauses, merge);
        let outer = std::mem::replace(&mut self.flow.break_target, Jump::to(merge));
        self.flow.depth += 1;
        for (label, clause) in (first_label..).zip(clauses) {
            self.b.label(label);
            self.block(clause.body);
            self.flow.break_target.is_taken |= self.b.branch(merge) != 0;
        }
        self.flow.depth -= 1;
        self.begin_merge(merge, self.flow.break_target.is_taken);
        self.flow.break_target = outer;
    }

    /// Returns the label of the first clause. The others follow it.
    fn switch_header(&mut self, selector: Tree, clauses: &[Clause], merge: Id) -> Id {
        let is_wide = self.types[self.type_of(selector.root)].size == 8;
        let (value, start) = (self.tree_value(selector), self.stack.len());
        self.stack.push(value);
        let default = self.stack.push(0);
        let mut label = 0;
        for clause in clauses {
            label = self.b.id();
            if clause.default.is_some() {
                self.stack[default] = label;
            }
            for tree in &self.ast.trees[clause.selectors] {
                let value = self.integer_value(self.constant_of(tree.root).expect("a constant"));
                self.stack.push(value as u32);
                if is_wide {
                    self.stack.push((value >> 32) as u32);
                }
                self.stack.push(label);
            }
        }
        self.b.emit(op::SelectionMerge, &[merge, 0]);
        self.b.terminate(op::Switch, &self.stack.as_slice()[start..]);
        self.stack.truncate(start);
        label + 1 - clauses.len() as u32
    }
}
