//! Turns the description of a shader as written into that of its transformed interface.

use super::Builder;
use crate::reflect::{
    Access, Binding, BindingCount, Declaration, Immediate, Io, Member, Origin, Resource, Scalar,
    Stage, Struct, Type,
};
use crate::sema::model::{EntryPoint, GlobalId};
use crate::transform::plan::{Plan, Supply};
use crate::transform::{BindingPoint, HostData};

impl Builder<'_> {
    /// `entries` are the entry points that the reflection describes.
    pub(super) fn apply_plan(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        self.place_own_bindings(plan, entries);
        for (index, buffer) in plan.transforms.pull_vertices.iter().enumerate() {
            let words = Type::Array {
                element: Box::new(Type::Scalar(Scalar::U32)),
                count: None,
                stride: 4,
            };
            let name = format!("vertex_buffer_{index}");
            let declaration = added(&name, "A vertex buffer that the shader reads itself.");
            let resource = Resource::Storage { ty: words, access: Access::Read };
            self.add_binding(declaration, buffer.point, resource, entries, &|it| {
                plan.pulls_from(it, index)
            });
        }
        for entry_point in &mut self.reflection.entry_points {
            if entry_point.stage == Stage::Vertex && !plan.transforms.pull_vertices.is_empty() {
                entry_point.inputs.retain(|input| matches!(input.io, Io::Builtin(_)));
            }
        }
        for supply in Supply::ALL {
            if let Some(HostData::Uniform(point)) = plan.source(supply) {
                let (name, type_name, docs) = match supply {
                    Supply::FirstIndex => {
                        ("first_index", "FirstIndex", "Where a draw's indices start.")
                    }
                    Supply::DepthRange => {
                        ("depth_range", "DepthRange", "The range of `frag_depth`.")
                    }
                };
                let ty =
                    self.add_struct_of(added(type_name, docs), supplied_members(supply, 0).into());
                let is_user = |entry: &EntryPoint| plan.source_for(entry, supply).is_some();
                self.add_binding(
                    added(name, docs),
                    point,
                    Resource::Uniform(ty),
                    entries,
                    &is_user,
                );
            }
        }
        self.extend_immediates(plan, entries);
        self.add_lengths(plan, entries);
    }

    /// A combined image sampler is described as its texture and then its sampler, at one point.
    fn place_own_bindings(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        let declared = std::mem::take(&mut self.reflection.bindings);
        let mut globals = vec![GlobalId::new(0); declared.len()];
        for (index, global) in self.model.globals.iter().enumerate() {
            if let (Some(position), Some(_)) = (self.global_positions[index], global.binding) {
                globals[position] = GlobalId::new(index);
            }
        }
        let mut positions = vec![0..0; plan.slots.len()];
        for index in globals.iter().flat_map(|&global| plan.slots_of(global)) {
            let (slot, start) = (plan.slots[index], self.reflection.bindings.len());
            for (global, external) in [(Some(slot.global), slot.parts), (slot.sampler, None)] {
                let Some(position) = global.and_then(|id| self.global_positions[id.index()]) else {
                    continue;
                };
                let (BindingPoint { group, binding }, is_combined) =
                    (slot.point, slot.sampler.is_some());
                let own = declared[position].clone();
                self.reflection.bindings.push(Binding {
                    group,
                    binding,
                    is_combined,
                    external,
                    ..own
                });
            }
            positions[index] = start..self.reflection.bindings.len();
        }
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            described.bindings.clear();
            for index in plan.slots_used(entry) {
                described.bindings.extend(positions[index].clone());
            }
            described.bindings.sort_unstable();
            for sampling in &mut described.samplings {
                let (texture, sampler) = (globals[sampling.texture], globals[sampling.sampler]);
                let slot = plan.slot_for(texture, Some(sampler));
                sampling.texture = positions[slot].start;
                sampling.sampler = match plan.slots[slot].sampler {
                    Some(_) => sampling.texture + 1,
                    None => positions[plan.slot_for(sampler, None)].start,
                };
            }
        }
    }

    /// Adds a binding if any entry point uses it.
    fn add_binding(
        &mut self,
        declaration: Declaration,
        BindingPoint { group, binding }: BindingPoint,
        resource: Resource,
        entries: &[&EntryPoint],
        is_user: &dyn Fn(&EntryPoint) -> bool,
    ) {
        let (position, mut is_used) = (self.reflection.bindings.len(), false);
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            if is_user(entry) {
                described.bindings.push(position);
                is_used = true;
            }
        }
        if is_used {
            let (count, is_combined, external) = (BindingCount::Single, false, None);
            let added =
                Binding { declaration, group, binding, resource, count, is_combined, external };
            self.reflection.bindings.push(added);
        }
    }

    /// Each `var<immediate>` becomes a struct of itself and the host's values. An entry point that
    /// needs only those takes the first, so that the stages of a pipeline agree.
    fn extend_immediates(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        let supplies = plan.immediate_supplies();
        if supplies.is_empty() {
            return;
        }
        let mut supplied = Vec::new();
        for (index, &supply) in (0..).zip(&supplies) {
            supplied
                .extend(supplied_members(supply, plan.immediates_offset.saturating_add(index * 8)));
        }
        let docs = "The shader's immediate data, with the values that its transforms read.";
        let mut declared: Vec<_> = self.reflection.immediates.drain(..).map(Some).collect();
        declared.resize(declared.len().max(1), None);
        for own in declared {
            let (mut type_name, mut declaration) =
                (added("Immediates", docs), added("immediates", docs));
            let mut members = supplied.clone();
            if let Some(Immediate { declaration: name, ty }) = own {
                type_name.origin = name.origin.clone();
                declaration = name.clone();
                members.insert(
                    0,
                    Member {
                        declaration: name,
                        ty,
                        offset: 0,
                        size: plan.immediates_offset,
                        io: None,
                    },
                );
            }
            let ty = self.add_struct_of(type_name, members);
            self.reflection.immediates.push(Immediate { declaration, ty });
        }
        let feature = crate::reflect::Feature::Immediates;
        for (described, entry) in self.reflection.entry_points.iter_mut().zip(entries) {
            if described.immediate.is_none()
                && supplies.iter().any(|&it| plan.source_for(entry, it).is_some())
            {
                described.immediate = Some(0);
                described.features.push(feature);
            }
        }
        if !self.reflection.features.contains(&feature) {
            self.reflection.features.push(feature);
        }
    }

    fn add_lengths(&mut self, plan: &Plan, entries: &[&EntryPoint]) {
        let Some(lengths) = plan.transforms.array_lengths.filter(|_| !plan.lengths.is_empty())
        else {
            return;
        };
        let mut members = vec![word("", Scalar::U32, 0); plan.lengths.len()];
        for &(buffer, position) in &plan.lengths {
            let name = self.model.decl_name(self.model.globals[buffer].decl);
            members[position as usize] = word(name, Scalar::U32, position * 4);
        }
        let docs = "The length of each runtime-sized storage buffer.";
        let ty = self.add_struct_of(added("ArrayLengths", docs), members);
        let is_user = |entry: &EntryPoint| plan.lengths_used(entry).is_some();
        self.add_binding(
            added("array_lengths", docs),
            lengths.point,
            Resource::Uniform(ty),
            entries,
            &is_user,
        );
    }

    fn add_struct_of(&mut self, declaration: Declaration, members: Vec<Member>) -> Type {
        let structs = &mut self.reflection.structs;
        let (align, last) = (members[0].ty.align(structs).max(4), &members[members.len() - 1]);
        let size = last.offset.saturating_add(3 + align) & !(align - 1);
        structs.push(Struct {
            declaration,
            members,
            size,
            align,
            is_host_shareable: true,
            is_runtime_sized: false,
        });
        Type::Struct(structs.len() - 1)
    }
}

/// The declaration of something that no file has. Its name stands in for the file, to tell it from others.
fn added(name: &str, docs: &str) -> Declaration {
    let origin = Origin { file: format!("<{name}>").into(), start: 0, end: 0 };
    Declaration { name: name.to_owned(), docs: docs.to_owned(), origin }
}

fn word(name: &str, scalar: Scalar, offset: u32) -> Member {
    Member { declaration: added(name, ""), ty: Type::Scalar(scalar), offset, size: 4, io: None }
}

fn supplied_members(supply: Supply, offset: u32) -> [Member; 2] {
    let (first, second, scalar) = match supply {
        Supply::FirstIndex => ("first_vertex", "first_instance", Scalar::U32),
        Supply::DepthRange => ("min_depth", "max_depth", Scalar::F32),
    };
    [word(first, scalar, offset), word(second, scalar, offset.saturating_add(4))]
}
