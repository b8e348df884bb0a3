//! The tokens of WGSL.

use crate::lang::{BinaryOp, Keyword, Symbol};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Meaningful for an identifier, keyword or reserved word.
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum TokenKind {
    Ident,
    Keyword(Keyword),
    Reserved,
    /// Anything that starts like a number; the parser reads it.
    Number,
    Punct(Punct),
    /// `&`, `*` and `-` are also prefixes.
    Operator(BinaryOp),
    /// `+=` and its kin.
    CompoundAssign(BinaryOp),
    /// A character that starts no token.
    Invalid,
    UnclosedComment,
    /// The last token of every text.
    End,
}

crate::lang::spelled_enum! {
    /// Punctuation. `::` belongs to WESL.
    Punct {
        OpenParen = "(", CloseParen = ")", OpenBracket = "[", CloseBracket = "]",
        OpenBrace = "{", CloseBrace = "}", OpenTemplate = "<", CloseTemplate = ">",
        Comma = ",", Semicolon = ";", Colon = ":", ColonColon = "::", Dot = ".", At = "@",
        Arrow = "->", Assign = "=", Underscore = "_", Bang = "!", Tilde = "~",
        PlusPlus = "++", MinusMinus = "--",
    }
}

impl Token {
    #[inline(always)]
    pub fn is(&self, punct: Punct) -> bool {
        matches!(self.kind, TokenKind::Punct(found) if found as u8 == punct as u8)
    }

    #[inline(always)]
    pub fn is_keyword(&self, keyword: Keyword) -> bool {
        matches!(self.kind, TokenKind::Keyword(found) if found as u8 == keyword as u8)
    }

    /// Whether it is an identifier, keyword or reserved word.
    #[inline(always)]
    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Ident | TokenKind::Keyword(_) | TokenKind::Reserved)
    }
}
