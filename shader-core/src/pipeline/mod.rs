//! Pipeline creation: chooses entry points, binds overrides and runs the checks that waited for them.

mod check_plan;
mod evaluate;
mod numbers;
pub mod plan;
mod samplings;
mod select;

pub use samplings::Samplings;

use crate::eval::{ConstId, Constants};
use crate::options::Options;
use crate::sema::Model;
use crate::sema::model::{EntryPoint, OverrideId};
use crate::source::Diagnostic;
use crate::syntax::ast::ExprId;
use plan::Plan;
use std::borrow::Cow;

/// A module with its entry points chosen and some or all of its overrides given values.
pub struct Pipeline<'a> {
    pub model: &'a Model,
    pub entry_points: Vec<&'a EntryPoint>,
    /// The model's constants, and those that the overrides gave.
    pub constants: Cow<'a, Constants>,
    /// Where resources are bound, unless that is just as they are declared.
    pub plan: Option<Plan>,
    /// By `OverrideId`.
    override_values: Vec<Option<ConstId>>,
    /// By `ExprId`. Empty when no override has a value.
    folded: Box<[Option<ConstId>]>,
}

type Checked<T> = Result<T, Box<Diagnostic>>;

impl<'a> Pipeline<'a> {
    pub fn new(model: &'a Model, options: &Options) -> Checked<Self> {
        let mut pipeline = Pipeline {
            model,
            entry_points: select::entry_points(model, options)?,
            constants: Cow::Borrowed(&model.constants),
            plan: Plan::new(model, &options.transforms)?,
            override_values: vec![None; model.overrides.len()],
            folded: Box::new([]),
        };
        pipeline.bind_overrides(options)?;
        pipeline.evaluate(options.unset_overrides)?;
        if let Some(plan) = &pipeline.plan {
            for entry_point in &pipeline.entry_points {
                plan.check(model, entry_point)?;
            }
        }
        Ok(pipeline)
    }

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
