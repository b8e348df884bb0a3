override first: u32;
override second: u32 = 10;
override fixed: u32;

@group(0) @binding(3) var<storage, read_write> result: u32;

@compute @workgroup_size(1)
fn main() {
    result = first + fixed;
    @if(double) { result *= 2; }
}
