//! Joins the bind groups of a pipeline's stages into one layout, and numbers its bindings as wgpu does on Vulkan.

use super::error::Error;
use super::external;
use super::table::{EntryInfo, GroupInfo};
use std::collections::BTreeMap;
use wgpu::{BindGroupLayoutEntry, BindingType, TextureSampleType};

/// The entries of one bind group, with their WGSL names, by binding number.
#[derive(Clone, Default)]
pub(super) struct GroupLayout(pub BTreeMap<u32, (BindGroupLayoutEntry, &'static str)>);

/// The groups of a pipeline by index, and the size of its immediates.
#[derive(Default)]
pub(super) struct Layout {
    pub groups: BTreeMap<u32, GroupLayout>,
    pub immediate_size: u32,
}

impl GroupLayout {
    /// Adds a stage's view of the group. Stages that name the same slot must agree on what it holds.
    pub fn add(&mut self, group: &GroupInfo) -> Result<(), Error> {
        for (entry, name) in group.entries.iter().zip(group.names) {
            let (known, known_name) = self.0.entry(entry.binding).or_insert((*entry, name));
            known.visibility |= entry.visibility;
            let ty = unify(known.ty, entry.ty).filter(|_| known.count == entry.count);
            known.ty = ty.ok_or_else(|| {
                Error::Mismatch(format!(
                    "`{known_name}` and `{name}` are both at @group({}) @binding({}), but one is {:?} \
                     and the other {:?}",
                    group.index, entry.binding, known.ty, entry.ty
                ))
            })?;
        }
        Ok(())
    }

    /// The layout's own entries, by ascending binding number.
    pub fn entries(&self) -> impl Iterator<Item = BindGroupLayoutEntry> {
        self.0.values().map(|&(entry, _)| entry)
    }

    /// wgpu gives equal layouts one identity, so there is no need to keep this.
    pub fn create(&self, device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let mut entries = Vec::new();
        for entry in self.entries() {
            if entry.ty == BindingType::ExternalTexture && external::is_emulated(device) {
                let parts = self.numbers(entry.binding).into_iter().zip(external::EMULATED);
                entries.extend(parts.map(|(binding, ty)| BindGroupLayoutEntry {
                    binding,
                    ty,
                    ..entry
                }));
            } else {
                entries.push(entry);
            }
        }
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        })
    }

    /// The binding itself, then the numbers of its further parts if it is an emulated external texture. Those follow
    /// the group's last entry.
    pub fn numbers(&self, binding: u32) -> [u32; 4] {
        let last = self.0.last_key_value().map_or(0, |(&last, _)| last);
        let [second, third, parameters] =
            [1, 2, 3].map(|part| last.saturating_add(3 * self.externals_before(binding) + part));
        [binding, second, third, parameters]
    }

    fn externals_before(&self, binding: u32) -> u32 {
        let earlier = self.0.range(..binding);
        earlier.filter(|(_, (entry, _))| entry.ty == BindingType::ExternalTexture).count() as u32
    }
}

/// The binding type that serves both, if there is one.
fn unify(first: BindingType, second: BindingType) -> Option<BindingType> {
    let raise = |mut this: BindingType, other: BindingType| {
        match (&mut this, other) {
            (
                BindingType::Buffer { min_binding_size, .. },
                BindingType::Buffer { min_binding_size: other, .. },
            ) => *min_binding_size = other.max(*min_binding_size),
            (
                BindingType::Texture {
                    sample_type: TextureSampleType::Float { filterable }, ..
                },
                BindingType::Texture {
                    sample_type: TextureSampleType::Float { filterable: true },
                    ..
                },
            ) => *filterable = true,
            _ => {}
        }
        this
    };
    let raised = raise(first, second);
    (raised == raise(second, first)).then_some(raised)
}

impl Layout {
    pub fn of(stages: &[&EntryInfo]) -> Result<Self, Error> {
        let mut layout = Self::default();
        for stage in stages {
            layout.immediate_size =
                layout.immediate_size.max(stage.immediate_size.next_multiple_of(4));
            for group in stage.groups {
                layout.groups.entry(group.index).or_default().add(group)?;
            }
        }
        Ok(layout)
    }

    /// The slots of the pipeline layout, gaps included.
    pub fn slots(&self) -> u32 {
        self.groups.last_key_value().map_or(0, |(index, _)| index.saturating_add(1))
    }

    pub fn entries(&self) -> impl Iterator<Item = BindGroupLayoutEntry> {
        self.groups.values().flat_map(GroupLayout::entries)
    }

    pub fn has_external_texture(&self) -> bool {
        self.entries().any(|entry| entry.ty == BindingType::ExternalTexture)
    }

    /// The number that a binding in a stage's SPIR-V has in the Vulkan descriptor set: its rank among all entries of
    /// the group, used or not. wgpu has no external textures on Vulkan, so they are always emulated there.
    pub fn vulkan_binding(&self, stage: &EntryInfo, group: u32, binding: u32) -> Option<u32> {
        let layout = self.groups.get(&group)?;
        for texture in stage.external_textures.iter().filter(|texture| texture.group == group) {
            if let Some(part) = texture.parts.iter().position(|&part| part == binding) {
                return Some(
                    (layout.0.len() + part) as u32 + 3 * layout.externals_before(texture.binding),
                );
            }
        }
        layout.0.contains_key(&binding).then(|| layout.0.range(..binding).count() as u32)
    }

    pub fn create(&self, device: &wgpu::Device, label: &str) -> wgpu::PipelineLayout {
        let groups: Vec<_> =
            (0..self.slots()).map(|index| Some(self.groups.get(&index)?.create(device))).collect();
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().map(Option::as_ref).collect::<Vec<_>>(),
            immediate_size: self.immediate_size,
        })
    }
}
