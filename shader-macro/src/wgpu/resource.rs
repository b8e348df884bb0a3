//! Turns the fields of a generated group struct into wgpu's binding resources.

use super::buffer::Buffer;
use super::dynamic::Dynamic;
use super::external::ExternalTexture;
use super::region::Region;
use crate::HostShareable;
use wgpu::BindingResource;

/// What fills one entry of a bind group. It converts from the type of any field of a generated group struct.
#[derive(PartialEq)]
pub struct Resource<'a>(Kind<'a>);

#[derive(PartialEq)]
enum Kind<'a> {
    Buffer(BufferRange<'a>, Option<(u32, u32)>),
    Buffers(Vec<BufferRange<'a>>),
    Texture(&'a wgpu::TextureView),
    Textures(&'a [&'a wgpu::TextureView]),
    Sampler(&'a wgpu::Sampler),
    Samplers(&'a [&'a wgpu::Sampler]),
    AccelerationStructure(&'a wgpu::Tlas),
    AccelerationStructures(&'a [&'a wgpu::Tlas]),
    External(&'a ExternalTexture),
}

#[derive(PartialEq)]
struct BufferRange<'a> {
    region: &'a Region,
    /// The offset and stride of the runtime-sized array that ends the content.
    tail: Option<(u64, u64)>,
}

impl<'a> BufferRange<'a> {
    fn new<T: HostShareable + ?Sized>(region: &'a Region) -> Self {
        let tail =
            T::CONTENT.tail().map(|(offset, element)| (offset as u64, element.stride() as u64));
        Self { region, tail }
    }

    /// A binding must be a multiple of 4 bytes, and no smaller than the layout says. Binding more than the content
    /// would change what `arrayLength` returns, so an array that falls short is refused.
    #[track_caller]
    fn binding(&self, entry: &wgpu::BindGroupLayoutEntry, name: &str) -> wgpu::BufferBinding<'a> {
        let Region { raw: buffer, offset, size, .. } = self.region;
        if let (Some((start, stride)), wgpu::BindingType::Buffer { min_binding_size, .. }) =
            (self.tail, entry.ty)
        {
            let len = (size - start) / stride;
            let least =
                min_binding_size.map_or(0, u64::from).saturating_sub(start).div_ceil(stride);
            assert!(
                len >= least,
                "the array of `{name}` has {len} elements, but wgpu cannot bind fewer than {least}"
            );
            assert!(
                size.is_multiple_of(4),
                "`{name}` has {size} bytes, but wgpu binds only multiples of 4"
            );
        }
        wgpu::BufferBinding {
            buffer,
            offset: *offset,
            size: wgpu::BufferSize::new(size.next_multiple_of(4)),
        }
    }
}

impl<'a> Resource<'a> {
    /// The buffer bindings that [`raw`](Self::raw) refers to.
    #[track_caller]
    pub(super) fn buffers(
        &self,
        entry: &wgpu::BindGroupLayoutEntry,
        name: &str,
    ) -> Vec<wgpu::BufferBinding<'a>> {
        let ranges = match &self.0 {
            Kind::Buffer(range, _) => std::slice::from_ref(range),
            Kind::Buffers(ranges) => ranges,
            _ => &[],
        };
        let mut bindings = Vec::new();
        for range in ranges {
            bindings.push(range.binding(entry, name));
        }
        bindings
    }

    /// The resource of the entry itself, then those of the further entries of an emulated external texture.
    pub(super) fn raw<'b>(
        &'b self,
        buffers: &'b [wgpu::BufferBinding<'b>],
    ) -> Vec<BindingResource<'b>> {
        vec![match self.0 {
            Kind::Buffer(..) => BindingResource::Buffer(buffers[0].clone()),
            Kind::Buffers(_) => BindingResource::BufferArray(buffers),
            Kind::Texture(view) => BindingResource::TextureView(view),
            Kind::Textures(views) => BindingResource::TextureViewArray(views),
            Kind::Sampler(sampler) => BindingResource::Sampler(sampler),
            Kind::Samplers(samplers) => BindingResource::SamplerArray(samplers),
            Kind::AccelerationStructure(tlas) => BindingResource::AccelerationStructure(tlas),
            Kind::AccelerationStructures(all) => BindingResource::AccelerationStructureArray(all),
            Kind::External(texture) => return texture.resources(),
        }]
    }

    /// The stride and number of the values of a buffer with a dynamic offset.
    pub(super) fn elements(&self) -> Option<(u32, u32)> {
        match self.0 {
            Kind::Buffer(_, elements) => elements,
            _ => None,
        }
    }
}

impl<'a, T: HostShareable + ?Sized, U> From<&'a Buffer<T, U>> for Resource<'a> {
    fn from(buffer: &'a Buffer<T, U>) -> Self {
        Self(Kind::Buffer(BufferRange::new::<T>(&buffer.region), None))
    }
}

impl<'a, T: HostShareable + ?Sized, U> From<&'a Dynamic<T, U>> for Resource<'a> {
    fn from(buffer: &'a Dynamic<T, U>) -> Self {
        Self(Kind::Buffer(BufferRange::new::<T>(&buffer.first), Some((buffer.stride, buffer.len))))
    }
}

impl<'a, T: HostShareable + ?Sized, U> From<&'a [&'a Buffer<T, U>]> for Resource<'a> {
    fn from(buffers: &'a [&'a Buffer<T, U>]) -> Self {
        Self(Kind::Buffers(
            buffers.iter().map(|buffer| BufferRange::new::<T>(&buffer.region)).collect(),
        ))
    }
}

macro_rules! handles {
    ($($kind:ident($handle:ty),)*) => {$(
        impl<'a> From<&'a $handle> for Resource<'a> {
            fn from(handle: &'a $handle) -> Self {
                Self(Kind::$kind(handle))
            }
        }
    )*};
}

handles! {
    Texture(wgpu::TextureView),
    Textures([&'a wgpu::TextureView]),
    Sampler(wgpu::Sampler),
    Samplers([&'a wgpu::Sampler]),
    AccelerationStructure(wgpu::Tlas),
    AccelerationStructures([&'a wgpu::Tlas]),
    External(ExternalTexture),
}
