//! The fixed half of the program that `corpus-program` prints.

use crate::rigs;
use shader_macro::Scalar;
use shader_macro::wgpu::table::EntryInfo;
use shader_macro::wgpu::{
    ComputeEntryPoint, ComputePipeline, Error, RenderState, Requirements, Route, Stage,
};
use std::process::ExitCode;
use test_support::spirv::{Vulkan, validate};
use wgpu::TextureFormat as Format;

/// What became of the shaders so far.
#[derive(Default)]
pub struct Tally {
    shader: &'static str,
    shaders: usize,
    /// By route.
    created: [usize; 2],
    /// Pipelines that the device or the route is known to be unable to run.
    refused: usize,
    failed: usize,
}

impl Tally {
    /// Runs the check of each shader, and prints the totals.
    pub fn run(checks: &[fn(&mut Self)]) -> ExitCode {
        let mut tally = Self::default();
        checks.iter().for_each(|check| check(&mut tally));
        let Self { shaders, created: [passthrough, text], refused, failed, .. } = tally;
        println!(
            "{shaders} shaders: {passthrough} pipelines by passthrough, {text} from WGSL, {refused} refused, {failed} failed"
        );
        ExitCode::from(u8::from(failed > 0 || passthrough == 0))
    }

    /// Starts a shader, and validates its words.
    pub fn shader(&mut self, path: &'static str, words: &[u32], requirements: Requirements) {
        (self.shader, self.shaders) = (path, self.shaders + 1);
        if let Err(message) = validate(words, Vulkan::V1_1) {
            self.fail("spirv-val", &message);
        }
        if let Err(error) = requirements.device_descriptor(&gpu_tests::gpu().adapter) {
            println!("beyond this driver: {path}: {error}");
        }
    }

    /// Creates a compute pipeline on both routes.
    pub fn compute<E: ComputeEntryPoint>(&mut self, name: &str, stage: &dyn Fn() -> Stage<E>) {
        self.pipeline(name, &|device| {
            ComputePipeline::new(device, stage()).map(|pipeline| pipeline.route())
        });
    }

    /// Creates a pipeline on both routes.
    pub fn pipeline(&mut self, name: &str, create: &dyn Fn(&wgpu::Device) -> Result<Route, Error>) {
        for (index, rig) in rigs().iter().enumerate() {
            let name = format!("{name} by {:?}", rig.route);
            // wgpu's own compiler panics on some valid shaders.
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| create(&rig.device)));
            match outcome.unwrap_or_else(|_| Err(Error::Wgpu("it panicked".to_owned()))) {
                Ok(route) if route == rig.route => self.created[index] += 1,
                Ok(route) => self.fail(&name, &format!("it took the route {route:?}")),
                Err(error @ (Error::Unsupported { .. } | Error::NoRoute { .. })) => {
                    println!("refused: {}: {name}: {error}", self.shader);
                    self.refused += 1;
                }
                Err(error) => self.fail(&name, &error.to_string()),
            }
        }
    }

    fn fail(&mut self, what: &str, message: &str) {
        println!("FAILED: {}: {what}: {message}", self.shader);
        self.failed += 1;
    }
}

/// A small target for each output of a fragment entry point.
pub fn targets<const N: usize>(fragment: &EntryInfo) -> [Option<wgpu::ColorTargetState>; N] {
    std::array::from_fn(|location| {
        let output = fragment.outputs.iter().find(|output| output.location as usize == location)?;
        let formats = match output.scalar {
            Scalar::U32 => [Format::R8Uint, Format::Rg8Uint, Format::Rgba8Uint],
            Scalar::I32 => [Format::R8Sint, Format::Rg8Sint, Format::Rgba8Sint],
            _ => [Format::R8Unorm, Format::Rg8Unorm, Format::Rgba16Float],
        };
        Some(formats[output.components.ilog2() as usize].into())
    })
}

/// A state with a depth attachment, which suits every fragment stage.
pub fn state() -> RenderState<'static> {
    let depth_stencil = Some(wgpu::DepthStencilState {
        format: Format::Depth32Float,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    });
    RenderState { depth_stencil, ..Default::default() }
}
