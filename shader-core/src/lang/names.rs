//! Interned names. The predeclared ones are hashed when the compiler is built, so that a small
//! shader pays nothing for them.

use super::{WORDS, Word};
use crate::base::{Arena, zeroed};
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
        find_predeclared(NameKey::of(name.as_bytes())).expect("a predeclared name")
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
const PREDECLARED_SLOTS: usize = 2048;

struct Predeclared {
    slots: [u32; PREDECLARED_SLOTS],
    keys: [NameKey; WORD_COUNT],
}

static PREDECLARED: Predeclared = {
    let mut table = Predeclared { slots: [0; PREDECLARED_SLOTS], keys: [NameKey(0); WORD_COUNT] };
    let mut index = 0;
    while index < WORD_COUNT {
        table.keys[index] = NameKey::of(WORDS[index].0.as_bytes());
        place(&mut table.slots, table.keys[index], index);
        index += 1;
    }
    table
};

/// No two predeclared names have one key.
#[inline(always)]
const fn find_predeclared(key: NameKey) -> Option<Symbol> {
    let mut slot = key.slot(PREDECLARED_SLOTS);
    while PREDECLARED.slots[slot] != 0 {
        let symbol = PREDECLARED.slots[slot] - 1;
        if PREDECLARED.keys[symbol as usize].0 == key.0 {
            return Some(Symbol(symbol));
        }
        slot = (slot + 1) & (PREDECLARED_SLOTS - 1);
    }
    None
}

/// A slot holds one more than an index, or 0 when it is free.
const fn place(slots: &mut [u32], key: NameKey, index: usize) {
    let mut slot = key.slot(slots.len());
    while slots[slot] != 0 {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slots[slot] = index as u32 + 1;
}

/// The names of one source text. Those that are not predeclared are in an open-addressed table.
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
        let names = (length / 24).clamp(8, 1024);
        let slots = zeroed((names * 4).next_power_of_two());
        Names { slots, declared: Arena::with_capacity(names) }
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
        let (is_exact, mask) = (key.0 < NameKey::INEXACT, self.slots.len() - 1);
        let mut slot = key.slot(mask + 1);
        while self.slots[slot] != 0 {
            let index = self.slots[slot] as usize - 1;
            let (known, first) = self.declared.at(index);
            if known.0 == key.0 && (is_exact || source[first.range()] == source[span.range()]) {
                return Symbol((WORD_COUNT + index) as u32);
            }
            slot = (slot + 1) & mask;
        }
        match find_predeclared(key) {
            Some(word) if is_exact || *WORDS[word.index()].0.as_bytes() == source[span.range()] => {
                word
            }
            _ => self.insert(slot, key, span),
        }
    }

    fn insert(&mut self, slot: usize, key: NameKey, span: Span) -> Symbol {
        let index = self.declared.push((key, span)).raw;
        self.slots[slot] = index + 1;
        if self.declared.len() * 2 > self.slots.len() {
            self.slots = zeroed(self.slots.len() * 4);
            for index in 0..self.declared.len() {
                place(&mut self.slots, self.declared.at(index).0, index);
            }
        }
        Symbol(WORD_COUNT as u32 + index)
    }
}

#[test]
fn each_predeclared_name_has_its_own_symbol() {
    for (index, (name, _)) in WORDS.iter().enumerate() {
        assert_eq!(Symbol::predeclared(name).index(), index, "{name}");
    }
}
