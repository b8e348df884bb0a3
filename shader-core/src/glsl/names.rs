//! Interned spellings: those of the GLSL, and those made up for the WGSL.

use crate::lang::{self, NameKey, Symbol, Word};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Name(u32);

impl Name {
    pub const NONE: Name = Name(u32::MAX);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// What the spelling means in WGSL.
    pub fn in_wgsl(self) -> Word {
        Symbol(self.0).word()
    }
}

/// WGSL's table of names, over a pool of text instead of one file.
#[derive(Default)]
pub struct Names {
    table: lang::Names,
    pool: String,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        let (start, count) = (self.pool.len(), self.table.count());
        self.pool.push_str(text);
        let span = Span::new(start, self.pool.len());
        // A number's dots and signs have no digit in a key, so its text must always be compared.
        let key = match text.as_bytes() {
            bytes @ [b'0'..=b'9' | b'.', ..] => NameKey::of(bytes).inexact(),
            bytes => NameKey::of(bytes),
        };
        let symbol = self.table.intern(key, self.pool.as_bytes(), span);
        if self.table.count() == count {
            self.pool.truncate(start);
        }
        Name(symbol.0)
    }

    /// Interns `text` if neither the GLSL, WGSL nor an earlier call uses it.
    pub fn claim(&mut self, text: &str) -> Option<Name> {
        let count = self.count();
        let name = self.intern(text);
        (self.count() > count).then_some(name)
    }

    pub fn text(&self, name: Name) -> &str {
        self.table.text(Symbol(name.0), &self.pool)
    }

    pub fn count(&self) -> usize {
        self.table.count()
    }
}
