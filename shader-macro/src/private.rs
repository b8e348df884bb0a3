//! What only generated code uses. Nothing here is covered by semantic versioning.

use crate::{FixedSize, Layout, Padded, Scalar, Shape};
use bytemuck::Zeroable;
use core::fmt;

pub use crate::overrides::{Override, OverrideValue};
pub use alloc::vec::Vec;
#[cfg(feature = "reload")]
pub use shader_core as compiler;
pub use shader_macro_impl::expand;

/// The type of a `SPIRV` or `WGSL` constant that could not be built. Its deprecation note says why.
#[derive(Clone, Copy, Debug)]
pub struct Unavailable;

/// Reads little-endian words. rustc takes a tenth of the time for one byte string that it takes for
/// as many literals.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == 4 * N);
    // SAFETY: there are enough bytes, and any bytes are a valid `u32`.
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < N {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}

/// The value whose numbers are all zero.
pub const fn zeroed<T: FixedSize>() -> T {
    // SAFETY: `FixedSize` promises that every byte is padding or part of a number.
    unsafe { core::mem::zeroed() }
}

/// A maths type with the numbers of these arrays.
pub const fn from_arrays<A: FixedSize, M: FixedSize>(arrays: A) -> M {
    let is_vector_or_matrix = match A::LAYOUT.shape() {
        Shape::Array { element, .. } => matches!(element.shape(), Shape::Vector(..)),
        shape => matches!(shape, Shape::Vector(..)),
    };
    assert!(
        is_vector_or_matrix && A::LAYOUT.matches(&M::LAYOUT) && size_of::<A>() == size_of::<M>()
    );
    // SAFETY: both have one size, `A` has no padding, and any bytes are a valid `FixedSize` value.
    unsafe { core::mem::transmute_copy(&arrays) }
}

/// Stops the build if rustc has padded a struct that the macro found to be `Pod`.
pub const fn assert_size<T>(size: usize) {
    assert!(size_of::<T>() == size, "a generated struct does not have the size of its WGSL struct");
}

/// The twin with the same numbers.
pub fn pad<P: Padded>(value: &P::Of) -> P {
    let mut twin = <P as Zeroable>::zeroed();
    crate::write_bytes(value, bytemuck::bytes_of_mut(&mut twin))
        .expect("a twin has the size of its struct");
    twin
}

/// The struct with the same numbers.
pub fn unpad<P: Padded>(twin: &P) -> P::Of {
    crate::from_bytes::<P::Of>(bytemuck::bytes_of(twin)).expect("a twin has the size of its struct")
}

/// Writes a twin as the struct with the same numbers.
pub fn debug_twin<P: Padded<Of: fmt::Debug>>(
    twin: &P,
    name: &str,
    formatter: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    formatter.debug_tuple(name).field(&unpad(twin)).finish()
}

/// Layouts under their WGSL names, so that the common members of a struct cost rustc no constant of
/// their own.
macro_rules! layouts {
    ($($name:ident = $layout:expr;)*) => {$(
        #[allow(missing_docs)]
        pub const $name: &Layout = &$layout;
    )*};
}

layouts! {
    F32 = Layout::scalar(Scalar::F32);
    I32 = Layout::scalar(Scalar::I32);
    U32 = Layout::scalar(Scalar::U32);
    F32X2 = Layout::vector(Scalar::F32, 2);
    F32X3 = Layout::vector(Scalar::F32, 3);
    F32X4 = Layout::vector(Scalar::F32, 4);
    I32X2 = Layout::vector(Scalar::I32, 2);
    I32X3 = Layout::vector(Scalar::I32, 3);
    I32X4 = Layout::vector(Scalar::I32, 4);
    U32X2 = Layout::vector(Scalar::U32, 2);
    U32X3 = Layout::vector(Scalar::U32, 3);
    U32X4 = Layout::vector(Scalar::U32, 4);
}
