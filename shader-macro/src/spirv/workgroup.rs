//! Folds specialisation constants as a driver does, to learn a workgroup's size and memory.
//!
//! A result that SPIR-V leaves undefined is an error, unless an `OpSelect` discards it.

use super::{Error, Module};
use alloc::collections::BTreeMap;

const OP_ENTRY_POINT: u16 = 15;
const OP_EXECUTION_MODE: u16 = 16;
const OP_TYPE_BOOL: u16 = 20;
const OP_TYPE_INT: u16 = 21;
const OP_TYPE_FLOAT: u16 = 22;
const OP_TYPE_VECTOR: u16 = 23;
const OP_TYPE_MATRIX: u16 = 24;
const OP_TYPE_ARRAY: u16 = 28;
const OP_TYPE_STRUCT: u16 = 30;
const OP_TYPE_POINTER: u16 = 32;
const OP_CONSTANT_TRUE: u16 = 41;
const OP_CONSTANT_FALSE: u16 = 42;
const OP_CONSTANT: u16 = 43;
const OP_CONSTANT_COMPOSITE: u16 = 44;
const OP_CONSTANT_NULL: u16 = 46;
const OP_SPEC_CONSTANT_COMPOSITE: u16 = 51;
const OP_SPEC_CONSTANT_OP: u16 = 52;
const OP_VARIABLE: u16 = 59;

const DECORATION_BUILT_IN: u32 = 11;
const BUILT_IN_WORKGROUP_SIZE: u32 = 25;
const MODEL_COMPUTE: u32 = 5;
const MODE_LOCAL_SIZE: u32 = 17;
const STORAGE_WORKGROUP: u32 = 4;

/// What one workgroup of a compute entry point takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workgroup {
    /// The invocations along x, y and z.
    pub size: [u32; 3],
    /// The bytes of `var<workgroup>` memory, with each variable rounded up to 16 as WebGPU counts it.
    pub memory: u64,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    align: u64,
}

/// What is known of each id so far. An id that is absent has no defined 32-bit value, or no extent.
#[derive(Default)]
struct Folder<'a> {
    scalars: BTreeMap<u32, u32>,
    composites: BTreeMap<u32, &'a [u32]>,
    extents: BTreeMap<u32, Extent>,
    pointees: BTreeMap<u32, u32>,
    memory: u64,
}

pub(super) fn evaluate(module: &Module) -> Result<Workgroup, Error> {
    let mut folder = Folder::default();
    let mut entry_points = 0;
    let mut local_size = None;
    for (_, op, operands) in module.instructions() {
        match (op, operands) {
            (OP_ENTRY_POINT, &[MODEL_COMPUTE, ..]) => entry_points += 1,
            (OP_EXECUTION_MODE, &[_, MODE_LOCAL_SIZE, x, y, z]) => local_size = Some([x, y, z]),
            _ => {
                folder.constant(op, operands);
                folder.memory(op, operands)?;
            }
        }
    }
    if entry_points != 1 {
        return Err(Error::NotOneComputeEntryPoint);
    }
    // The built-in takes precedence over the execution mode.
    let mut built_ins = module.decorations(DECORATION_BUILT_IN);
    let size = match built_ins.find(|&(.., value)| value == BUILT_IN_WORKGROUP_SIZE) {
        Some((_, target, _)) => match folder.composites.get(&target) {
            Some(&&[x, y, z]) => [folder.scalar(x)?, folder.scalar(y)?, folder.scalar(z)?],
            _ => return Err(Error::Malformed),
        },
        None => local_size.ok_or(Error::Malformed)?,
    };
    match size.into_iter().map(u32::cast_signed).find(|&dimension| dimension <= 0) {
        Some(dimension) => Err(Error::WorkgroupSize(dimension)),
        None => Ok(Workgroup { size, memory: folder.memory }),
    }
}

impl<'a> Folder<'a> {
    fn scalar(&self, id: u32) -> Result<u32, Error> {
        self.scalars.get(&id).copied().ok_or(Error::Undefined)
    }

    fn constant(&mut self, op: u16, operands: &'a [u32]) {
        let &[ty, id, ref rest @ ..] = operands else { return };
        if matches!(op, OP_CONSTANT_COMPOSITE | OP_SPEC_CONSTANT_COMPOSITE) {
            self.composites.insert(id, rest);
            return;
        }
        let value = match (op, rest) {
            (OP_CONSTANT_TRUE | super::OP_SPEC_CONSTANT_TRUE, _) => Some(1),
            (OP_CONSTANT_FALSE | super::OP_SPEC_CONSTANT_FALSE | OP_CONSTANT_NULL, _) => Some(0),
            (OP_CONSTANT | super::OP_SPEC_CONSTANT, &[bits]) => Some(bits),
            (OP_SPEC_CONSTANT_OP, &[operation, ref arguments @ ..]) => {
                self.operation(operation, arguments)
            }
            _ => None,
        };
        if let (Some(value), Some(Extent { size: 4, .. })) = (value, self.extents.get(&ty)) {
            self.scalars.insert(id, value);
        }
    }

    fn operation(&self, operation: u32, arguments: &[u32]) -> Option<u32> {
        let value = |id| self.scalar(id).ok();
        match (operation, arguments) {
            // OpCompositeExtract
            (81, &[composite, index]) => {
                value(*self.composites.get(&composite)?.get(index as usize)?)
            }
            // OpSNegate
            (126, &[operand]) => Some(value(operand)?.wrapping_neg()),
            // OpLogicalNot
            (168, &[operand]) => Some(u32::from(value(operand)? == 0)),
            // OpSelect
            (169, &[condition, yes, no]) => value(if value(condition)? != 0 { yes } else { no }),
            // OpNot
            (200, &[operand]) => Some(!value(operand)?),
            (_, &[left, right]) => binary(operation, value(left)?, value(right)?),
            _ => None,
        }
    }

    /// Lays a type out by WGSL's rules, or counts a workgroup variable.
    fn memory(&mut self, op: u16, operands: &[u32]) -> Result<(), Error> {
        let extent_of = |id| self.extents.get(&id).copied();
        let extent = match (op, operands) {
            (OP_TYPE_BOOL, [_]) => Some(Extent { size: 4, align: 4 }),
            (OP_TYPE_INT | OP_TYPE_FLOAT, &[_, bits, ..]) if bits >= 8 => {
                Some(Extent { size: u64::from(bits / 8), align: u64::from(bits / 8) })
            }
            (OP_TYPE_VECTOR, &[_, scalar, length @ 2..=4]) => {
                extent_of(scalar).map(|scalar| Extent {
                    size: scalar.size.saturating_mul(length.into()),
                    align: scalar.align.saturating_mul(length.next_power_of_two().into()),
                })
            }
            (OP_TYPE_MATRIX, &[_, column, count]) => extent_of(column).map(|c| c.repeated(count)),
            (OP_TYPE_ARRAY, &[_, element, count]) => match self.scalar(count)?.cast_signed() {
                count @ ..=0 => return Err(Error::ArrayCount(count)),
                count => extent_of(element).map(|element| element.repeated(count.cast_unsigned())),
            },
            (OP_TYPE_STRUCT, [_, members @ ..]) => members
                .iter()
                .try_fold(Extent { size: 0, align: 1 }, |whole, &id| {
                    Some(whole.then(extent_of(id)?))
                })
                .map(|whole| whole.repeated(1)),
            (OP_TYPE_POINTER, &[id, _, pointee]) => {
                self.pointees.insert(id, pointee);
                None
            }
            (OP_VARIABLE, &[pointer, _, STORAGE_WORKGROUP, ..]) => {
                let extent = self.pointees.get(&pointer).and_then(|&pointee| extent_of(pointee));
                let size = round_up(extent.ok_or(Error::Malformed)?.size, 16);
                self.memory = self.memory.saturating_add(size);
                None
            }
            _ => None,
        };
        if let Some(extent) = extent {
            self.extents.insert(operands[0], extent);
        }
        Ok(())
    }
}

impl Extent {
    fn repeated(self, count: u32) -> Self {
        Self { size: round_up(self.size, self.align).saturating_mul(count.into()), ..self }
    }

    fn then(self, member: Self) -> Self {
        let size = round_up(self.size, member.align).saturating_add(member.size);
        Self { size, align: self.align.max(member.align) }
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

fn binary(operation: u32, left: u32, right: u32) -> Option<u32> {
    let (signed_left, signed_right) = (left.cast_signed(), right.cast_signed());
    Some(match operation {
        128 => left.wrapping_add(right), // OpIAdd
        130 => left.wrapping_sub(right), // OpISub
        132 => left.wrapping_mul(right), // OpIMul
        134 => left.checked_div(right)?, // OpUDiv
        135 => signed_left.checked_div(signed_right)?.cast_unsigned(), // OpSDiv
        137 => left.checked_rem(right)?, // OpUMod
        // OpSRem, OpSMod: Vulkan leaves both undefined for negative operands.
        138 | 139 if signed_left >= 0 && signed_right > 0 => left % right,
        164 | 170 => (left == right).into(), // OpLogicalEqual, OpIEqual
        165 | 171 => (left != right).into(), // OpLogicalNotEqual, OpINotEqual
        166 | 197 => left | right,           // OpLogicalOr, OpBitwiseOr
        167 | 199 => left & right,           // OpLogicalAnd, OpBitwiseAnd
        172 => (left > right).into(),        // OpUGreaterThan
        173 => (signed_left > signed_right).into(), // OpSGreaterThan
        174 => (left >= right).into(),       // OpUGreaterThanEqual
        175 => (signed_left >= signed_right).into(), // OpSGreaterThanEqual
        176 => (left < right).into(),        // OpULessThan
        177 => (signed_left < signed_right).into(), // OpSLessThan
        178 => (left <= right).into(),       // OpULessThanEqual
        179 => (signed_left <= signed_right).into(), // OpSLessThanEqual
        194 => left.checked_shr(right)?,     // OpShiftRightLogical
        195 => signed_left.checked_shr(right)?.cast_unsigned(), // OpShiftRightArithmetic
        196 => left.checked_shl(right)?,     // OpShiftLeftLogical
        198 => left ^ right,                 // OpBitwiseXor
        _ => return None,
    })
}
