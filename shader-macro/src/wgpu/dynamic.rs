//! Buffers of several values, of which a dynamic offset chooses one for each draw or dispatch.

use super::buffer::usage::{self, Usage};
use super::buffer::{Buffer, bytes_of};
use super::region::Region;
use crate::HostShareable;
use std::marker::PhantomData;

/// A buffer for a `var<uniform>` of type `T` that is named in `#[dynamic_offset(..)]`.
pub type DynamicUniform<T> = Dynamic<T, usage::Uniform>;
/// A buffer for a `var<storage>` of type `T` that is named in `#[dynamic_offset(..)]`.
pub type DynamicStorage<T> = Dynamic<T, usage::Storage>;

/// Several values of `T`, spaced as the device's offset alignment demands.
///
/// [`BindGroup::at`](super::BindGroup::at) chooses one by its index.
pub struct Dynamic<T: ?Sized, U> {
    /// The first value.
    pub(super) first: Region,
    pub(super) stride: u32,
    pub(super) len: u32,
    content: PhantomData<fn(&T, U)>,
}

impl<T: HostShareable + ?Sized, U: Usage> Dynamic<T, U> {
    /// Creates a buffer that holds these values.
    ///
    /// # Panics
    /// If there are none, or they end in arrays of different lengths.
    #[track_caller]
    pub fn new<'a>(device: &wgpu::Device, values: impl IntoIterator<Item = &'a T>) -> Self
    where
        T: 'a,
    {
        let limits = device.limits();
        let alignment = match U::FLAGS.contains(wgpu::BufferUsages::UNIFORM) {
            true => limits.min_uniform_buffer_offset_alignment,
            false => limits.min_storage_buffer_offset_alignment,
        };
        let mut values = values.into_iter().peekable();
        let size =
            crate::byte_len(*values.peek().expect("a dynamic buffer needs at least one value"));
        let stride = size.max(1).next_multiple_of(alignment as usize);
        let mut bytes = Vec::new();
        for value in values {
            assert!(
                crate::byte_len(value) == size,
                "the values of a dynamic buffer must have one size"
            );
            bytes.extend_from_slice(&bytes_of(value));
            bytes.resize(bytes.len() + stride - size, 0);
        }
        let total = u32::try_from(bytes.len()).expect("a dynamic offset must fit in 32 bits");
        let whole = Region::with_bytes(device, std::any::type_name::<T>(), U::FLAGS, &bytes);
        let first = Region { size: size as u64, ..whole };
        Self { first, stride: stride as u32, len: total / stride as u32, content: PhantomData }
    }

    /// One of the values, sharing the memory: to write it, read it, or bind it without a dynamic offset.
    ///
    /// # Panics
    /// If there is no such value.
    #[track_caller]
    pub fn get(&self, index: u32) -> Buffer<T, U> {
        assert!(index < self.len, "index {index} is past a buffer of {} values", self.len);
        Buffer::wrap(Region { offset: u64::from(index * self.stride), ..self.first.clone() })
    }

    /// The number of values.
    pub fn count(&self) -> u32 {
        self.len
    }

    /// The bytes from one value to the next.
    pub fn stride(&self) -> u32 {
        self.stride
    }

    /// The wgpu object.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.first.raw
    }
}

impl<T: ?Sized, U> Clone for Dynamic<T, U> {
    fn clone(&self) -> Self {
        Self { first: self.first.clone(), ..*self }
    }
}

impl<T: ?Sized, U> std::fmt::Debug for Dynamic<T, U> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} values", std::any::type_name::<Self>(), self.len)
    }
}
