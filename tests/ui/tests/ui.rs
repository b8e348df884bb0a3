//! Compares what rustc prints for each file in `cases/` with the `.stderr` beside it.
//!
//! After a deliberate change, run with `TRYBUILD=overwrite` and read the difference.

#[test]
fn messages() {
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}
