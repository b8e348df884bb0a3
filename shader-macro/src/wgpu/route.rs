//! Chooses how a pipeline's shaders reach the driver.
//!
//! Passthrough is chosen only when the device is known to accept every capability that the words declare. Whatever is
//! not on the list below takes the WGSL route, where wgpu decides.

use super::error::Error;
use super::layout::Layout;
use super::stage::Code;
use crate::spirv::Robustness;
use wgpu::{Features, ShaderStages};

/// How a pipeline's shaders reached the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The driver got the SPIR-V that `wgsl!` compiled, with binding numbers and overrides patched.
    Passthrough,
    /// wgpu got the WGSL text and translated it.
    Wgsl(Fallback),
}

/// Why a pipeline was not built from the SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fallback {
    /// The back end is not Vulkan.
    NotVulkan,
    /// The device was opened without [`Features::PASSTHROUGH_SHADERS`].
    FeatureNotEnabled,
    /// The device's Vulkan version is too old for the module's SPIR-V version.
    Version,
    /// The module declares this SPIR-V capability, which wgpu is not known to have enabled.
    Capability(u32),
    /// The layout has a binding array.
    BindingArray,
    /// The layout has one of wgpu's own external textures, whose parts it numbers in its own way.
    ExternalTexture,
}

impl std::fmt::Display for Fallback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotVulkan => f.write_str("the back end is not Vulkan"),
            Self::FeatureNotEnabled => {
                f.write_str("the device lacks `Features::PASSTHROUGH_SHADERS`")
            }
            Self::Version => f.write_str("the device's Vulkan version is too old for the SPIR-V"),
            Self::Capability(number) => {
                write!(f, "wgpu does not enable SPIR-V capability {number}")
            }
            Self::BindingArray => f.write_str("the shader has a binding array"),
            Self::ExternalTexture => f.write_str("the device has external textures of its own"),
        }
    }
}

/// What a Vulkan device accepts, beyond what its [`Features`] say.
struct Vulkan {
    spirv_version: (u8, u8),
    sample_rate_shading: bool,
    image_cube_array: bool,
    robustness: Robustness,
}

pub(super) fn choose(
    device: &wgpu::Device,
    stages: &[&Code],
    layout: &Layout,
) -> Result<Route, Error> {
    let no_route =
        |code: &Code, reason| Err(Error::NoRoute { entry_point: code.info.name, reason });
    for code in stages {
        if let Some(obstacle) = code.info.obstacle {
            return no_route(code, format!("wgpu does not support {obstacle}"));
        }
    }
    let Err(fallback) = check_passthrough(device, stages, layout) else {
        return Ok(Route::Passthrough);
    };
    if layout.has_external_texture() && super::external::is_emulated(device) {
        return Err(Error::Unsupported {
            features: Features::EXTERNAL_TEXTURE,
            limits: Vec::new(),
        });
    }
    for code in stages {
        // A browser has a WGSL front end of its own.
        if (!super::is_browser(device) || code.wgsl.text.is_empty())
            && let Some(obstacle) = &code.wgsl.obstacle
        {
            return no_route(
                code,
                format!("{fallback}, and wgpu cannot read its WGSL: {obstacle}"),
            );
        }
    }
    Ok(Route::Wgsl(fallback))
}

/// The accesses that the device keeps in bounds by itself.
pub(super) fn robustness(device: &wgpu::Device) -> Robustness {
    Vulkan::of(device).map(|vulkan| vulkan.robustness).unwrap_or_default()
}

fn check_passthrough(
    device: &wgpu::Device,
    stages: &[&Code],
    layout: &Layout,
) -> Result<(), Fallback> {
    let vulkan = Vulkan::of(device).ok_or(Fallback::NotVulkan)?;
    let features = device.features();
    if !features.contains(Features::PASSTHROUGH_SHADERS) {
        return Err(Fallback::FeatureNotEnabled);
    }
    if layout.entries().any(|entry| entry.count.is_some()) {
        return Err(Fallback::BindingArray);
    }
    // No Vulkan adapter offers them yet, but wgpu-hal has the code, and it would shift the ranks.
    if layout.has_external_texture() && !super::external::is_emulated(device) {
        return Err(Fallback::ExternalTexture);
    }
    for code in stages {
        if code.spirv.version() > vulkan.spirv_version {
            return Err(Fallback::Version);
        }
        let is_refused = |&number: &u32| !vulkan.accepts(number, code.info.stage, features);
        if let Some(number) = code.spirv.capabilities().find(is_refused) {
            return Err(Fallback::Capability(number));
        }
    }
    Ok(())
}

impl Vulkan {
    #[cfg(any(windows, target_os = "linux", target_os = "android", target_os = "freebsd"))]
    fn of(device: &wgpu::Device) -> Option<Self> {
        // wgpu leaves the features off on these Intel drivers, also if the application adds the extension.
        let has_broken_robustness = |properties: &ash::vk::PhysicalDeviceProperties| {
            cfg!(windows)
                && properties.vendor_id == 0x8086
                && properties.driver_version < (101 << 14 | 2115)
        };
        let mut robustness = ash::vk::PhysicalDeviceRobustness2FeaturesEXT::default();
        // SAFETY: the handles are only queried, while the guard keeps them alive. The second query is core in Vulkan 1.1.
        let (version, features) = unsafe {
            let device = device.as_hal::<wgpu::hal::api::Vulkan>()?;
            let (instance, physical) = (device.shared_instance(), device.raw_physical_device());
            let properties = instance.raw_instance().get_physical_device_properties(physical);
            let version = properties.api_version.min(instance.instance_api_version());
            // With this extension wgpu enables both features where the hardware has them, and relies on them itself.
            if version >= ash::vk::API_VERSION_1_1
                && device.enabled_device_extensions().contains(&ash::ext::robustness2::NAME)
                && !has_broken_robustness(&properties)
            {
                let mut features =
                    ash::vk::PhysicalDeviceFeatures2::default().push_next(&mut robustness);
                instance.raw_instance().get_physical_device_features2(physical, &mut features);
            }
            (version, instance.raw_instance().get_physical_device_features(physical))
        };
        let minor_version = ash::vk::api_version_minor(version);
        Some(Self {
            spirv_version: (1, [0, 3, 5, 6][minor_version.min(3) as usize]),
            // wgpu enables these two wherever the hardware has them.
            sample_rate_shading: features.sample_rate_shading != 0,
            image_cube_array: features.image_cube_array != 0,
            robustness: Robustness {
                buffers: robustness.robust_buffer_access2 != 0,
                images: robustness.robust_image_access2 != 0,
            },
        })
    }

    #[cfg(not(any(windows, target_os = "linux", target_os = "android", target_os = "freebsd")))]
    fn of(_: &wgpu::Device) -> Option<Self> {
        None
    }

    /// Follows the Vulkan features that wgpu-hal's `vulkan/adapter.rs` enables for each of its own.
    fn accepts(&self, capability: u32, stage: ShaderStages, features: Features) -> bool {
        let any_of = match capability {
            // Matrix, Shader, Sampled1D, Image1D, StorageImageExtendedFormats, ImageQuery, DerivativeControl
            0 | 1 | 43 | 44 | 49 | 50 | 51 => return true,
            // SampleRateShading
            35 => return self.sample_rate_shading,
            // ImageCubeArray, SampledCubeArray
            34 | 45 => return self.image_cube_array,
            // Geometry
            2 => Features::PRIMITIVE_INDEX,
            // Float16, StorageBuffer16BitAccess, UniformAndStorageBuffer16BitAccess
            9 | 4433 | 4434 => Features::SHADER_F16,
            // Float64
            10 => Features::SHADER_F64,
            // Int64
            11 => Features::SHADER_INT64,
            // Int64Atomics
            12 => {
                Features::SHADER_INT64_ATOMIC_ALL_OPS
                    | Features::SHADER_INT64_ATOMIC_MIN_MAX
                    | Features::TEXTURE_INT64_ATOMIC
            }
            // ClipDistance
            32 => Features::CLIP_DISTANCES,
            // StorageImageWriteWithoutFormat
            56 => Features::BGRA8UNORM_STORAGE,
            // GroupNonUniformQuad needs `quadOperationsInAllStages` there, which wgpu does not look at.
            68 if stage == ShaderStages::VERTEX => return false,
            // GroupNonUniform, and its Vote, Arithmetic, Ballot, Shuffle, ShuffleRelative and Quad
            61..=66 | 68 => Features::SUBGROUP,
            // DrawParameters
            4427 => Features::SHADER_DRAW_INDEX,
            // MultiView
            4439 => Features::MULTIVIEW,
            // RayQueryKHR, RayTraversalPrimitiveCullingKHR
            4472 | 4478 => Features::EXPERIMENTAL_RAY_QUERY,
            // Int64ImageEXT
            5016 => Features::TEXTURE_INT64_ATOMIC,
            // AtomicFloat32AddEXT
            6033 => Features::SHADER_FLOAT32_ATOMIC,
            _ => return false,
        };
        features.intersects(any_of)
    }
}
