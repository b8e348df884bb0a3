//! The uniformity rules for expressions and calls (§uniformity-expressions, §uniformity-function-calls).

use super::graph::{Input, Node, Origin, Source};
use super::summary::{Effect, Requirement};
use super::{Analysis, Scope, uniform_argument};
use crate::base::List;
use crate::lang::{Access, Builtin, Texture, TextureClass};
use crate::sema::model::{FunctionId, Meaning, Stage};
use crate::source::Severity;
use crate::syntax::ast::{ExprId, ExprKind, LocalId, Tree};
use crate::types::TypeKind;

/// What is known about an expression.
#[derive(Clone, Copy)]
pub struct Operand {
    /// Its value; for a reference or pointer, its address.
    pub node: Node,
    pub memory: Memory,
}

/// What a reference or pointer leads to.
#[derive(Clone, Copy)]
pub enum Memory {
    /// Nothing that can change: the operand is a value, or leads to read-only memory.
    Fixed,
    /// Module-scope memory that can be written.
    Shared,
    Whole(LocalId),
    Part(LocalId),
}

impl Operand {
    pub const UNIFORM: Operand = Operand::value(Node::UNIFORM);

    #[inline(always)]
    pub const fn value(node: Node) -> Operand {
        Operand { node, memory: Memory::Fixed }
    }
}

impl Memory {
    #[inline(always)]
    fn part(self) -> Memory {
        if let Memory::Whole(variable) = self { Memory::Part(variable) } else { self }
    }
}

impl Analysis<'_> {
    pub(super) fn tree(&mut self, tree: Tree) -> Operand {
        self.operands.truncate(0);
        let mut id = tree.first;
        loop {
            let info = &self.checker.exprs[id.index()];
            let is_marker = matches!(
                self.checker.ast.exprs[id].kind,
                ExprKind::ShortCircuit { .. } | ExprKind::Binary { .. }
            );
            let mut operand = if matches!(info.stage, Stage::Const) && !is_marker {
                Operand::UNIFORM
            } else {
                self.node(id, tree.first)
            };
            if info.loads {
                operand = Operand::value(self.load(operand, id));
            }
            self.operands.push(operand);
            if id == tree.root {
                return operand;
            }
            id.raw += 1;
        }
    }

    #[inline(always)]
    pub(super) fn operand(&self, id: ExprId, first: ExprId) -> Operand {
        self.operands.at((id.raw - first.raw) as usize)
    }

    fn node(&mut self, id: ExprId, first: ExprId) -> Operand {
        let meaning = self.checker.exprs[id.index()].meaning;
        match self.checker.ast.exprs[id].kind {
            ExprKind::Local(local) => self.values[local.index()],
            ExprKind::Name { .. } => match meaning {
                Meaning::Global(global) if self.checker.globals[global].view.access.writes() => {
                    Operand { node: Node::UNIFORM, memory: Memory::Shared }
                }
                _ => Operand::UNIFORM,
            },
            ExprKind::Unary { operand, .. }
            | ExprKind::AddressOf(operand)
            | ExprKind::Deref(operand) => self.operand(operand, first),
            ExprKind::Member { base, .. } => {
                let base = self.operand(base, first);
                Operand { node: base.node, memory: base.memory.part() }
            }
            ExprKind::Index { base, index } => {
                let (base, index) = (self.operand(base, first), self.operand(index, first));
                Operand { node: self.graph.join(base.node, index.node), memory: base.memory.part() }
            }
            ExprKind::ShortCircuit { left, .. } => {
                let operand = self.operand(left, first);
                self.outer_control.push(self.control);
                self.branch_on(left, operand.node);
                operand
            }
            ExprKind::Binary { op, left, right } => {
                if op.short_circuits() {
                    self.control = self.outer_control.pop().expect("pushed by the left operand");
                }
                Operand::value(
                    self.graph
                        .join(self.operand(left, first).node, self.operand(right, first).node),
                )
            }
            ExprKind::Call { arguments, .. } => match meaning {
                Meaning::Function(function) => {
                    Operand::value(self.function_call(id, function, arguments, first))
                }
                Meaning::Builtin(builtin) if !builtin.is_const() => {
                    self.builtin_call(id, builtin, arguments, first)
                }
                _ => Operand::value(self.join_arguments(arguments, first)),
            },
            ExprKind::Bool(_) | ExprKind::Int(..) | ExprKind::Float(..) => Operand::UNIFORM,
        }
    }

    /// Makes the control flow depend on a condition.
    pub(super) fn branch_on(&mut self, condition: ExprId, value: Node) {
        if value != Node::UNIFORM {
            let tested = self.graph.derive(Origin::Condition(condition), value, Node::UNIFORM);
            self.control = self.graph.join(self.control, tested);
        }
    }

    pub(super) fn load(&mut self, place: Operand, id: ExprId) -> Node {
        match place.memory {
            Memory::Fixed => place.node,
            Memory::Shared => self.graph.node(Origin::NonUniform(Source::Memory(id))),
            Memory::Whole(variable) | Memory::Part(variable) => {
                self.graph.join(place.node, self.variables.get(variable))
            }
        }
    }

    pub(super) fn store(&mut self, place: Operand, id: ExprId, value: Node) {
        let (Memory::Whole(variable) | Memory::Part(variable)) = place.memory else { return };
        let stored = self.graph.derive(Origin::Stored(id), value, self.control);
        self.graph.edge(stored, place.node);
        if let Memory::Part(_) = place.memory {
            self.graph.edge(stored, self.variables.get(variable));
        }
        self.variables.set(variable, stored);
    }

    fn join_arguments(&mut self, arguments: List<ExprId>, first: ExprId) -> Node {
        let mut node = Node::UNIFORM;
        let mut position = arguments.start as usize;
        while position < arguments.end as usize {
            node = self
                .graph
                .join(node, self.operand(self.checker.ast.arguments.at(position), first).node);
            position += 1;
        }
        node
    }

    fn builtin_call(
        &mut self,
        id: ExprId,
        builtin: Builtin,
        arguments: List<ExprId>,
        first: ExprId,
    ) -> Operand {
        let argument = |position: usize| self.checker.ast.arguments[arguments.at(position)];
        if Scope::of(builtin) == Some(self.scope)
            && let Some(severity) = self.severity(id, builtin)
        {
            let requirement =
                Requirement { severity, builtin, operation: id, on_argument: false, through: None };
            self.requirements.push((self.control, requirement));
            if let Some(position) = uniform_argument(builtin) {
                self.requirements.push((
                    self.operand(argument(position), first).node,
                    Requirement { on_argument: true, ..requirement },
                ));
            }
        }
        if !arguments.is_empty() && self.reads_writable_texture(builtin, argument(0))
            || self.varies(builtin)
        {
            return Operand::value(self.graph.node(Origin::NonUniform(Source::Result(id))));
        }
        let is_view = matches!(builtin, Builtin::BufferView | Builtin::BufferArrayView);
        let memory = if is_view { self.operand(argument(0), first).memory } else { Memory::Fixed };
        Operand { node: self.join_arguments(arguments, first), memory }
    }

    fn severity(&self, id: ExprId, builtin: Builtin) -> Option<Severity> {
        match super::summary::rule_of(builtin) {
            Some(rule) => self.filters.severity(rule, self.checker.span(id)),
            None => Some(Severity::Error),
        }
    }

    fn reads_writable_texture(&self, builtin: Builtin, texture: ExprId) -> bool {
        let kind = self.checker.types.kind(self.checker.exprs[texture.index()].ty);
        builtin == Builtin::TextureLoad
            && matches!(
                kind,
                TypeKind::Texture(Texture {
                    class: TextureClass::Storage(_, Access::ReadWrite | Access::Atomic),
                    ..
                })
            )
    }

    /// Whether the result can differ between invocations that pass the same arguments.
    fn varies(&self, builtin: Builtin) -> bool {
        use Builtin::*;
        match builtin {
            SubgroupAdd
            | SubgroupAll
            | SubgroupAnd
            | SubgroupAny
            | SubgroupBallot
            | SubgroupBroadcast
            | SubgroupBroadcastFirst
            | SubgroupMax
            | SubgroupMin
            | SubgroupMul
            | SubgroupOr
            | SubgroupXor => self.scope != Scope::Subgroup,
            _ => {
                builtin.is_subgroup()
                    || builtin.is_atomic()
                    || builtin.computes_derivative()
                    || builtin.is_ray_query()
            }
        }
    }

    fn function_call(
        &mut self,
        id: ExprId,
        function: FunctionId,
        arguments: List<ExprId>,
        first: ExprId,
    ) -> Node {
        let summary = std::mem::take(&mut self.summaries[function.index()]);
        for &(input, requirement) in &summary.requirements {
            let node = self.input(input, arguments, first);
            self.requirements.push((node, Requirement { through: Some(id), ..requirement }));
        }
        let result = self.effect(&summary.result, Source::Result(id), arguments, first);
        // Every effect is computed from the memory as it was before the call.
        let mut writes = Vec::new();
        for (position, effect) in &summary.written {
            let argument = self.checker.ast.arguments[arguments.at(*position as usize)];
            writes
                .push((argument, self.effect(effect, Source::Written(argument), arguments, first)));
        }
        for &(argument, value) in &writes {
            self.store(self.operand(argument, first), argument, value);
        }
        self.summaries[function.index()] = summary;
        result
    }

    fn effect(
        &mut self,
        effect: &Effect,
        source: Source,
        arguments: List<ExprId>,
        first: ExprId,
    ) -> Node {
        if effect.is_non_uniform {
            return self.graph.node(Origin::NonUniform(source));
        }
        let mut node = Node::UNIFORM;
        for &input in &effect.inputs {
            let input = self.input(input, arguments, first);
            node = self.graph.join(node, input);
        }
        node
    }

    /// The caller's node for an input of the callee.
    fn input(&mut self, input: Input, arguments: List<ExprId>, first: ExprId) -> Node {
        let argument = |position: u32| self.checker.ast.arguments[arguments.at(position as usize)];
        match input {
            Input::Control => self.control,
            Input::Parameter(position) => {
                self.graph.join(self.control, self.operand(argument(position), first).node)
            }
            Input::Contents(position) => {
                let contents =
                    self.load(self.operand(argument(position), first), argument(position));
                self.graph.join(self.control, contents)
            }
        }
    }
}
