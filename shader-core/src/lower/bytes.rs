//! Memory that is an array of words, read and written by byte offset.
//!
//! It serves `buffer` variables and their views, uniforms that Vulkan's layout rules cannot express,
//! and immediates with `f16`. A uniform is an array of `vec4<u32>`, the others of `u32`.

use super::Lowerer;
use super::place::{Origin, Place, PlaceId, Step};
use crate::lang::Scalar;
use crate::spirv::{Id, class, glsl, op};
use crate::syntax::ast::ExprId;
use crate::types::{Count, TypeId, TypeKind};

/// Where a place starts in its variable: at `dynamic + constant` bytes.
#[derive(Clone, Copy, Default)]
pub struct Bytes {
    /// A `u32`, or 0 for none.
    pub dynamic: Id,
    pub constant: u32,
    /// For a runtime-sized type, the `u32` count of its elements. For a `buffer` that was passed as
    /// an argument, its size. Otherwise 0.
    pub length: Id,
}

const HALVES: TypeId = TypeId::vector(Scalar::F16, 2);
const QUAD: TypeId = TypeId::vector(Scalar::U32, 4);

/// The type of the elements of a variable of words, and their size.
pub fn word_element(class: u32) -> (TypeId, u32) {
    if class == class::Uniform { (QUAD, 16) } else { (TypeId::U32, 4) }
}

impl Lowerer<'_> {
    /// `bufferView`, or `bufferArrayView` if there is a size. `ty` is the store type of the result.
    /// Each access is clamped to the variable, so a view that is out of bounds needs no care here.
    pub(super) fn buffer_view(&mut self, arguments: &[ExprId], ty: TypeId) -> PlaceId {
        let buffer = self.place(arguments[0]);
        let offset = self.unsigned_value(arguments[1]);
        let offset = self.op_with(op::BitwiseAnd, offset, !(self.types[ty].align - 1));
        let mut bytes = Bytes::default();
        if self.b.is_constant(offset) {
            bytes.constant = self.maximum(offset);
        } else {
            bytes.dynamic = offset;
        }
        if let Some((start, stride)) = self.runtime_array_layout(ty) {
            let total = self.buffer_length(buffer);
            let offset = self.ext(glsl::UMin, TypeId::U32, &[offset, total]);
            let mut size = self.op(op::ISub, TypeId::U32, &[total, offset]);
            if let Some(&wanted) = arguments.get(2) {
                let wanted = self.unsigned_value(wanted);
                size = self.ext(glsl::UMin, TypeId::U32, &[size, wanted]);
            }
            let least = self.uint(start.saturating_add(stride));
            size = self.ext(glsl::UMax, TypeId::U32, &[size, least]);
            size = self.op_with(op::ISub, size, start);
            bytes.length = self.op_with(op::UDiv, size, stride);
        }
        self.step(self.places[buffer].parent, Step::Bytes(bytes), ty)
    }

    fn unsigned_value(&mut self, expr: ExprId) -> Id {
        let value = self.value(expr);
        self.convert(value, self.type_of(expr), TypeId::U32)
    }

    /// The offset and stride of the runtime-sized array that `ty` is or ends in.
    fn runtime_array_layout(&self, ty: TypeId) -> Option<(u32, u32)> {
        match self.types.kind(ty) {
            TypeKind::Array { element, count: Count::Runtime } => {
                Some((0, self.types.stride(element)))
            }
            TypeKind::Struct(declared) => {
                let last = self.types.structs[declared].members.last()?;
                Some((last.offset, self.runtime_array_layout(last.ty)?.1))
            }
            _ => None,
        }
    }

    /// The size in bytes of a `buffer`.
    pub(super) fn buffer_length(&mut self, place: PlaceId) -> Id {
        let Place { ty, parent, step, .. } = self.places[place];
        match (self.types.kind(ty), step) {
            (TypeKind::Buffer(Count::Runtime), Step::Bytes(Bytes { length: 0, .. })) => {
                let words = self.array_length(parent);
                self.op_with(op::IMul, words, 4)
            }
            (TypeKind::Buffer(Count::Runtime), Step::Bytes(bytes)) => bytes.length,
            (TypeKind::Buffer(count), _) => self.fixed_count(count),
            _ => unreachable!("not a buffer"),
        }
    }

    pub(super) fn bytes_child(
        &mut self,
        place: PlaceId,
        mut bytes: Bytes,
        index: u32,
        ty: TypeId,
    ) -> PlaceId {
        let offset = match self.types.kind(self.places[place].ty) {
            TypeKind::Struct(declared) => {
                self.types.structs[declared].members[index as usize].offset
            }
            _ => index.wrapping_mul(self.types.stride(ty)),
        };
        bytes.constant = bytes.constant.wrapping_add(offset);
        self.step(self.places[place].parent, Step::Bytes(bytes), ty)
    }

    pub(super) fn bytes_element(
        &mut self,
        place: PlaceId,
        mut bytes: Bytes,
        index: Id,
        ty: TypeId,
    ) -> PlaceId {
        let offset = self.op_with(op::IMul, index, self.types.stride(ty));
        bytes.dynamic = match bytes.dynamic {
            0 => offset,
            before => self.op(op::IAdd, TypeId::U32, &[before, offset]),
        };
        self.step(self.places[place].parent, Step::Bytes(bytes), ty)
    }

    pub(super) fn byte_offset(&mut self, bytes: Bytes) -> Id {
        match bytes.dynamic {
            0 => self.uint(bytes.constant),
            dynamic => self.op_with(op::IAdd, dynamic, bytes.constant),
        }
    }

    pub(super) fn load_bytes(&mut self, place: PlaceId, bytes: Bytes) -> Id {
        let Place { root, ty, parent: array, .. } = self.places[place];
        let (size, align) = (self.types[ty].size, self.types[ty].align);
        let Some((scalar, lanes)) = ty.lanes().filter(|_| size <= 16) else {
            return self.load_children(place);
        };
        let offset = self.byte_offset(bytes);
        let words = TypeId::vector(Scalar::U32, size.div_ceil(4) as u8);
        let bits = if root.class == class::Uniform && align == 16 {
            let pointer = self.word_pointer(array, offset, QUAD);
            let quad = self.op(op::Load, QUAD, &[pointer]);
            if words == QUAD { quad } else { self.shuffle(words, quad, &[0, 1, 2]) }
        } else {
            let start = self.stack.len();
            for word in 0..size.div_ceil(4) {
                let offset = self.op_with(op::IAdd, offset, word * 4);
                let pointer = self.word_pointer(array, offset, TypeId::U32);
                let value = self.op(op::Load, TypeId::U32, &[pointer]);
                self.stack.push(value);
            }
            match size {
                ..=4 => self.stack.pop().expect("one word"),
                _ => self.construct_from_stack(words, start),
            }
        };
        match (scalar, lanes) {
            (Scalar::U32, _) => bits,
            (Scalar::F16, 1) => {
                let halves = self.op(op::Bitcast, HALVES, &[bits]);
                let half = self.op_with(op::ShiftRightLogical, offset, 1);
                let half = self.op_with(op::BitwiseAnd, half, 1);
                self.op(op::VectorExtractDynamic, ty, &[halves, half])
            }
            (Scalar::F16, 3) => {
                let halves = self.op(op::Bitcast, TypeId::vector(Scalar::F16, 4), &[bits]);
                self.shuffle(ty, halves, &[0, 1, 2])
            }
            _ => self.op(op::Bitcast, ty, &[bits]),
        }
    }

    pub(super) fn store_bytes(&mut self, place: PlaceId, bytes: Bytes, value: Id) {
        let Place { ty, parent: array, .. } = self.places[place];
        let size = self.types[ty].size;
        if ty == TypeId::F16 {
            let offset = self.byte_offset(bytes);
            return self.store_half(array, offset, value);
        } else if ty.lanes().is_none() || size > 16 || !size.is_multiple_of(4) {
            return self.store_children(place, value);
        }
        let offset = self.byte_offset(bytes);
        let words = TypeId::vector(Scalar::U32, (size / 4) as u8);
        let bits = if ty == words { value } else { self.op(op::Bitcast, words, &[value]) };
        for word in 0..size / 4 {
            let value = if size == 4 { bits } else { self.extract(TypeId::U32, bits, word) };
            let offset = self.op_with(op::IAdd, offset, word * 4);
            let pointer = self.word_pointer(array, offset, TypeId::U32);
            self.b.emit(op::Store, &[pointer, value]);
        }
    }

    /// Another invocation may be writing the other half of the word, so the update is atomic.
    fn store_half(&mut self, array: PlaceId, offset: Id, value: Id) {
        let zero = self.zero(TypeId::F16);
        let halves = self.construct(HALVES, &[value, zero]);
        let bits = self.op(op::Bitcast, TypeId::U32, &[halves]);
        let shift = self.op_with(op::BitwiseAnd, offset, 2);
        let shift = self.op_with(op::IMul, shift, 8);
        let bits = self.op(op::ShiftLeftLogical, TypeId::U32, &[bits, shift]);
        let high_half = self.uint(0xFFFF_0000);
        let kept = self.op(op::ShiftRightLogical, TypeId::U32, &[high_half, shift]);
        let pointer = self.word_pointer(array, offset, TypeId::U32);
        let (scope, relaxed) = (self.atomic_scope(array), self.uint(0));
        self.op(op::AtomicAnd, TypeId::U32, &[pointer, scope, relaxed, kept]);
        self.op(op::AtomicOr, TypeId::U32, &[pointer, scope, relaxed, bits]);
    }

    /// A pointer to the word, or a uniform's group of four, that holds the byte at `offset`.
    fn word_pointer(&mut self, array: PlaceId, offset: Id, ty: TypeId) -> Id {
        let (element, size) = word_element(self.places[array].root.class);
        let index = self.op_with(op::ShiftRightLogical, offset, size.ilog2());
        let index = self.clamp_to_buffer(array, index, size);
        let mut place = self.step(array, Step::Dynamic(index, TypeId::U32), element);
        if ty != element {
            let word = self.op_with(op::ShiftRightLogical, offset, 2);
            let word = self.op_with(op::BitwiseAnd, word, 3);
            place = self.step(place, Step::Dynamic(word, TypeId::U32), ty);
        }
        self.pointer(place)
    }

    /// Only a view can leave its variable: other offsets come from clamped indices.
    fn clamp_to_buffer(&mut self, array: PlaceId, index: Id, element_size: u32) -> Id {
        let Origin::Global(global) = self.places[array].root.origin else {
            unreachable!("a variable of words is a global")
        };
        let last = match self.types.kind(self.model.globals[global].ty) {
            _ if !self.options.safety.clamp_indices => return index,
            TypeKind::Buffer(Count::Constant(size)) => {
                return self.clamp_index(index, TypeId::U32, size.div_ceil(element_size));
            }
            TypeKind::Buffer(Count::Runtime) => self.last_index(array),
            TypeKind::Buffer(size) => {
                let words = self.word_count(size);
                self.op_with(op::ISub, words, 1)
            }
            _ => return index,
        };
        self.ext(glsl::UMin, TypeId::U32, &[index, last])
    }

    /// The constant number of `u32`s that hold a workgroup `buffer`.
    pub(super) fn word_count(&mut self, size: Count) -> Id {
        if let Count::Constant(size) = size {
            return self.uint(size.div_ceil(4));
        }
        let (size, three, four) = (self.fixed_count(size), self.uint(3), self.uint(4));
        let rounded = self.specialized_op(op::IAdd, TypeId::U32, &[size, three]);
        self.specialized_op(op::UDiv, TypeId::U32, &[rounded, four])
    }

    /// An operation on a `u32` and a number, folded where that is simple.
    fn op_with(&mut self, opcode: u32, left: Id, right: u32) -> Id {
        let value = self.maximum(left);
        let folded = match opcode {
            op::IAdd | op::ISub if right == 0 => return left,
            op::IAdd => Some(value.wrapping_add(right)),
            op::ShiftRightLogical => Some(value >> right),
            op::BitwiseAnd => Some(value & right),
            _ => None,
        };
        if let (true, Some(folded)) = (self.b.is_constant(left), folded) {
            return self.uint(folded);
        }
        let right = self.uint(right);
        self.op(opcode, TypeId::U32, &[left, right])
    }
}
