//! Places: what references, pointers, textures and samplers are lowered to.
//!
//! A place is a variable and a path of evaluated, clamped indices. It costs no instruction until it
//! is loaded or stored, so a pointer `let` fixes its indices where it is declared, and a pointer
//! argument can be taken apart and passed without variable pointers.

use super::Lowerer;
use super::bytes::Bytes;
use crate::base;
use crate::lang::Scalar;
use crate::sema::model::{GlobalId, Swizzle};
use crate::spirv::{Id, class, glsl, op};
use crate::syntax::ast::LocalId;
use crate::types::{Count, TypeId, TypeKind};

/// A copy of a size marks a clamp that a device with robust access makes needless.
/// `shader_macro::spirv::Module::rely_on` finds it by that.
pub const REMOVABLE_BOUND: u32 = op::CopyObject;

pub type PlaceId = base::Id<Place>;

/// The id of a value, or a `PlaceId` with the top bit set.
pub type Operand = u32;
const PLACE_BIT: u32 = 1 << 31;

#[inline(always)]
pub fn as_operand(place: PlaceId) -> Operand {
    place.raw | PLACE_BIT
}

#[inline(always)]
pub fn as_place(operand: Operand) -> Option<PlaceId> {
    if operand & PLACE_BIT == 0 { None } else { Some(PlaceId::new((operand ^ PLACE_BIT) as usize)) }
}

#[derive(Clone, Copy)]
pub struct Place {
    pub root: Root,
    /// The store type.
    pub ty: TypeId,
    /// Itself, for a root.
    pub parent: PlaceId,
    pub step: Step,
}

/// The variable or parameter that a place is in.
#[derive(Clone, Copy)]
pub struct Root {
    pub variable: Id,
    pub class: u32,
    pub form: Form,
    pub origin: Origin,
}

/// How a variable represents its store type.
#[derive(Clone, Copy)]
pub enum Form {
    /// As values do.
    Plain,
    /// With offsets and strides.
    LaidOut,
    /// As an array of words, which is read by byte offset.
    Words,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Global(GlobalId),
    Local(LocalId),
    /// A parameter, or a variable that the shader did not declare.
    Other,
}

/// How a place is reached from its parent.
#[derive(Clone, Copy)]
pub enum Step {
    Root,
    /// A member, or an index that is known and in bounds.
    Fixed(u32),
    /// An index, with its type.
    Dynamic(Id, TypeId),
    /// Two or more components. Nothing has it for a parent.
    Swizzle(Swizzle),
    /// A part of a variable of words. The parent is the whole array.
    Bytes(Bytes),
}

/// The length of the runtime-sized array in a variable.
pub struct RuntimeLength {
    variable: Id,
    length: Id,
    /// The last index, or 0.
    last: Id,
}

/// A texture or sampler.
#[derive(Clone, Copy)]
pub struct Handle {
    pub pointer: Id,
    /// Always known for an external texture and for the halves of a combined image sampler.
    pub global: Option<GlobalId>,
}

impl Lowerer<'_> {
    pub(super) fn root_place(&mut self, root: Root, ty: TypeId) -> PlaceId {
        let parent = PlaceId::new(self.places.len());
        self.places.push(Place { root, ty, parent, step: Step::Root })
    }

    /// A variable that holds its type as values do.
    pub(super) fn plain_place(&mut self, variable: Id, class: u32, ty: TypeId) -> PlaceId {
        self.root_place(Root { variable, class, form: Form::Plain, origin: Origin::Other }, ty)
    }

    pub(super) fn step(&mut self, parent: PlaceId, step: Step, ty: TypeId) -> PlaceId {
        self.places.push(Place { root: self.places[parent].root, ty, parent, step })
    }

    /// The member, or the element known to exist, at `index`. Its type is `ty`.
    pub(super) fn child(&mut self, place: PlaceId, index: u32, ty: TypeId) -> PlaceId {
        match self.places[place].step {
            Step::Swizzle(swizzle) => {
                let component = swizzle.components[index as usize] as u32;
                self.child(self.places[place].parent, component, ty)
            }
            Step::Bytes(bytes) => self.bytes_child(place, bytes, index, ty),
            _ => self.step(place, Step::Fixed(index), ty),
        }
    }

    /// The element at an index that is in bounds.
    pub(super) fn element(&mut self, place: PlaceId, index: Id, index_type: TypeId) -> PlaceId {
        let Place { root, ty: whole, parent, step } = self.places[place];
        let ty = self.types.child(whole, 0);
        match step {
            Step::Swizzle(swizzle) => {
                let start = self.stack.len();
                for &component in &swizzle.components[..swizzle.len as usize] {
                    let component = self.uint(component as u32);
                    self.stack.push(component);
                }
                let table = TypeId::vector(Scalar::U32, swizzle.len);
                let table = self.construct_from_stack(table, start);
                let index = self.op(op::VectorExtractDynamic, TypeId::U32, &[table, index]);
                self.element(parent, index, TypeId::U32)
            }
            // An array in a push constant may only have an index that all invocations share.
            Step::Bytes(_) if root.class == class::PushConstant => {
                let value = self.load(place);
                let copy = self.spill(value, whole);
                self.element(copy, index, index_type)
            }
            Step::Bytes(bytes) => {
                let index = self.convert(index, index_type, TypeId::U32);
                self.bytes_element(place, bytes, index, ty)
            }
            _ => self.step(place, Step::Dynamic(index, index_type), ty),
        }
    }

    pub(super) fn swizzle_place(
        &mut self,
        mut place: PlaceId,
        mut swizzle: Swizzle,
        ty: TypeId,
    ) -> PlaceId {
        if swizzle.len == 1 {
            return self.child(place, swizzle.components[0] as u32, ty);
        }
        if let Step::Swizzle(inner) = self.places[place].step {
            for component in &mut swizzle.components[..swizzle.len as usize] {
                *component = inner.components[*component as usize];
            }
            place = self.places[place].parent;
        }
        self.step(place, Step::Swizzle(swizzle), ty)
    }

    /// The element of an array, matrix or vector at any index.
    pub(super) fn index_place(&mut self, place: PlaceId, index: Id, index_type: TypeId) -> PlaceId {
        let (ty, count) = self.types.element(self.places[place].ty).expect("an indexable type");
        let known_to_exist = if let Count::Constant(count) = count { count } else { 1 };
        let maximum = self.maximum(index);
        if maximum < known_to_exist && self.b.is_constant(index) {
            return self.child(place, maximum, ty);
        }
        let index = match count {
            Count::Constant(count) => self.clamp_index(index, index_type, count),
            _ if !self.options.safety.clamp_indices => index,
            _ => {
                let operands =
                    [self.convert(index, index_type, TypeId::U32), self.last_index(place)];
                let index = self.ext(glsl::UMin, TypeId::U32, &operands);
                return self.element(place, index, TypeId::U32);
            }
        };
        self.element(place, index, index_type)
    }

    /// Read as unsigned, a negative index is too large, so one comparison serves for both ends.
    pub(super) fn clamp_index(&mut self, index: Id, index_type: TypeId, count: u32) -> Id {
        if self.maximum(index) < count || !self.options.safety.clamp_indices {
            return index;
        }
        let last = self.int(index_type, count as i64 - 1);
        self.ext(glsl::UMin, index_type, &[index, last])
    }

    /// The last index, as a `u32`, of an array whose length is not a constant.
    pub(super) fn last_index(&mut self, place: PlaceId) -> Id {
        let (one, type_id) = (self.uint(1), self.ty(TypeId::U32));
        if let Step::Bytes(bytes) = self.places[place].step {
            return self.b.op(op::ISub, type_id, &[bytes.length, one]);
        }
        if let TypeKind::Array { count: count @ Count::Override(_), .. } =
            self.types.kind(self.places[place].ty)
        {
            let count = self.fixed_count(count);
            return self.b.constant(op::SpecConstantOp, type_id, &[op::ISub, count, one]);
        }
        if let Some(length) = self.length_in_binding_array(place) {
            return self.b.op(op::ISub, type_id, &[length, one]);
        }
        let slot = self.runtime_length(place);
        let known = &mut self.lengths[slot];
        if known.last == 0 {
            let length = self.b.hoisted_op(REMOVABLE_BOUND, type_id, &[known.length]);
            known.last = self.b.hoisted_op(op::ISub, type_id, &[length, one]);
        }
        known.last
    }

    /// The number of elements in a runtime-sized array.
    pub(super) fn array_length(&mut self, place: PlaceId) -> Id {
        if let Step::Bytes(bytes) = self.places[place].step {
            return bytes.length;
        }
        if let Some(length) = self.length_in_binding_array(place) {
            return length;
        }
        let slot = self.runtime_length(place);
        self.lengths[slot].length
    }

    /// The block is chosen at run time, so its length cannot be read ahead or remembered.
    fn length_in_binding_array(&mut self, place: PlaceId) -> Option<Id> {
        let Place { parent: block, step: Step::Fixed(member), .. } = self.places[place] else {
            return None;
        };
        if let Step::Root = self.places[block].step {
            return None;
        }
        let pointer = self.pointer(block);
        Some(self.op(op::ArrayLength, TypeId::U32, &[pointer, member]))
    }

    /// The position in `lengths` of an array that is the last member of a block.
    fn runtime_length(&mut self, place: PlaceId) -> usize {
        /// Looking no further back keeps the time linear when a function uses very many buffers.
        const REMEMBERED: usize = 32;
        let Place { root: Root { variable, .. }, step, .. } = self.places[place];
        let known = self.lengths.as_slice();
        let count = known.len();
        let mut slot = count;
        while slot > 0 && count - slot < REMEMBERED {
            slot -= 1;
            if known[slot].variable == variable {
                return slot;
            }
        }
        let Step::Fixed(member) = step else { unreachable!("not a member of a block") };
        let length = self.hoisted_length(self.places[place].root, member);
        self.lengths.push(RuntimeLength { variable, length, last: 0 });
        count
    }

    /// The type of what a place points to.
    #[inline(always)]
    pub(super) fn stored_type(&mut self, place: PlaceId) -> Id {
        let Place { root: Root { form, .. }, ty, .. } = self.places[place];
        if let Form::LaidOut = form { self.laid_out_type(ty) } else { self.ty(ty) }
    }

    /// A pointer to a place that is neither a swizzle nor a byte offset.
    pub(super) fn pointer(&mut self, place: PlaceId) -> Id {
        let Place { root: Root { variable, .. }, ref step, .. } = self.places[place];
        if let Step::Root = step {
            return variable;
        }
        let pointee = self.stored_type(place);
        self.access_chain(place, pointee)
    }

    pub(super) fn access_chain(&mut self, place: PlaceId, pointee: Id) -> Id {
        let ty = self.b.pointer_type(self.places[place].root.class, pointee);
        let start = self.stack.len();
        self.push_path(place);
        let pointer = self.b.op(op::AccessChain, ty, &self.stack.as_slice()[start..]);
        // Only the variable, or the index of a binding array that follows it, can be non-uniform.
        if self.is_non_uniform(self.stack.at(start))
            || self.is_non_uniform(self.stack.at(start + 1))
        {
            self.mark_non_uniform(pointer);
        }
        self.stack.truncate(start);
        pointer
    }

    /// The same place, with its access chain written once and for all.
    pub(super) fn resolve(&mut self, place: PlaceId) -> PlaceId {
        let Place { mut root, ty, .. } = self.places[place];
        if let Origin::Local(_) = root.origin {
            return place;
        }
        root.variable = self.pointer(place);
        self.root_place(root, ty)
    }

    /// Pushes the variable and then the indices. A path is no longer than its type is deep.
    fn push_path(&mut self, place: PlaceId) {
        let Place { root: Root { variable, .. }, parent, ref step, .. } = self.places[place];
        let word = match *step {
            Step::Root => variable,
            Step::Fixed(index) => {
                self.push_path(parent);
                self.uint(index)
            }
            Step::Dynamic(index, _) => {
                self.push_path(parent);
                index
            }
            Step::Swizzle(_) | Step::Bytes(_) => unreachable!("this place has no pointer"),
        };
        self.stack.push(word);
    }
}
