//! What each symbol names. The parser binds locals as it goes, and then the module's declarations.

use crate::base::Id;
use crate::lang::Symbol;

/// By symbol, in columns that start as zeros. One table serves both scopes, since it has a row for
/// each predeclared name and so costs a small shader much of its time.
#[derive(Default)]
pub struct Bindings(Box<[[u32; 2]]>);

/// One more than the local or declaration that the symbol names.
const NAMED: usize = 0;
/// One more than the last declaration that has it among its uses.
const LAST_USER: usize = 1;

impl Bindings {
    pub fn new(symbols: usize) -> Bindings {
        Bindings(vec![[0; 2]; symbols].into_boxed_slice())
    }

    #[inline(always)]
    pub(super) fn get<T>(&self, symbol: Symbol) -> Option<Id<T>> {
        match self.0[symbol.0 as usize][NAMED] {
            0 => None,
            named => Some(Id::new(named as usize - 1)),
        }
    }

    #[inline(always)]
    pub(super) fn set<T>(&mut self, symbol: Symbol, named: Option<Id<T>>) {
        self.0[symbol.0 as usize][NAMED] = if let Some(id) = named { id.raw + 1 } else { 0 };
    }

    /// Whether the declaration at this index has not used the symbol before.
    #[inline(always)]
    pub(super) fn is_first_use(&mut self, symbol: Symbol, decl: usize) -> bool {
        let last_user = &mut self.0[symbol.0 as usize][LAST_USER];
        let is_first = *last_user != decl as u32 + 1;
        *last_user = decl as u32 + 1;
        is_first
    }

    pub(super) fn forget_uses(&mut self) {
        for columns in &mut self.0 {
            columns[LAST_USER] = 0;
        }
    }
}
