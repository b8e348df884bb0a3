//! Features and limits: what shaders ask for is enough, and a device that lacks it gives an error that names it.

use crate::assert_says;
use bindings_tests::{Rig, on_both_routes, rigs};
use shader_macro::wgpu::{Error, LimitShortfall, Route, Storage};
use shader_macro::{f16, wgsl};
use wgpu::{Features, Limits};

wgsl! { mod demanding {
    enable f16;
    override scale: f16;
    var<immediate> shift: u32;
    var<workgroup> scratch: array<u32, 5000>;
    @group(5) @binding(0) var<storage, read_write> halves: array<f16>;
    @compute @workgroup_size(512) fn main(@builtin(local_invocation_index) lane: u32) {
        scratch[lane] = shift;
        if lane == 0 { halves[1] = f16(scratch[0]) * scale; }
    }
} }

const HALF: demanding::Overrides = demanding::Overrides { scale: f16::from_bits(0x3800) };

#[test]
fn a_device_opened_for_the_requirements_runs_the_shader() {
    let requirements = demanding::requirements();
    assert_eq!(requirements.features(), Features::SHADER_F16 | Features::IMMEDIATES);
    let raised = Limits {
        max_bind_groups: 6,
        max_immediate_size: 4,
        max_compute_workgroup_size_x: 512,
        max_compute_invocations_per_workgroup: 512,
        max_compute_workgroup_storage_size: 20_000,
        ..Limits::defaults()
    };
    assert_eq!(requirements.limits(Limits::defaults()), raised);

    for rig in Rig::for_requirements(&requirements) {
        let halves = Storage::zeroed(&rig.device, 2);
        let group = demanding::Group5 { halves: &halves }.create(&rig.device);
        let main = demanding::main::pipeline(&rig.device, HALF).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).immediates(&7).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(&halves)[1].to_f64(), 3.5);
    }
}

#[test]
fn a_device_that_lacks_them_is_told_which() {
    for required_features in [Features::PASSTHROUGH_SHADERS, Features::empty()] {
        let rig = Rig::open(&wgpu::DeviceDescriptor { required_features, ..Default::default() });
        let error = demanding::main::pipeline(&rig.device, HALF).unwrap_err();
        assert_says(&error, "`Features::SHADER_F16`");
        assert_says(&error, "`Limits::max_bind_groups` of 6 (it has 4)");
        let Error::Unsupported { features, limits } = error else { panic!("{error}") };
        assert_eq!(features, Features::SHADER_F16 | Features::IMMEDIATES);
        assert_eq!(limits.len(), 5);
        let name = "max_compute_workgroup_storage_size";
        assert!(limits.contains(&LimitShortfall { name, needed: 20_000, allowed: 16_384 }));
    }
}

wgsl! { mod images {
    @group(0) @binding(0) var plain: texture_storage_2d<r32float, read_write>;
    @group(1) @binding(0) var swapped: texture_storage_2d<bgra8unorm, write>;
    @group(2) @binding(0) var tiered: texture_storage_2d<rgba8unorm, read_write>;
    @compute @workgroup_size(1) fn first() { textureStore(plain, vec2(0), vec4(0)); }
    @compute @workgroup_size(1) fn second() { textureStore(swapped, vec2(0), vec4(0)); }
    @compute @workgroup_size(1) fn third() { textureStore(tiered, vec2(0), vec4(0)); }
} }

#[test]
fn storage_formats_bring_their_features() {
    assert_eq!(images::first::stage().requirements().unwrap().features(), Features::empty());
    assert_eq!(
        images::second::stage().requirements().unwrap().features(),
        Features::BGRA8UNORM_STORAGE
    );
    let third = images::third::stage().requirements().unwrap();
    assert_eq!(third.features(), Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
    for rig in Rig::for_requirements(&images::requirements()) {
        assert_eq!(images::second::pipeline(&rig.device).unwrap().route(), rig.route);
        assert_eq!(images::third::pipeline(&rig.device).unwrap().route(), rig.route);
    }
}

// A string starts with blanks, which must not move the place where wgpu starts to read.
wgsl! { mod lanes { source = "
    enable subgroups;
    @group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
    @compute @workgroup_size(64) fn main() {
        let sum = subgroupAdd(2u);
        if subgroupBroadcastFirst(sum) == sum { atomicAdd(&total, 1); }
    }
" } }

#[test]
fn subgroups_run_on_both_routes() {
    assert_eq!(lanes::requirements().features(), Features::SUBGROUP);
    on_both_routes(|rig| {
        let total = Storage::new(&rig.device, &0);
        let group = lanes::Group0 { total: &total }.create(&rig.device);
        let main = lanes::main::pipeline(&rig.device).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(&total), 64);
    });
}

wgsl! {
    #[passthrough_only]
    mod vulkan_only {
        enable f16, subgroups;
        @group(0) @binding(0) var<storage, read_write> result: vec4u;
        @compute @workgroup_size(1) fn swizzle() { result.zx = vec2(1, 2); }
        @compute @workgroup_size(1) fn halves() { result.x = u32(subgroupAdd(f16(result.y))); }
    }
}

#[test]
fn what_a_route_cannot_carry_is_an_error_that_names_it() {
    let [passthrough, text] = rigs();
    assert_eq!(
        vulkan_only::swizzle::pipeline(&passthrough.device).unwrap().route(),
        Route::Passthrough
    );
    let error = vulkan_only::swizzle::pipeline(&text.device).unwrap_err();
    assert_says(&error, "lacks `Features::PASSTHROUGH_SHADERS`, and wgpu cannot read its WGSL");
    assert_says(&error, "swizzle");
    on_both_routes(|rig| {
        assert_says(
            vulkan_only::halves::pipeline(&rig.device).unwrap_err(),
            "subgroup operations on `f16`",
        );
    });
}

wgsl! { mod crowded {
    @group(0) @binding(0) var<storage> b0: u32; @group(0) @binding(1) var<uniform> b1: u32;
    @group(0) @binding(2) var<storage> b2: u32; @group(0) @binding(3) var<uniform> b3: u32;
    @group(0) @binding(4) var<storage> b4: u32; @group(0) @binding(5) var<uniform> b5: u32;
    @group(0) @binding(6) var<storage> b6: u32; @group(0) @binding(7) var<uniform> b7: u32;
    @group(0) @binding(8) var<storage> b8: u32; @group(0) @binding(9) var<uniform> b9: u32;
    @group(0) @binding(10) var<storage> b10: u32; @group(0) @binding(11) var<uniform> b11: u32;
    @group(0) @binding(12) var<storage> b12: u32; @group(0) @binding(13) var<uniform> b13: u32;
    @group(0) @binding(14) var<storage> b14: u32; @group(0) @binding(15) var<uniform> b15: u32;
    @group(0) @binding(16) var<storage> b16: u32; @group(0) @binding(17) var<uniform> b17: u32;
    @group(0) @binding(18) var<storage> b18: u32; @group(0) @binding(19) var<uniform> b19: u32;
    @group(0) @binding(20) var<storage> b20: u32; @group(0) @binding(21) var<uniform> b21: u32;
    @group(0) @binding(22) var<storage> b22: u32; @group(0) @binding(23) var<uniform> b23: u32;
    @group(0) @binding(24) var<storage> b24: u32; @group(0) @binding(25) var<uniform> b25: u32;
    @group(0) @binding(26) var<storage> b26: u32; @group(0) @binding(27) var<uniform> b27: u32;
    @group(0) @binding(28) var<storage> b28: u32; @group(0) @binding(29) var<uniform> b29: u32;
    @compute @workgroup_size(1) fn main() {
        _ = b0 + b1 + b2 + b3 + b4 + b5 + b6 + b7 + b8 + b9 + b10 + b11 + b12 + b13 + b14;
        _ = b15 + b16 + b17 + b18 + b19 + b20 + b21 + b22 + b23 + b24 + b25 + b26 + b27 + b28 + b29;
    }
} }

#[test]
fn buffers_of_all_kinds_count_against_one_limit() {
    let [rig, _] = Rig::for_requirements(&crowded::requirements());
    assert_eq!(rig.device.limits().max_buffers_and_acceleration_structures_per_shader_stage, 30);
    crowded::main::pipeline(&rig.device).unwrap();
}

shader_macro::glsl! {
    #[stage = vertex]
    #[passthrough_only]
    mod marking {
        source = "#version 450
            layout(binding = 0) buffer Marks { uint mark; };
            void main() { mark = 1; gl_Position = vec4(0); }"
    }
}

#[test]
fn writing_from_the_vertex_stage_brings_its_feature() {
    assert_eq!(marking::requirements().features(), Features::VERTEX_WRITABLE_STORAGE);
}
