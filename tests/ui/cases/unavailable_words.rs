// One SPIR-V module cannot give two entry points sizes from different overrides. Each still has its own words.
shader_macro::wgsl! { mod two {
    override a: u32;
    override b: u32;
    @compute @workgroup_size(a) fn first() {}
    @compute @workgroup_size(b) fn second() {}
} }

fn main() {
    let _: [&[u32]; 2] = [two::first::SPIRV, two::second::SPIRV];
    let _: &[u32] = two::SPIRV;
}
