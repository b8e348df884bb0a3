//! Each transform gives what the plain shader gives when it is fed the plain way.

mod bindings;
pub mod combined;
mod host_data;
mod pulling;

use gpu_tests::Program;

/// The program with transforms, written as on the command line.
#[track_caller]
fn transformed(program: &Program, transforms: &[&str]) -> Program {
    program.clone().configure(|options| {
        for text in transforms {
            options.transforms.parse(text).unwrap();
        }
    })
}
