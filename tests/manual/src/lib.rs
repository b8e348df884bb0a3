//! Runs the code in the README and the manual as doctests. The shaders that it names lie in this package.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            struct $name;
        )*
        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    Readme = "README.md",
    Glsl = "docs/glsl.md",
    Guide = "docs/guide.md",
    Imports = "docs/imports.md",
    Macro = "docs/macro.md",
    Migrating = "docs/migrating.md",
    Spirv = "docs/spirv.md",
    Testing = "docs/testing.md",
    Transforms = "docs/transforms.md",
    Types = "docs/types.md",
    Wgpu = "docs/wgpu.md",
}

#[test]
fn the_guide_shows_the_shader_that_its_program_is_compiled_with() {
    assert!(include_str!("../../../docs/guide.md").contains(include_str!("../fall.wgsl")));
}

#[test]
fn every_rust_fragment_is_compiled() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let names = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| format!("docs/{}", name.display()));
    for path in paths.filter(|path| path.ends_with(".md")).chain(["README.md".to_owned()]) {
        let text = std::fs::read_to_string(root.join(&path)).unwrap();
        for fence in text.lines().filter(|line| line.trim_start().starts_with("```rust")) {
            assert!(PAGES.contains(&path.as_str()), "add {path} to `pages!`");
            assert!(!fence.contains("ignore"), "{path} has a fragment that is ignored");
        }
    }
}
