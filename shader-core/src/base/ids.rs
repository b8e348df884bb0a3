//! A list of ids that needs no allocation while it is short, as nearly all are.

use super::Id;
use std::ops::Deref;

const INLINE: usize = 14;

#[derive(Clone, Debug)]
pub enum Ids<T> {
    Short([Id<T>; INLINE], u8),
    Long(Vec<Id<T>>),
}

impl<T> Default for Ids<T> {
    fn default() -> Self {
        Ids::Short(const { [Id::new(0); INLINE] }, 0)
    }
}

impl<T> Ids<T> {
    pub fn push(&mut self, id: Id<T>) {
        match self {
            Ids::Short(ids, len) if (*len as usize) < INLINE => {
                ids[*len as usize] = id;
                *len += 1;
            }
            Ids::Short(ids, _) => {
                let mut long = Vec::with_capacity(4 * INLINE);
                long.extend_from_slice(ids);
                long.push(id);
                *self = Ids::Long(long);
            }
            Ids::Long(ids) => ids.push(id),
        }
    }
}

impl<T> Deref for Ids<T> {
    type Target = [Id<T>];

    #[inline(always)]
    fn deref(&self) -> &[Id<T>] {
        match self {
            Ids::Short(ids, len) => ids.split_at(*len as usize).0,
            Ids::Long(ids) => ids,
        }
    }
}

impl<'a, T> IntoIterator for &'a Ids<T> {
    type Item = &'a Id<T>;
    type IntoIter = std::slice::Iter<'a, Id<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
