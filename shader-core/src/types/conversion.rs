//! Automatic conversions, which only abstract types have (§conversion-rank).

use super::{Properties, ResultStruct, TypeId, TypeKind, Types};

impl Types {
    /// Whether a value of type `from` can be used where `to` is expected.
    pub fn converts(&self, from: TypeId, to: TypeId) -> bool {
        if from == to {
            return true;
        }
        if !self.is(from, Properties::ABSTRACT) {
            return false;
        }
        if let (Some(source), Some(target)) = (from.component(), to.component()) {
            return source.converts_to(target) && from.with_component(target) == to;
        }
        match (self.kind(from), self.kind(to)) {
            (
                TypeKind::Array { element: from, count },
                TypeKind::Array { element: to, count: wanted },
            ) => count == wanted && self.converts(from, to),
            (TypeKind::Struct(from), TypeKind::Struct(to)) => {
                match (self.structs[from].result, self.structs[to].result) {
                    (Some(ResultStruct::Frexp(from)), Some(ResultStruct::Frexp(to)))
                    | (Some(ResultStruct::Modf(from)), Some(ResultStruct::Modf(to))) => {
                        self.converts(from, to)
                    }
                    _ => false,
                }
            }
            _ => false,
        }
    }

    /// The one of two types that both convert to.
    pub fn common(&self, first: TypeId, second: TypeId) -> Option<TypeId> {
        if self.converts(second, first) {
            Some(first)
        } else if self.converts(first, second) {
            Some(second)
        } else {
            None
        }
    }

    /// The type that a value takes when nothing else decides (§concretization).
    pub fn concrete(&mut self, ty: TypeId) -> TypeId {
        if !self.is(ty, Properties::ABSTRACT) {
            return ty;
        }
        if let Some(scalar) = ty.component() {
            return ty.with_component(scalar.concrete());
        }
        match self.kind(ty) {
            TypeKind::Array { element, count } => {
                let element = self.concrete(element);
                self.intern(TypeKind::Array { element, count })
            }
            TypeKind::Struct(declared) => {
                let result = match self.structs[declared].result {
                    Some(ResultStruct::Frexp(argument)) => {
                        ResultStruct::Frexp(self.concrete(argument))
                    }
                    Some(ResultStruct::Modf(argument)) => {
                        ResultStruct::Modf(self.concrete(argument))
                    }
                    result => unreachable!("{result:?} is never abstract"),
                };
                self.result_struct(result)
            }
            kind => unreachable!("{kind:?} is never abstract"),
        }
    }
}
