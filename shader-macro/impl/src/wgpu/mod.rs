//! Writes the wgpu bindings: a struct for each bind group, and a table and constructors for each entry point.
//!
//! The logic is in `shader_macro::wgpu`. What is written here is only the types that make a mismatch a compile error,
//! and the constants that the logic reads.
//!
//! | Module | Duty |
//! |---|---|
//! | `settings` | What the options `instance`, `dynamic_offset` and so on name |
//! | `variables` | The unit's resources, each once, and the layout entry of each |
//! | `groups` | Which entry points share a bind group |
//! | `group_code`, `entry_code`, `vertex_code` | The Rust text |

mod entry_code;
mod group_code;
mod groups;
mod settings;
mod variables;
mod vertex_code;

use crate::emit::{Output, doc};
use crate::report::Report;
use crate::shader::Shader;
use crate::tokens::put;
use crate::unit::{Place, Unit};
use settings::Settings;
use variables::Variables;

/// How generated code names the run-time side.
const RT: &str = "__rt::wgpu";
/// How generated code names wgpu.
const WGPU: &str = "__rt::wgpu::raw";

/// An entry point: the position of its shader in the unit, and its own in that shader's reflection.
#[derive(Clone, Copy, PartialEq)]
struct EntryId {
    shader: usize,
    index: usize,
}

impl EntryId {
    fn get(self, unit: &Unit) -> &shader_core::reflect::EntryPoint {
        &unit.shaders[self.shader].reflection.entry_points[self.index]
    }

    fn all_of(unit: &Unit, shader: usize) -> impl Iterator<Item = Self> + use<> {
        (0..unit.shaders[shader].reflection.entry_points.len())
            .map(move |index| Self { shader, index })
    }
}

pub fn generate(unit: &Unit, output: &mut Output, report: &mut Report) {
    let mut variables = Variables::new(unit);
    let settings = Settings::read(unit, &mut variables, report);
    variables.infer_filtering(unit, report);
    let groups = groups::plan(unit, &variables, &settings);
    group_code::generate(unit, &variables, &groups, output);

    let mut of_group = String::new();
    for (index, shader) in unit.shaders.iter().enumerate() {
        if !settings.passthrough_only.contains(&index) {
            warn_about_wgsl_route(shader, report);
        }
        let mut tables = String::new();
        for id in EntryId::all_of(unit, index) {
            let groups: Vec<_> = groups.iter().filter(|group| group.users.contains(&id)).collect();
            let code = &mut output.shaders[index].entry_points[id.index].text;
            if entry_code::generate(unit, id, &groups, &settings, code) {
                put!(
                    tables,
                    "&self::{}::INFO,",
                    unit.types.scopes[index].entry_point_names[id.index]
                );
            }
        }
        let value = format!("{RT}::Requirements::of(&[{tables}])");
        let name = requirements(output, Place::Shader(index), "this shader's entry points", &value);
        put!(of_group, ".and({}{name}())", unit.path(Place::Group, Place::Shader(index)));
    }
    if unit.group.is_some() {
        let value = format!("{RT}::Requirements::of(&[]){of_group}");
        requirements(output, Place::Group, "these shaders", &value);
    }
}

/// Declares a `requirements` function, and returns its name.
fn requirements(output: &mut Output, place: Place, subject: &str, value: &str) -> String {
    let module = output.module(place);
    let name = module.names.claim("requirements");
    let summary = doc(&format!("The features and limits that a device needs for {subject}."));
    put!(module.text, "{summary} pub fn {name}() -> {RT}::Requirements {{ {value} }}");
    name
}

/// What keeps wgpu from reading the shader's WGSL text, with the place of each construct.
fn wgsl_obstacles(shader: &Shader) -> impl Iterator<Item = String> {
    let diagnostics = shader.compiled.iter().map(|compiled| match &compiled.wgsl {
        Ok(wgsl) => &wgsl.naga_errors,
        Err(errors) => errors,
    });
    diagnostics.flat_map(|all| {
        all.iter().map(|error| format!("{}: {}", all.location(&error.primary), error.message))
    })
}

fn warn_about_wgsl_route(shader: &Shader, report: &mut Report) {
    let obstacles: Vec<String> = wgsl_obstacles(shader).collect();
    if !obstacles.is_empty() && !shader.reflection.entry_points.is_empty() {
        let message = format!(
            "wgpu can run this shader only by Vulkan passthrough, not on Metal, DX12 or GL\n{}\n\
             help: if Vulkan is enough, put `#[passthrough_only]` on the module",
            obstacles.join("\n")
        );
        report.warning(shader.site(), &message);
    }
}
