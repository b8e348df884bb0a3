//! Expressions and types (§expression-grammar).

use super::Parser;
use crate::base::{Id, List};
use crate::lang::{BinaryOp, Keyword, Scalar, UnaryOp};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Expr, ExprId, ExprKind, Ident, Tree};
use crate::syntax::number::{self, NumberFault};
use crate::syntax::token::{Punct, Token, TokenKind};

/// An operand of an infix operator.
#[derive(Clone, Copy)]
struct Operand {
    id: ExprId,
    /// Where it starts, parentheses included.
    start: u32,
    /// Its own operator, unless parentheses hide that.
    op: Option<BinaryOp>,
}

impl Parser<'_> {
    /// An expression that is not part of another.
    pub(super) fn tree(&mut self) -> Tree {
        let first = Id::new(self.ast.exprs.len());
        Tree { first, root: self.expression() }
    }

    /// The target of an assignment, or a call.
    pub(super) fn unary_tree(&mut self) -> Tree {
        let first = Id::new(self.ast.exprs.len());
        Tree { first, root: self.unary() }
    }

    pub(super) fn type_tree(&mut self) -> Tree {
        let first = Id::new(self.ast.exprs.len());
        if let TokenKind::Ident = self.token.kind {
            return Tree { first, root: self.name() };
        }
        self.not_a_name("a type");
        Tree { first, root: first }
    }

    #[inline(always)]
    fn node(&mut self, kind: ExprKind, start: u32) -> ExprId {
        self.ast.exprs.push(Expr { kind, span: Span { start, end: self.previous_end } })
    }

    fn expression(&mut self) -> ExprId {
        let start = self.token.span.start;
        let id = self.unary();
        match self.token.kind {
            TokenKind::Operator(_) | TokenKind::Punct(Punct::MinusMinus) => {
                self.operators(Operand { id, start, op: None }, 0).id
            }
            _ => id,
        }
    }

    /// An expression inside another.
    fn nested(&mut self) -> ExprId {
        if self.expression_depth == limits::EXPRESSION_DEPTH {
            self.nested_too_deeply();
            return Id::new(0);
        }
        self.expression_depth += 1;
        let id = self.expression();
        self.expression_depth -= 1;
        id
    }

    #[inline(always)]
    fn infix(&self) -> Option<BinaryOp> {
        match self.token.kind {
            TokenKind::Operator(op) => Some(op),
            TokenKind::Punct(Punct::MinusMinus) if self.operand_follows() => {
                Some(BinaryOp::Subtract)
            }
            _ => None,
        }
    }

    fn operand_follows(&self) -> bool {
        !matches!(
            self.peek(1).kind,
            TokenKind::Punct(Punct::Semicolon | Punct::CloseParen | Punct::CloseBracket)
        )
    }

    /// Takes an operator, or the first half of `--`.
    #[inline(always)]
    fn take_operator(&mut self) {
        if self.token.is(Punct::MinusMinus) {
            self.token.kind = TokenKind::Operator(BinaryOp::Subtract);
            self.token.span.start += 1;
        } else {
            self.advance();
        }
    }

    /// Applies every following operator that binds tighter than `floor`.
    fn operators(&mut self, mut left: Operand, floor: u8) -> Operand {
        while let Some(op) = self.infix() {
            let level = binding_power(op);
            if level <= floor {
                break;
            }
            let operator = self.token.span;
            self.check_mixing(op, left.op, operator);
            if self.is_stuck() {
                break;
            }
            let mut left_id = left.id;
            if op.short_circuits() {
                left_id = self
                    .node(ExprKind::ShortCircuit { op, left: left_id, end: left_id }, left.start);
            }
            self.take_operator();
            let start = self.token.span.start;
            let mut right = Operand { id: self.unary(), start, op: None };
            if matches!(self.infix(), Some(next) if binding_power(next) > level) {
                right = self.operators(right, level);
                self.check_mixing(op, right.op, operator);
            }
            let id = self.node(ExprKind::Binary { op, left: left_id, right: right.id }, left.start);
            if op.short_circuits() {
                self.ast.exprs[left_id].kind =
                    ExprKind::ShortCircuit { op, left: left.id, end: id };
            }
            left = Operand { id, start: left.start, op: Some(op) };
        }
        left
    }

    /// Precedence is a partial order (§operator-precedence-associativity).
    #[inline(always)]
    fn check_mixing(&mut self, outer: BinaryOp, inner: Option<BinaryOp>, operator: Span) {
        let Some(inner) = inner else { return };
        let allowed = match binding_power(outer) {
            BITWISE => inner == outer,
            LOGICAL => inner == outer || binding_power(inner) > LOGICAL,
            COMPARISON => binding_power(inner) > COMPARISON,
            SHIFT => false,
            _ => true,
        };
        if !allowed {
            self.needs_parentheses(outer, inner, operator);
        }
    }

    fn unary(&mut self) -> ExprId {
        let outer_prefixes = self.pending.prefixes.len();
        while let TokenKind::Operator(BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::And)
        | TokenKind::Punct(Punct::Bang | Punct::Tilde | Punct::MinusMinus) = self.token.kind
        {
            self.pending.prefixes.push(self.token);
            self.take_operator();
        }
        let start = self.token.span.start;
        let mut id = self.primary();
        loop {
            if self.eat(Punct::Dot) {
                let Ident { symbol, span } = self.ident("a member name");
                id =
                    self.node(ExprKind::Member { base: id, symbol, name_start: span.start }, start);
            } else if self.eat(Punct::OpenBracket) {
                let index = self.nested();
                self.expect(Punct::CloseBracket);
                id = self.node(ExprKind::Index { base: id, index }, start);
            } else {
                break;
            }
        }
        while self.pending.prefixes.len() > outer_prefixes {
            let prefix = self.pending.prefixes.pop().expect("not empty");
            id = self.node(prefix_node(prefix, id), prefix.span.start);
        }
        id
    }

    fn primary(&mut self) -> ExprId {
        let start = self.token.span.start;
        let kind = match self.token.kind {
            TokenKind::Ident => {
                let callee = self.name();
                if !self.eat(Punct::OpenParen) {
                    return callee;
                }
                let arguments = if self.eat(Punct::CloseParen) {
                    List::EMPTY
                } else {
                    self.arguments(Punct::CloseParen)
                };
                ExprKind::Call { callee, arguments }
            }
            TokenKind::Number => self.number(),
            TokenKind::Punct(Punct::OpenParen) => {
                self.advance();
                let inner = self.nested();
                self.expect(Punct::CloseParen);
                return inner;
            }
            TokenKind::Keyword(keyword @ (Keyword::True | Keyword::False)) => {
                self.advance();
                ExprKind::Bool(keyword == Keyword::True)
            }
            _ => {
                self.not_a_name("an expression");
                ExprKind::Bool(false)
            }
        };
        self.node(kind, start)
    }

    /// The identifier at the current token, with any template list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn name(&mut self) -> ExprId {
        let Token { symbol, span, .. } = self.token;
        self.advance();
        if let Some(local) = self.local(symbol) {
            if self.token.is(Punct::OpenTemplate) {
                self.local_with_template(span);
            }
            return self.node(ExprKind::Local(local), span.start);
        }
        if self.ast.bindings.is_first_use(symbol, self.ast.decls.len()) {
            self.ast.uses.push(Ident { symbol, span });
        }
        let template = if self.eat(Punct::OpenTemplate) {
            self.arguments(Punct::CloseTemplate)
        } else {
            List::EMPTY
        };
        self.node(ExprKind::Name { symbol, template }, span.start)
    }

    fn arguments(&mut self, close: Punct) -> List<ExprId> {
        let outer = self.pending.arguments.len();
        loop {
            let argument = self.nested();
            self.pending.arguments.push(argument);
            if !self.list_continues(close) {
                return self.ast.arguments.take_from(&mut self.pending.arguments, outer);
            }
        }
    }

    fn number(&mut self) -> ExprKind {
        match number::read(self.text(self.token.span)) {
            Ok(kind) => {
                self.advance();
                kind
            }
            Err(fault) => {
                self.bad_number(fault);
                ExprKind::Bool(false)
            }
        }
    }

    #[cold]
    fn bad_number(&mut self, fault: NumberFault) {
        let span = self.token.span;
        let text = self.text(span);
        let (message, help) = match fault {
            NumberFault::Malformed => (
                format!("`{text}` is not a number"),
                Some("the suffixes are `i`, `u`, `f` and `h`, as in `1u` and `1.5f`"),
            ),
            NumberFault::LeadingZero => (
                format!("`{text}` starts with a zero"),
                Some("remove it; WGSL has no octal numbers"),
            ),
            NumberFault::OutOfRange(scalar) => (
                format!("`{text}` does not fit in `{scalar}`"),
                (scalar == Scalar::F32)
                    .then_some("the largest `f32` is `0x1.fffffep127f`, or `3.40282346e38f`"),
            ),
            NumberFault::Inexact(scalar) => {
                (format!("`{scalar}` cannot hold `{text}` exactly"), None)
            }
        };
        self.fail(Diagnostic::error(span, message).with_optional_help(help.map(str::to_owned)));
    }

    #[cold]
    fn needs_parentheses(&mut self, outer: BinaryOp, inner: BinaryOp, operator: Span) {
        let message = if outer == inner {
            format!("`{outer}` cannot be chained")
        } else {
            format!("mixing `{inner}` and `{outer}` needs parentheses")
        };
        self.fail(
            Diagnostic::error(operator, message)
                .with_help("put parentheses around the part to evaluate first"),
        );
    }

    #[cold]
    fn local_with_template(&mut self, name: Span) {
        let message = format!("`{}` is a value, and takes no template list", self.text(name));
        self.fail(
            Diagnostic::error(name, message)
                .with_help("if `<` and `>` are comparisons, put each in parentheses"),
        );
    }

    #[cold]
    fn nested_too_deeply(&mut self) {
        let message =
            format!("expressions nest deeper than the limit of {}", limits::EXPRESSION_DEPTH);
        self.fail(
            Diagnostic::error(self.token.span, message).with_help("name a part of it with `let`"),
        );
    }
}

const BITWISE: u8 = 1;
const LOGICAL: u8 = 2;
const COMPARISON: u8 = 3;
const SHIFT: u8 = 4;

#[inline(always)]
fn binding_power(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        And | Or | Xor => BITWISE,
        LogicalAnd | LogicalOr => LOGICAL,
        Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => COMPARISON,
        ShiftLeft | ShiftRight => SHIFT,
        Add | Subtract => SHIFT + 1,
        Multiply | Divide | Remainder => SHIFT + 2,
    }
}

fn prefix_node(prefix: Token, operand: ExprId) -> ExprKind {
    match prefix.kind {
        TokenKind::Operator(BinaryOp::Multiply) => ExprKind::Deref(operand),
        TokenKind::Operator(BinaryOp::And) => ExprKind::AddressOf(operand),
        TokenKind::Punct(Punct::Bang) => ExprKind::Unary { op: UnaryOp::Not, operand },
        TokenKind::Punct(Punct::Tilde) => ExprKind::Unary { op: UnaryOp::Complement, operand },
        _ => ExprKind::Unary { op: UnaryOp::Negate, operand },
    }
}
