//! Typed vertex slots, and the draw calls of a bound render pipeline.

use super::buffer::{Buffer, Indices, Indirect, usage};
use super::immediates::{self, CanRun, Needs, Ready};
use crate::FixedSize;
use std::marker::PhantomData;
use std::ops::Range;
use wgpu::util::{DrawIndexedIndirectArgs, DrawIndirectArgs, RenderEncoder};

/// A buffer of `T` that can fill a vertex slot: `Vertices<T>` or `Storage<[T]>`.
#[diagnostic::on_unimplemented(
    message = "this vertex slot takes a buffer of `{T}`",
    label = "expected `Vertices<{T}>` or `Storage<[{T}]>`"
)]
pub trait VertexSource<T> {
    /// The bytes to read vertices from.
    fn vertices(&self) -> wgpu::BufferSlice<'_>;
}

impl<T> VertexSource<T> for Buffer<[T], usage::Vertex> {
    fn vertices(&self) -> wgpu::BufferSlice<'_> {
        self.raw_slice()
    }
}

impl<T> VertexSource<T> for Buffer<[T], usage::Storage> {
    fn vertices(&self) -> wgpu::BufferSlice<'_> {
        self.raw_slice()
    }
}

/// The vertex buffers of a draw: a generated `Buffers` struct, or `()` if there are none.
pub trait VertexBuffers {
    /// Calls `set` with each slot and its buffer.
    fn for_each(&self, set: &mut dyn FnMut(u32, wgpu::BufferSlice<'_>));
}

impl VertexBuffers for () {
    fn for_each(&self, _: &mut dyn FnMut(u32, wgpu::BufferSlice<'_>)) {}
}

impl VertexBuffers for &[wgpu::BufferSlice<'_>] {
    fn for_each(&self, set: &mut dyn FnMut(u32, wgpu::BufferSlice<'_>)) {
        (0..).zip(*self).for_each(|(slot, slice)| set(slot, *slice));
    }
}

/// `u16` or `u32`.
pub trait Index: FixedSize {
    /// Its format.
    const FORMAT: wgpu::IndexFormat;
}

impl Index for u16 {
    const FORMAT: wgpu::IndexFormat = wgpu::IndexFormat::Uint16;
}

impl Index for u32 {
    const FORMAT: wgpu::IndexFormat = wgpu::IndexFormat::Uint32;
}

/// A render pass or bundle with a pipeline, its groups and its buffers set. It can draw once `State` is [`Ready`].
#[must_use = "nothing is drawn until a draw method is called"]
pub struct Draw<'a, P, State = Ready> {
    pass: &'a mut P,
    state: PhantomData<State>,
}

impl<'a, P, State> Draw<'a, P, State> {
    pub(super) fn new(pass: &'a mut P) -> Self {
        Self { pass, state: PhantomData }
    }
}

impl<'pass, P: RenderEncoder<'pass>, T: FixedSize> Draw<'_, P, Needs<T>> {
    /// Sets the `var<immediate>`. Call it again to draw with other values.
    pub fn immediates(&mut self, value: &T) -> Draw<'_, P> {
        self.pass.set_immediates(0, &immediates::bytes(value));
        Draw::new(self.pass)
    }
}

impl<'pass, P: RenderEncoder<'pass>, State> Draw<'_, P, State> {
    /// Draws these vertices of these instances.
    pub fn draw(&mut self, vertices: Range<u32>, instances: Range<u32>)
    where
        State: CanRun,
    {
        self.pass.draw(vertices, instances);
    }

    /// Draws all of `indices`, adding `base_vertex` to each. Use [`Buffer::slice`] to draw some.
    pub fn draw_indexed<I: Index>(
        &mut self,
        indices: &Indices<I>,
        base_vertex: i32,
        instances: Range<u32>,
    ) where
        State: CanRun,
    {
        let count = u32::try_from(indices.len()).expect("a draw has fewer than 2^32 indices");
        self.pass.set_index_buffer(indices.raw_slice(), I::FORMAT);
        self.pass.draw_indexed(0..count, base_vertex, instances);
    }

    /// Draws as `arguments` says, which starts with a [`DrawIndirectArgs`].
    ///
    /// # Panics
    /// If it is too short for that.
    #[track_caller]
    pub fn draw_indirect<T: ?Sized>(&mut self, arguments: &Indirect<T>)
    where
        State: CanRun,
    {
        self.pass.draw_indirect(arguments.raw(), arguments.offset_of::<DrawIndirectArgs>());
    }

    /// Draws as `arguments` says, which starts with a [`DrawIndexedIndirectArgs`].
    ///
    /// # Panics
    /// If it is too short for that.
    #[track_caller]
    pub fn draw_indexed_indirect<I: Index, T: ?Sized>(
        &mut self,
        indices: &Indices<I>,
        arguments: &Indirect<T>,
    ) where
        State: CanRun,
    {
        self.pass.set_index_buffer(indices.raw_slice(), I::FORMAT);
        let offset = arguments.offset_of::<DrawIndexedIndirectArgs>();
        self.pass.draw_indexed_indirect(arguments.raw(), offset);
    }
}
