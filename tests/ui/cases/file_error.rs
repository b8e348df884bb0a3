// The error gives the place in the file, and the uses below bring no more errors.
shader_macro::wgsl! { mod sim = "shaders/typos.wgsl"; }

const WORDS: &[u32] = shader_macro::wgsl!("shaders/typos.wgsl");

fn main() {
    let spark = sim::Spark { origin: [0.0; 3], age: sim::LIFETIME };
    let _: Vec<u8> = shader_macro::to_bytes(&spark);
    let _: [&[u32]; 3] = [WORDS, sim::SPIRV, sim::advance::SPIRV];
    let _ = (sim::Overrides { drag: 1.0 }, sim::advance::WORKGROUP_SIZE, sim::BINDINGS);
}
