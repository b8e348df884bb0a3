//! Checks the WGSL text that a module is written as.

use shader_core::{Module, Options};

/// What the text may leave out or say differently, at some cost to the SPIR-V but none to results.
/// It may also add a `var` or an `override`.
const REWRITTEN: [&str; 6] =
    ["frexp", "modf", "frag_depth", "subgroupBroadcast", "subgroupShuffle", "quadBroadcast"];

/// The text must be valid, plain or shortened, and compile to the same words as its source.
pub fn round_trip(module: &Module, options: &Options) -> Result<(), String> {
    let words =
        |module: &Module| module.compile(options).ok().map(|shader| shader.spirv().to_vec());
    let mut expected = words(module);
    for short in [false, true] {
        let printed = module.wgsl(&Options { minify: short, rename: short, ..options.clone() });
        let text = printed.map_err(|error| error.to_string())?.text;
        let found =
            words(&shader_core::check(&text, options).map_err(|error| format!("{error}\n{text}"))?);
        let has_more =
            |word| text.matches(word).count() > module.source().text().matches(word).count();
        let is_rewritten = REWRITTEN.iter().any(|word| text.contains(word))
            || has_more("var ")
            || has_more("override ");
        if found != expected && (short || !is_rewritten) {
            return Err(format!("the text gives other SPIR-V\n{text}"));
        }
        expected = found;
    }
    Ok(())
}

/// naga must accept the text if and only if we list nothing that it lacks.
#[cfg(feature = "gpu")]
pub fn agrees_with_naga(module: &Module, options: &Options) -> Result<(), String> {
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
    let printed = module.wgsl(options).map_err(|error| error.to_string())?;
    let text = &printed.text[printed.naga_start..];
    let parsed =
        wgpu::naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text));
    if let Ok(parsed) = &parsed {
        same_layouts(parsed, &module.reflect(options).map_err(|error| error.to_string())?.structs)?;
    }
    let verdict = parsed.and_then(|parsed| {
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&parsed);
        let info =
            info.map_err(|it| format!("{}\n{}", root_cause(&it), it.emit_to_string(text)))?;
        resolve_overrides(&parsed, &info, module, options).map_err(|it| format!("{it}\n{text}"))
    });
    // Only naga's back end, which does not run here, fails on such a pointer.
    let is_for_front_end =
        |error: &shader_core::Diagnostic| !error.message.contains("pointer to a part");
    match verdict {
        Ok(()) if printed.naga_errors.iter().any(is_for_front_end) => {
            Err(format!("needless {}", printed.naga_errors))
        }
        Err(error) if printed.naga_errors.is_empty() => Err(error),
        _ => Ok(()),
    }
}

/// What wgpu does to a module for each pipeline. An override without a default is 1.
#[cfg(feature = "gpu")]
fn resolve_overrides(
    theirs: &wgpu::naga::Module,
    info: &wgpu::naga::valid::ModuleInfo,
    ours: &Module,
    options: &Options,
) -> Result<(), String> {
    use wgpu::naga::back::pipeline_constants::process_overrides;
    let unset = theirs.overrides.iter().map(|it| it.1).filter(|it| it.init.is_none());
    let keys = unset.filter_map(|it| it.id.map(|id| id.to_string()).or(it.name.clone()));
    let overrides: Vec<_> = keys.map(|key| (key, 1.0)).collect();
    let values = overrides.iter().cloned().collect();
    let unset_overrides = shader_core::UnsetOverrides::UseDefault;
    let mut options = Options { overrides, unset_overrides, ..options.clone() };
    for entry in &theirs.entry_points {
        options.entry_points = vec![entry.name.clone()];
        if ours.check_pipeline(&options).is_ok() {
            process_overrides(theirs, info, Some((entry.stage, &entry.name)), &values)
                .map_err(|error| format!("with overrides resolved: {}", root_cause(&error)))?;
        }
    }
    Ok(())
}

#[cfg(feature = "gpu")]
fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(feature = "gpu")]
fn same_layouts(
    theirs: &wgpu::naga::Module,
    ours: &[shader_core::reflect::Struct],
) -> Result<(), String> {
    for (_, ty) in theirs.types.iter() {
        if let wgpu::naga::TypeInner::Struct { members, span } = &ty.inner
            && let Some(own) =
                ours.iter().find(|own| Some(&own.declaration.name) == ty.name.as_ref())
            && own.is_host_shareable
            && (members.iter().map(|it| it.offset).ne(own.members.iter().map(|it| it.offset))
                || *span != own.size)
        {
            return Err(format!("naga lays `{}` out otherwise", own.declaration.name));
        }
    }
    Ok(())
}
