// Adds to a total.
const STEP = 2u;

@group(0) @binding(0) var<storage, read_write> total: u32;

@compute @workgroup_size(1)
fn main() {
	total += STEP;
}