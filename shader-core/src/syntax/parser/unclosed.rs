//! Finds the block whose `}` was forgotten, which is seldom the last one to be opened.

use super::Parser;
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::token::{Punct, TokenKind};

impl Parser<'_> {
    /// Whether the current token starts the next module-scope declaration, for want of a `}`.
    #[cold]
    pub(super) fn at_next_declaration(&self) -> bool {
        let is_filter = self.token.is(Punct::At) && self.text(self.peek(1).span) == "diagnostic";
        if is_filter || !self.starts_line() || self.diagnostics.len() >= limits::DIAGNOSTICS {
            return false;
        }
        // A declaration that is only in the wrong place leaves enough braces to close the block.
        let mut open = self.block_depth;
        for token in &self.tokens.as_slice()[self.position..] {
            match token.kind {
                TokenKind::Punct(Punct::OpenBrace) => open += 1,
                TokenKind::Punct(Punct::CloseBrace) if open == 1 => return false,
                TokenKind::Punct(Punct::CloseBrace) => open -= 1,
                _ => {}
            }
        }
        true
    }

    /// Reports that the block of `open` does not end at the current token, once for all open blocks.
    #[cold]
    pub(super) fn unclosed(&mut self, open: Span) {
        if self.is_stuck() || !(self.at_end() || self.at_next_declaration()) {
            return self.expected("`}`");
        }
        self.has_gaps = true;
        if self.unclosed_at.replace(self.position) == Some(self.position) {
            return;
        }
        let error = |open| Diagnostic::error(open, "this `{` is never closed");
        self.report(match self.misaligned_braces() {
            Some((open, close)) => error(open)
                .with_related(close, "by its indentation, this `}` belongs to an outer block"),
            None if self.at_end() => error(open),
            None => error(open).with_related(self.token.span, "the next declaration starts here"),
        });
    }

    /// The first pair in this function whose `}` is less indented than the line of its `{`.
    fn misaligned_braces(&self) -> Option<(Span, Span)> {
        let (mut closers, mut open, mut found) =
            (Vec::new(), self.block_depth, None::<(Span, Span)>);
        for token in self.tokens.as_slice()[..self.position].iter().rev() {
            if token.is(Punct::CloseBrace) {
                closers.push(token.span);
            } else if token.is(Punct::OpenBrace) {
                match closers.pop() {
                    None if open == 1 => break,
                    None => open -= 1,
                    Some(close) => {
                        let before =
                            self.text[..close.start as usize].trim_end_matches([' ', '\t']);
                        if before.ends_with('\n')
                            && self.indentation(close) < self.indentation(token.span)
                            && found.is_none_or(|(_, later)| close.start < later.start)
                        {
                            found = Some((token.span, close));
                        }
                    }
                }
            }
        }
        found
    }

    fn indentation(&self, of: Span) -> usize {
        let line =
            &self.text[self.text[..of.start as usize].rfind('\n').map_or(0, |end| end + 1)..];
        line.len() - line.trim_start_matches([' ', '\t']).len()
    }
}
