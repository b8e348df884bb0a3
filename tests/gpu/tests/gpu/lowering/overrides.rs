//! Overrides give the same results whether they are substituted or specialised.

use gpu_tests::{Program, Route};

#[track_caller]
fn check(program: &Program, entry: &str, expected: &[i32]) {
    for route in [Route::Substituted, Route::Specialized] {
        let program = program.clone().storage(0, 0, &vec![0; expected.len()]);
        let buffers = program.dispatch(route, entry, [1; 3]).unwrap();
        assert_eq!(buffers.get::<i32>(0, 0), expected, "{route:?}");
    }
}

#[test]
fn each_entry_point_keeps_its_own_workgroup_size() {
    let program = Program::new(
        "@group(0) @binding(0) var<storage, read_write> count: atomic<i32>;
        override width = 2;
        @compute @workgroup_size(width, 2) fn sized() { atomicAdd(&count, 1); }
        @compute @workgroup_size(7) fn fixed() { atomicAdd(&count, 1); }",
    );
    check(&program, "sized", &[4]);
    let program = program.constant("width", 5.0);
    check(&program, "sized", &[10]);
    check(&program, "fixed", &[7]);
}

#[test]
fn a_default_follows_the_overrides_that_it_names() {
    let program = Program::new(
        "@group(0) @binding(0) var<storage, read_write> out: array<i32>;
        override base = 2.0;
        override root = sqrt(base * 8.0) + 0.5;
        override large = root > 5.0;
        var<private> start = vec2(i32(root), 1);
        fn flag() -> i32 { return i32(large); }
        @compute @workgroup_size(1) fn main() { out[0] = start.x; out[1] = flag(); }",
    );
    check(&program, "main", &[4, 0]);
    check(&program.clone().constant("base", 8.0), "main", &[8, 1]);
    check(&program.clone().constant("base", 8.0).constant("root", 3.0), "main", &[3, 0]);
    check(&program.constant("large", 1.0), "main", &[4, 1]);
}

#[test]
fn sizes_are_computed_from_overrides() {
    let program = Program::new(
        "@group(0) @binding(0) var<storage, read_write> out: array<atomic<i32>, 2>;
        override side = 2u;
        override wide = false;
        override cells = min(side * side, 20u) / 2 + u32(wide && side > 2);
        var<workgroup> tile: array<i32, cells + 1>;
        @compute @workgroup_size(select(cells, 1u << side, wide)) fn main(@builtin(local_invocation_index) i: u32) {
            atomicAdd(&out[0], 1);
            if i == 0 {
                var beyond = 1000;
                tile[beyond] = 7;
                atomicStore(&out[1], tile[cells]);
            }
        }",
    );
    check(&program, "main", &[2, 7]);
    check(&program.clone().constant("side", 6.0), "main", &[10, 7]);
    check(&program.clone().constant("side", 3.0).constant("wide", 1.0), "main", &[8, 7]);
    check(&program.constant("cells", 13.0), "main", &[13, 7]);
}
