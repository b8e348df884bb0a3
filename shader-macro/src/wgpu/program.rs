//! Hands the stages of a pipeline to wgpu, with their layout. This is the one place where SPIR-V bypasses wgpu's checks.

use super::error::{Error, catching};
use super::layout::Layout;
use super::requirements::Requirements;
use super::route::{self, Route};
use super::stage::{Code, Text};

/// What a pipeline is made from.
pub(super) struct Program {
    pub route: Route,
    pub layout: wgpu::PipelineLayout,
    pub immediate_size: u32,
    /// One for each stage.
    pub modules: Vec<wgpu::ShaderModule>,
}

impl Program {
    /// Chooses the route, and checks the device against `requirements` and all else that the stages need.
    ///
    /// # Safety
    /// The modules may only be used together, with this layout, in a pipeline whose linkage the caller has checked and
    /// that never runs without its immediates set. `requirements` must cover its workgroup or its point size.
    pub unsafe fn new(
        device: &wgpu::Device,
        label: &str,
        stages: &[&Code],
        vertex_buffers: &[wgpu::VertexBufferLayout<'_>],
        mut requirements: Requirements,
    ) -> Result<Self, Error> {
        let layout = Layout::of(&stages.iter().map(|code| code.info).collect::<Vec<_>>())?;
        let route = route::choose(device, stages, &layout)?;
        for code in stages {
            requirements.add_entry_point(code.info);
            if route != Route::Passthrough {
                requirements.add_text(code.info);
            }
        }
        requirements.add_layout(&layout, vertex_buffers);
        requirements.check(device.features(), &device.limits())?;

        let load = |code: &&Code| match route {
            // SAFETY: `Stage::new` vouched for the words, and the caller for their use. The device accepts their
            // capabilities, and meets their limits.
            Route::Passthrough => unsafe { load_words(device, code, &layout) },
            Route::Wgsl(_) => load_text(device, code),
        };
        Ok(Self {
            route,
            // First, since wgpu refuses a layout that is writable in a stage where the device cannot write.
            layout: catching(device, || layout.create(device, label))?,
            immediate_size: layout.immediate_size,
            modules: catching(device, || stages.iter().map(load).collect())?,
        })
    }
}

fn load_text(device: &wgpu::Device, code: &Code) -> wgpu::ShaderModule {
    let Text { text, native_len, .. } = &code.wgsl;
    let start = if super::is_browser(device) { 0 } else { text.len().saturating_sub(*native_len) };
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(code.info.name),
        source: wgpu::ShaderSource::Wgsl(text[start..].into()),
    })
}

/// # Safety
/// The words must be valid for the device, and the module may only be used with `layout`.
unsafe fn load_words(device: &wgpu::Device, code: &Code, layout: &Layout) -> wgpu::ShaderModule {
    let mut spirv = code.spirv.clone();
    spirv.rely_on(route::robustness(device));
    spirv.rebind(|group, binding| {
        let number = layout.vulkan_binding(code.info, group, binding);
        number.expect("the layout has every binding in use")
    });
    // Only Metal reads the workgroup size from here.
    let entry_point = wgpu::PassthroughShaderEntryPoint {
        name: code.info.name.into(),
        workgroup_size: (0, 0, 0),
    };
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        label: Some(code.info.name),
        entry_points: vec![entry_point].into(),
        spirv: Some(spirv.into_words().into()),
        ..Default::default()
    };
    // SAFETY: the caller vouches for the words, which now have the layout's binding numbers.
    unsafe { device.create_shader_module_passthrough(descriptor) }
}
