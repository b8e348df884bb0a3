//! Runs each example on lavapipe, and looks at what it printed or drew.

use test_support::tools::run_on_lavapipe;

#[test]
fn compute_takes_the_passthrough_route() {
    let output = run_on_lavapipe(env!("CARGO_BIN_EXE_compute"), &[]);
    assert!(output.contains("route: Passthrough, workgroup size: [128, 1, 1]"), "{output}");
    assert!(output.contains("all 1000 bodies"), "{output}");
}

#[test]
fn prefix_sum_reaches_the_total() {
    let output = run_on_lavapipe(env!("CARGO_BIN_EXE_prefix_sum"), &[]);
    assert!(output.contains("the total is 3000003"), "{output}");
}

/// The pixels that an example draws.
fn picture(program: &str, name: &str) -> Vec<[u8; 4]> {
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    run_on_lavapipe(program, &[&path]);
    let mut png =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![[0; 4]; 512 * 512];
    png.next_frame(pixels.as_flattened_mut()).unwrap();
    pixels
}

fn percent(pixels: &[[u8; 4]], is_counted: fn([u16; 4]) -> bool) -> usize {
    100 * pixels.iter().filter(|pixel| is_counted(pixel.map(u16::from))).count() / pixels.len()
}

#[test]
fn particles_have_a_warm_core_and_blue_arms() {
    let pixels = picture(env!("CARGO_BIN_EXE_particles"), "particles");
    assert!((1..20).contains(&percent(&pixels, |[red, _, blue, _]| red > blue + 20)));
    assert!((5..40).contains(&percent(&pixels, |[red, _, blue, _]| blue > red + 40)));
}

#[test]
fn each_ring_of_the_mesh_has_its_own_tint() {
    let pixels = picture(env!("CARGO_BIN_EXE_mesh"), "mesh");
    assert!((2..15).contains(&percent(&pixels, |[red, green, _, _]| 2 * red > 3 * green + 10)));
    assert!((2..15).contains(&percent(&pixels, |[_, green, blue, _]| 2 * green > 3 * blue + 10)));
    assert!((2..15).contains(&percent(&pixels, |[red, _, blue, _]| blue > red + 40)));
}
