shader_macro::wgsl! {
    #[pull_vertices(1:0, 0 = float32x5)]
    #[first_index_offset(uniform)]
    #[remap(0:0 = 0:1)]
    mod sum {
        @group(0) @binding(0) var<storage, read_write> total: u32;
        @group(0) @binding(1) var<uniform> step: u32;
        @compute @workgroup_size(1) fn main() { total += step; }
    }
}

fn main() {}
