//! Where attributes may stand, and the values of their arguments (§attributes).

use super::Checker;
use crate::base::List;
use crate::syntax::ast::{Attribute, AttributeName};

impl<'a> Checker<'a> {
    /// Reports each attribute that is not among those allowed on `place`.
    pub(super) fn allow_attributes(
        &mut self,
        attributes: List<Attribute>,
        allowed: &[AttributeName],
        place: &str,
    ) {
        let mut position = attributes.start as usize;
        while position < attributes.end as usize {
            let attribute = self.ast.attributes.at(position);
            let mut index = 0;
            while index < allowed.len() && allowed[index] as u8 != attribute.name as u8 {
                index += 1;
            }
            if index == allowed.len() {
                self.error(
                    attribute.span,
                    format!("`@{}` is not allowed on {place}", attribute.name),
                );
            }
            position += 1;
        }
    }

    pub(super) fn attribute(
        &self,
        attributes: List<Attribute>,
        name: AttributeName,
    ) -> Option<&'a Attribute> {
        let mut position = 0;
        while position < attributes.len() {
            let attribute = &self.ast.attributes[attributes.at(position)];
            if attribute.name == name {
                return Some(attribute);
            }
            position += 1;
        }
        None
    }

    /// The argument of an attribute that takes a constant in `least..=most`.
    pub(super) fn attribute_value(
        &mut self,
        attribute: &Attribute,
        least: u32,
        most: u32,
    ) -> Option<u32> {
        let tree = self.ast.trees[attribute.arguments.at(0)];
        self.tree(tree);
        let value = self.constant_integer(tree.root, "the argument of this attribute")?;
        if value >= least as i64 && value <= most as i64 {
            return Some(value as u32);
        }
        let bound = if value < least.into() {
            format!("at least {least}")
        } else {
            format!("at most {most}")
        };
        self.error(
            self.span(tree.root),
            format!("`@{}` must be {bound}, not {value}", attribute.name),
        );
        None
    }
}
