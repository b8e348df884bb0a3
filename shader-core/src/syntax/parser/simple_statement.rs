//! The statements that end in a semicolon (§statements).

use super::Parser;
use crate::lang::{BinaryOp, Keyword};
use crate::source::Diagnostic;
use crate::syntax::ast::{ExprKind, LocalKind, StmtKind, Tree};
use crate::syntax::token::{Punct, TokenKind};

impl Parser<'_> {
    pub(super) fn simple_statement(&mut self) -> StmtKind {
        use Keyword::*;
        let TokenKind::Keyword(keyword @ (Return | Break | Continue | Discard | ConstAssert)) =
            self.token.kind
        else {
            return self.declaration_or_update();
        };
        self.advance();
        match keyword {
            Return if self.token.is(Punct::Semicolon) || self.token.is(Punct::CloseBrace) => {
                StmtKind::Return(None)
            }
            Return => StmtKind::Return(Some(self.tree())),
            Break if self.token.is_keyword(If) => self.misplaced_break_if(),
            Break => StmtKind::Break,
            Continue => StmtKind::Continue,
            Discard => StmtKind::Discard,
            _ => StmtKind::ConstAssert(self.tree()),
        }
    }

    pub(super) fn declaration_or_update(&mut self) -> StmtKind {
        let (keyword, kind) = match self.token.kind {
            TokenKind::Keyword(Keyword::Let) => (Keyword::Let, LocalKind::Let),
            TokenKind::Keyword(Keyword::Var) => (Keyword::Var, LocalKind::Var),
            TokenKind::Keyword(Keyword::Const) => (Keyword::Const, LocalKind::Const),
            _ => return self.update(),
        };
        let (name, definition) = self.definition(keyword);
        if self.is_stuck() {
            return StmtKind::Discard;
        }
        StmtKind::Declare(self.declare(name, kind, definition))
    }

    /// An assignment, increment, decrement or call.
    pub(super) fn update(&mut self) -> StmtKind {
        let starts_with_name = match self.token.kind {
            TokenKind::Ident => true,
            TokenKind::Punct(Punct::OpenParen)
            | TokenKind::Operator(BinaryOp::Multiply | BinaryOp::And) => false,
            TokenKind::Punct(Punct::Underscore) => {
                self.advance();
                self.expect(Punct::Assign);
                return StmtKind::Phony(self.tree());
            }
            _ => {
                self.not_a_name("a statement");
                return StmtKind::Discard;
            }
        };
        let target = self.unary_tree();
        let operator = self.token.kind;
        match operator {
            TokenKind::Punct(Punct::Assign | Punct::PlusPlus | Punct::MinusMinus)
            | TokenKind::CompoundAssign(_) => self.advance(),
            _ if starts_with_name
                && matches!(self.ast.exprs[target.root].kind, ExprKind::Call { .. }) => {}
            TokenKind::Ident if starts_with_name && !self.starts_line() => {
                self.type_before_name(target)
            }
            TokenKind::Operator(_) | TokenKind::Punct(Punct::CloseBrace) => self.unused_value(),
            _ => self.expected("an assignment or a call"),
        }
        match operator {
            TokenKind::Punct(Punct::Assign) => {
                StmtKind::Assign { target, op: None, value: self.tree() }
            }
            TokenKind::CompoundAssign(op) => {
                StmtKind::Assign { target, op: Some(op), value: self.tree() }
            }
            TokenKind::Punct(Punct::PlusPlus) => StmtKind::Increment { target, op: BinaryOp::Add },
            TokenKind::Punct(Punct::MinusMinus) => {
                StmtKind::Increment { target, op: BinaryOp::Subtract }
            }
            _ => StmtKind::Call(target),
        }
    }

    #[cold]
    fn misplaced_break_if(&mut self) -> StmtKind {
        let error = Diagnostic::error(
            self.token.span,
            "`break if` must be the last statement of a `continuing` block",
        );
        self.fail(error.with_help("write `if condition { break; }`"));
        StmtKind::Break
    }

    #[cold]
    fn unused_value(&mut self) {
        let message =
            format!("expected an assignment or a call, found `{}`", self.text(self.token.span));
        let help = "an expression is not a statement; assign its value, or put `return` before it";
        self.fail(Diagnostic::error(self.token.span, message).with_help(help));
    }

    #[cold]
    fn type_before_name(&mut self, ty: Tree) {
        let error = Diagnostic::error(
            self.ast.exprs[ty.root].span,
            "a declaration starts with `let`, `var` or `const`",
        );
        match self.advice() {
            Some(help) => self.fail(error.with_help(help)),
            None => self.expected("an assignment or a call"),
        }
    }
}
