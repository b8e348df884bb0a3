/// How many values one workgroup scans.
override block: u32 = 256;

@group(0) @binding(0) var<storage, read_write> values: array<u32>;
/// One sum for each block of `values`.
@group(0) @binding(1) var<storage, read_write> totals: array<u32>;

var<workgroup> sums: array<u32, block>;

/// Replaces each value by the sum of its block up to and including it.
@compute @workgroup_size(block)
fn scan_blocks(
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
) {
    let in_range = id.x < arrayLength(&values);
    var sum = 0u;
    if in_range {
        sum = values[id.x];
    }
    for (var reach = 1u; reach < block; reach *= 2) {
        sums[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += sums[lane - reach];
        }
        workgroupBarrier();
    }
    if in_range {
        values[id.x] = sum;
    }
    if lane == block - 1 {
        totals[group.x] = sum;
    }
}

/// Once `totals` has been scanned in turn, adds what came before each block.
@compute @workgroup_size(block)
fn add_totals(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
    if group.x > 0 && id.x < arrayLength(&values) {
        values[id.x] += totals[group.x - 1];
    }
}
