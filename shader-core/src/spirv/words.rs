//! A run of encoded instructions, and a table by result id.

use crate::base::{CACHED_WORDS, zeroed};

/// The most words in one instruction: its length is a 16-bit field.
pub const INSTRUCTION_WORDS: usize = 0xFFFF;

/// A growable run of instructions. It allocates on first use.
#[derive(Default)]
pub struct Words {
    data: Box<[u32]>,
    len: usize,
    first_capacity: usize,
    /// Set once an instruction was too long to encode.
    pub overflowed: bool,
}

impl Words {
    pub fn with_capacity(capacity: usize) -> Words {
        Words { data: Box::new([]), len: 0, first_capacity: capacity, overflowed: false }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> u32 {
        self.data[index]
    }

    pub fn as_slice(&self) -> &[u32] {
        &self.data[..self.len]
    }

    /// Makes room for an instruction with `operands` words after the first, and writes that one.
    /// Returns where the operands go.
    #[inline(always)]
    fn begin(&mut self, opcode: u32, operands: usize) -> usize {
        let start = self.len;
        self.len += operands + 1;
        if self.len > self.data.len() {
            self.grow(start);
        }
        if operands >= INSTRUCTION_WORDS {
            self.overflowed = true;
        }
        self.data[start] = (operands as u32 + 1) << 16 | opcode;
        start + 1
    }

    /// Short runs are the common case, and a loop is slow without optimisation.
    #[inline(always)]
    fn write(&mut self, at: usize, words: &[u32]) {
        let data = &mut *self.data;
        match *words {
            [] => {}
            [a] => data[at] = a,
            [a, b] => (data[at], data[at + 1]) = (a, b),
            [a, b, c] => (data[at], data[at + 1], data[at + 2]) = (a, b, c),
            [a, b, c, d] => (data[at], data[at + 1], data[at + 2], data[at + 3]) = (a, b, c, d),
            _ => data[at..at + words.len()].copy_from_slice(words),
        }
    }

    /// Appends an instruction whose operands are `head` and then `tail`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, opcode: u32, head: &[u32], tail: &[u32]) {
        let at = self.begin(opcode, head.len() + tail.len());
        self.write(at, head);
        self.write(at + head.len(), tail);
    }

    /// Appends an instruction with a result type and a result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push_result(&mut self, opcode: u32, ty: u32, id: u32, operands: &[u32]) {
        let at = self.begin(opcode, 2 + operands.len());
        self.data[at] = ty;
        self.data[at + 1] = id;
        self.write(at + 2, operands);
    }

    /// Appends an instruction with a string between `head` and `tail`.
    pub fn push_text(&mut self, opcode: u32, head: &[u32], text: &str, tail: &[u32]) {
        let (mut bytes, words) = (text.as_bytes(), text.len() / 4 + 1);
        let mut at = self.begin(opcode, head.len() + words + tail.len());
        self.write(at, head);
        at += head.len();
        while let [a, b, c, d, ref rest @ ..] = *bytes {
            self.data[at] = u32::from_le_bytes([a, b, c, d]);
            (at, bytes) = (at + 1, rest);
        }
        let mut last = [0; 4];
        last[..bytes.len()].copy_from_slice(bytes);
        self.data[at] = u32::from_le_bytes(last);
        self.write(at + 1, tail);
    }

    /// These words after those of `parts`. They move within their own buffer, which is the largest.
    pub fn after(mut self, parts: &[&[u32]]) -> Vec<u32> {
        let (len, mut start) = (self.len, 0);
        for part in parts {
            start += part.len();
        }
        self.len += start;
        if self.len > self.data.len() {
            self.grow(len);
        }
        self.data.copy_within(..len, start);
        let mut at = 0;
        for part in parts {
            self.write(at, part);
            at += part.len();
        }
        let mut words = self.data.into_vec();
        words.truncate(self.len);
        words
    }

    /// Moves the words that `other` holds from `start` on to the end of this run.
    pub fn take_from(&mut self, other: &mut Words, start: usize) {
        if other.len == start {
            return;
        }
        let end = self.len;
        self.len += other.len - start;
        if self.len > self.data.len() {
            self.grow(end);
        }
        self.data[end..self.len].copy_from_slice(&other.data[start..other.len]);
        self.overflowed |= other.overflowed;
        other.len = start;
    }

    #[cold]
    fn grow(&mut self, used: usize) {
        let mut data = zeroed((self.len * 2).max(self.first_capacity).max(32));
        if used > 0 {
            data[..used].copy_from_slice(&self.data[..used]);
        }
        self.data = data;
    }
}

/// A word for each result id, which is 0 until it is set.
#[derive(Default)]
pub struct IdMap {
    data: Box<[u32]>,
}

impl IdMap {
    /// `ids` is a guess at how many there will be.
    pub fn with_capacity(ids: usize) -> IdMap {
        IdMap { data: zeroed(ids) }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> u32 {
        if (id as usize) < self.data.len() { self.data[id as usize] } else { 0 }
    }

    #[inline(always)]
    pub fn set(&mut self, id: u32, value: u32) {
        if id as usize >= self.data.len() {
            self.grow(id as usize);
        }
        self.data[id as usize] = value;
    }

    #[cold]
    fn grow(&mut self, id: usize) {
        let mut data = zeroed((id * 2).max(CACHED_WORDS));
        data[..self.data.len()].copy_from_slice(&self.data);
        self.data = data;
    }
}
