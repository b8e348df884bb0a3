// The declarations around a syntax error still give their items, and so does the entry point that has it.
shader_macro::wgsl! { mod sim {
    struct Spark { age: u32 }
    @compute @workgroup_size(8) fn advance() {
        let age = 1
        let older = age + 1;
    }
    const LIFETIME = 240u;
} }

fn main() {
    let _ = (sim::Spark { age: sim::LIFETIME }, sim::SPIRV, sim::advance::SPIRV);
}
