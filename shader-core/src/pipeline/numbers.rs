//! Sets of pairs of numbers, and the free binding numbers of a group.

use crate::base::sort_by_key;
use crate::lang::BindingPoint;

/// Pairs in ascending order, each once. All of the plan's sorting and searching goes through this one
/// type, since each further instance of those generics slows the crate's build.
#[derive(Default)]
pub struct Pairs(pub Vec<(u32, u32)>);

impl Pairs {
    pub fn new(mut pairs: Vec<(u32, u32)>) -> Pairs {
        sort_by_key(&mut pairs, &|pair| (pair.0, pair.1.into()));
        pairs.dedup();
        Pairs(pairs)
    }

    /// How many pairs are less than this one.
    pub fn rank(&self, pair: (u32, u32)) -> usize {
        self.0.partition_point(|&other| other < pair)
    }

    pub fn contains(&self, pair: (u32, u32)) -> bool {
        self.0.get(self.rank(pair)) == Some(&pair)
    }
}

/// Gives out the binding numbers of each group that follow the highest in use.
pub struct FreeNumbers {
    taken: Pairs,
    /// At the position in `taken` of a group's lowest point: the number given last, if any.
    last: Vec<Option<u32>>,
}

impl FreeNumbers {
    /// `taken` holds pairs of a group and a binding.
    pub fn new(taken: Pairs) -> FreeNumbers {
        FreeNumbers { last: vec![None; taken.0.len()], taken }
    }

    /// The group must have a point that is taken.
    pub fn next(&mut self, group: u32) -> BindingPoint {
        let (taken, top) = (&self.taken, (group, u32::MAX));
        let highest = if taken.contains(top) { u32::MAX } else { taken.0[taken.rank(top) - 1].1 };
        let last = &mut self.last[taken.rank((group, 0))];
        let mut binding = last.unwrap_or(highest).wrapping_add(1);
        while taken.contains((group, binding)) {
            binding = binding.wrapping_add(1);
        }
        *last = Some(binding);
        BindingPoint { group, binding }
    }
}
