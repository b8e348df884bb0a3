//! A map from names. Unoptimised, a `HashMap` costs several times as much for each use.

use crate::base::{Arena, List, filled};

pub struct Table<T> {
    /// Open-addressed, and at most half full. Each is one more than an index into `entries`, or 0.
    slots: Box<[u32]>,
    entries: Arena<Entry<T>>,
    names: Arena<u8>,
}

#[derive(Clone, Copy)]
struct Entry<T> {
    hash: usize,
    name: List<u8>,
    value: T,
}

impl<T: Copy> Default for Table<T> {
    fn default() -> Self {
        Table::with_capacity(4)
    }
}

impl<T: Copy> Table<T> {
    pub fn with_capacity(count: usize) -> Self {
        Table {
            slots: filled(0, (2 * count).next_power_of_two()),
            entries: Arena::with_capacity(count),
            names: Arena::with_capacity(16 * count),
        }
    }

    pub fn get(&self, name: &str) -> Option<T> {
        match self.slots[self.slot(name.as_bytes(), hash(name.as_bytes()))] {
            0 => None,
            entry => Some(self.entries.at(entry as usize - 1).value),
        }
    }

    /// Gives the name this value, unless it has one, which is then returned.
    pub fn claim(&mut self, name: &str, value: T) -> Option<T> {
        let (name, hash) = (name.as_bytes(), hash(name.as_bytes()));
        let slot = self.slot(name, hash);
        if self.slots[slot] != 0 {
            return Some(self.entries.at(self.slots[slot] as usize - 1).value);
        }
        self.entries.push(Entry { hash, name: self.names.extend(name), value });
        self.slots[slot] = self.entries.len() as u32;
        if 2 * self.entries.len() > self.slots.len() {
            self.slots = filled(0, 4 * self.slots.len());
            for (index, entry) in self.entries.as_slice().iter().enumerate() {
                self.slots[self.slot(&self.names[entry.name], entry.hash)] = index as u32 + 1;
            }
        }
        None
    }

    /// The slot that has the name, or else the free one where it belongs.
    fn slot(&self, name: &[u8], hash: usize) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = hash & mask;
        while self.slots[slot] != 0 {
            let entry = self.entries.at(self.slots[slot] as usize - 1);
            if entry.hash == hash && self.names[entry.name] == *name {
                break;
            }
            slot = (slot + 1) & mask;
        }
        slot
    }
}

fn hash(name: &[u8]) -> usize {
    let (mut hash, mut index) = (0u32, 0);
    while index < name.len() {
        hash = ((hash ^ name[index] as u32) as u64 * 0x0100_0193) as u32;
        index += 1;
    }
    (hash ^ hash >> 15) as usize
}
