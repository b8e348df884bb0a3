//! Writes what an entry point's module has for wgpu: its table, its marker type and its constructors.

use super::groups::Group;
use super::settings::Settings;
use super::{EntryId, RT, WGPU, group_code, vertex_code};
use crate::emit::doc;
use crate::tokens::put;
use crate::unit::{Place, Unit};
use shader_core::reflect::{
    EntryPoint, Feature, Interpolation, InterpolationSampling, Io, IoVariable, Scalar, Stage, Type,
};

/// Returns whether the entry point has a table. If not, using its constructors is an error that says why.
pub fn generate(
    unit: &Unit,
    id: EntryId,
    groups: &[&Group],
    settings: &Settings,
    code: &mut String,
) -> bool {
    if let Some(why) = why_unavailable(unit, id, groups) {
        let ty = "__rt::__private::Unavailable";
        for name in ["stage", "pipeline"] {
            put!(
                *code,
                "#[doc(hidden)] #[deprecated(note = {why:?})] pub const {name}: {ty} = {ty};"
            );
        }
        return false;
    }
    let entry_point = id.get(unit);
    let reflection = &unit.shaders[id.shader].reflection;
    let layouts = groups
        .iter()
        .rfold("()".to_owned(), |rest, group| format!("(Group{}<'static>, {rest})", group.index));
    let immediates = entry_point.immediate.map_or("Ready".to_owned(), |index| {
        format!(
            "Needs<{}>",
            unit.content_type(
                id.shader,
                &reflection.immediates[index].ty,
                Place::EntryPoint(id.shader)
            )
        )
    });
    put!(
        *code,
        "{}#[derive(Debug)] pub enum Entry {{}}
        impl {RT}::EntryPoint for Entry {{ type Groups = {layouts}; type Immediates = {RT}::{immediates}; }}
        #[doc(hidden)] pub static INFO: {RT}::table::EntryInfo = {RT}::table::EntryInfo {{ {}{} ..{RT}::table::EntryInfo::EMPTY }};",
        doc("Names this entry point in the type of a pipeline."),
        common_fields(unit, id, groups),
        stage_fields(entry_point),
    );
    match entry_point.stage {
        Stage::Compute => put!(
            *code,
            "impl {RT}::ComputeEntryPoint for Entry {{}} {}pub type Pipeline = {RT}::ComputePipeline<Entry>;",
            doc("What `pipeline` creates.")
        ),
        Stage::Vertex => {
            vertex_code::generate(unit, id, settings, code);
            for (location, ty) in linked_types(&entry_point.outputs) {
                put!(*code, "impl {RT}::varying::Provides<{location}, {ty}> for Entry {{}}");
            }
        }
        Stage::Fragment => {
            let bounds = linked_types(&entry_point.inputs)
                .map(|(location, ty)| format!("{RT}::varying::Provides<{location}, {ty}> + "));
            put!(
                *code,
                "impl<V: {}> {RT}::varying::LinksWith<V> for Entry {{}}",
                bounds.collect::<String>()
            );
        }
    }
    constructors(unit, id, code);
    true
}

fn why_unavailable(unit: &Unit, id: EntryId, groups: &[&Group]) -> Option<String> {
    if let Some(name) = groups.iter().find_map(|group| group.unbounded.as_ref()) {
        return Some(format!(
            "wgpu needs the length of `{name}`: put `#[count({name} = N)]` on the module"
        ));
    }
    for &index in &id.get(unit).bindings {
        let binding = &unit.shaders[id.shader].reflection.bindings[index];
        let name = &binding.declaration.name;
        if binding.is_combined {
            return Some(format!("`{name}` is a combined image sampler, which wgpu cannot bind"));
        } else if binding.external.iter().flatten().any(|part| part.group != binding.group) {
            return Some(format!("wgpu binds all the parts of `{name}` in its own group"));
        }
    }
    let compiled = unit.shaders[id.shader].compiled.as_ref()?;
    Some(compiled.entry_point(id.index).as_ref().err()?.to_string().trim_end().to_owned())
}

fn constructors(unit: &Unit, id: EntryId, code: &mut String) {
    let entry_point = id.get(unit);
    let (parameter, argument, values) = match entry_point.overrides.is_empty() {
        true => ("", "", "()"),
        false => ("overrides: super::Overrides,", "overrides", "overrides"),
    };
    let options = &unit.shaders[id.shader].config.options;
    let is_trusting = options.transforms.array_lengths.is_some_and(|lengths| lengths.trusted);
    let (safety, qualifier) = match options.spirv.safety == Default::default() && !is_trusting {
        true => ("", ""),
        false => (
            "\n\n# Safety\n\nThe shader must never do what the checks that `#[unchecked]` leaves out would catch, and a `trusted` array length must fit its buffer. That holds for any code that is reloaded into the stage, too.",
            "unsafe",
        ),
    };
    let stage = format!("unsafe {{ {RT}::Stage::new(&INFO, &{values}) }}");
    if entry_point.stage == Stage::Fragment {
        let count = locations(&entry_point.outputs)
            .map(|(location, _)| u64::from(location) + 1)
            .max()
            .unwrap_or(0);
        return put!(
            *code,
            "{}pub {qualifier} fn stage({parameter} targets: [::core::option::Option<{WGPU}::ColorTargetState>; {count}])
                -> {RT}::FragmentStage<Entry> {{ {RT}::Stage::with_targets({stage}, &targets) }}",
            doc(&format!("The stage for a render pipeline, with a colour target for each `@location`.{safety}")),
        );
    }
    let summary = doc(&format!("The stage for a pipeline.{safety}"));
    put!(
        *code,
        "{summary}pub {qualifier} fn stage({parameter}) -> {RT}::Stage<Entry> {{ {stage} }}"
    );
    if entry_point.stage == Stage::Compute {
        put!(
            *code,
            "{}pub {qualifier} fn pipeline(device: &{WGPU}::Device, {parameter}) -> ::core::result::Result<Pipeline, {RT}::Error> {{
                Pipeline::new(device, {qualifier} {{ stage({argument}) }})
            }}",
            doc(&format!("Creates the pipeline, on any back end.{safety}")),
        );
    }
}

/// The fields of the table that every stage has.
fn common_fields(unit: &Unit, id: EntryId, groups: &[&Group]) -> String {
    let (shader, entry_point) = (&unit.shaders[id.shader], id.get(unit));
    let reflection = &shader.reflection;
    let groups: String = groups
        .iter()
        .map(|group| format!("<Group{} as {RT}::Group>::INFO,", group.index))
        .collect();
    let overrides: Vec<u32> =
        entry_point.overrides.iter().map(|&index| reflection.overrides[index].id).collect();
    let mut fields = format!(
        "name: NAME, spirv: SPIRV, stage: {}, groups: &[{groups}], overrides: &{overrides:?}, features: {}, wgsl_features: {},",
        group_code::visibility(&[entry_point.stage]),
        features(&entry_point.features, entry_point.stage),
        features(&reflection.features, Stage::Compute),
    );
    if let Some(Ok(wgsl)) = shader.compiled.as_ref().map(|compiled| &compiled.wgsl) {
        // Counted from the end, since `WGSL` drops the blanks that the text starts with.
        put!(fields, "wgsl: super::WGSL, native_wgsl_len: {},", wgsl.text.len() - wgsl.naga_start);
    }
    if cfg!(feature = "reload") {
        fields += "interface: super::INTERFACE, options: super::__options,";
    }
    if let Some(first) = super::wgsl_obstacles(shader).next() {
        put!(fields, "wgsl_obstacle: ::core::option::Option::Some({first:?}),");
    }
    if let Some(obstacle) = obstacle(entry_point) {
        put!(fields, "obstacle: ::core::option::Option::Some({obstacle:?}),");
    }
    if let Some(index) = entry_point.immediate {
        put!(
            fields,
            "immediate_size: {},",
            reflection.immediates[index].ty.size(&reflection.structs)
        );
    }
    fields += "external_textures: &[";
    for binding in entry_point.bindings.iter().map(|&index| &reflection.bindings[index]) {
        if let Some(parts) = binding.external {
            let (group, number, parts) =
                (binding.group, binding.binding, parts.map(|part| part.binding));
            put!(
                fields,
                "{RT}::table::ExternalInfo {{ group: {group}, binding: {number}, parts: {parts:?} }},"
            );
        }
    }
    fields + "],"
}

/// The fields of the table that only vertex and fragment stages have.
fn stage_fields(entry_point: &EntryPoint) -> String {
    let EntryPoint { inputs, outputs, .. } = entry_point;
    let (own, between_stages) = match entry_point.stage {
        Stage::Compute => return String::new(),
        Stage::Vertex => ("vertex_buffers: VERTEX_BUFFERS".to_owned(), outputs),
        Stage::Fragment => {
            let writes_depth = outputs.iter().any(|output| output.io == Io::Builtin("frag_depth"));
            let dual_source = outputs
                .iter()
                .any(|output| matches!(output.io, Io::Location { blend_src: Some(_), .. }));
            (format!("writes_depth: {writes_depth}, dual_source: {dual_source}"), inputs)
        }
    };
    let builtin_variables: u32 = (between_stages.iter())
        .map(|variable| match (variable.io, &variable.ty) {
            (Io::Builtin("position") | Io::Location { .. }, _) => 0,
            (_, Type::Array { count: Some(clip_distances), .. }) => clip_distances.div_ceil(4),
            _ => 1,
        })
        .sum();
    format!(
        "{own}, inputs: &[{}], outputs: &[{}], builtin_variables: {builtin_variables},",
        varyings(inputs),
        varyings(outputs)
    )
}

fn obstacle(entry_point: &EntryPoint) -> Option<&'static str> {
    if entry_point.features.contains(&Feature::SubgroupSizeControl) {
        Some("`@subgroup_size`")
    } else if entry_point.features.contains(&Feature::SubgroupExtendedTypes) {
        Some("subgroup operations on `f16` or 64-bit integers")
    } else {
        None
    }
}

/// An expression of type `wgpu::Features`.
fn features(features: &[Feature], stage: Stage) -> String {
    let mut code = format!("{WGPU}::Features::empty()");
    for feature in features {
        let name = match feature {
            Feature::F16 => "SHADER_F16",
            Feature::F64 => "SHADER_F64",
            Feature::Int64 => "SHADER_INT64",
            Feature::Int64AtomicMinMax => "SHADER_INT64_ATOMIC_MIN_MAX",
            Feature::Int64Atomics => "SHADER_INT64_ATOMIC_ALL_OPS",
            Feature::Float32Atomics => "SHADER_FLOAT32_ATOMIC",
            Feature::TextureAtomics => "TEXTURE_ATOMIC",
            Feature::Subgroups if stage == Stage::Vertex => "SUBGROUP_VERTEX",
            Feature::Subgroups => "SUBGROUP",
            Feature::ClipDistances => "CLIP_DISTANCES",
            Feature::DualSourceBlending => "DUAL_SOURCE_BLENDING",
            Feature::PrimitiveIndex => "PRIMITIVE_INDEX",
            Feature::DrawParameters => "SHADER_DRAW_INDEX",
            Feature::Multiview => "MULTIVIEW",
            Feature::EarlyDepthTest => "SHADER_EARLY_DEPTH_TEST",
            Feature::Immediates => "IMMEDIATES",
            Feature::RayQuery => "EXPERIMENTAL_RAY_QUERY",
            Feature::NonUniformIndexing => {
                "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING"
            }
            Feature::NonUniformStorageTextureIndexing => {
                "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"
            }
            Feature::NonUniformUniformBufferIndexing => "UNIFORM_BUFFER_BINDING_ARRAYS",
            Feature::Int64Textures => "TEXTURE_INT64_ATOMIC",
            Feature::CoherentMemory => "MEMORY_DECORATION_COHERENT",
            Feature::SubgroupBarrier => "SUBGROUP_BARRIER",
            Feature::VolatileMemory => "MEMORY_DECORATION_VOLATILE",
            // The first follows from the layout, and wgpu has no feature for the others.
            Feature::BindingArrays
            | Feature::SubgroupExtendedTypes
            | Feature::SubgroupSizeControl => {
                continue;
            }
        };
        put!(code, ".union({WGPU}::Features::{name})");
    }
    code
}

/// The component type and count of a scalar or vector.
pub fn components(ty: &Type) -> (Scalar, u32) {
    match *ty {
        Type::Vector { scalar, length } => (scalar, length),
        Type::Scalar(scalar) => (scalar, 1),
        _ => (Scalar::F32, 0),
    }
}

pub fn locations(variables: &[IoVariable]) -> impl Iterator<Item = (u32, &IoVariable)> {
    variables.iter().filter_map(|variable| match variable.io {
        Io::Location { location, .. } => Some((location, variable)),
        Io::Builtin(_) => None,
    })
}

/// The marker type in `shader_macro::wgpu::varying`, and the arguments of `@interpolate`.
fn interpolation(io: Io) -> (&'static str, &'static str) {
    use {Interpolation as Kind, InterpolationSampling as At};
    let Io::Location { interpolation, sampling, .. } = io else {
        unreachable!("only locations are interpolated")
    };
    match (interpolation, sampling) {
        (Kind::Perspective, At::Centroid) => ("PerspectiveCentroid", "perspective, centroid"),
        (Kind::Perspective, At::Sample) => ("PerspectiveSample", "perspective, sample"),
        (Kind::Perspective, _) => ("Perspective", "perspective, center"),
        (Kind::Linear, At::Centroid) => ("LinearCentroid", "linear, centroid"),
        (Kind::Linear, At::Sample) => ("LinearSample", "linear, sample"),
        (Kind::Linear, _) => ("Linear", "linear, center"),
        (Kind::Flat, At::Either) => ("FlatEither", "flat, either"),
        (Kind::Flat, _) => ("Flat", "flat, first"),
    }
}

fn varyings(variables: &[IoVariable]) -> String {
    let mut code = String::new();
    for (location, variable) in locations(variables) {
        let ((scalar, count), (_, interpolation)) =
            (components(&variable.ty), interpolation(variable.io));
        put!(
            code,
            "{RT}::table::varying({location}, __rt::Scalar::{scalar:?}, {count}, {interpolation:?}),"
        );
    }
    code
}

/// Each location, and its type and interpolation as one Rust type.
fn linked_types(variables: &[IoVariable]) -> impl Iterator<Item = (u32, String)> {
    locations(variables).map(|(location, variable)| {
        let (scalar, count) = components(&variable.ty);
        let scalar = crate::host::scalar_type(scalar);
        let ty = if count == 1 { scalar.to_owned() } else { format!("[{scalar}; {count}]") };
        (location, format!("{RT}::varying::{}<{ty}>", interpolation(variable.io).0))
    })
}
