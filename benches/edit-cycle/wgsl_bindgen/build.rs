//! Generates the bindings as wgsl_bindgen's manual shows.

use wgsl_bindgen::{RustWgslTypeMap, WgslBindgenOptionBuilder, WgslTypeSerializeStrategy};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = WgslBindgenOptionBuilder::default();
    builder
        .workspace_root("shaders")
        .serialization_strategy(WgslTypeSerializeStrategy::Bytemuck)
        .type_map(RustWgslTypeMap)
        .output("src/shaders.rs");
    for index in 0..20 {
        builder.add_entry_point(format!("shaders/s{index}.wgsl"));
    }
    Ok(builder.build()?.generate()?)
}
