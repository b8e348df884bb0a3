//! Turns the parts of an expression that WGSL has only as statements into statements before it.
//!
//! A part that has been printed is overwritten in the tree with a read of its temporary. What GLSL
//! evaluates before it is saved first, so the order stays left to right.

use super::Emitter;

use crate::base::Id;
use crate::glsl::lexer::Operator;
use crate::glsl::template;
use crate::glsl::tree::{
    Arguments, Callee, Direction, Expr, ExprId, ExprKind, Storage, Variable, flag,
};
use crate::glsl::types::Type;

impl Emitter<'_> {
    #[inline(always)]
    pub(super) fn has(&self, id: ExprId, flags: u8) -> bool {
        self.program.exprs[id].flags & flags != 0
    }

    /// Evaluates an expression whose value is not needed.
    pub(super) fn effect(&mut self, id: ExprId) {
        let Expr { kind, ty, .. } = self.program.exprs[id];
        match kind {
            ExprKind::Assign { target, value, form } => {
                return self.assignment(id, target, value, form, false);
            }
            ExprKind::Barrier(barrier) => return self.barrier(barrier, false),
            ExprKind::Sequence(parts) => {
                return (0..parts.len())
                    .for_each(|position| self.effect(self.program.arguments[parts.at(position)]));
            }
            ExprKind::Conditional(condition, accept, reject) => {
                return self.branch(condition, accept, reject, None);
            }
            ExprKind::Call(callee, arguments) if self.has(id, flag::STATEMENTS) => {
                return self.call_with_outputs(id, callee, arguments, false);
            }
            ExprKind::Call(Callee::Function(_), _) => {}
            _ if !self.has(id, flag::EFFECTS) => return,
            _ => self.prepare(id),
        }
        if !self.program.is_simple(id) {
            self.start_line();
            let is_call =
                ty == Type::Void || matches!(kind, ExprKind::Call(Callee::Function(_), _));
            self.push(if is_call { "" } else { "_ = " });
            self.expr(id);
            self.push(";\n");
        }
    }

    /// Prints the statements that must come before the expression can be printed.
    pub(super) fn prepare(&mut self, id: ExprId) {
        if !self.has(id, flag::STATEMENTS) {
            return;
        }
        self.program.exprs[id].flags &= !flag::STATEMENTS;
        match self.program.exprs[id].kind {
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Unary(_, base) => {
                self.prepare(base)
            }
            ExprKind::Index(base, index) => self.prepare_index(base, index),
            ExprKind::Binary(..) => self.prepare_chain(id),
            ExprKind::Combine(texture, sampler) => self.prepare_all(&[texture, sampler]),
            ExprKind::Equal(parts) | ExprKind::Construct(parts) => {
                self.prepare_all(&self.list(parts))
            }
            ExprKind::Template(text, arguments) => self.prepare_template(text as usize, arguments),
            ExprKind::Call(callee, arguments) => {
                self.call_with_outputs(id, callee, arguments, true)
            }
            ExprKind::Assign { target, value, form } => {
                self.assignment(id, target, value, form, true)
            }
            ExprKind::CompareSwap { target, expected, value } => {
                self.compare_swap(id, target, expected, value)
            }
            ExprKind::Conditional(condition, accept, reject) => {
                let result = self.temporary(self.program.exprs[id].ty, None);
                self.branch(condition, accept, reject, Some(result));
                self.replace(id, result);
            }
            ExprKind::Sequence(parts) => {
                let parts = self.list(parts);
                let (&last, before) = parts.split_last().expect("a sequence has parts");
                before.iter().for_each(|&part| self.effect(part));
                self.prepare(last);
                self.replace(id, last);
            }
            ExprKind::Literal { .. } | ExprKind::Variable(_) | ExprKind::Barrier(_) => {}
        }
    }

    fn list(&self, arguments: Arguments) -> Vec<ExprId> {
        self.program.arguments[arguments].to_vec()
    }

    pub(super) fn replace(&mut self, id: ExprId, with: ExprId) {
        self.program.exprs[id] = self.program.exprs[with];
    }

    fn new_temporary(&mut self, ty: Type) -> ExprId {
        let name = self.fresh("tmp");
        let variable = self.program.add_variable(name, ty, Storage::Local, self.place);
        self.program.read(variable, self.place)
    }

    /// Declares a `var`, and returns a read of it.
    fn temporary(&mut self, ty: Type, value: Option<ExprId>) -> ExprId {
        let read = self.new_temporary(ty);
        self.declare("var ", self.variable_of(read), value);
        read
    }

    fn variable_of(&self, read: ExprId) -> Id<Variable> {
        self.program.root(read).expect("a temporary is a variable")
    }

    /// Evaluates a prepared expression now, unless its value cannot change.
    pub(super) fn spill(&mut self, id: ExprId) {
        let Expr { kind, ty, .. } = self.program.exprs[id];
        let fixed = match kind {
            ExprKind::Variable(variable) => self.program.variables[variable].qualifiers.constant,
            _ => matches!(kind, ExprKind::Literal { .. }),
        };
        if ty.is_opaque() {
            self.pin(id);
        } else if !fixed {
            let read = self.new_temporary(ty);
            let variable = self.variable_of(read);
            self.program.variables[variable].qualifiers.constant = true;
            self.declare("let ", variable, Some(id));
            self.replace(id, read);
        }
    }

    /// Evaluates the indices of a prepared place now.
    pub(super) fn pin(&mut self, id: ExprId) {
        match self.program.exprs[id].kind {
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.pin(base),
            ExprKind::Index(base, index) => {
                self.pin(base);
                self.spill(index);
            }
            ExprKind::Combine(texture, sampler) => {
                self.pin(texture);
                self.pin(sampler);
            }
            _ => {}
        }
    }

    fn prepare_index(&mut self, base: ExprId, index: ExprId) {
        let is_place = self.program.root(base).is_some();
        self.prepare(base);
        let has_effects = self.has(index, flag::EFFECTS);
        match is_place {
            true if has_effects => self.pin(base),
            false if has_effects || self.has(base, flag::EFFECTS) => self.spill(base),
            _ => {}
        }
        self.prepare(index);
        if has_effects {
            self.spill(index);
        }
    }

    /// Whether the statements of `later` could change, or be changed by, the evaluation of `earlier`.
    fn must_precede(&self, earlier: ExprId, later: u8) -> bool {
        later & flag::STATEMENTS != 0
            && (later | self.program.exprs[earlier].flags) & flag::EFFECTS != 0
            && self.has(earlier, flag::VARYING)
    }

    fn prepare_all(&mut self, operands: &[ExprId]) {
        let mut later = vec![0; operands.len()];
        for position in (1..operands.len()).rev() {
            later[position - 1] = later[position] | self.program.exprs[operands[position]].flags;
        }
        for (&operand, later) in operands.iter().zip(later) {
            self.prepare(operand);
            if self.must_precede(operand, later) {
                self.spill(operand);
            }
        }
    }

    fn prepare_template(&mut self, text: usize, arguments: Arguments) {
        let uses = template::uses(&self.program.templates[text]);
        let arguments = self.list(arguments);
        let ordered = arguments.len() > 1
            && arguments.iter().any(|&argument| self.has(argument, flag::EFFECTS));
        for (position, &argument) in arguments.iter().enumerate() {
            self.prepare(argument);
            let repeated = uses.values[position] > 1 && !self.program.is_simple(argument);
            if uses.addressed[position] && ordered {
                self.pin(argument);
            } else if repeated || (ordered && self.has(argument, flag::VARYING)) {
                self.spill(argument);
            }
        }
    }

    fn prepare_chain(&mut self, id: ExprId) {
        let mut links = vec![id];
        while let ExprKind::Binary(_, left, _) = self.program.exprs[links[links.len() - 1]].kind {
            if !self.has(left, flag::STATEMENTS)
                || !matches!(self.program.exprs[left].kind, ExprKind::Binary(..))
            {
                self.prepare(left);
                break;
            }
            self.program.exprs[left].flags &= !flag::STATEMENTS;
            links.push(left);
        }
        for link in links.into_iter().rev() {
            let ExprKind::Binary(operator, left, right) = self.program.exprs[link].kind else {
                continue;
            };
            if matches!(operator, Operator::And | Operator::Or) && self.has(right, flag::STATEMENTS)
            {
                let result = self.temporary(Type::BOOL, Some(left));
                let test = self.text_of(result);
                self.open_line(&format!(
                    "if {}{test} ",
                    if operator == Operator::Or { "!" } else { "" }
                ));
                self.prepare(right);
                self.store(result, right);
                self.close();
                self.replace(link, result);
                continue;
            }
            if self.must_precede(left, self.program.exprs[right].flags) {
                self.spill(left);
            }
            self.prepare(right);
        }
    }

    fn branch(
        &mut self,
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
        result: Option<ExprId>,
    ) {
        self.prepare(condition);
        self.start_line();
        self.if_header(condition);
        for side in [accept, reject] {
            if side == reject {
                self.otherwise();
                self.open();
            }
            match result {
                Some(result) => {
                    self.prepare(side);
                    self.store(result, side);
                }
                None => self.effect(side),
            }
        }
        self.close();
    }

    /// Prepares a call. Outputs that cannot be passed directly go through temporaries.
    fn call_with_outputs(&mut self, id: ExprId, callee: Callee, list: Arguments, is_used: bool) {
        let arguments = self.list(list);
        let copied: Vec<bool> = (0..arguments.len())
            .map(|at| {
                self.program.is_output(callee, at)
                    && !self.program.passes_directly(callee, &arguments, at)
            })
            .collect();
        let ordered = arguments.iter().any(|&argument| self.has(argument, flag::EFFECTS));
        let mut copies = Vec::new();
        for (position, &argument) in arguments.iter().enumerate() {
            self.prepare(argument);
            if copied[position] {
                self.pin(argument);
                let ty = self.program.parameter_type(callee, &arguments, position);
                let copies_in = self.program.direction(callee, position) == Direction::InOut;
                let temporary = self.temporary(ty, copies_in.then_some(argument));
                self.program.arguments[list.at(position)] = temporary;
                copies.push((argument, temporary));
            } else if ordered
                && !self.program.is_output(callee, position)
                && self.has(argument, flag::VARYING)
            {
                self.spill(argument);
            }
        }
        self.program.exprs[id].flags &= !flag::STATEMENTS;
        match is_used {
            false => self.effect(id),
            true if !copies.is_empty() => self.spill(id),
            true => {}
        }
        for (argument, mut temporary) in copies {
            let Expr { ty, place, .. } = self.program.exprs[argument];
            if ty != self.program.exprs[temporary].ty {
                let parts = self.program.arguments.extend(&[temporary]);
                temporary =
                    self.program.add(ExprKind::Construct(parts), ty, 0, &[temporary], place);
            }
            self.store(argument, temporary);
        }
    }

    /// WGSL's exchange may fail for no reason, and GLSL's may not.
    fn compare_swap(&mut self, id: ExprId, target: ExprId, expected: ExprId, value: ExprId) {
        self.prepare(target);
        self.pin(target);
        for operand in [expected, value] {
            self.prepare(operand);
            self.spill(operand);
        }
        let old = self.temporary(self.program.exprs[id].ty, None);
        let attempt = self.fresh("attempt");
        let (attempt, address) =
            (self.spelled(attempt), self.capture(&mut |emitter| emitter.address(target)));
        let [result, expected, value] = [old, expected, value].map(|part| self.text_of(part));
        self.open_line("loop ");
        self.line(&format!(
            "let {attempt} = atomicCompareExchangeWeak({address}, {expected}, {value});"
        ));
        self.line(&format!("{result} = {attempt}.old_value;"));
        self.line(&format!("if {attempt}.exchanged || {result} != {expected} {{ break; }}"));
        self.close();
        self.replace(id, old);
    }
}
