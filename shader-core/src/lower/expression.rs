//! Expressions: one pass over the nodes in the order of evaluation, without recursion.

use super::Lowerer;
use super::place::{Handle, Operand, Origin, Place, PlaceId, Step, as_operand, as_place};
use crate::eval::{ConstId, Value};
use crate::lang::{AddressSpace, BinaryOp, Builtin};
use crate::sema::model::{ExprInfo, Meaning, Stage};
use crate::spirv::{Id, op};
use crate::syntax::ast::{ExprId, ExprKind, Tree};
use crate::types::{Properties, TypeId, TypeKind, View};

/// The operand of a `ShortCircuit` node when both sides are evaluated. Otherwise it is the merge block.
const WITHOUT_BRANCH: Operand = 0;
/// The most nodes that are evaluated needlessly to save a branch.
const CHEAP_NODES: usize = 12;

impl Lowerer<'_> {
    pub(super) fn tree_value(&mut self, tree: Tree) -> Id {
        self.evaluate(tree);
        self.value(tree.root)
    }

    /// Gives an operand to each node that is neither constant nor skipped.
    pub(super) fn evaluate(&mut self, tree: Tree) {
        let (ast, infos) = (self.ast, &*self.model.exprs);
        let (mut index, last) = (tree.first.raw as usize, tree.root.raw as usize);
        while index <= last {
            let (id, info) = (ExprId::new(index), &infos[index]);
            let kind = &ast.exprs[id].kind;
            if let ExprKind::ShortCircuit { op, left, end } = *kind {
                index = self.begin_short_circuit(id, op, left, end);
                continue;
            }
            let is_needed = match info.stage {
                Stage::Runtime => true,
                Stage::Override => self.constant_of(id).is_none(),
                Stage::Const | Stage::Unevaluated => false,
            };
            if is_needed {
                let mut operand = self.node(kind, info);
                if info.loads
                    && let Some(place) = as_place(operand)
                    && !self.types.is(info.ty, Properties::HANDLE)
                {
                    operand = self.load(place);
                }
                self.operands[index] = operand;
            }
            index += 1;
        }
    }

    fn node(&mut self, kind: &ExprKind, info: &ExprInfo) -> Operand {
        match *kind {
            ExprKind::Local(local) => self.locals[local].operand,
            ExprKind::Name { .. } => match info.meaning {
                Meaning::Global(global) => self.globals[global.raw as usize],
                Meaning::Override(id) => self.override_value(id),
                meaning => unreachable!("{meaning:?} has no value at run time"),
            },
            ExprKind::Member { base, .. } => self.member(base, info),
            ExprKind::Index { base, index } => self.index(base, index, info.ty),
            ExprKind::Binary { op, left, right } if op.short_circuits() => {
                self.end_short_circuit(op, left, right)
            }
            ExprKind::Binary { op, left, right } => {
                let (a, b) = (self.value(left), self.value(right));
                self.binary(op, a, self.type_of(left), b, self.type_of(right), info.ty)
            }
            ExprKind::Unary { op, operand } => {
                let value = self.value(operand);
                self.unary(op, value, info.ty)
            }
            ExprKind::AddressOf(inner) | ExprKind::Deref(inner) => self.operands[inner.index()],
            ExprKind::Call { arguments, .. } => {
                let arguments = &self.ast.arguments[arguments];
                match info.meaning {
                    Meaning::Function(function) => self.call_function(function, arguments),
                    Meaning::Builtin(builtin) => self.builtin(builtin, info.ty, arguments),
                    _ => self.constructor(info.ty, arguments),
                }
            }
            ref kind => unreachable!("{kind:?} is constant"),
        }
    }

    #[inline(always)]
    pub(super) fn type_of(&self, expr: ExprId) -> TypeId {
        self.model.exprs[expr.raw as usize].ty
    }

    #[inline(always)]
    pub(super) fn constant_of(&self, expr: ExprId) -> Option<ConstId> {
        self.pipeline.constant(expr)
    }

    pub(super) fn constant_condition(&self, expr: ExprId) -> Option<bool> {
        Some(matches!(self.constants[self.constant_of(expr)?].value, Value::Bool(true)))
    }

    #[inline(always)]
    fn operand(&mut self, expr: ExprId) -> Operand {
        match self.constant_of(expr) {
            Some(constant) => self.constant(constant),
            None => self.operands[expr.raw as usize],
        }
    }

    /// The value of an evaluated node. One that is still a place is a copy that nothing writes to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value(&mut self, expr: ExprId) -> Id {
        let operand = self.operand(expr);
        match as_place(operand) {
            None => operand,
            Some(place) => self.load(place),
        }
    }

    /// The place of an evaluated reference, pointer, texture or sampler.
    pub(super) fn place(&self, expr: ExprId) -> PlaceId {
        as_place(self.operands[expr.index()]).expect("a place")
    }

    pub(super) fn handle(&mut self, expr: ExprId) -> Handle {
        let place = self.place(expr);
        let Place { root, step, .. } = self.places[place];
        let global = if let Origin::Global(global) = root.origin { Some(global) } else { None };
        let pointer =
            if let Step::Root = step { root.variable } else { self.handle_element(place) };
        Handle { pointer, global }
    }

    fn member(&mut self, base: ExprId, info: &ExprInfo) -> Operand {
        let base = self.operand(base);
        match (info.meaning, as_place(base)) {
            (Meaning::Member(index), Some(place)) => as_operand(self.child(place, index, info.ty)),
            (Meaning::Member(index), None) => match self.locals.loose_member(base, index) {
                Some(member) => member,
                None => self.extract(info.ty, base, index),
            },
            (Meaning::Swizzle(swizzle), Some(place)) => {
                as_operand(self.swizzle_place(place, swizzle, info.ty))
            }
            (Meaning::Swizzle(swizzle), None) => self.swizzle(info.ty, base, swizzle),
            (meaning, _) => unreachable!("{meaning:?} is not a member"),
        }
    }

    fn index(&mut self, base: ExprId, index: ExprId, ty: TypeId) -> Operand {
        let whole = self.type_of(base);
        let base = self.operand(base);
        let place = match as_place(base) {
            Some(place) if matches!(self.types[whole].kind, TypeKind::BindingArray { .. }) => {
                return as_operand(self.binding_element(place, index));
            }
            Some(place) => place,
            None if self.b.is_null(base) => return self.zero(ty),
            None => {
                if let Some(constant) = self.constant_of(index) {
                    return self.extract(ty, base, self.integer_value(constant) as u32);
                }
                if let Some((_, size)) = whole.lanes() {
                    let (index, index_type) = self.index_value(index);
                    let index = self.clamp_index(index, index_type, size as u32);
                    return self.op(op::VectorExtractDynamic, ty, &[base, index]);
                }
                self.spill(base, whole)
            }
        };
        // A literal index is an `i32`; as a `u32` it shares its constant with members.
        if let Some(constant) = self.constant_of(index) {
            let index = self.uint(self.integer_value(constant) as u32);
            return as_operand(self.index_place(place, index, TypeId::U32));
        }
        let (index, index_type) = self.index_value(index);
        as_operand(self.index_place(place, index, index_type))
    }

    /// An index and its type. Only one that is out of bounds loses anything by being cut to 32 bits.
    fn index_value(&mut self, index: ExprId) -> (Id, TypeId) {
        let (value, ty) = (self.value(index), self.type_of(index));
        if self.types[ty].size == 4 {
            (value, ty)
        } else {
            (self.convert(value, ty, TypeId::U32), TypeId::U32)
        }
    }

    fn builtin(&mut self, builtin: Builtin, ty: TypeId, arguments: &[ExprId]) -> Operand {
        match builtin {
            Builtin::ArrayLength => self.array_length(self.place(arguments[0])),
            Builtin::BufferLength => self.buffer_length(self.place(arguments[0])),
            Builtin::BufferView | Builtin::BufferArrayView => {
                let TypeKind::Pointer { store, .. } = self.types.kind(ty) else {
                    unreachable!("a view is a pointer")
                };
                as_operand(self.buffer_view(arguments, store))
            }
            Builtin::WorkgroupUniformLoad => {
                self.barrier(Builtin::WorkgroupBarrier);
                let value = self.load(self.place(arguments[0]));
                self.barrier(Builtin::WorkgroupBarrier);
                value
            }
            _ if builtin.is_ray_query() => self.ray_query(builtin, ty, arguments),
            _ if builtin.is_atomic() => self.atomic(builtin, ty, arguments),
            _ => {
                self.barriers.note(builtin);
                self.call_builtin(builtin, ty, arguments)
            }
        }
    }

    /// Returns the index of the next node to evaluate.
    fn begin_short_circuit(
        &mut self,
        id: ExprId,
        op: BinaryOp,
        left: ExprId,
        end: ExprId,
    ) -> usize {
        let is_skipped = matches!(self.model.expr(end).stage, Stage::Unevaluated);
        if is_skipped || self.constant_of(end).is_some() {
            return end.index() + 1;
        }
        let goes_on = op == BinaryOp::LogicalAnd;
        let (known, condition) = (self.constant_condition(left), self.value(left));
        if known == Some(!goes_on) {
            self.operands[end.index()] = condition;
            return end.index() + 1;
        }
        self.stack.push(condition);
        self.operands[id.index()] =
            if known.is_some() || self.specializing || self.is_cheap(id, end) {
                WITHOUT_BRANCH
            } else {
                self.stack.push(self.b.block());
                self.b.begin_if(condition, goes_on)
            };
        id.index() + 1
    }

    fn end_short_circuit(&mut self, op: BinaryOp, middle: ExprId, right: ExprId) -> Id {
        let right = self.value(right);
        let top = self.stack.pop().expect("pushed with the left operand");
        let merge = self.operands[middle.index()];
        if merge == WITHOUT_BRANCH {
            let opcode = if op == BinaryOp::LogicalAnd { op::LogicalAnd } else { op::LogicalOr };
            return self.op(opcode, TypeId::BOOL, &[top, right]);
        }
        let left = self.stack.pop().expect("pushed with the left operand");
        let last = self.b.end_if(merge);
        self.op(op::Phi, TypeId::BOOL, &[left, top, right, last])
    }

    /// Whether the nodes between these two are few, and nothing can tell if they were evaluated.
    fn is_cheap(&self, before: ExprId, after: ExprId) -> bool {
        use AddressSpace::{Storage, Workgroup};
        use BinaryOp::{Divide, Remainder, ShiftLeft, ShiftRight};
        let mut index = before.index() + 1;
        if after.index() - index > CHEAP_NODES {
            return false;
        }
        while index < after.index() {
            let info = &self.model.exprs[index];
            let has_hazard = matches!(
                self.ast.exprs[ExprId::new(index)].kind,
                ExprKind::Call { .. }
                    | ExprKind::Index { .. }
                    | ExprKind::Binary { op: Divide | Remainder | ShiftLeft | ShiftRight, .. }
            );
            let is_shared = matches!(info.reference, Some(View { space: Storage | Workgroup, .. }));
            if is_shared || has_hazard && !matches!(info.stage, Stage::Const) {
                return false;
            }
            index += 1;
        }
        true
    }
}
