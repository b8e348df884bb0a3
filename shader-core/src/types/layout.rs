//! The size, alignment and properties of each kind of type (§alignment-and-size).

use super::{Count, NUMERIC_TYPES, Properties, Type, TypeId, TypeKind, Types};
use crate::lang::Scalar;

/// The types whose ids are the same in every module.
pub static FIXED_TYPES: [Type; NUMERIC_TYPES + 2] = {
    let mut types = [opaque(TypeKind::Void, Properties::NONE); NUMERIC_TYPES + 2];
    types[TypeId::ERROR.index()].kind = TypeKind::Error;
    let mut index = 0;
    while index < Scalar::ALL.len() {
        let scalar = Scalar::ALL[index];
        types[TypeId::scalar(scalar).index()] = numeric(TypeKind::Scalar(scalar), scalar, 1, 1);
        let mut rows = 2;
        while rows <= 4 {
            let vector = TypeKind::Vector { scalar, size: rows };
            types[TypeId::vector(scalar, rows).index()] = numeric(vector, scalar, 1, rows);
            let mut columns = 2;
            while columns <= 4 {
                let matrix = TypeKind::Matrix { scalar, columns, rows };
                types[TypeId::matrix(scalar, columns, rows).index()] =
                    numeric(matrix, scalar, columns, rows);
                columns += 1;
            }
            rows += 1;
        }
        index += 1;
    }
    types
};

const fn numeric(kind: TypeKind, scalar: Scalar, columns: u8, rows: u8) -> Type {
    let align = scalar.size() * rows.next_power_of_two() as u32;
    let size = if columns == 1 { scalar.size() * rows as u32 } else { align * columns as u32 };
    let properties = Properties::PLAIN.with(Properties::CONSTRUCTIBLE).with(match scalar {
        Scalar::Bool => Properties::NONE,
        Scalar::AbstractInt | Scalar::AbstractFloat => Properties::ABSTRACT,
        Scalar::F16 => Properties::HOST_SHAREABLE.with(Properties::HAS_F16),
        _ => Properties::HOST_SHAREABLE,
    });
    Type { kind, size, align, properties, depth: (rows > 1) as u16 + (columns > 1) as u16 }
}

const fn opaque(kind: TypeKind, properties: Properties) -> Type {
    Type { kind, size: 0, align: 1, properties, depth: 0 }
}

pub fn saturate(size: u64) -> u32 {
    u32::try_from(size).unwrap_or(u32::MAX)
}

impl Types {
    pub(super) fn describe(&self, kind: TypeKind) -> Type {
        match kind {
            TypeKind::Atomic(scalar) => {
                let properties =
                    Properties::PLAIN.with(Properties::HOST_SHAREABLE).with(Properties::HAS_ATOMIC);
                Type { kind, properties, ..self[TypeId::scalar(scalar)] }
            }
            TypeKind::Array { element, count } => {
                let inner = self[element];
                let size = saturate(u64::from(self.stride(element)) * counted(count, 1));
                let properties = with_count(inner.properties.with(Properties::HAS_ARRAY), count);
                Type { kind, size, align: inner.align, properties, depth: inner.depth + 1 }
            }
            TypeKind::Buffer(count) => {
                let properties = with_count(Properties::HOST_SHAREABLE, count);
                Type { kind, size: saturate(counted(count, 4)), align: 4, properties, depth: 0 }
            }
            TypeKind::Sampler { .. } | TypeKind::Texture(_) | TypeKind::AccelerationStructure => {
                opaque(kind, Properties::HANDLE)
            }
            TypeKind::Pointer { .. } | TypeKind::BindingArray { .. } | TypeKind::RayQuery => {
                opaque(kind, Properties::NONE)
            }
            _ => unreachable!("{kind:?} is not interned"),
        }
    }
}

fn counted(count: Count, unknown: u64) -> u64 {
    if let Count::Constant(count) = count { count.into() } else { unknown }
}

fn with_count(properties: Properties, count: Count) -> Properties {
    let unsized_properties = properties.without(Properties::CONSTRUCTIBLE);
    match count {
        Count::Constant(_) => properties,
        Count::Runtime => unsized_properties.with(Properties::RUNTIME_SIZED),
        Count::Override(_) => {
            unsized_properties.without(Properties::HOST_SHAREABLE).with(Properties::OVERRIDE_SIZED)
        }
    }
}
