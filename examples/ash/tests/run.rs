//! Runs the example on lavapipe.

#[test]
fn the_specialisation_constant_reaches_the_shader() {
    let output = test_support::tools::run_on_lavapipe(env!("CARGO_BIN_EXE_ash-example"), &[]);
    assert!(output.contains("the last is [970299, 1000000, 8]"), "{output}");
}
