//! Finds the numbers that are taken twice, such as locations or case selectors.

use std::collections::HashMap;

const LOW: usize = 64;

/// Who has each number so far. The low numbers, which are the usual ones, need no allocation.
pub struct Claims<T> {
    low: [Option<T>; LOW],
    high: HashMap<u64, usize>,
    high_owners: Vec<T>,
}

impl<T: Copy> Default for Claims<T> {
    fn default() -> Self {
        Claims { low: const { [None; LOW] }, high: HashMap::new(), high_owners: Vec::new() }
    }
}

impl<T: Copy> Claims<T> {
    /// Gives `number` to `owner`, and returns who had it before.
    pub fn claim(&mut self, number: u64, owner: T) -> Option<T> {
        if number < LOW as u64 {
            return self.low[number as usize].replace(owner);
        }
        self.high_owners.push(owner);
        self.high.insert(number, self.high_owners.len() - 1).map(|index| self.high_owners[index])
    }
}
