//! Works out the features and limits that shaders need, and holds them against a device.

use super::error::{Error, LimitShortfall};
use super::layout::Layout;
use super::table::{EntryInfo, Varying};
use crate::spirv::{Module, Workgroup};
use std::collections::BTreeMap;
use wgpu::{BindGroupLayoutEntry, BindingType, BufferBindingType, Features, Limits, ShaderStages};

/// The features and limits that a device must have. Each shader module has a `requirements()` function.
///
/// ```no_run
/// # shader_macro::wgsl! { mod sim { @compute @workgroup_size(512) fn step() {} } }
/// # shader_macro::wgsl! { mod blur { @compute @workgroup_size(8, 8) fn main() {} } }
/// # use shader_macro::wgpu::{Error, raw as wgpu};
/// # async fn open(adapter: wgpu::Adapter) -> Result<(), Error> {
/// let (device, queue) = sim::requirements().and(blur::requirements()).request_device(&adapter).await?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    features: Features,
    limits: BTreeMap<&'static str, Need>,
}

/// The least value of one field of [`Limits`].
#[derive(Clone, Copy, Debug)]
struct Need {
    value: u64,
    get: fn(&Limits) -> u64,
    set: fn(&mut Limits, u64),
}

macro_rules! need {
    ($requirements:expr, $field:ident, $value:expr) => {
        #[allow(
            clippy::unnecessary_cast,
            clippy::useless_conversion,
            reason = "fields differ in type"
        )]
        $requirements.raise(
            stringify!($field),
            Need {
                value: $value as u64,
                get: |limits| limits.$field as u64,
                set: |limits, value| limits.$field = value.try_into().unwrap_or(!0),
            },
        )
    };
}

impl Requirements {
    /// What every pipeline made from these entry points needs, with overrides at their defaults.
    #[doc(hidden)]
    pub fn of(entry_points: &[&EntryInfo]) -> Self {
        let mut all = Self::of_interface(entry_points);
        for entry in entry_points.iter().filter(|entry| entry.stage == ShaderStages::COMPUTE) {
            if let Ok(workgroup) = Module::new(entry.spirv).and_then(|module| module.workgroup()) {
                all.add_workgroup(workgroup);
            }
        }
        all
    }

    /// All but the workgroups, which overrides can change.
    pub(super) fn of_interface(entry_points: &[&EntryInfo]) -> Self {
        let mut all = Self::default();
        let in_stage = |stage| entry_points.iter().filter(move |entry| entry.stage == stage);
        for &entry in entry_points {
            all.add_entry_point(entry);
            all.add_text(entry);
        }
        let pairs = in_stage(ShaderStages::VERTEX).flat_map(|&vertex| {
            in_stage(ShaderStages::FRAGMENT).map(move |&fragment| vec![vertex, fragment])
        });
        for stages in entry_points.iter().map(|&entry| vec![entry]).chain(pairs) {
            // Stages that disagree about a slot make no pipeline, and so need nothing together.
            if let Ok(layout) = Layout::of(&stages) {
                all.add_layout(&layout, stages[0].vertex_buffers);
            }
        }
        all
    }

    /// What both need.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.features |= other.features;
        for (name, need) in other.limits {
            self.raise(name, need);
        }
        self
    }

    /// The features that are needed.
    pub fn features(&self) -> Features {
        self.features
    }

    /// `base`, with each limit raised to what is needed.
    pub fn limits(&self, mut base: Limits) -> Limits {
        for need in self.limits.values() {
            let value = need.value.max((need.get)(&base));
            (need.set)(&mut base, value);
        }
        base
    }

    /// Whether a device or adapter with these features and limits will do. The error names all that is missing.
    pub fn check(&self, features: Features, limits: &Limits) -> Result<(), Error> {
        let features = self.features - features;
        let limits: Vec<_> = (self.limits.iter())
            .map(|(name, need)| LimitShortfall {
                name,
                needed: need.value,
                allowed: (need.get)(limits),
            })
            .filter(|limit| limit.needed > limit.allowed)
            .collect();
        if features.is_empty() && limits.is_empty() {
            return Ok(());
        }
        Err(Error::Unsupported { features, limits })
    }

    /// A request for what is needed, on top of WebGPU's default limits as far as the adapter has them.
    ///
    /// On Vulkan it also asks for passthrough, so that pipelines are built from the SPIR-V. For ray queries, set its
    /// `experimental_features` too, which takes `unsafe`.
    pub fn device_descriptor(
        &self,
        adapter: &wgpu::Adapter,
    ) -> Result<wgpu::DeviceDescriptor<'static>, Error> {
        self.check(adapter.features(), &adapter.limits())?;
        let welcome = match adapter.get_info().backend {
            wgpu::Backend::Vulkan => Features::PASSTHROUGH_SHADERS,
            _ => Features::EXTERNAL_TEXTURE,
        };
        Ok(wgpu::DeviceDescriptor {
            required_features: self.features | (welcome & adapter.features()),
            required_limits: self
                .limits(Limits::defaults().or_worse_values_from(&adapter.limits())),
            ..Default::default()
        })
    }

    /// Opens a device with [`device_descriptor`](Self::device_descriptor).
    pub async fn request_device(
        &self,
        adapter: &wgpu::Adapter,
    ) -> Result<(wgpu::Device, wgpu::Queue), Error> {
        adapter.request_device(&self.device_descriptor(adapter)?).await.map_err(Error::wgpu)
    }

    fn raise(&mut self, name: &'static str, need: Need) {
        let known = self.limits.entry(name).or_insert(need);
        known.value = known.value.max(need.value);
    }

    /// On the WGSL route, wgpu checks the entry point's whole file.
    pub(super) fn add_text(&mut self, entry: &EntryInfo) {
        self.features |= entry.wgsl_features;
    }

    pub(super) fn add_entry_point(&mut self, entry: &EntryInfo) {
        self.features |= entry.features;
        if entry.stage == ShaderStages::VERTEX {
            need!(self, max_vertex_attributes, locations(entry.inputs));
            let variables = locations(entry.outputs) + u64::from(entry.builtin_variables);
            need!(self, max_inter_stage_shader_variables, variables);
        } else if entry.stage == ShaderStages::FRAGMENT {
            let variables = entry.inputs.len() as u64 + u64::from(entry.builtin_variables);
            need!(self, max_inter_stage_shader_variables, variables.max(locations(entry.inputs)));
            need!(self, max_color_attachments, locations(entry.outputs));
        }
    }

    /// Drawing points takes one more inter-stage variable, for their size.
    pub(super) fn add_point_size(&mut self, vertex: &EntryInfo) {
        let variables = vertex.outputs.len() as u64 + u64::from(vertex.builtin_variables) + 1;
        need!(self, max_inter_stage_shader_variables, variables);
    }

    pub(super) fn add_workgroup(&mut self, workgroup: Workgroup) {
        let [x, y, z] = workgroup.size.map(u64::from);
        need!(self, max_compute_workgroup_size_x, x);
        need!(self, max_compute_workgroup_size_y, y);
        need!(self, max_compute_workgroup_size_z, z);
        need!(self, max_compute_invocations_per_workgroup, (x * y).saturating_mul(z));
        need!(self, max_compute_workgroup_storage_size, workgroup.memory);
    }

    pub(super) fn add_layout(&mut self, layout: &Layout, buffers: &[wgpu::VertexBufferLayout<'_>]) {
        let vertex_buffers = buffers.len() as u64;
        need!(self, max_bind_groups, layout.slots());
        need!(self, max_vertex_buffers, vertex_buffers);
        for buffer in buffers {
            need!(self, max_vertex_buffer_array_stride, buffer.array_stride);
        }
        if vertex_buffers > 0 {
            let slots = u64::from(layout.slots()) + vertex_buffers;
            need!(self, max_bind_groups_plus_vertex_buffers, slots);
        }
        need!(self, max_immediate_size, layout.immediate_size);
        let entries: Vec<_> = layout.entries().collect();
        for entry in &entries {
            self.add_binding(entry);
        }
        let dynamic = Counts::of(entries.iter().filter(|entry| entry.ty.has_dynamic_offset()));
        need!(self, max_dynamic_uniform_buffers_per_pipeline_layout, dynamic.uniform_buffers);
        need!(self, max_dynamic_storage_buffers_per_pipeline_layout, dynamic.storage_buffers);
        for stage in [ShaderStages::VERTEX, ShaderStages::FRAGMENT, ShaderStages::COMPUTE] {
            let counts = Counts::of(entries.iter().filter(|e| e.visibility.contains(stage)));
            self.add_stage(stage, &counts);
            // Metal has one table for all of these, but wgpu applies the limit on every back end.
            let buffers = counts.uniform_buffers
                + counts.storage_buffers
                + counts.acceleration_structures
                + if stage == ShaderStages::VERTEX { vertex_buffers } else { 0 };
            need!(self, max_buffers_and_acceleration_structures_per_shader_stage, buffers);
        }
    }

    fn add_stage(&mut self, stage: ShaderStages, counts: &Counts) {
        need!(self, max_uniform_buffers_per_shader_stage, counts.uniform_buffers);
        need!(self, max_storage_buffers_per_shader_stage, counts.storage_buffers);
        need!(self, max_sampled_textures_per_shader_stage, counts.textures);
        need!(self, max_storage_textures_per_shader_stage, counts.storage_textures);
        need!(self, max_samplers_per_shader_stage, counts.samplers);
        need!(self, max_acceleration_structures_per_shader_stage, counts.acceleration_structures);
        need!(self, max_binding_array_elements_per_shader_stage, counts.array_elements);
        need!(self, max_binding_array_sampler_elements_per_shader_stage, counts.array_samplers);
        need!(
            self,
            max_binding_array_acceleration_structure_elements_per_shader_stage,
            counts.array_acceleration_structures
        );
        if stage == ShaderStages::VERTEX {
            need!(self, max_storage_buffers_in_vertex_stage, counts.storage_buffers);
            need!(self, max_storage_textures_in_vertex_stage, counts.storage_textures);
        } else if stage == ShaderStages::FRAGMENT {
            need!(self, max_storage_buffers_in_fragment_stage, counts.storage_buffers);
            need!(self, max_storage_textures_in_fragment_stage, counts.storage_textures);
        }
    }

    fn add_binding(&mut self, entry: &BindGroupLayoutEntry) {
        need!(self, max_bindings_per_bind_group, u64::from(entry.binding) + 1);
        let storage_array = Features::STORAGE_RESOURCE_BINDING_ARRAY;
        let array_features = match entry.ty {
            BindingType::Buffer { ty, min_binding_size, .. } => {
                let size = min_binding_size.map_or(0, u64::from);
                need!(self, max_buffer_size, size);
                if ty == BufferBindingType::Uniform {
                    need!(self, max_uniform_buffer_binding_size, size);
                    Features::BUFFER_BINDING_ARRAY
                } else {
                    need!(self, max_storage_buffer_binding_size, size);
                    Features::BUFFER_BINDING_ARRAY | storage_array
                }
            }
            BindingType::StorageTexture { access, format, .. } => {
                self.features |= storage_texture_features(format, access);
                Features::TEXTURE_BINDING_ARRAY | storage_array
            }
            BindingType::AccelerationStructure { .. } => {
                self.features |= Features::EXPERIMENTAL_RAY_QUERY;
                Features::ACCELERATION_STRUCTURE_BINDING_ARRAY
            }
            _ => Features::TEXTURE_BINDING_ARRAY,
        };
        if entry.count.is_some() {
            self.features |= array_features;
        }
        if entry.visibility.contains(ShaderStages::VERTEX) && is_writable(entry.ty) {
            self.features |= Features::VERTEX_WRITABLE_STORAGE;
        }
    }
}

fn is_writable(ty: BindingType) -> bool {
    match ty {
        BindingType::Buffer { ty, .. } => ty == BufferBindingType::Storage { read_only: false },
        BindingType::StorageTexture { access, .. } => {
            access != wgpu::StorageTextureAccess::ReadOnly
        }
        _ => false,
    }
}

/// One more than the highest location.
fn locations(varyings: &[Varying]) -> u64 {
    varyings.iter().map(|varying| u64::from(varying.location) + 1).max().unwrap_or(0)
}

fn storage_texture_features(
    format: wgpu::TextureFormat,
    access: wgpu::StorageTextureAccess,
) -> Features {
    use wgpu::{StorageTextureAccess as Access, TextureFormatFeatureFlags as Flags};
    let mut features = format.required_features();
    if format == wgpu::TextureFormat::Bgra8Unorm {
        features |= Features::BGRA8UNORM_STORAGE;
    }
    let flag = match access {
        Access::WriteOnly => Flags::STORAGE_WRITE_ONLY,
        Access::ReadOnly => Flags::STORAGE_READ_ONLY,
        Access::ReadWrite => Flags::STORAGE_READ_WRITE,
        Access::Atomic => {
            features |= Features::TEXTURE_ATOMIC;
            Flags::STORAGE_ATOMIC
        }
    };
    if !format.guaranteed_format_features(features).flags.contains(flag) {
        features |= Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    }
    features
}

/// Bindings by the limit that they count against.
#[derive(Default)]
struct Counts {
    uniform_buffers: u64,
    storage_buffers: u64,
    textures: u64,
    storage_textures: u64,
    samplers: u64,
    acceleration_structures: u64,
    array_elements: u64,
    array_samplers: u64,
    array_acceleration_structures: u64,
}

impl Counts {
    fn of<'a>(entries: impl Iterator<Item = &'a BindGroupLayoutEntry>) -> Self {
        let mut counts = Self::default();
        for entry in entries {
            if let Some(count) = entry.count {
                counts.array_elements += u64::from(count.get());
                if matches!(entry.ty, BindingType::Sampler(_)) {
                    counts.array_samplers += u64::from(count.get());
                } else if matches!(entry.ty, BindingType::AccelerationStructure { .. }) {
                    counts.array_acceleration_structures += u64::from(count.get());
                }
                continue;
            }
            match entry.ty {
                BindingType::Buffer { ty: BufferBindingType::Uniform, .. } => {
                    counts.uniform_buffers += 1
                }
                BindingType::Buffer { .. } => counts.storage_buffers += 1,
                BindingType::Texture { .. } => counts.textures += 1,
                BindingType::StorageTexture { .. } => counts.storage_textures += 1,
                BindingType::Sampler(_) => counts.samplers += 1,
                BindingType::AccelerationStructure { .. } => counts.acceleration_structures += 1,
                BindingType::ExternalTexture => {
                    counts.textures += 4;
                    counts.samplers += 1;
                    counts.uniform_buffers += 1;
                }
            }
        }
        counts
    }
}
