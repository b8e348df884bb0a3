//! Prints `if`, the loops and `switch`. WGSL has no fall-through, and no statements inside a condition.

use super::Emitter;
use crate::glsl::tree::{Clause, ExprId, Statement, StatementKind, flag, usage};

impl Emitter<'_> {
    pub(super) fn if_header(&mut self, condition: ExprId) {
        self.push("if ");
        self.expr(condition);
        self.push(" ");
        self.open();
    }

    pub(super) fn if_chain(
        &mut self,
        arms: &[(ExprId, Vec<Statement>)],
        otherwise: Option<&[Statement]>,
    ) {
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
        self.open_line(header);
        if let Some(flag) = self.discarded {
            self.line(&format!("if {} {{ break; }}", self.spelled(flag)));
        }
        self.block(body);
        self.close();
    }

    pub(super) fn for_loop(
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

    pub(super) fn do_while(&mut self, body: &[Statement], condition: ExprId) {
        self.open_line("loop ");
        self.loop_body("", body);
        self.open_line("continuing ");
        let test = self.negation(condition);
        self.line(&format!("break if {test};"));
        self.close();
        self.close();
    }

    pub(super) fn switch(&mut self, selector: ExprId, clauses: &[Clause]) {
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
pub fn always_leaves(body: &[Statement]) -> bool {
    match body.last().map(|statement| &statement.kind) {
        Some(StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue) => true,
        Some(StatementKind::Block(inner)) => always_leaves(inner),
        Some(StatementKind::If(arms, Some(otherwise))) => {
            always_leaves(otherwise) && arms.iter().all(|(_, arm)| always_leaves(arm))
        }
        _ => false,
    }
}
