//! Bind groups: gaps, visibility, subsets, reused slots, and sharing between shaders.

use crate::{assert_says, panic_message};
use bindings_tests::{Rig, on_both_routes, rigs};
use shader_macro::wgpu::{BindGroup, RenderPipeline, Storage, Uniform};
use shader_macro::wgsl;
use wgpu::ShaderStages;

fn visibilities(entries: &[wgpu::BindGroupLayoutEntry]) -> Vec<(u32, ShaderStages)> {
    entries.iter().map(|entry| (entry.binding, entry.visibility)).collect()
}

wgsl! { mod gaps {
    @group(0) @binding(3) var<uniform> volume: f32;
    @group(2) @binding(5) var<storage> input: array<f32>;
    @group(2) @binding(0) var<storage> unused: u32;
    @group(2) @binding(1) var<storage, read_write> output: array<f32>;
    @compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
        output[id.x] = input[id.x] * volume;
    }
} }

#[test]
fn group_and_binding_numbers_may_have_gaps() {
    let compute = ShaderStages::COMPUTE;
    assert_eq!(visibilities(gaps::Group0::LAYOUT), [(3, compute)]);
    assert_eq!(
        visibilities(gaps::Group2::LAYOUT),
        [(0, ShaderStages::NONE), (1, compute), (5, compute)]
    );
    on_both_routes(|rig| {
        let device = &rig.device;
        let (input, output) =
            (Storage::new(device, &[1.0, 2.0, 3.0, 4.0][..]), Storage::zeroed(device, 4));
        let first = gaps::Group0 { volume: &Uniform::new(device, &0.5) }.create(device);
        let third =
            gaps::Group2 { input: &input, unused: &Storage::new(device, &9), output: &output }
                .create(device);
        let main = gaps::main::pipeline(device).unwrap();
        assert_eq!((main.route(), third.index()), (rig.route, 2));
        rig.compute(|pass| main.bind(pass, (&third, &first)).dispatch_threads([3, 1, 1]));
        assert_eq!(rig.read(&output), [0.5, 1.0, 1.5, 2.0]);
        assert_eq!(rig.read(&input), [1.0, 2.0, 3.0, 4.0]);
    });
}

#[test]
fn every_buffer_has_a_minimum_size() {
    let size = |entry: &wgpu::BindGroupLayoutEntry| match entry.ty {
        wgpu::BindingType::Buffer { min_binding_size, .. } => min_binding_size.map(u64::from),
        _ => None,
    };
    assert_eq!(
        calls::Group0::LAYOUT.iter().map(size).collect::<Vec<_>>(),
        [Some(4), Some(16), Some(4)]
    );
    assert_eq!(size(&gaps::Group2::LAYOUT[2]), Some(4));
}

#[test]
fn raw_objects_go_in_and_come_out() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let volume = Uniform::new(device, &3.0_f32);
        let first =
            gaps::BindGroup0::from_raw(device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &gaps::BindGroup0::layout(device),
                entries: &[wgpu::BindGroupEntry {
                    binding: 3,
                    resource: volume.raw().as_entire_binding(),
                }],
            }));
        let (input, output) = (Storage::new(device, &[1.0, 2.0][..]), Storage::zeroed(device, 2));
        let third =
            gaps::Group2 { input: &input, unused: &Storage::new(device, &9), output: &output }
                .create(device);
        let main = gaps::main::pipeline(device).unwrap();
        rig.compute(|pass| {
            pass.set_pipeline(main.raw());
            pass.set_bind_group(0, first.raw(), &[]);
            pass.set_bind_group(2, third.raw(), &[]);
            pass.dispatch_workgroups(1, 1, 1);
        });
        assert_eq!(rig.read(&output), [3.0, 6.0]);
    });
}

wgsl! { mod calls {
    @group(0) @binding(0) var<uniform> reach: f32;
    @group(0) @binding(1) var<uniform> paint: vec4f;
    @group(0) @binding(2) var<storage, read_write> painted: atomic<u32>;
    fn inner() -> f32 { return reach; }
    fn corner(index: u32) -> vec4f { return vec4(vec2f(vec2(index & 1, index >> 1)) * inner() - 1, 0, 1); }
    fn brush() -> vec4f { atomicAdd(&painted, 1); return paint * inner(); }
    @vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return corner(index); }
    @fragment fn fill() -> @location(0) vec4f { return brush(); }
} }

#[test]
fn visibility_follows_the_call_graph() {
    let (both, fragment) = (ShaderStages::VERTEX_FRAGMENT, ShaderStages::FRAGMENT);
    assert_eq!(visibilities(calls::Group0::LAYOUT), [(0, both), (1, fragment), (2, fragment)]);
    on_both_routes(|rig| {
        let device = &rig.device;
        let painted = Storage::new(device, &0);
        let (reach, paint) =
            (Uniform::new(device, &8.0), Uniform::new(device, &[1.0, 2.0, 3.0, 4.0]));
        let group =
            calls::Group0 { reach: &reach, paint: &paint, painted: &painted }.create(device);
        let fill = calls::fill::stage([Some(Rig::TARGET.into())]);
        let pipeline =
            RenderPipeline::new(device, calls::cover::stage(), fill, Default::default()).unwrap();
        assert_eq!(pipeline.route(), rig.route);
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, &group, ()).draw(0..3, 0..1)),
            [8.0, 16.0, 24.0, 32.0]
        );
        assert_eq!(rig.read(&painted), 1);
    });
}

wgsl! { mod reused {
    @group(0) @binding(2) var<uniform> number: u32;
    @group(0) @binding(2) var<storage> numbers: array<u32>;
    @group(0) @binding(6) var<storage, read_write> result: u32;
    @compute @workgroup_size(1) fn one() { result += number; }
    @compute @workgroup_size(1) fn many() { result += numbers[1]; }
} }

#[test]
fn entry_points_that_reuse_a_slot_have_their_own_groups() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let result = Storage::new(device, &0);
        let one = reused::one::Group0 { number: &Uniform::new(device, &5), result: &result }
            .create(device);
        let many =
            reused::many::Group0 { numbers: &Storage::new(device, &[1, 70][..]), result: &result }
                .create(device);
        rig.compute(|pass| {
            reused::one::pipeline(device).unwrap().bind(pass, &one).dispatch_workgroups([1, 1, 1]);
            reused::many::pipeline(device)
                .unwrap()
                .bind(pass, &many)
                .dispatch_workgroups([1, 1, 1]);
        });
        assert_eq!(rig.read(&result), 75);
    });
}

wgsl! {
    #[own_groups(clear)]
    mod subsets {
        @group(0) @binding(0) var<uniform> step: u32;
        @group(0) @binding(1) var<storage, read_write> total: u32;
        @compute @workgroup_size(1) fn clear() { total = 0; }
        @compute @workgroup_size(1) fn add() { total += step; }
        @compute @workgroup_size(1) fn double() { total *= 2; }
    }
}

#[test]
fn entry_points_share_a_group_unless_told_not_to() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let total = Storage::new(device, &99);
        let own = subsets::clear::Group0 { total: &total }.create(device);
        let shared =
            subsets::Group0 { step: &Uniform::new(device, &4), total: &total }.create(device);
        rig.compute(|pass| {
            subsets::clear::pipeline(device)
                .unwrap()
                .bind(pass, &own)
                .dispatch_workgroups([1, 1, 1]);
            subsets::add::pipeline(device)
                .unwrap()
                .bind(pass, &shared)
                .dispatch_workgroups([1, 1, 1]);
            subsets::double::pipeline(device)
                .unwrap()
                .bind(pass, &shared)
                .dispatch_workgroups([1, 1, 1]);
        });
        assert_eq!(rig.read(&total), 8);
    });
}

wgsl! { mod mixed {
    @group(0) @binding(0) var<uniform> size: f32;
    @group(0) @binding(1) var<storage, read_write> corners: array<vec2f>;
    @compute @workgroup_size(3) fn make(@builtin(local_invocation_index) index: u32) {
        corners[index] = vec2f(vec2(index & 1, index >> 1)) * size - 1;
    }
    @vertex fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f { return vec4(corner, 0, 1); }
    @fragment fn fill() -> @location(0) vec4f { return vec4(size); }
} }

/// wgpu refuses a draw whose groups could write a buffer that the draw also reads.
#[test]
fn a_draw_does_not_bind_what_only_compute_writes() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let (size, corners) = (Uniform::new(device, &6.0), Storage::zeroed(device, 3));
        let group = mixed::make::Group0 { size: &size, corners: &corners }.create(device);
        rig.compute(|pass| {
            mixed::make::pipeline(device).unwrap().bind(pass, &group).dispatch_threads([3, 1, 1])
        });
        let group = mixed::fill::Group0 { size: &size }.create(device);
        let fill = mixed::fill::stage([Some(Rig::TARGET.into())]);
        let pipeline =
            RenderPipeline::new(device, mixed::place::stage(), fill, Default::default()).unwrap();
        let buffers = mixed::place::Buffers { corner: &corners };
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, &group, buffers).draw(0..3, 0..1)),
            [6.0; 4]
        );
    });
}

wgsl! { mod scene {
    include "shaders/scene.wgsl";
    mod measure {
        @group(1) @binding(0) var<storage, read_write> result: f32;
        @compute @workgroup_size(1) fn main() { result = scale; }
    }
    mod cover {
        @vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
            return vec4(vec2f(vec2(index & 1, index >> 1)) * scale - 1, 0, 1);
        }
    }
    mod fill { @fragment fn main() -> @location(0) vec4f { return color; } }
} }

#[test]
fn an_included_file_gives_one_group_for_all_shaders() {
    let expected = [(1, ShaderStages::COMPUTE | ShaderStages::VERTEX), (4, ShaderStages::FRAGMENT)];
    assert_eq!(visibilities(scene::Group0::LAYOUT), expected);
    on_both_routes(|rig| {
        let device = &rig.device;
        let (scale, color) =
            (Uniform::new(device, &7.0), Uniform::new(device, &[4.0, 3.0, 2.0, 1.0]));
        let shared: scene::fill::BindGroup0 =
            scene::Group0 { scale: &scale, color: &color }.create(device);
        let result = Storage::new(device, &0.0);
        let own = scene::measure::Group1 { result: &result }.create(device);
        let measure = scene::measure::main::pipeline(device).unwrap();
        rig.compute(|pass| measure.bind(pass, (&shared, &own)).dispatch_workgroups([1, 1, 1]));
        let fill = scene::fill::main::stage([Some(Rig::TARGET.into())]);
        let pipeline =
            RenderPipeline::new(device, scene::cover::main::stage(), fill, Default::default())
                .unwrap();
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, &shared, ()).draw(0..3, 0..1)),
            [4.0, 3.0, 2.0, 1.0]
        );
        assert_eq!(rig.read(&result), 7.0);
    });
}

wgsl! { mod cover {
    @group(0) @binding(3) var<uniform> scale: f32;
    @vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4(vec2f(vec2(index & 1, index >> 1)) * scale - 1, 0, 1);
    }
} }
wgsl! { mod tint {
    @group(0) @binding(1) var<uniform> color: vec4f;
    @group(0) @binding(3) var<uniform> scale: f32;
    @fragment fn main() -> @location(0) vec4f { return color * scale; }
} }
wgsl! { mod clash {
    @group(0) @binding(3) var image: texture_2d<f32>;
    @fragment fn main() -> @location(0) vec4f { return textureLoad(image, vec2(0), 0); }
} }

#[test]
fn stages_from_two_calls_merge_their_parts_of_a_group() {
    on_both_routes(|rig| {
        let device = &rig.device;
        let (scale, color) =
            (Uniform::new(device, &5.0), Uniform::new(device, &[1.0, 2.0, 3.0, 4.0]));
        let tint_part = tint::Group0 { color: &color, scale: &scale };
        let group = BindGroup::merged(device, &cover::Group0 { scale: &scale }, &tint_part);
        let fill = tint::main::stage([Some(Rig::TARGET.into())]);
        let pipeline =
            RenderPipeline::new(device, cover::main::stage(), fill, Default::default()).unwrap();
        assert_eq!(pipeline.route(), rig.route);
        assert_eq!(
            rig.render(|pass| pipeline.bind(pass, &group, ()).draw(0..3, 0..1)),
            [5.0, 10.0, 15.0, 20.0]
        );

        let other = cover::Group0 { scale: &Uniform::new(device, &5.0) };
        assert_says(
            panic_message(|| BindGroup::merged(device, &other, &tint_part)),
            "`scale` different resources",
        );
        let apart = (&other.create(device), &tint_part.create(device));
        let message =
            panic_message(|| rig.render(|pass| pipeline.bind(pass, apart, ()).draw(0..3, 0..1)));
        assert_says(message, "two bind groups were given for @group(0)");
    });
}

#[test]
fn stages_that_disagree_about_a_slot_make_no_pipeline() {
    for rig in rigs() {
        let fill = clash::main::stage([Some(Rig::TARGET.into())]);
        let error =
            RenderPipeline::new(&rig.device, cover::main::stage(), fill, Default::default())
                .unwrap_err();
        assert_says(error, "`scale` and `image` are both at @group(0) @binding(3)");
    }
}
