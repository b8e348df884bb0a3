//! Prints functions and their statements.

use super::Emitter;
use crate::base::Id;
use crate::glsl::Target;
use crate::glsl::tree::{
    Barrier, Clause, Direction, ExprId, ExprKind, Function, Statement, StatementKind, Storage,
    Variable, flag, usage,
};
use crate::glsl::types::Type;

impl Emitter<'_> {
    /// Moves on to a function, and takes its body.
    pub(super) fn begin_function(&mut self, id: Id<Function>) -> Vec<Statement> {
        let Function { place, result, extension, .. } = self.program.functions[id];
        self.result = result;
        if let Some((construct, place)) = extension {
            self.require_spirv(construct, place);
        }
        self.blank_line();
        self.begin(place);
        self.program.functions[id].body.take().unwrap_or_default()
    }

    pub(super) fn function(&mut self, id: Id<Function>) {
        let body = self.begin_function(id);
        self.push("fn ");
        self.name(self.program.functions[id].name);
        self.push("(");
        let mut copies = Vec::new();
        for position in 0..self.program.functions[id].parameters.len() {
            self.push(if position > 0 { ", " } else { "" });
            copies.extend(self.parameter(self.program.functions[id].parameters[position]));
        }
        self.push(") ");
        if self.result != Type::Void {
            self.push("-> ");
            self.ty(self.result);
            self.push(" ");
        }
        self.open();
        copies.iter().for_each(|copy| self.line(copy));
        self.function_body(&body);
    }

    pub(super) fn function_body(&mut self, body: &[Statement]) {
        self.block(body);
        // GLSL lets control reach the end, with an undefined result.
        if self.result != Type::Void && !always_leaves(body) {
            self.return_zero();
        }
        self.close();
        self.push("\n");
    }

    /// Prints a parameter. One that is written is copied by the statement returned.
    fn parameter(&mut self, id: Id<Variable>) -> Option<String> {
        let Variable { name, ty, storage, usage, sampler_name, .. } = self.program.variables[id];
        let is_pointer = storage != Storage::Parameter(Direction::In);
        let is_copied = !is_pointer && !ty.is_opaque() && usage & usage::WRITTEN != 0;
        let given = if is_copied { self.fresh(&(self.spelled(name) + "_in")) } else { name };
        self.name(given);
        self.push(if is_pointer { ": ptr<function, " } else { ": " });
        if ty.is_opaque() {
            let (handle, sampler) = self.handle_types(id);
            self.push(&handle);
            if let Some(sampler) = sampler {
                self.out += &format!(", {}: {sampler}", self.spelled(sampler_name));
            }
        } else {
            self.ty(ty);
        }
        self.push(if is_pointer { ">" } else { "" });
        is_copied.then(|| format!("var {} = {};", self.spelled(name), self.spelled(given)))
    }

    fn return_zero(&mut self) {
        self.start_line();
        self.push("return");
        if self.result != Type::Void {
            self.push(" ");
            self.ty(self.result);
            self.push("()");
        }
        self.push(";\n");
    }

    fn block(&mut self, statements: &[Statement]) {
        let mut at = 0;
        while at < statements.len() {
            // Barriers in a row act as one.
            let run = statements[at..]
                .iter()
                .map_while(|statement| self.as_barrier(statement))
                .collect::<Vec<_>>();
            if run.is_empty() {
                self.statement(&statements[at]);
                at += 1;
            }
            let synchronizes = run.iter().any(|barrier| matches!(barrier, Barrier::Control));
            for barrier in run {
                self.begin(statements[at].place);
                self.barrier(barrier, synchronizes);
                at += 1;
            }
        }
    }

    fn as_barrier(&self, statement: &Statement) -> Option<Barrier> {
        let StatementKind::Expression(id) = statement.kind else { return None };
        let ExprKind::Barrier(barrier) = self.program.exprs[id].kind else { return None };
        Some(barrier)
    }

    /// `synchronizes` says that there is a `barrier()` beside it. WGSL has no other kind.
    pub(super) fn barrier(&mut self, barrier: Barrier, synchronizes: bool) {
        match barrier {
            Barrier::Control => self.line("workgroupBarrier();"),
            Barrier::Memory { buffers: false, images: false, .. } if synchronizes => {}
            Barrier::Memory { buffers, images, .. }
                if synchronizes && self.target != Target::Vulkan =>
            {
                let is_written = |variable: &Variable| {
                    variable.ty.is_opaque() && variable.usage & usage::WRITTEN != 0
                };
                if buffers {
                    self.line("storageBarrier();");
                }
                if images && self.program.variables.iter().any(is_written) {
                    self.line("textureBarrier();");
                }
            }
            Barrier::Memory { buffers, images, shared } => {
                self.require_spirv("a memory barrier without a `barrier()` beside it", self.place);
                let shared = shared && self.stage == crate::glsl::Stage::Compute;
                for (wanted, memory) in
                    [(buffers, "storage"), (images, "texture"), (shared, "workgroup")]
                {
                    if wanted {
                        self.line(&format!("gl_{memory}Fence();"));
                    }
                }
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        self.begin(statement.place);
        match &statement.kind {
            StatementKind::Declare(id) => self.local(*id),
            StatementKind::Expression(id) => self.effect(*id),
            StatementKind::Block(body) => self.braced("", body),
            StatementKind::If(arms, otherwise) => self.if_chain(arms, otherwise.as_deref()),
            StatementKind::Switch(selector, clauses) => self.switch(*selector, clauses),
            StatementKind::Loop { start, condition, step, body } => {
                self.for_loop(start, *condition, *step, body)
            }
            StatementKind::DoWhile(body, condition) => self.do_while(body, *condition),
            StatementKind::Return(Some(value)) if self.result != Type::Void => {
                self.prepare(*value);
                self.start_line();
                self.push("return ");
                self.expr(*value);
                self.push(";\n");
            }
            StatementKind::Return(call) => {
                call.iter().for_each(|&call| self.effect(call));
                self.line("return;");
            }
            StatementKind::Break => self.line("break;"),
            StatementKind::Continue => self.line("continue;"),
            StatementKind::Demote => self.line("discard;"),
            StatementKind::Discard => {
                self.line("discard;");
                // WGSL's `discard` carries on, and would not end the loop.
                if self.in_loop {
                    self.return_zero();
                }
            }
        }
    }

    fn braced(&mut self, header: &str, body: &[Statement]) {
        self.open_line(header);
        self.block(body);
        self.close();
    }

    fn local(&mut self, id: Id<Variable>) {
        let Variable { initializer, usage, flags, place, .. } = self.program.variables[id];
        if let Some(value) = initializer {
            self.prepare(value);
        }
        match initializer {
            Some(value) if usage & usage::CROSSES_CLAUSES != 0 => {
                let target = self.program.read(id, place);
                self.store(target, value);
            }
            None if usage & usage::CROSSES_CLAUSES != 0 => {}
            Some(_) if flags == 0 => self.declare("const ", id, initializer),
            Some(_) if usage & usage::WRITTEN == 0 => self.declare("let ", id, initializer),
            _ => self.declare("var ", id, initializer),
        }
    }

    /// Prints a declaration. Only a `const` needs its type beside a value, to be concrete.
    pub(super) fn declare(&mut self, keyword: &str, id: Id<Variable>, value: Option<ExprId>) {
        let Variable { name, ty, .. } = self.program.variables[id];
        self.start_line();
        self.push(keyword);
        self.name(name);
        let inferred = keyword.len() == "let ".len()
            || !matches!(ty, Type::Numeric(shape) if shape.is_scalar());
        if value.is_none() || !inferred {
            self.push(": ");
            self.ty(ty);
        }
        if let Some(value) = value {
            self.push(" = ");
            self.expr(value);
        }
        self.push(";\n");
    }

    pub(super) fn if_header(&mut self, condition: ExprId) {
        self.push("if ");
        self.expr(condition);
        self.push(" ");
        self.open();
    }

    fn if_chain(&mut self, arms: &[(ExprId, Vec<Statement>)], otherwise: Option<&[Statement]>) {
        let mut open = 0;
        for (index, (condition, body)) in arms.iter().enumerate() {
            // The statements of a later condition need a block of their own.
            let nested = index > 0 && self.has(*condition, flag::STATEMENTS);
            if index > 0 {
                self.otherwise();
            }
            if nested {
                self.open();
            }
            if nested || index == 0 {
                self.prepare(*condition);
                self.start_line();
                open += 1;
            }
            self.if_header(*condition);
            self.block(body);
        }
        if let Some(body) = otherwise {
            self.otherwise();
            self.open();
            self.block(body);
        }
        (0..open).for_each(|_| self.close());
    }

    fn loop_body(&mut self, header: &str, body: &[Statement]) {
        let outer = std::mem::replace(&mut self.in_loop, true);
        self.braced(header, body);
        self.in_loop = outer;
    }

    fn for_loop(
        &mut self,
        start: &[Statement],
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: &[Statement],
    ) {
        let start = self.capture(&mut |emitter| emitter.block(start));
        let step = self.capture(&mut |emitter| step.iter().for_each(|&step| emitter.effect(step)));
        let is_plain = !condition.is_some_and(|condition| self.has(condition, flag::STATEMENTS));
        let header_step = in_header(&step).filter(|_| is_plain);
        let header_start =
            in_header(&start).filter(|start| start.is_empty() || header_step.is_some());
        if header_start.is_none() {
            self.open_line("");
            self.reindented(&start, 1);
        }
        if let Some(step) = header_step {
            let condition = condition.map_or("true".into(), |condition| self.text_of(condition));
            let header = match header_start.unwrap_or("") {
                "" if step.is_empty() => format!("while {condition} "),
                start => format!("for ({start}; {condition}; {step}) "),
            };
            self.loop_body(&header, body);
        } else {
            self.open_line("loop ");
            // WGSL rejects a loop that it cannot see an end of, even behind a `return`.
            let test = condition.map_or("false".into(), |condition| self.negation(condition));
            self.line(&format!("if {test} {{ break; }}"));
            self.loop_body("", body);
            self.open_line("continuing ");
            self.reindented(&step, 2 + header_start.is_none() as usize);
            self.close();
            self.close();
        }
        if header_start.is_none() {
            self.close();
        }
    }

    fn reindented(&mut self, text: &str, levels: usize) {
        for line in text.split_inclusive('\n') {
            self.push(&"    ".repeat(levels));
            self.push(line);
        }
    }

    /// Prepares a condition, and returns the text of its opposite.
    fn negation(&mut self, condition: ExprId) -> String {
        self.prepare(condition);
        format!("!{}", self.capture(&mut |emitter| emitter.operand(condition)))
    }

    fn do_while(&mut self, body: &[Statement], condition: ExprId) {
        self.open_line("loop ");
        self.loop_body("", body);
        self.open_line("continuing ");
        let test = self.negation(condition);
        self.line(&format!("break if {test};"));
        self.close();
        self.close();
    }

    fn switch(&mut self, selector: ExprId, clauses: &[Clause]) {
        self.prepare(selector);
        for statement in clauses.iter().flat_map(|clause| &clause.body) {
            if let StatementKind::Declare(id) = statement.kind
                && self.program.variables[id].usage & usage::CROSSES_CLAUSES != 0
            {
                self.declare("var ", id, None);
            }
        }
        if clauses.iter().rev().skip(1).all(|clause| always_leaves(&clause.body)) {
            return self.cases(
                selector,
                clauses,
                &mut |emitter, index| match &clauses[index].body[..] {
                    [Statement { kind: StatementKind::Block(body), .. }] => {
                        emitter.block(without_break(body))
                    }
                    body => match without_break(body) {
                        [Statement { kind: StatementKind::Block(body), .. }] => emitter.block(body),
                        body => emitter.block(body),
                    },
                },
            );
        }
        // With fall-through, one `switch` finds the first clause to run, and another takes `break`.
        let first = self.fresh("first_case");
        let first = self.spelled(first);
        self.line(&format!("var {first} = {};", clauses.len()));
        self.cases(selector, clauses, &mut |emitter, index| {
            emitter.line(&format!("{first} = {index};"))
        });
        self.open_line("switch 0 ");
        self.open_line("default: ");
        for (index, clause) in clauses.iter().enumerate() {
            self.braced(&format!("if {first} <= {index} "), &clause.body);
        }
        self.close();
        self.close();
    }

    fn cases(
        &mut self,
        selector: ExprId,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self, usize),
    ) {
        let header = format!("switch {} ", self.text_of(selector));
        self.open_line(&header);
        for (index, clause) in clauses.iter().enumerate() {
            let mut labels: Vec<_> =
                clause.labels.iter().map(|&label| self.text_of(label)).collect();
            let keyword = if labels.is_empty() { "" } else { "case " };
            labels.extend(clause.is_default.then(|| "default".into()));
            self.open_line(&format!("{keyword}{}: ", labels.join(", ")));
            body(self, index);
            self.close();
        }
        if !clauses.iter().any(|clause| clause.is_default) {
            self.line("default: {}");
        }
        self.close();
    }
}

/// Printed statements as a part of a `for` header, if there is at most one.
fn in_header(text: &str) -> Option<&str> {
    let text = text.trim();
    (!text.contains('\n')).then(|| text.trim_end_matches(';'))
}

fn without_break(body: &[Statement]) -> &[Statement] {
    match body {
        [before @ .., Statement { kind: StatementKind::Break, .. }] => before,
        _ => body,
    }
}

/// Whether control plainly cannot reach the end of a block.
fn always_leaves(body: &[Statement]) -> bool {
    match body.last().map(|statement| &statement.kind) {
        Some(StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue) => true,
        Some(StatementKind::Block(inner)) => always_leaves(inner),
        Some(StatementKind::If(arms, Some(otherwise))) => {
            always_leaves(otherwise) && arms.iter().all(|(_, arm)| always_leaves(arm))
        }
        _ => false,
    }
}
