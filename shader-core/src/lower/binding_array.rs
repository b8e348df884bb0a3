//! Binding arrays. An element is a place, one index away from the variable.
//!
//! Vulkan assumes that all invocations use the same element, unless the pointer or image that an
//! instruction takes is `NonUniform`. That decoration starts at the index and follows what is made of it.

use super::Lowerer;
use super::place::{Origin, PlaceId, Step};
use crate::lang::{Texture, TextureClass};
use crate::options::SpirvVersion;
use crate::spirv::{Id, capability, class, decoration, op};
use crate::syntax::ast::ExprId;
use crate::types::{Count, TypeId, TypeKind};

impl Lowerer<'_> {
    /// What a resource variable of type `ty` holds, given the type of one resource.
    pub(super) fn descriptor_type(&mut self, ty: TypeId, resource: Id) -> Id {
        match self.types.kind(ty) {
            TypeKind::BindingArray { count: Count::Constant(count), .. } => {
                let count = self.uint(count);
                self.b.ty(op::TypeArray, &[resource, count])
            }
            TypeKind::BindingArray { .. } => {
                self.descriptor_indexing(capability::RuntimeDescriptorArray);
                self.b.ty(op::TypeRuntimeArray, &[resource])
            }
            _ => resource,
        }
    }

    pub(super) fn binding_element(&mut self, array: PlaceId, index: ExprId) -> PlaceId {
        let (element, count) = self.types.element(self.places[array].ty).expect("a binding array");
        let step = match self.constant_of(index) {
            Some(constant) => Step::Fixed(self.integer_value(constant) as u32),
            None => Step::Dynamic(self.descriptor_index(array, index, count), TypeId::U32),
        };
        let place = self.step(array, step, element);
        if self.places[array].root.class == class::UniformConstant {
            return place;
        }
        self.block_contents(place)
    }

    fn descriptor_index(&mut self, array: PlaceId, expr: ExprId, count: Count) -> Id {
        let index = self.value(expr);
        let mut index = self.convert(index, self.type_of(expr), TypeId::U32);
        // A shader has no way to ask for a length that the layout decides.
        if let Count::Constant(count) = count {
            index = self.clamp_index(index, TypeId::U32, count);
        }
        let [dynamic, non_uniform] = self.indexing_capabilities(array);
        self.b.capability(dynamic);
        if self.model.is_uniform(expr) {
            return index;
        }
        self.descriptor_indexing(capability::ShaderNonUniform);
        self.b.capability(non_uniform);
        // The copy keeps the decoration off other uses of the value.
        let index = self.op(op::CopyObject, TypeId::U32, &[index]);
        self.mark_non_uniform(index);
        index
    }

    /// What it takes to index an array at run time, and to do so differently in each invocation.
    fn indexing_capabilities(&self, array: PlaceId) -> [u32; 2] {
        use capability::*;
        let array = self.places[array];
        match (array.root.class, self.types.kind(self.types.resource(array.ty))) {
            (class::Uniform, _) => {
                [UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing]
            }
            (class::StorageBuffer, _) => {
                [StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing]
            }
            (_, TypeKind::Texture(Texture { class: TextureClass::Storage(..), .. })) => {
                [StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing]
            }
            (_, TypeKind::AccelerationStructure) => [RayQueryKHR, ShaderNonUniform],
            _ => [SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing],
        }
    }

    fn descriptor_indexing(&mut self, capability: u32) {
        self.b.capability(capability);
        if self.b.version < SpirvVersion::V1_5 {
            self.b.extension("SPV_EXT_descriptor_indexing");
        }
    }

    /// A pointer to the texture, sampler or acceleration structure at a place in an array.
    pub(super) fn handle_element(&mut self, place: PlaceId) -> Id {
        let pointee = match self.places[place].root.origin {
            Origin::Global(global) => self.combined_type(global),
            _ => None,
        };
        let pointee = pointee.unwrap_or_else(|| self.stored_type(place));
        self.access_chain(place, pointee)
    }

    pub(super) fn mark_non_uniform(&mut self, id: Id) {
        self.b.decorate(id, decoration::NonUniform, &[]);
        self.non_uniform.get_or_insert_default().set(id, 1);
    }

    #[inline(always)]
    pub(super) fn is_non_uniform(&self, id: Id) -> bool {
        matches!(&self.non_uniform, Some(marked) if marked.get(id) != 0)
    }

    /// An instruction whose result is `NonUniform` if an operand is.
    pub(super) fn descriptor_op(&mut self, opcode: u32, ty: Id, operands: &[Id]) -> Id {
        let result = self.b.op(opcode, ty, operands);
        if self.non_uniform.is_some() && operands.iter().any(|&id| self.is_non_uniform(id)) {
            self.mark_non_uniform(result);
        }
        result
    }
}
