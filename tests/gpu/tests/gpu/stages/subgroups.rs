//! Subgroup and quad functions, against a model of one full subgroup of whatever size the driver picks.

use std::fmt::Write;

use gpu_tests::{Draw, Program, Route};

use super::{BOTH, assert_picture, float_target, full_screen};

/// An expression, and its value in a lane given the subgroup's size. `None` is indeterminate.
type Case = (&'static str, fn(lane: i32, size: i32) -> Option<i32>);

/// What `v` holds in each lane. It has both signs, so that signed and unsigned order differ.
fn v(lane: i32) -> i32 {
    (lane * 5 + 3) % 7 - 3 + lane / 4 * 16
}

/// What `m` holds in each lane: factors whose product stays small.
fn m(lane: i32) -> i32 {
    if lane < 4 { lane + 2 } else { 1 }
}

#[track_caller]
fn check(routes: &[Route], cases: &[Case]) {
    let mut stores = String::new();
    for (index, (expression, _)) in cases.iter().enumerate() {
        writeln!(stores, "out[n][{}] = i32({expression});", index + 2).unwrap();
    }
    let width = cases.len() + 2;
    let program = Program::new(format!(
        "enable subgroups;
        @group(0) @binding(0) var<storage, read_write> out: array<array<i32, {width}>>;
        fn from_lane(value: i32, lane: u32) -> i32 {{ return subgroupShuffle(value, lane); }}
        @compute @workgroup_size(128)
        fn main(@builtin(local_invocation_index) n: u32, @builtin(subgroup_invocation_id) lane: u32,
                @builtin(subgroup_size) size: u32) {{
            let v = (i32(lane) * 5 + 3) % 7 - 3 + i32(lane) / 4 * 16;
            let m = select(1, i32(lane) + 2, lane < 4);
            out[n][0] = i32(lane);
            out[n][1] = i32(size);
            {stores}
        }}"
    ));
    for &route in routes {
        let buffers =
            program.clone().storage(0, 0, &vec![0; 128 * width]).dispatch(route, "main", [1; 3]);
        for row in buffers
            .unwrap_or_else(|error| panic!("{route:?}: {error}"))
            .get::<i32>(0, 0)
            .chunks(width)
        {
            let (lane, size) = (row[0], row[1]);
            assert!(size >= 4 && lane < size, "lane {lane} of {size}");
            for ((expression, model), &actual) in cases.iter().zip(&row[2..]) {
                let expected = model(lane, size).unwrap_or(actual);
                assert_eq!(actual, expected, "{expression} in lane {lane} of {size} by {route:?}");
            }
        }
    }
}

#[test]
fn reductions_and_scans() {
    check(
        &BOTH,
        &[
            ("subgroupAdd(v)", |_, size| Some((0..size).map(v).sum())),
            ("subgroupAdd(vec2(1, f32(v))).y", |_, size| Some((0..size).map(v).sum())),
            ("subgroupInclusiveAdd(u32(v))", |lane, _| Some((0..=lane).map(v).sum())),
            ("subgroupExclusiveAdd(f32(v))", |lane, _| Some((0..lane).map(v).sum())),
            ("subgroupMul(m)", |_, size| Some((0..size).map(m).product())),
            ("subgroupInclusiveMul(f32(m))", |lane, _| Some((0..=lane).map(m).product())),
            ("subgroupExclusiveMul(u32(m))", |lane, _| Some((0..lane).map(m).product())),
            ("subgroupMin(v)", |_, size| (0..size).map(v).min()),
            ("subgroupMax(v)", |_, size| (0..size).map(v).max()),
            ("subgroupMin(f32(v))", |_, size| (0..size).map(v).min()),
            ("subgroupMax(f32(v))", |_, size| (0..size).map(v).max()),
            ("subgroupMin(u32(v))", |_, size| (0..size).map(v).min_by_key(|&v| v as u32)),
            ("subgroupMax(u32(v))", |_, size| (0..size).map(v).max_by_key(|&v| v as u32)),
            ("subgroupAnd(v | 9)", |_, size| (0..size).map(|l| v(l) | 9).reduce(|a, b| a & b)),
            ("subgroupOr(lane * 2)", |_, size| Some(size * 2 - 2)),
            ("subgroupXor(vec3(v)).z", |_, size| (0..size).map(v).reduce(|a, b| a ^ b)),
        ],
    );
}

#[test]
fn votes_and_exchanges() {
    check(
        &BOTH,
        &[
            ("subgroupAll(lane < size)", |_, _| Some(1)),
            ("subgroupAll(lane != 2)", |_, _| Some(0)),
            ("subgroupAny(lane == 2)", |_, _| Some(1)),
            ("subgroupAny(lane == size)", |_, _| Some(0)),
            ("subgroupBallot(lane == 1 || lane == 3).x", |_, _| Some(0b1010)),
            ("subgroupBroadcast(v, 2u)", |_, _| Some(v(2))),
            ("subgroupBroadcastFirst(v + 9)", |_, _| Some(v(0) + 9)),
            ("from_lane(v, size - 1 - lane)", |lane, size| Some(v(size - 1 - lane))),
            ("subgroupShuffleXor(v, size / 2)", |lane, size| Some(v(lane ^ (size / 2)))),
            ("subgroupShuffleUp(v, 1u)", |lane, _| (lane >= 1).then(|| v(lane - 1))),
            ("subgroupShuffleDown(f32(v), 2u)", |lane, size| {
                (lane + 2 < size).then(|| v(lane + 2))
            }),
            ("quadBroadcast(v, 3u)", |lane, _| Some(v(lane | 3))),
            ("quadSwapX(v)", |lane, _| Some(v(lane ^ 1))),
            ("quadSwapY(v)", |lane, _| Some(v(lane ^ 2))),
            ("quadSwapDiagonal(v)", |lane, _| Some(v(lane ^ 3))),
        ],
    );
}

/// naga has neither `subgroupElect` nor signed lanes.
#[test]
fn election_and_signed_or_excessive_lanes() {
    check(
        &[Route::Substituted],
        &[
            ("subgroupElect()", |lane, _| Some((lane == 0).into())),
            ("subgroupBroadcast(v, 3i)", |_, _| Some(v(3))),
            ("quadBroadcast(v, 1i)", |lane, _| Some(v(lane & !3 | 1))),
            ("subgroupShuffle(v, i32(lane) ^ 1)", |lane, _| Some(v(lane ^ 1))),
            ("from_lane(v, size * 5 + 2)", |_, _| Some(v(2))),
        ],
    );
}

#[test]
fn subgroups_divide_the_workgroup() {
    let program = Program::new(
        "enable subgroups;
        @group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>, 128>;
        @compute @workgroup_size(128)
        fn main(@builtin(subgroup_id) id: u32, @builtin(num_subgroups) count: u32,
                @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) size: u32) {
            atomicAdd(&out[id * size + lane], count * size);
        }",
    );
    for route in BOTH {
        let buffers = program.clone().storage(0, 0, &[0u32; 128]).dispatch(route, "main", [1; 3]);
        assert_eq!(buffers.unwrap().get::<u32>(0, 0), [128; 128], "{route:?}");
    }
}

#[test]
fn a_fragment_quad_is_two_by_two_pixels() {
    let program = full_screen(
        "enable subgroups;
        @fragment fn fs(@builtin(position) at: vec4f, @builtin(subgroup_invocation_id) lane: u32)
            -> @location(0) vec4f {
            let code = floor(at.x) + 10 * floor(at.y);
            return vec4(quadSwapX(code), quadSwapY(code), quadSwapDiagonal(code), subgroupShuffle(code, lane));
        }",
    );
    assert_picture(&program, &Draw::new(&float_target(2, 2)), |x, y| {
        [1. - x + 10. * y, x + 10. * (1. - y), 11. - x - 10. * y, x + 10. * y]
    });
}
