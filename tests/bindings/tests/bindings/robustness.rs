//! The clamps that a robust device, such as lavapipe, takes over.

use bindings_tests::on_both_routes;
use shader_macro::spirv::{Module, Robustness};
use shader_macro::wgpu::Storage;

shader_macro::wgsl! { mod outside {
    @group(0) @binding(0) var<storage, read_write> values: array<u32>;
    @group(0) @binding(1) var image: texture_2d<u32>;
    @compute @workgroup_size(1) fn main() {
        let far = values[0];
        var few = array(5u, 6u);
        values[0] = values[far];
        values[1] = values[min(far, arrayLength(&values) - 1)];
        values[2] = textureLoad(image, vec2(far), 0).x;
        values[3] = textureLoad(image, min(vec2(far), textureDimensions(image) - 1), 0).x;
        values[4] = few[far];
        values[far] = 99;
    }
} }

#[test]
fn an_access_outside_reads_zero_and_writes_nothing_while_other_clamps_stay() {
    on_both_routes(|rig| {
        let values = Storage::new(&rig.device, &[1000, 0, 0, 0, 0, 7][..]);
        let image = rig.texel(wgpu::TextureFormat::R32Uint, &[8, 0, 0, 0]);
        let group = outside::Group0 { values: &values, image: &image }.create(&rig.device);
        let pipeline = outside::main::pipeline(&rig.device).unwrap();
        rig.compute(|pass| pipeline.bind(pass, &group).dispatch_threads([1; 3]));
        assert_eq!(rig.read(&values), [0, 7, 0, 8, 6, 7]);
    });
}

#[test]
fn each_feature_removes_only_its_own_clamps() {
    let changed_words = |buffers, images| {
        let mut module = Module::new(outside::main::SPIRV).unwrap();
        module.rely_on(Robustness { buffers, images });
        test_support::spirv::assert_valid(module.words());
        module.words().iter().zip(outside::main::SPIRV).filter(|(new, old)| new != old).count()
    };
    assert_eq!(changed_words(false, false), 0);
    assert_eq!(changed_words(true, false), 7);
    assert_eq!(changed_words(false, true), 2);
}
