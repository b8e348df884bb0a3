//! Writes a checked module as WGSL text.

use crate::module::Module;
use crate::options::Options;
use crate::source::Diagnostics;

/// A module as one WGSL text.
#[derive(Clone, Debug)]
pub struct Wgsl {
    /// The linked text. Entry points and overrides keep their names.
    pub text: String,
    /// Where wgpu's own compiler, naga, must start to read. Before it stand only the directives
    /// that browsers need and naga does not know, such as `enable subgroups;`.
    pub naga_start: usize,
    /// An error for each construct that keeps naga from compiling the text.
    pub naga_errors: Diagnostics,
    /// The old and new name of each module-scope declaration that renaming changed.
    pub renamed: Vec<(String, String)>,
}

impl Module {
    /// The module as WGSL, with the overrides that `options` gives a value turned into constants.
    /// It is an error if WGSL text cannot say what the SPIR-V for the same options does.
    pub fn wgsl(&self, _options: &Options) -> Result<Wgsl, Diagnostics> {
        todo!("printing")
    }
}
