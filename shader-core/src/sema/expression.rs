//! Types the nodes of an expression in order, and the operators among them.

use super::Checker;
use super::fold::{Folder, fault_diagnostic};
use super::model::{ExprInfo, Meaning, Stage};
use crate::builtin;
use crate::eval::{Evaluator, Value};
use crate::lang::{BinaryOp, Scalar, UnaryOp};
use crate::source::Diagnostic;
use crate::syntax::ast::{Definition, ExprId, ExprKind, Tree};
use crate::types::{Fault, TypeId, TypeKind, View};

/// What a node with an error is.
pub const UNKNOWN: ExprInfo = typed(TypeId::ERROR, Stage::Const);

#[inline(always)]
pub const fn typed(ty: TypeId, stage: Stage) -> ExprInfo {
    ExprInfo { meaning: Meaning::Plain, ty, stage, constant: None, reference: None, loads: false }
}

#[inline(always)]
pub const fn reference(ty: TypeId, view: View) -> ExprInfo {
    ExprInfo {
        meaning: Meaning::Plain,
        ty,
        stage: Stage::Runtime,
        constant: None,
        reference: Some(view),
        loads: false,
    }
}

/// A node that is not a value.
#[inline(always)]
pub const fn named(meaning: Meaning, ty: TypeId) -> ExprInfo {
    ExprInfo {
        meaning,
        ty,
        stage: Stage::Unevaluated,
        constant: None,
        reference: None,
        loads: false,
    }
}

#[inline(always)]
pub const fn later(first: Stage, second: Stage) -> Stage {
    if first as u8 > second as u8 { first } else { second }
}

/// The far side of a `&&` or `||` that a constant decides. It is typed, and even evaluated, since a
/// type inside it may need a value; but errors of evaluation do not count there (§const-expr).
#[derive(Default)]
pub struct Skip {
    /// The operator node at which evaluation resumes.
    until: Option<ExprId>,
    /// The last error that did not count.
    pub error: Option<Diagnostic>,
}

impl Checker<'_> {
    /// Checks every node. What the root is used for is up to the caller.
    pub(super) fn tree(&mut self, tree: Tree) {
        let mut id = tree.first;
        while id.raw <= tree.root.raw {
            self.exprs[id.raw as usize] = match self.ast.exprs[id].kind {
                ExprKind::Local(local) => self.local(id, local),
                ExprKind::Name { symbol, template } => self.name(id, symbol, template),
                ExprKind::Binary { op, left, right } => self.binary(id, op, left, right),
                ExprKind::Member { base, .. } => self.member(id, base),
                ExprKind::Call { callee, arguments } => self.call(id, callee, arguments),
                ExprKind::Float(scalar, value) => self.literal(id, scalar, Value::Float(value)),
                ExprKind::Int(scalar, value) => self.literal(id, scalar, Value::Int(value)),
                ExprKind::Bool(value) => self.literal(id, Scalar::Bool, Value::Bool(value)),
                ExprKind::Index { base, index } => self.index(id, base, index),
                ExprKind::Unary { op, operand } => self.unary(id, op, operand),
                ExprKind::AddressOf(operand) => self.address_of(id, operand),
                ExprKind::Deref(operand) => self.deref(id, operand),
                ExprKind::ShortCircuit { op, left, end } => self.short_circuit(op, left, end),
            };
            id.raw += 1;
        }
        if id.raw > self.flow.exprs_checked {
            self.flow.exprs_checked = id.raw;
        }
    }

    #[inline(always)]
    fn literal(&mut self, id: ExprId, scalar: Scalar, value: Value) -> ExprInfo {
        self.require_scalar(scalar, self.span(id));
        let mut info = typed(TypeId::scalar(scalar), Stage::Const);
        info.constant = Some(self.constants.add(info.ty, value));
        info
    }

    fn unary(&mut self, id: ExprId, op: UnaryOp, operand: ExprId) -> ExprInfo {
        let ty = self.value(operand);
        if ty == TypeId::ERROR {
            return UNKNOWN;
        }
        match builtin::resolve_unary(&self.types, op, ty) {
            Ok(result) => self.folded(id, typed(result, self.stage(operand))),
            Err(fault) => self.mismatch(id, &fault),
        }
    }

    fn binary(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> ExprInfo {
        if op.short_circuits() {
            return self.logical(id, left, right);
        }
        let (left_type, right_type) = (self.value(left), self.value(right));
        if left_type == TypeId::ERROR || right_type == TypeId::ERROR {
            return UNKNOWN;
        }
        let stage = later(self.stage(left), self.stage(right));
        let signature = match builtin::resolve_binary(
            &self.types,
            op,
            left_type,
            right_type,
            matches!(stage, Stage::Const),
        ) {
            Ok(signature) => signature,
            Err(fault) => return self.operand_mismatch(id, [left, right], &fault),
        };
        self.convert(left, signature[0]);
        self.convert(right, signature[1]);
        let info = typed(signature[2], stage);
        if matches!(self.stage(right), Stage::Const) { self.folded(id, info) } else { info }
    }

    fn short_circuit(&mut self, op: BinaryOp, left: ExprId, end: ExprId) -> ExprInfo {
        self.body.conditional_depth += 1;
        if !self.expect_value(left, TypeId::BOOL) {
            return UNKNOWN;
        }
        let info = self.exprs[left.index()];
        if let (Stage::Const, Some(value), None) = (info.stage, info.constant, self.skip.until)
            && matches!(self.constants[value].value, Value::Bool(value) if value == (op == BinaryOp::LogicalOr))
        {
            self.skip.until = Some(end);
        }
        ExprInfo { constant: info.constant, ..typed(TypeId::BOOL, info.stage) }
    }

    fn logical(&mut self, id: ExprId, left: ExprId, right: ExprId) -> ExprInfo {
        self.body.conditional_depth -= 1;
        let is_valid =
            self.expect_value(right, TypeId::BOOL) && self.exprs[left.index()].ty == TypeId::BOOL;
        let mut info = typed(TypeId::BOOL, later(self.stage(left), self.stage(right)));
        if self.skip.until == Some(id) {
            self.skip = Skip::default();
            for skipped in &mut self.exprs[left.index() + 1..id.index()] {
                (skipped.stage, skipped.constant) = (Stage::Unevaluated, None);
            }
            info.constant = self.exprs[left.index()].constant;
        } else if is_valid && matches!(info.stage, Stage::Const) {
            info = self.folded(id, info);
        }
        if is_valid { info } else { UNKNOWN }
    }

    #[inline(always)]
    pub(super) fn stage(&self, id: ExprId) -> Stage {
        self.exprs[id.raw as usize].stage
    }

    /// Adds the value of a const-expression, or checks the constant operands of any other.
    pub(super) fn folded(&mut self, id: ExprId, mut info: ExprInfo) -> ExprInfo {
        let mut folder = Folder {
            ast: self.ast,
            exprs: &self.exprs,
            late_values: &[],
            override_sizes: &[],
            evaluator: Evaluator { types: &self.types, constants: &mut self.constants },
            arguments: &mut self.argument_values,
        };
        match folder.fold(id, &info) {
            Ok(constant) => info.constant = constant,
            Err(fault) => self.evaluation_failed(fault_diagnostic(self.ast, id, &fault)),
        }
        info
    }

    /// The node keeps its type and has no value, so nothing that uses it is evaluated.
    #[cold]
    pub(super) fn evaluation_failed(&mut self, error: Diagnostic) {
        if self.skip.until.is_some() {
            self.skip.error = Some(error);
        } else {
            self.report(error);
        }
    }

    #[cold]
    pub(super) fn mismatch(&mut self, id: ExprId, fault: &Fault) -> ExprInfo {
        self.report(fault_diagnostic(self.ast, id, fault));
        UNKNOWN
    }

    #[cold]
    fn operand_mismatch(&mut self, id: ExprId, operands: [ExprId; 2], fault: &Fault) -> ExprInfo {
        let mut error = fault_diagnostic(self.ast, id, fault);
        for operand in operands {
            let ty = format!("`{}`", self.type_name(self.exprs[operand.index()].ty));
            error = if error.primary.span == self.span(operand) {
                error.with_label(ty)
            } else {
                error.with_related(self.span(operand), ty)
            };
        }
        self.report(self.blame_inferred_type(error, operands));
        UNKNOWN
    }

    /// `var i = 0` is an `i32`. Beside a `u32` or a float, the mend is at that declaration.
    fn blame_inferred_type(&self, error: Diagnostic, operands: [ExprId; 2]) -> Diagnostic {
        for [operand, other] in [operands, [operands[1], operands[0]]] {
            let suffix = match self.types.kind(self.exprs[other.index()].ty) {
                TypeKind::Scalar(Scalar::U32) => "u",
                TypeKind::Scalar(Scalar::F32) => ".0",
                _ => continue,
            };
            if let ExprKind::Local(local) = self.ast.exprs[operand].kind
                && let Definition { ty: None, initializer: Some(value), .. } =
                    self.ast.locals[local].value
                && let ExprKind::Int(Scalar::AbstractInt, number) = self.ast.exprs[value.root].kind
                && self.exprs[operand.index()].ty == TypeId::I32
            {
                let name = self.quote(operand);
                let mend =
                    error.help.as_deref().map_or(String::new(), |help| format!(", or {help}"));
                return error
                    .with_related(self.span(value.root), format!("this makes {name} an `i32`"))
                    .with_help(format!("start {name} at `{number}{suffix}`{mend}"));
            }
        }
        error
    }
}
