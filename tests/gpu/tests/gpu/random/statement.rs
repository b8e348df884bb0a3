//! Random statements and control flow.

use super::expression::can_point_into;
use super::generator::{Function, Generator, Kind, Storage, Type, Variable, note_all};

const BOOL: Type = Type::Scalar(Kind::Bool);

/// Where a statement stands, which decides the jumps that it may make.
#[derive(Clone, Copy)]
struct Context<'a> {
    result: Option<&'a Type>,
    depth_left: usize,
    may_break: bool,
    may_continue: bool,
}

impl Generator {
    /// A function's body, braces included.
    pub fn body(&mut self, result: Option<&Type>) -> String {
        let context = Context { result, depth_left: 3, may_break: false, may_continue: false };
        let outer = self.scope.len();
        let mut text = "{\n".to_owned();
        // Each callee gets something to point at.
        for function in self.functions.clone() {
            text += &self.local("var", &function.pointee);
        }
        text += &self.statements(4, outer, context);
        text += &self.return_statement(context);
        self.scope.truncate(outer);
        text + "\n}"
    }

    fn block(&mut self, context: Context) -> String {
        let outer = self.scope.len();
        let count = self.random.below(3);
        let context = Context { depth_left: context.depth_left - 1, ..context };
        let mut text = self.statements(count, outer, context);
        if self.random.one_in(5) {
            text += &self.jump(context);
        }
        self.scope.truncate(outer);
        format!("{{\n{text}}}")
    }

    /// Statements, and then notes of the variables that are in scope from position `outer` on.
    fn statements(&mut self, count: usize, outer: usize, context: Context) -> String {
        let text: String = (0..count).map(|_| self.statement(context) + "\n").collect();
        let notes = self.scope[outer..].iter().map(|local| note_all(&local.text, &local.ty));
        text + &notes.collect::<String>()
    }

    fn statement(&mut self, context: Context) -> String {
        let ty = self.any_type();
        match self.random.below(if context.depth_left == 0 { 8 } else { 13 }) {
            0 => self.local("let", &ty),
            1 => self.local("var", &ty),
            2 => self.pointer(),
            3 if self.calls_left > 0 && !self.functions.is_empty() => self.call_with_part(),
            3 => format!("note({});", self.operand(&Type::Scalar(Kind::U32))),
            4..8 => self.assignment(),
            8 | 9 => self.if_chain(context),
            10 => self.switch(context),
            _ => self.short_loop(context),
        }
    }

    fn operand(&mut self, ty: &Type) -> String {
        // A driver takes long over a big shader, so deep expressions are rare.
        let depth = *self.random.pick(&[0, 0, 1, 1, 1, 2, 2, 3]);
        self.expression(ty, depth)
    }

    fn local(&mut self, keyword: &str, ty: &Type) -> String {
        let (name, is_var) = (self.fresh_name(), keyword == "var");
        let value = if is_var && self.random.one_in(4) {
            format!(": {ty}")
        } else {
            format!(" = {}", self.operand(ty))
        };
        self.declare(&name, ty, if is_var { Storage::Function } else { Storage::Value });
        format!("{keyword} {name}{value};")
    }

    /// A variable that can be written, with a type that it or one of its parts has.
    fn writable(&mut self) -> (Variable, Type) {
        let variable = self
            .pick_variable(|variable| variable.storage != Storage::Value)
            .expect("there are globals");
        let mut ty = variable.ty.clone();
        while !ty.parts().is_empty() && !self.random.one_in(3) {
            ty = self.random.pick(&ty.parts()).1.clone();
        }
        (variable, ty)
    }

    fn pointer(&mut self) -> String {
        let (variable, mut ty) = self.writable();
        if !can_point_into(&variable.ty, &ty) {
            ty = variable.ty.clone();
        }
        let (name, place) =
            (self.fresh_name(), self.select_part(&variable.text, &variable.ty, &ty, 1));
        let is_part = variable.storage == Storage::Function && ty != variable.ty;
        self.declare(
            &format!("(*{name})"),
            &ty,
            if is_part { Storage::FunctionPart } else { variable.storage },
        );
        format!("let {name} = &{place};")
    }

    /// A call whose pointer argument leads into a new variable.
    fn call_with_part(&mut self) -> String {
        let number = self.random.below(self.functions.len());
        let Function { value, pointee, result } = self.functions[number].clone();
        self.calls_left -= 1;
        let whole = Type::Array(Box::new(pointee.clone()), 2);
        let declaration = self.local("var", &whole);
        let is_local = |storage| matches!(storage, Storage::Function | Storage::FunctionPart);
        let variable = self.pick_variable(|variable| {
            is_local(variable.storage)
                && variable.ty != pointee
                && can_point_into(&variable.ty, &pointee)
        });
        let variable = variable.expect("one was just declared");
        let part = self.select_part(&variable.text, &variable.ty, &pointee, 1);
        let call = if self.copy_parts {
            format!(
                "let part = &{part}; var copy = *part; let r = f{number}(argument, &copy); *part = copy;"
            )
        } else {
            format!("let r = f{number}(argument, &{part});")
        };
        format!(
            "{declaration} {{ let argument = {}; {call} {} }}",
            self.operand(&value),
            note_all("r", &result)
        )
    }

    fn assignment(&mut self) -> String {
        let (variable, ty) = self.writable();
        let place = self.select_part(&variable.text, &variable.ty, &ty, 1);
        let operator = match ty {
            Type::Scalar(Kind::I32 | Kind::U32) if self.random.one_in(6) => {
                return format!("{place}{};", self.random.pick(&["++", "--"]));
            }
            Type::Scalar(kind) | Type::Vector(kind, _) if kind != Kind::Bool => {
                *self.random.pick(&["", "", "", "+", "-", "*", "/", "%", "&", "|", "^"])
            }
            _ if self.random.one_in(8) => return format!("{place} = {ty}();"),
            _ => "",
        };
        format!("{place} {operator}= {};", self.operand(&ty))
    }

    fn if_chain(&mut self, context: Context) -> String {
        let mut text = format!("if {} {}", self.operand(&BOOL), self.block(context));
        while self.random.one_in(4) {
            text += &format!(" else if {} {}", self.operand(&BOOL), self.block(context));
        }
        if self.random.one_in(2) {
            text += &format!(" else {}", self.block(context));
        }
        text
    }

    fn switch(&mut self, context: Context) -> String {
        let kind = self.integer_kind();
        let mut text = format!("switch {} & 3 {{\n", self.operand(&Type::Scalar(kind)));
        let layouts =
            [&["case 0, 2", "default"][..], &["case 1", "case default, 3", "case 0"], &["default"]];
        for selectors in *self.random.pick(&layouts) {
            text +=
                &format!("{selectors} {}\n", self.block(Context { may_break: true, ..context }));
        }
        text + "}"
    }

    fn short_loop(&mut self, context: Context) -> String {
        let (outer, i, count) = (self.scope.len(), self.fresh_name(), 1 + self.random.below(3));
        self.declare(&i, &Type::Scalar(Kind::U32), Storage::Value);
        let body = self.block(Context { may_break: true, may_continue: true, ..context });
        let text = match self.random.below(3) {
            0 => format!("for (var {i} = 0u; {i} < {count}u; {i}++) {body}"),
            1 => format!("var {i} = 0u; while {i} < {count}u + zero {{ {i}++; {body} }}"),
            _ => {
                let (step, early) = (self.assignment(), self.operand(&BOOL));
                format!(
                    "var {i} = 0u; loop {{ {body} continuing {{ {step} {i}++; break if {i} >= {count}u || {early}; }} }}"
                )
            }
        };
        self.scope.truncate(outer);
        text
    }

    fn jump(&mut self, context: Context) -> String {
        let jump = match self.random.below(5) {
            0 | 1 if context.may_break => "break;".to_owned(),
            2 | 3 if context.may_continue => "continue;".to_owned(),
            _ => self.return_statement(context),
        };
        if self.random.one_in(2) {
            jump
        } else {
            format!("if {} {{ {jump} }}", self.operand(&BOOL))
        }
    }

    fn return_statement(&mut self, context: Context) -> String {
        format!("return {};", context.result.map(|ty| self.operand(ty)).unwrap_or_default())
    }
}
