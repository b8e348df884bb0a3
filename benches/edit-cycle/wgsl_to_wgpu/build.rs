//! Generates the bindings as wgsl_to_wgpu's manual shows.

use wgsl_to_wgpu::{WriteOptions, create_shader_module};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=shaders");
    let mut text = String::new();
    for index in 0..20 {
        let path = format!("{}/shaders/s{index}.wgsl", env!("CARGO_MANIFEST_DIR"));
        let options = WriteOptions {
            derive_bytemuck_vertex: true,
            derive_encase_host_shareable: true,
            validate: Some(Default::default()),
            ..Default::default()
        };
        let module = create_shader_module(&std::fs::read_to_string(&path)?, &path, options)?;
        text += &format!("pub mod s{index} {{ {module} }}\n");
    }
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/shaders.rs", text)?)
}
