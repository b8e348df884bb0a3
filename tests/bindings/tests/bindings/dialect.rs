//! wgpu's native extensions through the typed bindings.

use bindings_tests::{Rig, on_both_routes};
use shader_macro::wgpu::{Fallback, Route, Storage};
use shader_macro::wgsl;
use wgpu::TextureFormat;

wgsl! {
    #[dialect = wgpu]
    #[count(textures = 2)]
    mod bindless {
        enable wgpu_binding_array;
        struct Material { gain: f32 }
        @group(0) @binding(0) var textures: binding_array<texture_2d<f32>>;
        @group(0) @binding(1) var<storage> materials: binding_array<Material, 2>;
        @group(0) @binding(2) var<storage, read_write> result: array<f32, 3>;

        @compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
            result[i] = textureLoad(textures[i * 1000], vec2(0), 0).r * materials[i].gain;
        }
    }
}

#[test]
fn binding_arrays_are_rust_arrays_and_their_indices_are_clamped() {
    let [rig, _] = Rig::for_requirements(&bindless::requirements());
    let device = &rig.device;
    let textures =
        [2f32, 3.0].map(|value| rig.texel(TextureFormat::R32Float, &value.to_ne_bytes()));
    let materials = [10.0, 100.0].map(|gain| Storage::new(device, &bindless::Material { gain }));
    let result = Storage::new(device, &[0.0; 3]);
    let group = bindless::Group0 {
        textures: &[&textures[0], &textures[1]],
        materials: &[&materials[0], &materials[1]],
        result: &result,
    }
    .create(device);
    let main = bindless::main::pipeline(device).unwrap();
    assert_eq!(main.route(), Route::Wgsl(Fallback::BindingArray));
    rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
    assert_eq!(rig.read(&result), [20.0, 300.0, 300.0]);
}

wgsl! {
    #[dialect = wgpu]
    mod wide {
        enable wgpu_f64;
        struct Totals { count: atomic<u64>, sum: atomic<f32>, scaled: vec2<f64>, widened: i64 }
        const BIG = 1lu << 40;
        override factor: f64 = 1.0;
        @group(0) @binding(0) @coherent var<storage, read_write> totals: Totals;

        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
            atomicAdd(&totals.count, BIG);
            atomicAdd(&totals.sum, 0.5);
            if i == 0 {
                totals.scaled *= factor;
                totals.widened = i64(~i);
            }
        }
    }
}

#[test]
fn wide_numbers_keep_their_rust_types() {
    for rig in Rig::for_requirements(&wide::requirements()) {
        let start = wide::Totals { count: 1, sum: 1.0, scaled: [1.0, 0.1], widened: 0 };
        let totals = Storage::new(&rig.device, &start);
        let group = wide::Group0 { totals: &totals }.create(&rig.device);
        let main =
            wide::main::pipeline(&rig.device, wide::Overrides { factor: Some(3.0) }).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        let (count, widened) = (4 * wide::BIG + 1, u32::MAX.into());
        assert_eq!(
            rig.read(&totals),
            wide::Totals { count, sum: 3.0, scaled: [3.0, 0.1 * 3.0], widened }
        );
    }
}

wgsl! {
    #[dialect = wgpu]
    mod rays {
        enable wgpu_ray_query;
        @group(0) @binding(0) var scene: acceleration_structure;
        @group(0) @binding(3) var<storage> ray: RayDesc;
        @group(0) @binding(5) var<storage, read_write> distance: f32;

        @compute @workgroup_size(1) fn main() {
            var query: ray_query;
            rayQueryInitialize(&query, scene, ray);
            while rayQueryProceed(&query) {}
            distance = rayQueryGetCommittedIntersection(&query).t;
        }
    }
}

#[test]
fn a_ray_comes_from_the_host() {
    on_both_routes(|rig| {
        let (device, origin, dir) = (&rig.device, [0.0, 0.0, 3.5], [0.0, 0.0, 1.0]);
        let ray = rays::RayDesc { flags: 1, cull_mask: 3, tmin: 0.0, tmax: 10.0, origin, dir };
        let (ray, distance) = (Storage::new(device, &ray), Storage::new(device, &0.0));
        let scene = gpu_tests::ray_scene(device, &rig.queue);
        let group = rays::Group0 { scene: &scene, ray: &ray, distance: &distance }.create(device);
        let main = rays::main::pipeline(device).unwrap();
        assert_eq!(main.route(), rig.route);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!(rig.read(&distance), 1.5);
    });
}

wgsl! {
    #[dialect = wgpu]
    #[passthrough_only]
    mod seeded {
        override seed: u64;
        @group(0) @binding(0) var<storage, read_write> result: u64;
        @compute @workgroup_size(1) fn main() { result = seed; }
    }
}

#[test]
fn a_wide_override_is_never_rounded() {
    let run = |rig: &Rig, seed| {
        let main = seeded::main::pipeline(&rig.device, seeded::Overrides { seed })?;
        let result = Storage::new(&rig.device, &0);
        let group = seeded::Group0 { result: &result }.create(&rig.device);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        Ok::<u64, shader_macro::wgpu::Error>(rig.read(&result))
    };
    let [passthrough, text] = bindings_tests::rigs();
    for seed in [(1 << 53) + 1, u64::MAX] {
        assert_eq!(run(passthrough, seed), Ok(seed));
        crate::assert_says(run(text, seed).unwrap_err(), "an override of 64 bits");
    }
}
