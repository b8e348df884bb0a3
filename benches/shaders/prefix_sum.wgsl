// An inclusive scan of each block of 256 values.
const BLOCK = 256u;

@group(0) @binding(0) var<storage, read_write> sums: array<f32>;
@group(0) @binding(1) var<storage> values: array<f32>;

var<workgroup> partial: array<f32, BLOCK>;

@compute @workgroup_size(BLOCK)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    var sum = values[id.x];
    for (var level = 0u; level < firstTrailingBit(BLOCK); level++) {
        partial[lane] = sum;
        workgroupBarrier();
        if lane >= (1u << level) {
            sum += partial[lane - (1u << level)];
        }
        workgroupBarrier();
    }
    sums[id.x] = sum;
}
