//! An entry point with values for its overrides, and the code that results for either route.

use super::error::Error;
use super::requirements::Requirements;
use super::table::EntryInfo;
use crate::spirv::{Module, Workgroup};
use crate::{Override, Overrides};
use std::borrow::Cow;
use std::marker::PhantomData;

/// The marker type that `wgsl!` generates for each entry point, under the name `Entry`.
pub trait EntryPoint {
    /// The layouts of the groups that it uses, as `(First, (Second, ()))`.
    type Groups;
    /// [`Needs<T>`](super::Needs) if it uses a `var<immediate>` of type `T`, or else [`Ready`](super::Ready).
    type Immediates;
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
    /// and must keep every access in bounds. The rest of `info`, and `E`, must describe it truly.
    #[doc(hidden)]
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
        let entry_point = self.info.name;
        (self.spirv.workgroup())
            .map_err(|error| Error::Override { entry_point, reason: error.to_string() })
    }

    /// wgpu ignores these on the passthrough route, where the words hold the values already.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {
        wgpu::PipelineCompilationOptions { constants: &self.constants, ..Default::default() }
    }
}
