//! Loads and stores. A composite goes piece by piece where its form in memory is not that of a
//! value, or where a whole store would write its padding.

use super::Lowerer;
use super::emit::lanes;
use super::place::{Form, Origin, Place, PlaceId, Step};
use crate::options::SpirvVersion;
use crate::sema::model::Swizzle;
use crate::spirv::{Id, class, op};
use crate::types::{Count, TypeId, TypeKind};

/// Longer arrays are copied in a loop.
const UNROLLED_ELEMENTS: u32 = 4;

impl Lowerer<'_> {
    pub(super) fn load(&mut self, place: PlaceId) -> Id {
        let Place { ref root, ty, parent, ref step } = self.places[place];
        match (step, root.origin) {
            (Step::Root, Origin::Local(local)) => return self.load_local(local, root.variable, ty),
            // Loading all of a local vector costs no more than a pointer into it, and is remembered.
            (&Step::Fixed(index), Origin::Local(_))
                if matches!(self.places[parent].step, Step::Root)
                    && self.places[parent].ty.lanes().is_some() =>
            {
                let vector = self.load(parent);
                return self.extract(ty, vector, index);
            }
            (&Step::Swizzle(swizzle), _) => {
                let vector = self.load(parent);
                return self.swizzle(ty, vector, swizzle);
            }
            (&Step::Bytes(bytes), _) => return self.load_bytes(place, bytes),
            _ => {}
        }
        let (stored, wanted) = (self.stored_type(place), self.ty(ty));
        if stored != wanted && self.b.version < SpirvVersion::V1_4 {
            return self.load_children(place);
        }
        let pointer = self.pointer(place);
        let value = self.b.op(op::Load, stored, &[pointer]);
        if stored == wanted { value } else { self.b.op(op::CopyLogical, wanted, &[value]) }
    }

    pub(super) fn swizzle(&mut self, ty: TypeId, vector: Id, swizzle: Swizzle) -> Id {
        let [x, y, z, w] = swizzle.components;
        if swizzle.len == 1 {
            let component = self.extract(ty, vector, x as u32);
            self.bound_local_id(vector, x, component);
            return component;
        }
        let components = [x as u32, y as u32, z as u32, w as u32];
        self.shuffle(ty, vector, &components[..swizzle.len as usize])
    }

    pub(super) fn load_children(&mut self, place: PlaceId) -> Id {
        let ty = self.places[place].ty;
        if self.is_long_array(ty) {
            let type_id = self.ty(ty);
            let copy = self.b.local_variable(type_id, 0);
            let copy = self.plain_place(copy, class::Function, ty);
            self.copy_elements(place, copy);
            return self.load(copy);
        }
        let (start, places) = (self.stack.len(), self.places.len());
        for index in 0..self.types.child_count(ty) {
            if self.has_failed() {
                break;
            }
            let child = self.child(place, index as u32, self.types.child(ty, index));
            let value = self.load(child);
            self.stack.push(value);
            self.places.truncate(places);
        }
        self.construct_from_stack(ty, start)
    }

    /// An assignment. A discarded fragment leaves buffers alone.
    pub(super) fn assign(&mut self, place: PlaceId, value: Id) {
        if self.places[place].root.class == class::StorageBuffer {
            let guard = self.begin_write();
            self.store(place, value);
            self.end_write(guard);
        } else {
            self.store(place, value);
        }
    }

    pub(super) fn store(&mut self, place: PlaceId, mut value: Id) {
        let Place { root, ty, parent, step } = self.places[place];
        match step {
            Step::Swizzle(swizzle) => return self.store_swizzle(parent, swizzle, value),
            Step::Bytes(bytes) => return self.store_bytes(place, bytes, value),
            _ => {}
        }
        if let Origin::Local(local) = root.origin {
            self.remember_local(local, if let Step::Root = step { value } else { 0 });
        } else if let Form::LaidOut = root.form {
            let stored = self.laid_out_type(ty);
            let differs = stored != self.ty(ty);
            if self.has_padding(ty) || differs && self.b.version < SpirvVersion::V1_4 {
                return self.store_children(place, value);
            } else if differs {
                value = self.b.op(op::CopyLogical, stored, &[value]);
            }
        }
        let pointer = self.pointer(place);
        self.b.emit(op::Store, &[pointer, value]);
    }

    fn store_swizzle(&mut self, vector: PlaceId, swizzle: Swizzle, value: Id) {
        let ty = self.places[vector].ty;
        let size = lanes(ty).1 as usize;
        let mut operands = [self.load(vector), value, 0, 1, 2, 3];
        for index in 0..swizzle.len as usize {
            operands[2 + swizzle.components[index] as usize] = (size + index) as u32;
        }
        let updated = self.op(op::VectorShuffle, ty, &operands[..2 + size]);
        self.store(vector, updated);
    }

    pub(super) fn store_children(&mut self, place: PlaceId, value: Id) {
        let ty = self.places[place].ty;
        if self.is_long_array(ty) {
            let source = self.spill(value, ty);
            return self.copy_elements(source, place);
        }
        let places = self.places.len();
        for index in 0..self.types.child_count(ty) {
            if self.has_failed() {
                break;
            }
            let child_type = self.types.child(ty, index);
            let part = self.extract(child_type, value, index as u32);
            let child = self.child(place, index as u32, child_type);
            self.store(child, part);
            self.places.truncate(places);
        }
    }

    fn is_long_array(&self, ty: TypeId) -> bool {
        matches!(self.types.kind(ty),
            TypeKind::Array { count: Count::Constant(count), .. } if count > UNROLLED_ELEMENTS)
    }

    fn copy_elements(&mut self, source: PlaceId, target: PlaceId) {
        let count = self.types.child_count(self.places[source].ty) as u32;
        let range = [self.uint(0), self.uint(count), self.uint(1)];
        self.for_each_index(range, &mut |this, index| {
            let from = this.element(source, index, TypeId::U32);
            let value = this.load(from);
            let to = this.element(target, index, TypeId::U32);
            this.store(to, value);
        });
    }

    /// Puts a value in memory, for reading only. A constant is put there once for the module.
    pub(super) fn spill(&mut self, value: Id, ty: TypeId) -> PlaceId {
        let type_id = self.ty(ty);
        if !self.b.is_constant(value) {
            let variable = self.b.local_variable(type_id, 0);
            self.b.emit(op::Store, &[variable, value]);
            return self.plain_place(variable, class::Function, ty);
        }
        let mut variable = self.constant_table.variables.get(value);
        if variable == 0 {
            variable = self.internal_variable(type_id, value);
            self.constant_table.variables.set(value, variable);
        }
        self.plain_place(variable, class::Private, ty)
    }

    /// A private variable that the shader did not declare. `initializer` may be 0.
    pub(super) fn internal_variable(&mut self, ty: Id, initializer: Id) -> Id {
        let variable = self.b.global_variable(class::Private, ty, initializer);
        self.internal_variables.push(variable);
        variable
    }
}
