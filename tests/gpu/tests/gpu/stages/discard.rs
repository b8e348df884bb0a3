//! `discard` demotes an invocation to a helper: it runs on for its neighbours' sake, and writes nothing.

use gpu_tests::{Draw, Route, Texture};
use wgpu::TextureFormat;

use super::{BOTH, float_target, full_screen, picture};
use crate::textures::scene::Scene;

#[test]
fn a_discarded_fragment_leaves_colour_and_depth_alone() {
    let program = full_screen(
        "fn drop_if(condition: bool) { if condition { discard; } }
        @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
            for (var n = 0; n < 2; n++) { drop_if(i32(at.x) == n * 2); }
            if at.x > 2 { return vec4(2); }
            return vec4(1);
        }",
    );
    for route in BOTH {
        let (target, depth) =
            (float_target(4, 1), Texture::new_2d(TextureFormat::Depth32Float, 4, 1));
        let pixels = picture(&program, route, &Draw { depth: Some(&depth), ..Draw::new(&target) });
        assert_eq!(pixels, [[0.; 4], [1.; 4], [0.; 4], [2.; 4]], "{route:?}");
        assert_eq!(depth.read::<f32>(0), [1., 0., 1., 0.], "{route:?}");
    }
}

/// wgpu's compiler ends the invocation, which leaves this undefined.
#[test]
fn a_discarded_neighbour_still_feeds_derivatives() {
    let program = full_screen(
        "var<private> scale = 1.0;
        @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
            if at.x < 1 { discard; }
            var total = 0.0;
            scale = 2;
            for (var n = 0; n < 3; n++) { total += at.x * scale; }
            return vec4(dpdxFine(total));
        }",
    );
    let pixels = picture(&program, Route::Substituted, &Draw::new(&float_target(2, 2)));
    assert_eq!(pixels, [[0.; 4], [6.; 4], [0.; 4], [6.; 4]]);
}

#[test]
fn writes_count_before_a_discard_and_not_after() {
    for route in BOTH {
        let texture = Texture::new_2d(TextureFormat::R32Uint, 2, 1);
        let scene =
            Scene::new().storage_texture("t", "texture_storage_2d<r32uint, write>", &texture);
        let scene = scene.with(Draw::FULL_SCREEN).with(
            "struct Log { before: array<u32, 2>, after: array<u32, 2>, count: atomic<u32>, last: atomic<u32> }
            @group(0) @binding(0) var<storage, read_write> log: Log;
            fn record(x: u32) {
                log.after[x] = 2;
                atomicAdd(&log.count, 10 + x);
                atomicMax(&log.last, 7 - x);
                textureStore(t, vec2(x, 0), vec4(3));
            }
            @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
                let x = u32(at.x);
                log.before[x] = 1;
                if x == 0 { discard; }
                record(x);
                return vec4f();
            }",
        );
        let buffers =
            scene.program.storage(0, 0, &[0u32; 6]).draw(route, &Draw::new(&float_target(2, 1)));
        assert_eq!(buffers.unwrap().get::<u32>(0, 0), [1, 1, 0, 2, 11, 6], "{route:?}");
        assert_eq!(texture.read::<u32>(0), [0, 3], "{route:?}");
    }
}
