//! `texture_external`: up to three planes, and a uniform that says how to read them.
//!
//! The uniform has the layout and meaning of wgpu's `ExternalTextureParams`. One plane holds RGBA and
//! is read as it is. Two hold Y and CbCr, and three hold Y, Cb and Cr; these are converted.

use super::image::Image;
use super::texel::operand;
use super::{VEC2F, VEC2U, VEC3F, VEC4F};
use crate::lang::{BindingPoint, Builtin, Scalar};
use crate::lower::Lowerer;
use crate::spirv::{Id, class, decoration, glsl, op};
use crate::syntax::ast::ExprId;
use crate::types::TypeId;

/// The members of the uniform, with their offsets.
const PARAMETERS: [(TypeId, u32); 12] = [
    (TypeId::matrix(Scalar::F32, 4, 4), 0),
    (TypeId::matrix(Scalar::F32, 3, 3), 64),
    (VEC4F, 112),
    (VEC4F, 128),
    (VEC2F, 144),
    (VEC2F, 152),
    (VEC2F, 160),
    (VEC2F, 168),
    (VEC2F, 176),
    (VEC2F, 184),
    (VEC2U, 192),
    (TypeId::U32, 200),
];
const YUV_MATRIX: u32 = 0;
const GAMUT_MATRIX: u32 = 1;
const SOURCE_TRANSFER: u32 = 2;
const DESTINATION_TRANSFER: u32 = 3;
/// This and the next are each the first of the three columns of an affine map.
const SAMPLE_TRANSFORM: u32 = 4;
const LOAD_TRANSFORM: u32 = 7;
const SIZE: u32 = 10;
const PLANE_COUNT: u32 = 11;

/// How to read a plane.
#[derive(Clone, Copy)]
enum Read {
    Sample {
        sampler: ExprId,
        coordinates: Id,
        corners: [Id; 2],
    },
    /// The texel of plane 0, and that plane's size, both as floats.
    Load {
        texel: Id,
        size: Id,
    },
}

impl Lowerer<'_> {
    /// Declares what the external texture in a slot has besides its first plane, whose type is `plane`.
    pub(super) fn declare_external_parts(
        &mut self,
        slot: u32,
        plane: Id,
        points: [BindingPoint; 3],
    ) {
        let (plane, parameters) =
            ((class::UniformConstant, plane), (class::Uniform, self.external_block()));
        for (index, (class, ty)) in [plane, plane, parameters].into_iter().enumerate() {
            let variable = self.b.global_variable(class, ty, 0);
            self.bind(variable, points[index]);
            self.transformed.slots[index + 1].set(slot, variable);
        }
    }

    fn external_block(&mut self) -> Id {
        let members = PARAMETERS.map(|(ty, _)| self.ty(ty));
        let block = self.b.distinct_type(op::TypeStruct, &members);
        self.b.decorate(block, decoration::Block, &[]);
        for (member, (_, offset)) in (0..).zip(PARAMETERS) {
            self.b.decorate_member(block, member, decoration::Offset, &[offset]);
        }
        for matrix in [YUV_MATRIX, GAMUT_MATRIX] {
            self.b.decorate_member(block, matrix, decoration::ColMajor, &[]);
            self.b.decorate_member(block, matrix, decoration::MatrixStride, &[16]);
        }
        block
    }

    pub(super) fn external_builtin(
        &mut self,
        builtin: Builtin,
        image: Image,
        arguments: &[ExprId],
    ) -> Id {
        let read = match builtin {
            Builtin::TextureDimensions => return self.external_sizes(image).0,
            Builtin::TextureLoad => {
                let (apparent, stored) = self.external_sizes(image);
                let coordinates = self.value(arguments[0]);
                let inside =
                    self.keep_below(VEC2U, coordinates, self.type_of(arguments[0]), apparent);
                let inside = self.convert(inside, VEC2U, VEC2F);
                let texel = self.external_map(image, LOAD_TRANSFORM, inside);
                let texel = self.ext(glsl::RoundEven, VEC2F, &[texel]);
                Read::Load { texel, size: self.convert(stored, VEC2U, VEC2F) }
            }
            _ => {
                let (sampler, coordinates) = (arguments[0], self.value(arguments[1]));
                let coordinates = self.external_map(image, SAMPLE_TRANSFORM, coordinates);
                let one = self.float(VEC2F, 1.0);
                let ends = [
                    self.external_parameter(image, SAMPLE_TRANSFORM + 2),
                    self.external_map(image, SAMPLE_TRANSFORM, one),
                ];
                let corners = [glsl::FMin, glsl::FMax].map(|pick| self.ext(pick, VEC2F, &ends));
                Read::Sample { sampler, coordinates, corners }
            }
        };
        self.read_planes(image, read)
    }

    /// The variable of a plane, or with an `index` of 3 that of the uniform.
    fn external_variable(&self, image: Image, index: usize) -> Id {
        self.transformed.slots[index].get(image.slot.expect("an external texture is in the plan"))
    }

    fn external_parameter(&mut self, image: Image, member: u32) -> Id {
        let ty = self.ty(PARAMETERS[member as usize].0);
        let pointer = self.b.pointer_type(class::Uniform, ty);
        let operands = [self.external_variable(image, 3), self.uint(member)];
        let pointer = self.b.op(op::AccessChain, pointer, &operands);
        self.b.op(op::Load, ty, &[pointer])
    }

    /// The size that the shader sees, and that of plane 0. The uniform's size is zero if they are equal.
    fn external_sizes(&mut self, image: Image) -> (Id, Id) {
        let plane = self.load_image(image);
        let stored = self.extent(image.texture, plane, 0);
        let operands = [self.external_parameter(image, SIZE), self.zero(VEC2U)];
        let is_unset = self.op(op::IEqual, TypeId::vector(Scalar::Bool, 2), &operands);
        (self.op(op::Select, VEC2U, &[is_unset, stored, operands[0]]), stored)
    }

    fn external_map(&mut self, image: Image, first_column: u32, point: Id) -> Id {
        let [x, y, shift] =
            [0, 1, 2].map(|column| self.external_parameter(image, first_column + column));
        let linear = self.construct(TypeId::matrix(Scalar::F32, 2, 2), &[x, y]);
        let turned = self.op(op::MatrixTimesVector, VEC2F, &[linear, point]);
        self.op(op::FAdd, VEC2F, &[turned, shift])
    }

    fn read_planes(&mut self, image: Image, read: Read) -> Id {
        let first = self.read_plane(image, 0, read);
        let count = self.external_parameter(image, PLANE_COUNT);
        let [has_second, has_third] = [1, 2].map(|planes| {
            let planes = self.uint(planes);
            self.op(op::UGreaterThan, TypeId::BOOL, &[count, planes])
        });
        self.or_else(has_second, VEC4F, first, &mut |this| {
            let second = this.read_plane(image, 1, read);
            let chroma = this.or_else(has_third, VEC4F, second, &mut |this| {
                let third = this.read_plane(image, 2, read);
                this.op(op::VectorShuffle, VEC4F, &[second, third, 0, 4, 0, 0])
            });
            let yuv = this.op(op::VectorShuffle, VEC3F, &[first, chroma, 0, 4, 5]);
            this.convert_colour(image, yuv)
        })
    }

    fn read_plane(&mut self, mut image: Image, plane: usize, read: Read) -> Id {
        image.pointer = self.external_variable(image, plane);
        let (mut texel, first_size) = match read {
            Read::Sample { sampler, coordinates, corners } => {
                return self.sample_within(image, sampler, coordinates, corners);
            }
            Read::Load { texel, size } => (texel, size),
        };
        let loaded = self.load_image(image);
        let size = self.extent(image.texture, loaded, 0);
        if plane > 0 {
            // Chroma may be subsampled. Scaling the texel's centre keeps rounding off the edges.
            let (size, half) = (self.convert(size, VEC2U, VEC2F), self.float(VEC2F, 0.5));
            let centre = self.op(op::FAdd, VEC2F, &[texel, half]);
            let scaled = self.op(op::FMul, VEC2F, &[centre, size]);
            texel = self.op(op::FDiv, VEC2F, &[scaled, first_size]);
        }
        // The uniform is the host's, so it may point outside the plane.
        let texel = self.convert(texel, VEC2F, VEC2U);
        let (texel, level) = (self.keep_below(VEC2U, texel, VEC2U, size), self.uint(0));
        self.op(op::ImageFetch, VEC4F, &[loaded, texel, operand::LOD, level])
    }

    /// From YCbCr to RGB, to linear light, to the destination's gamut, and to its encoding.
    fn convert_colour(&mut self, image: Image, yuv: Id) -> Id {
        let one = self.float(TypeId::F32, 1.0);
        let operands =
            [self.external_parameter(image, YUV_MATRIX), self.construct(VEC4F, &[yuv, one])];
        let encoded = self.op(op::MatrixTimesVector, VEC4F, &operands);
        let encoded = self.shuffle(VEC3F, encoded, &[0, 1, 2]);
        let linear = self.decode_transfer(image, encoded);
        let gamut = self.external_parameter(image, GAMUT_MATRIX);
        let linear = self.op(op::MatrixTimesVector, VEC3F, &[gamut, linear]);
        let encoded = self.encode_transfer(image, linear);
        self.construct(VEC4F, &[encoded, one])
    }

    /// The coefficients `a`, `b`, `g` and `k` of a transfer function, then `a - 1`, each as a `vec3f`.
    fn transfer_function(&mut self, image: Image, member: u32) -> [Id; 5] {
        let packed = self.external_parameter(image, member);
        let [a, b, g, k] = [0, 1, 2, 3].map(|lane| self.shuffle(VEC3F, packed, &[lane; 3]));
        let one = self.float(VEC3F, 1.0);
        [a, b, g, k, self.op(op::FSub, VEC3F, &[a, one])]
    }

    /// `x / k` below `k * b`, and `((x + a - 1) / a) ^ g` from there on.
    fn decode_transfer(&mut self, image: Image, x: Id) -> Id {
        let [a, b, g, k, offset] = self.transfer_function(image, SOURCE_TRANSFER);
        let knee = self.op(op::FMul, VEC3F, &[k, b]);
        let line = self.op(op::FDiv, VEC3F, &[x, k]);
        let shifted = self.op(op::FAdd, VEC3F, &[x, offset]);
        let base = self.op(op::FDiv, VEC3F, &[shifted, a]);
        let curve = self.ext(glsl::Pow, VEC3F, &[base, g]);
        self.piecewise(x, knee, line, curve)
    }

    /// `k * x` below `b`, and `a * x ^ (1 / g) - (a - 1)` from there on.
    fn encode_transfer(&mut self, image: Image, x: Id) -> Id {
        let [a, b, g, k, offset] = self.transfer_function(image, DESTINATION_TRANSFER);
        let line = self.op(op::FMul, VEC3F, &[k, x]);
        let one = self.float(VEC3F, 1.0);
        let exponent = self.op(op::FDiv, VEC3F, &[one, g]);
        let power = self.ext(glsl::Pow, VEC3F, &[x, exponent]);
        let scaled = self.op(op::FMul, VEC3F, &[a, power]);
        let curve = self.op(op::FSub, VEC3F, &[scaled, offset]);
        self.piecewise(x, b, line, curve)
    }

    fn piecewise(&mut self, x: Id, knee: Id, line: Id, curve: Id) -> Id {
        let is_below = self.op(op::FOrdLessThan, TypeId::vector(Scalar::Bool, 3), &[x, knee]);
        self.op(op::Select, VEC3F, &[is_below, line, curve])
    }
}
