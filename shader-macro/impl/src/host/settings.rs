//! Applies the options that name structs: `derive`, `reuse` and `format`.

use super::{HostTypes, VertexFormat};
use crate::input::{Argument, Header, Phrase, Setting};
use crate::report::{Report, Result};
use crate::shader::Shader;
use std::collections::HashSet;
use std::ops::Range;

/// Every generated struct has these already.
const DERIVED: &[&str] = &["Debug", "Clone", "Copy", "PartialEq", "Default"];

pub fn apply(
    types: &mut HostTypes,
    shaders: &[Shader],
    group: Option<&Header>,
    report: &mut Report,
) {
    let mut target = Target { types, shaders, range: 0..shaders.len() };
    if let Some(group) = group {
        target.apply(&group.settings, report);
    }
    for (index, shader) in shaders.iter().enumerate() {
        target.range = index..index + 1;
        target.apply(&shader.header.settings, report);
    }
}

/// The shaders that an option is on.
struct Target<'a> {
    types: &'a mut HostTypes,
    shaders: &'a [Shader],
    range: Range<usize>,
}

impl Target<'_> {
    fn apply(&mut self, settings: &[Setting], report: &mut Report) {
        // A name may be missing only because of an error in the shader, which has been reported.
        let is_whole =
            self.shaders[self.range.clone()].iter().all(|shader| shader.compiled.is_some());
        for setting in settings {
            for argument in &setting.arguments {
                let result = match setting.name.as_str() {
                    "derive" => self.derive(argument),
                    "reuse" => self.reuse(argument),
                    "format" => self.format(argument),
                    _ => break,
                };
                if is_whole {
                    report.check(result);
                }
            }
        }
    }

    /// `derive(Trait)` for every struct, or `derive(Struct = Trait)` for one.
    fn derive(&mut self, argument: &Argument) -> Result<()> {
        let (ids, derive) = match &argument.value {
            Some(derive) => (self.named(&argument.key, &argument.key.text)?, derive),
            None => (self.all(), &argument.key),
        };
        let last_segment =
            |path: &Phrase| path.text.rsplit(':').next().unwrap_or_default().to_owned();
        for id in ids {
            let derives = &mut self.types.structs[id].derives;
            if !DERIVED.contains(&last_segment(derive).as_str())
                && derives.iter().all(|known| known.text != derive.text)
            {
                derives.push(derive.clone());
            }
        }
        Ok(())
    }

    /// `reuse(Struct = path::to::Type)`.
    fn reuse(&mut self, argument: &Argument) -> Result<()> {
        let path = argument.required_value()?;
        for id in self.named(&argument.key, &argument.key.text)? {
            let earlier = self.types.structs[id].reused.replace(path.clone());
            if let Some(earlier) = earlier.filter(|earlier| earlier.text != path.text) {
                return Err(
                    path.error(format!("`{}` is already `{}`", argument.key.text, earlier.text))
                );
            }
        }
        Ok(())
    }

    /// `format(Struct.member = Format)`.
    fn format(&mut self, argument: &Argument) -> Result<()> {
        let (key, value) = (&argument.key, argument.required_value()?);
        let (owner, name) = key
            .text
            .split_once('.')
            .ok_or_else(|| key.error("expected `Struct.member = Format`".to_owned()))?;
        let mut entry_points = self.shaders[self.range.clone()]
            .iter()
            .flat_map(|shader| &shader.reflection.entry_points);
        // The parameter of an entry point has no struct of ours, and is left to the wgpu bindings.
        if cfg!(feature = "wgpu")
            && entry_points.any(|entry_point| entry_point.declaration.name == owner)
        {
            return Ok(());
        }
        for id in self.named(key, owner)? {
            let host = &mut self.types.structs[id];
            let members = &host.reflected(self.shaders).members;
            if !host.is_packed {
                let message = format!(
                    "`{owner}` has WGSL's layout, so its members cannot have a vertex format"
                );
                return Err(key.error(message).with_help(
                    "use a struct that is a vertex input and is in no buffer or other struct",
                ));
            }
            let known: Vec<&str> =
                host.fields.iter().map(|field| &*members[field.member].declaration.name).collect();
            let Some(index) = known.iter().position(|known| *known == name) else {
                return Err(key
                    .error(format!("`{owner}` has no attribute `{name}`"))
                    .with_nearest(name, &known));
            };
            let field = &mut host.fields[index];
            let format = VertexFormat::parse(value, &members[field.member].ty)?;
            if let Some(earlier) =
                field.format.replace(format).filter(|earlier| earlier.name != value.text)
            {
                return Err(value
                    .error(format!("`{}` already has the format `{}`", key.text, earlier.name)));
            }
        }
        Ok(())
    }

    fn all(&self) -> Vec<usize> {
        let mut ids = Vec::new();
        for scope in &self.types.scopes[self.range.clone()] {
            ids.extend(scope.struct_ids.iter().flatten());
        }
        ids
    }

    fn named(&self, phrase: &Phrase, name: &str) -> Result<Vec<usize>> {
        let name_of =
            |&id: &usize| &*self.types.structs[id].reflected(self.shaders).declaration.name;
        let found: Vec<usize> = self.all().into_iter().filter(|id| name_of(id) == name).collect();
        if found.is_empty() {
            let mut known: Vec<&str> = self.all().iter().map(name_of).collect();
            let mut seen = HashSet::new();
            known.retain(|&name| seen.insert(name.to_owned()));
            return Err(phrase
                .error(format!("there is no generated struct `{name}`"))
                .with_nearest(name, &known));
        }
        Ok(found)
    }
}
