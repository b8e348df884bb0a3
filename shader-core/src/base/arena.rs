//! A growable store of plain values that stays quick without optimisation.

use super::{Id, List};
use std::ops::{Index, IndexMut};

/// A store indexed by [`Id`] and [`List`]. It also serves as a stack.
#[derive(Clone)]
pub struct Arena<T> {
    /// The slots past `len` hold filler.
    items: Box<[T]>,
    len: usize,
    first_capacity: usize,
}

/// `count` copies of `item`. `repeat` doubles with `memcpy`, where `vec![]` loops.
pub fn filled<T: Copy>(item: T, count: usize) -> Box<[T]> {
    match count {
        0 => Box::new([]),
        1..=FEW => vec![item; count].into_boxed_slice(),
        _ => [item].repeat(count).into_boxed_slice(),
    }
}

/// Up to this many words come from the allocator's per-thread cache, which `calloc` passes by.
pub const CACHED_WORDS: usize = 256;

/// `count` zeros. The pages of a large table cost nothing until they are used.
pub fn zeroed(count: usize) -> Box<[u32]> {
    static ZEROS: [u32; CACHED_WORDS] = [0; CACHED_WORDS];
    match count {
        // Copying nothing to a dangling pointer takes 100 ns with AVX-512.
        0 => Box::new([]),
        // The optimiser would turn a plain copy of zeros into `calloc`.
        1..=CACHED_WORDS => std::hint::black_box(&ZEROS)[..count].into(),
        _ => vec![0; count].into_boxed_slice(),
    }
}

/// The least room of an arena.
const FEW: usize = 8;
/// Every slot is written when it is made, so past this many the room grows by a quarter at a time.
const MANY: usize = 1 << 14;

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena::with_capacity(FEW)
    }
}

impl<T> Arena<T> {
    /// Allocates nothing until the first push.
    pub fn with_capacity(capacity: usize) -> Self {
        Arena { items: Box::new([]), len: 0, first_capacity: capacity }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Drops the items from `len` on, which must not be past the end.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T: Copy> Arena<T> {
    /// An arena that starts with `items`, and has room for a quarter more.
    pub fn from_slice(items: &[T]) -> Self {
        let slots = [items, &items[..items.len() / 4]].concat().into_boxed_slice();
        Arena { items: slots, len: items.len(), first_capacity: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) -> Id<T> {
        let index = self.len;
        if index >= self.items.len() {
            self.grow(item, 1);
        }
        self.items[index] = item;
        self.len = index + 1;
        Id::new(index)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(self.items[self.len])
    }

    /// The item at a plain index, which must be below `len()`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> T {
        self.items[index]
    }

    pub fn extend(&mut self, items: &[T]) -> List<T> {
        let start = self.len;
        let end = start + items.len();
        if end > self.items.len() {
            self.grow(items[0], items.len());
        }
        self.items[start..end].copy_from_slice(items);
        self.len = end;
        List::new(start, end)
    }

    /// Moves the items that `stack` holds from `start` on into this arena.
    pub fn take_from(&mut self, stack: &mut Arena<T>, start: usize) -> List<T> {
        let first = self.len;
        let mut index = start;
        while index < stack.len {
            self.push(stack.items[index]);
            index += 1;
        }
        stack.len = start;
        List::new(first, self.len)
    }

    #[cold]
    fn grow(&mut self, filler: T, extra: usize) {
        let needed = self.len + extra;
        if self.items.is_empty() {
            let capacity = needed.max(self.first_capacity.min(MANY * 16));
            self.items =
                if capacity <= FEW { Box::new([filler; FEW]) } else { filled(filler, capacity) };
            return;
        }
        let capacity =
            needed.max(self.len + if self.len < MANY { self.len * 2 } else { self.len / 4 });
        // The allocator can often extend a large block where it is.
        let mut items = std::mem::take(&mut self.items).into_vec();
        items.reserve_exact(capacity - items.len());
        while items.len() < capacity {
            items.extend_from_within(..items.len().min(capacity - items.len()));
        }
        self.items = items.into_boxed_slice();
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.items[id.raw as usize]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.items[id.raw as usize]
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: List<T>) -> &[T] {
        &self.items[list.start as usize..list.end as usize]
    }
}
