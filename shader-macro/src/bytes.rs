//! Converts between Rust values and the bytes of a buffer, by walking their [`Layout`].
//!
//! Numbers keep the host's byte order, which is what Vulkan and wgpu expect.

use crate::{HostShareable, Layout, Shape};
use alloc::{vec, vec::Vec};
use core::{fmt, ptr};

/// The bytes of `value` in WGSL's layout, with all padding zeroed.
///
/// ```
/// // `array<vec3f>` has a stride of 16.
/// let bytes = shader_macro::to_bytes(&vec![[1.0_f32, 2.0, 3.0]; 2]);
/// assert_eq!((bytes.len(), &bytes[12..16]), (32, &[0; 4][..]));
/// ```
pub fn to_bytes<T: HostShareable + ?Sized>(value: &T) -> Vec<u8> {
    let mut bytes = vec![0; byte_len(value)];
    write_over_zeros(value, &mut bytes);
    bytes
}

/// The length of [`to_bytes`]. A runtime-sized array ends with its last element, so `arrayLength`
/// gives its length.
pub fn byte_len<T: HostShareable + ?Sized>(value: &T) -> usize {
    match T::CONTENT.tail() {
        Some((offset, element)) => {
            let elements = value.tail().len().checked_mul(element.stride());
            elements
                .and_then(|bytes| bytes.checked_add(offset))
                .expect("the buffer would not fit in memory")
        }
        None => T::CONTENT.size(),
    }
}

/// Writes what [`to_bytes`] gives to the start of `bytes`, such as mapped memory, and returns its
/// length.
pub fn write_bytes<T: HostShareable + ?Sized>(
    value: &T,
    bytes: &mut [u8],
) -> Result<usize, SizeError> {
    let needed = byte_len(value);
    let error = SizeError::TooShort { needed, found: bytes.len() };
    let bytes = bytes.get_mut(..needed).ok_or(error)?;
    bytes.fill(0);
    write_over_zeros(value, bytes);
    Ok(needed)
}

/// Reads a value from bytes in WGSL's layout. A runtime-sized array takes all the bytes that are
/// left.
///
/// ```
/// let bytes = shader_macro::to_bytes(&[7_u32, 8, 9][..]);
/// assert_eq!(shader_macro::from_bytes::<[u32]>(&bytes), Ok(vec![7, 8, 9]));
/// ```
pub fn from_bytes<T: HostShareable + ?Sized>(bytes: &[u8]) -> Result<T::Owned, SizeError> {
    let found = bytes.len();
    let needed = T::CONTENT.tail().map_or(T::CONTENT.size(), |(offset, _)| offset);
    let rest = bytes.get(needed..).ok_or(SizeError::TooShort { needed, found })?;
    let mut elements = Vec::<T::Element>::new();
    if let Some((_, element)) = T::CONTENT.tail() {
        let extra = rest.len().checked_rem(element.stride()).unwrap_or(rest.len());
        if extra != 0 {
            return Err(SizeError::LeftOver { extra, found });
        }
        elements.resize(rest.len() / element.stride().max(1), crate::__private::zeroed());
        let places =
            Places { host: elements.as_mut_ptr().cast(), buffer: rest.as_ptr().cast_mut() };
        // SAFETY: `element` describes `T::Element`, and both sides hold `elements.len()` of them.
        unsafe { places.copy_elements(element, elements.len(), Direction::FromBuffer) };
    } else if !rest.is_empty() {
        return Err(SizeError::LeftOver { extra: rest.len(), found });
    }
    let mut value = T::with_tail(elements);
    let places = Places { host: (&raw mut value).cast(), buffer: bytes.as_ptr().cast_mut() };
    // SAFETY: `CONTENT` describes the fixed part of `T::Owned`, which lies in the first `needed`
    // bytes.
    unsafe { places.copy(&T::CONTENT, Direction::FromBuffer) };
    Ok(value)
}

/// Why bytes do not fit a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// There are too few bytes.
    TooShort {
        /// How many the value takes.
        needed: usize,
        /// How many there are.
        found: usize,
    },
    /// Some bytes are left after the value, or after the last whole element of its array.
    LeftOver {
        /// How many are left.
        extra: usize,
        /// How many there are in all.
        found: usize,
    },
}

impl fmt::Display for SizeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort { needed, found } => {
                write!(formatter, "the value takes {needed} bytes, but there are {found}")
            }
            Self::LeftOver { extra, found } => {
                write!(formatter, "{extra} of {found} bytes are left after the value")
            }
        }
    }
}

impl core::error::Error for SizeError {}

fn write_over_zeros<T: HostShareable + ?Sized>(value: &T, bytes: &mut [u8]) {
    let (fixed, rest) =
        bytes.split_at_mut(T::CONTENT.tail().map_or(T::CONTENT.size(), |(offset, _)| offset));
    let places =
        Places { host: ptr::from_ref(value).cast::<u8>().cast_mut(), buffer: fixed.as_mut_ptr() };
    // SAFETY: `CONTENT` describes the fixed part of `value`, and `fixed` has its size.
    unsafe { places.copy(&T::CONTENT, Direction::ToBuffer) };
    if let Some((_, element)) = T::CONTENT.tail() {
        let elements = value.tail();
        let rest = &mut rest[..elements.len() * element.stride()];
        let places =
            Places { host: elements.as_ptr().cast::<u8>().cast_mut(), buffer: rest.as_mut_ptr() };
        // SAFETY: `element` describes `T::Element`, and both sides hold `elements.len()` of them.
        unsafe { places.copy_elements(element, elements.len(), Direction::ToBuffer) };
    }
}

#[derive(Clone, Copy)]
enum Direction {
    ToBuffer,
    FromBuffer,
}

/// The same part of a value in Rust's memory and in a buffer. Only the side that is copied to is
/// ever written.
#[derive(Clone, Copy)]
struct Places {
    host: *mut u8,
    buffer: *mut u8,
}

impl Places {
    /// Copies the numbers of one value, apart from a runtime-sized array. It touches no padding on
    /// either side.
    ///
    /// # Safety
    ///
    /// `layout` must describe the value at `host`, the buffer must hold all its numbers, and the
    /// two must not overlap.
    unsafe fn copy(self, layout: &Layout, direction: Direction) {
        // SAFETY: the caller's promise covers every part, since the constructors of `Layout` keep
        // parts inside the whole.
        unsafe {
            match layout.shape() {
                _ if layout.is_plain() => self.copy_bytes(layout.size(), direction),
                Shape::Array { element, count: Some(count) }
                | Shape::Matrix { column: element, columns: count } => {
                    self.copy_elements(element, count, direction)
                }
                _ => {
                    for member in layout.members() {
                        self.advance(member.host_offset, member.offset)
                            .copy(member.layout, direction);
                    }
                }
            }
        }
    }

    /// Copies an array.
    ///
    /// # Safety
    ///
    /// As for [`Self::copy`], for each of `count` elements.
    unsafe fn copy_elements(self, element: &Layout, count: usize, direction: Direction) {
        let stride = element.stride();
        // SAFETY: as in `copy`.
        unsafe {
            if element.is_plain() && element.size() == stride {
                return self.copy_bytes(count * stride, direction);
            }
            for index in 0..count {
                self.advance(index * element.host_size, index * stride).copy(element, direction);
            }
        }
    }

    unsafe fn copy_bytes(self, length: usize, direction: Direction) {
        // SAFETY: the callers pass only a run of numbers that lies inside both sides.
        unsafe {
            match direction {
                Direction::ToBuffer => ptr::copy_nonoverlapping(self.host, self.buffer, length),
                Direction::FromBuffer => ptr::copy_nonoverlapping(self.buffer, self.host, length),
            }
        }
    }

    fn advance(self, host: usize, buffer: usize) -> Self {
        Self { host: self.host.wrapping_add(host), buffer: self.buffer.wrapping_add(buffer) }
    }
}
