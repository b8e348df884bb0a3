//! Finds the numbers that are taken twice, such as locations or case selectors.

use std::collections::HashMap;

const LOW: usize = 64;

/// Who has each number so far. The low numbers, which are the usual ones, need no allocation.
pub struct Claims<T> {
    low: [Option<T>; LOW],
    /// Positions in a list of owners. A map to `T` would be compiled once for each `T`.
    high: Option<(HashMap<u64, usize>, Vec<T>)>,
}

impl<T: Copy> Default for Claims<T> {
    fn default() -> Self {
        Claims { low: const { [None; LOW] }, high: None }
    }
}

impl<T: Copy> Claims<T> {
    /// Gives `number` to `owner`, and returns who had it before.
    pub fn claim(&mut self, number: u64, owner: T) -> Option<T> {
        if number < LOW as u64 {
            return self.low[number as usize].replace(owner);
        }
        let (positions, owners) = self.high.get_or_insert_default();
        owners.push(owner);
        positions.insert(number, owners.len() - 1).map(|index| owners[index])
    }
}
