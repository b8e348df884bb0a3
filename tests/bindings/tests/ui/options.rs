shader_macro::wgsl! {
    #[instance(Instanse)]
    #[format(place.weight = Unorm8)]
    #[format(place.colour = Unorm8x4)]
    #[dynamic_offset(image)]
    #[filterable(nearest), unfilterable(image)]
    #[own_groups(main)]
    #[instance]
    mod draw {
        struct Instance { @location(0) offset: vec4f }
        @group(0) @binding(0) var<uniform> scale: f32;
        @group(0) @binding(1) var image: texture_2d<f32>;
        @group(0) @binding(2) var nearest: sampler;
        @vertex fn place(instance: Instance, @location(1) weight: f32) -> @builtin(position) vec4f {
            return textureSampleLevel(image, nearest, instance.offset.xy, weight) * scale;
        }
    }
}

fn main() {}
