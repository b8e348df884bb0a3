//! Takes out the clamps that a device with `VK_EXT_robustness2` makes needless.
//!
//! The compiler marks such a clamp by taking the last index from a copy of the size. It writes no other
//! subtraction from a copy, so a shader's own `min(i, arrayLength(&a) - 1)` stays.

use super::Module;
use alloc::collections::BTreeSet;

const OP_EXT_INST: u16 = 12;
const OP_ARRAY_LENGTH: u16 = 68;
const OP_COPY_OBJECT: u16 = 83;
const OP_IMAGE_QUERY_SIZE_LOD: u16 = 103;
const OP_IMAGE_QUERY_SIZE: u16 = 104;
const OP_I_SUB: u16 = 130;

/// The features of `VK_EXT_robustness2` that are enabled on a device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Robustness {
    /// `robustBufferAccess2`.
    pub buffers: bool,
    /// `robustImageAccess2`.
    pub images: bool,
}

impl Module {
    /// Leaves it to the device to keep runtime-sized arrays and texel loads in bounds, which is faster.
    ///
    /// A read outside then gives zero and a write does nothing. If its byte offset overflows 32 bits, it may instead
    /// reach another part of the same binding. WGSL allows both. On a device that lacks a feature named here, such an
    /// access is undefined.
    pub fn rely_on(&mut self, robustness: Robustness) {
        let [mut sizes, mut copies, mut last_indices] = [const { BTreeSet::new() }; 3];
        let mut rest = &mut self.words[super::HEADER_WORDS..];
        while let Some(&mut first) = rest.first_mut()
            && let Some([_, operands @ ..]) = rest.split_off_mut(..(first >> 16) as usize)
        {
            match (first as u16, operands) {
                (OP_ARRAY_LENGTH, [_, size, ..]) if robustness.buffers => _ = sizes.insert(*size),
                (OP_IMAGE_QUERY_SIZE | OP_IMAGE_QUERY_SIZE_LOD, [_, size, ..])
                    if robustness.images =>
                {
                    sizes.insert(*size);
                }
                (OP_COPY_OBJECT, [_, id, size]) if sizes.contains(size) => _ = copies.insert(*id),
                (OP_I_SUB, [_, id, from, _]) if copies.contains(from) => {
                    _ = last_indices.insert(*id)
                }
                // A driver folds `min(index, index)`, and drops what is then unused.
                (OP_EXT_INST, [_, _, _, _, index, last]) if last_indices.contains(last) => {
                    *last = *index
                }
                _ => {}
            }
        }
    }
}
