//! The overloads of operators, value constructors and builtin functions.
#![allow(unused_variables)]

use crate::lang::{BinaryOp, Builtin, ShaderStage, TypeName, UnaryOp};
use crate::types::{Fallible, TypeId, Types};

pub struct Signature {
    pub parameters: [TypeId; 16],
    pub result: TypeId,
}

pub fn resolve_unary(types: &Types, op: UnaryOp, operand: TypeId) -> Fallible<TypeId> {
    todo!()
}
pub fn resolve_binary(
    types: &Types,
    op: BinaryOp,
    left: TypeId,
    right: TypeId,
    all_const: bool,
) -> Fallible<[TypeId; 3]> {
    todo!()
}
pub fn resolve_builtin(
    types: &mut Types,
    builtin: Builtin,
    template: Option<TypeId>,
    arguments: &[TypeId],
    all_const: bool,
) -> Fallible<Signature> {
    todo!()
}
pub fn resolve_constructor(
    types: &Types,
    name: TypeName,
    arguments: &[TypeId],
    all_const: bool,
) -> Fallible<Signature> {
    todo!()
}
pub fn must_use(builtin: Builtin) -> bool {
    todo!()
}
pub fn only_stage(builtin: Builtin) -> Option<ShaderStage> {
    todo!()
}
pub fn allowed_in_vertex(builtin: Builtin) -> bool {
    todo!()
}
pub fn const_argument(types: &Types, builtin: Builtin, arguments: &[TypeId]) -> u16 {
    todo!()
}
