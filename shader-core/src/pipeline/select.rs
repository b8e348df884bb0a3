//! Finds the entry points and overrides that a caller names.

use super::{Checked, Pipeline};
use crate::base::suggest;
use crate::eval::Evaluator;
use crate::lang::Scalar;
use crate::options::Options;
use crate::sema::Model;
use crate::sema::model::{EntryPoint, OverrideId};
use crate::source::{Diagnostic, Span};
use std::collections::HashMap;

/// The chosen entry points, in the order of the source.
pub fn entry_points<'a>(model: &'a Model, options: &Options) -> Checked<Vec<&'a EntryPoint>> {
    let name_of = |entry: &EntryPoint| model.text(model.entry_span(entry));
    let all = model.entry_points.iter();
    for wanted in &options.entry_points {
        if !all.clone().any(|entry| name_of(entry) == wanted) {
            return Err(unknown("entry point", wanted, &all.map(name_of).collect::<Vec<_>>()));
        }
    }
    let is_chosen = |entry: &&EntryPoint| {
        options.entry_points.is_empty()
            || options.entry_points.iter().any(|name| name == name_of(entry))
    };
    Ok(all.filter(is_chosen).collect())
}

/// 2^53 is also the `f64` of the integer after it.
const FIRST_AMBIGUOUS_INTEGER: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

impl Pipeline<'_> {
    pub(super) fn bind_overrides(&mut self, options: &Options) -> Checked<()> {
        if options.overrides.is_empty() {
            return Ok(());
        }
        let model = self.model;
        let mut by_key = HashMap::new();
        for (index, declared) in model.overrides.iter().enumerate() {
            by_key.insert(model.decl_name(declared.decl).to_owned(), index);
            by_key.extend(declared.explicit_id.map(|id| (id.to_string(), index)));
        }
        for (key, value) in &options.overrides {
            let Some(&index) = by_key.get(key) else {
                return Err(unknown(
                    "override",
                    key,
                    &model.overrides.iter().map(|it| model.decl_name(it.decl)).collect::<Vec<_>>(),
                ));
            };
            self.bind(OverrideId::new(index), *value)?;
        }
        Ok(())
    }

    fn bind(&mut self, id: OverrideId, value: f64) -> Checked<()> {
        let declared = &self.model.overrides[id];
        let span = self.model.ast.decls[declared.decl].name.span;
        let name = self.model.text(span);
        let is_wide = matches!(declared.ty.component(), Some(Scalar::I64 | Scalar::U64));
        if is_wide && value.abs() >= FIRST_AMBIGUOUS_INTEGER {
            let message = format!("the override `{name}` cannot take a value of 2^53 or more here");
            let error = Diagnostic::error(span, message)
                .with_note("values are given as `f64`, which may have rounded it")
                .with_help("make it the override's default, or set it at run time");
            return Err(Box::new(error));
        }
        let mut evaluator =
            Evaluator { types: &self.model.types, constants: self.constants.to_mut() };
        let message = match evaluator.host_value(value, declared.ty) {
            Ok(constant) if self.override_values[id.index()].replace(constant).is_none() => {
                return Ok(());
            }
            Ok(_) => format!("the override `{name}` is given two values"),
            Err(fault) => format!("the override `{name}` cannot take its value: {}", fault.message),
        };
        Err(Box::new(Diagnostic::error(span, message)))
    }
}

fn unknown(what: &str, name: &str, known: &[&str]) -> Box<Diagnostic> {
    const MOST_LISTED: usize = 12;
    let list = || {
        (1..=MOST_LISTED)
            .contains(&known.len())
            .then(|| format!("the choices are `{}`", known.join("`, `")))
    };
    let help = suggest(name, known.iter().copied()).or_else(list);
    Box::new(
        Diagnostic::error(Span::default(), format!("the shader has no {what} `{name}`"))
            .with_optional_help(help),
    )
}
