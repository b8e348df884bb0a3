//! Hot reload: compiles a shader again when one of its files changes, and says whether the bindings
//! that were generated for it still fit.
//!
//! ```no_run
//! # use shader_core::reload::Reloader;
//! # let (link, options, interface) = Default::default();
//! let mut reloader = Reloader::new("shaders/draw.wesl", link, options, interface);
//! // Once a frame:
//! match reloader.poll() {
//!     Some(Ok(new)) if new.interface_matches => { /* make pipelines from `new.shader` */ }
//!     Some(Ok(_)) => eprintln!("the interface has changed; build the program again"),
//!     Some(Err(errors)) => eprintln!("{errors}"),
//!     None => {}
//! }
//! ```

use crate::files::Files;
use crate::link::{LinkOptions, Loader, link};
use crate::module::{Module, Shader, check_source};
use crate::options::Options;
use crate::print::Wgsl;
use crate::reflect::Reflection;
use crate::source::{Diagnostic, Diagnostics, Source, SourceFile, Span};
use std::path::PathBuf;

/// Watches the files of one shader.
#[derive(Debug)]
pub struct Reloader {
    path: PathBuf,
    link: LinkOptions,
    options: Options,
    interface: u64,
    files: Files,
}

/// A shader as its files now have it.
#[derive(Clone, Debug)]
pub struct Reloaded {
    /// The checked module, for its warnings or for other outputs.
    pub module: Module,
    /// The SPIR-V.
    pub shader: Shader,
    /// The linked text, or why there is none.
    pub wgsl: Result<Wgsl, Diagnostics>,
    /// The new interface.
    pub reflection: Reflection,
    /// Whether the interface is the one that the program was built for. If it is not, the program's
    /// buffers, bind groups and vertex layouts do not fit this shader.
    pub interface_matches: bool,
}

impl Reloader {
    /// Starts to watch the shader at `path` and all that it imports. `interface` is the
    /// [`fingerprint`](Reflection::fingerprint) to compare with: the macro's `INTERFACE`.
    pub fn new(
        path: impl Into<PathBuf>,
        link: LinkOptions,
        options: Options,
        interface: u64,
    ) -> Reloader {
        let mut reloader =
            Reloader { path: path.into(), link, options, interface, files: Files::default() };
        // This only learns which files to watch. An error will show again when one of them changes.
        _ = reloader.source();
        reloader
    }

    /// Compiles if a file has changed since the last time. Otherwise it costs one `stat` per path.
    pub fn poll(&mut self) -> Option<Result<Reloaded, Diagnostics>> {
        self.files.changed().then(|| self.reload())
    }

    /// Compiles now.
    pub fn reload(&mut self) -> Result<Reloaded, Diagnostics> {
        let module = check_source(self.source()?, &self.options)?;
        let reflection = module.reflect(&self.options)?;
        Ok(Reloaded {
            shader: module.compile(&self.options)?,
            wgsl: module.wgsl(&self.options),
            interface_matches: reflection.fingerprint() == self.interface,
            reflection,
            module,
        })
    }

    fn source(&mut self) -> Result<Source, Diagnostics> {
        self.files = Files::default();
        let root = self.files.load(&self.path).map_err(|error| {
            let name = self.path.to_string_lossy();
            let error =
                Diagnostic::error(Span::default(), format!("cannot read `{name}`: {error}"));
            Diagnostics::in_files(vec![SourceFile::new(&name, "")], vec![error])
        })?;
        link(root, &self.path, &self.link, &mut self.files)
    }
}
