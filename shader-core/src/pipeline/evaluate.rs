//! Evaluates the override-expressions that the chosen entry points use, and checks their values.

use super::{Checked, Pipeline};
use crate::base::{Arena, BitSet, List, filled};
use crate::eval::{ConstId, Evaluator, Value};
use crate::lang::BinaryOp;
use crate::options::UnsetOverrides;
use crate::sema::fold::{Folder, fault_at, fault_diagnostic};
use crate::sema::model::{EntryPoint, GlobalId, Meaning, OverrideId, Reach, Stage};
use crate::sema::{check_length, check_subgroup_size, check_workgroup_size};
use crate::source::Diagnostic;
use crate::syntax::ast::{Expr, ExprId, ExprKind, Tree};
use crate::types::{Count, Fallible, TypeKind};

impl Pipeline<'_> {
    pub(super) fn evaluate(&mut self, unset: UnsetOverrides) -> Checked<()> {
        let model = self.model;
        let has_values = self.override_values.iter().any(Option::is_some);
        if has_values || unset == UnsetOverrides::UseDefault && !model.overrides.is_empty() {
            self.folded = filled(None, model.exprs.len());
            let reach = self.reach();
            for &id in &reach.overrides {
                self.default_value(id, unset)?;
            }
            for &id in &reach.globals {
                self.global(id)?;
            }
            for &id in &reach.functions {
                // An index can be out of bounds for an array whose length an override gives.
                let function = &model.functions[id];
                if !function.overrides.is_empty() || !model.override_sizes.is_empty() {
                    self.fold(model.ast.decls[function.decl].exprs)?;
                }
            }
            self.check_late_operands()?;
        }
        self.entry_points.iter().try_for_each(|entry| self.check_sizes(entry))
    }

    /// All that any chosen entry point uses.
    fn reach(&self) -> Reach {
        let model = self.model;
        let mut sets =
            [model.functions.len(), model.globals.len(), model.overrides.len()].map(BitSet::new);
        for entry in &self.entry_points {
            sets[0].add_ids(&entry.reach.functions);
            sets[1].add_ids(&entry.reach.globals);
            sets[2].add_ids(&entry.reach.overrides);
        }
        Reach { functions: sets[0].ids(), globals: sets[1].ids(), overrides: sets[2].ids() }
    }

    fn default_value(&mut self, id: OverrideId, unset: UnsetOverrides) -> Checked<()> {
        let declared = &self.model.overrides[id];
        match (self.override_value(id), declared.initializer, unset) {
            (Some(_), ..) | (None, None, UnsetOverrides::Specialize) => {}
            (None, Some(tree), _) => {
                self.fold_tree(tree)?;
                if unset == UnsetOverrides::UseDefault {
                    self.override_values[id.index()] = self.constant(tree.root);
                }
            }
            (None, None, UnsetOverrides::UseDefault) => {
                let span = self.model.ast.decls[declared.decl].name.span;
                let message = format!(
                    "the override `{}` has no default, and is given no value",
                    self.model.text(span)
                );
                return Err(Box::new(Diagnostic::error(span, message)));
            }
        }
        Ok(())
    }

    fn global(&mut self, id: GlobalId) -> Checked<()> {
        let model = self.model;
        let global = &model.globals[id];
        let mut sized = model.types.resource(global.ty);
        // A translated shader's uniform block can end in such an array.
        if let TypeKind::Struct(declared) = model.types.kind(sized) {
            sized = model.types.structs[declared].members.last().map_or(sized, |last| last.ty);
        }
        if let TypeKind::Array { count: Count::Override(size), .. }
        | TypeKind::Buffer(Count::Override(size)) = model.types.kind(sized)
        {
            let size = model.override_sizes[size as usize];
            self.fold_tree(size.expr)?;
            self.check_integer(size.expr, &|length| {
                check_length(length, size.multiple_of).map(drop)
            })?;
        }
        global.initializer.map_or(Ok(()), |tree| self.fold_tree(tree))
    }

    fn fold_tree(&mut self, tree: Tree) -> Checked<()> {
        self.fold(List::new(tree.first.index(), tree.root.index() + 1))
    }

    fn fold(&mut self, nodes: List<Expr>) -> Checked<()> {
        let model = self.model;
        let mut arguments = Arena::default();
        let mut id = nodes.at(0);
        while id.raw < nodes.end {
            let info = model.expr(id);
            self.folded[id.index()] = match (info.stage, info.meaning) {
                (Stage::Unevaluated | Stage::Const, _) => None,
                (Stage::Runtime, _) if !self.depends_on_overrides(id) => None,
                (_, Meaning::Override(used)) => self.override_value(used),
                _ => {
                    let mut folder = Folder {
                        ast: &model.ast,
                        exprs: &model.exprs,
                        late_values: &self.folded,
                        override_sizes: &model.override_sizes,
                        evaluator: Evaluator {
                            types: &model.types,
                            constants: self.constants.to_mut(),
                        },
                        arguments: &mut arguments,
                    };
                    folder
                        .fold(id, info)
                        .map_err(|fault| fault_diagnostic(&model.ast, id, &fault))?
                }
            };
            id = self.skip_decided(id).unwrap_or(ExprId::new(id.index() + 1));
        }
        Ok(())
    }

    /// Whether the overrides can tell more about a run-time node than the checker could.
    fn depends_on_overrides(&self, id: ExprId) -> bool {
        let model = self.model;
        let is_late = |operand: ExprId| matches!(model.expr(operand).stage, Stage::Override);
        match model.ast.exprs[id].kind {
            ExprKind::Binary { left, right, .. } => is_late(left) || is_late(right),
            ExprKind::ShortCircuit { left, .. } => is_late(left),
            ExprKind::Index { index, .. } => !matches!(model.expr(index).stage, Stage::Runtime),
            ExprKind::Call { arguments, .. } => {
                model.ast.arguments[arguments].iter().any(|&argument| is_late(argument))
            }
            _ => false,
        }
    }

    /// The operator to go on from, if `id` is a left operand of `&&` or `||` that decides it.
    pub fn skip_decided(&self, id: ExprId) -> Option<ExprId> {
        let ExprKind::ShortCircuit { op, end, .. } = self.model.ast.exprs[id].kind else {
            return None;
        };
        let is_true = matches!(self.constants[self.constant(id)?].value, Value::Bool(true));
        (is_true == (op == BinaryOp::LogicalOr)).then_some(end)
    }

    fn check_late_operands(&mut self) -> Checked<()> {
        let model = self.model;
        for late in &model.late_operands {
            let Some(value): Option<ConstId> = self.constant(late.value) else { continue };
            let mut evaluator =
                Evaluator { types: &model.types, constants: self.constants.to_mut() };
            evaluator
                .check_binary(late.op, late.target, value)
                .map_err(|fault| fault_at(model.ast.exprs[late.value].span, &fault))?;
        }
        Ok(())
    }

    fn check_sizes(&self, entry: &EntryPoint) -> Checked<()> {
        let mut width = None;
        for size in entry.workgroup_size.iter().rev().flatten() {
            width = self.check_integer(*size, &check_workgroup_size)?;
        }
        let Some(tree) = entry.subgroup_size else { return Ok(()) };
        match (width, self.check_integer(tree, &check_subgroup_size)?) {
            (Some(width), Some(size)) if width % size != 0 => {
                let message = format!(
                    "the workgroup's width, {width}, is not a multiple of the subgroup size, {size}"
                );
                Err(Box::new(Diagnostic::error(self.model.ast.exprs[tree.root].span, message)))
            }
            _ => Ok(()),
        }
    }

    /// The value of an integer expression, checked, if it is known.
    fn check_integer(
        &self,
        tree: Tree,
        check: &dyn Fn(i64) -> Fallible<()>,
    ) -> Checked<Option<i64>> {
        let Some(Value::Int(value)) = self.constant(tree.root).map(|id| self.constants[id].value)
        else {
            return Ok(None);
        };
        check(value).map_err(|fault| fault_at(self.model.ast.exprs[tree.root].span, &fault))?;
        Ok(Some(value))
    }
}
