//! Pipeline creation: chooses entry points, binds overrides and runs the checks that waited for them.

use crate::eval::{ConstId, Constants};
use crate::sema::Model;
use crate::sema::model::{EntryPoint, OverrideId};
use crate::syntax::ast::ExprId;
use std::borrow::Cow;

/// A module with its entry points chosen and some or all of its overrides given values.
pub struct Pipeline<'a> {
    pub model: &'a Model,
    pub entry_points: Vec<&'a EntryPoint>,
    /// The model's constants, and those that the overrides gave.
    pub constants: Cow<'a, Constants>,
    /// By `OverrideId`.
    override_values: Vec<Option<ConstId>>,
    /// By `ExprId`. Empty when no override has a value.
    folded: Box<[Option<ConstId>]>,
}

impl Pipeline<'_> {
    /// The value of an override, unless it is left to be specialised.
    pub fn override_value(&self, id: OverrideId) -> Option<ConstId> {
        self.override_values[id.index()]
    }

    /// The value of a const-expression, or of an override-expression whose overrides all have values.
    /// A `&&` or `||` that its left operand decides has a value, and the nodes that it skips have none.
    #[inline(always)]
    pub fn constant(&self, id: ExprId) -> Option<ConstId> {
        match self.model.expr(id).constant {
            None if id.index() < self.folded.len() => self.folded[id.index()],
            constant => constant,
        }
    }
}

impl<'a> Pipeline<'a> {
    pub fn new(
        _model: &'a Model,
        _options: &crate::Options,
    ) -> Result<Self, Box<crate::Diagnostic>> {
        todo!("pipeline creation")
    }
}
