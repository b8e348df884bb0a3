//! Textures and samplers: their types, their variables, and loading them for use.

use crate::lang::{Access, Dimension, TexelFormat, Texture, TextureClass};
use crate::lower::{Handle, Lowerer};
use crate::sema::model::{BindingPoint, GlobalId};
use crate::spirv::{Id, capability, class, decoration, image_format, op};
use crate::types::{TypeId, TypeKind};

/// A texture and a sampler that a translated shader declares as one combined image sampler.
pub struct CombinedPair {
    point: BindingPoint,
    /// 0 until either half is used.
    variable: Id,
    texture: Option<GlobalId>,
}

/// A texture argument.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub texture: Texture,
    /// Its `OpTypeImage`.
    pub ty: Id,
    pub handle: Handle,
}

impl Lowerer<'_> {
    /// The type of a texture or sampler. An external texture has that of each of its planes.
    pub(in crate::lower) fn handle_type(&mut self, ty: TypeId) -> Id {
        let TypeKind::Texture(Texture { dimension, class }) = self.types.kind(ty) else {
            return self.b.ty(op::TypeSampler, &[]);
        };
        let format = match class {
            TextureClass::Storage(format, _) => Some(storage_format(format)),
            _ => None,
        };
        if format.is_some_and(is_extended) {
            self.b.capability(capability::StorageImageExtendedFormats);
        }
        if format == Some(image_format::R64ui) {
            self.b.capability(capability::Int64ImageEXT);
            self.b.extension("SPV_EXT_shader_image_int64");
        }
        match dimension {
            Dimension::D1 if format.is_some() => self.b.capability(capability::Image1D),
            Dimension::D1 => self.b.capability(capability::Sampled1D),
            Dimension::CubeArray => self.b.capability(capability::SampledCubeArray),
            _ => {}
        }
        let operands = [
            self.ty(TypeId::scalar(class.channel())),
            match dimension {
                Dimension::D1 => 0,
                Dimension::D2 | Dimension::D2Array => 1,
                Dimension::D3 => 2,
                Dimension::Cube | Dimension::CubeArray => 3,
            },
            is_depth(class) as u32,
            dimension.is_array() as u32,
            is_multisampled(class) as u32,
            if format.is_some() { 2 } else { 1 },
            format.unwrap_or(image_format::Unknown),
        ];
        self.b.ty(op::TypeImage, &operands)
    }

    /// The variable of a texture or sampler. Both halves of a combined pair give the same one.
    pub(in crate::lower) fn declare_handle(&mut self, id: GlobalId) -> Id {
        let global = &self.model.globals[id];
        let point = global.binding.expect("a resource has a binding point");
        if let Some(pair) = self.combined_pair(id) {
            return self.declare_combined(pair);
        }
        let resource = self.types.resource(global.ty);
        let ty = self.ty(resource);
        let stored = self.descriptor_type(global.ty, ty);
        let variable = self.b.global_variable(class::UniformConstant, stored, 0);
        self.bind(variable, point);
        if let TypeKind::Texture(texture) = self.types.kind(resource) {
            match texture.class {
                TextureClass::Storage(_, Access::Read) => {
                    self.b.decorate(variable, decoration::NonWritable, &[]);
                }
                TextureClass::Storage(_, Access::Write) => {
                    self.b.decorate(variable, decoration::NonReadable, &[]);
                }
                TextureClass::External => self.declare_external(id, ty),
                _ => {}
            }
        }
        variable
    }

    /// The position of the combined pair that a global is half of.
    pub(in crate::lower) fn combined_pair(&mut self, id: GlobalId) -> Option<usize> {
        let (globals, types) = (&self.model.globals, self.types);
        let pairs = self.builtins.combined.get_or_insert_with(|| {
            let points =
                globals.iter().filter(|global| global.combined).filter_map(|it| it.binding);
            let mut pairs: Vec<_> =
                points.map(|point| CombinedPair { point, variable: 0, texture: None }).collect();
            pairs.sort_by_key(|pair| pair.point);
            for (index, global) in globals.iter().enumerate() {
                if let Some(pair) = find_pair(&pairs, global.binding)
                    && matches!(types.kind(types.resource(global.ty)), TypeKind::Texture(_))
                {
                    pairs[pair].texture = Some(GlobalId::new(index));
                }
            }
            pairs
        });
        find_pair(pairs, globals[id].binding)
    }

    fn declare_combined(&mut self, index: usize) -> Id {
        let pairs = self.builtins.combined.as_ref().expect("the index is of a pair");
        let CombinedPair { point, mut variable, texture } = pairs[index];
        if variable == 0 {
            let texture = texture.expect("the translator declares both halves");
            let ty = self.combined_type(texture).expect("it is half of the pair");
            let ty = self.descriptor_type(self.model.globals[texture].ty, ty);
            variable = self.b.global_variable(class::UniformConstant, ty, 0);
            self.bind(variable, point);
            self.builtins.combined.as_mut().expect("the index is of a pair")[index].variable =
                variable;
        }
        variable
    }

    /// The type of the combined image sampler that a global is half of, or of each in its array.
    pub(in crate::lower) fn combined_type(&mut self, id: GlobalId) -> Option<Id> {
        let pair = self.combined_pair(id)?;
        let texture = self.builtins.combined.as_ref()?[pair].texture?;
        let image = self.ty(self.types.resource(self.model.globals[texture].ty));
        Some(self.b.ty(op::TypeSampledImage, &[image]))
    }

    fn is_combined(&mut self, handle: Handle) -> bool {
        handle.global.is_some_and(|global| self.combined_pair(global).is_some())
    }

    /// The image alone, for a fetch, store or query.
    pub(super) fn load_image(&mut self, image: Image) -> Id {
        if !self.is_combined(image.handle) {
            return self.descriptor_op(op::Load, image.ty, &[image.handle.pointer]);
        }
        let combined = self.load_sampled_image(image, image.handle);
        self.descriptor_op(op::Image, image.ty, &[combined])
    }

    /// The image with a sampler. SPIR-V wants the result used in the block that makes it.
    pub(super) fn load_sampled_image(&mut self, image: Image, sampler: Handle) -> Id {
        let ty = self.b.ty(op::TypeSampledImage, &[image.ty]);
        if self.is_combined(sampler) {
            return self.descriptor_op(op::Load, ty, &[sampler.pointer]);
        }
        let sampler_type = self.b.ty(op::TypeSampler, &[]);
        let operands = [
            self.load_image(image),
            self.descriptor_op(op::Load, sampler_type, &[sampler.pointer]),
        ];
        self.descriptor_op(op::SampledImage, ty, &operands)
    }
}

fn find_pair(pairs: &[CombinedPair], point: Option<BindingPoint>) -> Option<usize> {
    if pairs.is_empty() {
        return None;
    }
    pairs.binary_search_by_key(&point?, |pair| pair.point).ok()
}

pub(super) fn is_depth(class: TextureClass) -> bool {
    matches!(class, TextureClass::Depth | TextureClass::DepthMultisampled)
}

pub(super) fn is_multisampled(class: TextureClass) -> bool {
    matches!(class, TextureClass::Multisampled(_) | TextureClass::DepthMultisampled)
}

fn is_extended(format: u32) -> bool {
    use image_format::*;
    (Rg32f..=R8Snorm).contains(&format)
        || (Rg32i..=R8i).contains(&format)
        || (Rgb10a2ui..=R8ui).contains(&format)
}

fn storage_format(format: TexelFormat) -> u32 {
    match format {
        // SPIR-V has no such format. The image view's own applies, and it orders the channels.
        TexelFormat::Bgra8Unorm => image_format::Unknown,
        TexelFormat::Rgba8Unorm => image_format::Rgba8,
        TexelFormat::Rgba8Snorm => image_format::Rgba8Snorm,
        TexelFormat::Rgba8Uint => image_format::Rgba8ui,
        TexelFormat::Rgba8Sint => image_format::Rgba8i,
        TexelFormat::Rgba16Unorm => image_format::Rgba16,
        TexelFormat::Rgba16Snorm => image_format::Rgba16Snorm,
        TexelFormat::Rgba16Uint => image_format::Rgba16ui,
        TexelFormat::Rgba16Sint => image_format::Rgba16i,
        TexelFormat::Rgba16Float => image_format::Rgba16f,
        TexelFormat::Rg8Unorm => image_format::Rg8,
        TexelFormat::Rg8Snorm => image_format::Rg8Snorm,
        TexelFormat::Rg8Uint => image_format::Rg8ui,
        TexelFormat::Rg8Sint => image_format::Rg8i,
        TexelFormat::Rg16Unorm => image_format::Rg16,
        TexelFormat::Rg16Snorm => image_format::Rg16Snorm,
        TexelFormat::Rg16Uint => image_format::Rg16ui,
        TexelFormat::Rg16Sint => image_format::Rg16i,
        TexelFormat::Rg16Float => image_format::Rg16f,
        TexelFormat::R32Uint => image_format::R32ui,
        TexelFormat::R32Sint => image_format::R32i,
        TexelFormat::R32Float => image_format::R32f,
        TexelFormat::Rg32Uint => image_format::Rg32ui,
        TexelFormat::Rg32Sint => image_format::Rg32i,
        TexelFormat::Rg32Float => image_format::Rg32f,
        TexelFormat::Rgba32Uint => image_format::Rgba32ui,
        TexelFormat::Rgba32Sint => image_format::Rgba32i,
        TexelFormat::Rgba32Float => image_format::Rgba32f,
        TexelFormat::R8Unorm => image_format::R8,
        TexelFormat::R8Snorm => image_format::R8Snorm,
        TexelFormat::R8Uint => image_format::R8ui,
        TexelFormat::R8Sint => image_format::R8i,
        TexelFormat::R16Unorm => image_format::R16,
        TexelFormat::R16Snorm => image_format::R16Snorm,
        TexelFormat::R16Uint => image_format::R16ui,
        TexelFormat::R16Sint => image_format::R16i,
        TexelFormat::R16Float => image_format::R16f,
        TexelFormat::Rgb10a2Unorm => image_format::Rgb10A2,
        TexelFormat::Rgb10a2Uint => image_format::Rgb10a2ui,
        TexelFormat::Rg11b10Ufloat => image_format::R11fG11fB10f,
        TexelFormat::R64Uint => image_format::R64ui,
    }
}
