//! Gives equal types, and equal constants, one id.

use super::{Builder, Id, op};
use crate::base::zeroed;

// The kinds of constant. They lie above any id that is within the limit.
const FIXED: u32 = 1 << 31;
const NULL: u32 = 1 << 30;

/// An open-addressed set of instructions in the builder's `globals`.
#[derive(Default)]
pub struct Table {
    /// Two words for each: one more than the offset, or 0, and the hash.
    slots: Box<[u32]>,
    len: usize,
}

impl Table {
    /// `slots` must be a power of two.
    pub fn with_slots(slots: usize) -> Table {
        Table { slots: zeroed(slots * 2), len: 0 }
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = zeroed(self.slots.len() * 4);
        let mask = slots.len() - 2;
        for &[offset, hash] in self.slots.as_chunks().0 {
            if offset != 0 {
                let mut slot = hash as usize & mask;
                while slots[slot] != 0 {
                    slot = (slot + 2) & mask;
                }
                (slots[slot], slots[slot + 1]) = (offset, hash);
            }
        }
        self.slots = slots;
    }
}

impl Builder {
    /// The one type with this opcode and these operands.
    #[inline(always)]
    pub fn ty(&mut self, opcode: u32, operands: &[u32]) -> Id {
        self.intern(opcode, 0, operands)
    }

    #[inline(always)]
    pub fn pointer_type(&mut self, class: u32, pointee: Id) -> Id {
        self.intern(op::TypePointer, 0, &[class, pointee])
    }

    /// The one constant, or operation on specialisation constants, with these operands.
    #[inline(always)]
    pub fn constant(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        self.intern(opcode, ty, operands)
    }

    /// Whether `id` is a constant that cannot be specialised.
    #[inline(always)]
    pub fn is_constant(&self, id: Id) -> bool {
        self.constants.get(id) & FIXED != 0
    }

    /// The type of any kind of constant, or 0.
    pub fn constant_type(&self, id: Id) -> Id {
        self.constants.get(id) & !(FIXED | NULL)
    }

    /// Whether `id` is the zero value of a composite type.
    #[inline(always)]
    pub fn is_null(&self, id: Id) -> bool {
        self.constants.get(id) & NULL != 0
    }

    /// `ty` is 0 for an instruction without a result type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn intern(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        if self.interned.len * 4 >= self.interned.slots.len() {
            self.interned.grow();
        }
        let hash = hash(opcode ^ ty << 8, operands);
        let mask = self.interned.slots.len() - 2;
        let mut slot = hash as usize & mask;
        while self.interned.slots[slot] != 0 {
            if self.interned.slots[slot + 1] == hash {
                let offset = self.interned.slots[slot] as usize - 1;
                let id = self.id_if_equal(offset, opcode, ty, operands);
                if id != 0 {
                    return id;
                }
            }
            slot = (slot + 2) & mask;
        }
        let (id, offset) = (self.id(), self.globals.len());
        (self.interned.slots[slot], self.interned.slots[slot + 1]) = (offset as u32 + 1, hash);
        self.interned.len += 1;
        if ty == 0 {
            self.globals.push(opcode, &[id], operands);
            return id;
        }
        self.globals.push_result(opcode, ty, id, operands);
        let kind = match opcode {
            op::ConstantNull => FIXED | NULL,
            op::ConstantTrue..=op::ConstantComposite => FIXED,
            _ => 0,
        };
        self.constants.set(id, ty | kind);
        id
    }

    /// The result of the instruction at `offset` if it is the one described, or else 0.
    #[inline(always)]
    fn id_if_equal(&self, offset: usize, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        let (words, count) = (&self.globals, operands.len());
        let first_operand = offset + 2 + (ty != 0) as usize;
        let header = ((first_operand - offset + count) as u32) << 16 | opcode;
        if words.at(offset) != header || ty != 0 && words.at(offset + 1) != ty {
            return 0;
        }
        let mut index = 0;
        while index < count {
            if words.at(first_operand + index) != operands[index] {
                return 0;
            }
            index += 1;
        }
        words.at(first_operand - 1)
    }
}

/// A 32-bit hash. The state stays below 2^32, so no product overflows.
#[inline(always)]
fn hash(seed: u32, mut words: &[u32]) -> u32 {
    let mut state = ((seed as u64 * 0x9E37_79B1) >> 16) & 0xFFFF_FFFF;
    while let [word, ref rest @ ..] = *words {
        let product = (state ^ word as u64) * 0x9E37_79B1;
        state = (product ^ (product >> 32)) & 0xFFFF_FFFF;
        words = rest;
    }
    state as u32
}
