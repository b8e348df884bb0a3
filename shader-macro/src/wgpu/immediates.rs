//! Makes sure that a `var<immediate>` is set before its pipeline runs.
//!
//! Vulkan demands it, and wgpu checks it only for shaders that it compiled itself. So the types here make forgetting it
//! a compile error, and `bind` sets zeros for a caller who goes on with the bare pass.

use super::buffer::bytes_of;
use crate::FixedSize;
use std::borrow::Cow;
use std::marker::PhantomData;

/// The state of a bound pipeline that can run.
pub enum Ready {}

/// The state of a bound pipeline that waits for a call of `immediates` with a `T`.
pub struct Needs<T>(PhantomData<T>);

/// A bound pipeline in this state has all that it needs to run.
#[diagnostic::on_unimplemented(
    message = "the shader's `var<immediate>` has not been set",
    label = "call `.immediates(&value)` before this"
)]
pub trait CanRun {}

impl CanRun for Ready {}

/// An entry point that starts in this state has no `var<immediate>`.
#[diagnostic::on_unimplemented(
    message = "wgpu would let this pipeline run without its `var<immediate>` set",
    label = "call `bind` and go on with the pass, or use `raw_unchecked`"
)]
pub trait NoImmediates {}

impl NoImmediates for Ready {}

/// The two stages of a render pipeline see the same immediate bytes, so they must agree on their type.
#[diagnostic::on_unimplemented(
    message = "the stages declare `var<immediate>` with different types: `{Self}` and `{Other}`",
    note = "declare the variable in a file that both shaders include"
)]
pub trait SharesImmediates<Other> {
    /// What the pipeline as a whole needs.
    type Both;
}

impl<Other> SharesImmediates<Other> for Ready {
    type Both = Other;
}

impl<T> SharesImmediates<Ready> for Needs<T> {
    type Both = Self;
}

impl<T> SharesImmediates<Self> for Needs<T> {
    type Both = Self;
}

/// The value in whole words, as wgpu takes it.
pub(super) fn bytes<T: FixedSize>(value: &T) -> Cow<'_, [u8]> {
    let mut bytes = bytes_of(value);
    let padded = bytes.len().next_multiple_of(4);
    if padded != bytes.len() {
        bytes.to_mut().resize(padded, 0);
    }
    bytes
}

/// What `bind` sets, if the pipeline has immediates of this size.
pub(super) fn zeros(size: u32) -> Option<Vec<u8>> {
    (size > 0).then(|| vec![0; size as usize])
}
