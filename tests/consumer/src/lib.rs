//! Generated code must build in the strictest of callers: no `std`, no prelude, another edition,
//! another name for the dependency, and every lint on. `tools/test.sh` also builds this with `--cfg
//! standalone`, which fails if `std` is linked.

#![no_std]
#![no_implicit_prelude]
#![forbid(unsafe_code, missing_docs, non_snake_case, non_camel_case_types, non_upper_case_globals)]
#![deny(warnings, unused, missing_debug_implementations, unused_qualifications, trivial_casts)]
#![deny(clippy::pedantic, clippy::nursery)]

extern crate alloc;

/// The expression form.
pub const WORDS: &[u32] = ::shaders::wgsl!(source = "@compute @workgroup_size(1) fn main() {}");

::shaders::wgsl! {
    #[derive(PartialOrd)]
    pub mod gpu {
        mod sim {
            const pi = 3.141592653589793;
            const BIG = 1000000;
            override scale: f32 = 1;
            override steps: u32;
            struct point_light { Position: vec3f, basis: mat3x3f }
            struct Lights { count: atomic<u32>, all: array<point_light> }
            @group(0) @binding(0) var<storage, read_write> lights: Lights;
            @compute @workgroup_size(steps) fn Scale() { lights.all[0].Position *= scale * pi; }
        }
        mod draw {
            struct Corner { @location(0) at: vec2f }
            @vertex fn vertex(corner: Corner) -> @builtin(position) vec4f { return vec4(corner.at, 0, 1); }
            @fragment fn fragment() {}
        }
    }

    #[flags(UNUSED)]
    pub mod textured = "textured.wgsl";

    // Nothing of this is used.
    mod unused {
        const ONE = 1;
        struct Unused { at: vec3f }
        @compute @workgroup_size(1) fn main() {}
    }
}

/// The bytes of one light.
#[must_use]
pub fn light_bytes() -> alloc::vec::Vec<u8> {
    let light = gpu::sim::point_light { Position: [1.0; 3], basis: [[0.0; 3]; 3] };
    ::shaders::to_bytes(&gpu::sim::Lights { count: 1, all: alloc::vec![light] })
}

#[cfg(standalone)]
#[panic_handler]
fn panic(_: &::core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[test]
fn the_generated_code_runs() {
    ::core::assert_eq!((light_bytes().len(), WORDS[0]), (16 + 64, 0x0723_0203));
}
