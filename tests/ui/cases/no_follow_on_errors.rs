// Even what could not be generated brings no error where it is used.
shader_macro::wgsl! {
    mod missing = "shaders/missing.wgsl";
    mod gpu {
        include "shaders/bad_common.wgsl";
        mod sim {
            const size = 8;
            @compute @workgroup_size(sizes) fn step() {}
        }
    }
}
use gpu::Frame;

shader_macro::wgsl! { mod draw {
    struct Flags { on: bool }
    struct Corner { @location(0) on: bool, @location(1) flags: Flags }
    @vertex fn place(corner: Corner) -> @builtin(position) vec4f { return vec4f(); }
} }

fn main() {
    let _ = (missing::Light { range: missing::RANGE }, missing::main::SPIRV);
    let _ = (Frame { dt: 1.0 }, gpu::sim::Frame::default(), gpu::sim::step::WORKGROUP_SIZE);
}
