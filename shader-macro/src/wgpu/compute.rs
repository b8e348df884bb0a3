//! Compute pipelines, and dispatching them.

use super::buffer::Indirect;
use super::error::{Error, catching};
use super::group_set::{Groups, HoldsAll, set_all};
use super::immediates::{self, CanRun, Needs, NoImmediates, Ready};
use super::program::Program;
use super::requirements::Requirements;
use super::route::Route;
use super::stage::{EntryPoint, PipelineOptions, Source, Stage};
use crate::FixedSize;
use std::marker::PhantomData;

/// The marker type of a `@compute` entry point.
pub trait ComputeEntryPoint: EntryPoint {}

/// A pipeline of the compute entry point `E`. The entry point's `pipeline` function makes one.
pub struct ComputePipeline<E> {
    raw: wgpu::ComputePipeline,
    route: Route,
    immediate_size: u32,
    workgroup_size: [u32; 3],
    entry_point: PhantomData<fn() -> E>,
}

/// A compute pass with a pipeline and its groups set. It can dispatch once `State` is [`Ready`].
#[must_use = "nothing runs until it is dispatched"]
pub struct Dispatch<'a, 'pass, State = Ready> {
    pass: &'a mut wgpu::ComputePass<'pass>,
    workgroup_size: [u32; 3],
    state: PhantomData<State>,
}

impl<E: ComputeEntryPoint> ComputePipeline<E> {
    /// Creates the pipeline on any back end.
    pub fn new(device: &wgpu::Device, stage: Stage<E>) -> Result<Self, Error> {
        Self::with_options(device, stage, PipelineOptions::default())
    }

    /// Creates the pipeline with a label or a cache.
    pub fn with_options(
        device: &wgpu::Device,
        stage: Stage<E>,
        options: PipelineOptions<'_>,
    ) -> Result<Self, Error> {
        let (raw, Program { route, immediate_size, .. }, workgroup_size) =
            create(device, stage.source, options)?;
        Ok(Self { raw, route, immediate_size, workgroup_size, entry_point: PhantomData })
    }

    /// Sets the pipeline and its groups: `()`, one group or a tuple of them.
    #[track_caller]
    pub fn bind<'a, 'pass, At>(
        &self,
        pass: &'a mut wgpu::ComputePass<'pass>,
        groups: impl Groups + HoldsAll<E::Groups, At>,
    ) -> Dispatch<'a, 'pass, E::Immediates> {
        pass.set_pipeline(&self.raw);
        if let Some(zeros) = immediates::zeros(self.immediate_size) {
            pass.set_immediates(0, &zeros);
        }
        set_all(&groups, |index, group, offsets| pass.set_bind_group(index, group, offsets));
        Dispatch { pass, workgroup_size: self.workgroup_size, state: PhantomData }
    }

    /// The workgroup size, with the overrides applied.
    pub fn workgroup_size(&self) -> [u32; 3] {
        self.workgroup_size
    }

    /// How the shader reached the driver.
    pub fn route(&self) -> Route {
        self.route
    }

    /// The wgpu object. A pipeline with a `var<immediate>` has only [`raw_unchecked`](Self::raw_unchecked).
    pub fn raw(&self) -> &wgpu::ComputePipeline
    where
        E::Immediates: NoImmediates,
    {
        &self.raw
    }

    /// The wgpu object, also of a pipeline with a `var<immediate>`.
    ///
    /// # Safety
    /// A pass must have set the whole `var<immediate>` when it runs the pipeline. wgpu does not check that on the
    /// passthrough route.
    pub unsafe fn raw_unchecked(&self) -> &wgpu::ComputePipeline {
        &self.raw
    }
}

/// The part of creation that does not depend on the entry point's type, so that it is compiled once.
fn create(
    device: &wgpu::Device,
    source: Source,
    options: PipelineOptions<'_>,
) -> Result<(wgpu::ComputePipeline, Program, [u32; 3]), Error> {
    let code = source.specialize()?;
    let workgroup = code.workgroup()?;
    let mut requirements = Requirements::default();
    requirements.add_workgroup(workgroup);

    let label = options.label.unwrap_or(code.info.name);
    // SAFETY: only a compute entry point has a workgroup, and it links with nothing. `bind` sets the immediates.
    let program = unsafe { Program::new(device, label, &[&code], &[], requirements) }?;
    let raw = catching(device, || {
        device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(label),
            layout: Some(&program.layout),
            module: &program.modules[0],
            entry_point: Some(code.info.name),
            compilation_options: code.compilation_options(),
            cache: options.cache,
        })
    })?;
    Ok((raw, program, workgroup.size))
}

impl<'pass, T: FixedSize> Dispatch<'_, 'pass, Needs<T>> {
    /// Sets the `var<immediate>`. Call it again to dispatch with other values.
    pub fn immediates(&mut self, value: &T) -> Dispatch<'_, 'pass> {
        self.pass.set_immediates(0, &immediates::bytes(value));
        Dispatch { pass: self.pass, workgroup_size: self.workgroup_size, state: PhantomData }
    }
}

impl<State> Dispatch<'_, '_, State> {
    /// Runs at least this many invocations along x, y and z, in whole workgroups. The shader must skip the surplus.
    pub fn dispatch_threads(&mut self, threads: [u32; 3])
    where
        State: CanRun,
    {
        self.dispatch_workgroups(
            [0, 1, 2].map(|axis| threads[axis].div_ceil(self.workgroup_size[axis])),
        );
    }

    /// Runs this many workgroups along x, y and z.
    pub fn dispatch_workgroups(&mut self, [x, y, z]: [u32; 3])
    where
        State: CanRun,
    {
        self.pass.dispatch_workgroups(x, y, z);
    }

    /// Runs as many workgroups as the first three `u32` of `counts` say.
    ///
    /// # Panics
    /// If it is too short for them.
    #[track_caller]
    pub fn dispatch_indirect<T: ?Sized>(&mut self, counts: &Indirect<T>)
    where
        State: CanRun,
    {
        self.pass.dispatch_workgroups_indirect(
            counts.raw(),
            counts.offset_of::<wgpu::util::DispatchIndirectArgs>(),
        );
    }
}

impl<E> Clone for ComputePipeline<E> {
    fn clone(&self) -> Self {
        Self { raw: self.raw.clone(), ..*self }
    }
}

impl<E> std::fmt::Debug for ComputePipeline<E> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ComputePipeline<{}> by {:?}", std::any::type_name::<E>(), self.route)
    }
}
