//! Finds the workgroup variables that need no zeroing, because nothing can read their first contents.
//!
//! Most kernels begin with `tile[lane] = …; workgroupBarrier();`. A barrier is in uniform control
//! flow, so when one invocation reaches it, all have run the statements before it in its block. If
//! those stores cover a variable, the rest of the block cannot tell whether it was zeroed.

use super::Lowerer;
use crate::base::BitSet;
use crate::lang::{BinaryOp, Builtin, BuiltinValue};
use crate::sema::model::{EntryPoint, Function, GlobalId, Meaning};
use crate::syntax::ast::{Block, Branch, ExprId, ExprKind, LocalId, LocalKind, StmtKind, Tree};
use crate::types::{Count, TypeId, TypeKind};

// Past these sizes a variable is just zeroed, which keeps the time linear.
const INVOCATIONS: u32 = 1024;
const STORES_BEFORE_BARRIER: usize = 16;
const INDEX_DEPTH: u32 = 6;

/// A bit for each of the first variables.
type Variables = u64;

/// `a * id.x + b * id.y + c * id.z + d` for the `local_invocation_id`, wrapping as WGSL does.
type Affine = [u32; 4];

/// A store by every invocation. The innermost elements of nested arrays are numbered in order.
#[derive(Clone, Copy, PartialEq)]
struct Store {
    variable: Variables,
    element: Affine,
    elements: u32,
}

struct Search<'a> {
    lowerer: &'a Lowerer<'a>,
    entry: &'a EntryPoint,
    function: &'a Function,
    size: [u32; 3],
    variables: &'a [GlobalId],
    /// Those that a call may read.
    used_by_callees: Variables,
    /// Those that may be read before they are overwritten.
    exposed: Variables,
}

impl Lowerer<'_> {
    /// Drops from the workgroup variables of an entry point those that it overwrites before any read.
    pub(super) fn drop_overwritten(&self, entry: &EntryPoint, variables: &mut Vec<GlobalId>) {
        let Some(invocations) = self.known_invocations() else { return };
        // The uniformity of a translated shader is not checked.
        if invocations > INVOCATIONS || self.model.source.is_translated() {
            return;
        }
        let mut search = Search {
            lowerer: self,
            entry,
            function: &self.model.functions[entry.function],
            size: self.workgroup_size.map(|size| self.maximum(size)),
            variables: &variables[..variables.len().min(Variables::BITS as usize)],
            used_by_callees: 0,
            exposed: 0,
        };
        for &callee in &entry.reach.functions[..entry.reach.functions.len() - 1] {
            for &global in &self.model.functions[callee].globals {
                search.used_by_callees |= search.bit(global);
            }
        }
        search.block(search.function.syntax.body, 0);
        let mut exposed = search.exposed;
        variables.retain(|_| {
            let is_exposed = exposed & 1 != 0;
            exposed = exposed >> 1 | 1 << (Variables::BITS - 1);
            is_exposed
        });
    }
}

impl Search<'_> {
    fn bit(&self, global: GlobalId) -> Variables {
        self.variables.binary_search(&global).map_or(0, |position| 1 << position)
    }

    /// Returns the stores, since its last barrier, of an invocation that reaches the end of the block.
    fn block(&mut self, block: Block, mut overwritten: Variables) -> Vec<Store> {
        let ast = self.lowerer.ast;
        let mut stores = Vec::new();
        for statement in &ast.stmts[block] {
            if (overwritten | self.exposed).count_ones() as usize == self.variables.len() {
                break;
            }
            match statement.kind {
                StmtKind::Call(Tree { root, .. }) if self.is_barrier(root) => {
                    overwritten |= self.covered(&stores);
                    stores.clear();
                }
                StmtKind::Assign { target, op: None, value } => {
                    let store = self.store(target.root);
                    // The first node of such a target names the variable, which the store does not read.
                    let first = ExprId::new(target.first.index() + store.is_some() as usize);
                    self.read(Tree { first, root: value.root }, overwritten);
                    stores.extend(store);
                }
                StmtKind::If { branches, otherwise } => {
                    stores.extend(self.branches(&ast.branches[branches], otherwise, overwritten))
                }
                kind => self.other_statement(kind, overwritten),
            }
            stores.truncate(STORES_BEFORE_BARRIER);
        }
        stores
    }

    /// Returns the stores that all branches make.
    fn branches(
        &mut self,
        branches: &[Branch],
        otherwise: Option<Block>,
        overwritten: Variables,
    ) -> Vec<Store> {
        let mut common = self.block(otherwise.unwrap_or(Block::EMPTY), overwritten);
        for branch in branches {
            self.read(branch.condition, overwritten);
            let stores = self.block(branch.body, overwritten);
            common.retain(|store| stores.contains(store));
        }
        common
    }

    fn other_statement(&mut self, kind: StmtKind, overwritten: Variables) {
        let ast = self.lowerer.ast;
        let trees = match kind {
            StmtKind::Declare(local) => [ast.locals[local].value.initializer, None],
            StmtKind::Assign { target, value, .. } => [Some(target), Some(value)],
            StmtKind::Increment { target: tree, .. }
            | StmtKind::Phony(tree)
            | StmtKind::Call(tree) => [Some(tree), None],
            StmtKind::Return(tree) => [tree, None],
            StmtKind::Block(block) => return drop(self.block(block, overwritten)),
            StmtKind::Switch { selector, clauses } => {
                for clause in &ast.clauses[clauses] {
                    self.block(clause.body, overwritten);
                }
                [Some(selector), None]
            }
            StmtKind::Loop(id) => {
                let statement = &ast.loops[id];
                for block in [statement.initializer, statement.body, statement.continuing] {
                    self.block(block, overwritten);
                }
                [statement.condition, statement.break_if]
            }
            StmtKind::If { .. } => unreachable!("its stores count"),
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::ConstAssert(_) => {
                return;
            }
        };
        for tree in trees.into_iter().flatten() {
            self.read(tree, overwritten);
        }
    }

    fn is_barrier(&self, call: ExprId) -> bool {
        matches!(self.lowerer.model.expr(call).meaning, Meaning::Builtin(Builtin::WorkgroupBarrier))
    }

    /// Counts each mention as a read. A pointer that is made here cannot outlive the block.
    fn read(&mut self, tree: Tree, overwritten: Variables) {
        for info in &self.lowerer.model.exprs[tree.first.index()..tree.root.index() + 1] {
            match info.meaning {
                Meaning::Global(global) => self.exposed |= self.bit(global) & !overwritten,
                Meaning::Function(_) => self.exposed |= self.used_by_callees & !overwritten,
                _ => {}
            }
        }
    }

    /// The variables of which these stores leave no element out.
    fn covered(&self, stores: &[Store]) -> Variables {
        let [width, height, depth] = self.size;
        let (mut seen, mut covered) = (0, 0);
        for &Store { variable, elements, .. } in stores {
            if seen & variable != 0 || elements as usize > INVOCATIONS as usize * stores.len() {
                continue;
            }
            seen |= variable;
            let (mut written, mut count) = (BitSet::new(elements as usize), 0);
            for store in stores.iter().filter(|store| store.variable == variable) {
                let [a, b, c, d] = store.element;
                for row in 0..height * depth {
                    let start = d + b * (row % height) + c * (row / height);
                    let mut x = 0;
                    while x < width {
                        count += written.insert((start + a * x) as usize) as u32;
                        x += 1;
                    }
                }
            }
            covered |= if count == elements { variable } else { 0 };
        }
        covered
    }

    /// What assigning to `target` writes, if that is one whole innermost element, in bounds.
    fn store(&self, mut target: ExprId) -> Option<Store> {
        let lowerer = self.lowerer;
        if let TypeKind::Array { .. } = lowerer.types.kind(lowerer.type_of(target)) {
            return None;
        }
        let (mut element, mut elements) = ([0; 4], 1u32);
        while let ExprKind::Index { base, index } = lowerer.ast.exprs[target].kind {
            let TypeKind::Array { count: Count::Constant(count), .. } =
                lowerer.types.kind(lowerer.type_of(base))
            else {
                return None;
            };
            let index = self.affine(index, INDEX_DEPTH).filter(|&it| self.is_below(it, count))?;
            element = sum(element, scaled(index, elements));
            (target, elements) = (base, elements.checked_mul(count)?);
        }
        let Meaning::Global(global) = lowerer.model.expr(target).meaning else { return None };
        Some(Store { variable: self.bit(global), element, elements }).filter(|it| it.variable != 0)
    }

    fn is_below(&self, [a, b, c, d]: Affine, count: u32) -> bool {
        let [x, y, z] = self.size.map(|size| size as u64 - 1);
        (a as u64 * x + b as u64 * y + c as u64 * z + d as u64) < count as u64
    }

    fn affine(&self, id: ExprId, depth: u32) -> Option<Affine> {
        let (lowerer, depth) = (self.lowerer, depth.checked_sub(1)?);
        let (ast, info) = (lowerer.ast, lowerer.model.expr(id));
        if info.ty != TypeId::U32 && info.ty != TypeId::I32 {
            return None;
        } else if let Some(constant) = lowerer.constant_integer(id) {
            return Some([0, 0, 0, constant as u32]);
        } else if self.input(id) == Some(BuiltinValue::LocalInvocationIndex) {
            return Some([1, self.size[0], self.size[0] * self.size[1], 0]);
        }
        match (ast.exprs[id].kind, info.meaning) {
            (ExprKind::Local(local), _) => self.affine(self.let_value(local)?, depth),
            (ExprKind::Call { arguments, .. }, Meaning::Construct) => {
                self.affine(*ast.arguments[arguments].first()?, depth)
            }
            (ExprKind::Member { base, .. }, Meaning::Swizzle(swizzle)) => {
                let mut axis = [0; 4];
                axis[swizzle.components[0] as usize] = 1;
                (self.input(base)? == BuiltinValue::LocalInvocationId).then_some(axis)
            }
            (ExprKind::Binary { op, left, right }, _) => {
                match (op, self.affine(left, depth)?, self.affine(right, depth)?) {
                    (BinaryOp::Add, left, right) => Some(sum(left, right)),
                    (BinaryOp::Multiply, [0, 0, 0, factor], other)
                    | (BinaryOp::Multiply, other, [0, 0, 0, factor]) => Some(scaled(other, factor)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn let_value(&self, local: LocalId) -> Option<ExprId> {
        let local = &self.lowerer.ast.locals[local];
        local.value.initializer.filter(|_| local.kind == LocalKind::Let).map(|tree| tree.root)
    }

    /// The builtin value that a parameter, or a member of one, is.
    fn input(&self, id: ExprId) -> Option<BuiltinValue> {
        let (exprs, meaning) = (&self.lowerer.ast.exprs, self.lowerer.model.expr(id).meaning);
        let (whole, member) = match (exprs[id].kind, meaning) {
            (ExprKind::Member { base, .. }, Meaning::Member(member)) => (base, Some(member)),
            _ => (id, None),
        };
        let ExprKind::Local(local) = exprs[whole].kind else { return None };
        let parameter = local.raw - self.function.syntax.locals.start;
        let mut inputs = self.entry.inputs.iter();
        inputs.find(|it| it.parameter == parameter && it.member == member)?.io.builtin
    }
}

fn sum(left: Affine, right: Affine) -> Affine {
    std::array::from_fn(|axis| left[axis].wrapping_add(right[axis]))
}

fn scaled(value: Affine, factor: u32) -> Affine {
    value.map(|coefficient| coefficient.wrapping_mul(factor))
}
