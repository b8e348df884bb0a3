//! Prints expressions that `effects` has made fit for WGSL.

use std::fmt::Write;

use super::Emitter;
use super::naming::as_name;
use crate::base::Id;
use crate::glsl::error::Error;
use crate::glsl::lexer::Operator;
use crate::glsl::polyfills::{self, Polyfill};
use crate::glsl::template::{self, Hole};
use crate::glsl::tree::{
    Arguments, Callee, Direction, Expr, ExprId, ExprKind, Storage, Variable, flag,
};
use crate::glsl::types::{ImageClass, Numeric, Scalar, Type};
use crate::glsl::value::Number;
use crate::limits;

impl Emitter<'_> {
    pub(super) fn text_of(&mut self, id: ExprId) -> String {
        self.capture(&mut |emitter| emitter.expr(id))
    }

    pub(super) fn expr(&mut self, id: ExprId) {
        let Expr { kind, ty, flags, .. } = self.program.exprs[id];
        if flags & flag::RUNTIME != 0
            && let Some(layout) = self.stored(id)
        {
            let location = self.location(id);
            let text = self.load(&location, layout);
            return self.push(&text);
        }
        match kind {
            ExprKind::Literal { hexadecimal } => self.literal(id, hexadecimal),
            ExprKind::Variable(variable) => self.variable(variable),
            ExprKind::Member(base, index) => {
                self.operand(base);
                self.push(".");
                self.name(self.program.members(self.program.exprs[base].ty)[index as usize].name);
            }
            ExprKind::Index(base, index) => {
                self.operand(base);
                self.subscript(index);
            }
            ExprKind::Swizzle(base, components) => {
                self.operand(base);
                self.components(&components[..ty.lanes().map_or(1, |shape| shape.rows as usize)]);
            }
            ExprKind::Unary(operator, operand) => {
                self.push(operator);
                self.operand(operand);
            }
            ExprKind::Binary(..) => self.chain(id),
            ExprKind::Equal(operands) => {
                let name =
                    self.equality(self.program.exprs[self.program.arguments[operands.at(0)]].ty);
                self.push(&name);
                self.arguments(None, operands);
            }
            ExprKind::Construct(parts) => {
                self.ty(ty);
                self.arguments(None, parts);
            }
            ExprKind::Template(text, arguments) => self.template(text as usize, ty, arguments),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Combine(texture, _) => self.expr(texture),
            // These have been turned into statements, unless they are in the size of an array.
            _ => self.fail(Error::unsupported(
                self.program.exprs[id].place,
                "this expression in this position",
            )),
        }
    }

    pub(super) fn components(&mut self, components: &[u8]) {
        self.push(".");
        for &component in components {
            self.push(["x", "y", "z", "w"][component as usize]);
        }
    }

    fn subscript(&mut self, index: ExprId) {
        self.push("[");
        self.expr(index);
        self.push("]");
    }

    fn variable(&mut self, id: Id<Variable>) {
        let Variable { name, storage, flags, initializer, .. } = self.program.variables[id];
        match (storage, self.inlining, initializer) {
            (Storage::Parameter(Direction::Out | Direction::InOut), ..) => self.push("*"),
            (Storage::Specialization(_), ..) if self.freezing => {
                let variable = &mut self.program.variables[id];
                (variable.storage, variable.flags) = (Storage::Global, 0);
            }
            // A constant that is derived from specialisation constants is a variable in the WGSL.
            (Storage::Global | Storage::Local, Some(left), Some(value))
                if flags & flag::RUNTIME != 0 =>
            {
                let Some(left) = left.checked_sub(self.program.exprs[value].depth.into()) else {
                    return self.fail(Error::limit(
                        self.place,
                        "operations in a specialised size",
                        limits::GLSL_NESTING,
                    ));
                };
                self.inlining = Some(left);
                return self.operand(value);
            }
            _ => {}
        }
        self.name(name);
    }

    /// Prints an expression so that any operator can be put beside it.
    pub(super) fn operand(&mut self, id: ExprId) {
        let parenthesised = match self.program.exprs[id].kind {
            ExprKind::Binary(..) | ExprKind::Unary(..) => true,
            ExprKind::Variable(variable) => {
                matches!(
                    self.program.variables[variable].storage,
                    Storage::Parameter(Direction::Out | Direction::InOut)
                )
            }
            ExprKind::Literal { .. } => {
                self.program.value(id).is_some_and(|value| value[0].float().is_sign_negative())
            }
            _ => false,
        };
        self.grouped(id, parenthesised);
    }

    fn grouped(&mut self, id: ExprId, parenthesised: bool) {
        if !parenthesised {
            return self.expr(id);
        }
        self.push("(");
        self.expr(id);
        self.push(")");
    }

    /// Prints a binary operation, looping over its left operands.
    fn chain(&mut self, id: ExprId) {
        let bottom = self.spine.len();
        let mut leftmost = id;
        while let ExprKind::Binary(operator, left, _) = self.program.exprs[leftmost].kind {
            self.spine.push(leftmost);
            if self.needs_parentheses(operator, left, true) {
                self.push("(");
            }
            leftmost = left;
        }
        self.expr(leftmost);
        while self.spine.len() > bottom
            && let Some(next) = self.spine.pop()
            && let ExprKind::Binary(operator, left, right) = self.program.exprs[next].kind
        {
            self.push(if self.needs_parentheses(operator, left, true) { ") " } else { " " });
            self.push(operator.text());
            self.push(" ");
            self.grouped(right, self.needs_parentheses(operator, right, false));
        }
    }

    /// WGSL orders only arithmetic under comparisons under logic, and chains only like with like.
    fn needs_parentheses(&self, outer: Operator, operand: ExprId, is_left: bool) -> bool {
        use Operator::*;
        let ExprKind::Binary(inner, ..) = self.program.exprs[operand].kind else { return false };
        let arithmetic =
            |operator| matches!(operator, Multiply | Divide | Remainder | Add | Subtract);
        match outer {
            Multiply | Divide | Remainder | Add | Subtract => {
                !arithmetic(inner) || inner.precedence() < outer.precedence() + !is_left as u8
            }
            ShiftLeft | ShiftRight => true,
            Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual => !arithmetic(inner),
            BitAnd | BitXor | BitOr => !is_left || inner != outer,
            And | Or | Xor => {
                !matches!(inner, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
                    && (!is_left || inner != outer)
            }
        }
    }

    /// Prints one of several arguments. In `f(a < b, c > d)` WGSL would see a template list.
    pub(super) fn argument(&mut self, id: ExprId) {
        let last = match self.program.exprs[id].kind {
            ExprKind::Binary(Operator::And | Operator::Or, _, right) => right,
            _ => id,
        };
        let opens = matches!(self.program.exprs[last].kind, ExprKind::Binary(Operator::Less, ..));
        self.grouped(id, opens);
    }

    fn arguments(&mut self, callee: Option<Callee>, arguments: Arguments) {
        self.push("(");
        let mut position = 0;
        while position < arguments.len() {
            let argument = self.program.arguments[arguments.at(position)];
            if position > 0 {
                self.push(", ");
            }
            match callee {
                Some(callee) if self.program.is_output(callee, position) => self.address(argument),
                _ if position + 1 < arguments.len() => self.argument(argument),
                _ => self.expr(argument),
            }
            if matches!(self.program.exprs[argument].ty, Type::Image(image) if image.class == ImageClass::Combined)
            {
                self.push(", ");
                self.sampler(argument);
            }
            position += 1;
        }
        self.push(")");
    }

    pub(super) fn address(&mut self, id: ExprId) {
        if let ExprKind::Variable(variable) = self.program.exprs[id].kind
            && let Variable {
                name,
                storage: Storage::Parameter(Direction::Out | Direction::InOut),
                ..
            } = self.program.variables[variable]
        {
            return self.name(name);
        }
        self.push("&");
        if self.stored(id).is_none() {
            return self.expr(id);
        }
        let location = self.location(id);
        self.push(&location);
    }

    fn sampler(&mut self, id: ExprId) {
        match self.program.exprs[id].kind {
            ExprKind::Combine(_, sampler) => self.expr(sampler),
            ExprKind::Variable(variable) => {
                self.name(self.program.variables[variable].sampler_name)
            }
            ExprKind::Index(array, index) => {
                self.sampler(array);
                self.subscript(index);
            }
            _ => unreachable!("nothing else has a sampler type"),
        }
    }

    fn call(&mut self, callee: Callee, arguments: Arguments) {
        match callee {
            Callee::Builtin(name) => self.name(name),
            Callee::Function(id) => self.name(self.program.functions[id].name),
            Callee::Polyfill(polyfill) => {
                let Type::Numeric(shape) =
                    self.program.exprs[self.program.arguments[arguments.at(0)]].ty
                else {
                    unreachable!("polyfills take numbers")
                };
                self.polyfill(polyfill, shape);
            }
        }
        self.arguments(Some(callee), arguments);
    }

    fn polyfill(&mut self, polyfill: &Polyfill, shape: Numeric) {
        let stem = [polyfill.name, "_", &as_name(&self.type_text(Type::Numeric(shape)))].concat();
        let name = self.helper(&stem, stem.clone(), &mut |emitter, name| {
            let mut text = polyfill.text.replace("$S", shape.scalar.wgsl());
            for (hole, scalar) in [
                ("$A", shape.scalar),
                ("$B", Scalar::Bool),
                ("$I", Scalar::Int),
                ("$U", Scalar::Uint),
            ] {
                if text.contains(hole) {
                    text = text.replace(hole, &emitter.type_text(shape.of(scalar)));
                }
            }
            format!("fn {name}{text}")
        });
        self.push(&name);
    }

    fn template(&mut self, index: usize, ty: Type, arguments: Arguments) {
        let text = std::mem::take(&mut self.program.templates[index]);
        let mut rest = &*text;
        while let Some((before, hole, after)) = template::next_hole(rest) {
            self.push(before);
            let argument = |position: usize| self.program.arguments[arguments.at(position)];
            match hole {
                Hole::Value(position) if after.starts_with(')') => self.expr(argument(position)),
                Hole::Value(position) => self.argument(argument(position)),
                Hole::Operand(position) => self.operand(argument(position)),
                Hole::Address(position) => self.address(argument(position)),
                Hole::Sampler(position) => self.sampler(argument(position)),
                Hole::ResultType => self.ty(ty),
            }
            rest = after;
        }
        self.push(rest);
        self.program.templates[index] = text;
    }

    /// The function that compares two matrices, arrays or structs.
    fn equality(&mut self, ty: Type) -> String {
        let text = self.type_text(ty);
        self.helper(&format!("equal_{}", as_name(&text)), format!("equal {text}"), &mut |emitter, name| {
            let test = |emitter: &mut Self, part: Type, suffix: &str| match part.lanes() {
                Some(_) => format!("all(a{suffix} == b{suffix})"),
                None => format!("{}(a{suffix}, b{suffix})", emitter.equality(part)),
            };
            let header = format!("fn {name}(a: {text}, b: {text}) -> bool");
            if let Some((element, count)) = emitter.program.elements(ty) {
                let check = format!("if !{} {{\n            return false;\n        }}", test(emitter, element, "[i]"));
                return format!("{header} {{\n    for (var i = 0; i < {count}; i++) {{\n        {check}\n    }}\n    return true;\n}}");
            }
            let mut tests = Vec::new();
            for index in 0..emitter.program.members(ty).len() {
                let member = emitter.program.members(ty)[index];
                tests.push(test(emitter, member.ty, &format!(".{}", emitter.spelled(member.name))));
            }
            format!("{header} {{\n    return {};\n}}", tests.join(" && "))
        })
    }

    fn literal(&mut self, id: ExprId, hexadecimal: bool) {
        let (Type::Numeric(shape), Some(value)) =
            (self.program.exprs[id].ty, self.program.value(id))
        else {
            unreachable!("a literal is a number with a value")
        };
        if shape.is_scalar() {
            return self.number(shape.scalar, value[0], hexadecimal);
        }
        self.numeric(shape);
        for (lane, &number) in value[..shape.rows as usize].iter().enumerate() {
            self.push(if lane == 0 { "(" } else { ", " });
            self.number(shape.scalar, number, hexadecimal);
        }
        self.push(")");
    }

    /// An `int` or a `float` has no suffix: in WGSL, such a literal ends up with the same type.
    fn number(&mut self, scalar: Scalar, number: Number, hexadecimal: bool) {
        self.enable_scalar(scalar);
        let suffix = ["", "", "u", "li", "lu", "h", "", "lf"][scalar as usize];
        let written = match (scalar, number) {
            (Scalar::Bool, _) => {
                return self.push(if number.integer() != 0 { "true" } else { "false" });
            }
            (_, Number::Float(value)) if !value.is_finite() => {
                self.push(scalar.wgsl());
                self.push("(");
                self.polyfill(
                    &polyfills::FROM_BITS,
                    Numeric { scalar: Scalar::Uint, columns: 1, rows: 1 },
                );
                write!(self.out, "({:#x}u))", (value as f32).to_bits())
            }
            // The nearest `f32` to what was written may be the largest, and below it.
            (Scalar::Float, Number::Float(value)) if value.abs() > f32::MAX.into() => {
                write!(self.out, "{:?}f", value as f32)
            }
            (_, Number::Float(value)) => write!(self.out, "{value:?}{suffix}"),
            (Scalar::Int, Number::Integer(-0x8000_0000)) => write!(self.out, "i32(-2147483648)"),
            (Scalar::Int64, Number::Integer(-0x8000_0000_0000_0000)) => {
                write!(self.out, "(-9223372036854775807li - 1)")
            }
            (_, Number::Integer(value @ 0..)) if hexadecimal => {
                write!(self.out, "{value:#x}{suffix}")
            }
            (_, Number::Integer(value)) => write!(self.out, "{value}{suffix}"),
        };
        written.expect("a string accepts any text");
    }
}
