//! Storage textures: every shape, access mode and format.

use gpu_tests::{Bound, Program, Resource, Route, Texture, gpu};
use test_support::spirv::{assert_valid, instructions};
use wgpu::{BindingType, StorageTextureAccess, TextureDimension, TextureFormat};

use super::scene::{Scene, filled, view_as};
use crate::stages::BOTH;

impl Scene {
    /// Binds a storage texture as the WGSL type `ty`.
    pub fn storage_texture(self, name: &str, ty: &str, texture: &Texture) -> Scene {
        let access = match ty.rsplit_once(' ') {
            Some((_, "read>")) => StorageTextureAccess::ReadOnly,
            Some((_, "write>")) => StorageTextureAccess::WriteOnly,
            _ => StorageTextureAccess::ReadWrite,
        };
        let ((view, view_dimension), format) = (view_as(ty, texture), texture.0.format());
        let layout = BindingType::StorageTexture { access, format, view_dimension };
        self.add(name, ty, Resource::Texture(view, layout))
    }

    /// The program whose `main` runs `body` in one invocation.
    fn with_main(self, body: &str) -> Program {
        self.with(&format!("@compute @workgroup_size(1) fn main() {{ {body} }}")).program
    }

    fn run(self, route: Route, body: &str) {
        self.with_main(body).dispatch(route, "main", [1; 3]).unwrap();
    }
}

const SHAPES: [(&str, TextureDimension, [u32; 3]); 4] = [
    ("1d", TextureDimension::D1, [4, 1, 1]),
    ("2d", TextureDimension::D2, [4, 3, 1]),
    ("2d_array", TextureDimension::D2, [4, 3, 2]),
    ("3d", TextureDimension::D3, [4, 3, 2]),
];

/// A texture `t_SHAPE` of each shape, each texel holding its address as the digits 1, z, y, x.
fn shapes(access: &str) -> (Scene, Vec<Texture>) {
    let (mut scene, mut textures) = (Scene::new(), Vec::new());
    for (shape, dimension, size) in SHAPES {
        let code = |[x, y, z, _]: [u32; 4]| 1000 + 100 * z + 10 * y + x;
        let texture = filled(dimension, TextureFormat::R32Uint, size, 1, code);
        let ty = format!("texture_storage_{shape}<r32uint, {access}>");
        scene = scene.storage_texture(&format!("t_{shape}"), &ty, &texture);
        textures.push(texture);
    }
    (scene, textures)
}

#[test]
fn every_shape_is_measured_and_read() {
    for access in ["read", "read_write"] {
        let scene = shapes(access).0;
        scene.check(&[
            ("textureDimensions(t_1d)", &[4.]),
            ("textureDimensions(t_2d)", &[4., 3.]),
            ("textureDimensions(t_2d_array)", &[4., 3.]),
            ("textureNumLayers(t_2d_array)", &[2.]),
            ("textureDimensions(t_3d)", &[4., 3., 2.]),
            ("textureLoad(t_1d, u + 3)", &[1003., 0., 0., 1.]),
            ("textureLoad(t_2d, vec2(i + 1, 2)).x", &[1021.]),
            ("textureLoad(t_2d_array, vec2(u + 1, 2), i + 1).x", &[1121.]),
            ("textureLoad(t_3d, vec3(3, 0, 1)).x", &[1103.]),
        ]);
        scene.check_by(
            Route::Substituted,
            &[
                ("textureLoad(t_1d, i - 1).x", &[1003.]),
                ("textureLoad(t_2d, vec2(1, u + 3)).x", &[1021.]),
                ("textureLoad(t_2d_array, vec2(1), 2).x", &[1111.]),
                ("textureLoad(t_3d, vec3(i + 9)).x", &[1123.]),
            ],
        );
    }
}

#[test]
fn a_store_changes_one_texel_or_none() {
    for route in BOTH {
        let (scene, textures) = shapes("write");
        let before: Vec<Vec<u32>> = textures.iter().map(|texture| texture.read(0)).collect();
        scene.run(
            route,
            "textureStore(t_1d, 2u, vec4(7));
            textureStore(t_2d, vec2(3, 1), vec4(7));
            textureStore(t_2d_array, vec2u(1, 2), 1i, vec4(7));
            textureStore(t_3d, vec3(0, 1, 1), vec4(7));
            for (var outside = -1; outside < 5; outside += 5) {
                textureStore(t_1d, outside, vec4(9));
                textureStore(t_2d, vec2(outside, 1), vec4(9));
                textureStore(t_2d, vec2(1, outside), vec4(9));
                textureStore(t_2d_array, vec2u(1), outside, vec4(9));
                textureStore(t_3d, vec3(1, 1, outside), vec4(9));
            }",
        );
        for ((texture, mut expected), index) in textures.iter().zip(before).zip([2, 7, 21, 16]) {
            expected[index] = 7;
            assert_eq!(texture.read::<u32>(0), expected, "{route:?}");
        }
    }
}

/// The driver also drops a store outside the texture, which would hide a missing guard. So this makes
/// each store that is executed land inside: at the address that its value spells.
fn run_with_values_as_addresses(program: &Program) {
    const IMAGE_WRITE: u32 = 4 << 16 | 99;
    let compiled = program.words(false, "main").unwrap();
    let mut words = compiled[..5].to_vec();
    for instruction in instructions(&compiled) {
        match *instruction {
            [IMAGE_WRITE, image, _, value] => words.extend([IMAGE_WRITE, image, value, value]),
            _ => words.extend(instruction),
        }
    }
    assert_valid(&words);
    // SAFETY: the words are valid, and their bindings are ranked as the layout's are.
    let module = unsafe { gpu().passthrough_module(&words, "main") };
    let bound = Bound::new(program, wgpu::ShaderStages::COMPUTE);
    bound.dispatch(&program.compute_pipeline(&bound, &module, "main"), [1; 3]);
}

#[test]
fn a_store_outside_the_texture_is_not_executed() {
    // In each shape, store 0 is at the last texel, and each other is just outside on one side.
    let stores = [
        ("t_1d", &["3", "4", "-1"][..]),
        ("t_2d", &["vec2(3, 2)", "vec2(4, 0)", "vec2(0, 3)", "vec2(0, -1)"]),
        ("t_2d_array", &["vec2(3, 2), 1", "vec2(4u, 0), 0", "vec2(0), 2u", "vec2(0u), -1"]),
        ("t_3d", &["vec3(3, 2, 1)", "vec3(-1, 0, 0)", "vec3(0, 3, 0)", "vec3(0, 0, 2)"]),
    ];
    let mut body = String::new();
    for (texture, addresses) in stores {
        for (number, address) in addresses.iter().enumerate() {
            body += &format!("textureStore({texture}, {address}, vec4({number}, 0, 0, 0));");
        }
    }
    for is_guarded in [true, false] {
        let (scene, textures) = shapes("write");
        let mut program = scene.with_main(&body);
        program.options.spirv.safety.clamp_texels = is_guarded;
        run_with_values_as_addresses(&program);
        for (texture, (name, addresses)) in textures.iter().zip(stores) {
            let mut executed = texture.read::<u32>(0);
            executed.retain(|&texel| texel < 1000);
            let count = if is_guarded { 1 } else { addresses.len() as u32 };
            assert_eq!(executed, Vec::from_iter(0..count), "{name}, guarded: {is_guarded}");
        }
    }
}

/// Stores one texel and checks its bytes, then loads it again.
#[track_caller]
fn assert_round_trip(name: &str, format: TextureFormat, value: [f32; 4], bytes: &[u8]) {
    let vector = match name {
        _ if name.ends_with("uint") => "vec4u",
        _ if name.ends_with("sint") => "vec4i",
        _ => "vec4f",
    };
    let ty = |access| format!("texture_storage_2d<{name}, {access}>");
    let texture = Texture::new_2d(format, 1, 1);
    let [r, g, b, a] = value;
    let store = format!("textureStore(t, vec2(0), {vector}({r}, {g}, {b}, {a}));");
    Scene::new().storage_texture("t", &ty("write"), &texture).run(Route::Substituted, &store);
    assert_eq!(texture.read::<u8>(0), bytes, "{name}");
    let mut loaded = [0., 0., 0., 1.];
    let channels = format.components() as usize;
    loaded[..channels].copy_from_slice(&value[..channels]);
    let scene = Scene::new().storage_texture("t", &ty("read"), &texture);
    scene.check_by(Route::Substituted, &[("textureLoad(t, vec2(i))", &loaded)]);
}

/// The end of a format's name, a texel, its bytes, and the formats with one, two and four channels.
type Family<'a> = (&'a str, [f32; 4], &'a [u8], [TextureFormat; 3]);

#[test]
fn every_format_has_its_own_bytes() {
    use TextureFormat::*;
    let families: [Family; 12] = [
        ("8unorm", [1., 0., 0.2, 0.6], &[255, 0, 51, 153], [R8Unorm, Rg8Unorm, Rgba8Unorm]),
        ("8snorm", [-1., 1., 0., -1.], &[0x81, 0x7f, 0, 0x81], [R8Snorm, Rg8Snorm, Rgba8Snorm]),
        ("8uint", [200., 2., 3., 4.], &[200, 2, 3, 4], [R8Uint, Rg8Uint, Rgba8Uint]),
        ("8sint", [-2., 2., 3., 4.], &[0xfe, 2, 3, 4], [R8Sint, Rg8Sint, Rgba8Sint]),
        (
            "16unorm",
            [1., 0., 0.2, 1.],
            bytemuck::cast_slice(&[0xffffu16, 0, 0x3333, 0xffff]),
            [R16Unorm, Rg16Unorm, Rgba16Unorm],
        ),
        (
            "16snorm",
            [-1., 1., 0., 1.],
            bytemuck::cast_slice(&[-32767i16, 32767, 0, 32767]),
            [R16Snorm, Rg16Snorm, Rgba16Snorm],
        ),
        (
            "16uint",
            [40_000., 2., 3., 4.],
            bytemuck::cast_slice(&[40_000u16, 2, 3, 4]),
            [R16Uint, Rg16Uint, Rgba16Uint],
        ),
        (
            "16sint",
            [-300., 2., 3., 4.],
            bytemuck::cast_slice(&[-300i16, 2, 3, 4]),
            [R16Sint, Rg16Sint, Rgba16Sint],
        ),
        (
            "16float",
            [1., -2., 0.5, 4.],
            bytemuck::cast_slice(&[0x3c00u16, 0xc000, 0x3800, 0x4400]),
            [R16Float, Rg16Float, Rgba16Float],
        ),
        (
            "32uint",
            [70_000., 2., 3., 4.],
            bytemuck::cast_slice(&[70_000u32, 2, 3, 4]),
            [R32Uint, Rg32Uint, Rgba32Uint],
        ),
        (
            "32sint",
            [-70_000., 2., 3., 4.],
            bytemuck::cast_slice(&[-70_000i32, 2, 3, 4]),
            [R32Sint, Rg32Sint, Rgba32Sint],
        ),
        (
            "32float",
            [1.5, -2., 3., 4.],
            bytemuck::cast_slice(&[1.5f32, -2., 3., 4.]),
            [R32Float, Rg32Float, Rgba32Float],
        ),
    ];
    for (suffix, value, bytes, formats) in families {
        for (channels, format) in ["r", "rg", "rgba"].into_iter().zip(formats) {
            let bytes = &bytes[..bytes.len() / 4 * channels.len()];
            assert_round_trip(&format!("{channels}{suffix}"), format, value, bytes);
        }
    }
    let packed = [
        ("rgb10a2unorm", Rgb10a2Unorm, [1., 0., 0., 1.], 0xc000_03ff_u32),
        ("rgb10a2uint", Rgb10a2Uint, [1., 2., 3., 2.], 1 | 2 << 10 | 3 << 20 | 2 << 30),
        ("rg11b10ufloat", Rg11b10Ufloat, [1., 2., 0.5, 1.], 15 << 6 | 16 << 17 | 14 << 27),
    ];
    for (name, format, value, word) in packed {
        assert_round_trip(name, format, value, &word.to_le_bytes());
    }
}

#[test]
fn bgra8unorm_keeps_blue_first_in_memory() {
    for route in BOTH {
        let texture = Texture::new_2d(TextureFormat::Bgra8Unorm, 1, 1);
        let scene =
            Scene::new().storage_texture("t", "texture_storage_2d<bgra8unorm, write>", &texture);
        scene.run(route, "textureStore(t, vec2(0), vec4(1, 0.6, 0.2, 0));");
        assert_eq!(texture.read::<u8>(0), [51, 153, 255, 0], "{route:?}");
    }
}

#[test]
fn a_texture_barrier_shows_stores_to_the_workgroup() {
    let texture = Texture::new_2d(TextureFormat::R32Uint, 64, 1);
    let scene =
        Scene::new().storage_texture("t", "texture_storage_2d<r32uint, read_write>", &texture);
    let program: Program = scene
        .with(
            "@group(0) @binding(0) var<storage, read_write> out: array<u32, 64>;
            @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) n: u32) {
                textureStore(t, vec2(n, 0), vec4(n + 100));
                textureBarrier();
                out[n] = textureLoad(t, vec2(63 - n, 0)).x;
            }",
        )
        .program;
    let expected: Vec<u32> = (100..164).rev().collect();
    assert_eq!(program.storage(0, 0, &[0u32; 64]).run::<u32>(), expected);
}
