//! Named textures and samplers with known contents, and expressions evaluated against them.

use std::fmt::Write;

use gpu_tests::{Draw, Program, Resource, Route, Texture, gpu};
use wgpu::{
    BindingType, SamplerBindingType, TextureDimension, TextureFormat, TextureSampleType,
    TextureViewDimension,
};

use crate::stages::BOTH;

/// An expression, and its value once converted to `f32`.
pub type Case<'a> = (&'a str, &'a [f32]);

/// Resources in group 1, with their declarations.
#[derive(Clone)]
pub struct Scene {
    pub program: Program,
}

impl Scene {
    pub fn new() -> Scene {
        Scene { program: Program::new("") }
    }

    /// Declares `var name: ty` at the next binding.
    pub fn add(mut self, name: &str, ty: &str, resource: Resource) -> Scene {
        let binding = self.program.resources.len() as u32;
        writeln!(self.program.source, "@group(1) @binding({binding}) var {name}: {ty};").unwrap();
        Scene { program: self.program.bind(1, binding, resource) }
    }

    /// Binds a sampled, depth or multisampled texture as the WGSL type `ty`.
    pub fn texture(self, name: &str, ty: &str, texture: &Texture) -> Scene {
        self.add(name, ty, sampled(ty, texture))
    }

    /// Adds `nearest`, `linear`, `repeat` (which is linear) and the comparison sampler `less`.
    pub fn samplers(self) -> Scene {
        let sampler = |descriptor: wgpu::SamplerDescriptor, ty| {
            Resource::Sampler(gpu().device.create_sampler(&descriptor), ty)
        };
        let linear = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        };
        let repeat = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            ..linear.clone()
        };
        let less = wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::Less),
            ..Default::default()
        };
        self.add(
            "nearest",
            "sampler",
            sampler(Default::default(), SamplerBindingType::NonFiltering),
        )
        .add("linear", "sampler", sampler(linear, SamplerBindingType::Filtering))
        .add("repeat", "sampler", sampler(repeat, SamplerBindingType::Filtering))
        .add("less", "sampler_comparison", sampler(less, SamplerBindingType::Comparison))
    }

    /// Adds declarations to the shader.
    pub fn with(mut self, wgsl: &str) -> Scene {
        self.program.source += wgsl;
        self
    }

    /// Checks the cases through our compiler and through wgpu's.
    #[track_caller]
    pub fn check(&self, cases: &[Case]) {
        for route in BOTH {
            self.check_by(route, cases);
        }
    }

    #[track_caller]
    pub fn check_by(&self, route: Route, cases: &[Case]) {
        let wrong = self.mismatches(route, cases);
        assert!(wrong.is_empty(), "{route:?}:\n{}", wrong.join("\n"));
    }

    /// Evaluates the cases in the top left fragment, and describes those that are wrong.
    ///
    /// They can use `i` and `u`, integer zeros, and `f`, a float zero, which no compiler can fold;
    /// and `pixel`, which is zero there and grows by one with each pixel.
    pub fn mismatches(&self, route: Route, cases: &[Case]) -> Vec<String> {
        let (mut values, mut stores) = (String::new(), String::new());
        for (index, (expression, expected)) in cases.iter().enumerate() {
            let (ty, padding) =
                [("f32", ", 0, 0, 0"), ("vec2f", ", 0, 0"), ("vec3f", ", 0"), ("vec4f", "")]
                    [expected.len() - 1];
            writeln!(values, "let v{index} = {ty}({expression});").unwrap();
            writeln!(stores, "out[{index}] = vec4f(v{index}{padding});").unwrap();
        }
        let mut program = self.program.clone().storage(0, 0, &vec![[-1f32; 4]; cases.len()]);
        program = program.uniform(0, 1, &[0u32; 4]);
        program.source += Draw::FULL_SCREEN;
        program.source += &format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<vec4f>;
            @group(0) @binding(1) var<uniform> zeros: vec4u;
            @fragment fn fs(@builtin(position) position: vec4f) -> @location(0) vec4f {{
                let u = zeros.x; let i = i32(u); let f = f32(u); let pixel = floor(position.xy);
                {values}
                if all(pixel == vec2f()) {{ {stores} }}
                return vec4f();
            }}"
        );
        let target = Texture::new_2d(TextureFormat::Rgba8Unorm, 2, 2);
        let buffers = program.draw(route, &Draw::new(&target));
        let results =
            buffers.unwrap_or_else(|error| panic!("{route:?}: {error}")).get::<[f32; 4]>(0, 0);
        let is_close = |(got, wanted): (&f32, &f32)| (got - wanted).abs() < 0.02;
        cases
            .iter()
            .zip(results)
            .filter(|((_, expected), result)| !result.iter().zip(*expected).all(is_close))
            .map(|((expression, expected), result)| {
                format!("{expression} is {result:?}, not {expected:?}")
            })
            .collect()
    }
}

/// A view of a texture as the sampled, depth or multisampled WGSL type `ty`.
pub fn sampled(ty: &str, texture: &Texture) -> Resource {
    let multisampled = ty.contains("multisampled");
    let sample_type = match ty.split_once('<') {
        None => TextureSampleType::Depth,
        Some((_, "i32>")) => TextureSampleType::Sint,
        Some((_, "u32>")) => TextureSampleType::Uint,
        Some(_) => TextureSampleType::Float { filterable: !multisampled },
    };
    let (view, view_dimension) = view_as(ty, texture);
    Resource::Texture(view, BindingType::Texture { sample_type, view_dimension, multisampled })
}

/// A view with the dimension that a WGSL type names.
pub fn view_as(ty: &str, texture: &Texture) -> (wgpu::TextureView, TextureViewDimension) {
    use TextureViewDimension::*;
    let names =
        [("cube_array", CubeArray), ("cube", Cube), ("2d_array", D2Array), ("1d", D1), ("3d", D3)];
    let dimension = names.iter().find(|(name, _)| ty.contains(name)).map_or(D2, |found| found.1);
    let descriptor =
        wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() };
    (texture.0.create_view(&descriptor), dimension)
}

/// A texture whose texel at `[x, y, z or layer, level]` is `texel` of those.
pub fn filled<T: bytemuck::Pod>(
    dimension: TextureDimension,
    format: TextureFormat,
    size: [u32; 3],
    levels: u32,
    texel: impl Fn([u32; 4]) -> T,
) -> Texture {
    let texture = Texture::new(dimension, format, size, levels, 1);
    for level in 0..levels {
        let wgpu::Extent3d { width, height, depth_or_array_layers: depth } =
            texture.0.size().mip_level_size(level, dimension);
        let texels: Vec<T> = (0..width * height * depth)
            .map(|n| texel([n % width, n / width % height, n / width / height, level]))
            .collect();
        texture.write(level, &texels);
    }
    texture
}

/// Each texel holds its own address, `[x, y, z or layer, level]`.
pub fn addresses(dimension: TextureDimension, size: [u32; 3], levels: u32) -> Texture {
    let texel = |address: [u32; 4]| address.map(|n| half::f16::from_f32(n as f32).to_bits());
    filled(dimension, TextureFormat::Rgba16Float, size, levels, texel)
}

/// One texture of each single-sampled type, and the samplers.
///
/// Colour texels hold their address, which `signed` negates. `code(depth)` gives a depth texel's
/// address as the decimal digits level, layer, y, x, and `reference(code)` is its inverse.
pub fn every_texture() -> Scene {
    use TextureDimension::{D1, D2, D3};
    let depth = |size, levels| {
        let code =
            |[x, y, layer, level]: [u32; 4]| (x + 10 * y + 100 * layer + 10_000 * level) as u16;
        filled(D2, TextureFormat::Depth16Unorm, size, levels, code)
    };
    let negated = |address: [u32; 4]| address.map(|n| -(n as i32));
    Scene::new()
        .texture("t1d", "texture_1d<f32>", &addresses(D1, [8, 1, 1], 1))
        .texture("t2d", "texture_2d<f32>", &addresses(D2, [8, 4, 1], 3))
        .texture("layers", "texture_2d_array<f32>", &addresses(D2, [8, 4, 3], 2))
        .texture("t3d", "texture_3d<f32>", &addresses(D3, [8, 4, 4], 2))
        .texture("cube", "texture_cube<f32>", &addresses(D2, [4, 4, 6], 2))
        .texture("cubes", "texture_cube_array<f32>", &addresses(D2, [4, 4, 12], 2))
        .texture(
            "unsigned",
            "texture_2d<u32>",
            &filled(D2, TextureFormat::Rgba32Uint, [8, 4, 1], 2, |a| a),
        )
        .texture(
            "signed",
            "texture_2d_array<i32>",
            &filled(D2, TextureFormat::Rgba32Sint, [8, 4, 3], 2, negated),
        )
        .texture("depth", "texture_depth_2d", &depth([8, 4, 1], 3))
        .texture("depth_layers", "texture_depth_2d_array", &depth([8, 4, 3], 2))
        .texture("depth_cube", "texture_depth_cube", &depth([4, 4, 6], 2))
        .texture("depth_cubes", "texture_depth_cube_array", &depth([4, 4, 12], 2))
        .samplers()
        .with(
            "fn code(value: f32) -> f32 { return round(value * 65535); }
            fn reference(value: f32) -> f32 { return value / 65535; }",
        )
}
