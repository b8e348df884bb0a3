shader_macro::wgsl! {
    #[overides(width = 1)]
    #[dialect = "naga"]
    #[flags(FAST = 1)]
    #[math(glam)]
    #[derive(Ligth = Hash)]
    #[format(Corner.tint = Uint8x4, Corner.tnit = Unorm8x4, Light.tint = Unorm8x4)]
    mod draw {
        struct Light { tint: vec4f }
        struct Corner { @location(0) tint: vec4f }
        @vertex fn main(corner: Corner) -> @builtin(position) vec4f { return corner.tint; }
    }

    #[overrides(width = 0)]
    mod empty {
        override width: u32;
        @compute @workgroup_size(width) fn main() {}
    }

    #[overrides(height = 1)]
    mod group {
        mod only { override width: u32; }
    }

    #[overrides(widht = 1)]
    mod misspelt {
        override width: u32;
        @compute @workgroup_size(width) fn main() {}
    }
}

const WORDS: &[u32] = shader_macro::wgsl!(source = "@fragment fn main() {}", derive(Hash), entry = mian);
const SPLIT: &[u32] = shader_macro::wgsl!(source = "override a: u32; @fragment fn main() {}", overrides(a = 1 2), cfg(false));

fn main() {}
