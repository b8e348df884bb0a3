//! The overloads of the ray query functions of the wgpu dialect.

use super::Signature;
use super::memory::{select, subject};
use super::overload::Pattern;
use crate::lang::Builtin::{self, *};
use crate::types::{Fallible, ResultStruct, TypeId, TypeKind, Types};

pub fn resolve(types: &mut Types, builtin: Builtin, arguments: &[TypeId]) -> Fallible<Signature> {
    subject(types, builtin, arguments)?;
    let query = ("query", Pattern::Given);
    let result = match builtin {
        RayQueryInitialize => {
            let scene = Pattern::Exact(types.intern(TypeKind::AccelerationStructure));
            let ray = Pattern::Exact(types.result_struct(ResultStruct::RayDesc));
            let parameters = [query, ("scene", scene), ("ray", ray)];
            return select(types, builtin, &parameters, TypeId::VOID, arguments);
        }
        RayQueryGenerateIntersection => {
            let parameters = [query, ("t", Pattern::Exact(TypeId::F32))];
            return select(types, builtin, &parameters, TypeId::VOID, arguments);
        }
        RayQueryProceed => TypeId::BOOL,
        RayQueryConfirmIntersection | RayQueryTerminate => TypeId::VOID,
        _ => types.result_struct(ResultStruct::RayIntersection),
    };
    select(types, builtin, &[query], result, arguments)
}
