//! Prints functions and their statements.

use super::Emitter;
use super::control::always_leaves;
use crate::base::Id;
use crate::glsl::tree::{
    Barrier, Direction, ExprId, ExprKind, Function, Statement, StatementKind, Storage, Variable,
    usage,
};
use crate::glsl::types::Type;
use crate::glsl::{Stage, Target};

impl Emitter<'_> {
    /// Moves on to a function, and takes its body.
    pub(super) fn begin_function(&mut self, id: Id<Function>) -> Vec<Statement> {
        let Function { place, result, .. } = self.program.functions[id];
        self.result = result;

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

    pub(super) fn block(&mut self, statements: &[Statement]) {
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
                if buffers {
                    self.line("storageBarrier();");
                }
                if images && self.program.writes_images {
                    self.line("textureBarrier();");
                }
            }
            Barrier::Memory { buffers, images, shared } => {
                self.require_spirv("a memory barrier without a `barrier()` beside it", self.place);
                let shared = shared && self.stage == Stage::Compute;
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
                if let Some(flag) = self.discarded {
                    self.line(&format!("{} = true;", self.spelled(flag)));
                }
            }
        }
    }

    pub(super) fn braced(&mut self, header: &str, body: &[Statement]) {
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
        let inferred = matches!(keyword.as_bytes(), b"let " | b"var ")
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
}
