//! Prints assignments, in GLSL's order of evaluation, and to the places that WGSL cannot write whole.

use super::Emitter;
use super::layout::Form;
use crate::glsl::lexer::Operator;
use crate::glsl::tree::{AssignForm, Expr, ExprId, ExprKind, Storage, flag};
use crate::glsl::types::Type;

impl Emitter<'_> {
    /// GLSL finds the place, then evaluates the right side, and only then reads the old value.
    pub(super) fn assignment(
        &mut self,
        id: ExprId,
        target: ExprId,
        value: ExprId,
        form: AssignForm,
        is_used: bool,
    ) {
        self.prepare(target);
        let value_writes = self.value_writes(value, form);
        if value_writes {
            self.pin(target);
        }
        if let AssignForm::Compound(read) | AssignForm::Postfix(read) = form {
            self.replace(read, target);
            if is_used && matches!(form, AssignForm::Postfix(_)) {
                self.spill(read);
            }
            if let (true, ExprKind::Binary(_, _, right)) =
                (value_writes, self.program.exprs[value].kind)
            {
                self.prepare(right);
                self.spill(right);
            }
        }
        self.prepare(value);
        match form {
            AssignForm::Postfix(read) if is_used => self.replace(id, read),
            _ if is_used => {
                self.spill(value);
                self.replace(id, value);
            }
            AssignForm::Compound(read) | AssignForm::Postfix(read)
                if self.compound(target, read, value) =>
            {
                return;
            }
            _ => {}
        }
        self.store(target, value);
    }

    fn value_writes(&self, value: ExprId, form: AssignForm) -> bool {
        match (form, self.program.exprs[value].kind) {
            (AssignForm::Compound(_) | AssignForm::Postfix(_), ExprKind::Binary(_, _, right)) => {
                self.has(right, flag::EFFECTS)
            }
            _ => self.has(value, flag::EFFECTS),
        }
    }

    /// Prints `target op= operand` if WGSL has that, and says whether it did.
    fn compound(&mut self, target: ExprId, read: ExprId, value: ExprId) -> bool {
        let Expr { kind: ExprKind::Binary(operator, left, right), ty, .. } =
            self.program.exprs[value]
        else {
            return false;
        };
        let mut part = Some(target);
        while let Some(id) = part {
            match self.form(id) {
                Some(Form::Plain) => break,
                Some(_) => return false,
                None => part = self.program.base(id),
            }
        }
        if left != read || self.is_scattered(target) {
            return false;
        }
        self.start_line();
        self.expr(target);
        let is_one = matches!(self.program.exprs[right].kind, ExprKind::Literal { .. })
            && self.program.integer(right) == Some(1);
        match operator {
            Operator::Add if is_one && matches!(ty, Type::INT | Type::UINT) => self.push("++"),
            Operator::Subtract if is_one && matches!(ty, Type::INT | Type::UINT) => self.push("--"),
            _ => {
                self.push(" ");
                self.push(operator.text());
                self.push("= ");
                self.expr(right);
            }
        }
        self.push(";\n");
        true
    }

    /// Whether a place must be written one component at a time.
    fn is_scattered(&self, target: ExprId) -> bool {
        match self.program.exprs[target] {
            Expr { kind: ExprKind::Swizzle(..), ty: Type::Numeric(shape), .. } => {
                !shape.is_scalar()
            }
            Expr { kind: ExprKind::Index(matrix, _), .. } => {
                matches!(self.form(matrix), Some(Form::Transposed(_)))
            }
            _ => false,
        }
    }

    /// Prints `target = value`, both prepared.
    pub(super) fn store(&mut self, target: ExprId, value: ExprId) {
        if self.is_scattered(target) {
            return self.store_components(target, value);
        }
        if !self.store_converted(target, value) {
            self.start_line();
            self.expr(target);
            self.push(" = ");
            self.expr(value);
            self.push(";\n");
        }
    }

    fn store_components(&mut self, target: ExprId, value: ExprId) {
        let Expr { kind, ty: Type::Numeric(shape), place, .. } = self.program.exprs[target] else {
            return;
        };
        let (vector, components) = match kind {
            ExprKind::Swizzle(vector, components) => (vector, components),
            _ => (target, [0, 1, 2, 3]),
        };
        let (count, whole) = (shape.rows as usize, self.program.exprs[vector].ty);
        let rest = &[0, 1, 2, 3][count..whole.lanes().map_or(count, |shape| shape.rows as usize)];
        // No other invocation can see these, so the rest may be written back.
        let is_own = matches!(self.program.exprs[vector].kind, ExprKind::Variable(id)
            if self.program.variables[id].storage != Storage::Shared);
        if is_own && components[..count] == [0, 1, 2, 3][..count] && !self.has(value, flag::EFFECTS)
        {
            if rest.is_empty() {
                return self.store(vector, value);
            }
            let mut kept = [rest[0]; 4];
            kept[..rest.len()].copy_from_slice(rest);
            let kept = self.program.add(
                ExprKind::Swizzle(vector, kept),
                Type::vector(shape.scalar, rest.len() as u8),
                0,
                &[vector],
                place,
            );
            let parts = self.program.arguments.extend(&[value, kept]);
            let joined =
                self.program.add(ExprKind::Construct(parts), whole, 0, &[value, kept], place);
            return self.store(vector, joined);
        }
        self.pin(vector);
        self.spill(value);
        for (lane, &component) in components[..count].iter().enumerate() {
            let [to, from] = [(vector, component), (value, lane as u8)].map(|(base, component)| {
                self.program.add(
                    ExprKind::Swizzle(base, [component; 4]),
                    Type::vector(shape.scalar, 1),
                    0,
                    &[base],
                    place,
                )
            });
            self.store(to, from);
        }
    }
}
