//! Prints a program that puts the given shaders through `wgsl!` and creates all their pipelines.
//!
//! `tools/check-macro-corpus.sh` builds and runs it.

use shader_core::reflect::{EntryPoint, Io, Reflection, Scalar, Stage};

fn main() {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    println!("#![forbid(unsafe_code)]\n#![deny(warnings)]\nuse bindings_tests::corpus::Tally;");
    for (index, path) in paths.iter().enumerate() {
        let source = std::fs::read_to_string(path).expect("a readable shader");
        let options = shader_core::Options::default();
        let module = shader_core::check(&source, &options)
            .unwrap_or_else(|errors| panic!("{path}: {errors}"));
        let reflection =
            module.reflect(&options).unwrap_or_else(|errors| panic!("{path}: {errors}"));
        // Only the warnings that a shader is known to deserve are allowed.
        let is_carried = module.wgsl(&options).is_ok_and(|wgsl| wgsl.naga_errors.is_empty());
        let allow = if module.warnings().is_empty() { "" } else { "#![allow(deprecated)]" };
        let option = if is_carried { "" } else { "#[passthrough_only]" };
        println!(
            "mod case{index} {{ {allow} shader_macro::wgsl! {{ {option} pub mod shader = {path:?}; }}"
        );
        println!(
            "pub fn check(tally: &mut super::Tally) {{ tally.shader({path:?}, shader::SPIRV, shader::requirements());"
        );
        print_pipelines(&reflection);
        println!("}} }}");
    }
    let checks: String = (0..paths.len()).map(|index| format!("case{index}::check,")).collect();
    println!("fn main() -> std::process::ExitCode {{ Tally::run(&[{checks}]) }}");
}

fn print_pipelines(reflection: &Reflection) {
    let in_stage = |stage| reflection.entry_points.iter().filter(move |entry| entry.stage == stage);
    let mut values = String::new();
    for item in &reflection.overrides {
        let one = if item.scalar == Scalar::Bool { "true" } else { "1_i8 as _" };
        values += &format!(
            "r#{}: {},",
            item.declaration.name,
            if item.default.is_some() { "None" } else { one }
        );
    }
    let overrides = |entry: &EntryPoint| match entry.overrides.is_empty() {
        true => String::new(),
        false => format!("shader::Overrides {{ {values} }},"),
    };
    for entry in in_stage(Stage::Compute) {
        let name = &entry.declaration.name;
        println!("tally.compute({name:?}, &|| shader::r#{name}::stage({}));", overrides(entry));
    }
    for vertex in in_stage(Stage::Vertex) {
        for fragment in
            in_stage(Stage::Fragment).filter(|fragment| links(reflection, vertex, fragment))
        {
            let (first, second) = (&vertex.declaration.name, &fragment.declaration.name);
            println!(
                "tally.pipeline(\"{first} + {second}\", &|device| shader_macro::wgpu::RenderPipeline::new(device,
                    shader::r#{first}::stage({}), shader::r#{second}::stage({} bindings_tests::corpus::targets(&shader::r#{second}::INFO)),
                    bindings_tests::corpus::state()).map(|pipeline| pipeline.route()));",
                overrides(vertex),
                overrides(fragment),
            );
        }
    }
}

/// Whether the vertex stage provides each input, and the two stages do not put different variables in one slot.
fn links(reflection: &Reflection, vertex: &EntryPoint, fragment: &EntryPoint) -> bool {
    let slot =
        |index: usize| (reflection.bindings[index].group, reflection.bindings[index].binding);
    if vertex
        .bindings
        .iter()
        .any(|&a| fragment.bindings.iter().any(|&b| a != b && slot(a) == slot(b)))
    {
        return false;
    }
    let mut inputs = fragment.inputs.iter().filter(|input| matches!(input.io, Io::Location { .. }));
    inputs.all(|input| {
        vertex.outputs.iter().any(|output| output.io == input.io && output.ty == input.ty)
    })
}
