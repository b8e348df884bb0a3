//! Which inputs and outputs each stage can have (§stage-inputs-outputs).

use super::Checker;
use super::model::InterfaceItem;
use crate::base::{Claims, List};
use crate::lang::{BuiltinValue, Interpolation, ShaderStage};
use crate::source::Diagnostic;
use crate::syntax::ast::{Attribute, AttributeName, Ident};
use crate::types::{TypeId, TypeKind};

impl Checker<'_> {
    /// Adds a parameter or result to `items`, or its members if it is a struct.
    pub(super) fn flatten(
        &mut self,
        name: Ident,
        attributes: List<Attribute>,
        ty: TypeId,
        parameter: u32,
        items: &mut Vec<InterfaceItem>,
    ) {
        use AttributeName::{Builtin, Interpolate, Invariant, Location};
        let errors = self.errors;
        self.allow_attributes(
            attributes,
            &[Location, Builtin, Interpolate, Invariant],
            "a parameter or a result",
        );
        let io = self.io(attributes, ty);
        if ty == TypeId::ERROR || self.errors > errors {
            return;
        }
        let TypeKind::Struct(declared) = self.types.kind(ty) else {
            return items.push(InterfaceItem {
                name: name.symbol,
                span: name.span,
                ty,
                io,
                parameter,
                member: None,
            });
        };
        items.reserve(self.types.structs[declared].members.len());
        for (index, member) in (0..).zip(&self.types.structs[declared].members) {
            items.push(InterfaceItem {
                name: member.name,
                span: member.span,
                ty: member.ty,
                io: member.io,
                parameter,
                member: Some(index),
            });
        }
    }

    pub(super) fn check_interface(
        &mut self,
        items: &[InterfaceItem],
        stage: ShaderStage,
        is_input: bool,
    ) {
        let role = if is_input { "input" } else { "output" };
        let mut located = Claims::default();
        let mut builtins = [None; BuiltinValue::ALL.len()];
        // The locations within one struct are already checked.
        let has_several_parameters = items.last().is_some_and(|last| last.parameter > 0);
        for item in items {
            if let Some(builtin) = item.io.builtin {
                if !is_builtin_of(builtin, stage, is_input) {
                    self.error(
                        item.span,
                        format!("`{builtin}` is not an {role} of a {stage} shader"),
                    );
                } else if let Some(earlier) = builtins[builtin as usize].replace(item.span) {
                    self.report(
                        Diagnostic::error(item.span, format!("`{builtin}` is used twice"))
                            .with_related(earlier, "first used here"),
                    );
                }
            } else if let Some(location) = item.io.location {
                self.check_located(item, stage, is_input);
                if has_several_parameters {
                    self.claim_location(&mut located, location, item.span);
                }
            } else if let TypeKind::Struct(_) = self.types.kind(item.ty) {
                let message = format!("an {role} struct cannot contain another struct");
                self.error_with_help(
                    item.span,
                    message,
                    "move the inner members to the outer struct",
                );
            } else if !self.has_broken_io {
                let message =
                    format!("this {role} of a {stage} shader needs `@location` or `@builtin`");
                self.error_with_help(
                    item.span,
                    message,
                    "write the attribute before it, as in `@location(0)`",
                );
            }
        }
    }

    fn check_located(&mut self, item: &InterfaceItem, stage: ShaderStage, is_input: bool) {
        let is_interpolated =
            stage == if is_input { ShaderStage::Fragment } else { ShaderStage::Vertex };
        let is_integer = matches!(item.ty.component(), Some(scalar) if scalar.is_integer());
        if stage == ShaderStage::Compute {
            self.error_with_help(
                item.span,
                "a compute shader has no locations".to_owned(),
                "pass data in a buffer",
            );
        } else if item.io.blend_src.is_some() && (is_input || stage != ShaderStage::Fragment) {
            self.error(
                item.span,
                "only the output of a fragment shader can have `@blend_src`".to_owned(),
            );
        } else if is_interpolated
            && is_integer
            && item.io.interpolation != Some(Interpolation::Flat)
        {
            let error = Diagnostic::error(
                item.span,
                "an integer cannot be interpolated between the stages",
            )
            .with_help("add `@interpolate(flat)`");
            // A struct is often the output of one stage and the input of the next.
            if !self.diagnostics.contains(&error) {
                self.report(error);
            }
        }
    }
}

fn is_builtin_of(builtin: BuiltinValue, stage: ShaderStage, is_input: bool) -> bool {
    use {BuiltinValue::*, ShaderStage::*};
    match builtin {
        VertexIndex | InstanceIndex | DrawIndex | BaseVertex | BaseInstance => {
            stage == Vertex && is_input
        }
        ClipDistances | PointSize => stage == Vertex && !is_input,
        Position | Layer | ViewportIndex => stage == if is_input { Fragment } else { Vertex },
        FrontFacing | PrimitiveIndex | SampleIndex | PointCoord | SamplePosition => {
            stage == Fragment && is_input
        }
        FragDepth => stage == Fragment && !is_input,
        SampleMask => stage == Fragment,
        ViewIndex => stage != Compute && is_input,
        SubgroupInvocationId | SubgroupSize => stage != Vertex && is_input,
        LocalInvocationId
        | LocalInvocationIndex
        | GlobalInvocationId
        | GlobalInvocationIndex
        | WorkgroupId
        | WorkgroupIndex
        | NumWorkgroups
        | SubgroupId
        | NumSubgroups => stage == Compute && is_input,
    }
}
