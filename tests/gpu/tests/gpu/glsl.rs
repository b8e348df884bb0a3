//! GLSL gives the same values through glslang, through our SPIR-V, and as WGSL through wgpu.
//!
//! The shaders are in `tests/glsl/shaders`, and report through `PUT` of `values/prelude.glsl`.

use std::path::{Path, PathBuf};

use gpu_tests::{Bound, Buffers, Draw, Program, Resource, Route, Texture, gpu};
use shader_core::glsl::{SAMPLER_BINDING_OFFSET, Target};
use test_support::{Random, spirv::assert_valid, tools::workspace_root};
use wgpu::{
    BindingType, ShaderModule, ShaderStages, TextureDimension, TextureFormat, TextureViewDimension,
};

macro_rules! values {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            compare_compute(stringify!($name), &[]);
        }
    )*};
}

values!(atomics constants constructors control effects functions names operators preprocessor subgroups wide);

#[test]
fn layouts() {
    for packing in ["STD140", "STD430", "SCALAR"] {
        compare_compute("layouts", &[packing]);
    }
}

fn shader(name: &str) -> PathBuf {
    workspace_root().join("tests/glsl/shaders").join(name)
}

fn buffers() -> Program {
    let counting: Vec<f32> = (1..=512u16).map(f32::from).collect();
    let program = Program::default().storage(0, 0, &[0u32; 4096]).storage(0, 1, &counting);
    program.uniform(0, 2, &counting).immediates(&counting[..32])
}

type Routes<T> = Vec<(&'static str, T)>;

/// The shader from glslang and from us.
fn spirv_modules(program: &Program, path: &Path, defines: &[&str]) -> Routes<ShaderModule> {
    let passthrough = |words: Vec<u32>| {
        let mut words = shader_macro::spirv::Module::new(&words).unwrap();
        words.rebind(|group, binding| {
            program.resources.range((group, 0)..(group, binding)).count() as u32
        });
        for (id, value) in &program.constants {
            words.specialize(id.parse().unwrap(), *value as u64);
        }
        // SAFETY: the words are glslang's or have been validated, and their bindings are ranked.
        unsafe { gpu().passthrough_module(&words.into_words(), "main") }
    };
    let ours =
        unwrap(glsl_tests::translate(path, Target::Vulkan, defines).and_then(glsl_tests::compile));
    assert_valid(&ours);
    vec![
        ("glslang", passthrough(unwrap(glsl_tests::glslang(path, defines)))),
        ("SPIR-V", passthrough(ours)),
    ]
}

/// Those and our WGSL. wgpu cannot bind a combined sampler, so only that is compiled without `SEPARATE`.
fn modules(program: &Program, path: &Path, defines: &[&str]) -> Routes<ShaderModule> {
    let mut modules = spirv_modules(program, path, &[defines, &["SEPARATE"]].concat());
    let source = unwrap(glsl_tests::translate(path, Target::Wgsl, defines));
    let module = shader_core::check_source(source, &Default::default()).unwrap();
    let wgsl = Program::new(module.wgsl(&Default::default()).unwrap().text);
    modules.push(("WGSL", unwrap(wgsl.shader_module(Route::Wgpu, "main"))));
    modules
}

#[track_caller]
fn unwrap<T>(result: Result<T, String>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

fn compare_compute(name: &str, defines: &[&str]) {
    let program = buffers();
    let modules = modules(&program, &shader(&format!("values/{name}.comp")), defines);
    agree(modules, |module| dispatch(&program, module));
}

fn dispatch(program: &Program, module: &ShaderModule) -> Buffers {
    let bound = Bound::new(program, ShaderStages::COMPUTE);
    bound.dispatch(&program.compute_pipeline(&bound, module, "main"), [1; 3]);
    bound.read_buffers()
}

fn agree(modules: Routes<ShaderModule>, run: impl Fn(&ShaderModule) -> Buffers) {
    let mut ours = modules.iter().map(|(route, module)| (route, run(module)));
    let (_, expected) = ours.next().expect("glslang comes first");
    let results = expected.get::<[u32; 4]>(0, 0);
    assert!(
        results.iter().filter(|result| result[3] == 1).count() >= 8,
        "the shader reported too little"
    );
    let mut faults = String::new();
    for (route, buffers) in ours {
        for (&[line, is_float, theirs, _], &[our_line, _, ours, _]) in
            results.iter().zip(&buffers.get::<[u32; 4]>(0, 0))
        {
            let (a, b) = (f32::from_bits(theirs), f32::from_bits(ours));
            // Another formula for the same function rounds differently.
            let close = is_float == 1 && (a - b).abs() <= 1e-4 * a.abs().max(1.0);
            if line != our_line || !(theirs == ours || close) {
                faults += &format!(
                    "{route}, line {line}: {ours:#x} ({b}), but glslang gives {theirs:#x} ({a})\n"
                );
            }
        }
        assert_eq!(
            buffers.get::<u32>(0, 1),
            expected.get::<u32>(0, 1),
            "{route} writes the buffer differently"
        );
    }
    assert!(faults.is_empty(), "{faults}");
}

/// A texture of noise, and a sampler for it.
fn bind_texture(
    program: Program,
    binding: u32,
    view_dimension: TextureViewDimension,
    depth: bool,
) -> Program {
    let (dimension, size, levels) = match view_dimension {
        TextureViewDimension::D1 => (TextureDimension::D1, [4, 1, 1], 1),
        TextureViewDimension::D2 => (TextureDimension::D2, [4, 4, 1], 2),
        TextureViewDimension::D3 => (TextureDimension::D3, [4, 4, 2], 1),
        TextureViewDimension::Cube => (TextureDimension::D2, [4, 4, 6], 1),
        _ => (TextureDimension::D2, [4, 4, 12], 1),
    };
    let format = if depth { TextureFormat::Depth16Unorm } else { TextureFormat::Rg8Unorm };
    let texture = Texture::new(dimension, format, size, levels, 1);
    let mut random = Random::new(binding.into());
    for level in 0..levels {
        let count = size.iter().product::<u32>() >> (2 * level);
        texture.write(level, &(0..count).map(|_| random.next_u32() as u16).collect::<Vec<_>>());
    }
    let view = texture.0.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(view_dimension),
        ..Default::default()
    });
    let sampler = gpu().device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        compare: depth.then_some(wgpu::CompareFunction::Less),
        ..Default::default()
    });
    let (sample_type, kind) = match depth {
        true => (wgpu::TextureSampleType::Depth, wgpu::SamplerBindingType::Comparison),
        false => (
            wgpu::TextureSampleType::Float { filterable: true },
            wgpu::SamplerBindingType::Filtering,
        ),
    };
    let ty = BindingType::Texture { sample_type, view_dimension, multisampled: false };
    program.bind(1, binding, Resource::Texture(view, ty)).bind(
        1,
        binding + SAMPLER_BINDING_OFFSET,
        Resource::Sampler(sampler, kind),
    )
}

#[test]
fn textures() {
    use TextureViewDimension::*;
    let mut program = buffers();
    for (binding, dimension) in
        (0..).zip([D2, D2Array, D3, Cube, CubeArray, D1, D2, D2Array, CubeArray])
    {
        program = bind_texture(program, binding, dimension, binding >= 6);
    }
    let format = TextureFormat::R32Float;
    let heights = Texture::new(TextureDimension::D2, format, [4, 3, 2], 1, 1);
    let ty = BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::ReadWrite,
        format,
        view_dimension: D2Array,
    };
    program = program.bind(2, 0, Resource::Texture(heights.view(), ty));

    let vertex = unwrap(Program::new(Draw::FULL_SCREEN).shader_module(Route::Wgpu, "vs"));
    let target = Texture::new_2d(TextureFormat::Rgba8Unorm, 1, 1);
    agree(modules(&program, &shader("textures.frag"), &[]), |module| {
        let bound = Bound::new(&program, ShaderStages::FRAGMENT);
        let pipeline = gpu().device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(bound.layout()),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("main"),
                compilation_options: Default::default(),
                targets: &[Some(target.0.format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        bound.draw(&pipeline, &Draw::new(&target));
        bound.read_buffers()
    });
}

#[test]
fn sizes_follow_specialization() {
    let program = buffers().constant("0", 4.0).constant("1", 7.0);
    let modules = spirv_modules(&program, &shader("specialized.comp"), &[]);
    agree(modules, |module| dispatch(&buffers(), module));
}

#[test]
fn image_atomics() {
    let (format, access) = (TextureFormat::R32Sint, wgpu::StorageTextureAccess::Atomic);
    let ty =
        BindingType::StorageTexture { access, format, view_dimension: TextureViewDimension::D2 };
    let program = buffers().bind(0, 3, Resource::Texture(Texture::new_2d(format, 4, 4).view(), ty));
    agree(spirv_modules(&program, &shader("image_atomics.comp"), &[]), |module| {
        dispatch(&program, module)
    });
}

#[test]
fn combined_samplers() {
    use ash::vk::Filter;
    let [wide, tall] = [[8, 2, 1], [2, 8, 1]]
        .map(|size| crate::textures::scene::addresses(TextureDimension::D2, size, 1));
    let images = [(&wide, Filter::NEAREST), (&tall, Filter::LINEAR)];
    let path = shader("combined.comp");
    let ours = glsl_tests::translate(&path, Target::Vulkan, &[]).and_then(glsl_tests::compile);
    let [ours, theirs] = [ours, glsl_tests::glslang(&path, &[])]
        .map(|words| crate::transforms::combined::dispatch(&unwrap(words), &images, 64));
    assert_eq!(ours, theirs);
    assert_ne!(ours[..16], ours[16..32]);
}

/// Vulkan counts a texel buffer among buffers, though its size is asked for as an image's is.
#[test]
fn a_robust_device_is_not_relied_on_for_texel_buffers() {
    let text = "#version 450
        layout(binding = 0) uniform samplerBuffer sampled;
        layout(binding = 1, r32f) uniform imageBuffer stored;
        layout(location = 0) flat in int index;
        layout(location = 0) out vec4 color;
        void main() { color = texelFetch(sampled, index) + imageLoad(stored, index); }";
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("texel_buffers.frag");
    std::fs::write(&path, text).unwrap();
    let source = glsl_tests::translate(&path, Target::Vulkan, &[]);
    let words = unwrap(source.and_then(glsl_tests::compile));
    let mut module = shader_macro::spirv::Module::new(&words).unwrap();
    module.rely_on(shader_macro::spirv::Robustness { buffers: false, images: true });
    assert_eq!(module.words(), words);
}
