// The product of two square matrices, in tiles that are staged in workgroup memory.
const SIDE = 256u;
const TILE = 16u;

@group(0) @binding(0) var<storage, read_write> product: array<f32>;
@group(0) @binding(1) var<storage> factors: array<f32>;

var<workgroup> left: array<array<f32, TILE>, TILE>;
var<workgroup> right: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) cell: vec3u, @builtin(local_invocation_id) lane: vec3u) {
    var sum = 0.0;
    for (var start = 0u; start < SIDE; start += TILE) {
        left[lane.y][lane.x] = factors[cell.y * SIDE + start + lane.x];
        right[lane.y][lane.x] = factors[(SIDE + start + lane.y) * SIDE + cell.x];
        workgroupBarrier();
        for (var k = 0u; k < TILE; k++) {
            sum += left[lane.y][k] * right[k][lane.x];
        }
        workgroupBarrier();
    }
    product[cell.y * SIDE + cell.x] = sum;
}
