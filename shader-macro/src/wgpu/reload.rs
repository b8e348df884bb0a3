//! Gives a stage the code of a shader that was compiled again while the program runs.

use super::error::Error;
use super::render::FragmentStage;
use super::stage::{Source, Stage, Text};
use shader_core::reload::Reloaded;
use shader_core::{Diagnostics, Options};

impl<E> Stage<E> {
    /// The same stage with the new code. It is an error if the generated bindings do not fit that.
    pub fn reloaded(mut self, new: &Reloaded) -> Result<Self, Error> {
        self.source.reload(&new.module)?;
        Ok(self)
    }
}

impl<E> FragmentStage<E> {
    /// The same stage with the new code. It is an error if the generated bindings do not fit that.
    pub fn reloaded(mut self, new: &Reloaded) -> Result<Self, Error> {
        self.stage.source.reload(&new.module)?;
        Ok(self)
    }
}

impl Source {
    /// Anyone can change the fields of a `Reloaded`, so this trusts only the checked module and compiles it itself.
    fn reload(&mut self, module: &shader_core::Module) -> Result<(), Error> {
        let name = self.info.name;
        let refused = |errors: Diagnostics| Error::Mismatch(errors.to_string());
        // Its internal extensions, such as combined samplers, are not part of the interface.
        if module.source().is_translated() {
            return Err(Error::Mismatch(format!("`{name}` can be reloaded only from WGSL")));
        }
        let options = (self.info.options)();
        let reflection = module.reflect(&options).map_err(refused)?;
        let entry_point =
            reflection.entry_points.iter().find(|entry| entry.declaration.name == name);
        let changed = || {
            Error::Mismatch(format!(
                "the interface of `{name}`'s shader has changed: build the program again"
            ))
        };
        let entry_point = entry_point
            .filter(|_| reflection.fingerprint() == self.info.interface)
            .ok_or_else(changed)?;

        let used: Vec<_> =
            entry_point.overrides.iter().map(|&index| &reflection.overrides[index]).collect();
        // An entry point that used no override was given no values.
        if self.overrides.is_empty() && used.iter().any(|item| item.default.is_none()) {
            return Err(changed());
        }
        self.used_overrides = used.iter().map(|item| item.id).collect();

        let describe = |errors: &Diagnostics| {
            errors.iter().next().map(|error| errors.render_short(error).into())
        };
        self.wgsl = match module.wgsl(&options) {
            Ok(wgsl) => {
                let native_len = wgsl.text.len() - wgsl.naga_start;
                Text { native_len, obstacle: describe(&wgsl.naga_errors), text: wgsl.text.into() }
            }
            Err(errors) => Text { text: "".into(), native_len: 0, obstacle: describe(&errors) },
        };
        let alone = Options { entry_points: vec![name.to_owned()], ..options };
        self.spirv = module.compile(&alone).map_err(refused)?.spirv().to_vec().into();
        Ok(())
    }
}
