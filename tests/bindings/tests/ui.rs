//! Each mismatch between a host program and its shader is a compile error. `TRYBUILD=overwrite` updates the messages.

#[test]
fn mismatches_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
