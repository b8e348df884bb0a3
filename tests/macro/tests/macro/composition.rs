//! Shaders of several files, and the types that shaders share. Most assertions here are that the
//! test compiles.

use shader_macro::{FixedSize, to_bytes, wgsl};

wgsl! {
    pub mod gpu {
        include "shaders/lib/common.wgsl";
        mod step = "shaders/step.wgsl";
        mod draw {
            const scale = 2.0;
            struct Local { size: f32 }
            @vertex fn main() -> @builtin(position) vec4f { return vec4(frame.gravity, scale); }
        }
    }
}

#[test]
fn an_included_struct_is_one_type() {
    let frame: gpu::draw::Frame = gpu::step::Frame { gravity: [0.0; 3], dt: 1.0 };
    let twin: gpu::draw::ParticlePadded = gpu::Particle::default().into();
    assert_eq!(
        (to_bytes::<gpu::Frame>(&frame).len(), size_of::<gpu::ParticlePadded>()),
        (16, size_of_val(&twin))
    );
    assert_eq!(to_bytes(&gpu::step::Local { count: 0 }), to_bytes(&gpu::draw::Local { size: 0.0 }));
    assert_eq!(crate::compiled(gpu::step::WGSL), gpu::step::SPIRV);
}

wgsl! {
    mod first { include "shaders/lib/common.wgsl"; }
    #[include("../macro/shaders/lib/common.wgsl")]
    mod second = "shaders/step.wgsl";
}

#[test]
fn shaders_at_the_top_of_a_call_share_a_file_however_it_is_reached() {
    let frame: first::Frame = second::Frame::default();
    assert_eq!(frame.dt, 0.0);
}

wgsl! {
    #[packages(extra = "shaders/extra")]
    #[flags(SHADOWS = false)]
    mod lighting {
        mod plain = "shaders/wesl/main.wesl";
        #[flags(SHADOWS)]
        mod shadowed = "shaders/wesl/main.wesl";
        #[flags(SHADOWS = cfg!(feature = "shadows"))]
        mod configured = "shaders/wesl/main.wesl";
        #[package_root = "shaders/wesl"]
        mod inline {
            import package::util::light::Light;
            @group(0) @binding(0) var<uniform> light: Light;
        }
    }
}

#[test]
fn variants_share_the_types_that_their_flags_leave_alone() {
    use lighting::{configured, inline, plain, shadowed};
    let lights = [
        lighting::Light::default(),
        plain::Light::default(),
        shadowed::Light::default(),
        inline::Light::default(),
    ];
    let outputs = [plain::Output { total: 1.0 }, shadowed::Output { total: 2.0 }];
    assert_eq!((to_bytes(&lights).len(), to_bytes(&outputs).len()), (64, 8));
    assert_eq!([plain::Material::LAYOUT.size(), shadowed::Material::LAYOUT.size()], [16, 32]);
    assert_eq!(
        configured::Material::LAYOUT.size(),
        if cfg!(feature = "shadows") { 32 } else { 16 }
    );
    assert_eq!(plain::main::WORKGROUP_SIZE, [7, 1, 1]);
    assert_eq!(crate::compiled(shadowed::WGSL), shadowed::SPIRV);
}

use gpu::Particle;

wgsl! {
    #[reuse(Frame = self::gpu::Frame, Particle = Particle)]
    mod elsewhere {
        include "shaders/lib/common.wgsl";
        struct World { frame: Frame, pair: array<Particle, 2> }
    }
}

#[test]
fn another_call_can_reuse_a_type() {
    let particle = gpu::Particle { at: [1.0; 3], velocity: [2.0; 3] };
    let world =
        elsewhere::World { frame: gpu::Frame { gravity: [3.0; 3], dt: 4.0 }, pair: [particle; 2] };
    assert_eq!(to_bytes(&world), [to_bytes(&world.frame), to_bytes(&world.pair)].concat());
    assert_eq!(
        shader_macro::bytemuck::bytes_of(&elsewhere::WorldPadded::from(world)),
        to_bytes(&world)
    );
}

#[test]
fn a_groups_override_goes_to_the_shaders_that_have_it() {
    wgsl! {
        #[overrides(width = 4)]
        mod sized {
            mod inherits { override width: u32; @compute @workgroup_size(width) fn main() {} }
            #[overrides(width = 8)]
            mod replaces { override width: u32; @compute @workgroup_size(width) fn main() {} }
            mod lacks { @compute @workgroup_size(1) fn main() {} }
        }
    }
    let sizes = [
        sized::inherits::main::WORKGROUP_SIZE,
        sized::replaces::main::WORKGROUP_SIZE,
        sized::lacks::main::WORKGROUP_SIZE,
    ];
    assert_eq!(sizes.map(|[x, _, _]| x), [4, 8, 1]);
}
