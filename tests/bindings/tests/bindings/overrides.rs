//! Overrides give the same pipeline on both routes, and values that would make it invalid never reach the driver.

use crate::assert_says;
use bindings_tests::{Rig, on_both_routes};
use shader_macro::wgpu::{Error, Storage};
use shader_macro::wgsl;

wgsl! { mod tiles {
    override width: i32 = 64;
    @id(900) override height: i32 = 1;
    override depth = width / 8 + 1;
    override gain: f32;
    override negate = false;
    override rows: i32 = 1;
    override offset = gain * 2;

    @group(1) @binding(9) var<storage, read_write> result: array<f32>;
    @group(1) @binding(4) var<storage, read_write> runs: atomic<u32>;
    var<workgroup> tile: array<vec3f, rows * depth>;

    @compute @workgroup_size(width, height) fn main(@builtin(local_invocation_index) lane: u32) {
        atomicAdd(&runs, 1);
        if lane == 0 {
            tile[depth - 1].x = select(gain, -gain, negate);
            result[0] = tile[depth - 1].x;
            result[1] = f32(depth);
            result[2] = offset;
        }
    }
    @compute @workgroup_size(3) fn fixed() { atomicAdd(&runs, 1); }
} }

const DEFAULTS: tiles::Overrides = tiles::Overrides {
    width: None,
    height: None,
    depth: None,
    gain: 1.5,
    negate: None,
    rows: None,
    offset: None,
};

/// The workgroup size, the invocations for 100 threads, and what the shader wrote.
fn run(rig: &Rig, overrides: tiles::Overrides) -> Result<([u32; 3], u32, Vec<f32>), Error> {
    let main = tiles::main::pipeline(&rig.device, overrides)?;
    assert_eq!(main.route(), rig.route);
    let (result, runs) = (Storage::zeroed(&rig.device, 3), Storage::new(&rig.device, &0));
    let group = tiles::Group1 { result: &result, runs: &runs }.create(&rig.device);
    rig.compute(|pass| main.bind(pass, &group).dispatch_threads([100, 1, 1]));
    Ok((main.workgroup_size(), rig.read(&runs), rig.read(&result)))
}

#[test]
fn defaults_apply() {
    on_both_routes(|rig| {
        assert_eq!(run(rig, DEFAULTS), Ok(([64, 1, 1], 128, vec![1.5, 9.0, 3.0])))
    });
}

#[test]
fn values_apply_and_defaults_follow_them() {
    let overrides = tiles::Overrides {
        width: Some(24),
        height: Some(2),
        negate: Some(true),
        gain: 4.0,
        ..DEFAULTS
    };
    on_both_routes(|rig| {
        assert_eq!(run(rig, overrides), Ok(([24, 2, 1], 240, vec![-4.0, 4.0, 8.0])))
    });
}

#[test]
fn a_value_beats_a_default_that_depends_on_others() {
    let overrides = tiles::Overrides { depth: Some(2), offset: Some(0.0), ..DEFAULTS };
    on_both_routes(|rig| {
        assert_eq!(run(rig, overrides), Ok(([64, 1, 1], 128, vec![1.5, 2.0, 0.0])))
    });
}

#[test]
fn an_entry_point_keeps_its_own_size_and_needs_no_values_that_it_does_not_use() {
    on_both_routes(|rig| {
        let fixed = tiles::fixed::pipeline(&rig.device).unwrap();
        let (result, runs) = (Storage::zeroed(&rig.device, 1), Storage::new(&rig.device, &0));
        let group = tiles::Group1 { result: &result, runs: &runs }.create(&rig.device);
        rig.compute(|pass| fixed.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        assert_eq!((fixed.workgroup_size(), rig.read(&runs)), ([3, 1, 1], 3));
    });
}

#[test]
fn invalid_values_are_errors() {
    let cases = [
        (tiles::Overrides { width: Some(0), ..DEFAULTS }, "`@workgroup_size` is 0"),
        (tiles::Overrides { height: Some(-1), ..DEFAULTS }, "`@workgroup_size` is -1"),
        (tiles::Overrides { rows: Some(0), ..DEFAULTS }, "a workgroup array has 0 elements"),
        (tiles::Overrides { gain: f32::NAN, ..DEFAULTS }, "`gain` is NaN"),
        (
            tiles::Overrides { width: Some(1 << 20), ..DEFAULTS },
            "max_compute_workgroup_size_x` of 1048576",
        ),
        (
            tiles::Overrides { height: Some(64), ..DEFAULTS },
            "max_compute_invocations_per_workgroup` of 4096",
        ),
        (
            tiles::Overrides { rows: Some(100_000), ..DEFAULTS },
            "max_compute_workgroup_storage_size` of 14400000",
        ),
    ];
    on_both_routes(|rig| {
        for (overrides, message) in cases {
            assert_says(run(rig, overrides).unwrap_err(), message);
        }
    });
}

wgsl! { mod arithmetic {
    override a: i32;
    override b: i32;
    @group(0) @binding(0) var<storage, read_write> runs: atomic<u32>;
    @compute @workgroup_size(
        ((a / b - a % b) & 7) + 1,
        ((((a << 2) >> 3) ^ ~b) & 3) | 1,
        select(1, 2, (a < b) || (-a >= 5)),
    )
    fn main() { atomicAdd(&runs, 1); }
} }

#[test]
fn the_host_computes_the_size_that_runs() {
    let mut random = test_support::Random::new(5);
    for _ in 0..12 {
        let (a, b) = (random.below(60) as i32 - 30, [-7, -2, 1, 3, 11][random.below(5)]);
        let size = [
            ((a / b - a % b) & 7) + 1,
            ((((a << 2) >> 3) ^ !b) & 3) | 1,
            1 + i32::from(a < b || -a >= 5),
        ];
        on_both_routes(|rig| {
            let main =
                arithmetic::main::pipeline(&rig.device, arithmetic::Overrides { a, b }).unwrap();
            assert_eq!(main.workgroup_size().map(u32::cast_signed), size, "a = {a}, b = {b}");
            let runs = Storage::new(&rig.device, &0);
            let group = arithmetic::Group0 { runs: &runs }.create(&rig.device);
            rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
            assert_eq!(
                rig.read(&runs).cast_signed(),
                size.iter().product::<i32>(),
                "a = {a}, b = {b}"
            );
        });
    }
}

#[test]
fn a_division_by_zero_is_guarded_on_passthrough_and_an_error_in_wgpu() {
    let [passthrough, text] = bindings_tests::rigs();
    let create =
        |rig: &Rig| arithmetic::main::pipeline(&rig.device, arithmetic::Overrides { a: 5, b: 0 });
    assert_eq!(create(passthrough).unwrap().workgroup_size()[0], 5 + 1);
    assert_says(create(text).unwrap_err(), "by zero");
}

wgsl! { mod risky {
    override divisor = 0u;
    override shift = 0u;
    override index = 0u;
    override factor = 1f;
    @group(0) @binding(0) var<storage, read_write> result: vec4u;
    @compute @workgroup_size(1) fn main() {
        var table = array(10u, 20u);
        result = vec4(7 / divisor, 1u << shift, table[index], u32(factor * 1e30 > 1e31));
    }
} }

#[test]
fn an_invalid_override_expression_has_its_run_time_result_on_passthrough() {
    let run = |rig: &Rig, overrides| {
        let main = risky::main::pipeline(&rig.device, overrides)?;
        let result = Storage::new(&rig.device, &[0; 4]);
        let group = risky::Group0 { result: &result }.create(&rig.device);
        rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
        Ok::<_, Error>(rig.read(&result))
    };
    let valid = risky::Overrides { divisor: Some(7), ..Default::default() };
    on_both_routes(|rig| assert_eq!(run(rig, valid), Ok([1, 1, 10, 0])));
    let [passthrough, text] = bindings_tests::rigs();
    for (overrides, result) in [
        (risky::Overrides::default(), [7, 1, 10, 0]),
        (risky::Overrides { shift: Some(33), ..valid }, [1, 2, 10, 0]),
        (risky::Overrides { index: Some(2), ..valid }, [1, 1, 20, 0]),
        (risky::Overrides { factor: Some(1e30), ..valid }, [1, 1, 10, 1]),
    ] {
        assert_eq!(run(passthrough, overrides), Ok(result));
        assert_says(run(text, overrides).unwrap_err(), "Pipeline constant error");
    }
}

wgsl! { mod shrunk {
    override count: u32;
    var<workgroup> before: array<u32, 8>;
    var<workgroup> cells: array<u32, count>;
    var<workgroup> after: array<u32, 8>;
    @group(0) @binding(0) var<storage, read_write> result: u32;
    @compute @workgroup_size(1) fn main() {
        cells[5] = 1;
        workgroupBarrier();
        for (var index = 0; index < 8; index++) { result += before[index] + after[index]; }
    }
} }

#[test]
fn a_constant_index_stays_inside_an_array_that_an_override_shrinks() {
    let rig = &bindings_tests::rigs()[0];
    let result = Storage::new(&rig.device, &0);
    let group = shrunk::Group0 { result: &result }.create(&rig.device);
    let main = shrunk::main::pipeline(&rig.device, shrunk::Overrides { count: 1 }).unwrap();
    rig.compute(|pass| main.bind(pass, &group).dispatch_workgroups([1, 1, 1]));
    assert_eq!(rig.read(&result), 0);
}
