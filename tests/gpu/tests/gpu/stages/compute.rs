//! The builtin inputs of compute shaders, and barriers.

use gpu_tests::{Program, Route};

use super::BOTH;

/// The position of the `index`th cell of a grid, counting along x first.
fn position(index: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [index % width, index / width % height, index / width / height]
}

#[test]
fn invocations_know_their_place_in_the_grid() {
    const SIZE: [u32; 3] = [2, 3, 2];
    const GROUPS: [u32; 3] = [3, 2, 2];
    let program = Program::new(
        "override height = 1u;
        struct Ids { @builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u }
        @group(0) @binding(0) var<storage, read_write> out: array<array<vec4u, 4>>;
        @compute @workgroup_size(2, height, 2)
        fn main(ids: Ids, @builtin(global_invocation_id) global: vec3u, @builtin(num_workgroups) count: vec3u,
                @builtin(local_invocation_index) local: u32, @builtin(workgroup_index) group: u32,
                @builtin(global_invocation_index) index: u32) {
            out[index] = array(vec4(global, 1), vec4(ids.local, local), vec4(ids.group, group), vec4(count, 1));
        }",
    );
    let program = program.constant("height", 3.).storage(0, 0, &[[0u32; 16]; 144]);
    let grid = [0, 1, 2].map(|axis| SIZE[axis] * GROUPS[axis]);
    let indexed =
        |[x, y, z]: [u32; 3], [width, height, _]: [u32; 3]| [x, y, z, x + width * (y + height * z)];
    let expected = (0..144).map(|index| {
        let global @ [x, y, z] = position(index, grid);
        let local = [0, 1, 2].map(|axis| global[axis] % SIZE[axis]);
        let group = [0, 1, 2].map(|axis| global[axis] / SIZE[axis]);
        [[x, y, z, 1], indexed(local, SIZE), indexed(group, GROUPS), [3, 2, 2, 1]]
    });
    let expected: Vec<_> = expected.collect();
    for route in [Route::Substituted, Route::Specialized] {
        let buffers = program.dispatch(route, "main", GROUPS).unwrap();
        assert_eq!(buffers.get::<[[u32; 4]; 4]>(0, 0), expected, "{route:?}");
    }
}

/// Each round reads what the far side of the workgroup wrote, so a missing barrier shows.
#[test]
fn barriers_order_workgroup_and_storage_memory() {
    for (declaration, barrier) in [
        ("var<workgroup>", "workgroupBarrier"),
        ("@group(0) @binding(1) var<storage, read_write>", "storageBarrier"),
    ] {
        let program = Program::new(format!(
            "@group(0) @binding(0) var<storage, read_write> out: array<u32, 128>;
            {declaration} cells: array<u32, 128>;
            @compute @workgroup_size(128) fn main(@builtin(local_invocation_index) n: u32) {{
                var value = n;
                for (var round = 0; round < 3; round++) {{
                    cells[n] = value;
                    {barrier}();
                    value = cells[127 - n] * 2;
                    {barrier}();
                }}
                out[n] = value;
            }}"
        ));
        let program = program.storage(0, 0, &[0u32; 128]).storage(0, 1, &[0u32; 128]);
        let expected: Vec<u32> = (0..128).rev().map(|n| n * 8).collect();
        for route in BOTH {
            let buffers = program.dispatch(route, "main", [1; 3]).unwrap();
            assert_eq!(buffers.get::<u32>(0, 0), expected, "{barrier} by {route:?}");
        }
    }
}
