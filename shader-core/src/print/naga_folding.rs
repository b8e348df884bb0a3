//! Keeps naga 31 from evaluating early what it would get wrong, by putting the operands in a `var`.
//!
//! naga sees through a `let`, so it refuses `x / zero` where WGSL has a run-time result. In a module
//! with overrides it also evaluates every function again when a pipeline is made. An overflow then
//! fails, and so can any operation whose result is one of its operands or a part of one: naga then
//! loses track of which expressions the function has computed.

use super::Printer;
use crate::base::BitSet;
use crate::lang::{BinaryOp, Builtin};
use crate::sema::Model;
use crate::sema::model::{Function, Meaning, Stage};
use crate::source::Span;
use crate::syntax::ast::{ExprId, ExprKind, LocalKind, StmtKind};
use crate::types::TypeKind;
use std::collections::BTreeSet;

impl Printer<'_> {
    pub(super) fn delay_evaluation(&mut self) {
        let (model, ast) = (self.model, &self.model.ast);
        let is_early = |root| model.expr(root).stage != Stage::Runtime;
        if model.overrides.is_empty()
            && !ast.locals.as_slice().iter().any(|local| {
                local.kind == LocalKind::Let
                    && local.value.initializer.is_some_and(|tree| is_early(tree.root))
            })
        {
            return;
        }
        let delayed = delayed_expressions(model);
        let mut lets = BitSet::new(ast.locals.len());
        for function in &model.functions {
            self.delay_names(function, &delayed, &mut lets);
        }
        for statement in ast.stmts.as_slice() {
            if matches!(statement.kind, StmtKind::Declare(local) if lets.contains(local.index())) {
                let start = statement.span.start as usize;
                self.edits.push((Span::new(start, start + "let".len()), "var".to_owned()));
            }
        }
    }

    /// Reads each delayed override from a copy, and adds each delayed `let` to `lets`.
    fn delay_names(&mut self, function: &Function, delayed: &BitSet, lets: &mut BitSet) {
        let (model, ast) = (self.model, &self.model.ast);
        let (exprs, mut copies) = (ast.decls[function.decl].exprs, Vec::new());
        let mut index = exprs.start as usize;
        while index < exprs.end as usize {
            let expr = ast.exprs.at(index);
            match (expr.kind, model.exprs[index].meaning) {
                _ if !delayed.contains(index) => {}
                (ExprKind::Local(local), _) => _ = lets.insert(local.index()),
                // The function's attributes come before its body.
                (_, Meaning::Override(_))
                    if let Some(first) = ast.stmts[function.syntax.body].first()
                        && first.span.start <= expr.span.start =>
                {
                    let name = model.text(expr.span);
                    let copy = format!("{name}_{}", self.fresh_suffix());
                    copies.push((first.span.start, format!("var {copy} = {name}; ")));
                    self.edits.push((expr.span, copy));
                }
                _ => {}
            }
            index += 1;
        }
        let distinct: BTreeSet<_> = copies.into_iter().collect();
        distinct.into_iter().for_each(|(at, declaration)| self.insert(at, declaration));
    }
}

/// By `ExprId`: what naga could evaluate early and must not.
fn delayed_expressions(model: &Model) -> BitSet {
    let (known, has_overrides) = (known_expressions(model), !model.overrides.is_empty());
    let mut delayed = BitSet::new(model.exprs.len());
    // naga's validator looks at a divisor, shift count or index even beside what it does not know.
    let is_seen = |id: ExprId| known.contains(id.index()) && model.expr(id).stage == Stage::Runtime;
    for statement in model.ast.stmts.as_slice() {
        if let StmtKind::Assign { op: Some(op), value, .. } = statement.kind
            && has_limits(op)
            && is_seen(value.root)
        {
            delayed.insert(value.root.index());
        }
    }
    let mut index = model.exprs.len();
    while index > 0 {
        index -= 1;
        let (kind, info) = (model.ast.exprs.at(index).kind, &model.exprs[index]);
        let is_risky = match (info.stage, kind, info.meaning) {
            (_, ExprKind::Local(_), _) => false,
            (Stage::Runtime, ..) => has_overrides && known.contains(index),
            (Stage::Override, ExprKind::Index { .. } | ExprKind::Member { .. }, _)
            | (Stage::Override, _, Meaning::Builtin(Builtin::Select)) => true,
            _ => false,
        };
        match kind {
            ExprKind::Binary { op, right, .. } if has_limits(op) && is_seen(right) => {
                delayed.insert(right.index());
            }
            // To naga a `var` is not uniform, which for resources takes a feature.
            ExprKind::Index { base, index }
                if is_seen(index)
                    && !matches!(
                        model.types.kind(model.expr(base).ty),
                        TypeKind::BindingArray { .. }
                    ) =>
            {
                delayed.insert(index.index());
            }
            _ => {}
        }
        if is_risky || delayed.contains(index) {
            all_operands(model, index, &mut |operand| {
                if model.expr(operand).stage == info.stage {
                    delayed.insert(operand.index());
                }
                true
            });
        }
    }
    delayed
}

fn has_limits(op: BinaryOp) -> bool {
    matches!(
        op,
        BinaryOp::Divide | BinaryOp::Remainder | BinaryOp::ShiftLeft | BinaryOp::ShiftRight
    )
}

/// By `ExprId`: what depends only on constants and overrides, perhaps through a `let`.
fn known_expressions(model: &Model) -> BitSet {
    let (mut known, mut index) = (BitSet::new(model.exprs.len()), 0);
    while index < model.exprs.len() {
        let is_known = match model.ast.exprs.at(index).kind {
            _ if !matches!(model.exprs[index].stage, Stage::Runtime) => true,
            ExprKind::Local(local) => {
                let local = &model.ast.locals[local];
                matches!((local.kind, local.value.initializer),
                    (LocalKind::Let, Some(tree)) if known.contains(tree.root.index()))
            }
            _ => all_operands(model, index, &mut |operand| known.contains(operand.index())),
        };
        if is_known {
            known.insert(index);
        }
        index += 1;
    }
    known
}

/// Whether a node is an operation that a const-expression could have, and each operand passes `test`.
fn all_operands(model: &Model, index: usize, test: &mut dyn FnMut(ExprId) -> bool) -> bool {
    match model.ast.exprs.at(index).kind {
        ExprKind::Unary { operand, .. }
        | ExprKind::Member { base: operand, .. }
        | ExprKind::ShortCircuit { left: operand, .. } => test(operand),
        ExprKind::Binary { left, right, .. } | ExprKind::Index { base: left, index: right } => {
            test(left) && test(right)
        }
        ExprKind::Call { arguments, .. } => {
            let is_const = match model.exprs[index].meaning {
                Meaning::Builtin(builtin) => builtin.is_const(),
                meaning => matches!(meaning, Meaning::Construct),
            };
            is_const && model.ast.arguments[arguments].iter().all(|&argument| test(argument))
        }
        _ => false,
    }
}
