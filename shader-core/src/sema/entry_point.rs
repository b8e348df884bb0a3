//! Entry points: their attributes, inputs and outputs, and what each stage may use (§entry-points).

use super::Checker;
use super::fold::fault_at;

use super::model::{EntryPoint, FunctionId, GlobalId, InterfaceItem, Meaning, Reach, Stage};
use crate::base::{Claims, List};
use crate::eval::Value;
use crate::lang::BindingPoint;
use crate::lang::{
    AddressSpace, BuiltinValue, Extension, Interpolation, ShaderStage, Texture, TextureClass,
};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Attribute, AttributeName, Decl, FunctionDecl, Ident, Tree};
use crate::types::{Fallible, Fault, TypeId, TypeKind};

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
        self.check_interface(&entry.inputs, stage, true);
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

    /// Adds a parameter or result to `items`, or its members if it is a struct.
    fn flatten(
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

    fn check_interface(&mut self, items: &[InterfaceItem], stage: ShaderStage, is_input: bool) {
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

    pub(super) fn finish_entry_points(&mut self) {
        let mut entry_points = std::mem::take(&mut self.entry_points);
        for entry in &mut entry_points {
            entry.reach = self.reach(entry.function);
            self.check_stage(entry);
            self.check_resources(entry);
        }
        self.entry_points = entry_points;
    }

    fn entry_name(&self, entry: &EntryPoint) -> Span {
        self.ast.decls[self.functions[entry.function].decl].name.span
    }

    fn check_stage(&mut self, entry: &EntryPoint) {
        for &function in &entry.reach.functions {
            if let Some(span) = self.facts[function.index()].forbidden[entry.stage as usize] {
                let word = self.text(span);
                let mut error = Diagnostic::error(
                    span,
                    format!("a {} shader cannot use `{word}`", entry.stage),
                );
                error = error.with_related(self.entry_name(entry), "this entry point reaches it");
                let help = word.starts_with("textureSample").then(|| "only fragment shaders have derivatives; choose the level with `textureSampleLevel`".to_owned());
                self.report(error.with_optional_help(help));
            }
        }
    }

    fn check_resources(&mut self, entry: &EntryPoint) {
        let mut bound = Claims::default();
        let mut immediate = None;
        for &id in &entry.reach.globals {
            let global = &self.globals[id];
            let is_written = match self.types.kind(self.types.resource(global.ty)) {
                TypeKind::Texture(Texture { class: TextureClass::Storage(_, access), .. }) => {
                    access.writes()
                }
                _ => global.binding.is_some() && global.view.access.writes(),
            };
            // In GLSL, resources can share a binding.
            let (space, binding) =
                (global.view.space, global.binding.filter(|_| !self.is_translated));
            if space == AddressSpace::Workgroup && entry.stage != ShaderStage::Compute {
                self.unusable(entry, id, "`workgroup` memory");
            } else if is_written && entry.stage == ShaderStage::Vertex && !self.is_translated {
                self.unusable(entry, id, "a writable resource");
            }
            if let Some(point) = binding
                && let Some(earlier) = bound.claim(binding_key(point), id)
            {
                self.clash(
                    entry,
                    [earlier, id],
                    &format!(
                        "two resources at `@group({}) @binding({})`",
                        point.group, point.binding
                    ),
                );
            } else if space == AddressSpace::Immediate
                && let Some(earlier) = immediate.replace(id)
            {
                self.clash(entry, [earlier, id], "two `immediate` variables");
            }
        }
    }

    #[cold]
    fn unusable(&mut self, entry: &EntryPoint, id: GlobalId, what: &str) {
        if self.is_full() {
            return;
        }
        let declared = self.ast.decls[self.globals[id].decl].name.span;
        let exprs = entry
            .reach
            .functions
            .iter()
            .map(|&function| self.ast.decls[self.functions[function].decl].exprs);
        let mut nodes =
            exprs.flat_map(|list| (0..list.len()).map(move |position| list.at(position)));
        let used = nodes.find(|node| matches!(self.exprs[node.index()].meaning, Meaning::Global(found) if found == id));
        let message = format!(
            "a {} shader cannot use `{}`, which is {what}",
            entry.stage,
            self.text(declared)
        );
        let error = Diagnostic::error(used.map_or(declared, |node| self.span(node)), message)
            .with_related(declared, "declared here");
        self.report(error.with_related(self.entry_name(entry), "this entry point reaches it"));
    }

    #[cold]
    fn clash(&mut self, entry: &EntryPoint, globals: [GlobalId; 2], what: &str) {
        let mut names = globals.map(|id| self.ast.decls[self.globals[id].decl].name.span);
        if names[0].start > names[1].start {
            names.reverse();
        }
        let message =
            format!("the entry point `{}` uses {what}", self.text(self.entry_name(entry)));
        self.report(
            Diagnostic::error(names[1], message).with_related(names[0], "this is the other one"),
        );
    }
}

/// A number for each binding point, which is low for the usual ones.
fn binding_key(BindingPoint { group, binding }: BindingPoint) -> u64 {
    (u64::from(group >> 2) << 34) | (u64::from(binding) << 2) | u64::from(group & 3)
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
