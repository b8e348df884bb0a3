//! Where everything is bound once the transforms are applied. Reflection and lowering both follow it.
//!
//! A plan is for the whole module, so that it is the same whichever entry points are compiled.

use super::numbers::{FreeNumbers, Pairs};
use super::{Checked, Samplings};
use crate::lang::{
    AddressSpace, BuiltinValue, SAMPLER_BINDING_OFFSET, ShaderStage, Texture, TextureClass,
};
use crate::sema::Model;
use crate::sema::model::{EntryPoint, Global, GlobalId, InterfaceItem};
use crate::transform::{BindingPoint, HostData, Transforms, VertexAttribute};
use crate::types::{Properties, TypeKind};
use std::ops::Range;

#[derive(Default)]
pub struct Plan {
    pub transforms: Transforms,
    /// Those of the shader's own resources, by ascending `GlobalId`.
    pub slots: Vec<Slot>,
    /// By `GlobalId`, and one more: where its slots start.
    first_slots: Vec<usize>,
    /// The buffers that the transforms add.
    pub added: Vec<(Added, BindingPoint)>,
    /// The raw `DeclId` and `GlobalId` of each buffer whose length the host supplies.
    pub lengths: Pairs,
    /// What the immediate data has after the shader's own, in order. Each takes two words.
    pub immediates: Vec<Supply>,
    /// Where those start.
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

/// A buffer that a transform adds.
#[derive(Clone, Copy, PartialEq)]
pub enum Added {
    /// The one at this position in [`Transforms::pull_vertices`].
    VertexBuffer(usize),
    Supply(Supply),
    Lengths,
}

/// Two values that the host supplies to a transform.
#[derive(Clone, Copy, PartialEq)]
pub enum Supply {
    FirstIndex,
    DepthRange,
}

impl Plan {
    /// There is no plan when every resource is bound just as it is declared.
    pub fn new(model: &Model, transforms: &Transforms) -> Checked<Option<Plan>> {
        let mut is_needed = !transforms.names().is_empty();
        for global in &model.globals {
            is_needed |= global.combined || is_external(model, global);
        }
        if !is_needed {
            return Ok(None);
        }
        let mut plan = Plan { transforms: transforms.clone(), ..Plan::default() };
        if transforms.combine_samplers {
            plan.samplings = Some(Samplings::new(model)?);
        }
        plan.add_globals(model);
        plan.add_buffers();
        plan.number_slots(model);
        Ok(Some(plan))
    }

    fn add_globals(&mut self, model: &Model) {
        let (Pairs(pairs), mut next_pair, mut lengths) = (self.pairs(model), 0, Vec::new());
        for (index, global) in model.globals.iter().enumerate() {
            let (id, ty) = (GlobalId::new(index), model.types[global.ty]);
            self.first_slots.push(self.slots.len());
            if global.view.space == AddressSpace::Immediate {
                self.immediates_offset = self.immediates_offset.max(ty.size.saturating_add(3) & !3);
            }
            let Some(declared) = global.binding else { continue };
            if self.transforms.array_lengths.is_some()
                && ty.properties.has(Properties::RUNTIME_SIZED)
                && model.types.resource(global.ty) == global.ty
            {
                lengths.push((global.decl.raw, id.raw));
            }
            let slot = Slot {
                global: id,
                sampler: None,
                point: self.remapped(model, global, declared),
                parts: None,
            };
            let mut is_combined = global.combined
                || (self.transforms.combine_samplers
                    && matches!(ty.kind, TypeKind::Sampler { .. }));
            while next_pair < pairs.len() && pairs[next_pair].0 == id.raw {
                let sampler = Some(GlobalId::new(pairs[next_pair].1 as usize));
                self.slots.push(Slot { sampler, ..slot });
                (is_combined, next_pair) = (true, next_pair + 1);
            }
            if !is_combined {
                self.slots.push(slot);
            }
        }
        self.first_slots.push(self.slots.len());
        self.lengths = Pairs::new(lengths);
    }

    /// Each texture with each sampler that it is combined with, as raw ids.
    fn pairs(&self, model: &Model) -> Pairs {
        let mut pairs = Vec::new();
        for entry in &model.entry_points {
            pairs.append(&mut self.pairs_of(entry).0);
        }
        // The translator declares a combined sampler's two halves at one point, the texture first.
        for (sampler, half) in model.globals.iter().enumerate() {
            if half.combined
                && let Some(texture) =
                    model.globals[..sampler].iter().rposition(|it| it.binding == half.binding)
            {
                pairs.push((texture as u32, sampler as u32));
            }
        }
        Pairs::new(pairs)
    }

    fn pairs_of(&self, entry: &EntryPoint) -> Pairs {
        match &self.samplings {
            Some(samplings) => {
                Pairs::new(samplings.of(&entry.reach).iter().map(|it| (it.0, it.1)).collect())
            }
            None => Pairs::default(),
        }
    }

    /// A later entry of a map wins over an earlier one.
    fn remapped(&self, model: &Model, global: &Global, declared: BindingPoint) -> BindingPoint {
        let mut point = declared;
        for &(from, to) in &self.transforms.remap_groups {
            if from == declared.group {
                point.group = to;
            }
        }
        // The sampler that is split from a GLSL texture moves with it, unless it is named itself.
        let is_sampler =
            matches!(model.types.kind(model.types.resource(global.ty)), TypeKind::Sampler { .. });
        let beside = |texture: BindingPoint| BindingPoint {
            binding: texture.binding.saturating_add(SAMPLER_BINDING_OFFSET),
            ..texture
        };
        for &(from, to) in &self.transforms.remap {
            if is_sampler && model.source.is_translated() && beside(from) == declared {
                point = beside(to);
            }
        }
        for &(from, to) in &self.transforms.remap {
            if from == declared {
                point = to;
            }
        }
        point
    }

    fn add_buffers(&mut self) {
        let transforms = &self.transforms;
        for index in 0..transforms.pull_vertices.len() {
            self.added.push((Added::VertexBuffer(index), transforms.pull_vertices[index].point));
        }
        for &(supply, source) in &[
            (Supply::FirstIndex, transforms.first_index_offset),
            (Supply::DepthRange, transforms.clamp_frag_depth),
        ] {
            match source {
                Some(HostData::Uniform(point)) => self.added.push((Added::Supply(supply), point)),
                Some(HostData::Immediates) => self.immediates.push(supply),
                None => {}
            }
        }
        if let Some(lengths) = transforms.array_lengths {
            self.added.push((Added::Lengths, lengths.point));
        }
    }

    /// Finds points for a texture's further samplers, and for the parts of external textures, in the
    /// order of the textures' bindings.
    fn number_slots(&mut self, model: &Model) {
        let (mut taken, mut order) = (Vec::new(), Vec::new());
        for slot in &self.slots {
            order.push((slot.point.binding, taken.len() as u32));
            taken.push(slot.point.pair());
        }
        for (_, point) in &self.added {
            taken.push(point.pair());
        }
        for (_, parts) in &self.transforms.external_textures {
            taken.extend_from_slice(&[parts[0].pair(), parts[1].pair(), parts[2].pair()]);
        }
        let mut free = FreeNumbers::new(Pairs::new(taken));
        for &(_, index) in &Pairs::new(order).0 {
            let slot = &mut self.slots[index as usize];
            let (global, group) = (&model.globals[slot.global], slot.point.group);
            let is_first = self.first_slots[slot.global.index()] == index as usize;
            if !is_first {
                slot.point = free.next(group);
            }
            if is_external(model, global) {
                for &(texture, parts) in &self.transforms.external_textures {
                    if is_first && Some(texture) == global.binding {
                        slot.parts = Some(parts);
                    }
                }
                if slot.parts.is_none() {
                    slot.parts = Some([free.next(group), free.next(group), free.next(group)]);
                }
            }
        }
    }

    /// The positions of a global's slots. The first also serves uses that have no sampler.
    pub fn slots_of(&self, global: GlobalId) -> Range<usize> {
        self.first_slots[global.index()]..self.first_slots[global.index() + 1]
    }

    pub fn first_slot(&self, global: GlobalId) -> Option<&Slot> {
        self.slots[self.slots_of(global)].first()
    }

    /// The slot that serves a texture with a sampler.
    pub fn slot_for(&self, texture: GlobalId, sampler: Option<GlobalId>) -> usize {
        let own = self.slots_of(texture);
        own.start + self.slots[own].binary_search_by_key(&sampler, |slot| slot.sampler).unwrap_or(0)
    }

    /// The positions of the slots that an entry point uses.
    pub fn slots_used(&self, entry: &EntryPoint) -> Vec<usize> {
        let (pairs, mut used) = (self.pairs_of(entry), Vec::new());
        for &global in &entry.reach.globals {
            let own = self.slots_of(global);
            for index in own.clone() {
                if index == own.start
                    || matches!(self.slots[index].sampler, Some(it) if pairs.contains((global.raw, it.raw)))
                {
                    used.push(index);
                }
            }
        }
        used
    }

    /// The position of a buffer's length in the uniform.
    pub fn length_position(&self, model: &Model, buffer: GlobalId) -> Option<u32> {
        let key = (model.globals[buffer].decl.raw, buffer.raw);
        self.lengths.contains(key).then_some(self.lengths.rank(key) as u32)
    }

    /// The attributes that feed a vertex input, each with the position of its buffer.
    pub fn attributes(&self, input: &InterfaceItem) -> Vec<(usize, VertexAttribute)> {
        let mut found = Vec::new();
        for index in 0..self.transforms.pull_vertices.len() {
            for &attribute in &self.transforms.pull_vertices[index].attributes {
                if Some(attribute.location) == input.io.location {
                    found.push((index, attribute));
                }
            }
        }
        found
    }

    /// Whether an entry point needs what an added buffer holds, or would hold if it were a uniform.
    pub fn needs(&self, model: &Model, entry: &EntryPoint, added: Added) -> bool {
        use BuiltinValue::{FragDepth, InstanceIndex, VertexIndex};
        let mut is_needed = false;
        match added {
            Added::Lengths => {
                for &global in &entry.reach.globals {
                    is_needed |= self.length_position(model, global).is_some();
                }
            }
            Added::Supply(Supply::DepthRange) => {
                for output in &entry.outputs {
                    is_needed |= matches!(output.io.builtin, Some(FragDepth));
                }
            }
            _ if entry.stage != ShaderStage::Vertex => {}
            _ => {
                for input in &entry.inputs {
                    is_needed |= match (added, &self.attributes(input)[..]) {
                        (Added::VertexBuffer(index), pulled) => {
                            matches!(pulled, [(it, _)] if *it == index)
                        }
                        (_, []) => matches!(input.io.builtin, Some(VertexIndex | InstanceIndex)),
                        _ => true,
                    };
                }
            }
        }
        is_needed
    }

    /// Whether an entry point reads the host's values in the immediate data.
    pub fn needs_immediates(&self, model: &Model, entry: &EntryPoint) -> bool {
        self.immediates.iter().any(|&supply| self.needs(model, entry, Added::Supply(supply)))
    }
}

impl BindingPoint {
    pub(super) fn pair(self) -> (u32, u32) {
        (self.group, self.binding)
    }
}

fn is_external(model: &Model, global: &Global) -> bool {
    let kind = model.types.kind(global.ty);
    matches!(kind, TypeKind::Texture(Texture { class: TextureClass::External, .. }))
}
