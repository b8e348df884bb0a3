//! A run of encoded instructions, and a table by result id.

/// The most words in one instruction: its length is a 16-bit field.
pub const INSTRUCTION_WORDS: usize = 0xFFFF;

/// A growable run of instructions. It allocates on first use.
#[derive(Default)]
pub struct Words {
    data: Box<[u32]>,
    len: usize,
    /// Set once an instruction was too long to encode.
    pub overflowed: bool,
}

impl Words {
    pub fn with_capacity(capacity: usize) -> Words {
        Words { data: vec![0; capacity].into_boxed_slice(), len: 0, overflowed: false }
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

    /// Appends an instruction whose operands are `head` and then `tail`.
    pub fn push(&mut self, opcode: u32, head: &[u32], tail: &[u32]) {
        let (heads, tails) = (head.len(), tail.len());
        let count = 1 + heads + tails;
        if count > INSTRUCTION_WORDS {
            self.overflowed = true;
            return;
        }
        let start = self.len;
        self.len = start + count;
        if self.len > self.data.len() {
            self.grow(start);
        }
        let data = &mut *self.data;
        data[start] = (count as u32) << 16 | opcode;
        let mut index = 0;
        while index < heads {
            data[start + 1 + index] = head[index];
            index += 1;
        }
        index = 0;
        while index < tails {
            data[start + 1 + heads + index] = tail[index];
            index += 1;
        }
    }

    /// Appends an instruction with a string between `head` and `tail`.
    pub fn push_text(&mut self, opcode: u32, head: &[u32], text: &str, tail: &[u32]) {
        let bytes = text.as_bytes();
        let mut rest = vec![0; bytes.len() / 4 + 1 + tail.len()];
        let words = rest.as_mut_slice();
        let mut index = 0;
        while index < bytes.len() {
            words[index / 4] |= (bytes[index] as u32) << (index % 4 * 8);
            index += 1;
        }
        words[bytes.len() / 4 + 1..].copy_from_slice(tail);
        self.push(opcode, head, words);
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
        let mut data = vec![0; self.len * 2 + 128].into_boxed_slice();
        data[..used].copy_from_slice(&self.data[..used]);
        self.data = data;
    }
}

/// A word for each result id, which is 0 until it is set.
#[derive(Default)]
pub struct IdMap {
    data: Box<[u32]>,
}

impl IdMap {
    #[inline(always)]
    pub fn get(&self, id: u32) -> u32 {
        if (id as usize) < self.data.len() { self.data[id as usize] } else { 0 }
    }

    pub fn set(&mut self, id: u32, value: u32) {
        if id as usize >= self.data.len() {
            let mut data = vec![0; id as usize * 2 + 512].into_boxed_slice();
            data[..self.data.len()].copy_from_slice(&self.data);
            self.data = data;
        }
        self.data[id as usize] = value;
    }
}
