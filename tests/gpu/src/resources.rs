//! What a program is given, and the wgpu objects that bind it.

use std::collections::BTreeMap;
use std::num::NonZero;

use bytemuck::Pod;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferBindingType, BufferUsages};

use crate::{Program, gpu};

/// What is bound at one group and binding.
#[derive(Clone, Debug)]
pub enum Resource {
    /// A buffer, created anew for each run.
    Buffer {
        /// Uniform or storage.
        ty: BufferBindingType,
        /// What it holds at the start.
        contents: Vec<u8>,
        /// The offset and size to bind, if not all of it.
        range: Option<[u64; 2]>,
    },
    /// A sampled or storage texture, and its entry in the layout.
    Texture(wgpu::TextureView, BindingType),
    /// A sampler, and its entry in the layout.
    Sampler(wgpu::Sampler, wgpu::SamplerBindingType),
    /// A top-level acceleration structure.
    Scene(wgpu::Tlas),
    /// A binding array of buffers, textures or samplers, all alike.
    Array(Vec<Resource>),
}

impl Resource {
    /// A buffer that is bound whole.
    pub fn buffer<T: Pod>(ty: BufferBindingType, contents: &[T]) -> Self {
        Self::Buffer { ty, contents: bytemuck::cast_slice(contents).to_vec(), range: None }
    }

    fn binding_type(&self) -> BindingType {
        match *self {
            Self::Buffer { ty, .. } => {
                BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
            }
            Self::Texture(_, ty) => ty,
            Self::Sampler(_, ty) => BindingType::Sampler(ty),
            Self::Scene(_) => BindingType::AccelerationStructure { vertex_return: false },
            Self::Array(ref elements) => elements[0].binding_type(),
        }
    }

    fn create_buffer(&self) -> Option<wgpu::Buffer> {
        let Self::Buffer { contents, .. } = self else { return None };
        let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM | BufferUsages::COPY_SRC;
        let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
        Some(gpu().device.create_buffer_init(&descriptor))
    }

    fn as_binding<'a>(&'a self, buffer: Option<&'a wgpu::Buffer>) -> BindingResource<'a> {
        match self {
            Self::Buffer { range, contents, .. } => {
                let [offset, size] = range.unwrap_or([0, contents.len() as u64]);
                let buffer = buffer.expect("each buffer was created");
                let size = wgpu::BufferSize::new(size);
                BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size })
            }
            Self::Texture(view, _) => BindingResource::TextureView(view),
            Self::Sampler(sampler, _) => BindingResource::Sampler(sampler),
            Self::Scene(scene) => scene.as_binding(),
            Self::Array(_) => unreachable!("an array is bound as `Elements`"),
        }
    }

    fn elements(&self) -> &[Resource] {
        if let Self::Array(elements) = self { elements } else { std::slice::from_ref(self) }
    }
}

/// The elements of a binding array, as wgpu takes them. One of the lists is not empty.
#[derive(Default)]
struct Elements<'a> {
    buffers: Vec<wgpu::BufferBinding<'a>>,
    views: Vec<&'a wgpu::TextureView>,
    samplers: Vec<&'a wgpu::Sampler>,
}

impl<'a> Elements<'a> {
    fn new(resource: &'a Resource, buffers: &'a [wgpu::Buffer]) -> Self {
        let mut elements = Self::default();
        for (index, element) in resource.elements().iter().enumerate() {
            match element.as_binding(buffers.get(index)) {
                BindingResource::Buffer(buffer) => elements.buffers.push(buffer),
                BindingResource::TextureView(view) => elements.views.push(view),
                BindingResource::Sampler(sampler) => elements.samplers.push(sampler),
                _ => {}
            }
        }
        elements
    }

    fn as_binding(&self) -> BindingResource<'_> {
        match (&self.buffers[..], &self.views[..]) {
            ([], []) => BindingResource::SamplerArray(&self.samplers),
            ([], views) => BindingResource::TextureViewArray(views),
            (buffers, _) => BindingResource::BufferArray(buffers),
        }
    }
}

/// A program's resources on the device.
pub struct Bound {
    pub(crate) layout: wgpu::PipelineLayout,
    pub(crate) groups: Vec<wgpu::BindGroup>,
    pub(crate) immediates: Vec<u8>,
    buffers: BTreeMap<(u32, u32), Vec<wgpu::Buffer>>,
}

impl Bound {
    /// Creates the buffers, the bind groups and the pipeline layout.
    pub fn new(program: &Program, visibility: wgpu::ShaderStages) -> Self {
        let device = &gpu().device;
        let resources = &program.resources;
        let buffers: BTreeMap<_, _> = resources
            .iter()
            .map(|(&slot, resource)| {
                (
                    slot,
                    resource
                        .elements()
                        .iter()
                        .filter_map(Resource::create_buffer)
                        .collect::<Vec<_>>(),
                )
            })
            .collect();
        let elements: BTreeMap<_, _> = resources
            .iter()
            .map(|(slot, resource)| (slot, Elements::new(resource, &buffers[slot])))
            .collect();
        let group_count = resources.last_key_value().map_or(0, |((group, _), _)| group + 1);
        let (mut layouts, mut groups) = (Vec::new(), Vec::new());
        for group in 0..group_count {
            let (mut layout_entries, mut entries) = (Vec::new(), Vec::new());
            for (slot @ &(_, binding), resource) in resources.range((group, 0)..(group + 1, 0)) {
                let ty = resource.binding_type();
                let (count, resource) = match resource {
                    Resource::Array(all) => {
                        (NonZero::new(all.len() as u32), elements[slot].as_binding())
                    }
                    _ => (None, resource.as_binding(buffers[slot].first())),
                };
                layout_entries.push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count });
                entries.push(wgpu::BindGroupEntry { binding, resource });
            }
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &layout_entries,
            });
            groups.push(device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            }));
            layouts.push(layout);
        }
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: program.immediates.len() as u32,
        });
        Self { layout, groups, immediates: program.immediates.clone(), buffers }
    }

    /// The layout, for a pipeline that a test builds itself.
    pub fn layout(&self) -> &wgpu::PipelineLayout {
        &self.layout
    }

    /// Submits one dispatch.
    pub fn dispatch(&self, pipeline: &wgpu::ComputePipeline, [x, y, z]: [u32; 3]) {
        gpu().submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            for (index, group) in (0..).zip(&self.groups) {
                pass.set_bind_group(index, group, &[]);
            }
            if !self.immediates.is_empty() {
                pass.set_immediates(0, &self.immediates);
            }
            pass.dispatch_workgroups(x, y, z);
        });
    }

    /// What each buffer holds once the submitted work is done. Those of an array are joined.
    pub fn read_buffers(&self) -> Buffers {
        let read = |all: &[wgpu::Buffer]| all.iter().flat_map(|it| gpu().read_buffer(it)).collect();
        let buffers = self.buffers.iter().filter(|(_, all)| !all.is_empty());
        Buffers(buffers.map(|(&slot, all)| (slot, read(all))).collect())
    }
}

/// The contents of a program's buffers after a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffers(BTreeMap<(u32, u32), Vec<u8>>);

impl Buffers {
    /// The whole buffer at this group and binding.
    pub fn get<T: Pod>(&self, group: u32, binding: u32) -> Vec<T> {
        crate::from_bytes(&self.0[&(group, binding)])
    }
}
