//! The declaration of an entry point: its stage's attributes, inputs and outputs (§entry-points).

use super::Checker;
use super::fold::fault_at;
use super::model::{EntryPoint, FunctionId, Reach, Stage};
use crate::eval::Value;
use crate::lang::{BuiltinValue, Extension, ShaderStage};
use crate::limits;
use crate::syntax::ast::{AttributeName, Decl, FunctionDecl, Ident, Tree};
use crate::types::{Fallible, Fault, TypeId};

pub fn check_workgroup_size(size: i64) -> Fallible<()> {
    if size > 0 {
        Ok(())
    } else {
        Err(Fault::new(format!("a workgroup size must be at least 1, but this is {size}")))
    }
}

pub fn check_subgroup_size(size: i64) -> Fallible<()> {
    if size > 0 && size.count_ones() == 1 {
        Ok(())
    } else {
        Err(Fault::new(format!("a subgroup size must be a power of two, but this is {size}")))
    }
}

impl Checker<'_> {
    pub(super) fn entry_point(
        &mut self,
        function: FunctionId,
        decl: &Decl,
        syntax: &FunctionDecl,
        stage: ShaderStage,
        result: TypeId,
    ) {
        if self.entry_points.len() == limits::ENTRY_POINTS {
            let message = format!(
                "the shader has more entry points than the limit of {}",
                limits::ENTRY_POINTS
            );
            return self.error_with_help(decl.name.span, message, "split it into several files");
        }
        let (inputs, outputs) = (Vec::new(), Vec::new());
        let mut entry = EntryPoint {
            function,
            stage,
            workgroup_size: [None; 3],
            subgroup_size: None,
            early_depth_test: None,
            inputs,
            outputs,
            reach: Reach::default(),
        };
        if stage == ShaderStage::Compute {
            entry.workgroup_size = self.workgroup_size(decl);
            entry.subgroup_size = self.subgroup_size(decl);
        }
        for position in 0..syntax.parameters.len() {
            let field = &self.ast.fields[syntax.parameters.at(position)];
            let ty = self.locals[syntax.locals.at(position).index()].ty;
            self.flatten(field.name, field.attributes, ty, position as u32, &mut entry.inputs);
        }
        if !entry.inputs.is_empty() {
            self.check_interface(&entry.inputs, stage, true);
        }
        let errors = self.errors;
        if let Some(tree) = syntax.result {
            let name = Ident { symbol: decl.name.symbol, span: self.span(tree.root) };
            self.flatten(name, syntax.result_attributes, result, 0, &mut entry.outputs);
            self.check_interface(&entry.outputs, stage, false);
        }
        if stage == ShaderStage::Fragment {
            entry.early_depth_test = self.early_depth_test(decl, &entry.outputs);
        }
        let has_position =
            entry.outputs.iter().any(|output| output.io.builtin == Some(BuiltinValue::Position));
        if stage == ShaderStage::Vertex
            && !has_position
            && result != TypeId::ERROR
            && self.errors == errors
        {
            let message = format!(
                "the vertex shader `{}` must output `@builtin(position)`",
                self.text(decl.name.span)
            );
            self.error_with_help(
                decl.name.span,
                message,
                "return `@builtin(position) vec4f`, or a struct with such a member",
            );
        }
        // Only a call of an entry point, which is an error, can bring one out of the source's order.
        self.entry_points.push(entry);
    }

    fn workgroup_size(&mut self, decl: &Decl) -> [Option<Tree>; 3] {
        let mut sizes = [None; 3];
        let Some(attribute) = self.attribute(decl.attributes, AttributeName::WorkgroupSize) else {
            let message = format!(
                "the compute shader `{}` needs `@workgroup_size`",
                self.text(decl.name.span)
            );
            self.error_with_help(
                decl.name.span,
                message,
                "add it after `@compute`, as in `@workgroup_size(64)`",
            );
            return sizes;
        };
        let trees = &self.ast.trees[attribute.arguments];
        let Some(ty) = self.common_integer_type(trees[0], &trees[1..], "a workgroup size") else {
            return sizes;
        };
        for (size, &tree) in sizes.iter_mut().zip(trees) {
            if self.expect_value(tree.root, ty)
                && self.check_size(tree, "a workgroup size", check_workgroup_size)
            {
                *size = Some(tree);
            }
        }
        sizes
    }

    fn subgroup_size(&mut self, decl: &Decl) -> Option<Tree> {
        const WHAT: &str = "a subgroup size";
        let attribute = self.attribute(decl.attributes, AttributeName::SubgroupSize)?;
        self.require(Extension::SubgroupSizeControl, attribute.span);
        let tree = self.ast.trees[attribute.arguments.at(0)];
        self.tree(tree);
        (self.expect_integer(tree.root, WHAT) && self.check_size(tree, WHAT, check_subgroup_size))
            .then_some(tree)
    }

    /// Applies `check` now if the size is constant. Pipeline creation applies it to the others.
    fn check_size(&mut self, size: Tree, what: &str, check: fn(i64) -> Fallible<()>) -> bool {
        let errors = self.errors;
        if self.require_stage(size.root, Stage::Override, what)
            && let Some(constant) = self.exprs[size.root.index()].constant
            && let Value::Int(value) = self.constants[constant].value
            && let Err(fault) = check(value)
        {
            self.report(fault_at(self.span(size.root), &fault));
        }
        self.errors == errors
    }
}
