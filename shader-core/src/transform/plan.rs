//! Where everything is bound once the transforms are applied. Reflection and lowering both follow it.
//!
//! A plan is for the whole module, so that it is the same whichever entry points are compiled.

use super::{BindingPoint, HostData, Transforms};
use crate::lang::{AddressSpace, BuiltinValue, ShaderStage, Texture, TextureClass};
use crate::reflect::Samplings;
use crate::sema::Model;
use crate::sema::model::{EntryPoint, Global, GlobalId, InterfaceItem};
use crate::types::{Properties, TypeKind};
use std::ops::Range;

pub struct Plan {
    pub transforms: Transforms,
    /// Those of the shader's own resources, by ascending `GlobalId`.
    pub slots: Vec<Slot>,
    /// The buffers whose lengths the host supplies, by ascending `GlobalId`, each with its position in
    /// the uniform.
    pub lengths: Vec<(GlobalId, u32)>,
    /// Where the host's values start in the immediate data.
    pub immediates_offset: u32,
    samplings: Option<Samplings>,
}

/// A binding of one of the shader's own resources. A texture has one for each sampler that it is
/// combined with, and such a sampler has none.
#[derive(Clone, Copy)]
pub struct Slot {
    pub global: GlobalId,
    pub sampler: Option<GlobalId>,
    pub point: BindingPoint,
    /// The other planes and the parameters of an external texture.
    pub parts: Option<[BindingPoint; 3]>,
}

/// Values that the host supplies to a transform.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    FirstIndex,
    DepthRange,
}

impl Supply {
    pub const ALL: [Supply; 2] = [Supply::FirstIndex, Supply::DepthRange];
}

impl Plan {
    /// There is no plan when every resource is bound just as it is declared.
    pub fn new(model: &Model, transforms: &Transforms) -> Option<Plan> {
        let mut is_needed = !transforms.names().is_empty();
        for global in &model.globals {
            is_needed |= global.combined || is_external(model, global);
        }
        if !is_needed {
            return None;
        }
        let mut plan = Plan {
            transforms: transforms.clone(),
            slots: Vec::new(),
            lengths: Vec::new(),
            immediates_offset: 0,
            samplings: transforms.combine_samplers.then(|| Samplings::new(model)),
        };
        plan.add_globals(model);
        plan.number_slots(model);
        Some(plan)
    }

    fn add_globals(&mut self, model: &Model) {
        let pairs = self.pairs(model);
        let mut runtime_sized = Vec::new();
        for (index, global) in model.globals.iter().enumerate() {
            let (id, ty) = (GlobalId::new(index), model.types[global.ty]);
            if global.view.space == AddressSpace::Immediate {
                let end = ty.size.saturating_add(3) & !3;
                self.immediates_offset = self.immediates_offset.max(end);
            }
            let Some(declared) = global.binding else { continue };
            if self.transforms.array_lengths.is_some()
                && ty.properties.has(Properties::RUNTIME_SIZED)
                && model.types.resource(global.ty) == global.ty
            {
                runtime_sized.push((global.decl.raw, id.raw));
            }
            let is_sampler = matches!(ty.kind, TypeKind::Sampler { .. });
            if global.combined || (is_sampler && self.transforms.combine_samplers) {
                continue;
            }
            let slot =
                Slot { global: id, sampler: None, point: self.remapped(declared), parts: None };
            let own = &pairs[pairs.partition_point(|pair| pair.0 < id.raw)..];
            let own = &own[..own.partition_point(|pair| pair.0 == id.raw)];
            for &(_, sampler) in own {
                self.slots.push(Slot { sampler: Some(GlobalId::new(sampler as usize)), ..slot });
            }
            if own.is_empty() {
                self.slots.push(slot);
            }
        }
        let declared = sorted(runtime_sized.clone());
        for buffer in runtime_sized {
            let position = declared.partition_point(|other| *other < buffer);
            self.lengths.push((GlobalId::new(buffer.1 as usize), position as u32));
        }
    }

    /// Each texture with each sampler that it is combined with, as raw ids.
    fn pairs(&self, model: &Model) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for entry in &model.entry_points {
            pairs.extend(self.pairs_of(entry));
        }
        // A translator declares the two halves of a combined sampler at one point.
        for (sampler, half) in (0..).zip(&model.globals).filter(|(_, global)| global.combined) {
            let is_other_half =
                |global: &Global| !global.combined && global.binding == half.binding;
            pairs.extend(
                model.globals.iter().position(is_other_half).map(|it| (it as u32, sampler)),
            );
        }
        sorted(pairs)
    }

    fn pairs_of(&self, entry: &EntryPoint) -> Vec<(u32, u32)> {
        self.samplings.as_ref().map_or(Vec::new(), |all| sorted(all.pairs_of(&entry.reach)))
    }

    fn remapped(&self, point: BindingPoint) -> BindingPoint {
        let Transforms { remap, remap_groups, .. } = &self.transforms;
        if let Some(&(_, target)) = remap.iter().rfind(|(from, _)| *from == point) {
            return target;
        }
        let moved = remap_groups.iter().rfind(|(from, _)| *from == point.group);
        BindingPoint { group: moved.map_or(point.group, |&(_, group)| group), ..point }
    }

    /// Finds points for a texture's further samplers, and for the parts of external textures.
    fn number_slots(&mut self, model: &Model) {
        let mut numbers = Numbers::new(self);
        let order = (0..).zip(&self.slots).map(|(index, slot)| (slot.point.binding, index));
        let further: Vec<bool> = (0..self.slots.len())
            .map(|i| i > 0 && self.slots[i - 1].global == self.slots[i].global)
            .collect();
        for (_, index) in sorted(order.collect()) {
            let (slot, is_further) = (&mut self.slots[index as usize], further[index as usize]);
            let (global, group) = (&model.globals[slot.global], slot.point.group);
            if is_further {
                slot.point = numbers.next(group);
            }
            if is_external(model, global) {
                let mut placed = self.transforms.external_textures.iter();
                slot.parts =
                    Some(match placed.rfind(|(point, _)| Some(*point) == global.binding) {
                        Some(&(_, parts)) if !is_further => parts,
                        _ => [(); 3].map(|()| numbers.next(group)),
                    });
            }
        }
    }

    /// The positions of a global's slots. The first also serves uses that have no sampler.
    pub fn slots_of(&self, global: GlobalId) -> Range<usize> {
        let start = self.slots.partition_point(|slot| slot.global < global);
        start..self.slots.partition_point(|slot| slot.global <= global)
    }

    /// The slot that serves a texture with a sampler.
    pub fn slot_for(&self, texture: GlobalId, sampler: Option<GlobalId>) -> usize {
        let own = self.slots_of(texture);
        let found = self.slots[own.clone()].binary_search_by_key(&sampler, |slot| slot.sampler);
        own.start + found.unwrap_or(0)
    }

    /// The positions of the slots that an entry point uses.
    pub fn slots_used(&self, entry: &EntryPoint) -> Vec<usize> {
        let pairs = self.pairs_of(entry);
        let mut used = Vec::new();
        for &global in &entry.reach.globals {
            let own = self.slots_of(global);
            for index in own.clone() {
                let pair = self.slots[index].sampler.map(|sampler| (global.raw, sampler.raw));
                if index == own.start || pair.is_some_and(|pair| pairs.binary_search(&pair).is_ok())
                {
                    used.push(index);
                }
            }
        }
        used
    }

    /// The position of a buffer's length in the uniform.
    pub fn length_position(&self, buffer: GlobalId) -> Option<u32> {
        let found = self.lengths.binary_search_by_key(&buffer, |length| length.0);
        found.ok().map(|index| self.lengths[index].1)
    }

    /// Where the lengths are bound, if an entry point has a buffer that needs one.
    pub fn lengths_used(&self, entry: &EntryPoint) -> Option<BindingPoint> {
        let is_used = entry.reach.globals.iter().any(|&id| self.length_position(id).is_some());
        self.transforms.array_lengths.filter(|_| is_used).map(|lengths| lengths.point)
    }

    /// The vertex buffer that feeds an input, and the position of the attribute in it.
    pub fn attribute(&self, input: &InterfaceItem) -> Option<(usize, usize)> {
        self.transforms.pull_vertices.iter().enumerate().find_map(|(index, buffer)| {
            let mut locations = buffer.attributes.iter().map(|attribute| Some(attribute.location));
            Some((index, locations.position(|location| location == input.io.location)?))
        })
    }

    /// Whether an entry point reads the vertex buffer at this position.
    pub fn pulls_from(&self, entry: &EntryPoint, buffer: usize) -> bool {
        let is_fed = |input| self.attribute(input).is_some_and(|(index, _)| index == buffer);
        entry.stage == ShaderStage::Vertex && entry.inputs.iter().any(is_fed)
    }

    pub fn source(&self, supply: Supply) -> Option<HostData> {
        match supply {
            Supply::FirstIndex => self.transforms.first_index_offset,
            Supply::DepthRange => self.transforms.clamp_frag_depth,
        }
    }

    /// Where an entry point gets these values, if it needs them.
    pub fn source_for(&self, entry: &EntryPoint, supply: Supply) -> Option<HostData> {
        use BuiltinValue::{FragDepth, InstanceIndex, VertexIndex};
        let is_needed = match supply {
            Supply::FirstIndex => entry.inputs.iter().any(|input| {
                matches!(input.io.builtin, Some(VertexIndex | InstanceIndex))
                    || (entry.stage == ShaderStage::Vertex && self.attribute(input).is_some())
            }),
            Supply::DepthRange => entry.outputs.iter().any(|it| it.io.builtin == Some(FragDepth)),
        };
        self.source(supply).filter(|_| is_needed)
    }

    /// What the immediate data has after the shader's own, in order. Each takes two words.
    pub fn immediate_supplies(&self) -> Vec<Supply> {
        let is_immediate = |supply: &Supply| self.source(*supply) == Some(HostData::Immediates);
        Supply::ALL.into_iter().filter(is_immediate).collect()
    }
}

/// Gives out the binding numbers of each group that follow the highest in use.
struct Numbers {
    /// Sorted pairs of a group and a binding.
    taken: Vec<(u32, u32)>,
    /// The number that was given last, at the position in `taken` of the group's highest.
    last: Vec<u32>,
}

impl Numbers {
    fn new(plan: &Plan) -> Numbers {
        let transforms = &plan.transforms;
        let mut points: Vec<BindingPoint> = plan.slots.iter().map(|slot| slot.point).collect();
        points.extend(transforms.pull_vertices.iter().map(|buffer| buffer.point));
        points.extend(transforms.array_lengths.map(|lengths| lengths.point));
        for (_, parts) in &transforms.external_textures {
            points.extend_from_slice(parts);
        }
        for supply in Supply::ALL {
            if let Some(HostData::Uniform(point)) = plan.source(supply) {
                points.push(point);
            }
        }
        let taken = sorted(points.iter().map(|point| (point.group, point.binding)).collect());
        Numbers { last: taken.iter().map(|point| point.1).collect(), taken }
    }

    fn next(&mut self, group: u32) -> BindingPoint {
        let last = &mut self.last[self.taken.partition_point(|point| point.0 <= group) - 1];
        loop {
            *last = last.wrapping_add(1);
            if self.taken.binary_search(&(group, *last)).is_err() {
                return BindingPoint { group, binding: *last };
            }
        }
    }
}

/// All sorting here is of one type, which keeps the crate quick to build.
pub(super) fn sorted(mut pairs: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn is_external(model: &Model, global: &Global) -> bool {
    let kind = model.types.kind(global.ty);
    matches!(kind, TypeKind::Texture(Texture { class: TextureClass::External, .. }))
}
