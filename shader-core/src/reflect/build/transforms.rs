//! Turns the description of a shader as written into that of its transformed interface.

use super::Builder;
use crate::base::sort_by_key;
use crate::pipeline::plan::{Added, Plan, Supply};
use crate::reflect::{
    Access, Binding, BindingCount, Declaration, Feature, Immediate, Io, Member, Origin, Resource,
    Scalar, Stage, Struct, Type,
};
use crate::sema::model::{EntryPoint, GlobalId};
use crate::transform::BindingPoint;

const IMMEDIATES: &str = "The shader's immediate data, with the values that its transforms read.";

impl Builder<'_> {
    /// `entries` are the entry points that the reflection describes.
    pub(super) fn apply_plan(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        self.place_own_bindings(plan, entries);
        for &(added, point) in &plan.added {
            self.add_buffer(plan, entries, added, point);
        }
        if !plan.immediates.is_empty() {
            self.extend_immediates(plan, entries);
        }
        for entry_point in &mut self.reflection.entry_points {
            if entry_point.stage == Stage::Vertex && !plan.transforms.pull_vertices.is_empty() {
                entry_point.inputs.retain(|input| matches!(input.io, Io::Builtin(_)));
            }
        }
    }

    /// A combined image sampler is described as its texture and then its sampler, at one point.
    fn place_own_bindings(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        let declared = std::mem::take(&mut self.reflection.bindings);
        let mut globals = vec![0; declared.len()];
        for slot in &plan.slots {
            for half in [slot.global, slot.sampler.unwrap_or(slot.global)] {
                if let Some(position) = self.global_positions[half.index()] {
                    globals[position] = half.index() + 1;
                }
            }
        }
        let mut positions = vec![0; plan.slots.len()];
        for &global in globals.iter().filter(|&&global| global != 0) {
            for index in plan.slots_of(GlobalId::new(global - 1)) {
                let slot = plan.slots[index];
                positions[index] = self.reflection.bindings.len();
                for &(half, external) in &[(Some(slot.global), slot.parts), (slot.sampler, None)] {
                    if let Some(position) = half.and_then(|id| self.global_positions[id.index()]) {
                        let mut binding = declared[position].clone();
                        (binding.group, binding.binding) = (slot.point.group, slot.point.binding);
                        (binding.is_combined, binding.external) =
                            (slot.sampler.is_some(), external);
                        self.reflection.bindings.push(binding);
                    }
                }
            }
        }
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            described.bindings.clear();
            for &index in &plan.slots_used(entry) {
                described.bindings.push(positions[index]);
                if plan.slots[index].sampler.is_some() {
                    described.bindings.push(positions[index] + 1);
                }
            }
            sort_by_key(&mut described.bindings, &|&position| (0, position as u64));
            for sampling in &mut described.samplings {
                let sampler = GlobalId::new(globals[sampling.sampler] - 1);
                let slot =
                    plan.slot_for(GlobalId::new(globals[sampling.texture] - 1), Some(sampler));
                sampling.texture = positions[slot];
                sampling.sampler = match plan.slots[slot].sampler {
                    Some(_) => sampling.texture + 1,
                    None => positions[plan.slots_of(sampler).start],
                };
            }
        }
    }

    /// Describes a buffer that a transform adds, if any entry point uses it.
    fn add_buffer(
        &mut self,
        plan: &Plan,
        entries: &[&EntryPoint],
        added: Added,
        point: BindingPoint,
    ) {
        let (position, mut is_used) = (self.reflection.bindings.len(), false);
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            if plan.needs(self.model, entry, added) {
                described.bindings.push(position);
                is_used = true;
            }
        }
        if is_used {
            let (declaration, resource) = self.added_resource(plan, added);
            self.reflection.bindings.push(Binding {
                declaration,
                group: point.group,
                binding: point.binding,
                resource,
                count: BindingCount::Single,
                is_combined: false,
                external: None,
            });
        }
    }

    fn added_resource(&mut self, plan: &Plan, added: Added) -> (Declaration, Resource) {
        let mut members = Vec::new();
        let (name, type_name, docs) = match added {
            Added::VertexBuffer(index) => {
                let docs = "A vertex buffer that the shader reads itself.";
                let element = Box::new(Type::Scalar(Scalar::U32));
                let ty = Type::Array { element, count: None, stride: 4 };
                let resource = Resource::Storage { ty, access: Access::Read };
                return (undeclared(&format!("vertex_buffer_{index}"), docs), resource);
            }
            Added::Supply(Supply::FirstIndex) => {
                ("first_index", "FirstIndex", "Where a draw's indices start.")
            }
            Added::Supply(Supply::DepthRange) => {
                ("depth_range", "DepthRange", "The range of `frag_depth`.")
            }
            Added::Lengths => (
                "array_lengths",
                "ArrayLengths",
                "The length of each runtime-sized storage buffer.",
            ),
        };
        if let Added::Supply(supply) = added {
            push_supply(&mut members, supply);
        } else {
            for &(_, buffer) in &plan.lengths.0 {
                let name = self.model.decl_name(self.model.globals[buffer as usize].decl);
                push_word(&mut members, name, Scalar::U32);
            }
        }
        let ty = self.add_struct_of(undeclared(type_name, docs), members);
        (undeclared(name, docs), Resource::Uniform(ty))
    }

    /// Each `var<immediate>` becomes a struct of itself and the host's values. An entry point that
    /// needs only those takes the first, so that the stages of a pipeline agree.
    fn extend_immediates(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        let declared = std::mem::take(&mut self.reflection.immediates);
        for index in 0..declared.len().max(1) {
            let (mut type_name, mut members) = (undeclared("Immediates", IMMEDIATES), Vec::new());
            let mut declaration = undeclared("immediates", IMMEDIATES);
            if let Some(own) = declared.get(index) {
                (declaration, type_name.origin) =
                    (own.declaration.clone(), own.declaration.origin.clone());
                let (ty, size) = (own.ty.clone(), plan.immediates_offset);
                members.push(Member {
                    declaration: declaration.clone(),
                    ty,
                    offset: 0,
                    size,
                    io: None,
                });
            }
            for &supply in &plan.immediates {
                push_supply(&mut members, supply);
            }
            let ty = self.add_struct_of(type_name, members);
            self.reflection.immediates.push(Immediate { declaration, ty });
        }
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            if described.immediate.is_none() && plan.needs_immediates(self.model, entry) {
                described.immediate = Some(0);
                described.features.push(Feature::Immediates);
            }
        }
        if !self.reflection.features.contains(&Feature::Immediates) {
            self.reflection.features.push(Feature::Immediates);
        }
    }

    fn add_struct_of(&mut self, declaration: Declaration, members: Vec<Member>) -> Type {
        let structs = &mut self.reflection.structs;
        let align = members[0].ty.align(structs).max(4);
        let size = end_of(&members).saturating_add(align - 1) & !(align - 1);
        let (is_host_shareable, is_runtime_sized) = (true, false);
        structs.push(Struct {
            declaration,
            members,
            size,
            align,
            is_host_shareable,
            is_runtime_sized,
        });
        Type::Struct(structs.len() - 1)
    }
}

/// The declaration of something that no file has. Its name stands in for the file, to tell it from
/// others.
fn undeclared(name: &str, docs: &str) -> Declaration {
    let origin = Origin { file: format!("<{name}>").into(), start: 0, end: 0 };
    Declaration { name: name.to_owned(), docs: docs.to_owned(), origin }
}

fn end_of(members: &[Member]) -> u32 {
    members.last().map_or(0, |last| last.offset.saturating_add(last.size))
}

fn push_word(members: &mut Vec<Member>, name: &str, scalar: Scalar) {
    let (declaration, offset) = (undeclared(name, ""), end_of(members));
    members.push(Member { declaration, ty: Type::Scalar(scalar), offset, size: 4, io: None });
}

fn push_supply(members: &mut Vec<Member>, supply: Supply) {
    let (first, second, scalar) = match supply {
        Supply::FirstIndex => ("first_vertex", "first_instance", Scalar::U32),
        Supply::DepthRange => ("min_depth", "max_depth", Scalar::F32),
    };
    push_word(members, first, scalar);
    push_word(members, second, scalar);
}
