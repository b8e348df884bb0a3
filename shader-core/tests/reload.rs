//! Hot reload, on real files.

use shader_core::reload::Reloader;
use std::fs;
use std::path::Path;

#[test]
fn an_edit_is_compiled_and_compared_with_the_interface() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reload");
    fs::create_dir_all(&folder).unwrap();
    let root = "@group(0) @binding(0) var<storage, read_write> out: package::data::Out;
        @compute @workgroup_size(1) fn main() { out.value = package::data::VALUE; }";
    fs::write(folder.join("main.wesl"), root).unwrap();
    let save = |text: &str| fs::write(folder.join("data.wesl"), text).unwrap();
    let watch = |interface| {
        Reloader::new(folder.join("main.wesl"), Default::default(), Default::default(), interface)
    };

    save("struct Out { value: u32 } const VALUE = 1;");
    let built = watch(0).reload().unwrap();
    let mut reloader = watch(built.reflection.fingerprint());
    assert!(reloader.poll().is_none());

    save("struct Out { value: u32 } const VALUE = 12345;");
    let edited = reloader.poll().unwrap().unwrap();
    assert!(edited.interface_matches && edited.shader.spirv().contains(&12345));
    assert!(reloader.poll().is_none());

    save("struct Out { value: u32 } const VALUE = oops;");
    assert!(reloader.poll().unwrap().unwrap_err().to_string().contains("data.wesl:1:41"));
    assert!(reloader.poll().is_none());

    save("struct Out { first: u32, value: u32 } const VALUE = 1;");
    assert!(!reloader.poll().unwrap().unwrap().interface_matches);

    fs::remove_file(folder.join("main.wesl")).unwrap();
    assert!(reloader.poll().unwrap().unwrap_err().to_string().contains("cannot read"));
    fs::write(folder.join("main.wesl"), root).unwrap();
    assert!(reloader.poll().unwrap().is_ok());
}
