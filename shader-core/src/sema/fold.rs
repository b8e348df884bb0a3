//! Evaluates one typed node from the values of its operands.
//!
//! The checker does this for const-expressions, and pipeline creation does it again once overrides
//! have values, so both stages find the same values and the same errors.

use super::model::{ExprInfo, Meaning, OverrideSize, Stage};
use crate::base::{Arena, List};
use crate::eval::{ConstId, Evaluator, Value};
use crate::lang::{BinaryOp, Builtin};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Ast, ExprId, ExprKind};
use crate::types::{Count, Fallible, Fault, TypeId, TypeKind};

pub struct Folder<'a> {
    pub ast: &'a Ast,
    pub exprs: &'a [ExprInfo],
    /// By `ExprId`: the values of override-expressions. Empty before pipeline creation.
    pub late_values: &'a [Option<ConstId>],
    /// Empty before pipeline creation.
    pub override_sizes: &'a [OverrideSize],
    pub evaluator: Evaluator<'a>,
    /// Room to gather arguments in.
    pub arguments: &'a mut Arena<ConstId>,
}

impl Folder<'_> {
    /// The value of the node if its operands are known. Operands that are wrong whatever the others
    /// turn out to be are errors too.
    pub fn fold(&mut self, id: ExprId, info: &ExprInfo) -> Fallible<Option<ConstId>> {
        let result = match self.ast.exprs[id].kind {
            ExprKind::Binary { op, left, right } => return self.binary(op, left, right, info.ty),
            ExprKind::Call { arguments, .. } => return self.call(arguments, info),
            ExprKind::Index { base, index } => return self.index(base, index),
            ExprKind::ShortCircuit { left, .. } => return Ok(self.value(left)),
            ExprKind::Unary { op, operand } => match self.value(operand) {
                Some(operand) => self.evaluator.unary(op, operand)?,
                None => return Ok(None),
            },
            ExprKind::Member { base, .. } => match (self.value(base), info.meaning) {
                (Some(base), Meaning::Member(index)) => self.evaluator.index(base, index as usize),
                (Some(base), Meaning::Swizzle(swizzle)) => {
                    self.evaluator.swizzle(base, &swizzle.components[..swizzle.len as usize])
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        Ok(Some(result))
    }

    #[inline(always)]
    fn value(&self, id: ExprId) -> Option<ConstId> {
        let info = &self.exprs[id.index()];
        match (info.stage, info.constant) {
            (Stage::Runtime, _) => None,
            (_, None) if id.index() < self.late_values.len() => self.late_values[id.index()],
            (_, constant) => constant,
        }
    }

    fn integer(&self, id: ExprId) -> Option<i64> {
        match self.evaluator.constants[self.value(id)?].value {
            Value::Int(value) => Some(value),
            _ => None,
        }
    }

    fn binary(
        &mut self,
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
        result: TypeId,
    ) -> Fallible<Option<ConstId>> {
        let checked = match (self.value(left), self.value(right)) {
            (Some(left), right) if op.short_circuits() => {
                let is_true = matches!(self.evaluator.constants[left].value, Value::Bool(true));
                return Ok(if is_true == (op == BinaryOp::LogicalOr) { Some(left) } else { right });
            }
            (Some(left), Some(right)) => {
                return self.evaluator.binary(op, left, right, result).map(Some);
            }
            (None, Some(right)) => {
                self.evaluator.check_binary(op, self.exprs[left.index()].ty, right)
            }
            (_, None) => return Ok(None),
        };
        match checked {
            Ok(()) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    fn call(&mut self, arguments: List<ExprId>, info: &ExprInfo) -> Fallible<Option<ConstId>> {
        self.arguments.truncate(0);
        let mut position = arguments.start as usize;
        while position < arguments.end as usize {
            if let Some(value) = self.value(self.ast.arguments.at(position)) {
                self.arguments.push(value);
            }
            position += 1;
        }
        let is_known =
            self.arguments.len() == arguments.len() && !matches!(info.stage, Stage::Runtime);
        match info.meaning {
            Meaning::Construct if is_known => {
                self.evaluator.construct(info.ty, self.arguments.as_slice()).map(Some)
            }
            Meaning::Builtin(builtin) if is_known => {
                self.evaluator.builtin(builtin, self.arguments.as_slice(), info.ty).map(Some)
            }
            Meaning::Builtin(builtin) => {
                self.check_builtin(builtin, arguments, info.ty).map(|()| None)
            }
            _ => Ok(None),
        }
    }

    fn check_builtin(
        &mut self,
        builtin: Builtin,
        arguments: List<ExprId>,
        result: TypeId,
    ) -> Fallible<()> {
        const MOST_ARGUMENTS: usize = 8;
        let (mut types, mut values) = ([TypeId::VOID; MOST_ARGUMENTS], [None; MOST_ARGUMENTS]);
        let mut count = 0;
        while count < arguments.len() {
            let argument = self.ast.arguments[arguments.at(count)];
            (types[count], values[count]) = (self.exprs[argument.index()].ty, self.value(argument));
            count += 1;
        }
        self.evaluator.check_builtin(builtin, &types[..count], &values[..count], result)
    }

    fn index(&mut self, base: ExprId, index: ExprId) -> Fallible<Option<ConstId>> {
        let Some(position) = self.integer(index) else { return Ok(None) };
        let types = self.evaluator.types;
        let mut ty = self.exprs[base.index()].ty;
        if let TypeKind::Pointer { store, .. } = types.kind(ty) {
            ty = store;
        }
        let length = match types.element(ty) {
            Some((_, Count::Constant(length))) => Some(i64::from(length)),
            Some((_, Count::Override(size))) => {
                self.override_sizes.get(size as usize).and_then(|size| self.integer(size.expr.root))
            }
            _ => None,
        };
        if position < 0 || matches!(length, Some(length) if position >= length) {
            let help = length.map(|length| format!("the indices are 0 to {}", length - 1));
            return Err(Fault::new(format!(
                "index {position} is out of bounds for `{}`",
                types.name(ty)
            ))
            .at(1)
            .help(help));
        }
        Ok(self.value(base).map(|base| self.evaluator.index(base, position as usize)))
    }
}

/// Places a fault of node `id` at the operand that it blames.
pub fn fault_diagnostic(ast: &Ast, id: ExprId, fault: &Fault) -> Diagnostic {
    let blamed = match (ast.exprs[id].kind, fault.argument) {
        (ExprKind::Call { arguments, .. }, Some(position)) if position < arguments.len() => {
            ast.arguments[arguments.at(position)]
        }
        (ExprKind::Binary { left, .. }, Some(0)) => left,
        (ExprKind::Binary { right, .. } | ExprKind::Index { index: right, .. }, Some(1)) => right,
        _ => id,
    };
    fault_at(ast.exprs[blamed].span, fault)
}

pub fn fault_at(span: Span, fault: &Fault) -> Diagnostic {
    let error = Diagnostic::error(span, fault.message.clone());
    Diagnostic { notes: fault.notes.clone(), help: fault.help.clone(), ..error }
}
