//! Writes shaders that are too large to keep as files. They reach the macro through `OUT_DIR`, as a
//! user's would.

use std::path::PathBuf;

fn main() {
    let members =
        |count: usize| (0..count).map(|index| format!("m{index}: f32,\n")).collect::<String>();
    let (wide, medium) = (members(16_383), members(200));
    let nested: String = (1..60)
        .map(|depth| format!("struct S{depth} {{ inner: S{}, b: f32 }}\n", depth - 1))
        .collect();
    let shader = format!(
        "struct Wide {{ {wide} }} struct Medium {{ {medium} }} struct S0 {{ a: vec3f }} {nested}"
    );
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    std::fs::write(folder.join("large.wgsl"), shader).expect("the folder is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
