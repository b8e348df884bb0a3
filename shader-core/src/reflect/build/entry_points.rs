//! Describes entry points and what they reach.

use super::features::{FeatureSet, FeatureTable};
use super::{Builder, types};
use crate::base::sort_by_key;
use crate::lang::{AddressSpace, ShaderStage};
use crate::pipeline::Samplings;
use crate::reflect::{
    Declaration, EntryPoint, Expression, IoVariable, Sampling, Stage, Value, WorkgroupVariable,
};
use crate::sema::model::{self, Global, InterfaceItem};
use crate::types::{Count, TypeKind};

impl Builder<'_> {
    pub(super) fn add_entry_points(&mut self, samplings: &Samplings) {
        let model = self.model;
        let features = FeatureTable::new(model);
        let selected = match self.pipeline {
            Some(pipeline) => pipeline.entry_points.clone(),
            None => model.entry_points.iter().collect(),
        };
        let mut all_features = features.of_module(model);
        for entry_point in selected {
            let needed = features.of_entry_point(model, entry_point);
            all_features.0 |= needed.0;
            let described = self.entry_point(entry_point, needed, samplings);
            self.reflection.entry_points.push(described);
        }
        self.reflection.features = all_features.list();
    }

    fn entry_point(
        &self,
        entry_point: &model::EntryPoint,
        features: FeatureSet,
        samplings: &Samplings,
    ) -> EntryPoint {
        let is_compute = entry_point.stage == ShaderStage::Compute;
        let mut described = EntryPoint {
            declaration: self.linked_declaration(self.model.functions[entry_point.function].decl),
            stage: match entry_point.stage {
                ShaderStage::Vertex => Stage::Vertex,
                ShaderStage::Fragment => Stage::Fragment,
                ShaderStage::Compute => Stage::Compute,
            },
            parameters: self.model.ast.fields
                [self.model.functions[entry_point.function].syntax.parameters]
                .iter()
                .map(|parameter| self.model.source.written_name(parameter.name.span).to_owned())
                .collect(),
            inputs: self.variables(entry_point, &entry_point.inputs, false),
            outputs: self.variables(entry_point, &entry_point.outputs, true),
            workgroup_size: is_compute.then(|| {
                entry_point
                    .workgroup_size
                    .map(|size| size.map_or_else(one, |size| self.expression(size)))
            }),
            subgroup_size: entry_point.subgroup_size.map(|size| self.expression(size)),
            workgroup_memory: Vec::new(),
            bindings: Vec::new(),
            overrides: Vec::new(),
            immediate: None,
            samplings: Vec::new(),
            features: features.list(),
        };
        for (texture, sampler, kind) in samplings.of(&entry_point.reach) {
            let position = |global: u32| self.global_positions[global as usize];
            if let (Some(texture), Some(sampler)) = (position(texture), position(sampler)) {
                described.samplings.push(Sampling { texture, sampler, kind });
            }
        }
        for &id in &entry_point.reach.globals {
            let (global, position) = (&self.model.globals[id], self.global_positions[id.index()]);
            match global.view.space {
                AddressSpace::Workgroup => {
                    described.workgroup_memory.push(self.workgroup_variable(global))
                }
                AddressSpace::Immediate => described.immediate = position,
                _ => described.bindings.extend(position),
            }
        }
        for &id in &entry_point.reach.overrides {
            described.overrides.extend(self.override_positions[id.index()]);
        }
        sort_by_key(&mut described.bindings, &|&position| (0, position as u64));
        sort_by_key(&mut described.overrides, &|&position| (0, position as u64));
        described
    }

    fn variables(
        &self,
        entry_point: &model::EntryPoint,
        items: &[InterfaceItem],
        is_output: bool,
    ) -> Vec<IoVariable> {
        let mut variables = Vec::with_capacity(items.len());
        for item in items {
            variables.extend(self.variable(entry_point, item, is_output));
        }
        variables
    }

    fn variable(
        &self,
        entry_point: &model::EntryPoint,
        item: &InterfaceItem,
        is_output: bool,
    ) -> Option<IoVariable> {
        let function = &self.model.functions[entry_point.function];
        let parameter = item.parameter as usize;
        let owner = if is_output {
            function.result
        } else {
            self.model.locals[function.syntax.locals.at(parameter).index()].ty
        };
        let (declaration, parent) = match (self.model.types.kind(owner), item.member) {
            (TypeKind::Struct(id), Some(member)) => {
                let parent = self.struct_positions[id.index()]?;
                (
                    self.reflection.structs[parent].members[member as usize].declaration.clone(),
                    Some(parent),
                )
            }
            _ if is_output => (
                Declaration {
                    origin: self.declaration(function.decl).origin,
                    ..Declaration::default()
                },
                None,
            ),
            _ => (self.named(item.span, item.span.start, None), None),
        };
        Some(IoVariable {
            declaration,
            ty: self.ty(item.ty)?,
            io: types::io(item.io)?,
            parameter,
            parent,
        })
    }

    fn workgroup_variable(&self, global: &Global) -> WorkgroupVariable {
        let (model, name) = (self.model, self.model.decl_name(global.decl).to_owned());
        let (stride, count) = match model.types.kind(global.ty) {
            TypeKind::Array { element, count: Count::Override(index) } => {
                (model.types.stride(element), index)
            }
            TypeKind::Buffer(Count::Override(index)) => (1, index),
            _ => {
                return WorkgroupVariable {
                    name,
                    stride: model.types[global.ty].size,
                    count: one(),
                };
            }
        };
        WorkgroupVariable {
            name,
            stride,
            count: self.expression(model.override_sizes[count as usize].expr),
        }
    }
}

fn one() -> Expression {
    Expression { text: "1".to_owned(), value: Some(Value::Int(1)) }
}
