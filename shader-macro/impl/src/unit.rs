//! Shaders that share their types: those of one group, or those at the top of a call.

use crate::config::Config;
use crate::host::HostTypes;
use crate::input::{Header, Items};
use crate::report::Report;
use crate::shader::{Context, Shader, add_includes};

pub struct Unit {
    /// `None` at the top of a call, where what is shared goes in a hidden module.
    pub group: Option<Header>,
    pub shaders: Vec<Shader>,
    pub types: HostTypes,
}

/// A generated module. A number is a position in [`Unit::shaders`].
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// The module for what several shaders share.
    Group,
    Shader(usize),
    /// The module of any entry point of that shader.
    #[cfg_attr(not(feature = "wgpu"), expect(dead_code, reason = "only the wgpu bindings use it"))]
    EntryPoint(usize),
}

impl Unit {
    pub fn new(
        group: Option<Header>,
        items: Items,
        context: &mut Context,
        report: &mut Report,
    ) -> Self {
        let mut config = Config { is_glsl: context.is_glsl, ..Config::default() };
        add_includes(&mut config, &items.includes, &mut context.paths, report);
        let settings = group.as_ref().map_or(&[][..], |group| &group.settings);
        config.apply(settings, true, &mut context.paths, report);
        let override_names = std::mem::take(&mut config.override_names);
        let count_names = std::mem::take(&mut config.count_names);
        let mut shaders = Vec::new();
        for item in items.shaders {
            shaders.push(Shader::new(item, config.clone(), context, report));
        }
        for name in override_names {
            let has_it = |shader: &Shader| {
                shader.config.options.overrides.iter().any(|(key, _)| *key == name.text)
            };
            if !shaders.iter().any(has_it) {
                report.error(
                    name.error(format!("no shader of this group has an override `{}`", name.text)),
                );
            }
        }
        for name in count_names {
            let mut counts =
                shaders.iter().flat_map(|shader| &shader.config.options.binding_counts);
            if !counts.any(|(key, _)| *key == name.text) {
                let what = format!("a `binding_array` without a length named `{}`", name.text);
                report.error(name.error(format!("no shader of this group has {what}")));
            }
        }
        let types = HostTypes::new(&shaders, group.as_ref(), report);
        Self { group, shaders, types }
    }

    /// The options on the group, which hold for each of its shaders.
    #[cfg(feature = "wgpu")]
    pub fn settings(&self) -> &[crate::input::Setting] {
        self.group.as_ref().map_or(&[], |group| &group.settings)
    }

    /// What code in `from` writes before the name of an item of `to`, which is the group or a
    /// shader.
    pub fn path(&self, from: Place, to: Place) -> String {
        let (mut ups, inside) = match from {
            Place::Group => (0, Place::Group),
            Place::Shader(shader) => (0, Place::Shader(shader)),
            Place::EntryPoint(shader) => (1, Place::Shader(shader)),
        };
        if inside == to {
            return "super::".repeat(ups);
        }
        ups += self.depth(inside) - usize::from(self.group.is_some());
        let up = if ups == 0 { "self::".to_owned() } else { "super::".repeat(ups) };
        match to {
            Place::Group if self.group.is_some() => up,
            Place::Group => format!("{up}{}::", self.hidden_group_name()),
            Place::Shader(shader) | Place::EntryPoint(shader) => {
                format!("{up}{}::", self.shaders[shader].header.name)
            }
        }
    }

    /// How many modules lie between the macro call and the code of a place.
    pub fn depth(&self, place: Place) -> usize {
        match place {
            Place::Group => 1,
            Place::Shader(shader) => {
                usize::from(self.group.is_some()) + 1 + usize::from(self.shields_items(shader))
            }
            Place::EntryPoint(shader) => self.depth(Place::Shader(shader)) + 1,
        }
    }

    /// Whether a shader's other items go in a private module, out of the reach of its constants.
    ///
    /// A constant named `f` or `device` would turn a parameter of that name into a pattern, even in
    /// rustc's own derives.
    pub fn shields_items(&self, shader: usize) -> bool {
        self.types.scopes[shader].has_lowercase_constant
    }

    pub fn hidden_group_name(&self) -> String {
        format!("__shared_{}", self.shaders[0].header.name.to_string().trim_start_matches("r#"))
    }
}
