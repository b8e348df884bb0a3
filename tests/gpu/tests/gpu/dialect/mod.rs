//! wgpu's native extensions, each beside wgpu's own compiler and against known values.

mod binding_arrays;
mod ray_queries;
mod wide_numbers;

use gpu_tests::{Bound, Buffers, Draw, Program, Resource, Route, Texture, gpu};
use shader_core::reflect::Feature;
use shader_core::{Dialect, SpirvVersion};
use test_support::spirv::{assert_valid, disassemble};
use wgpu::TextureFormat;

use crate::stages::BOTH;

fn program(source: impl Into<String>) -> Program {
    Program::new(source).configure(|options| options.dialect = Dialect::Wgpu)
}

/// Runs one workgroup by our route, after validating the words for the newest SPIR-V too.
#[track_caller]
fn run_ours(program: &Program) -> Buffers {
    let newest = program.clone().configure(|options| options.spirv.version = SpirvVersion::V1_6);
    assert_valid(&newest.words(false, "main").unwrap_or_else(|error| panic!("{error}")));
    program.dispatch(Route::Substituted, "main", [1; 3]).unwrap_or_else(|error| panic!("{error}"))
}

/// Runs one workgroup by our route and by wgpu's, which must agree.
#[track_caller]
fn run_both(program: &Program) -> Buffers {
    let ours = run_ours(program);
    let theirs = program.dispatch(Route::Wgpu, "main", [1; 3]);
    assert_eq!(ours, theirs.unwrap_or_else(|error| panic!("{error}")), "ours, then wgpu's");
    ours
}

/// The program with the text that we write for wgpu, which works around naga's faults.
fn as_printed(program: &Program) -> Program {
    let module = shader_core::check(&program.source, &program.options).unwrap();
    Program { source: module.wgsl(&program.options).unwrap().text, ..program.clone() }
}

fn features(program: &Program) -> Vec<Feature> {
    let module = shader_core::check(&program.source, &program.options).unwrap();
    module.reflect(&program.options).unwrap().entry_points.remove(0).features
}

fn assembly(program: &Program, entry: &str) -> String {
    let words = program.words(false, entry).unwrap_or_else(|error| panic!("{error}"));
    assert_valid(&words);
    disassemble(&words)
}

fn storage_texture(texture: &Texture, access: wgpu::StorageTextureAccess) -> Resource {
    let (format, view_dimension) = (texture.0.format(), wgpu::TextureViewDimension::D2);
    Resource::Texture(
        texture.view(),
        wgpu::BindingType::StorageTexture { access, format, view_dimension },
    )
}

#[test]
fn float_atomics() {
    let program = program(
        "@group(0) @binding(0) var<storage, read_write> sums: array<atomic<f32>, 4>;
        @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {
            atomicAdd(&sums[0], f32(i));
            atomicSub(&sums[1], 0.5);
            if i == 0 { atomicStore(&sums[3], atomicExchange(&sums[2], 7.0) + atomicLoad(&sums[2])); }
        }",
    );
    assert_eq!(features(&program), [Feature::Float32Atomics]);
    let sums = run_both(&program.storage(0, 0, &[0.0f32, 1.0, 2.0, 0.0]));
    assert_eq!(sums.get::<f32>(0, 0), [120.0, -7.0, 7.0, 9.0]);
}

#[test]
fn texture_atomics() {
    for route in BOTH {
        let unsigned = Texture::new_2d(TextureFormat::R32Uint, 4, 1);
        let signed = Texture::new_2d(TextureFormat::R32Sint, 2, 1);
        unsigned.write(0, &[0u32, 0xffff_ffff, 0, 1]);
        let program = program(
            "@group(0) @binding(0) var unsigned: texture_storage_2d<r32uint, atomic>;
            @group(0) @binding(1) var signed: texture_storage_2d<r32sint, atomic>;
            @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
                textureAtomicAdd(unsigned, vec2(0, 0), i);
                textureAtomicAnd(unsigned, vec2(1, 0), ~(1u << i));
                textureAtomicOr(unsigned, vec2(2u, 0u), 16u << i);
                textureAtomicXor(unsigned, vec2(3, 0), 1u << i);
                textureAtomicMin(signed, vec2(0, 0), 3 - i32(i));
                textureAtomicMax(signed, vec2(1, 0), 3 - i32(i));
                textureAtomicAdd(unsigned, vec2(4, 0), 1000u);
            }",
        )
        .bind(0, 0, storage_texture(&unsigned, wgpu::StorageTextureAccess::Atomic))
        .bind(0, 1, storage_texture(&signed, wgpu::StorageTextureAccess::Atomic));
        assert_eq!(features(&program), [Feature::TextureAtomics]);
        program.dispatch(route, "main", [1; 3]).unwrap();
        assert_eq!(unsigned.read::<u32>(0), [28, 0xffff_ff00, 0xff0, 0xfe], "{route:?}");
        assert_eq!(signed.read::<i32>(0), [-4, 3], "{route:?}");
    }
}

#[test]
fn wide_texture_atomics() {
    for route in BOTH {
        let texture = Texture::new_2d(TextureFormat::R64Uint, 1, 1);
        let program = program(
            "@group(0) @binding(0) var nearest: texture_storage_2d<r64uint, atomic>;
            @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
                textureAtomicMax(nearest, vec2(0, 0), (u64(i) << 40) | u64(8 - i));
            }",
        )
        .bind(0, 0, storage_texture(&texture, wgpu::StorageTextureAccess::Atomic));
        assert!(features(&program).contains(&Feature::Int64Textures));
        program.dispatch(route, "main", [1; 3]).unwrap();
        assert_eq!(texture.read::<u64>(0), [7 << 40 | 1], "{route:?}");
    }
}

#[test]
fn memory_attributes_and_subgroups_without_a_directive() {
    let program = program(
        "@group(0) @binding(0) @coherent var<storage, read_write> out: u32;
        @group(0) @binding(1) @volatile var<storage, read_write> flag: u32;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            let sum = subgroupAdd(i + flag);
            if i == 0 { out = sum; }
        }",
    );
    let text = assembly(&program, "main");
    assert_eq!((text.matches("Coherent").count(), text.matches("Volatile").count()), (2, 1));
    assert_eq!(
        features(&program),
        [Feature::Subgroups, Feature::CoherentMemory, Feature::VolatileMemory]
    );
    let program = program.storage(0, 0, &[0u32]).storage(0, 1, &[10u32]);
    assert_eq!(run_both(&program).get::<u32>(0, 0), [46]);
}

#[test]
fn the_subgroup_functions_that_only_wgpu_has() {
    let program = program(
        "@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
        var<workgroup> passed: array<u32, 4>;
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            passed[i] = subgroupBallot().x + i;
            subgroupBarrier();
            out[u64(i)] = passed[3li - i64(i)];
        }",
    );
    assert!(features(&program).contains(&Feature::SubgroupBarrier));
    let program = program.storage(0, 0, &[0u32; 4]);
    assert_eq!(run_ours(&program).get::<u32>(0, 0), [18, 17, 16, 15]);
    assert_eq!(run_both(&as_printed(&program)).get::<u32>(0, 0), [18, 17, 16, 15]);
}

#[test]
fn a_forced_early_test_writes_depth_before_a_discard() {
    for (attribute, expected) in [("", 1.0), ("@early_depth_test(force)", 0.25)] {
        for route in BOTH {
            let program = program(format!(
                "@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
                    return vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0.25, 1);
                }}
                @fragment {attribute} fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {{
                    if at.x < 1 {{ discard; }}
                    return at;
                }}"
            ));
            let color = Texture::new_2d(TextureFormat::Rgba8Unorm, 2, 1);
            let depth = Texture::new_2d(TextureFormat::Depth32Float, 2, 1);
            program.draw(route, &Draw { depth: Some(&depth), ..Draw::new(&color) }).unwrap();
            assert_eq!(depth.read::<f32>(0), [expected, 0.25], "{route:?} {attribute}");
        }
    }
}

#[test]
fn conservative_depth_modes() {
    for (test, mode) in [
        ("greater_equal", "DepthGreater"),
        ("less_equal", "DepthLess"),
        ("unchanged", "DepthUnchanged"),
    ] {
        let program = program(format!(
            "@fragment @early_depth_test({test})
            fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {{ return at.z; }}"
        ));
        assert!(assembly(&program, "fs").contains(mode));
        assert_eq!(features(&program), [Feature::EarlyDepthTest]);
    }
}

#[test]
fn each_view_has_its_index() {
    let program = program(
        "struct Corner { @builtin(position) at: vec4f, @location(0) @interpolate(flat) view: u32 }
        @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(view_index) view: u32) -> Corner {
            return Corner(vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), view);
        }
        @fragment fn fs(corner: Corner, @builtin(view_index) view: u32) -> @location(0) u32 {
            return 100 + 10 * corner.view + view;
        }",
    );
    assert_eq!(features(&program), [Feature::Multiview]);
    let multiview_mask = std::num::NonZero::new(0b11);
    for route in BOTH {
        let target =
            Texture::new(wgpu::TextureDimension::D2, TextureFormat::R32Uint, [1, 1, 2], 1, 1);
        let bound = Bound::new(&program, wgpu::ShaderStages::VERTEX_FRAGMENT);
        let [vs, fs] = ["vs", "fs"].map(|entry| program.shader_module(route, entry).unwrap());
        let pipeline = gpu().device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(bound.layout()),
            vertex: wgpu::VertexState {
                module: &vs,
                entry_point: Some("vs"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &fs,
                entry_point: Some("fs"),
                compilation_options: Default::default(),
                targets: &[Some(target.0.format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask,
            cache: None,
        });
        gpu().submit(|encoder| {
            let color = wgpu::RenderPassColorAttachment {
                view: &target.view(),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(color)],
                multiview_mask,
                ..Default::default()
            });
            pass.set_pipeline(&pipeline);
            pass.draw(0..3, 0..1);
        });
        assert_eq!(target.read::<u32>(0), [100, 111], "{route:?}");
    }
}
