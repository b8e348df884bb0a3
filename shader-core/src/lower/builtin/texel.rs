//! The texture functions that take no sampler: queries, loads and stores (§texture-builtin-functions).
//!
//! Addresses are compared as unsigned, so that a negative one counts as too large.

use super::image::{Image, storage_format};
use super::lanes;
use crate::lang::{Builtin, Dimension, Scalar, Texture, TextureClass};
use crate::lower::Lowerer;
use crate::lower::place::REMOVABLE_BOUND;
use crate::spirv::{Id, capability, class, glsl, image_format, op, scope};
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

/// The bits that announce image operands, which follow in this order.
pub(super) mod operand {
    pub const BIAS: u32 = 0x1;
    pub const LOD: u32 = 0x2;
    pub const GRAD: u32 = 0x4;
    pub const CONST_OFFSET: u32 = 0x8;
    pub const SAMPLE: u32 = 0x40;
}

impl Lowerer<'_> {
    pub(super) fn texture_builtin(
        &mut self,
        builtin: Builtin,
        result: TypeId,
        arguments: &[ExprId],
    ) -> Id {
        // Only the component of `textureGather` can come before the texture.
        let position = self.type_of(arguments[0]).lanes().is_some() as usize;
        let image = self.image(&arguments[position..]);
        let rest = &arguments[position + 1..];
        if matches!(image.texture.class, TextureClass::External) {
            return self.external_builtin(builtin, image, rest);
        }
        match builtin {
            Builtin::TextureLoad => self.load_texel(image, rest),
            Builtin::TextureStore => {
                self.store_texel(image, rest);
                0
            }
            Builtin::TextureDimensions
            | Builtin::TextureNumLayers
            | Builtin::TextureNumLevels
            | Builtin::TextureNumSamples => self.query(builtin, result, image, rest.first()),
            _ if builtin.is_texture_atomic() => self.update_texel(builtin, result, image, rest),
            Builtin::TextureSampleBaseClampToEdge => self.sample_clamped_to_edge(image, rest),
            _ => self.sample(builtin, result, image, &arguments[..position], rest),
        }
    }

    fn query(
        &mut self,
        builtin: Builtin,
        result: TypeId,
        image: Image,
        level: Option<&ExprId>,
    ) -> Id {
        let loaded = self.load_image(image);
        let level = match (builtin, level) {
            (Builtin::TextureNumLevels, _) => return self.count(op::ImageQueryLevels, loaded),
            (Builtin::TextureNumSamples, _) => return self.count(op::ImageQuerySamples, loaded),
            (_, Some(&level)) => self.index_below(level, op::ImageQueryLevels, loaded),
            (_, None) => 0,
        };
        let extent = self.extent(image.texture, loaded, level);
        match builtin {
            _ if image.texture.dimension == Dimension::D1Array => {
                self.extract(result, extent, (builtin == Builtin::TextureNumLayers) as u32)
            }
            Builtin::TextureNumLayers => self.extract(result, extent, 2),
            _ if image.texture.dimension.is_array() => self.shuffle(result, extent, &[0, 1]),
            _ => extent,
        }
    }

    /// The number of levels or samples.
    fn count(&mut self, query: u32, image: Id) -> Id {
        self.b.capability(capability::ImageQuery);
        self.op(query, TypeId::U32, &[image])
    }

    /// The size of a level, followed by any layer count. A `level` of 0 stands for the first.
    pub(super) fn extent(&mut self, texture: Texture, image: Id, level: Id) -> Id {
        self.b.capability(capability::ImageQuery);
        let ty = extent_type(texture);
        if texture.class.is_multisampled()
            || texture.dimension == Dimension::Buffer
            || matches!(texture.class, TextureClass::Storage(..))
        {
            return self.op(op::ImageQuerySize, ty, &[image]);
        }
        let level = if level == 0 { self.uint(0) } else { level };
        self.op(op::ImageQuerySizeLod, ty, &[image, level])
    }

    /// What every address in a level is below, and its type.
    fn address_bound(&mut self, texture: Texture, image: Id, level: Id) -> (TypeId, Id) {
        let extent = self.extent(texture, image, level);
        if !texture.is_cube_image() {
            return (extent_type(texture), extent);
        }
        let (ty, one, faces) = (TypeId::vector(Scalar::U32, 3), self.uint(1), self.uint(6));
        if !texture.dimension.is_array() {
            return (ty, self.construct(ty, &[extent, faces]));
        }
        let factors = self.construct(ty, &[one, one, faces]);
        (ty, self.op(op::IMul, ty, &[extent, factors]))
    }

    /// A level or sample index, kept below the count that `query` gives.
    fn index_below(&mut self, index: ExprId, query: u32, image: Id) -> Id {
        let value = self.value(index);
        if !self.options.safety.clamp_texels || self.maximum(value) == 0 {
            return value;
        }
        let count = self.count(query, image);
        self.keep_below(TypeId::U32, value, self.type_of(index), count)
    }

    /// `min(value, bound - 1)` in the unsigned type `ty`. The value has the sign of `source`.
    pub(super) fn keep_below(&mut self, ty: TypeId, value: Id, source: TypeId, bound: Id) -> Id {
        // SPIR-V would take a signed operand as it is, but naga's reader refuses that.
        let value = self.convert(value, ty.with_component(lanes(source).0), ty);
        let one = self.int(ty, 1);
        let last = self.op(op::ISub, ty, &[bound, one]);
        self.ext(glsl::UMin, ty, &[value, last])
    }

    /// The coordinates that lead `arguments`, with any layer appended, and the arguments after them.
    pub(super) fn address<'e>(
        &mut self,
        texture: Texture,
        arguments: &'e [ExprId],
    ) -> (Id, &'e [ExprId]) {
        let coordinates = self.value(arguments[0]);
        if !texture.takes_layer() {
            return (coordinates, &arguments[1..]);
        }
        let (scalar, size) = lanes(self.type_of(arguments[0]));
        let layer = match scalar {
            Scalar::F32 => self.float_layer(arguments[1]),
            _ => self.integer_as(arguments[1], TypeId::scalar(scalar)),
        };
        (self.construct(TypeId::vector(scalar, size + 1), &[coordinates, layer]), &arguments[2..])
    }

    fn load_texel(&mut self, image: Image, arguments: &[ExprId]) -> Id {
        let (texture, class) = (image.texture, image.texture.class);
        let loaded = self.load_image(image);
        let (mut address, rest) = self.address(texture, arguments);
        let (mask, index) = match rest {
            [] => (0, 0),
            &[sample, ..] if class.is_multisampled() => {
                (operand::SAMPLE, self.index_below(sample, op::ImageQuerySamples, loaded))
            }
            &[level, ..] => (operand::LOD, self.index_below(level, op::ImageQueryLevels, loaded)),
        };
        if self.options.safety.clamp_texels {
            let (ty, mut bound) = self.address_bound(texture, loaded, index);
            // Robust access to images does not cover a texel buffer.
            if texture.dimension != Dimension::Buffer {
                bound = self.op(REMOVABLE_BOUND, ty, &[bound]);
            }
            address = self.keep_below(ty, address, self.type_of(arguments[0]), bound);
        }
        let ty = TypeId::vector(class.channel(), 4);
        if mask == 0 && matches!(class, TextureClass::Sampled(_)) {
            return self.op(op::ImageFetch, ty, &[loaded, address]);
        } else if mask == 0 {
            if lacks_format(class) {
                self.b.capability(capability::StorageImageReadWithoutFormat);
            }
            return self.op(op::ImageRead, ty, &[loaded, address]);
        }
        let texel = self.op(op::ImageFetch, ty, &[loaded, address, mask, index]);
        if class.is_depth() { self.extract(TypeId::F32, texel, 0) } else { texel }
    }

    fn store_texel(&mut self, image: Image, arguments: &[ExprId]) {
        if lacks_format(image.texture.class) {
            self.b.capability(capability::StorageImageWriteWithoutFormat);
        }
        self.write_texel(image, arguments, TypeId::VOID, &mut |this, operands| {
            this.b.emit(op::ImageWrite, &operands);
            0
        });
    }

    /// Only a translated shader has a `result`: the old value.
    fn update_texel(
        &mut self,
        builtin: Builtin,
        result: TypeId,
        image: Image,
        arguments: &[ExprId],
    ) -> Id {
        let scalar = image.texture.class.channel();
        if scalar.size() == 8 {
            self.b.capability(capability::Int64Atomics);
        }
        let (ty, zero, scope) = (TypeId::scalar(scalar), self.uint(0), self.uint(scope::Device));
        let pointee = self.ty(ty);
        let pointer = self.b.pointer_type(class::Image, pointee);
        let last = self.value(arguments[arguments.len() - 1]);
        self.write_texel(image, arguments, result, &mut |this, [_, address, value]| {
            let texel =
                this.descriptor_op(op::ImageTexelPointer, pointer, &[image.pointer, address, zero]);
            if builtin == Builtin::TextureAtomicCompSwap {
                return this.op(
                    op::AtomicCompareExchange,
                    ty,
                    &[texel, scope, zero, zero, last, value],
                );
            }
            this.atomic_update(builtin, ty, [texel, scope, zero, value])
        })
    }

    /// Calls `write` with the image, address and value. A write outside the texture must not
    /// happen, so clamping would be wrong. Its `result` is then that value, which ends a retry loop.
    fn write_texel(
        &mut self,
        image: Image,
        arguments: &[ExprId],
        result: TypeId,
        write: &mut dyn FnMut(&mut Self, [Id; 3]) -> Id,
    ) -> Id {
        let (address, rest) = self.address(image.texture, arguments);
        let value = self.value(rest[0]);
        let guard = self.begin_write();
        let operands = [self.load_image(image), address, value];
        let mut old;
        if self.options.safety.clamp_texels {
            let inside = self.is_inside(image.texture, operands[0], address);
            let (header, merge) = (self.b.block(), self.b.begin_if(inside, true));
            old = write(self, operands);
            let last = self.b.end_if(merge);
            if result != TypeId::VOID {
                old = self.op(op::Phi, result, &[old, last, value, header]);
            }
        } else {
            old = write(self, operands);
        }
        if result == TypeId::VOID {
            self.end_write(guard);
            return 0;
        }
        self.end_write_with(guard, result, old, value)
    }

    fn is_inside(&mut self, texture: Texture, image: Id, address: Id) -> Id {
        let (ty, bound) = self.address_bound(texture, image, 0);
        let ty = ty.with_component(Scalar::Bool);
        let inside = self.op(op::ULessThan, ty, &[address, bound]);
        if ty == TypeId::BOOL { inside } else { self.op(op::All, TypeId::BOOL, &[inside]) }
    }
}

/// What a size query gives. The face of a cube has two dimensions.
fn extent_type(texture: Texture) -> TypeId {
    use Dimension::*;
    let size = match texture.dimension {
        D1 | Buffer => 1,
        D1Array | D2 | Cube => 2,
        D2Array | D3 | CubeArray => 3,
    };
    TypeId::vector(Scalar::U32, size)
}

fn lacks_format(class: TextureClass) -> bool {
    matches!(class, TextureClass::Storage(format, _) if storage_format(format) == image_format::Unknown)
}
