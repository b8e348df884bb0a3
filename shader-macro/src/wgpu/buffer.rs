//! Buffers whose type says what they hold and how they are used.

use super::error::Error;
use super::region::Region;
use crate::{FixedSize, HostShareable, Padded};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};
use wgpu::BufferUsages;

/// The ways to use a [`Buffer`].
pub mod usage {
    use wgpu::BufferUsages as Flags;

    /// A way to use a buffer.
    pub trait Usage {
        /// The flags that this use needs. New buffers also get `COPY_SRC` and `COPY_DST`.
        const FLAGS: Flags;
        /// The further flags that a new buffer gets.
        const EXTRA: Flags = Flags::empty();
    }

    macro_rules! usages {
        ($($(#[$doc:meta])* $name:ident = $flags:ident $(+ $extra:ident)?;)*) => {$(
            $(#[$doc])*
            #[derive(Debug)]
            pub enum $name {}

            impl Usage for $name {
                const FLAGS: Flags = Flags::$flags;
                $(const EXTRA: Flags = Flags::$extra;)?
            }
        )*};
    }

    usages! {
        /// Bound to a `var<uniform>`.
        Uniform = UNIFORM;
        /// Bound to a `var<storage>`, or to a vertex slot.
        Storage = STORAGE + VERTEX;
        /// Bound to a vertex slot.
        Vertex = VERTEX;
        /// The indices of a draw.
        Index = INDEX;
        /// The arguments of an indirect draw or dispatch.
        Indirect = INDIRECT;
    }
}

use usage::Usage;

/// A buffer for a `var<uniform>` of type `T`.
pub type Uniform<T> = Buffer<T, usage::Uniform>;
/// A buffer for a `var<storage>` of type `T`. A `Storage<[T]>` can also fill a vertex slot.
pub type Storage<T> = Buffer<T, usage::Storage>;
/// A buffer of vertices or instances of type `T`.
pub type Vertices<T> = Buffer<[T], usage::Vertex>;
/// A buffer of `u16` or `u32` indices.
pub type Indices<T> = Buffer<[T], usage::Index>;
/// A buffer that starts with the arguments of an indirect draw or dispatch.
pub type Indirect<T> = Buffer<T, usage::Indirect>;

/// A range of a wgpu buffer that holds a `T` in WGSL's layout, for the use `U`. Clones share the memory.
pub struct Buffer<T: ?Sized, U> {
    pub(super) region: Region,
    content: PhantomData<fn(&T, U)>,
}

impl<T: HostShareable + ?Sized, U: Usage> Buffer<T, U> {
    /// Creates a buffer that holds `value`.
    pub fn new(device: &wgpu::Device, value: &T) -> Self {
        Self::with_usage(device, BufferUsages::empty(), value)
    }

    /// Creates a buffer that has further uses, which [`cast`](Self::cast) then gives access to.
    pub fn with_usage(device: &wgpu::Device, more: BufferUsages, value: &T) -> Self {
        Self::from_bytes(device, more, &bytes_of(value))
    }

    /// Wraps a whole buffer made by hand.
    ///
    /// # Panics
    /// If it lacks the usage flags of `U`, or its size is not that of a `T`. Up to 15 bytes after a `T` of fixed size
    /// are allowed.
    #[track_caller]
    pub fn from_raw(raw: wgpu::Buffer) -> Self {
        let size = raw.size();
        let (fits, used) = match T::CONTENT.tail() {
            Some((offset, element)) => {
                let elements = size.checked_sub(offset as u64);
                (elements.is_some_and(|bytes| bytes.is_multiple_of(element.stride() as u64)), size)
            }
            None => {
                let needed = T::CONTENT.size() as u64;
                ((needed..needed + 16).contains(&size), needed)
            }
        };
        assert!(fits, "a buffer of {size} bytes does not hold exactly one `{}`", T::CONTENT);
        Self::wrap(Region { raw, offset: 0, size: used, owns_padding: true }).cast()
    }

    /// The same memory for another use.
    ///
    /// # Panics
    /// If the buffer was created without the flags of that use.
    #[track_caller]
    pub fn cast<Other: Usage>(&self) -> Buffer<T, Other> {
        let missing = Other::FLAGS - self.region.raw.usage();
        assert!(missing.is_empty(), "the buffer was created without {missing:?}");
        Buffer::wrap(self.region.clone())
    }

    /// Replaces the content, at the next submission.
    ///
    /// # Panics
    /// If `value` ends in an array of another length than the buffer's.
    #[track_caller]
    pub fn write(&self, queue: &wgpu::Queue, value: &T) {
        self.region.write(queue, &bytes_of(value));
    }

    /// Waits for the work submitted so far, and reads the content. A browser cannot wait: use `read_async` there.
    pub fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<T::Owned, Error> {
        self.region.download(device, queue)?.wait(decode::<T>)
    }

    /// Reads the content as it is after the work submitted so far. The copy is submitted at once.
    ///
    /// On WebGL the future resolves only when the device is next polled or gets a submission.
    pub fn read_async(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> impl Future<Output = Result<T::Owned, Error>> + use<T, U> {
        let download = self.region.download(device, queue);
        async move { download?.finish(decode::<T>).await }
    }

    /// The runtime-sized array that ends a struct, as a buffer of its own.
    ///
    /// # Panics
    /// If `T` has none.
    #[track_caller]
    pub fn tail(&self) -> Buffer<[T::Element], U> {
        let (offset, _) = T::CONTENT.tail().expect("the type must end in a runtime-sized array");
        Buffer::wrap(self.region.part(offset as u64, self.region.size - offset as u64))
    }

    /// The member of a struct with this WGSL name, as a buffer of its own, to write or read it alone.
    ///
    /// # Panics
    /// If `T` has no member of that name and type.
    #[track_caller]
    pub fn member<M: FixedSize>(&self, name: &str) -> Buffer<M, U> {
        let mut members = T::CONTENT.members().iter();
        let Some(member) = members.find(|member| member.name == name) else {
            panic!("`{}` has no member `{name}`", T::CONTENT)
        };
        assert!(
            member.layout.matches(&M::LAYOUT),
            "`{name}` is `{}`, not `{}`",
            member.layout,
            M::LAYOUT
        );
        Buffer::wrap(self.region.part(member.offset as u64, M::LAYOUT.size() as u64))
    }

    fn from_bytes(device: &wgpu::Device, more: BufferUsages, bytes: &[u8]) -> Self {
        Self::wrap(Region::with_bytes(
            device,
            std::any::type_name::<T>(),
            U::FLAGS | U::EXTRA | more,
            bytes,
        ))
    }
}

impl<T: FixedSize, U: Usage> Buffer<[T], U> {
    /// Creates a buffer of `len` elements that are all zero.
    pub fn zeroed(device: &wgpu::Device, len: usize) -> Self {
        let size = Self::bytes(len);
        Self::wrap(Region::zeroed(device, std::any::type_name::<[T]>(), U::FLAGS | U::EXTRA, size))
    }

    /// Creates a buffer from padded twins, with one plain copy.
    pub fn from_padded<P: Padded<Of = T>>(device: &wgpu::Device, elements: &[P]) -> Self {
        Self::from_bytes(device, BufferUsages::empty(), bytemuck::cast_slice(elements))
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        (self.region.size / Self::bytes(1)) as usize
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.region.size == 0
    }

    /// Some of the elements, sharing the memory: to write, read, draw or bind only those.
    ///
    /// To be bound in a group, a slice must start at a multiple of the device's offset alignment.
    ///
    /// # Panics
    /// If the range is not inside the buffer.
    #[track_caller]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len(),
        };
        let len = self.len();
        assert!(
            start <= end && end <= len,
            "{start}..{end} is not inside a buffer of {len} elements"
        );
        Self::wrap(self.region.part(Self::bytes(start), Self::bytes(end - start)))
    }

    /// Replaces the elements from `first` on, at the next submission.
    ///
    /// # Panics
    /// If they run past the end of the buffer, or do not start and end at multiples of 4 bytes.
    #[track_caller]
    pub fn write_at(&self, queue: &wgpu::Queue, first: usize, elements: &[T]) {
        self.slice(first..first.saturating_add(elements.len())).write(queue, elements);
    }

    /// Like [`write_at`](Self::write_at), from padded twins and with one plain copy.
    #[track_caller]
    pub fn write_padded<P: Padded<Of = T>>(
        &self,
        queue: &wgpu::Queue,
        first: usize,
        elements: &[P],
    ) {
        let part = self.slice(first..first.saturating_add(elements.len()));
        part.region.write(queue, bytemuck::cast_slice(elements));
    }

    /// Like [`read`](Self::read), into padded twins and with one plain copy.
    pub fn read_padded<P: Padded<Of = T>>(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Vec<P>, Error> {
        self.region.download(device, queue)?.wait(|bytes| {
            let mut elements = vec![P::zeroed(); self.len()];
            bytemuck::cast_slice_mut(&mut elements).copy_from_slice(bytes);
            elements
        })
    }

    fn bytes(len: usize) -> u64 {
        (len as u64)
            .checked_mul(T::LAYOUT.stride() as u64)
            .expect("a buffer's size must fit in 64 bits")
    }
}

impl<T: ?Sized, U> Buffer<T, U> {
    pub(super) fn wrap(region: Region) -> Self {
        Self { region, content: PhantomData }
    }

    /// The whole wgpu buffer, of which this may be a part.
    pub fn raw(&self) -> &wgpu::Buffer {
        &self.region.raw
    }

    /// Where the content starts in [`raw`](Self::raw).
    pub fn offset(&self) -> u64 {
        self.region.offset
    }

    /// The size of the content in bytes.
    pub fn size(&self) -> u64 {
        self.region.size
    }

    /// The content's range of [`raw`](Self::raw).
    pub fn raw_slice(&self) -> wgpu::BufferSlice<'_> {
        self.raw().slice(self.offset()..self.offset() + self.size())
    }
}

impl<T: ?Sized> Indirect<T> {
    /// Where `Arguments` start. wgpu would let them run on into the rest of the whole buffer.
    #[track_caller]
    pub(super) fn offset_of<Arguments>(&self) -> u64 {
        let (needed, size) = (size_of::<Arguments>() as u64, self.size());
        assert!(size >= needed, "the arguments take {needed} bytes, but the buffer has {size}");
        self.offset()
    }
}

/// The value in WGSL's layout. What Rust lays out the same way is not copied.
pub(super) fn bytes_of<T: HostShareable + ?Sized>(value: &T) -> Cow<'_, [u8]> {
    let start = match T::CONTENT.tail() {
        None if T::CONTENT.is_plain() => std::ptr::from_ref(value).cast::<u8>(),
        Some((0, element)) if element.is_plain() && element.size() == element.stride() => {
            value.tail().as_ptr().cast()
        }
        _ => return Cow::Owned(crate::to_bytes(value)),
    };
    // SAFETY: a plain layout has no padding, and as many bytes in Rust as in a buffer. `byte_len` ends with the last
    // element of an array.
    Cow::Borrowed(unsafe { std::slice::from_raw_parts(start, crate::byte_len(value)) })
}

fn decode<T: HostShareable + ?Sized>(bytes: &[u8]) -> T::Owned {
    crate::from_bytes::<T>(bytes).expect("a buffer has the size of its content")
}

impl<T: ?Sized, U> Clone for Buffer<T, U> {
    fn clone(&self) -> Self {
        Self::wrap(self.region.clone())
    }
}

impl<T: ?Sized, U> std::fmt::Debug for Buffer<T, U> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {} bytes", std::any::type_name::<Self>(), self.size())
    }
}
