//! The ways in which a statement can end (§behaviors).

use super::model::LoopInfo;
use crate::base::{List, filled};
use crate::syntax::ast::{Ast, Block};

/// A set of ways to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Behaviour(u8);

impl Behaviour {
    pub const NONE: Behaviour = Behaviour(0);
    pub const NEXT: Behaviour = Behaviour(1);
    pub const BREAK: Behaviour = Behaviour(2);
    pub const CONTINUE: Behaviour = Behaviour(4);
    pub const RETURN: Behaviour = Behaviour(8);
    /// Either way of reaching the end of a loop's body.
    pub const ITERATES: Behaviour = Behaviour::NEXT.or(Behaviour::CONTINUE);

    /// Whether it shares any way with `other`.
    #[inline(always)]
    pub const fn has(self, other: Behaviour) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub const fn or(self, other: Behaviour) -> Behaviour {
        Behaviour(self.0 | other.0)
    }

    /// This statement followed by another.
    #[inline(always)]
    pub const fn then(self, next: Behaviour) -> Behaviour {
        if self.0 & Behaviour::NEXT.0 != 0 {
            Behaviour(self.0 & !Behaviour::NEXT.0 | next.0)
        } else {
            self
        }
    }

    /// A `switch` whose clauses have these ways to end.
    pub const fn after_switch(self) -> Behaviour {
        if self.has(Behaviour::BREAK) {
            Behaviour(self.0 & !Behaviour::BREAK.0).or(Behaviour::NEXT)
        } else {
            self
        }
    }

    /// A loop with this body and that `continuing` block.
    pub const fn after_loop(self, continuing: Behaviour) -> Behaviour {
        if self.0 == Behaviour::RETURN.0 {
            return self;
        }
        Behaviour(self.or(continuing).0 & !Behaviour::ITERATES.0).after_switch()
    }
}

/// What later analyses need to know about statements.
pub struct Flow {
    /// By `StmtId`.
    pub behaviours: Box<[Behaviour]>,
    /// By `Id<Loop>`.
    pub loops: Box<[LoopInfo]>,
    /// One past the highest expression checked in the current function.
    pub exprs_checked: u32,
}

impl Flow {
    pub fn new(ast: &Ast) -> Flow {
        Flow {
            behaviours: filled(Behaviour::NEXT, ast.stmts.len()),
            loops: filled(
                LoopInfo { exprs: List::EMPTY, repeats: true, continues: true, may_leave: true },
                ast.loops.len(),
            ),
            exprs_checked: 0,
        }
    }

    /// The behaviour of a block whose statements are checked.
    pub fn of_block(&self, block: Block) -> Behaviour {
        let mut behaviour = Behaviour::NEXT;
        let mut index = block.start as usize;
        while index < block.end as usize {
            behaviour = behaviour.then(self.behaviours[index]);
            index += 1;
        }
        behaviour
    }
}
