//! Typed indices into an [`Arena`](super::Arena) or a `Vec`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The position of a `T` in its store.
pub struct Id<T> {
    pub raw: u32,
    store: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Id { raw: index as u32, store: PhantomData }
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.raw as usize
    }

    /// A key for this id with a number. Maps from `u64` to `usize` share their compiled code.
    pub const fn paired(self, number: u32) -> u64 {
        (self.raw as u64) << 32 | number as u64
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.raw.cmp(&other.raw)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.raw);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.raw)
    }
}

impl<T> Index<Id<T>> for Vec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.as_slice()[id.raw as usize]
    }
}

impl<T> IndexMut<Id<T>> for Vec<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.as_mut_slice()[id.raw as usize]
    }
}

/// A run of consecutive items in an [`Arena`](super::Arena).
pub struct List<T> {
    pub start: u32,
    pub end: u32,
    store: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = List::new(0, 0);

    #[inline(always)]
    pub const fn new(start: usize, end: usize) -> Self {
        List { start: start as u32, end: end as u32, store: PhantomData }
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The id of the item at `position`, which must be below `len()`.
    #[inline(always)]
    pub const fn at(self, position: usize) -> Id<T> {
        Id::new(self.start as usize + position)
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}..#{}", self.start, self.end)
    }
}
