//! An entry point with values for its overrides, and the shader module that it becomes on either route.

use super::error::{Error, catching};
use super::layout::Layout;
use super::requirements::Requirements;
use super::route::Route;
use super::table::EntryInfo;
use crate::spirv::{Module, Workgroup};
use crate::{FixedSize, Override, Overrides};
use std::borrow::Cow;
use std::marker::PhantomData;

/// The marker type that `wgsl!` generates for each entry point, under the name `Entry`.
pub trait EntryPoint {
    /// The layouts of the groups that it uses, as `(First, (Second, ()))`.
    type Groups;
    /// [`Needs<T>`] if it uses a `var<immediate>` of type `T`, or else [`Ready`].
    type Immediates;
}

/// The state of a bound pipeline that can run.
pub enum Ready {}

/// The state of a bound pipeline that waits for a call of `immediates` with a `T`.
pub struct Needs<T>(PhantomData<T>);

/// A bound pipeline in this state has all that it needs to run.
#[diagnostic::on_unimplemented(
    message = "the shader's `var<immediate>` has not been set",
    label = "call `.immediates(&value)` before this"
)]
pub trait CanRun {}

impl CanRun for Ready {}

/// The two stages of a render pipeline see the same immediate bytes, so they must agree on their type.
#[diagnostic::on_unimplemented(
    message = "the stages declare `var<immediate>` with different types: `{Self}` and `{Other}`",
    note = "declare the variable in a file that both shaders include"
)]
pub trait SharesImmediates<Other> {
    /// What the pipeline as a whole needs.
    type Both;
}

impl<Other> SharesImmediates<Other> for Ready {
    type Both = Other;
}

impl<T> SharesImmediates<Ready> for Needs<T> {
    type Both = Self;
}

impl<T> SharesImmediates<Self> for Needs<T> {
    type Both = Self;
}

impl<T: FixedSize> Needs<T> {
    pub(super) fn bytes(value: &T) -> Vec<u8> {
        let mut bytes = crate::to_bytes(value);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    }
}

/// What can be said about any pipeline.
#[derive(Clone, Copy, Debug, Default)]
pub struct PipelineOptions<'a> {
    /// Its name in wgpu's errors and in debuggers. The default is the name of its first entry point.
    pub label: Option<&'a str>,
    /// A cache for the driver's compiled code.
    pub cache: Option<&'a wgpu::PipelineCache>,
}

/// The entry point `E` with values for its overrides. The entry point's `stage` function makes one.
pub struct Stage<E> {
    pub(super) source: Source,
    pub(super) entry_point: PhantomData<fn() -> E>,
}

/// A [`Stage`] without its type.
pub(super) struct Source {
    pub info: &'static EntryInfo,
    pub spirv: Cow<'static, [u32]>,
    pub wgsl: Text,
    pub overrides: Vec<Override>,
    /// The `SpecId` of each override that the code uses.
    pub used_overrides: Vec<u32>,
    pub vertex_buffers: Vec<super::render::OwnedLayout>,
}

/// What the WGSL route needs. See the fields of [`EntryInfo`].
#[derive(Clone)]
pub(super) struct Text {
    pub text: Cow<'static, str>,
    pub native_len: usize,
    pub obstacle: Option<Cow<'static, str>>,
}

/// A stage whose SPIR-V has the values of its overrides.
pub(super) struct Code {
    pub info: &'static EntryInfo,
    pub spirv: Module,
    pub wgsl: Text,
    constants: Vec<(&'static str, f64)>,
}

impl<E> Stage<E> {
    /// Vouches for a table. Generated code calls this.
    ///
    /// # Safety
    /// `info.spirv` must be valid for Vulkan under any values of its specialisation constants that give positive sizes,
    /// and must keep every access in bounds. The rest of `info` must describe it truly.
    pub unsafe fn new(info: &'static EntryInfo, overrides: &impl Overrides) -> Self {
        let source = Source {
            info,
            spirv: info.spirv.into(),
            wgsl: Text {
                text: info.wgsl.into(),
                native_len: info.native_wgsl_len,
                obstacle: info.wgsl_obstacle.map(Cow::Borrowed),
            },
            overrides: overrides.values(),
            used_overrides: info.overrides.to_vec(),
            vertex_buffers: info.vertex_buffers.iter().map(Into::into).collect(),
        };
        Self { source, entry_point: PhantomData }
    }

    /// What a device needs for this entry point alone, with these values of its overrides.
    pub fn requirements(&self) -> Result<Requirements, Error> {
        let mut requirements = Requirements::of_interface(&[self.source.info]);
        if self.source.info.stage == wgpu::ShaderStages::COMPUTE {
            requirements.add_workgroup(self.source.specialize()?.workgroup()?);
        }
        Ok(requirements)
    }
}

/// The overrides that one entry point uses.
struct Used(Vec<Override>);

impl Overrides for Used {
    fn values(&self) -> Vec<Override> {
        self.0.clone()
    }
}

impl Source {
    pub fn specialize(&self) -> Result<Code, Error> {
        let invalid = |reason| Error::Override { entry_point: self.info.name, reason };
        let is_used = |entry: &&Override| self.used_overrides.contains(&entry.id);
        let used = Used(self.overrides.iter().filter(is_used).copied().collect());
        let constants = used.pipeline_constants();
        if let Some((key, value)) = constants.iter().find(|(_, value)| !value.is_finite()) {
            return Err(invalid(format!("`{key}` is {value}, but must be finite")));
        }
        let mut spirv = Module::new(&self.spirv).map_err(|error| invalid(error.to_string()))?;
        for constant in used.spec_constants() {
            spirv.specialize(constant.id, constant.bits);
        }
        Ok(Code { info: self.info, spirv, wgsl: self.wgsl.clone(), constants })
    }
}

impl Code {
    pub fn workgroup(&self) -> Result<Workgroup, Error> {
        let invalid = |reason| Error::Override { entry_point: self.info.name, reason };
        self.spirv.workgroup().map_err(|error| invalid(error.to_string()))
    }

    /// wgpu ignores these on the passthrough route, where the words hold the values already.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.constants, ..Default::default() }
    }

    /// Creates the shader module.
    ///
    /// # Safety
    /// `route` must have been chosen for this code and device. On the passthrough route the module may only be used
    /// with `layout`, in a pipeline whose limits and linkage the caller has checked.
    pub unsafe fn load(
        &self,
        device: &wgpu::Device,
        route: Route,
        layout: &Layout,
    ) -> Result<wgpu::ShaderModule, Error> {
        let label = Some(self.info.name);
        if route != Route::Passthrough {
            let Text { text, native_len, .. } = &self.wgsl;
            let start =
                if super::is_browser(device) { 0 } else { text.len().saturating_sub(*native_len) };
            let source = wgpu::ShaderSource::Wgsl(text[start..].into());
            let descriptor = wgpu::ShaderModuleDescriptor { label, source };
            return catching(device, || device.create_shader_module(descriptor));
        }
        let mut spirv = self.spirv.clone();
        spirv.rebind(|group, binding| {
            layout
                .vulkan_binding(self.info, group, binding)
                .expect("the layout has every binding in use")
        });
        // Only Metal reads the workgroup size from here.
        let entry_point = wgpu::PassthroughShaderEntryPoint {
            name: self.info.name.into(),
            workgroup_size: (0, 0, 0),
        };
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            label,
            entry_points: vec![entry_point].into(),
            spirv: Some(spirv.into_words().into()),
            ..Default::default()
        };
        // SAFETY: `Stage::new` vouched for the words, and the caller for their use.
        catching(device, || unsafe { device.create_shader_module_passthrough(descriptor) })
    }
}
