//! A shader with its resources, and running it as a compute shader.

use std::collections::BTreeMap;

use bytemuck::Pod;
use shader_core::Options;
use wgpu::BufferBindingType;

use crate::{Bound, Buffers, Resource, Route, gpu};

/// A shader and everything that it is given. Each run starts from fresh buffers.
#[derive(Clone, Default)]
pub struct Program {
    /// The WGSL.
    pub source: String,
    /// How we compile it. The route fills in the entry point and the overrides.
    pub options: Options,
    /// Override values, by name.
    pub constants: Vec<(String, f64)>,
    /// Resources, by group and binding.
    pub resources: BTreeMap<(u32, u32), Resource>,
    /// The bytes of its `var<immediate>`.
    pub immediates: Vec<u8>,
}

impl Program {
    /// A shader with default options and no resources.
    pub fn new(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    /// Changes the compiler's options.
    pub fn configure(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        self
    }

    /// Gives an override a value.
    pub fn constant(mut self, name: &str, value: f64) -> Self {
        self.constants.push((name.to_owned(), value));
        self
    }

    /// Sets the immediate data.
    pub fn immediates<T: Pod>(mut self, contents: &[T]) -> Self {
        self.immediates = bytemuck::cast_slice(contents).to_vec();
        self
    }

    /// Binds any resource.
    pub fn bind(mut self, group: u32, binding: u32, resource: Resource) -> Self {
        self.resources.insert((group, binding), resource);
        self
    }

    /// Binds a `var<storage, read_write>`.
    pub fn storage<T: Pod>(self, group: u32, binding: u32, contents: &[T]) -> Self {
        let ty = BufferBindingType::Storage { read_only: false };
        self.bind(group, binding, Resource::buffer(ty, contents))
    }

    /// Binds a `var<storage, read>`.
    pub fn read_only<T: Pod>(self, group: u32, binding: u32, contents: &[T]) -> Self {
        let ty = BufferBindingType::Storage { read_only: true };
        self.bind(group, binding, Resource::buffer(ty, contents))
    }

    /// Binds a `var<uniform>`.
    pub fn uniform<T: Pod>(self, group: u32, binding: u32, contents: &[T]) -> Self {
        self.bind(group, binding, Resource::buffer(BufferBindingType::Uniform, contents))
    }

    /// Runs one dispatch. The error is that of the compiler, spirv-val or wgpu.
    pub fn dispatch(
        &self,
        route: Route,
        entry: &str,
        workgroups: [u32; 3],
    ) -> Result<Buffers, String> {
        gpu().attempt(|| {
            let bound = Bound::new(self, wgpu::ShaderStages::COMPUTE);
            let module = self.shader_module(route, entry)?;
            bound.dispatch(&self.compute_pipeline(&bound, &module, entry), workgroups);
            Ok(bound.read_buffers())
        })
    }

    /// Runs one workgroup of `main` by both of our routes, which must agree, and returns the
    /// buffer at group 0, binding 0. Panics on any error.
    #[track_caller]
    pub fn run<T: Pod>(&self) -> Vec<T> {
        let run = |route| match self.dispatch(route, "main", [1; 3]) {
            Ok(buffers) => buffers,
            Err(error) => panic!("{route:?}: {error}"),
        };
        let substituted = run(Route::Substituted);
        if self.declares_overrides() {
            assert_eq!(substituted, run(Route::Specialized), "substituted, then specialised");
        }
        substituted.get(0, 0)
    }

    /// A pipeline for a module of this program.
    pub fn compute_pipeline(
        &self,
        bound: &Bound,
        module: &wgpu::ShaderModule,
        entry: &str,
    ) -> wgpu::ComputePipeline {
        gpu().device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&bound.layout),
            module,
            entry_point: Some(entry),
            compilation_options: crate::route::compilation_options(&self.wgpu_constants()),
            cache: None,
        })
    }
}
