//! The operands that are errors by themselves, whether or not the others are known.

use super::display::scalar_text;
use super::operator::compare;
use super::{ConstId, Evaluator};
use crate::builtin::{ViewLayout, has_offset};
use crate::lang::Builtin::{self, *};
use crate::lang::{BinaryOp, Scalar};
use crate::types::{Count, Fallible, Fault, TypeId, TypeKind};

const MAX_SUBGROUP_SIZE: i64 = 128;

impl Evaluator<'_> {
    /// Checks a divisor or a shift count.
    pub fn check_binary(&mut self, op: BinaryOp, left: TypeId, right: ConstId) -> Fallible<()> {
        match (op, left.component()) {
            (BinaryOp::Divide | BinaryOp::Remainder, Some(scalar)) if scalar.is_integer() => {
                let divisor = self.constants.lanes(right);
                if divisor.values[..divisor.size].iter().any(|value| value.int() == 0) {
                    return Err(Fault::new("integer division by zero".to_owned()).at(1));
                }
                Ok(())
            }
            (BinaryOp::ShiftLeft | BinaryOp::ShiftRight, Some(scalar)) if !scalar.is_abstract() => {
                let width = i64::from(scalar.size() * 8);
                let Some(count) = self.outside(right, 0, width - 1) else { return Ok(()) };
                let message = format!("cannot shift the {width} bits of `{scalar}` by {count}");
                Err(Fault::new(message).at(1))
            }
            _ => Ok(()),
        }
    }

    /// Checks those arguments of a call that are known.
    pub fn check_builtin(
        &mut self,
        builtin: Builtin,
        types: &[TypeId],
        values: &[Option<ConstId>],
        result: TypeId,
    ) -> Fallible<()> {
        match builtin {
            BufferView | BufferArrayView => self.check_view(types[0], values, result),
            _ if builtin.is_texture() => {
                if builtin == TextureGather {
                    self.check_range(values, 0, "the component", 0, 3)?;
                }
                if has_offset(self.types, builtin, types) {
                    self.check_range(values, values.len() - 1, "a texel offset", -8, 7)?;
                }
                Ok(())
            }
            _ => self.check_operands(builtin, values, result),
        }
    }

    pub(super) fn check_operands(
        &self,
        builtin: Builtin,
        values: &[Option<ConstId>],
        result: TypeId,
    ) -> Fallible<()> {
        let last_lane = MAX_SUBGROUP_SIZE - 1;
        match (builtin, values) {
            (Clamp, &[_, Some(low), Some(high)]) | (Smoothstep, &[Some(low), Some(high), _]) => {
                self.check_bounds(builtin, low, high)
            }
            (ExtractBits | InsertBits, &[.., Some(offset), Some(count)]) => {
                let (offset, count) = (self.integer(offset), self.integer(count));
                let width = result.component().map_or(0, Scalar::size) * 8;
                if offset + count <= width.into() {
                    return Ok(());
                }
                let message =
                    format!("{count} bits from offset {offset} do not fit in {width} bits");
                Err(Fault::new(message).at(values.len() - 1))
            }
            (Ldexp, &[_, Some(exponent)]) => {
                let scalar = result.component().expect("a float");
                let most = match scalar {
                    Scalar::F16 => 16,
                    Scalar::F32 => 128,
                    _ => 1024,
                };
                let Some(found) = self.outside(exponent, i64::MIN, most) else { return Ok(()) };
                let message =
                    format!("an exponent of `{scalar}` is at most {most}, but this is {found}");
                Err(Fault::new(message).at(1))
            }
            (QuadBroadcast, _) => self.check_range(values, 1, "an id in a quad", 0, 3),
            (SubgroupBroadcast | SubgroupShuffle, _) => {
                self.check_range(values, 1, "an id in a subgroup", 0, last_lane)
            }
            (SubgroupShuffleDown | SubgroupShuffleUp, _) => {
                self.check_range(values, 1, "the delta", 0, last_lane)
            }
            (SubgroupShuffleXor, _) => self.check_range(values, 1, "the mask", 0, last_lane),
            _ => Ok(()),
        }
    }

    fn check_bounds(&self, builtin: Builtin, low: ConstId, high: ConstId) -> Fallible<()> {
        let (lows, highs) = (self.constants.lanes(low), self.constants.lanes(high));
        let mut lane = 0;
        while lane < lows.size {
            let (low, high, scalar) = (lows.values[lane], highs.values[lane], lows.scalar);
            let order = compare(low, high, scalar);
            if builtin == Clamp && order.is_gt() {
                let (low, high) = (scalar_text(low, scalar), scalar_text(high, scalar));
                let message =
                    format!("the low bound of `clamp`, {low}, is above the high one, {high}");
                let help = "the order is `clamp(value, low, high)`".to_owned();
                return Err(Fault::new(message).at(1).help(help));
            }
            if builtin == Smoothstep && order.is_eq() {
                let edge = scalar_text(low, scalar);
                let help = "for a hard edge, call `step`".to_owned();
                let message = format!("both edges of `smoothstep` are {edge}");
                return Err(Fault::new(message).at(1).help(help));
            }
            lane += 1;
        }
        Ok(())
    }

    /// §buffer-view-builtin-functions
    fn check_view(
        &self,
        buffer: TypeId,
        values: &[Option<ConstId>],
        result: TypeId,
    ) -> Fallible<()> {
        let (TypeKind::Pointer { store: buffer, .. }, TypeKind::Pointer { store, .. }) =
            (self.types.kind(buffer), self.types.kind(result))
        else {
            unreachable!("a view takes a pointer and gives one");
        };
        let (layout, align) = (ViewLayout::of(self.types, store), self.types[store].align);
        let (minimum, name) = (layout.minimum_size as i64, || self.types.name(store));
        let offset = values[1].map_or(0, |offset| self.integer(offset));
        let size = values.get(2).copied().flatten().map(|size| self.integer(size));
        let end = offset + size.unwrap_or(minimum);
        let (argument, message) = match (size, layout.array, self.types.kind(buffer)) {
            _ if offset < 0 => (1, format!("the offset {offset} is negative")),
            _ if offset % i64::from(align) != 0 => (
                1,
                format!(
                    "the offset {offset} is not a multiple of {align}, the alignment of `{}`",
                    name()
                ),
            ),
            (Some(size), ..) if size < minimum => {
                (2, format!("`{}` needs {minimum} bytes, but the size is {size}", name()))
            }
            (Some(size), Some((start, stride)), _)
                if (size - i64::from(start)) % i64::from(stride) != 0 =>
            {
                (
                    2,
                    format!(
                        "{size} bytes of `{}` do not end on a whole element of {stride} bytes",
                        name()
                    ),
                )
            }
            (.., TypeKind::Buffer(Count::Constant(length))) if end > length.into() => {
                (1, format!("the view ends at byte {end}, but the buffer has {length}"))
            }
            _ => return Ok(()),
        };
        Err(Fault::new(message).at(argument))
    }

    fn check_range(
        &self,
        values: &[Option<ConstId>],
        index: usize,
        what: &str,
        least: i64,
        most: i64,
    ) -> Fallible<()> {
        let Some(value) = values[index] else { return Ok(()) };
        let Some(found) = self.outside(value, least, most) else { return Ok(()) };
        Err(Fault::new(format!("{what} must be from {least} to {most}, but is {found}")).at(index))
    }

    /// The first component of an integer scalar or vector that is out of range.
    fn outside(&self, id: ConstId, least: i64, most: i64) -> Option<i64> {
        let lanes = self.constants.lanes(id);
        let mut lane = 0;
        while lane < lanes.size {
            let value = lanes.values[lane].int();
            if value < least || value > most {
                return Some(value);
            }
            lane += 1;
        }
        None
    }

    fn integer(&self, id: ConstId) -> i64 {
        self.constants[id].value.int()
    }
}
