//! The atomic builtins. All are relaxed, and their scope is that of their address space.

use super::Lowerer;
use super::emit::lanes;
use super::place::PlaceId;
use crate::lang::Builtin;
use crate::spirv::{Id, capability, class, op, scope};
use crate::syntax::ast::ExprId;
use crate::types::{TypeId, TypeKind};

impl Lowerer<'_> {
    pub(super) fn atomic(&mut self, builtin: Builtin, result: TypeId, arguments: &[ExprId]) -> Id {
        let place = self.place(arguments[0]);
        let TypeKind::Atomic(scalar) = self.types.kind(self.places[place].ty) else {
            unreachable!("not an atomic")
        };
        if scalar.size() == 8 {
            self.b.capability(capability::Int64Atomics);
        }
        let ty = TypeId::scalar(scalar);
        let (pointer, scope, relaxed) =
            (self.pointer(place), self.atomic_scope(place), self.uint(0));
        if builtin == Builtin::AtomicLoad {
            return self.op(op::AtomicLoad, ty, &[pointer, scope, relaxed]);
        }
        let (first, last) =
            (self.value(arguments[1]), arguments.get(2).map(|&last| self.value(last)));
        let guard = self.begin_write();
        let old = if builtin == Builtin::AtomicStore {
            self.b.emit(op::AtomicStore, &[pointer, scope, relaxed, first]);
            self.end_write(guard);
            return 0;
        } else if let Some(new) = last {
            self.op(op::AtomicCompareExchange, ty, &[pointer, scope, relaxed, relaxed, new, first])
        } else {
            self.atomic_update(builtin, ty, [pointer, scope, relaxed, first])
        };
        // A discarded fragment sees its exchange succeed, so that a retry loop ends.
        let old = self.end_write_with(guard, ty, old, first);
        if last.is_none() {
            return old;
        }
        let exchanged = self.op(op::IEqual, TypeId::BOOL, &[old, first]);
        self.construct(result, &[old, exchanged])
    }

    /// An operation that reads and writes. `operands` are the pointer, scope, semantics and value.
    pub(super) fn atomic_update(
        &mut self,
        builtin: Builtin,
        ty: TypeId,
        mut operands: [Id; 4],
    ) -> Id {
        if ty != TypeId::F32 || builtin == Builtin::AtomicExchange {
            return self.op(update_opcode(builtin, ty), ty, &operands);
        }
        self.b.capability(capability::AtomicFloat32AddEXT);
        self.b.extension("SPV_EXT_shader_atomic_float_add");
        if builtin == Builtin::AtomicSub {
            operands[3] = self.op(op::FNegate, ty, &operands[3..]);
        }
        self.op(op::AtomicFAddEXT, ty, &operands)
    }

    pub(super) fn atomic_scope(&mut self, place: PlaceId) -> Id {
        let is_workgroup = self.places[place].root.class == class::Workgroup;
        self.uint(if is_workgroup { scope::Workgroup } else { scope::Device })
    }
}

fn update_opcode(builtin: Builtin, ty: TypeId) -> u32 {
    match (builtin, lanes(ty).0.is_signed()) {
        (Builtin::AtomicAdd | Builtin::TextureAtomicAdd, _) => op::AtomicIAdd,
        (Builtin::AtomicSub, _) => op::AtomicISub,
        (Builtin::AtomicMax | Builtin::TextureAtomicMax, true) => op::AtomicSMax,
        (Builtin::AtomicMax | Builtin::TextureAtomicMax, false) => op::AtomicUMax,
        (Builtin::AtomicMin | Builtin::TextureAtomicMin, true) => op::AtomicSMin,
        (Builtin::AtomicMin | Builtin::TextureAtomicMin, false) => op::AtomicUMin,
        (Builtin::AtomicAnd | Builtin::TextureAtomicAnd, _) => op::AtomicAnd,
        (Builtin::AtomicOr | Builtin::TextureAtomicOr, _) => op::AtomicOr,
        (Builtin::AtomicXor | Builtin::TextureAtomicXor, _) => op::AtomicXor,
        (Builtin::AtomicExchange | Builtin::TextureAtomicExchange, _) => op::AtomicExchange,
        _ => unreachable!("{builtin} is not an update"),
    }
}
