// case: variables that are filled before a barrier are not zeroed
// 1 x OpControlBarrier
struct Ids { @builtin(local_invocation_id) local: vec3u }
var<workgroup> row: array<f32, 8>;
var<workgroup> tile: array<array<vec2u, 4>, 2>;
var<workgroup> pairs: array<i32, 16>;
var<workgroup> flag: bool;
fn peek() -> f32 { return row[0]; }
@compute @workgroup_size(4, 2) fn main(@builtin(local_invocation_index) lane: u32, ids: Ids) {
    for (var round = 0; round < 2; round++) {
        let x = ids.local.x;
        if lane < 3 { row[lane] = 1.0; } else { row[lane] = 2.0; }
        tile[ids.local.y][x] = vec2(x);
        pairs[2 * i32(lane)] = 1;
        pairs[lane * 2 + 1] = 2;
        flag = true;
        workgroupBarrier();
        _ = peek() > f32(tile[1][1].x) && flag && pairs[3] > 0;
    }
}

// case: one element that is left out needs zeroing
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 5>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = 1; workgroupBarrier(); _ = cells[4];
}

// case: so does a read before the barrier
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = 1; _ = cells[0]; workgroupBarrier();
}

// case: and one through a pointer that was taken earlier
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    let p = &cells; _ = p[0]; cells[lane] = 1; workgroupBarrier();
}

// case: and one in a function
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
fn peek() -> u32 { return cells[0]; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = peek(); workgroupBarrier();
}

// case: and one after a block that may not run
// 2 x OpControlBarrier
override go = true;
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    if go { cells[lane] = 1; workgroupBarrier(); } _ = cells[0];
}

// case: and one in a continuing block
// 2 x OpControlBarrier
override go = true;
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    loop { if go { continue; } cells[lane] = 1; workgroupBarrier(); continuing { _ = cells[0]; break if go; } }
}

// case: a barrier for other memory does not count
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = 1; storageBarrier(); _ = cells[0];
}

// case: nor does a store in one branch
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    if lane > 0 { cells[lane] = 1; } workgroupBarrier(); _ = cells[0];
}

// case: nor one to a part of each element
// 2 x OpControlBarrier
var<workgroup> cells: array<vec2u, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane].x = 1; workgroupBarrier(); _ = cells[0];
}

// case: nor one whose index is a variable
// 2 x OpControlBarrier
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
    var at = lane; at = 0; cells[at] = 1; workgroupBarrier(); _ = cells[1];
}

// case: nor one by a workgroup whose size can be specialised
// 2 x OpControlBarrier
override size = 4u;
var<workgroup> cells: array<u32, 4>;
@compute @workgroup_size(size & 4) fn main(@builtin(local_invocation_index) lane: u32) {
    cells[lane] = 1; workgroupBarrier(); _ = cells[3];
}
