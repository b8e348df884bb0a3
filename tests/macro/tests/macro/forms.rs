//! The forms of a call, paths, and the options of the compiler.

use crate::compiled;
use shader_macro::wgsl;
use test_support::spirv::{assert_valid, disassemble};

const COUNT: &str = include_str!("shaders/count.wgsl");

#[test]
fn every_form_gives_the_words_of_the_library() {
    const EXPRESSION: &[u32] = wgsl!("shaders/count.wgsl");
    wgsl! {
        mod file = "shaders/count.wgsl";
        pub(crate) mod inline {
            const STEP = 2u;
            @group(0) @binding(0) var<storage, read_write> total: u32;
            @compute @workgroup_size(1) fn main() { total += STEP; }
        }
        mod literal {
            source = r#"const STEP = u32(0x1.0p1);
                @group(0) @binding(0) var<storage, read_write> total: u32;
                @compute @workgroup_size(1) fn main() { total += STEP; }"#
        }
    }
    assert_valid(EXPRESSION);
    for words in [EXPRESSION, file::SPIRV, file::main::SPIRV, inline::SPIRV, literal::SPIRV] {
        assert_eq!(words, compiled(COUNT));
    }
    for text in [file::WGSL, inline::WGSL, literal::WGSL] {
        assert_eq!(compiled(text), EXPRESSION);
    }
}

#[test]
fn every_way_to_a_file_gives_the_same_words() {
    macro_rules! shader {
        ($name:literal) => {
            wgsl!(concat!("shaders/", $name, ".wgsl"))
        };
    }
    macro_rules! forward {
        ($path:expr) => {
            wgsl!($path)
        };
    }
    let all: [&'static [u32]; 7] = [
        wgsl!("tests/macro/shaders/count.wgsl"),
        wgsl!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/macro/shaders/count.wgsl")),
        wgsl!(r"../macro/shaders/./count.wgsl",),
        wgsl!("shaders/link.wgsl"),
        wgsl!("shaders/saved on W\u{ef}ndows.wgsl"),
        shader!("count"),
        forward!(::core::concat!("shaders/", "count.wgsl")),
    ];
    for words in all {
        assert_eq!(words, compiled(COUNT));
    }
}

#[test]
fn the_windows_file_is_as_an_editor_saved_it() {
    let bytes = include_bytes!("shaders/saved on Wïndows.wgsl");
    assert!(bytes.starts_with(b"\xef\xbb\xbf// Adds to a total.\r\n") && bytes.ends_with(b"}"));
}

#[test]
fn options_reach_the_compiler() {
    macro_rules! with {
        ($($options:tt)*) => {
            wgsl!(source = "@id(7) override width: u32 = 8; override height = 2u;
                @group(0) @binding(0) var<storage, read_write> cells: array<u32, 4>;
                @compute @workgroup_size(width, height) fn first() { cells[cells[0]] = 1; }
                @fragment fn second() {}", $($options)*)
        };
    }
    assert!(disassemble(with!()).contains("SpecId 7"));
    assert!(disassemble(with!(overrides(7 = 0x10, height = 3))).contains("LocalSize 16 3 1"));
    assert!(disassemble(with!(specialize = false)).contains("LocalSize 8 2 1"));
    assert!(!disassemble(with!(entry = second)).contains("\"first\""));
    assert!(
        !disassemble(with!()).contains("\"cells\"")
            && disassemble(with!(debug(names))).contains("\"cells\"")
    );
    assert_eq!([with!()[1], with!(spirv = "1.5")[1]], [0x1_0300, 0x1_0500]);
    assert!(with!(unchecked(clamp_indices)).len() < with!().len());
}

#[test]
fn cfg_chooses_modules_and_options() {
    wgsl! {
        #[cfg(not(test))]
        mod chosen = "no such file.wgsl";
        #[cfg(test)]
        #[cfg_attr(all(test, not(any())), overrides(width = 4), allow(dead_code))]
        #[cfg_attr(not(test), overrides(width = 5))]
        mod chosen {
            override width: u32;
            @compute @workgroup_size(width) fn main() {}
        }
    }
    assert_eq!(chosen::main::WORKGROUP_SIZE, [4, 1, 1]);
    let words = wgsl!(
        source = "override on: bool; @compute @workgroup_size(select(1, 9, on)) fn main() {}",
        overrides(on = cfg!(test)),
    );
    assert!(disassemble(words).contains("LocalSize 9 1 1"));
}
