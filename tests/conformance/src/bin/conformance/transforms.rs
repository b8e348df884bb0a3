//! Compiles a case with each transform alone and with all together, and compares the bindings in its
//! SPIR-V with those of its reflection.

use std::collections::{BTreeMap, BTreeSet};

use conformance::Check;
use shader_core::reflect::{EntryPoint, Io, Reflection, Scalar, Stage, Type};
use shader_core::{Module, Options, UnsetOverrides};
use test_support::spirv::instructions;

use crate::spirv::{TARGETS, Validator};

/// The transforms as text. They bind in groups that no case uses.
fn variants(reflection: &Reflection, entry: &EntryPoint) -> Vec<(&'static str, Vec<String>)> {
    let texts = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
    let externals = reflection.bindings.iter().filter(|binding| binding.external.is_some());
    let placed = externals.zip(9100..).map(|(binding, to)| {
        let (group, binding) = (binding.group, binding.binding);
        format!(
            "external_texture({group}:{binding}, plane1={to}:2, plane2={to}:1, parameters={to}:0)"
        )
    });
    let mut variants = vec![
        ("pull_vertices", vertex_buffers(entry)),
        ("first_index", texts(&["first_index_offset(9001:0)"])),
        ("depth", texts(&["clamp_frag_depth(9001:1)"])),
        ("lengths", texts(&["array_lengths(9001:2)"])),
        ("combine", texts(&["combine_samplers"])),
        ("remap", texts(&["remap(0 = 1, 1 = 0, 0:0 = 9002:7)"])),
        ("external", placed.collect()),
        ("flip_y", texts(&["flip_y"])),
        ("immediates", texts(&["first_index_offset(immediates)", "clamp_frag_depth(immediates)"])),
    ];
    variants.push(("together", variants.iter().flat_map(|(_, texts)| texts.clone()).collect()));
    variants
}

/// A buffer for each input, with formats and step modes that vary.
fn vertex_buffers(entry: &EntryPoint) -> Vec<String> {
    let inputs = entry.inputs.iter().filter(|_| entry.stage == Stage::Vertex);
    let buffers = inputs.filter_map(|input| {
        let Io::Location { location, .. } = input.io else { return None };
        let formats = match input.ty {
            Type::Scalar(Scalar::U32) | Type::Vector { scalar: Scalar::U32, .. } => {
                ["uint32x3", "uint8", "uint16x4"]
            }
            Type::Scalar(Scalar::I32) | Type::Vector { scalar: Scalar::I32, .. } => {
                ["sint32", "sint8x4", "sint16x2"]
            }
            _ => ["float32x3", "snorm8x4", "float16x2"],
        };
        let (format, step) =
            (formats[location as usize % 3], ["", "instance,"][location as usize % 2]);
        Some(format!("pull_vertices(9000:{location}, {step} {location} = {format})"))
    });
    buffers.collect()
}

/// One check for each variant of each entry point whose words the variant changes.
pub fn check(validator: &Validator, module: &Module, options: &Options) -> Vec<Check> {
    let mut checks = Vec::new();
    let Ok(reflection) = module.reflect(options) else { return checks };
    for entry in &reflection.entry_points {
        let plain =
            Options { entry_points: vec![entry.declaration.name.clone()], ..options.clone() };
        let defaults = Options { unset_overrides: UnsetOverrides::UseDefault, ..plain.clone() };
        // What cannot be compiled plainly is for `--spirv` to judge.
        let Some((plain, words)) = [plain, defaults]
            .into_iter()
            .find_map(|it| Some((it.clone(), module.compile(&it).ok()?)))
        else {
            continue;
        };
        for (column, texts) in variants(&reflection, entry) {
            let mut options = plain.clone();
            for text in texts {
                options.transforms.parse(&text).expect("the transform is well formed");
            }
            if !module.compile(&options).is_ok_and(|shader| shader.spirv() == words.spirv()) {
                checks.push(Check::run(column, || check_variant(validator, module, options)));
            }
        }
    }
    checks
}

fn check_variant(
    validator: &Validator,
    module: &Module,
    mut options: Options,
) -> Result<(), String> {
    let reflection = module.reflect(&options).map_err(|error| error.to_string())?;
    let mut described = BTreeSet::new();
    for &index in &reflection.entry_points[0].bindings {
        let binding = &reflection.bindings[index];
        described.insert((binding.group, binding.binding));
        described.extend(binding.external.iter().flatten().map(|part| (part.group, part.binding)));
    }
    for (_, version, vulkan) in TARGETS {
        options.spirv.version = version;
        let shader = module.compile(&options).map_err(|error| error.to_string())?;
        validator.validate_once(shader.spirv(), vulkan)?;
        if let Some(point) = bound_points(shader.spirv()).difference(&described).next() {
            return Err(format!("the reflection lacks the binding {point:?}"));
        }
    }
    Ok(())
}

/// The group and binding of each variable that has them.
fn bound_points(words: &[u32]) -> BTreeSet<(u32, u32)> {
    const DECORATE: u32 = 4 << 16 | 71;
    const BINDING: u32 = 33;
    const DESCRIPTOR_SET: u32 = 34;
    let [groups, bindings] = [DESCRIPTOR_SET, BINDING].map(|wanted| {
        BTreeMap::from_iter(instructions(words).filter_map(|instruction| match *instruction {
            [DECORATE, id, decoration, value] if decoration == wanted => Some((id, value)),
            _ => None,
        }))
    });
    bindings.iter().map(|(id, &binding)| (groups[id], binding)).collect()
}
