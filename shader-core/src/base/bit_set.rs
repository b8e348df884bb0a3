//! A set of small integers.

use super::Id;

/// A set of the integers below a bound that is fixed when it is made.
#[derive(Clone, Default)]
pub struct BitSet {
    words: Box<[u64]>,
}

impl BitSet {
    pub fn new(bound: usize) -> Self {
        BitSet { words: vec![0; bound.div_ceil(64)].into_boxed_slice() }
    }

    #[inline(always)]
    pub fn contains(&self, value: usize) -> bool {
        self.words[value / 64] >> (value % 64) & 1 != 0
    }

    /// Returns whether the value is new.
    #[inline(always)]
    pub fn insert(&mut self, value: usize) -> bool {
        let is_new = !self.contains(value);
        self.words[value / 64] |= 1 << (value % 64);
        is_new
    }

    pub fn add_ids<T>(&mut self, ids: &[Id<T>]) {
        for id in ids {
            self.insert(id.index());
        }
    }

    /// The members as ids, in rising order.
    pub fn ids<T>(&self) -> Vec<Id<T>> {
        let mut ids = Vec::new();
        let mut first = 0;
        for &word in &self.words {
            let mut rest = word;
            while rest != 0 {
                ids.push(Id::new(first + rest.trailing_zeros() as usize));
                rest &= rest - 1;
            }
            first += 64;
        }
        ids
    }
}
