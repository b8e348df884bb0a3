//! Constant values and their evaluation. Errors have no span: the caller knows the place.
#![allow(unused_variables)]

mod constants;

pub use constants::{ConstId, Constant, Constants, Value};

use crate::lang::{BinaryOp, Builtin, UnaryOp};
use crate::types::{Fallible, TypeId, Types};

pub struct Evaluator<'a> {
    pub types: &'a Types,
    pub constants: &'a mut Constants,
}

impl Evaluator<'_> {
    pub fn convert(&mut self, value: ConstId, to: TypeId) -> Fallible<ConstId> {
        todo!()
    }
    pub fn unary(&mut self, op: UnaryOp, operand: ConstId) -> Fallible<ConstId> {
        todo!()
    }
    pub fn binary(
        &mut self,
        op: BinaryOp,
        left: ConstId,
        right: ConstId,
        result: TypeId,
    ) -> Fallible<ConstId> {
        todo!()
    }
    pub fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[ConstId],
        result: TypeId,
    ) -> Fallible<ConstId> {
        todo!()
    }
    pub fn construct(&mut self, ty: TypeId, arguments: &[ConstId]) -> Fallible<ConstId> {
        todo!()
    }
    pub fn index(&mut self, base: ConstId, index: usize) -> ConstId {
        todo!()
    }
    pub fn swizzle(&mut self, base: ConstId, components: &[u8]) -> ConstId {
        todo!()
    }
    pub fn from_f64(&mut self, value: f64, ty: TypeId) -> Fallible<ConstId> {
        todo!()
    }
    pub fn check_binary(&mut self, op: BinaryOp, left: TypeId, right: ConstId) -> Fallible<()> {
        todo!()
    }
    pub fn check_builtin(
        &mut self,
        builtin: Builtin,
        types: &[TypeId],
        values: &[Option<ConstId>],
        result: TypeId,
    ) -> Fallible<()> {
        todo!()
    }
}
