//! Interned names. The predeclared ones are hashed when the compiler is built, so that a small
//! shader pays nothing for them.

use super::{WORDS, Word};
use crate::base::{Arena, filled};
use crate::source::Span;

/// A name. Two symbols of one module are equal when their text is.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Symbol(pub u32);

impl PartialEq for Symbol {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Symbol {
    /// The symbol of a word in [`WORDS`]. Meant for constants: it panics on any other name.
    pub const fn predeclared(name: &str) -> Symbol {
        let key = NameKey::of(name.as_bytes());
        let mut slot = key.slot(FIRST_SLOTS);
        while PREDECLARED.keys[PREDECLARED.slots[slot] as usize].0 != key.0 {
            slot = (slot + 1) % FIRST_SLOTS;
        }
        Symbol(PREDECLARED.slots[slot])
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What the name means when nothing shadows it.
    #[inline(always)]
    pub fn word(self) -> Word {
        if (self.0 as usize) < WORD_COUNT { WORDS[self.0 as usize].1 } else { Word::Plain }
    }
}

/// A name read as a number in base 67. Up to ten ASCII characters fit whole, so most lookups
/// compare no text; the keys of other names have their top bit set.
#[derive(Clone, Copy)]
pub struct NameKey(u64);

/// The digit of a byte in a [`NameKey`], or 0 for one that is not an ASCII name character.
pub const fn name_code(byte: u8) -> u8 {
    match byte {
        b'a'..=b'z' => byte - b'a' + 1,
        b'A'..=b'Z' => byte - b'A' + 27,
        b'0'..=b'9' => byte - b'0' + 53,
        b'_' => 63,
        _ => 0,
    }
}

impl NameKey {
    pub const BASE: u64 = 67;
    const INEXACT: u64 = 1 << 63;

    /// The key of an ASCII name of `length` bytes whose digits add up to `number`.
    #[inline(always)]
    pub const fn from_digits(number: u64, length: usize) -> NameKey {
        NameKey(if length > 10 { number | NameKey::INEXACT } else { number })
    }

    pub const fn of(name: &[u8]) -> NameKey {
        let (mut number, mut index) = (0u64, 0);
        while index < name.len() {
            let digit = if name[index] < 0x80 { name_code(name[index]) } else { name[index] };
            number = number.wrapping_mul(NameKey::BASE).wrapping_add(digit as u64);
            index += 1;
        }
        NameKey::from_digits(number, if name.is_ascii() { name.len() } else { usize::MAX })
    }

    /// The same key, for a text that its digits do not determine.
    #[cfg(feature = "glsl")]
    pub const fn inexact(self) -> NameKey {
        NameKey(self.0 | NameKey::INEXACT)
    }

    #[inline(always)]
    const fn slot(self, slots: usize) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize & (slots - 1)
    }
}

const WORD_COUNT: usize = WORDS.len();
const FIRST_SLOTS: usize = 2048;
const EMPTY: u32 = u32::MAX;

struct Predeclared {
    slots: [u32; FIRST_SLOTS],
    keys: [NameKey; WORD_COUNT],
}

static PREDECLARED: Predeclared = {
    let mut table = Predeclared { slots: [EMPTY; FIRST_SLOTS], keys: [NameKey(0); WORD_COUNT] };
    let mut index = 0;
    while index < WORD_COUNT {
        table.keys[index] = NameKey::of(WORDS[index].0.as_bytes());
        place(&mut table.slots, table.keys[index], index);
        index += 1;
    }
    table
};

const fn place(slots: &mut [u32], key: NameKey, symbol: usize) {
    let mut slot = key.slot(slots.len());
    while slots[slot] != EMPTY {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slots[slot] = symbol as u32;
}

/// The names of one source text, in an open-addressed table.
pub struct Names {
    slots: Box<[u32]>,
    /// Each name that is not predeclared, with where it first appears.
    declared: Arena<(NameKey, Span)>,
}

impl Default for Names {
    fn default() -> Names {
        Names::for_text(0)
    }
}

impl Names {
    /// A table with room for the names in a typical text of this length.
    pub fn for_text(length: usize) -> Names {
        let declared = Arena::with_capacity((length / 32).clamp(16, 1024));
        Names { slots: PREDECLARED.slots.as_slice().into(), declared }
    }

    #[inline(always)]
    fn key(&self, symbol: usize) -> NameKey {
        if symbol < WORD_COUNT {
            PREDECLARED.keys[symbol]
        } else {
            self.declared.at(symbol - WORD_COUNT).0
        }
    }

    /// One more than the highest symbol.
    pub fn count(&self) -> usize {
        WORD_COUNT + self.declared.len()
    }

    /// The text of a symbol, given the source that it was interned from.
    pub fn text<'a>(&self, symbol: Symbol, source: &'a str) -> &'a str {
        match symbol.index().checked_sub(WORD_COUNT) {
            Some(index) => &source[self.declared.at(index).1.range()],
            None => WORDS[symbol.index()].0,
        }
    }

    /// The symbol of the name at `span`.
    #[inline(always)]
    pub fn intern(&mut self, key: NameKey, source: &[u8], span: Span) -> Symbol {
        let mask = self.slots.len() - 1;
        let mut slot = key.slot(mask + 1);
        loop {
            let symbol = self.slots[slot];
            if symbol == EMPTY {
                return self.insert(slot, key, span);
            }
            if self.key(symbol as usize).0 == key.0
                && (key.0 < NameKey::INEXACT || self.has_text(symbol as usize, source, span))
            {
                return Symbol(symbol);
            }
            slot = (slot + 1) & mask;
        }
    }

    fn has_text(&self, symbol: usize, source: &[u8], span: Span) -> bool {
        let known = if symbol < WORD_COUNT {
            WORDS[symbol].0.as_bytes()
        } else {
            &source[self.declared.at(symbol - WORD_COUNT).1.range()]
        };
        *known == source[span.range()]
    }

    fn insert(&mut self, slot: usize, key: NameKey, span: Span) -> Symbol {
        let symbol = WORD_COUNT as u32 + self.declared.push((key, span)).raw;
        self.slots[slot] = symbol;
        if self.count() * 2 > self.slots.len() {
            self.slots = filled(EMPTY, self.slots.len() * 4);
            for index in 0..self.count() {
                let key = self.key(index);
                place(&mut self.slots, key, index);
            }
        }
        Symbol(symbol)
    }
}
