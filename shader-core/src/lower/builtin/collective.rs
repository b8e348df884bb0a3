//! The builtin functions that involve other invocations: derivatives, barriers, subgroups and quads.

use super::{Call, by_kind};
use crate::lang::Builtin;
use crate::lower::Lowerer;
use crate::spirv::{Id, capability, op, scope};
use crate::types::TypeId;

// Memory semantics.
const ACQUIRE_RELEASE: u32 = 0x8;
const UNIFORM_MEMORY: u32 = 0x40;
const WORKGROUP_MEMORY: u32 = 0x100;
const IMAGE_MEMORY: u32 = 0x800;

// Group operations.
const REDUCE: u32 = 0;
const INCLUSIVE_SCAN: u32 = 1;
const EXCLUSIVE_SCAN: u32 = 2;

impl Lowerer<'_> {
    pub(super) fn collective_builtin(&mut self, call: &Call) -> Id {
        if call.builtin.is_derivative() {
            self.derivative(call)
        } else if call.builtin.is_subgroup() {
            self.subgroup_builtin(call)
        } else if call.builtin.is_fence() {
            let operands = [self.uint(scope::Device), self.memory_semantics(call.builtin)];
            self.b.emit(op::MemoryBarrier, &operands);
            0
        } else {
            self.barrier(call.builtin);
            0
        }
    }

    /// One of the three barriers (§sync-builtin-functions).
    pub(in crate::lower) fn barrier(&mut self, builtin: Builtin) {
        let (workgroup, semantics) = (self.uint(scope::Workgroup), self.memory_semantics(builtin));
        self.b.emit(op::ControlBarrier, &[workgroup, workgroup, semantics]);
    }

    fn memory_semantics(&mut self, builtin: Builtin) -> Id {
        let memory = match builtin {
            Builtin::WorkgroupBarrier | Builtin::WorkgroupFence => WORKGROUP_MEMORY,
            Builtin::StorageBarrier | Builtin::StorageFence => UNIFORM_MEMORY,
            Builtin::TextureBarrier | Builtin::TextureFence => IMAGE_MEMORY,
            _ => unreachable!("`{builtin}` is not a barrier"),
        };
        self.uint(ACQUIRE_RELEASE | memory)
    }

    fn derivative(&mut self, call: &Call) -> Id {
        let opcode = match call.builtin {
            Builtin::Dpdx => op::DPdx,
            Builtin::Dpdy => op::DPdy,
            Builtin::Fwidth => op::Fwidth,
            Builtin::DpdxFine => op::DPdxFine,
            Builtin::DpdyFine => op::DPdyFine,
            Builtin::FwidthFine => op::FwidthFine,
            Builtin::DpdxCoarse => op::DPdxCoarse,
            Builtin::DpdyCoarse => op::DPdyCoarse,
            _ => op::FwidthCoarse,
        };
        if opcode > op::Fwidth {
            self.b.capability(capability::DerivativeControl);
        }
        self.op(opcode, call.result, call.values)
    }

    fn subgroup_builtin(&mut self, call: &Call) -> Id {
        let &Call { builtin, result, values, .. } = call;
        self.b.capability(capability::GroupNonUniform);
        let subgroup = self.uint(scope::Subgroup);
        if builtin == Builtin::SubgroupBarrier {
            let semantics = self.uint(ACQUIRE_RELEASE | UNIFORM_MEMORY | WORKGROUP_MEMORY);
            self.b.emit(op::ControlBarrier, &[subgroup, subgroup, semantics]);
            return 0;
        }
        if let Some((forms, operation)) = arithmetic(builtin) {
            self.b.capability(capability::GroupNonUniformArithmetic);
            return self.op(by_kind(result, forms), result, &[subgroup, operation, values[0]]);
        }
        let (opcode, needed) = exchange(builtin);
        self.b.capability(needed);
        let lane = match builtin {
            Builtin::SubgroupElect => return self.op(opcode, result, &[subgroup]),
            Builtin::SubgroupBallot if values.is_empty() => {
                let operands = [subgroup, self.boolean(true)];
                return self.op(opcode, result, &operands);
            }
            Builtin::QuadSwapX => self.uint(0),
            Builtin::QuadSwapY => self.uint(1),
            Builtin::QuadSwapDiagonal => self.uint(2),
            _ if values.len() == 1 => return self.op(opcode, result, &[subgroup, values[0]]),
            _ => self.lane_argument(call),
        };
        self.op(opcode, result, &[subgroup, values[0], lane])
    }

    /// The lane, distance or mask that says where a value comes from. SPIR-V wants it unsigned.
    fn lane_argument(&mut self, call: &Call) -> Id {
        /// Every subgroup has at least this many lanes.
        const SMALLEST_SUBGROUP: u32 = 4;
        let lane = self.integer_as(call.arguments[1], TypeId::U32);
        let must_be_constant =
            matches!(call.builtin, Builtin::SubgroupBroadcast | Builtin::QuadBroadcast);
        if must_be_constant
            || !self.options.safety.clamp_indices
            || self.maximum(lane) < SMALLEST_SUBGROUP
        {
            return lane;
        }
        // Some hardware shuffles by indexing its registers. The size is a power of two.
        let operands = [self.subgroup_size(), self.uint(1)];
        let mask = self.op(op::ISub, TypeId::U32, &operands);
        self.op(op::BitwiseAnd, TypeId::U32, &[lane, mask])
    }
}

/// The float, signed and unsigned opcodes of a reduction or scan, and which of those it is.
fn arithmetic(builtin: Builtin) -> Option<([u32; 3], u32)> {
    const ADD: [u32; 3] =
        [op::GroupNonUniformFAdd, op::GroupNonUniformIAdd, op::GroupNonUniformIAdd];
    const MUL: [u32; 3] =
        [op::GroupNonUniformFMul, op::GroupNonUniformIMul, op::GroupNonUniformIMul];
    const MIN: [u32; 3] =
        [op::GroupNonUniformFMin, op::GroupNonUniformSMin, op::GroupNonUniformUMin];
    const MAX: [u32; 3] =
        [op::GroupNonUniformFMax, op::GroupNonUniformSMax, op::GroupNonUniformUMax];
    Some(match builtin {
        Builtin::SubgroupAdd => (ADD, REDUCE),
        Builtin::SubgroupInclusiveAdd => (ADD, INCLUSIVE_SCAN),
        Builtin::SubgroupExclusiveAdd => (ADD, EXCLUSIVE_SCAN),
        Builtin::SubgroupMul => (MUL, REDUCE),
        Builtin::SubgroupInclusiveMul => (MUL, INCLUSIVE_SCAN),
        Builtin::SubgroupExclusiveMul => (MUL, EXCLUSIVE_SCAN),
        Builtin::SubgroupMin => (MIN, REDUCE),
        Builtin::SubgroupMax => (MAX, REDUCE),
        Builtin::SubgroupAnd => ([op::GroupNonUniformBitwiseAnd; 3], REDUCE),
        Builtin::SubgroupOr => ([op::GroupNonUniformBitwiseOr; 3], REDUCE),
        Builtin::SubgroupXor => ([op::GroupNonUniformBitwiseXor; 3], REDUCE),
        _ => return None,
    })
}

/// The opcode of any other subgroup or quad function, and the capability that it needs.
fn exchange(builtin: Builtin) -> (u32, u32) {
    use capability::{
        GroupNonUniform as BASIC, GroupNonUniformBallot as BALLOT, GroupNonUniformQuad as QUAD,
        GroupNonUniformShuffle as SHUFFLE, GroupNonUniformShuffleRelative as RELATIVE,
        GroupNonUniformVote as VOTE,
    };
    match builtin {
        Builtin::SubgroupElect => (op::GroupNonUniformElect, BASIC),
        Builtin::SubgroupAll => (op::GroupNonUniformAll, VOTE),
        Builtin::SubgroupAny => (op::GroupNonUniformAny, VOTE),
        Builtin::SubgroupBallot => (op::GroupNonUniformBallot, BALLOT),
        Builtin::SubgroupBroadcast => (op::GroupNonUniformBroadcast, BALLOT),
        Builtin::SubgroupBroadcastFirst => (op::GroupNonUniformBroadcastFirst, BALLOT),
        Builtin::SubgroupShuffle => (op::GroupNonUniformShuffle, SHUFFLE),
        Builtin::SubgroupShuffleXor => (op::GroupNonUniformShuffleXor, SHUFFLE),
        Builtin::SubgroupShuffleUp => (op::GroupNonUniformShuffleUp, RELATIVE),
        Builtin::SubgroupShuffleDown => (op::GroupNonUniformShuffleDown, RELATIVE),
        Builtin::QuadBroadcast => (op::GroupNonUniformQuadBroadcast, QUAD),
        _ => (op::GroupNonUniformQuadSwap, QUAD),
    }
}
