//! A shader's names may be any of ours, of Rust's prelude, or Rust keywords.

use bindings_tests::on_both_routes;
use shader_macro::wgpu::{Storage, Uniform};

shader_macro::wgsl! { mod requirements { mod stage { source = "
    struct Group0 { Option: u32 }
    struct Entry { Buffers: u32 }
    struct V { @location(0) r: vec4f }
    struct Options { Safety: u32 }
    struct Some { None: u32 }
    const device = 1u;
    const overrides = 2u;
    override targets: u32;
    @group(0) @binding(0) var<uniform> create: Group0;
    @group(0) @binding(1) var<uniform> in: Entry;
    @group(0) @binding(2) var<storage, read_write> größe: u32;
    @compute @workgroup_size(1) fn requirements() { größe = create.Option + in.Buffers + device + overrides + targets; }
    @vertex fn pipeline(dyn: V, @location(1) box: f32) -> @builtin(position) vec4f { return dyn.r * box; }
    @fragment fn INFO(v: V) -> @location(0) vec4f { return v.r; }
" } } }

#[test]
fn the_shader_keeps_its_names_and_ours_give_way() {
    use requirements::stage;
    assert_eq!(stage::requirements_().features(), requirements::requirements().features());
    on_both_routes(|rig| {
        let device = &rig.device;
        let größe = &Storage::new(device, &0);
        let create = &Uniform::new(device, &stage::Group0 { Option: 10 });
        let r#in = &Uniform::new(device, &stage::Entry { Buffers: 100 });
        let group = stage::requirements::Group0 { create, r#in, größe }.create(device);
        let pipeline =
            stage::requirements::pipeline(device, stage::Overrides { targets: 1000 }).unwrap();
        rig.compute(|pass| pipeline.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(größe), 1113);
    });
}
