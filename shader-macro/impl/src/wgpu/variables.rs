//! The resources of a unit, each declaration once however many shaders include it, and what their use says of them.

use super::{RT, WGPU};
use crate::input::Phrase;
use crate::report::Report;
use crate::unit::Unit;
use shader_core::reflect::{Access, Binding, BindingCount, Resource, SampleKind, Scalar, Type};
use std::collections::BTreeMap;

pub struct Variables {
    pub all: Vec<Variable>,
    /// By shader, the position in `all` of each binding of its reflection.
    pub ids: Vec<Vec<usize>>,
}

pub struct Variable {
    /// The first shader that declares it, which describes it.
    pub shader: usize,
    index: usize,
    pub is_dynamic: bool,
    pub count: BindingCount,
    /// What `filterable` or `unfilterable` said, and where.
    pub chosen_filtering: Option<(bool, Phrase)>,
    /// Whether a sampler may filter, or a texture may be filtered.
    filters: bool,
}

impl Variables {
    pub fn new(unit: &Unit) -> Self {
        let mut variables = Self { all: Vec::new(), ids: Vec::new() };
        let mut by_origin = BTreeMap::<_, Vec<usize>>::new();
        for (shader, declaring) in unit.shaders.iter().enumerate() {
            let mut ids = Vec::new();
            for (index, binding) in declaring.reflection.bindings.iter().enumerate() {
                let origin = &binding.declaration.origin;
                // GLSL stages that declare the same slot alike mean the same resource.
                let key = (!declaring.config.is_glsl).then_some((&origin.file, origin.start));
                let alike = by_origin.entry((key, binding.group, binding.binding)).or_default();
                let same = alike
                    .iter()
                    .copied()
                    .find(|&id| variables.all[id].is_same(unit, shader, binding));
                ids.push(same.unwrap_or_else(|| {
                    let count = binding.count;
                    alike.push(variables.all.len());
                    variables.all.push(Variable {
                        shader,
                        index,
                        is_dynamic: false,
                        count,
                        chosen_filtering: None,
                        filters: false,
                    });
                    variables.all.len() - 1
                }));
            }
            variables.ids.push(ids);
        }
        variables
    }

    /// Gives each texture and sampler the kind that accepts the most resources and is still valid for its uses.
    ///
    /// A sampler filters unless one of its textures cannot be filtered, and a texture must be filterable only if it
    /// meets such a sampler.
    pub fn infer_filtering(&mut self, unit: &Unit, report: &mut Report) {
        let mut textures_of = vec![Vec::new(); self.all.len()];
        for (shader, ids) in unit.shaders.iter().zip(&self.ids) {
            for sampling in
                shader.reflection.entry_points.iter().flat_map(|entry_point| &entry_point.samplings)
            {
                textures_of[ids[sampling.sampler]].push(ids[sampling.texture]);
            }
        }
        for variable in &mut self.all {
            variable.filters = matches!(variable.chosen_filtering, Some((true, _)));
        }
        for (sampler, textures) in textures_of.iter().enumerate() {
            if self.all[sampler].binding(unit).resource == (Resource::Sampler { comparison: false })
                && self.may_filter(unit, sampler, textures, report)
            {
                for &id in textures.iter().chain([&sampler]) {
                    self.all[id].filters = true;
                }
            }
        }
    }

    fn may_filter(
        &self,
        unit: &Unit,
        sampler: usize,
        textures: &[usize],
        report: &mut Report,
    ) -> bool {
        let sample_kind = |id: usize| match self.all[id].binding(unit).resource {
            Resource::Texture { sample, .. } => sample,
            _ => SampleKind::Color(Scalar::F32),
        };
        let unfilterable = textures.iter().find(|&&id| {
            matches!(self.all[id].chosen_filtering, Some((false, _)))
                || matches!(sample_kind(id), SampleKind::Color(scalar) if scalar != Scalar::F32)
        });
        match (&self.all[sampler].chosen_filtering, unfilterable) {
            (Some((true, phrase)), Some(&texture)) => {
                let texture = &self.all[texture].binding(unit).declaration.name;
                report.error(phrase.error(format!(
                    "`{}` cannot filter: it is used with `{texture}`, which is unfilterable",
                    phrase.text
                )));
                false
            }
            (Some((chosen, _)), _) => *chosen,
            (None, Some(_)) => false,
            // WebGPU does not filter depth, though wgpu does. A sampler that also serves colour must stay useful there.
            (None, None) => {
                textures.is_empty()
                    || textures.iter().any(|&id| sample_kind(id) != SampleKind::Depth)
            }
        }
    }
}

impl Variable {
    pub fn binding<'a>(&self, unit: &'a Unit) -> &'a Binding {
        &unit.shaders[self.shader].reflection.bindings[self.index]
    }

    /// Whether a declaration at the same place and slot is the same resource. `@if` or a constant can make it differ.
    fn is_same(&self, unit: &Unit, shader: usize, new: &Binding) -> bool {
        let old = self.binding(unit);
        let same_content = |old: &Type, new: &Type| {
            unit.shaders[self.shader].config.math == unit.shaders[shader].config.math
                && unit.types.is_same_type((self.shader, old), (shader, new))
        };
        self.shader != shader
            && old.count == new.count
            && match (&old.resource, &new.resource) {
                (Resource::Uniform(old), Resource::Uniform(new)) => same_content(old, new),
                (
                    Resource::Storage { ty: old, access },
                    Resource::Storage { ty: new, access: new_access },
                ) => access == new_access && same_content(old, new),
                (old, new) => old == new,
            }
    }

    pub fn is_writable(&self, unit: &Unit) -> bool {
        match self.binding(unit).resource {
            Resource::Storage { access, .. } | Resource::StorageTexture { access, .. } => {
                access != Access::Read
            }
            _ => false,
        }
    }

    /// An expression of type `wgpu::BindingType`. wgpu spells view dimensions as the reflection does.
    pub fn binding_type(&self, unit: &Unit) -> String {
        let buffer = |kind: &str, ty: &Type| {
            let size = ty.size(&unit.shaders[self.shader].reflection.structs);
            format!(
                "{RT}::table::buffer({WGPU}::BufferBindingType::{kind}, {}, {size})",
                self.is_dynamic
            )
        };
        let variant = match &self.binding(unit).resource {
            Resource::Uniform(ty) => return buffer("Uniform", ty),
            Resource::Storage { ty, access } => {
                return buffer(
                    &format!("Storage {{ read_only: {} }}", *access == Access::Read),
                    ty,
                );
            }
            Resource::Texture { dimension, sample, multisampled } => {
                let sample = match sample {
                    SampleKind::Depth => "Depth".to_owned(),
                    SampleKind::Color(Scalar::I32) => "Sint".to_owned(),
                    SampleKind::Color(Scalar::U32 | Scalar::U64) => "Uint".to_owned(),
                    SampleKind::Color(_) => format!("Float {{ filterable: {} }}", self.filters),
                };
                format!(
                    "Texture {{ sample_type: {WGPU}::TextureSampleType::{sample}, multisampled: {multisampled},
                        view_dimension: {WGPU}::TextureViewDimension::{dimension:?} }}"
                )
            }
            Resource::StorageTexture { dimension, format, access } => {
                let access = match access {
                    Access::Read => "ReadOnly",
                    Access::Write => "WriteOnly",
                    Access::ReadWrite => "ReadWrite",
                    Access::Atomic => "Atomic",
                };
                format!(
                    "StorageTexture {{ access: {WGPU}::StorageTextureAccess::{access}, format: {WGPU}::TextureFormat::{},
                        view_dimension: {WGPU}::TextureViewDimension::{dimension:?} }}",
                    texture_format(format)
                )
            }
            Resource::Sampler { comparison: true } => {
                format!("Sampler({WGPU}::SamplerBindingType::Comparison)")
            }
            Resource::Sampler { .. } if self.filters => {
                format!("Sampler({WGPU}::SamplerBindingType::Filtering)")
            }
            Resource::Sampler { .. } => {
                format!("Sampler({WGPU}::SamplerBindingType::NonFiltering)")
            }
            Resource::ExternalTexture => "ExternalTexture".to_owned(),
            Resource::AccelerationStructure => {
                "AccelerationStructure { vertex_return: false }".to_owned()
            }
        };
        format!("{WGPU}::BindingType::{variant}")
    }
}

/// wgpu's name for a texel format: `rgb10a2unorm` is `Rgb10a2Unorm`.
fn texture_format(wgsl: &str) -> String {
    let (channels, kind) = wgsl
        .split_at(wgsl.rfind(|character: char| character.is_ascii_digit()).map_or(0, |at| at + 1));
    super::group_code::pascal_case(&format!("{channels}_{kind}"))
}
