//! The module as a whole, and the function of each entry point.

use super::Lowerer;
use crate::lang::{Scalar, ShaderStage};
use crate::options::SpirvVersion;
use crate::sema::model::EntryPoint;
use crate::source::Diagnostic;
use crate::spirv::{Id, built_in, decoration, execution_mode, execution_model, op};
use crate::types::TypeId;
use std::ops::Range;

/// An entry point whose function has been written.
struct Lowered<'a> {
    entry: &'a EntryPoint,
    function: Id,
    /// Its inputs and outputs, among those of all entry points.
    variables: Range<usize>,
    workgroup_size: [Id; 3],
}

impl<'a> Lowerer<'a> {
    pub(super) fn module(&mut self) {
        let entry_points = &self.pipeline.entry_points;
        if entry_points.is_empty() {
            let help = "mark a function `@compute`, `@vertex` or `@fragment`";
            let message = "there is no entry point, and a SPIR-V module for Vulkan needs one";
            return self.fail(Diagnostic::error(self.span, message).with_help(help));
        }
        if self.options.debug_lines {
            self.embed_sources();
        }
        let mut lowered = Vec::with_capacity(entry_points.len());
        for entry in entry_points {
            if self.has_failed() {
                return;
            }
            for &global in &entry.reach.globals {
                if self.globals[global.index()] == 0 {
                    self.declare_global(global);
                }
            }
            let first_variable = self.interface.variables.len();
            let function = self.entry_function(entry);
            self.lower_pending_functions();
            let variables = first_variable..self.interface.variables.len();
            lowered.push(Lowered {
                entry,
                function,
                variables,
                workgroup_size: self.workgroup_size,
            });
        }
        self.mark_coherent_resources();
        self.declare_workgroup_sizes(&lowered);
        for entry in lowered {
            self.declare_entry_point(entry);
        }
    }

    /// An entry point cannot be called, so its body goes between its inputs and outputs unwrapped.
    fn entry_function(&mut self, entry: &'a EntryPoint) -> Id {
        let source = &self.model.functions[entry.function];
        if entry.stage == ShaderStage::Compute {
            for axis in 0..3 {
                self.workgroup_size[axis] = match entry.workgroup_size[axis] {
                    Some(tree) => self.size_constant(tree),
                    None => self.uint(1),
                };
            }
        }
        let (function, void, places) = (self.b.id(), self.ty(TypeId::VOID), self.places.len());
        let (_, outer) = self.b.begin_function(function, &[void]);
        self.entry = Some(entry);

        self.enter_function(entry.function, function);

        self.begin_interface(entry, function);
        self.initialize_overrides(entry);
        self.initialize_private_variables(entry);
        if entry.stage == ShaderStage::Compute && self.options.safety.zero_workgroup_memory {
            self.zero_workgroup_memory(entry);
        }
        self.function_body(source);
        self.entry = None;
        self.b.end_function(outer);
        self.places.truncate(places);
        function
    }

    /// A size that can be specialised is the `WorkgroupSize` built-in, which holds for the whole module.
    fn declare_workgroup_sizes(&mut self, lowered: &[Lowered]) {
        let mut specialized: Option<&Lowered> = None;
        for each in lowered.iter().filter(|each| each.entry.stage == ShaderStage::Compute) {
            let mut literals = [1; 3];
            for (literal, size) in literals.iter_mut().zip(each.workgroup_size) {
                if let Some(size) = self.known_value(size) {
                    *literal = size;
                } else {
                    specialized.get_or_insert(each);
                }
            }
            let [x, y, z] = literals;
            if x.checked_mul(y).and_then(|area| area.checked_mul(z)).is_none() {
                let message =
                    format!("this workgroup has more invocations than the limit of {}", u32::MAX);
                return self.fail(Diagnostic::error(self.model.entry_span(each.entry), message));
            }
            self.b.execution_mode(each.function, execution_mode::LocalSize, &literals);
        }
        let Some(first) = specialized else { return };
        for other in lowered {
            if other.entry.stage == ShaderStage::Compute
                && other.workgroup_size != first.workgroup_size
            {
                return self.fail(self.size_clash(first.entry, other.entry));
            }
        }
        let ty = self.ty(TypeId::vector(Scalar::U32, 3));
        let size = self.b.distinct_constant(op::SpecConstantComposite, ty, &first.workgroup_size);
        self.b.decorate(size, decoration::BuiltIn, &[built_in::WorkgroupSize]);
    }

    fn size_clash(&self, specialized: &EntryPoint, other: &EntryPoint) -> Diagnostic {
        let (specialized, other) =
            (self.model.entry_span(specialized), self.model.entry_span(other));
        let message = format!(
            "`{}` and `{}` cannot share a SPIR-V module until the workgroup size of `{0}` has a value",
            self.model.text(specialized),
            self.model.text(other),
        );
        Diagnostic::error(specialized, message)
            .with_related(other, "this has a different size")
            .with_note("a size that depends on overrides applies to every entry point of a module")
            .with_help("give a value to its overrides, or choose an entry point")
    }

    fn declare_entry_point(&mut self, lowered: Lowered) {
        let Lowered { entry, function, variables: own, .. } = lowered;
        let mut variables = Vec::new();
        // From SPIR-V 1.4 an entry point lists every global that it may use, each once.
        if self.b.version >= SpirvVersion::V1_4 {
            variables.extend_from_slice(&self.interface.variables[own.clone()]);
            for &global in &entry.reach.globals {
                if !self.is_absorbed(global) {
                    variables.push(self.global_variable(global));
                }
            }
            self.list_added_variables(entry, &mut variables);
            variables.extend_from_slice(&self.internal_variables);
        }
        let model = match entry.stage {
            ShaderStage::Vertex => execution_model::Vertex,
            ShaderStage::Fragment => execution_model::Fragment,
            ShaderStage::Compute => execution_model::GLCompute,
        };
        let name = self.model.text(self.model.entry_span(entry));
        let listed = if variables.is_empty() { &self.interface.variables[own] } else { &variables };
        self.b.entry_point(model, function, name, listed);
    }
}
