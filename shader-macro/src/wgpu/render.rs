//! Render pipelines: a vertex stage, a fragment stage that links with it, and the fixed-function state.

use super::draw::{Draw, VertexBuffers};
use super::error::{Error, catching};
use super::group_set::{Groups, HoldsAll, set_all};
use super::immediates::{self, NoImmediates, Ready, SharesImmediates};
use super::linkage;
use super::program::Program;
use super::requirements::Requirements;
use super::route::Route;
use super::stage::{Code, EntryPoint, PipelineOptions, Source, Stage};
use super::varying::LinksWith;
use std::marker::PhantomData;
use wgpu::util::RenderEncoder;

/// The marker type of a `@vertex` entry point.
pub trait VertexEntryPoint: EntryPoint {
    /// Its generated `Buffers` struct, or `()` if it reads no vertex buffer.
    type Buffers<'a>: VertexBuffers;
}

/// A fragment entry point with its overrides and colour targets. The entry point's `stage` function makes one.
pub struct FragmentStage<E> {
    pub(super) stage: Stage<E>,
    targets: Vec<Option<wgpu::ColorTargetState>>,
}

/// Stands for the fragment stage of a pipeline that has none.
pub enum NoFragment {}

impl EntryPoint for NoFragment {
    type Groups = ();
    type Immediates = Ready;
}

/// The vertex entry point `E`, fed from buffers that are laid out by hand. See [`Stage::with_layouts`].
pub struct CustomLayout<E>(PhantomData<E>);

impl<E: EntryPoint> EntryPoint for CustomLayout<E> {
    type Groups = E::Groups;
    type Immediates = E::Immediates;
}

impl<E: VertexEntryPoint> VertexEntryPoint for CustomLayout<E> {
    type Buffers<'a> = &'a [wgpu::BufferSlice<'a>];
}

impl<E, T, const LOCATION: u32> super::varying::Provides<LOCATION, T> for CustomLayout<E> where
    E: super::varying::Provides<LOCATION, T>
{
}

/// A vertex buffer's layout that does not borrow its attributes.
#[derive(Clone)]
pub(super) struct OwnedLayout {
    array_stride: u64,
    step_mode: wgpu::VertexStepMode,
    attributes: Vec<wgpu::VertexAttribute>,
}

impl From<&wgpu::VertexBufferLayout<'_>> for OwnedLayout {
    fn from(layout: &wgpu::VertexBufferLayout<'_>) -> Self {
        let wgpu::VertexBufferLayout { array_stride, step_mode, attributes } = *layout;
        Self { array_stride, step_mode, attributes: attributes.to_vec() }
    }
}

impl OwnedLayout {
    fn borrowed(&self) -> wgpu::VertexBufferLayout<'_> {
        let Self { array_stride, step_mode, ref attributes } = *self;
        wgpu::VertexBufferLayout { array_stride, step_mode, attributes }
    }
}

/// The parts of [`wgpu::RenderPipelineDescriptor`] that a shader does not decide.
#[derive(Clone, Debug, Default)]
pub struct RenderState<'a> {
    /// Topology, winding and culling.
    pub primitive: wgpu::PrimitiveState,
    /// The depth and stencil attachment, if there is one.
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    /// The number of samples.
    pub multisample: wgpu::MultisampleState,
    /// The array layers to draw to, for multiview.
    pub multiview_mask: Option<std::num::NonZeroU32>,
    /// The label and cache.
    pub options: PipelineOptions<'a>,
}

/// A pipeline of the vertex entry point `V` and the fragment entry point `F`.
pub struct RenderPipeline<V, F = NoFragment> {
    raw: wgpu::RenderPipeline,
    route: Route,
    immediate_size: u32,
    entry_points: PhantomData<fn(V, F)>,
}

impl<E> Stage<E> {
    #[doc(hidden)]
    pub fn with_targets(self, targets: &[Option<wgpu::ColorTargetState>]) -> FragmentStage<E> {
        FragmentStage { stage: self, targets: targets.to_vec() }
    }
}

impl<E: VertexEntryPoint> Stage<E> {
    /// Replaces the generated vertex layouts. They are checked against the inputs when the pipeline is created.
    pub fn with_layouts(
        mut self,
        layouts: &[wgpu::VertexBufferLayout<'_>],
    ) -> Stage<CustomLayout<E>> {
        self.source.vertex_buffers = layouts.iter().map(Into::into).collect();
        Stage { source: self.source, entry_point: PhantomData }
    }
}

impl<V: VertexEntryPoint, F: EntryPoint> RenderPipeline<V, F> {
    /// Creates the pipeline on any back end. The stages may come from different files, macro calls or crates.
    pub fn new(
        device: &wgpu::Device,
        vertex: Stage<V>,
        fragment: FragmentStage<F>,
        state: RenderState<'_>,
    ) -> Result<Self, Error>
    where
        F: LinksWith<V>,
    {
        let FragmentStage { stage, targets } = fragment;
        create(device, vertex.source, Some(stage.source), &targets, state).map(Self::wrap)
    }

    /// Sets the pipeline, its groups and its vertex buffers, in a render pass or bundle.
    ///
    /// `groups` is `()`, one group or a tuple of them. `buffers` is the vertex entry point's `Buffers`, or `()`.
    #[track_caller]
    pub fn bind<'a, 'pass, P: RenderEncoder<'pass>, VertexAt, FragmentAt>(
        &self,
        pass: &'a mut P,
        groups: impl Groups + HoldsAll<V::Groups, VertexAt> + HoldsAll<F::Groups, FragmentAt>,
        buffers: V::Buffers<'_>,
    ) -> Draw<'a, P, <V::Immediates as SharesImmediates<F::Immediates>>::Both>
    where
        V::Immediates: SharesImmediates<F::Immediates>,
    {
        pass.set_pipeline(&self.raw);
        if let Some(zeros) = immediates::zeros(self.immediate_size) {
            pass.set_immediates(0, &zeros);
        }
        set_all(&groups, |index, group, offsets| pass.set_bind_group(index, Some(group), offsets));
        buffers.for_each(&mut |slot, slice| pass.set_vertex_buffer(slot, Some(slice)));
        Draw::new(pass)
    }

    /// How the shaders reached the driver.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The wgpu object. A pipeline with a `var<immediate>` has only [`raw_unchecked`](Self::raw_unchecked).
    pub fn raw(&self) -> &wgpu::RenderPipeline
    where
        V::Immediates: NoImmediates,
        F::Immediates: NoImmediates,
    {
        &self.raw
    }

    /// The wgpu object, also of a pipeline with a `var<immediate>`.
    ///
    /// # Safety
    /// A pass must have set the whole `var<immediate>` when it runs the pipeline. wgpu does not check that on the
    /// passthrough route.
    pub unsafe fn raw_unchecked(&self) -> &wgpu::RenderPipeline {
        &self.raw
    }

    fn wrap((raw, Program { route, immediate_size, .. }): (wgpu::RenderPipeline, Program)) -> Self {
        Self { raw, route, immediate_size, entry_points: PhantomData }
    }
}

impl<V: VertexEntryPoint> RenderPipeline<V> {
    /// Creates a pipeline without a fragment stage, as for a shadow map.
    pub fn depth_only(
        device: &wgpu::Device,
        vertex: Stage<V>,
        state: RenderState<'_>,
    ) -> Result<Self, Error> {
        create(device, vertex.source, None, &[], state).map(Self::wrap)
    }
}

/// The part of creation that does not depend on the entry points' types, so that it is compiled once.
fn create(
    device: &wgpu::Device,
    vertex: Source,
    fragment: Option<Source>,
    targets: &[Option<wgpu::ColorTargetState>],
    state: RenderState<'_>,
) -> Result<(wgpu::RenderPipeline, Program), Error> {
    let buffers: Vec<_> = vertex.vertex_buffers.iter().map(OwnedLayout::borrowed).collect();
    let vertex = vertex.specialize()?;
    let fragment = fragment.as_ref().map(Source::specialize).transpose()?;
    linkage::check(
        vertex.info,
        &buffers,
        fragment.as_ref().map(|code| code.info),
        targets,
        &state,
    )?;
    let mut requirements = Requirements::default();
    if state.primitive.topology == wgpu::PrimitiveTopology::PointList {
        requirements.add_point_size(vertex.info);
    }

    let label = state.options.label.unwrap_or(vertex.info.name);
    let stages: Vec<&Code> = std::iter::once(&vertex).chain(&fragment).collect();
    // SAFETY: the stages link with each other and with the state that is used below. `bind` sets the immediates.
    let program = unsafe { Program::new(device, label, &stages, &buffers, requirements) }?;
    let descriptor = wgpu::RenderPipelineDescriptor {
        label: Some(label),
        layout: Some(&program.layout),
        vertex: wgpu::VertexState {
            module: &program.modules[0],
            entry_point: Some(vertex.info.name),
            compilation_options: vertex.compilation_options(),
            buffers: &buffers.into_iter().map(Some).collect::<Vec<_>>(),
        },
        fragment: fragment.as_ref().map(|code| wgpu::FragmentState {
            module: &program.modules[1],
            entry_point: Some(code.info.name),
            compilation_options: code.compilation_options(),
            targets,
        }),
        primitive: state.primitive,
        depth_stencil: state.depth_stencil,
        multisample: state.multisample,
        multiview_mask: state.multiview_mask,
        cache: state.options.cache,
    };
    let raw = catching(device, || device.create_render_pipeline(&descriptor))?;
    Ok((raw, program))
}

impl<V, F> Clone for RenderPipeline<V, F> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), ..*self }
    }
}

impl<V, F> std::fmt::Debug for RenderPipeline<V, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RenderPipeline{} by {:?}", std::any::type_name::<(V, F)>(), self.route)
    }
}
