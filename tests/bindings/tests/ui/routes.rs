#![deny(deprecated)]

shader_macro::wgsl! { mod swizzle {
    @group(0) @binding(0) var<storage, read_write> result: vec4u;
    @compute @workgroup_size(1) fn main() { result.zx = vec2(1, 2); }
} }

shader_macro::wgsl! {
    #[unchecked(clamp_indices)]
    mod fast { @compute @workgroup_size(1) fn main() {} }
}

fn unchecked_code_needs_unsafe(device: &wgpu::Device) {
    let _ = fast::main::pipeline(device);
    let _ = fast::main::stage();
}

shader_macro::wgsl! {
    #[dialect = wgpu]
    mod bindless {
        enable wgpu_binding_array;
        @group(0) @binding(0) var layers: binding_array<texture_2d<f32>>;
        @compute @workgroup_size(1) fn main() { _ = textureDimensions(layers[0]); }
    }
}

fn an_open_binding_array_needs_a_count() {
    let _ = bindless::main::stage;
}

fn a_table_cannot_be_forged() {
    let _ = shader_macro::wgpu::Stage::<swizzle::main::Entry>::new(&fast::main::INFO, &());
}

fn main() {}
