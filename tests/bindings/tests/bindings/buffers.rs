//! Typed buffers: writing, reading, parts, dynamic offsets and immediates.

use crate::{assert_says, panic_message};
use bindings_tests::{on_both_routes, rigs};
use shader_macro::wgpu::{
    DynamicStorage, DynamicUniform, Indices, Indirect, Storage, Uniform, usage,
};
use shader_macro::{Array3, wgsl};

wgsl! { mod sparks {
    struct Spark { origin: vec3f, velocity: vec3f, age: u32, basis: mat3x3f }
    struct Cloud { wind: vec4f, count: atomic<u32>, weights: array<f32> }
    @group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;
    @group(1) @binding(0) var<storage, read_write> cloud: Cloud;

    @compute @workgroup_size(1) fn turn(@builtin(global_invocation_id) id: vec3u) {
        let spark = &sparks[id.x];
        spark.origin = spark.basis * spark.velocity;
        spark.age += arrayLength(&sparks);
    }
    @compute @workgroup_size(1) fn weigh() {
        atomicStore(&cloud.count, arrayLength(&cloud.weights));
        cloud.weights[1] = cloud.wind.w;
    }
} }

fn spark(age: u32) -> sparks::Spark {
    let basis = [[0.0, 1.0, 0.0], [0.0, 0.0, 2.0], [3.0, 0.0, 0.0]];
    sparks::Spark { origin: [0.0; 3], velocity: [1.0, 10.0, 100.0], age, basis }
}

#[test]
fn padded_structs_reach_the_shader_and_come_back() {
    on_both_routes(|rig| {
        let buffer = Storage::new(&rig.device, &[spark(1), spark(2), spark(3)][..]);
        assert_eq!((buffer.size(), buffer.len()), (3 * 80, 3));
        buffer.write_at(&rig.queue, 1, &[spark(20)]);
        let group = sparks::Group0 { sparks: &buffer }.create(&rig.device);
        let turn = sparks::turn::pipeline(&rig.device).unwrap();
        assert_eq!(turn.route(), rig.route);
        rig.compute(|pass| turn.bind(pass, &group).dispatch_threads([3, 1, 1]));

        let turned =
            [4, 23, 6].map(|age| sparks::Spark { origin: [300.0, 1.0, 20.0], ..spark(age) });
        assert_eq!(rig.read(&buffer), turned);
        assert_eq!(rig.read(&buffer.slice(2..)), turned[2..]);
        assert_eq!(pollster::block_on(buffer.read_async(&rig.device, &rig.queue)).unwrap(), turned);
    });
}

#[test]
fn a_bound_slice_is_all_that_the_shader_sees() {
    on_both_routes(|rig| {
        let buffer = Storage::new(&rig.device, &[spark(0); 20][..]);
        let group = sparks::Group0 { sparks: &buffer.slice(16..18) }.create(&rig.device);
        let turn = sparks::turn::pipeline(&rig.device).unwrap();
        rig.compute(|pass| turn.bind(pass, &group).dispatch_threads([2, 1, 1]));
        let ages: Vec<u32> =
            rig.read(&buffer.slice(15..19)).iter().map(|spark| spark.age).collect();
        assert_eq!(ages, [0, 2, 2, 0]);
    });
}

#[test]
fn padded_twins_have_the_bytes_of_their_struct() {
    let rig = &rigs()[0];
    let twins = [spark(1), spark(2)].map(sparks::SparkPadded::from);
    let buffer = Storage::from_padded(&rig.device, &twins);
    buffer.write_padded(&rig.queue, 0, &twins[1..]);
    assert_eq!(rig.read(&buffer), [spark(2), spark(2)]);
    let read: Vec<sparks::SparkPadded> = buffer.read_padded(&rig.device, &rig.queue).unwrap();
    assert_eq!(sparks::Spark::from(read[0]), spark(2));
}

#[test]
fn a_header_and_its_array_can_be_written_apart() {
    on_both_routes(|rig| {
        let cloud = Storage::new(
            &rig.device,
            &sparks::Cloud { wind: [0.0; 4], count: 0, weights: vec![1.0; 5] },
        );
        cloud.member("wind").write(&rig.queue, &[0.0, 0.0, 0.0, 9.0_f32]);
        cloud.tail().write_at(&rig.queue, 4, &[7.0]);
        let group = sparks::Group1 { cloud: &cloud }.create(&rig.device);
        let weigh = sparks::weigh::pipeline(&rig.device).unwrap();
        rig.compute(|pass| weigh.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        let weights = vec![1.0, 9.0, 1.0, 1.0, 7.0];
        assert_eq!(
            rig.read(&cloud),
            sparks::Cloud { wind: [0.0, 0.0, 0.0, 9.0], count: 5, weights }
        );
    });
}

#[test]
fn an_array_is_never_padded_to_a_length_that_the_shader_would_see() {
    let device = &rigs()[0].device;
    let short =
        Storage::new(device, &sparks::Cloud { wind: [0.0; 4], count: 0, weights: vec![1.0; 2] });
    let message = panic_message(|| sparks::Group1 { cloud: &short }.create(device));
    assert_says(message, "`cloud` has 2 elements, but wgpu cannot bind fewer than 3");
    let message =
        panic_message(|| sparks::Group0 { sparks: &Storage::zeroed(device, 0) }.create(device));
    assert_says(message, "`sparks` has 0 elements");
}

#[test]
fn sizes_that_are_no_multiple_of_four_round_trip() {
    let rig = &rigs()[0];
    let indices = Indices::<u16>::new(&rig.device, &[1, 2, 3, 4, 5]);
    indices.write_at(&rig.queue, 2, &[30, 40, 50]);
    assert_eq!(rig.read(&indices), [1, 2, 30, 40, 50]);
    assert_eq!(rig.read(&indices.slice(1..4)), [2, 30, 40]);
    assert!(rig.read(&indices.slice(2..2)).is_empty());
    assert_says(panic_message(|| indices.write_at(&rig.queue, 0, &[9])), "bytes 0..2");
}

#[test]
fn misuse_of_a_buffer_says_what_is_wrong() {
    let rig = &rigs()[0];
    let numbers = Storage::<[u32]>::zeroed(&rig.device, 4);
    assert_says(
        panic_message(|| numbers.write(&rig.queue, &[1, 2])),
        "8 bytes cannot replace a content of 16",
    );
    assert_says(panic_message(|| numbers.write_at(&rig.queue, 3, &[1, 2])), "3..5 is not inside");
    assert_says(panic_message(|| numbers.cast::<usage::Uniform>()), "UNIFORM");
    let raw = || numbers.raw().clone();
    assert_says(
        panic_message(|| Storage::<[sparks::Spark]>::from_raw(raw())),
        "16 bytes does not hold",
    );
    assert_says(panic_message(|| Uniform::<[u32; 4]>::from_raw(raw())), "UNIFORM");
    assert_eq!(rig.read(&Storage::<[u32; 4]>::from_raw(raw())), [0; 4]);
    let one = Uniform::new(&rig.device, &spark(0));
    assert_says(panic_message(|| one.member::<f32>("age")), "`age` is `u32`, not `f32`");
}

wgsl! {
    #[dynamic_offset(factor, sums)]
    mod dynamic {
        struct Step { add: vec3u, slot: u32 }
        var<immediate> step: Step;
        @group(0) @binding(7) var<uniform> factor: u32;
        @group(0) @binding(2) var<storage, read_write> sums: array<u32>;
        @compute @workgroup_size(1) fn main() { sums[step.slot] += factor * step.add.z + arrayLength(&sums); }
    }
}

#[test]
fn dynamic_offsets_and_immediates_change_between_dispatches() {
    on_both_routes(|rig| {
        let factor = DynamicUniform::new(&rig.device, &[10, 0, 1000]);
        factor.get(1).write(&rig.queue, &100);
        let sums = DynamicStorage::<[u32]>::new(&rig.device, [&[0, 0][..], &[0, 0]]);
        let group = dynamic::Group0 { factor: &factor, sums: &sums }.create(&rig.device);
        let main = dynamic::main::pipeline(&rig.device).unwrap();
        assert_eq!(main.route(), rig.route);
        let step = |add, slot| dynamic::Step { add: [0, 0, add], slot };
        rig.compute(|pass| {
            let mut bound = main.bind(pass, group.at([1, 2]));
            bound.immediates(&step(3, 0)).dispatch_workgroups([1, 1, 1]);
            bound.immediates(&step(4, 1)).dispatch_workgroups([1, 1, 1]);
            main.bind(pass, group.at([0, 1]))
                .immediates(&step(5, 1))
                .dispatch_workgroups([1, 1, 1]);
        });
        assert_eq!([rig.read(&sums.get(0)), rig.read(&sums.get(1))], [[0, 502], [3002, 4002]]);
        assert_says(panic_message(|| group.at([2, 0])), "dynamic offset 2 is past a buffer of 2");
    });
}

wgsl! { mod counted {
    @group(0) @binding(0) var<storage, read_write> runs: atomic<u32>;
    @compute @workgroup_size(2) fn main() { atomicAdd(&runs, 1); }
} }

#[test]
fn a_storage_buffer_can_drive_an_indirect_dispatch() {
    on_both_routes(|rig| {
        let counts = Storage::with_usage(&rig.device, wgpu::BufferUsages::INDIRECT, &[2_u32, 3, 5]);
        let runs = Storage::new(&rig.device, &0);
        let group = counted::Group0 { runs: &runs }.create(&rig.device);
        let main = counted::main::pipeline(&rig.device).unwrap();
        rig.compute(|pass| main.bind(pass, &group).dispatch_indirect(&counts.cast()));
        assert_eq!(rig.read(&runs), 60);
    });
}

wgsl! { mod mesh {
    struct Mesh { bounds: array<f32, 4>, triangles: array<array<u32, 3>> }
    struct Quads { pairs: array<array<array<u32, 3>, 2>> }
} }

#[test]
fn parts_that_are_short_arrays_keep_their_own_stride() {
    let rig = &rigs()[0];
    let mesh =
        Storage::new(&rig.device, &mesh::Mesh { bounds: [0.0; 4], triangles: vec![[1, 2, 3]; 4] });
    assert_eq!(mesh.tail().len(), 4);
    mesh.tail().write_at(&rig.queue, 2, &[Array3([7, 8, 9])]);
    mesh.member("bounds").write(&rig.queue, &[5.0_f32; 4]);
    let triangles = vec![[1, 2, 3], [1, 2, 3], [7, 8, 9], [1, 2, 3]];
    assert_eq!(rig.read(&mesh), mesh::Mesh { bounds: [5.0; 4], triangles });

    let quads = Storage::new(&rig.device, &mesh::Quads { pairs: vec![[[1; 3], [2; 3]]; 4] });
    assert_eq!(rig.read(&quads.tail()), [[Array3([1; 3]), Array3([2; 3])]; 4]);
}

#[test]
fn indirect_arguments_must_lie_inside_their_buffer() {
    let rig = &rigs()[0];
    let counts = Indirect::<[u32]>::new(&rig.device, &[1; 8]);
    let group = counted::Group0 { runs: &Storage::new(&rig.device, &0) }.create(&rig.device);
    let main = counted::main::pipeline(&rig.device).unwrap();
    let dispatch =
        |len| rig.compute(|pass| main.bind(pass, &group).dispatch_indirect(&counts.slice(..len)));
    dispatch(3);
    assert_says(panic_message(|| dispatch(2)), "take 12 bytes, but the buffer has 8");
}

wgsl! { mod report {
    struct Spark { origin: vec3f, velocity: vec3f, age: u32, tint: vec3f }
} }

#[test]
fn a_scalar_shares_sixteen_bytes_with_the_vec3_before_it() {
    let spark = report::Spark { origin: [1.0; 3], velocity: [2.0; 3], age: 3, tint: [4.0; 3] };
    let rig = &rigs()[0];
    let sparks = Storage::new(&rig.device, &[spark; 2][..]);
    let words = rig.read(&Storage::<[u32]>::from_raw(sparks.raw().clone()));
    let [one, two, four] = [1.0, 2.0, 4.0].map(f32::to_bits);
    assert_eq!(words, [one, one, one, 0, two, two, two, 3, four, four, four, 0].repeat(2));
}
