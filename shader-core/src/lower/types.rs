//! The SPIR-V types of WGSL's types.
//!
//! An array or struct has two forms: the one that values have, and one with offsets and strides for
//! buffers. Vulkan forbids those decorations on workgroup memory, and from SPIR-V 1.5 on values too.
//! Where it allows them the two forms are one type, and loads and stores need no conversion.

use super::Lowerer;
use crate::lang::{AddressSpace, Scalar};
use crate::options::SpirvVersion;
use crate::pipeline::Pipeline;
use crate::spirv::{Id, capability, decoration, op};
use crate::types::{Count, Properties, StructId, TypeId, TypeKind, Types};

/// Some of its bytes belong to no scalar.
const PADDED: u32 = 1;
/// Vulkan's layout for uniform buffers cannot express it.
const BEYOND_STD140: u32 = 2;
const IN_BUFFER: u32 = 4;
/// It, or a part of it, is needed without layout decorations.
const BARE: u32 = 8;

/// By `TypeId`: the types written so far, and facts about all of them.
pub struct TypeTable {
    entries: Box<[[u32; 4]]>,
}

// The columns of the table. They are plain words so that the allocator can zero them.
const VALUE: usize = 0;
const LAID_OUT: usize = 1;
/// The block whose one member is the type.
const BLOCK: usize = 2;
const FACTS: usize = 3;

impl TypeTable {
    pub fn new(pipeline: &Pipeline, version: SpirvVersion) -> TypeTable {
        let (model, count) = (pipeline.model, pipeline.model.types.count());
        let mut table = TypeTable { entries: vec![[0; 4]; count].into_boxed_slice() };
        let buffer_use = if version <= SpirvVersion::V1_4 { IN_BUFFER } else { 0 };
        for entry in &pipeline.entry_points {
            for &global in &entry.reach.globals {
                let global = &model.globals[global];
                if global.view.space == AddressSpace::Workgroup {
                    table.entries[global.ty.index()][FACTS] |= BARE;
                } else if global.view.space.is_host_visible() {
                    table.entries[model.types.resource(global.ty).index()][FACTS] |= buffer_use;
                }
            }
            for output in &entry.outputs {
                table.entries[output.ty.index()][FACTS] |= BARE;
            }
        }
        // A type comes after its parts, so uses spread in one pass down and facts in one pass up.
        let declared = TypeId::ERROR.index() + 1..count;
        for index in declared.clone().rev() {
            table.spread_uses(&model.types, TypeId::new(index));
        }
        for index in declared {
            table.entries[index][FACTS] |= table.gather(&model.types, TypeId::new(index));
        }
        table
    }

    fn spread_uses(&mut self, types: &Types, ty: TypeId) {
        let uses = self.entries[ty.index()][FACTS];
        match types.kind(ty) {
            TypeKind::Array { element, .. } => self.entries[element.index()][FACTS] |= uses,
            TypeKind::Struct(declared) if uses != 0 => {
                for member in &types.structs[declared].members {
                    self.entries[member.ty.index()][FACTS] |= uses;
                }
            }
            _ => {}
        }
    }

    /// The facts that a type has from its parts and their arrangement.
    fn gather(&self, types: &Types, ty: TypeId) -> u32 {
        match types.kind(ty) {
            TypeKind::Array { element, .. } => {
                let stride = types.stride(element);
                self.inherited(types, element)
                    | (PADDED * (stride != types[element].size) as u32)
                    | (BEYOND_STD140 * !stride.is_multiple_of(16) as u32)
            }
            TypeKind::Struct(declared) => {
                let (mut facts, mut end, mut std140_end) = (0, 0, 0);
                for member in &types.structs[declared].members {
                    let inner = &types[member.ty];
                    let offset = member.offset as u64;
                    let is_aggregate =
                        matches!(inner.kind, TypeKind::Array { .. } | TypeKind::Struct(_));
                    let misplaced = offset < std140_end || is_aggregate && offset & 15 != 0;
                    facts |= self.inherited(types, member.ty)
                        | (PADDED * (offset != end) as u32)
                        | (BEYOND_STD140 * misplaced as u32);
                    end = offset + inner.size as u64;
                    std140_end = if is_aggregate { (end + 15) & !15 } else { end };
                }
                facts | (PADDED * (end != types[ty].size as u64) as u32)
            }
            _ => 0,
        }
    }

    /// The facts that a part passes on to the whole.
    fn inherited(&self, types: &Types, ty: TypeId) -> u32 {
        match types[ty].kind {
            TypeKind::Matrix { rows, .. } => {
                (PADDED * (rows == 3) as u32) | (BEYOND_STD140 * (types[ty].align < 16) as u32)
            }
            TypeKind::Array { .. } | TypeKind::Struct(_) => {
                self.entries[ty.index()][FACTS] & !IN_BUFFER
            }
            _ => 0,
        }
    }
}

impl Lowerer<'_> {
    /// The type of a value.
    #[inline(always)]
    pub(super) fn ty(&mut self, ty: TypeId) -> Id {
        match self.type_table.entries[ty.raw as usize][VALUE] {
            0 => self.declare_type(ty),
            id => id,
        }
    }

    pub(super) fn has_padding(&self, ty: TypeId) -> bool {
        self.type_table.inherited(self.types, ty) & PADDED != 0
    }

    pub(super) fn fits_std140(&self, ty: TypeId) -> bool {
        self.type_table.inherited(self.types, ty) & BEYOND_STD140 == 0
    }

    fn declare_type(&mut self, ty: TypeId) -> Id {
        let is_shared =
            self.type_table.entries[ty.index()][FACTS] & (IN_BUFFER | BARE) == IN_BUFFER;
        let id = match self.types.kind(ty) {
            TypeKind::Scalar(scalar) => self.scalar_type(scalar),
            TypeKind::Atomic(scalar) => self.ty(TypeId::scalar(scalar)),
            TypeKind::Vector { scalar, size } => {
                let component = self.ty(TypeId::scalar(scalar));
                self.b.distinct_type(op::TypeVector, &[component, size as u32])
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let column = self.ty(TypeId::vector(scalar, rows));
                self.b.distinct_type(op::TypeMatrix, &[column, columns as u32])
            }
            TypeKind::Array { .. } | TypeKind::Struct(_) if is_shared => self.laid_out_type(ty),
            TypeKind::Array { element, count } => {
                let operands = [self.ty(element), self.fixed_count(count)];
                self.b.ty(op::TypeArray, &operands)
            }
            TypeKind::Struct(declared) => self.struct_type(declared, false),
            TypeKind::Sampler { .. } | TypeKind::Texture(_) => self.handle_type(ty),
            kind @ (TypeKind::AccelerationStructure | TypeKind::RayQuery) => self.ray_type(kind),
            TypeKind::Void => self.b.ty(op::TypeVoid, &[]),
            kind => unreachable!("no value has the type {kind:?}"),
        };
        self.type_table.entries[ty.index()][VALUE] = id;
        id
    }

    fn scalar_type(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::F16 => self.b.capability(capability::Float16),
            Scalar::F64 => self.b.capability(capability::Float64),
            Scalar::I64 | Scalar::U64 => self.b.capability(capability::Int64),
            Scalar::AbstractInt | Scalar::AbstractFloat => unreachable!("an abstract value"),
            Scalar::Bool => return self.b.distinct_type(op::TypeBool, &[]),
            _ => {}
        }
        if scalar.is_float() {
            self.b.distinct_type(op::TypeFloat, &[scalar.size() * 8])
        } else {
            self.b.distinct_type(op::TypeInt, &[scalar.size() * 8, scalar.is_signed() as u32])
        }
    }

    /// The type that `ty` has in a buffer. A struct that ends in a runtime-sized array is a block.
    pub(super) fn laid_out_type(&mut self, ty: TypeId) -> Id {
        let known = self.type_table.entries[ty.raw as usize][LAID_OUT];
        if known != 0 {
            return known;
        }
        let id = match self.types.kind(ty) {
            TypeKind::Array { element, count } => {
                let stride = self.types.stride(element);
                let element = self.laid_out_type(element);
                self.strided_array(element, count, stride)
            }
            TypeKind::Struct(declared) => {
                let id = self.struct_type(declared, true);
                if self.types.is(ty, Properties::RUNTIME_SIZED) {
                    self.b.decorate(id, decoration::Block, &[]);
                }
                id
            }
            _ => self.ty(ty),
        };
        self.type_table.entries[ty.index()][LAID_OUT] = id;
        id
    }

    pub(super) fn strided_array(&mut self, element: Id, count: Count, stride: u32) -> Id {
        let id = if let Count::Runtime = count {
            self.b.distinct_type(op::TypeRuntimeArray, &[element])
        } else {
            let count = self.fixed_count(count);
            self.b.distinct_type(op::TypeArray, &[element, count])
        };
        self.b.decorate(id, decoration::ArrayStride, &[stride]);
        id
    }

    fn struct_type(&mut self, declared: StructId, laid_out: bool) -> Id {
        let declared = &self.types.structs[declared];
        let start = self.stack.len();
        for member in &declared.members {
            let ty = if laid_out { self.laid_out_type(member.ty) } else { self.ty(member.ty) };
            self.stack.push(ty);
        }
        let id = self.b.distinct_type(op::TypeStruct, &self.stack.as_slice()[start..]);
        self.stack.truncate(start);
        if laid_out {
            for (index, member) in declared.members.iter().enumerate() {
                self.lay_out_member(id, index as u32, member.ty, member.offset);
            }
        }
        self.name_struct(id, declared);
        id
    }

    /// The block whose one member is `ty`.
    pub(super) fn block_of(&mut self, ty: TypeId) -> Id {
        if self.type_table.entries[ty.index()][BLOCK] == 0 {
            let stored = self.laid_out_type(ty);
            self.type_table.entries[ty.index()][BLOCK] = self.block_type(stored, ty);
        }
        self.type_table.entries[ty.index()][BLOCK]
    }

    /// A new block whose one member is `stored`, which has the matrix layout of `ty`.
    pub(super) fn block_type(&mut self, stored: Id, ty: TypeId) -> Id {
        let block = self.b.distinct_type(op::TypeStruct, &[stored]);
        self.b.decorate(block, decoration::Block, &[]);
        self.lay_out_member(block, 0, ty, 0);
        block
    }

    /// The layout of a matrix goes on the member that holds it, however deep in arrays it is.
    pub(super) fn lay_out_member(&mut self, owner: Id, index: u32, mut ty: TypeId, offset: u32) {
        self.b.decorate_member(owner, index, decoration::Offset, &[offset]);
        while let TypeKind::Array { element, .. } = self.types[ty].kind {
            ty = element;
        }
        if let TypeKind::Matrix { .. } = self.types[ty].kind {
            self.b.decorate_member(owner, index, decoration::ColMajor, &[]);
            self.b.decorate_member(owner, index, decoration::MatrixStride, &[self.types[ty].align]);
        }
    }
}
