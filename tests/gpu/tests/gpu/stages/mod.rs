//! What lies between invocations and between stages: inputs and outputs, derivatives, `discard`,
//! subgroups and barriers. Expected values come from the specification.

mod compute;
mod discard;
mod fragment;
mod subgroups;
pub mod vertex;

use gpu_tests::{Draw, Program, Route, Texture};
use wgpu::TextureFormat;

/// Our compiler, and wgpu's for comparison.
pub const BOTH: [Route; 2] = [Route::Substituted, Route::Wgpu];

/// A program whose vertex shader covers the target.
pub fn full_screen(fragment: &str) -> Program {
    Program::new(format!("{fragment}\n{}", Draw::FULL_SCREEN))
}

pub fn float_target(width: u32, height: u32) -> Texture {
    Texture::new_2d(TextureFormat::Rgba32Float, width, height)
}

/// Draws, and returns the pixels of the first target by rows from the top.
#[track_caller]
pub fn picture(program: &Program, route: Route, draw: &Draw) -> Vec<[f32; 4]> {
    if let Err(error) = program.draw(route, draw) {
        panic!("{route:?}: {error}");
    }
    draw.targets[0].read(0)
}

/// Checks the picture by both routes against a function of the pixel's column and row.
#[track_caller]
pub fn assert_picture(program: &Program, draw: &Draw, expected: impl Fn(f32, f32) -> [f32; 4]) {
    let width = draw.targets[0].0.width() as usize;
    for route in BOTH {
        for (index, pixel) in picture(program, route, draw).into_iter().enumerate() {
            let (x, y) = (index % width, index / width);
            assert_close(&pixel, &expected(x as f32, y as f32), &format!("{route:?} at {x}, {y}"));
        }
    }
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f32], context: &str) {
    let is_close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() < 2e-3);
    assert!(
        is_close && actual.len() == expected.len(),
        "{context}: {actual:?} is not {expected:?}"
    );
}
