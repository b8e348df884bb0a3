//! The traits of Rust types that a buffer can hold, and their implementations for numbers, arrays
//! and maths crates.

use crate::{Layout, Scalar, Shape, f16};
use alloc::vec::Vec;
use bytemuck::{Pod, Zeroable};

/// A type of fixed size that a buffer can hold. `wgsl!` implements it for the structs that it
/// generates.
///
/// On its own, an array of two, three or four numbers is a WGSL vector. See [`Array3`] for where
/// that matters.
///
/// # Safety
///
/// `LAYOUT` must be that of a type with the size and alignment of `Self`, and with the same numbers
/// at the same places. Every bit pattern must be valid there, and all other bytes must be padding.
/// It must have no runtime-sized array. So a `repr(transparent)` wrapper can take its field's.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no fixed WGSL layout",
    note = "use a number, an array, or a struct that `wgsl!` generates"
)]
pub unsafe trait FixedSize: Copy + 'static {
    /// Where each part lies in a buffer.
    const LAYOUT: Layout;
}

/// Anything that a buffer can hold: a [`FixedSize`] value, a slice of them, or a struct that ends
/// in a runtime-sized array.
///
/// # Safety
///
/// `CONTENT` must describe the fixed part of both `Self` and `Owned` as [`FixedSize`] demands, and
/// its runtime-sized array, if it has one, must describe `Element` likewise.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no WGSL layout",
    note = "use a number, an array, a slice, or a struct that `wgsl!` generates"
)]
pub unsafe trait HostShareable {
    /// What reading it from bytes gives: a `Vec` for a slice, and otherwise `Self`.
    type Owned;
    /// The element of the runtime-sized array that ends it, or `u8` if there is none.
    type Element: FixedSize;
    /// Where each part lies in a buffer.
    const CONTENT: Layout;

    /// The elements of the runtime-sized array that ends it.
    fn tail(&self) -> &[Self::Element];

    /// A value that ends in these elements, and is zero elsewhere.
    #[doc(hidden)]
    fn with_tail(tail: Vec<Self::Element>) -> Self::Owned;
}

/// The twin of a struct with padding. It spells the padding out, so a slice of them is uploaded
/// with one plain copy.
///
/// Its size is the stride of [`Self::Of`], and its bytes are those of that type in a buffer.
pub trait Padded: Pod {
    /// The struct without padding fields.
    type Of: FixedSize;
}

/// `array<T, 3>` of numbers as an element of an array that is not in a struct.
///
/// There `[T; 3]` would mean `vec3<T>`, which is followed by a gap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct Array3<T>(pub [T; 3]);

// SAFETY: `Owned` is `Self`, which `LAYOUT` describes, and there is no runtime-sized array.
unsafe impl<T: FixedSize> HostShareable for T {
    type Owned = T;
    type Element = u8;
    const CONTENT: Layout = T::LAYOUT;

    fn tail(&self) -> &[u8] {
        &[]
    }

    fn with_tail(_: Vec<u8>) -> T {
        crate::__private::zeroed()
    }
}

macro_rules! runtime_arrays {
    ($($array:ty),*) => {$(
        // SAFETY: there is no fixed part, and `T::LAYOUT` describes the elements.
        unsafe impl<T: FixedSize> HostShareable for $array {
            type Owned = Vec<T>;
            type Element = T;
            const CONTENT: Layout = Layout::runtime_array(&T::LAYOUT);

            fn tail(&self) -> &[T] {
                self
            }

            fn with_tail(tail: Vec<T>) -> Vec<T> {
                tail
            }
        }
    )*};
}
runtime_arrays!([T], Vec<T>);

// SAFETY: a Rust array is its elements with no gaps, as both `vector` and `array` take it to be.
unsafe impl<T: FixedSize, const N: usize> FixedSize for [T; N] {
    const LAYOUT: Layout = match (T::LAYOUT.shape(), N) {
        (Shape::Scalar(Scalar::U8 | Scalar::I8 | Scalar::U16 | Scalar::I16), _) => {
            Layout::array(&T::LAYOUT, N)
        }
        (Shape::Scalar(scalar), 2..=4) => Layout::vector(scalar, N),
        _ => Layout::array(&T::LAYOUT, N),
    };
}

// SAFETY: it is transparent over the array.
unsafe impl<T: FixedSize> FixedSize for Array3<T> {
    const LAYOUT: Layout = Layout::array(&T::LAYOUT, 3);
}

// SAFETY: it is transparent over an array of such values.
unsafe impl<T: Zeroable> Zeroable for Array3<T> {}
// SAFETY: as above.
unsafe impl<T: Pod> Pod for Array3<T> {}

macro_rules! scalars {
    ($($number:ty => $scalar:ident),*) => {$(
        // SAFETY: it is that number.
        unsafe impl FixedSize for $number {
            const LAYOUT: Layout = Layout::scalar(Scalar::$scalar);
        }
    )*};
}
scalars!(u8 => U8, i8 => I8, u16 => U16, i16 => I16, f16 => F16, u32 => U32, i32 => I32, f32 => F32);
scalars!(u64 => U64, i64 => I64, f64 => F64);

/// Gives a maths type the layout of the array whose bytes it has.
#[cfg(any(feature = "glam", feature = "mint"))]
macro_rules! like_arrays {
    ($($(<$parameter:ident>)? for $math:ty => $array:ty;)*) => {$(
        // SAFETY: both crates keep the components in order, with columns first, in a `repr(C)` or
        // SIMD struct. `held_as` rules out padding.
        unsafe impl$(<$parameter: FixedSize>)? FixedSize for $math {
            const LAYOUT: Layout = <$array>::LAYOUT.held_as::<Self>();
        }
    )*};
}

#[cfg(feature = "glam")]
like_arrays! {
    for glam::Vec2 => [f32; 2]; for glam::Vec3 => [f32; 3]; for glam::Vec4 => [f32; 4];
    for glam::IVec2 => [i32; 2]; for glam::IVec3 => [i32; 3]; for glam::IVec4 => [i32; 4];
    for glam::UVec2 => [u32; 2]; for glam::UVec3 => [u32; 3]; for glam::UVec4 => [u32; 4];
    for glam::Mat2 => [[f32; 2]; 2]; for glam::Mat3 => [[f32; 3]; 3]; for glam::Mat4 => [[f32; 4]; 4];
}

#[cfg(feature = "mint")]
like_arrays! {
    <T> for mint::Vector2<T> => [T; 2]; <T> for mint::Vector3<T> => [T; 3]; <T> for mint::Vector4<T> => [T; 4];
    <T> for mint::ColumnMatrix2<T> => [[T; 2]; 2];
    <T> for mint::ColumnMatrix2x3<T> => [[T; 2]; 3];
    <T> for mint::ColumnMatrix2x4<T> => [[T; 2]; 4];
    <T> for mint::ColumnMatrix3x2<T> => [[T; 3]; 2];
    <T> for mint::ColumnMatrix3<T> => [[T; 3]; 3];
    <T> for mint::ColumnMatrix3x4<T> => [[T; 3]; 4];
    <T> for mint::ColumnMatrix4x2<T> => [[T; 4]; 2];
    <T> for mint::ColumnMatrix4x3<T> => [[T; 4]; 3];
    <T> for mint::ColumnMatrix4<T> => [[T; 4]; 4];
}
