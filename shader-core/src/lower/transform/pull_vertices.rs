//! `pull_vertices`: a vertex shader reads its inputs from storage buffers of words.
//!
//! Strides and offsets obey WebGPU's rules, so no component straddles two words.

use crate::lang::{BuiltinValue, Scalar};
use crate::lower::Lowerer;
use crate::lower::emit::lanes;
use crate::pipeline::plan::Added;
use crate::sema::model::InterfaceItem;
use crate::spirv::{Id, class, glsl, op};
use crate::transform::{Encoding, VertexAttribute, VertexBuffer, VertexFormat};
use crate::types::{Count, TypeId};

/// An element of a vertex buffer.
struct Element {
    variable: Id,
    /// The index of its first word.
    start: Id,
    /// The index of the buffer's last word, or 0 if reads are not clamped.
    last: Id,
}

impl Lowerer<'_> {
    /// The value of a vertex input with a `@location`, if it is pulled.
    pub(in crate::lower) fn pull_vertex_input(&mut self, input: &InterfaceItem) -> Option<Id> {
        let plan = self.plan()?;
        let (index, VertexAttribute { format, offset, .. }) = plan.attributes(input).pop()?;
        let variable = self.added_buffer(Added::VertexBuffer(index))?;
        let element = self.vertex_element(variable, &plan.transforms.pull_vertices[index]);
        let (scalar, count) = (TypeId::scalar(format.scalar()), lanes(input.ty).1);
        let (mut components, mut words) = ([0; 4], [0; 4]);
        for component in 0..count as u32 {
            components[component as usize] = if component < format.components() {
                let (bit, width) = format.field(component);
                let bit = bit + offset % 4 * 8;
                let word = &mut words[bit as usize / 32];
                if *word == 0 {
                    *word = self.vertex_word(&element, offset / 4 + bit / 32);
                }
                self.decode_component(format, *word, bit % 32, width)
            } else if format.scalar() == Scalar::F32 {
                self.float(scalar, (component == 3).into())
            } else {
                self.int(scalar, (component == 3).into())
            };
        }
        let ty = input.ty.with_component(format.scalar());
        let value = if count == 1 {
            components[0]
        } else {
            self.construct(ty, &components[..count as usize])
        };
        Some(self.convert(value, ty, input.ty))
    }

    pub(super) fn vertex_block(&mut self) -> Id {
        let word = self.ty(TypeId::U32);
        let words = self.strided_array(word, Count::Runtime, 4);
        self.block_type(words, TypeId::U32)
    }

    fn vertex_element(&mut self, variable: Id, buffer: &VertexBuffer) -> Element {
        let step = if buffer.per_instance {
            BuiltinValue::InstanceIndex
        } else {
            BuiltinValue::VertexIndex
        };
        let operands = [self.builtin_input(step), self.uint(buffer.stride / 4)];
        let (start, mut last) = (self.op(op::IMul, TypeId::U32, &operands), 0);
        if self.options.safety.clamp_indices {
            let operands = [self.op(op::ArrayLength, TypeId::U32, &[variable, 0]), self.uint(1)];
            last = self.op(op::ISub, TypeId::U32, &operands);
        }
        Element { variable, start, last }
    }

    fn vertex_word(&mut self, element: &Element, offset: u32) -> Id {
        let mut index = element.start;
        if offset != 0 {
            let offset = self.uint(offset);
            index = self.op(op::IAdd, TypeId::U32, &[index, offset]);
        }
        if element.last != 0 {
            index = self.ext(glsl::UMin, TypeId::U32, &[index, element.last]);
        }
        let (word, member) = (self.ty(TypeId::U32), self.uint(0));
        let pointer = self.b.pointer_type(class::StorageBuffer, word);
        let pointer = self.b.op(op::AccessChain, pointer, &[element.variable, member, index]);
        self.b.op(op::Load, word, &[pointer])
    }

    /// The component that has `width` bits of `word` from `bit` on.
    fn decode_component(&mut self, format: VertexFormat, word: Id, bit: u32, width: u32) -> Id {
        let encoding = format.encoding();
        match (encoding, width) {
            (Encoding::Uint, 32) => return word,
            (_, 32) => return self.op(op::Bitcast, TypeId::scalar(format.scalar()), &[word]),
            (Encoding::Float, _) => {
                let halves =
                    self.ext(glsl::UnpackHalf2x16, TypeId::vector(Scalar::F32, 2), &[word]);
                return self.extract(TypeId::F32, halves, bit / 16);
            }
            _ => {}
        }
        let is_signed = matches!(encoding, Encoding::Sint | Encoding::Snorm);
        let (opcode, ty) = match is_signed {
            true => (op::BitFieldSExtract, TypeId::I32),
            false => (op::BitFieldUExtract, TypeId::U32),
        };
        let operands = [self.convert(word, TypeId::U32, ty), self.uint(bit), self.uint(width)];
        let integer = self.op(opcode, ty, &operands);
        if format.scalar() != Scalar::F32 {
            return integer;
        }
        let largest = (1u32 << (width - is_signed as u32)) - 1;
        let operands =
            [self.convert(integer, ty, TypeId::F32), self.float(TypeId::F32, largest.into())];
        let fraction = self.op(op::FDiv, TypeId::F32, &operands);
        if !is_signed {
            return fraction;
        }
        let lowest = self.float(TypeId::F32, -1.0);
        self.ext(glsl::FMax, TypeId::F32, &[fraction, lowest])
    }
}
