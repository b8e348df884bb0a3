//! Converts between Rust values and the bytes of a buffer, by walking their [`Layout`].
//!
//! Numbers keep the host's byte order, which is what Vulkan and wgpu expect. An array is copied
//! member by member for many elements at once, so that the walk costs next to nothing per element,
//! even unoptimised.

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
    let stride = T::CONTENT.tail().map_or(0, |(_, element)| element.stride());
    let elements = value.tail().len().checked_mul(stride);
    elements
        .and_then(|bytes| bytes.checked_add(fixed_size(&T::CONTENT)))
        .expect("the buffer would not fit in memory")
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
    let (needed, found) = (fixed_size(&T::CONTENT), bytes.len());
    let rest = bytes.get(needed..).ok_or(SizeError::TooShort { needed, found })?;
    let stride = T::CONTENT.tail().map_or(0, |(_, element)| element.stride());
    let count = rest.len().checked_div(stride).unwrap_or(0);
    if rest.len() > count * stride {
        return Err(SizeError::LeftOver { extra: rest.len() - count * stride, found });
    }
    let mut elements = Vec::<T::Element>::with_capacity(count);
    if let Some((_, element)) = T::CONTENT.tail() {
        // SAFETY: the vector has room for `count` elements, and zeros are a valid `FixedSize` value.
        // `element` describes them, and `rest` has as many.
        unsafe {
            elements.as_mut_ptr().write_bytes(0, count);
            elements.set_len(count);
            Places::reading(elements.as_mut_ptr(), rest).copy_array(element, count);
        }
    }
    let mut value = T::with_tail(elements);
    // SAFETY: `CONTENT` describes the fixed part of `T::Owned`, and `bytes` is at least as long.
    unsafe { Places::reading(&raw mut value, bytes).copy(&T::CONTENT) };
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

/// The bytes before any runtime-sized array.
const fn fixed_size(layout: &Layout) -> usize {
    match layout.tail() {
        Some((offset, _)) => offset,
        None => layout.size(),
    }
}

fn write_over_zeros<T: HostShareable + ?Sized>(value: &T, bytes: &mut [u8]) {
    let (fixed, rest) = bytes.split_at_mut(fixed_size(&T::CONTENT));
    // SAFETY: `CONTENT` describes the fixed part of `value`, and `fixed` has its size.
    unsafe { Places::writing(value, fixed).copy(&T::CONTENT) };
    if let Some((_, element)) = T::CONTENT.tail() {
        let elements = value.tail();
        let rest = &mut rest[..elements.len().strict_mul(element.stride())];
        // SAFETY: `element` describes `T::Element`, and both sides hold `elements.len()` of them.
        unsafe { Places::writing(elements, rest).copy_array(element, elements.len()) };
    }
}

/// How much of an array is copied at once. Each member is a pass over it, so it must fit a cache.
const BATCH_BYTES: usize = 8192;

/// The same part of `count` evenly spaced values, in Rust's memory and in a buffer. Only the side
/// that is copied to is ever written, and no padding is touched on either.
#[derive(Clone, Copy)]
struct Places {
    host: Side,
    buffer: Side,
    count: usize,
    is_writing: bool,
}

#[derive(Clone, Copy)]
struct Side {
    first: *mut u8,
    step: usize,
}

impl Places {
    fn writing<T: ?Sized>(host: &T, buffer: &mut [u8]) -> Self {
        Self::one(ptr::from_ref(host).cast::<u8>().cast_mut(), buffer.as_mut_ptr(), true)
    }

    fn reading<T>(host: *mut T, buffer: &[u8]) -> Self {
        Self::one(host.cast(), buffer.as_ptr().cast_mut(), false)
    }

    fn one(host: *mut u8, buffer: *mut u8, is_writing: bool) -> Self {
        let (host, buffer) = (Side { first: host, step: 0 }, Side { first: buffer, step: 0 });
        Self { host, buffer, count: 1, is_writing }
    }

    fn advance(mut self, host: usize, buffer: usize) -> Self {
        self.host.first = self.host.first.wrapping_add(host);
        self.buffer.first = self.buffer.first.wrapping_add(buffer);
        self
    }

    /// Copies the numbers of each value, apart from a runtime-sized array.
    ///
    /// # Safety
    ///
    /// `layout` must describe each Rust value, the buffer must have room for its numbers at each
    /// place, and the two sides must not overlap.
    unsafe fn copy(self, layout: &Layout) {
        // SAFETY: the caller's promise covers every part, since the constructors of `Layout` keep
        // parts inside the whole.
        unsafe {
            match layout.shape() {
                _ if layout.is_plain() => self.copy_bytes(layout.size()),
                Shape::Array { element, count: Some(count) }
                | Shape::Matrix { column: element, columns: count } => {
                    self.copy_array(element, count)
                }
                _ => {
                    let mut end = 0;
                    for member in layout.members() {
                        let host_offset = member.layout.host_offset_after(end);
                        self.advance(host_offset, member.offset).copy(member.layout);
                        end = host_offset + member.layout.host_size;
                    }
                }
            }
        }
    }

    /// Copies the array at each place. The longer of the two loops goes inside.
    ///
    /// # Safety
    ///
    /// As for [`Self::copy`], for each of `length` elements.
    unsafe fn copy_array(self, element: &Layout, length: usize) {
        let (host_stride, stride) = (element.host_size, element.stride());
        // SAFETY: every branch visits only those elements, of those arrays.
        unsafe {
            if element.is_plain() && element.size() == stride {
                return self.copy_bytes(length * stride);
            }
            if length <= self.count {
                for index in 0..length {
                    self.advance(index * host_stride, index * stride).copy(element);
                }
                return;
            }
            let batch = (BATCH_BYTES / stride.max(1)).max(1);
            for index in 0..self.count {
                let mut array = self.advance(index * self.host.step, index * self.buffer.step);
                (array.host.step, array.buffer.step) = (host_stride, stride);
                for start in (0..length).step_by(batch) {
                    array.count = batch.min(length - start);
                    array.advance(start * host_stride, start * stride).copy(element);
                }
            }
        }
    }

    /// # Safety
    ///
    /// Both sides must have `length` bytes of numbers at each place, and must not overlap.
    unsafe fn copy_bytes(self, length: usize) {
        let (mut from, mut to) =
            if self.is_writing { (self.host, self.buffer) } else { (self.buffer, self.host) };
        let mut left = self.count;
        while left > 0 {
            // SAFETY: the caller's promise. An array of bytes needs no alignment. The sizes of
            // scalars and vectors are assignments, which need no call.
            unsafe {
                match length {
                    4 => *to.first.cast::<[u8; 4]>() = *from.first.cast(),
                    8 => *to.first.cast::<[u8; 8]>() = *from.first.cast(),
                    12 => *to.first.cast::<[u8; 12]>() = *from.first.cast(),
                    16 => *to.first.cast::<[u8; 16]>() = *from.first.cast(),
                    _ => ptr::copy_nonoverlapping(from.first, to.first, length),
                }
            }
            from.first = from.first.wrapping_add(from.step);
            to.first = to.first.wrapping_add(to.step);
            left -= 1;
        }
    }
}
