//! Textures and samplers: their types, their variables, and loading them for use.

use crate::lang::{Access, BindingPoint, Dimension, TexelFormat, Texture, TextureClass};
use crate::lower::{Handle, Lowerer};
use crate::pipeline::plan::Plan;
use crate::sema::model::GlobalId;
use crate::spirv::{Id, capability, class, decoration, image_format, op};
use crate::syntax::ast::ExprId;
use crate::types::{TypeId, TypeKind};

/// A texture argument.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub texture: Texture,
    /// Its `OpTypeImage`.
    pub ty: Id,
    pub pointer: Id,
    /// Its position in the plan, if there is one and the texture is known.
    pub slot: Option<u32>,
    /// Whether it points to a combined image sampler.
    pub is_combined: bool,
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
        let (dim, needed) = dimensionality(dimension);
        if let Some([sampled, storage]) = needed {
            self.b.capability(if format.is_some() { storage } else { sampled });
        }
        let operands = [
            self.ty(TypeId::scalar(class.channel())),
            dim,
            class.is_depth() as u32,
            dimension.is_array() as u32,
            class.is_multisampled() as u32,
            if format.is_some() { 2 } else { 1 },
            format.unwrap_or(image_format::Unknown),
        ];
        self.b.ty(op::TypeImage, &operands)
    }

    /// The variable of a texture or sampler.
    pub(in crate::lower) fn declare_handle(&mut self, id: GlobalId) -> Id {
        let global = &self.model.globals[id];
        match self.plan() {
            // An id that nothing defines, which only tells this sampler from others.
            Some(_) if self.is_absorbed(id) => self.b.id(),
            Some(plan) => self.slot_variable(plan, plan.slots_of(id).start),
            None => {
                let ty = self.ty(self.types.resource(global.ty));
                self.handle_variable(global.ty, ty, global.binding.expect("a resource is bound"))
            }
        }
    }

    /// The variable of a slot, declared on first use with any parts that it has.
    fn slot_variable(&mut self, plan: &Plan, index: usize) -> Id {
        let (slot, key) = (plan.slots[index], index as u32);
        if self.transformed.slots[0].get(key) == 0 {
            let declared = self.model.globals[slot.global].ty;
            let mut ty = self.ty(self.types.resource(declared));
            if slot.sampler.is_some() {
                ty = self.b.ty(op::TypeSampledImage, &[ty]);
            }
            let variable = self.handle_variable(declared, ty, slot.point);
            self.transformed.slots[0].set(key, variable);
            if let Some(points) = slot.parts {
                self.declare_external_parts(key, ty, points);
            }
        }
        self.transformed.slots[0].get(key)
    }

    fn handle_variable(&mut self, declared: TypeId, ty: Id, point: BindingPoint) -> Id {
        let stored = self.descriptor_type(declared, ty);
        let variable = self.b.global_variable(class::UniformConstant, stored, 0);
        self.bind(variable, point);
        if let TypeKind::Texture(Texture { class: TextureClass::Storage(_, access), .. }) =
            self.types.kind(self.types.resource(declared))
        {
            match access {
                Access::Read => self.b.decorate(variable, decoration::NonWritable, &[]),
                Access::Write => self.b.decorate(variable, decoration::NonReadable, &[]),
                _ => {}
            }
        }
        variable
    }

    /// The type of a texture together with its sampler, or of each in its array, if it is combined.
    pub(in crate::lower) fn combined_type(&mut self, id: GlobalId) -> Option<Id> {
        self.plan()?.first_slot(id)?.sampler?;
        let image = self.ty(self.types.resource(self.model.globals[id].ty));
        Some(self.b.ty(op::TypeSampledImage, &[image]))
    }

    /// The texture that leads `arguments`, in the form that suits any sampler after it.
    pub(super) fn image(&mut self, arguments: &[ExprId]) -> Image {
        let (ty, Handle { pointer, global }) =
            (self.type_of(arguments[0]), self.handle(arguments[0]));
        let TypeKind::Texture(texture) = self.types.kind(ty) else { unreachable!("not a texture") };
        let mut image = Image { texture, ty: self.ty(ty), pointer, slot: None, is_combined: false };
        if let (Some(plan), Some(global)) = (self.plan(), global) {
            let mut slot = plan.slots_of(global).start;
            image.is_combined = plan.slots[slot].sampler.is_some();
            if plan.slots_of(global).len() > 1
                && let Some(&next) = arguments.get(1)
                && let TypeKind::Sampler { .. } = self.types.kind(self.type_of(next))
            {
                slot = plan.slot_for(global, self.handle(next).global);
                image.pointer = self.slot_variable(plan, slot);
            }
            image.slot = Some(slot as u32);
        }
        image
    }

    /// The image alone, for a fetch, store or query.
    pub(super) fn load_image(&mut self, image: Image) -> Id {
        if !image.is_combined {
            return self.descriptor_op(op::Load, image.ty, &[image.pointer]);
        }
        let combined = self.load_combined(image);
        self.descriptor_op(op::Image, image.ty, &[combined])
    }

    fn load_combined(&mut self, image: Image) -> Id {
        let ty = self.b.ty(op::TypeSampledImage, &[image.ty]);
        self.descriptor_op(op::Load, ty, &[image.pointer])
    }

    /// The image with a sampler. SPIR-V wants the result used in the block that makes it.
    pub(super) fn load_sampled_image(&mut self, image: Image, sampler: ExprId) -> Id {
        if image.is_combined {
            return self.load_combined(image);
        }
        let (sampler_type, sampler) = (self.ty(self.type_of(sampler)), self.handle(sampler));
        let operands = [
            self.load_image(image),
            self.descriptor_op(op::Load, sampler_type, &[sampler.pointer]),
        ];
        let ty = self.b.ty(op::TypeSampledImage, &[image.ty]);
        self.descriptor_op(op::SampledImage, ty, &operands)
    }
}

/// SPIR-V's `Dim`, and any capability that it takes in a sampled image and in a storage image.
fn dimensionality(dimension: Dimension) -> (u32, Option<[u32; 2]>) {
    use capability::*;
    match dimension {
        Dimension::D1 | Dimension::D1Array => (0, Some([Sampled1D, Image1D])),
        Dimension::D2 | Dimension::D2Array => (1, None),
        Dimension::D3 => (2, None),
        Dimension::Cube => (3, None),
        Dimension::CubeArray => (3, Some([SampledCubeArray, ImageCubeArray])),
        Dimension::Buffer => (5, Some([SampledBuffer, ImageBuffer])),
    }
}

fn is_extended(format: u32) -> bool {
    use image_format::*;
    (Rg32f..=R8Snorm).contains(&format)
        || (Rg32i..=R8i).contains(&format)
        || (Rgb10a2ui..=R8ui).contains(&format)
}

pub(super) fn storage_format(format: TexelFormat) -> u32 {
    match format {
        // SPIR-V has no such format. The image view's own applies, and it orders the channels.
        TexelFormat::Bgra8Unorm => image_format::Unknown,
        TexelFormat::AnyFloat | TexelFormat::AnySint | TexelFormat::AnyUint => {
            image_format::Unknown
        }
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
