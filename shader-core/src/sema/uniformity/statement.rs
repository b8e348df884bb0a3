//! The uniformity rules for statements (§uniformity-statements).

use super::Analysis;
use super::expression::{Memory, Operand};
use super::graph::{Node, Origin};
use super::variables::Meeting;
use crate::base::{Id, List};
use crate::sema::behaviour::Behaviour;
use crate::syntax::ast::{
    Block, Branch, Clause, ExprKind, LocalId, LocalKind, Loop, StmtKind, Tree,
};

/// Where the jumps of the current function lead.
#[derive(Default)]
pub struct Exits {
    breaks: Vec<Meeting>,
    continues: Vec<Meeting>,
    pub result: Option<Node>,
    /// Each pointer parameter into function memory, with the node for what it holds on return.
    pub contents: Vec<(LocalId, Node)>,
}

impl Analysis<'_> {
    /// Walks the reachable statements, and says whether the end of the block is.
    pub(super) fn block(&mut self, block: Block) -> bool {
        let mut index = block.start as usize;
        while index < block.end as usize {
            let behaviour = self.checker.flow.behaviours[index];
            self.statement(self.checker.ast.stmts.at(index).kind, behaviour);
            if !behaviour.has(Behaviour::NEXT) {
                return false;
            }
            index += 1;
        }
        true
    }

    fn statement(&mut self, kind: StmtKind, behaviour: Behaviour) {
        match kind {
            StmtKind::Declare(local) => self.declaration(local),
            StmtKind::Assign { target, op, value } => {
                self.assignment(target, op.is_some(), Some(value))
            }
            StmtKind::Increment { target, .. } => self.assignment(target, true, None),
            StmtKind::Phony(tree) | StmtKind::Call(tree) => {
                self.tree(tree);
            }
            StmtKind::Block(block) => {
                self.block(block);
            }
            StmtKind::If { branches, otherwise } => {
                self.if_statement(branches, otherwise.unwrap_or(List::EMPTY))
            }
            StmtKind::Switch { selector, clauses } => self.switch(selector, clauses, behaviour),
            StmtKind::Loop(id) => self.loop_statement(id, behaviour),
            StmtKind::Break => self.leave(),
            StmtKind::Continue => self.iterate(),
            StmtKind::Return(value) => self.return_statement(value),
            StmtKind::Discard | StmtKind::ConstAssert(_) => {}
        }
    }

    fn leave(&mut self) {
        self.variables.arrive(self.exits.breaks.last_mut().expect("inside a loop or switch"));
    }

    fn iterate(&mut self) {
        self.variables.arrive(self.exits.continues.last_mut().expect("inside a loop"));
    }

    fn declaration(&mut self, id: LocalId) {
        let local = &self.checker.ast.locals[id];
        let mut value = match local.value.initializer {
            Some(tree) => self.tree(tree),
            None => Operand::UNIFORM,
        };
        self.variables.declared = id.raw + 1;
        // A `let` is only used where the control flow already depends on all that it depends on here.
        if let LocalKind::Var = local.kind {
            let initial = self.graph.join(value.node, self.control);
            self.variables.set(id, initial);
            value = Operand { node: Node::UNIFORM, memory: Memory::Whole(id) };
        }
        self.values[id.index()] = value;
    }

    fn assignment(&mut self, target: Tree, reads_target: bool, value: Option<Tree>) {
        let mut place = self.tree(target);
        if let Some((vector, swizzle)) = self.checker.swizzle_chain(target.root)
            && self.checker.types.child_count(self.checker.viewed_type(vector))
                == swizzle.len as usize
        {
            place = self.operand(vector, target.first);
        }
        let mut node = if reads_target { self.load(place, target.root) } else { Node::UNIFORM };
        if let Some(value) = value {
            let value = self.tree(value).node;
            node = self.graph.join(node, value);
        }
        self.store(place, target.root, node);
    }

    pub(super) fn return_statement(&mut self, value: Option<Tree>) {
        if let (Some(value), Some(result)) = (value, self.exits.result) {
            let value = self.tree(value).node;
            self.graph.edge(result, value);
            self.graph.edge(result, self.control);
        }
        for &(parameter, contents) in &self.exits.contents {
            self.graph.edge(contents, self.variables.get(parameter));
        }
    }

    fn condition(&mut self, tree: Tree) {
        let value = self.tree(tree).node;
        self.branch_on(tree.root, value);
    }

    /// Each `else if` is an `if` inside the `else`, so invocations meet again after the last branch
    /// that can jump, and the conditions after that branch do not matter.
    fn if_statement(&mut self, branches: List<Branch>, otherwise: Block) {
        let mut meeting = self.variables.meeting(self.variables.declared);
        let (mut after, mut ends) = (self.control, self.control);
        for position in 0..=branches.len() {
            let mut body = otherwise;
            if position < branches.len() {
                let branch = self.checker.ast.branches[branches.at(position)];
                self.condition(branch.condition);
                body = branch.body;
            }
            let (control, mark) = (self.control, self.variables.mark());
            if self.block(body) {
                self.variables.arrive(&mut meeting);
            }
            ends = self.graph.join(ends, self.control);
            if self.checker.flow.of_block(body) != Behaviour::NEXT {
                after = ends;
            }
            self.variables.go_back(mark);
            self.control = control;
        }
        self.variables.merge(meeting, &mut self.graph);
        self.control = after;
    }

    fn switch(&mut self, selector: Tree, clauses: List<Clause>, behaviour: Behaviour) {
        let before = self.control;
        self.condition(selector);
        let (control, mark) = (self.control, self.variables.mark());
        self.exits.breaks.push(self.variables.meeting(self.variables.declared));
        let mut ends = control;
        for clause in &self.checker.ast.clauses[clauses] {
            self.control = control;
            if self.block(clause.body) {
                self.leave();
            }
            ends = self.graph.join(ends, self.control);
            self.variables.go_back(mark);
        }
        self.variables.merge(self.exits.breaks.pop().expect("pushed above"), &mut self.graph);
        self.control = if behaviour == Behaviour::NEXT { before } else { ends };
    }

    fn loop_statement(&mut self, id: Id<Loop>, behaviour: Behaviour) {
        let parts = &self.checker.ast.loops[id];
        self.block(parts.initializer);
        let before = self.control;
        let head = self.graph.derive(Origin::Join, before, Node::UNIFORM);
        self.control = head;
        let carried = self.carry_variables(id);
        self.exits.breaks.push(self.variables.meeting(self.variables.declared));
        if let Some(condition) = parts.condition {
            self.condition(condition);
            self.leave();
        }
        self.exits.continues.push(self.variables.meeting(u32::MAX));
        if self.block(parts.body) {
            self.iterate();
        }
        let continues = self.exits.continues.pop().expect("pushed above");
        if self.checker.flow.of_block(parts.body).has(Behaviour::ITERATES) {
            self.variables.merge(continues, &mut self.graph);
            self.block(parts.continuing);
            if let Some(condition) = parts.break_if {
                self.condition(condition);
                self.leave();
            }
            self.graph.edge(head, self.control);
            for (variable, at_head) in carried {
                self.graph.edge(at_head, self.variables.get(variable));
            }
        }
        self.variables.merge(self.exits.breaks.pop().expect("pushed above"), &mut self.graph);
        if !behaviour.has(Behaviour::RETURN) {
            self.control = before;
        }
    }

    /// Gives each outer variable that the loop names a node for its value at the start of an iteration.
    fn carry_variables(&mut self, id: Id<Loop>) -> Vec<(LocalId, Node)> {
        let mut carried = Vec::new();
        self.variables.begin_meeting();
        for expr in &self.checker.ast.exprs[self.checker.flow.loops[id.index()].exprs] {
            if let ExprKind::Local(local) = expr.kind
                && local.raw < self.variables.declared
                && let Memory::Whole(variable) | Memory::Part(variable) =
                    self.values[local.index()].memory
                && self.variables.is_first_in_meeting(variable)
            {
                let at_head =
                    self.graph.derive(Origin::Join, self.variables.get(variable), Node::UNIFORM);
                self.variables.set(variable, at_head);
                carried.push((variable, at_head));
            }
        }
        carried
    }
}
