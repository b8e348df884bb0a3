//! Runs the code in the README and the manual as doctests. The shaders that it names lie in this package.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme = "README.md",
    Glsl = "docs/glsl.md",
    Guide = "docs/guide.md",
    Imports = "docs/imports.md",
    Macro = "docs/macro.md",
    Migrating = "docs/migrating.md",
    Spirv = "docs/spirv.md",
    Transforms = "docs/transforms.md",
    Types = "docs/types.md",
    Wgpu = "docs/wgpu.md",
}

#[test]
fn the_guide_shows_the_shader_that_its_program_is_compiled_with() {
    assert!(include_str!("../../../docs/guide.md").contains(include_str!("../fall.wgsl")));
}
