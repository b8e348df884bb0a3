//! The harness itself: it must report what the driver did, faults included.

use gpu_tests::{Texture, gpu};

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
