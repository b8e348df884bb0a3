//! Reads the options that say what WGSL cannot, and checks each name in them.
//!
//! An option on a group holds for whichever of its shaders have that name.

use super::EntryId;
use super::variables::Variables;
use crate::host::VertexFormat;
use crate::input::{Argument, Phrase, Setting};
use crate::report::{Error, Report, Result};
use crate::unit::Unit;
use shader_core::reflect::{BindingCount, Io, Resource, SampleKind, Scalar, Stage};
use std::ops::Range;

/// The options that are not about one resource. Those are kept in [`Variables`].
#[derive(Default)]
pub struct Settings {
    /// The parameters of vertex entry points that advance once per instance.
    pub instanced: Vec<(EntryId, usize)>,
    /// The formats of parameters that are not structs.
    pub formats: Vec<(EntryId, usize, VertexFormat)>,
    /// The entry points of each `own_groups` option.
    pub own_groups: Vec<Vec<EntryId>>,
    /// The shaders that need not run from WGSL text.
    pub passthrough_only: Vec<usize>,
}

struct Reader<'a> {
    unit: &'a Unit,
    /// The shaders that the option is on.
    shaders: Range<usize>,
    variables: &'a mut Variables,
    settings: Settings,
}

impl Settings {
    pub fn read(unit: &Unit, variables: &mut Variables, report: &mut Report) -> Self {
        let mut reader =
            Reader { unit, shaders: 0..unit.shaders.len(), variables, settings: Self::default() };
        reader.read(unit.settings(), report);
        for (index, shader) in unit.shaders.iter().enumerate() {
            reader.shaders = index..index + 1;
            reader.read(&shader.header.settings, report);
        }
        reader.settings
    }
}

/// The candidates that have the name in `phrase`. There must be at least one.
fn named<T>(phrase: &Phrase, what: &str, candidates: Vec<(String, T)>) -> Result<Vec<T>> {
    if candidates.iter().all(|(name, _)| *name != phrase.text) {
        let mut known: Vec<&str> = candidates.iter().map(|(name, _)| name.as_str()).collect();
        known.sort_unstable();
        known.dedup();
        return Err(phrase.unknown(what, &known));
    }
    Ok(candidates
        .into_iter()
        .filter(|(name, _)| *name == phrase.text)
        .map(|(_, item)| item)
        .collect())
}

impl Reader<'_> {
    fn read(&mut self, settings: &[Setting], report: &mut Report) {
        // A name may be missing only because of an error in the shader, which has been reported.
        let is_whole =
            self.unit.shaders[self.shaders.clone()].iter().all(|shader| shader.compiled.is_some());
        for setting in settings {
            let read: fn(&mut Self, &Argument) -> Result<()> = match setting.name.as_str() {
                "instance" => Self::instance,
                "format" => Self::format,
                "dynamic_offset" => Self::dynamic_offset,
                "filterable" => |reader, argument| reader.filter(argument, true),
                "unfilterable" => |reader, argument| reader.filter(argument, false),
                "own_groups" => {
                    self.settings.own_groups.push(Vec::new());
                    Self::own_groups
                }
                "passthrough_only" if report.check(setting.switch()) == Some(true) => {
                    self.settings.passthrough_only.extend(self.shaders.clone());
                    continue;
                }
                _ => continue,
            };
            if setting.arguments.is_empty() {
                let message = format!("`{0}` needs a list of names: `{0}(...)`", setting.name);
                report.error(Error::new(setting.span, message));
            }
            for argument in &setting.arguments {
                let result = read(self, argument);
                if is_whole {
                    report.check(result);
                }
            }
        }
    }

    fn entry_points(&self) -> Vec<EntryId> {
        self.shaders.clone().flat_map(|shader| EntryId::all_of(self.unit, shader)).collect()
    }

    /// Each vertex input with a `@location`, as its entry point and its position among the inputs.
    fn attributes(&self) -> Vec<(EntryId, usize)> {
        let mut attributes = Vec::new();
        for id in
            self.entry_points().into_iter().filter(|id| id.get(self.unit).stage == Stage::Vertex)
        {
            let inputs = id.get(self.unit).inputs.iter().enumerate();
            attributes.extend(
                inputs
                    .filter(|(_, input)| matches!(input.io, Io::Location { .. }))
                    .map(|(at, _)| (id, at)),
            );
        }
        attributes
    }

    fn parameter_name(&self, id: EntryId, parameter: usize) -> String {
        let entry_point = id.get(self.unit);
        format!("{}.{}", entry_point.declaration.name, entry_point.parameters[parameter])
    }

    /// `instance(Struct)` or `instance(entry_point.parameter)`.
    fn instance(&mut self, argument: &Argument) -> Result<()> {
        let mut candidates = Vec::new();
        for (id, at) in self.attributes() {
            let input = &id.get(self.unit).inputs[at];
            candidates.push((self.parameter_name(id, input.parameter), (id, input.parameter)));
            if let Some(parent) = input.parent {
                let name =
                    &self.unit.shaders[id.shader].reflection.structs[parent].declaration.name;
                candidates.push((name.clone(), (id, input.parameter)));
            }
        }
        self.settings.instanced.extend(named(argument.alone()?, "vertex input", candidates)?);
        Ok(())
    }

    /// `format(entry_point.parameter = Format)`. The members of structs are left to `host`.
    fn format(&mut self, argument: &Argument) -> Result<()> {
        let owner = argument.key.text.split_once('.').map(|(owner, _)| owner);
        let is_entry_point = self
            .entry_points()
            .iter()
            .any(|id| Some(&*id.get(self.unit).declaration.name) == owner);
        let (true, Some(value)) = (is_entry_point, &argument.value) else { return Ok(()) };
        let mut candidates = Vec::new();
        for (id, at) in self.attributes() {
            let input = &id.get(self.unit).inputs[at];
            if input.parent.is_none() {
                candidates.push((self.parameter_name(id, input.parameter), (id, input)));
            }
        }
        for (id, input) in named(&argument.key, "`@location` parameter", candidates)? {
            let format = VertexFormat::parse(value, &input.ty)?;
            if format.size % 4 != 0 {
                let message = format!(
                    "a buffer of `{}` alone has a stride of {}, not a multiple of 4",
                    format.name, format.size
                );
                return Err(value.error(message).with_help("move the input into a struct"));
            }
            self.settings.formats.push((id, input.parameter, format));
        }
        Ok(())
    }

    fn own_groups(&mut self, argument: &Argument) -> Result<()> {
        let name = |id: EntryId| (id.get(self.unit).declaration.name.clone(), id);
        let found = named(
            argument.alone()?,
            "entry point",
            self.entry_points().into_iter().map(name).collect(),
        )?;
        self.settings.own_groups.last_mut().expect("the option has a list").extend(found);
        Ok(())
    }

    /// The variables with this name among those that `suits` accepts.
    fn variables(
        &self,
        phrase: &Phrase,
        what: &str,
        suits: fn(&Resource, BindingCount) -> bool,
    ) -> Result<Vec<usize>> {
        let mut candidates = Vec::new();
        for shader in self.shaders.clone() {
            for (binding, &id) in self.unit.shaders[shader]
                .reflection
                .bindings
                .iter()
                .zip(&self.variables.ids[shader])
            {
                if suits(&binding.resource, binding.count) {
                    candidates.push((binding.declaration.name.clone(), id));
                }
            }
        }
        named(phrase, what, candidates)
    }

    fn dynamic_offset(&mut self, argument: &Argument) -> Result<()> {
        let suits: fn(&Resource, _) -> _ = |resource, count| {
            count == BindingCount::Single
                && matches!(resource, Resource::Uniform(_) | Resource::Storage { .. })
        };
        for id in self.variables(argument.alone()?, "uniform or storage buffer", suits)? {
            self.variables.all[id].is_dynamic = true;
        }
        Ok(())
    }

    fn filter(&mut self, argument: &Argument, filters: bool) -> Result<()> {
        let phrase = argument.alone()?;
        let suits: fn(&Resource, _) -> _ = |resource, _| {
            matches!(
                resource,
                Resource::Sampler { comparison: false }
                    | Resource::Texture {
                        sample: SampleKind::Color(Scalar::F32),
                        multisampled: false,
                        ..
                    }
            )
        };
        for id in self.variables(phrase, "`sampler` or sampled `f32` texture", suits)? {
            if let Some((earlier, _)) =
                self.variables.all[id].chosen_filtering.replace((filters, phrase.clone()))
                && earlier != filters
            {
                return Err(phrase.error(format!(
                    "`{}` cannot be both filterable and unfilterable",
                    phrase.text
                )));
            }
        }
        Ok(())
    }
}
