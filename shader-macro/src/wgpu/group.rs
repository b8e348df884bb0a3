//! Bind groups that remember their layout in their type.

use super::layout::GroupLayout;
use super::resource::Resource;
use super::table::GroupInfo;
use std::marker::PhantomData;

/// A generated struct that names the resources of one `@group`.
pub trait Group {
    /// The same struct with the lifetime `'static`, which names the layout in a [`BindGroup`].
    type Layout;
    #[doc(hidden)]
    const INFO: GroupInfo;
    /// The resource for each entry of `INFO`.
    #[doc(hidden)]
    fn resources(&self) -> Vec<Resource<'_>>;
}

/// The layout `Self` has `N` bindings with a dynamic offset.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not take {N} dynamic offsets",
    note = "pass a group that has `#[dynamic_offset]` bindings as `group.at([index, ...])`, with one index for each"
)]
pub trait DynamicOffsets<const N: usize> {}

impl<A: DynamicOffsets<0>, B: DynamicOffsets<0>> DynamicOffsets<0> for (A, B) {}

/// A bind group with the layout `L`. The `create` method of a generated `GroupN` struct makes one.
pub struct BindGroup<L> {
    raw: wgpu::BindGroup,
    index: u32,
    /// The stride and number of elements of each binding with a dynamic offset.
    dynamic: Box<[(u32, u32)]>,
    layout: PhantomData<fn() -> L>,
}

/// A bind group with its dynamic offsets chosen.
pub struct WithOffsets<'a, L, const N: usize> {
    pub(super) group: &'a BindGroup<L>,
    pub(super) offsets: [u32; N],
}

impl<L: Group> BindGroup<L> {
    /// Creates the bind group.
    pub fn new(device: &wgpu::Device, group: &impl Group<Layout = L>) -> Self {
        Self::create(device, &[(L::INFO, group.resources())])
    }

    /// Wraps a bind group made by hand. wgpu checks its layout when it is used. Its dynamic offsets are in bytes.
    pub fn from_raw(raw: wgpu::BindGroup) -> Self {
        let dynamic = L::INFO.entries.iter().filter(|entry| entry.ty.has_dynamic_offset());
        let dynamic = dynamic.map(|_| (1, u32::MAX)).collect();
        Self { raw, index: L::INFO.index, dynamic, layout: PhantomData }
    }

    /// The layout, for making a bind group by hand.
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        joined(&[L::INFO]).create(device)
    }

    /// Chooses one element of each buffer with a dynamic offset, in order of binding number.
    ///
    /// # Panics
    /// If a buffer has no such element.
    #[track_caller]
    pub fn at<const N: usize>(&self, indices: [u32; N]) -> WithOffsets<'_, L, N>
    where
        L: DynamicOffsets<N>,
    {
        self.with_offsets(indices)
    }
}

impl<A: Group, B: Group> BindGroup<(A, B)> {
    /// Creates one bind group from two parts, for a vertex and a fragment stage that each declare some of a `@group`.
    ///
    /// # Panics
    /// If both parts have a binding, but give it different types or resources.
    #[track_caller]
    pub fn merged(
        device: &wgpu::Device,
        first: &impl Group<Layout = A>,
        second: &impl Group<Layout = B>,
    ) -> Self {
        const { assert!(A::INFO.index == B::INFO.index, "only parts of the same @group can be merged") };
        Self::create(device, &[(A::INFO, first.resources()), (B::INFO, second.resources())])
    }

    /// Chooses one element of each buffer with a dynamic offset, in order of binding number.
    ///
    /// # Panics
    /// If a buffer has no such element, or the number of indices is wrong.
    #[track_caller]
    pub fn at<const N: usize>(&self, indices: [u32; N]) -> WithOffsets<'_, (A, B), N> {
        self.with_offsets(indices)
    }
}

impl<L> BindGroup<L> {
    /// The wgpu object.
    pub fn raw(&self) -> &wgpu::BindGroup {
        &self.raw
    }

    /// Its `@group`.
    pub fn index(&self) -> u32 {
        self.index
    }

    #[track_caller]
    fn create(device: &wgpu::Device, parts: &[(GroupInfo, Vec<Resource<'_>>)]) -> Self {
        let layout = joined(&parts.iter().map(|(info, _)| *info).collect::<Vec<_>>());
        let mut resources = std::collections::BTreeMap::new();
        for (info, given) in parts {
            for (entry, resource) in info.entries.iter().zip(given) {
                let (entry, name) = &layout.0[&entry.binding];
                let buffers = resource.buffers(entry, name);
                let (known, _) = resources.entry(entry.binding).or_insert((resource, buffers));
                assert!(
                    *known == resource,
                    "the two parts of the group give `{name}` different resources"
                );
            }
        }
        let mut entries = Vec::new();
        for (&binding, (resource, buffers)) in &resources {
            let parts = layout.numbers(binding).into_iter().zip(resource.raw(buffers));
            entries.extend(
                parts.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
            );
        }
        let raw = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(&parts[0].0.names.join(", ")),
            layout: &layout.create(device),
            entries: &entries,
        });
        let dynamic = resources.values().filter_map(|(resource, _)| resource.elements()).collect();
        Self { raw, index: parts[0].0.index, dynamic, layout: PhantomData }
    }

    #[track_caller]
    fn with_offsets<const N: usize>(&self, mut offsets: [u32; N]) -> WithOffsets<'_, L, N> {
        assert!(N == self.dynamic.len(), "the group takes {} dynamic offsets", self.dynamic.len());
        for (index, &(stride, count)) in offsets.iter_mut().zip(&self.dynamic) {
            assert!(*index < count, "dynamic offset {index} is past a buffer of {count} elements");
            *index = index.checked_mul(stride).expect("a dynamic offset must fit in 32 bits");
        }
        WithOffsets { group: self, offsets }
    }
}

#[track_caller]
fn joined(parts: &[GroupInfo]) -> GroupLayout {
    let mut layout = GroupLayout::default();
    for part in parts {
        layout.add(part).expect("the parts of a group must agree");
    }
    layout
}

impl<L> Clone for BindGroup<L> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), dynamic: self.dynamic.clone(), ..*self }
    }
}

impl<L> std::fmt::Debug for BindGroup<L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "BindGroup<{}>", std::any::type_name::<L>())
    }
}
