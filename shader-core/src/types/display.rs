//! Spells types as WGSL does.

use super::{Count, TypeId, TypeKind, Types};
use crate::lang::AddressSpace;

impl Types {
    /// The WGSL spelling of a type.
    pub fn name(&self, ty: TypeId) -> String {
        match self.kind(ty) {
            TypeKind::Scalar(scalar) => scalar.name().to_owned(),
            TypeKind::Vector { scalar, size } => format!("vec{size}<{scalar}>"),
            TypeKind::Matrix { scalar, columns, rows } => format!("mat{columns}x{rows}<{scalar}>"),
            TypeKind::Atomic(scalar) => format!("atomic<{scalar}>"),
            TypeKind::Array { element, count } => match self.count_name(count) {
                Some(count) => format!("array<{}, {count}>", self.name(element)),
                None => format!("array<{}>", self.name(element)),
            },
            TypeKind::Struct(declared) => self.structs[declared].name.clone(),
            TypeKind::Buffer(count) => match self.count_name(count) {
                Some(count) => format!("buffer<{count}>"),
                None => "buffer".to_owned(),
            },
            TypeKind::Pointer { store, view } => match view.space {
                AddressSpace::Storage => {
                    format!("ptr<storage, {}, {}>", self.name(store), view.access)
                }
                space => format!("ptr<{space}, {}>", self.name(store)),
            },
            TypeKind::Sampler { comparison: false } => "sampler".to_owned(),
            TypeKind::Sampler { comparison: true } => "sampler_comparison".to_owned(),
            TypeKind::Texture(texture) => texture.to_string(),
            TypeKind::BindingArray { element, count } => match self.count_name(count) {
                Some(count) => format!("binding_array<{}, {count}>", self.name(element)),
                None => format!("binding_array<{}>", self.name(element)),
            },
            TypeKind::AccelerationStructure => "acceleration_structure".to_owned(),
            TypeKind::RayQuery => "ray_query".to_owned(),
            TypeKind::Void => "nothing".to_owned(),
            TypeKind::Error => "unknown".to_owned(),
        }
    }

    fn count_name(&self, count: Count) -> Option<String> {
        match count {
            Count::Constant(count) => Some(count.to_string()),
            Count::Override(index) => Some(self.override_size_names[index as usize].clone()),
            Count::Runtime => None,
        }
    }
}
