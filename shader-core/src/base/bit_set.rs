//! A set of small integers.

use super::{Id, Ids};

const INLINE_WORDS: usize = 2;

/// A set of the integers below a bound that is fixed when it is made. A small one allocates nothing.
#[derive(Clone, Default)]
pub struct BitSet {
    first: [u64; INLINE_WORDS],
    rest: Box<[u64]>,
}

impl BitSet {
    pub fn new(bound: usize) -> Self {
        let rest: Box<[u64]> = match bound.div_ceil(64) {
            ..=INLINE_WORDS => Box::new([]),
            words => vec![0; words - INLINE_WORDS].into_boxed_slice(),
        };
        BitSet { first: [0; INLINE_WORDS], rest }
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        if index < INLINE_WORDS { self.first[index] } else { self.rest[index - INLINE_WORDS] }
    }

    #[inline(always)]
    pub fn contains(&self, value: usize) -> bool {
        self.word(value / 64) >> (value % 64) & 1 != 0
    }

    /// Returns whether the value is new.
    pub fn insert(&mut self, value: usize) -> bool {
        let (index, bit) = (value / 64, 1 << (value % 64));
        let word = if index < INLINE_WORDS {
            &mut self.first[index]
        } else {
            &mut self.rest[index - INLINE_WORDS]
        };
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    pub fn add_ids<T>(&mut self, ids: &[Id<T>]) {
        for id in ids {
            self.insert(id.index());
        }
    }

    /// The members as ids, in rising order.
    pub fn ids<T>(&self) -> Ids<T> {
        let mut ids = Ids::default();
        let mut index = 0;
        while index < INLINE_WORDS + self.rest.len() {
            let mut word = self.word(index);
            while word != 0 {
                ids.push(Id::new(index * 64 + word.trailing_zeros() as usize));
                word &= word - 1;
            }
            index += 1;
        }
        ids
    }
}
