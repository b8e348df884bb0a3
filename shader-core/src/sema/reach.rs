//! Finds all that a function statically uses, directly or through calls (§shader-interface).
//!
//! Everything comes after what it uses, so one pass backwards finds it all.

use super::Checker;
use super::model::{FunctionId, OverrideId, Reach};
use crate::base::BitSet;

impl Checker<'_> {
    pub(super) fn reach(&self, root: FunctionId) -> Reach {
        let mut functions = BitSet::new(root.index() + 1);
        let mut globals = BitSet::new(self.globals.len());
        let mut overrides = BitSet::new(self.overrides.len());
        functions.insert(root.index());
        let mut index = root.index() + 1;
        while index > 0 {
            index -= 1;
            if functions.contains(index) {
                let function = &self.functions[FunctionId::new(index)];
                functions.add_ids(&function.calls);
                globals.add_ids(&function.globals);
                overrides.add_ids(&function.overrides);
            }
        }
        let globals = globals.ids();
        if !self.overrides.is_empty() {
            for &global in &globals {
                overrides.add_ids(&self.globals[global].overrides);
            }
            for index in (0..self.overrides.len()).rev() {
                if overrides.contains(index) {
                    overrides.add_ids(&self.overrides[OverrideId::new(index)].overrides);
                }
            }
        }
        Reach { functions: functions.ids(), globals, overrides: overrides.ids() }
    }
}
