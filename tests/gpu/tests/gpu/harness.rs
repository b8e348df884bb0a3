//! The harness itself: it must report what the driver did, faults included.

use gpu_tests::{Draw, Program, Route, Texture, gpu};

#[test]
fn the_device_takes_spirv_as_it_is() {
    assert_eq!(gpu().adapter.get_info().backend, wgpu::Backend::Vulkan);
    assert!(gpu().device.features().contains(wgpu::Features::PASSTHROUGH_SHADERS));
}

#[test]
fn a_texture_level_reads_back_as_written() {
    let format = wgpu::TextureFormat::R32Uint;
    let texture = Texture::new(wgpu::TextureDimension::D2, format, [6, 4, 2], 2, 1);
    let texels: Vec<u32> = (1..=12).collect();
    texture.write(1, &texels);
    assert_eq!(texture.read::<u32>(1), texels);
    assert_eq!(texture.read::<u32>(0), [0; 48]);
}

#[test]
fn a_validation_error_is_caught() {
    let caught = gpu().catch(|| Texture::new_2d(wgpu::TextureFormat::R32Uint, 0, 0));
    assert!(caught.unwrap_err().contains("zero"));
}

const ROUTES: [Route; 3] = [Route::Substituted, Route::Specialized, Route::Wgpu];

#[test]
fn every_route_takes_sparse_bindings_overrides_and_immediates() {
    let program = Program::new(
        "@group(2) @binding(5) var<storage, read_write> out: array<i32>;
         @group(2) @binding(1) var<storage> input: array<i32>;
         @group(0) @binding(3) var<uniform> bias: i32;
         var<immediate> extra: i32;
         override scale = 1;
         override width = 1u;
         @compute @workgroup_size(width) fn main(@builtin(local_invocation_index) i: u32) {
             out[i] = input[i] * scale + bias + extra;
         }",
    );
    let program = program.storage(2, 5, &[0; 3]).read_only(2, 1, &[1, 2, 3]).uniform(0, 3, &[100]);
    let program = program.immediates(&[1000]).constant("scale", -2.0).constant("width", 2.0);
    for route in ROUTES {
        let buffers = program.dispatch(route, "main", [1; 3]).unwrap();
        assert_eq!(buffers.get::<i32>(2, 5), [1098, 1096, 0], "{route:?}");
    }
}

#[test]
fn every_route_draws() {
    let fragment =
        "@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec2f { return p.xy; }";
    let program = Program::new(format!("{}{fragment}", Draw::FULL_SCREEN));
    for route in ROUTES {
        let target = Texture::new_2d(wgpu::TextureFormat::Rg32Float, 1, 2);
        program.draw(route, &Draw::new(&target)).unwrap();
        assert_eq!(target.read::<[f32; 2]>(0), [[0.5, 0.5], [0.5, 1.5]], "{route:?}");
    }
}

#[test]
fn every_route_reports_a_wrong_shader() {
    let program = Program::new("@compute @workgroup_size(1) fn main() { _ = missing; }");
    for route in ROUTES {
        assert!(
            program.dispatch(route, "main", [1; 3]).unwrap_err().contains("missing"),
            "{route:?}"
        );
    }
}
