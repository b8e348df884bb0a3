//! The texture functions that take a sampler (§texture-builtin-functions).
//!
//! The sampler keeps coordinates and levels in range, and Vulkan itself clamps the layer.

use super::image::Image;
use super::texel::operand;
use super::{VEC2F, VEC2U, VEC4F};
use crate::lang::Builtin;
use crate::lower::Lowerer;
use crate::spirv::{Id, glsl, op};
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

/// The range of `textureSampleBias`'s bias.
const BIAS_RANGE: [f64; 2] = [-16.0, 15.99f32 as f64];

/// More than any texture has, and exact as an `f32`.
const LAST_LAYER: u32 = 1 << 24;

impl Lowerer<'_> {
    /// A sample or gather. `component` is what precedes the texture, and `arguments` what follows.
    pub(super) fn sample(
        &mut self,
        builtin: Builtin,
        result: TypeId,
        image: Image,
        component: &[ExprId],
        arguments: &[ExprId],
    ) -> Id {
        let (address, mut rest) = self.address(image.texture, &arguments[1..]);
        // At most: the image, the address, a reference, the mask, a level and an offset.
        let mut operands = [0, address, 0, 0, 0, 0];
        let (opcode, compares) = sampling_opcode(builtin);
        if compares {
            operands[2] = self.value(rest[0]);
            rest = &rest[1..];
        } else if opcode == op::ImageGather {
            operands[2] =
                if component.is_empty() { self.uint(0) } else { self.value(component[0]) };
        }
        let mask_at = if operands[2] == 0 { 2 } else { 3 };
        let (mut mask, level, taken) = self.level_operands(builtin, rest);
        let mut count = mask_at + 1;
        for id in level {
            if id != 0 {
                operands[count] = id;
                count += 1;
            }
        }
        if taken < rest.len() {
            mask |= operand::CONST_OFFSET;
            operands[count] = self.value(rest[taken]);
            count += 1;
        }
        operands[mask_at] = mask;
        operands[0] = self.load_sampled_image(image, arguments[0]);
        let operands = &operands[..if mask == 0 { mask_at } else { count }];
        if image.texture.class.is_depth() && !compares && opcode != op::ImageGather {
            let texel = self.op(opcode, VEC4F, operands);
            return self.extract(result, texel, 0);
        }
        self.op(opcode, result, operands)
    }

    /// The mask and operands that choose the level, and how many of `arguments` they take.
    fn level_operands(&mut self, builtin: Builtin, arguments: &[ExprId]) -> (u32, [Id; 2], usize) {
        match builtin {
            Builtin::TextureSampleBias => (operand::BIAS, [self.bias(arguments[0]), 0], 1),
            Builtin::TextureSampleGrad => {
                (operand::GRAD, [self.value(arguments[0]), self.value(arguments[1])], 2)
            }
            Builtin::TextureSampleLevel if self.type_of(arguments[0]) == TypeId::F32 => {
                (operand::LOD, [self.value(arguments[0]), 0], 1)
            }
            Builtin::TextureSampleLevel => {
                (operand::LOD, [self.integer_as(arguments[0], TypeId::F32), 0], 1)
            }
            Builtin::TextureSampleCompareLevel => {
                (operand::LOD, [self.float(TypeId::F32, 0.0), 0], 0)
            }
            _ => (0, [0, 0], 0),
        }
    }

    /// A layer as a coordinate. A driver may count its faces in an `i32` before it clamps, so they must fit.
    pub(super) fn float_layer(&mut self, layer: ExprId) -> Id {
        if let Some(known) = self.constant_lane(layer, 0) {
            return self.float(TypeId::F32, known.int().clamp(0, LAST_LAYER.into()) as f64);
        }
        let (ty, mut value) = (self.type_of(layer), self.value(layer));
        if self.options.safety.clamp_texels && self.maximum(value) > LAST_LAYER {
            let last = self.int(ty, LAST_LAYER.into());
            value = if ty == TypeId::I32 {
                let first = self.int(ty, 0);
                self.ext(glsl::SClamp, ty, &[value, first, last])
            } else {
                self.ext(glsl::UMin, ty, &[value, last])
            };
        }
        self.convert(value, ty, TypeId::F32)
    }

    fn bias(&mut self, bias: ExprId) -> Id {
        let [low, high] = BIAS_RANGE;
        if let Some(known) = self.constant_lane(bias, 0) {
            return self.float(TypeId::F32, known.float().clamp(low, high));
        }
        let operands =
            [self.value(bias), self.float(TypeId::F32, low), self.float(TypeId::F32, high)];
        self.ext(glsl::FClamp, TypeId::F32, &operands)
    }

    /// `textureSampleBaseClampToEdge` of a plain texture.
    pub(super) fn sample_clamped_to_edge(&mut self, image: Image, arguments: &[ExprId]) -> Id {
        let (sampler, coordinates) = (arguments[0], self.value(arguments[1]));
        let corners = [0, self.float(VEC2F, 1.0)];
        self.sample_within(image, sampler, coordinates, corners)
    }

    /// Samples level 0, staying half a texel inside a rectangle. A `low` of 0 is the origin.
    pub(super) fn sample_within(
        &mut self,
        image: Image,
        sampler: ExprId,
        coordinates: Id,
        [low, high]: [Id; 2],
    ) -> Id {
        let loaded = self.load_image(image);
        let size = self.extent(image.texture, loaded, 0);
        let operands = [self.float(VEC2F, 0.5), self.convert(size, VEC2U, VEC2F)];
        let margin = self.op(op::FDiv, VEC2F, &operands);
        let low = if low == 0 { margin } else { self.op(op::FAdd, VEC2F, &[low, margin]) };
        let high = self.op(op::FSub, VEC2F, &[high, margin]);
        let raised = self.ext(glsl::FMax, VEC2F, &[coordinates, low]);
        let clamped = self.ext(glsl::FMin, VEC2F, &[raised, high]);
        let (sampled, level) =
            (self.load_sampled_image(image, sampler), self.float(TypeId::F32, 0.0));
        self.op(op::ImageSampleExplicitLod, VEC4F, &[sampled, clamped, operand::LOD, level])
    }
}

/// The opcode of a sampling function, and whether it takes a depth reference.
fn sampling_opcode(builtin: Builtin) -> (u32, bool) {
    match builtin {
        Builtin::TextureSample | Builtin::TextureSampleBias => (op::ImageSampleImplicitLod, false),
        Builtin::TextureSampleLevel | Builtin::TextureSampleGrad => {
            (op::ImageSampleExplicitLod, false)
        }
        Builtin::TextureSampleCompare => (op::ImageSampleDrefImplicitLod, true),
        Builtin::TextureSampleCompareLevel => (op::ImageSampleDrefExplicitLod, true),
        Builtin::TextureGather => (op::ImageGather, false),
        Builtin::TextureGatherCompare => (op::ImageDrefGather, true),
        _ => unreachable!("`{builtin}` takes no sampler"),
    }
}
