//! Explains why a call matches no overload: which argument is to blame, what would do in its
//! place, and how to get there. What would do is found by trying every numeric type.

use super::overload::{Overload, Pattern, Scalars};
use crate::lang::{Builtin, Scalar};
use crate::types::{Fault, TypeId, TypeKind, Types};

/// Blames the first argument.
#[cold]
pub fn wrong_type(types: &Types, name: &str, needed: &str, found: TypeId) -> Box<Fault> {
    Fault::new(format!("`{name}` needs {needed}, but was given `{}`", types.name(found))).at(0)
}

#[cold]
pub fn wrong_count(name: &str, least: usize, most: usize, found: usize) -> Box<Fault> {
    let wanted = match (least, most) {
        (0, 0) => "no arguments".to_owned(),
        (_, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{most} arguments"),
        _ => format!("{least} or {most} arguments"),
    };
    Fault::new(format!("`{name}` takes {wanted}, but was given {found}"))
}

#[cold]
pub fn of_call(
    types: &Types,
    builtin: Builtin,
    overloads: &[Overload],
    arguments: &[TypeId],
) -> Box<Fault> {
    let mut candidates = Vec::new();
    let mut notes = Vec::new();
    for overload in overloads {
        if overload.scalars & Scalars::CONCRETE != 0 {
            notes.push(signature(types, builtin, overload, arguments));
            if overload.parameters.len() == arguments.len() {
                candidates.push(*overload);
            }
        }
    }
    let mut fault = match candidates[..] {
        [] => of_count(types, builtin, overloads, arguments),
        _ => of_argument(types, builtin, &candidates, arguments),
    };
    for (index, note) in notes.iter().enumerate() {
        fault
            .notes
            .push(format!("{} {note}", if index == 0 { "the signature is" } else { "or else" }));
    }
    fault
}

fn of_count(
    types: &Types,
    builtin: Builtin,
    overloads: &[Overload],
    arguments: &[TypeId],
) -> Box<Fault> {
    let (shortest, longest) = (overloads[0].parameters, overloads[overloads.len() - 1].parameters);
    let matches_without = |&missing: &usize| {
        let parameters = &[&shortest[..missing], &shortest[missing + 1..]].concat();
        Overload { parameters, ..overloads[0] }.bind(types, arguments, false).is_ok()
    };
    let help = match arguments.len() {
        2 if builtin == Builtin::Atan => Some("the form with two is `atan2`".to_owned()),
        found if found + 1 == shortest.len() => {
            let missing = (0..=found).rev().find(matches_without);
            missing.map(|index| format!("`{}` is missing", shortest[index].0))
        }
        _ => None,
    };
    wrong_count(builtin.name(), shortest.len(), longest.len(), arguments.len()).help(help)
}

fn of_argument(
    types: &Types,
    builtin: Builtin,
    candidates: &[Overload],
    arguments: &[TypeId],
) -> Box<Fault> {
    let (index, choices) = match lone_scalar(types, &candidates[0], arguments) {
        Some((index, vector)) => (index, vec![vector]),
        None => first_misfit(types, candidates, arguments),
    };
    let ((name, pattern), found) = (candidates[0].parameters[index], arguments[index]);
    let mut needed = match choices[..] {
        [] => format!("`{}`", spell(types, pattern, found, "S")),
        _ => describe(types, &choices),
    };
    if arguments.len() > 1 {
        needed += &format!(" for `{name}`");
    }
    let help = match (pattern, types.kind(found)) {
        (Pattern::Sampler { .. }, TypeKind::Sampler { comparison }) => Some(match comparison {
            true => {
                "a `sampler_comparison` goes with `textureSampleCompare` and its kin".to_owned()
            }
            false => "declare the sampler as `sampler_comparison`".to_owned(),
        }),
        _ => access_help(types, found).or_else(|| mend(types, "it", found, &choices)),
    };
    wrong_type(types, builtin.name(), &needed, found).at(index).help(help)
}

/// The first scalar of a call that would match if its scalars were vectors, as GLSL allows in
/// `step(0.5, v)`, and the type that it should have.
fn lone_scalar(
    types: &Types,
    overload: &Overload,
    arguments: &[TypeId],
) -> Option<(usize, TypeId)> {
    let size = arguments.iter().filter_map(|ty| ty.lanes()).map(|lanes| lanes.1).max()?;
    let mut widened = arguments.to_vec();
    let mut first = None;
    for index in (0..arguments.len()).rev() {
        if let (Pattern::Lanes | Pattern::Vector, Some((scalar, 1))) =
            (overload.parameters[index].1, arguments[index].lanes())
        {
            widened[index] = TypeId::vector(scalar, size);
            first = Some(index);
        }
    }
    Some((first?, overload.bind(types, &widened, false).ok()?))
}

/// The first argument at which every candidate has failed, and the types that would fit there.
fn first_misfit(
    types: &Types,
    candidates: &[Overload],
    arguments: &[TypeId],
) -> (usize, Vec<TypeId>) {
    let mut index = 0;
    for overload in candidates {
        index = index.max(overload.bind(types, arguments, false).err().unwrap_or(0));
    }
    let accepts = |ty| {
        let prefix = [&arguments[..index], &[ty]].concat();
        candidates.iter().any(|overload| overload.bind(types, &prefix, false).is_ok())
    };
    (index, accepted(&accepts))
}

/// The concrete numeric types that pass a test. Those of 64 bits count only if no others do.
pub fn accepted(accepts: &dyn Fn(TypeId) -> bool) -> Vec<TypeId> {
    let mut choices = Vec::new();
    for index in 0..TypeId::VOID.index() {
        let ty = TypeId::new(index);
        let Some(scalar) = ty.component() else { continue };
        let exists = !scalar.is_abstract() && (scalar.is_float() || ty.lanes().is_some());
        let has_short = choices
            .first()
            .and_then(|first: &TypeId| first.component())
            .is_some_and(|first| first.size() < 8);
        if exists && !(scalar.size() == 8 && has_short) && accepts(ty) {
            choices.push(ty);
        }
    }
    choices
}

/// Lists a few types, or names the family of many.
fn describe(types: &Types, choices: &[TypeId]) -> String {
    if choices.len() <= 2 {
        let names: Vec<String> =
            choices.iter().map(|&ty| format!("`{}`", types.name(ty))).collect();
        return either(&names);
    }
    let (mut scalars, mut sizes) = (0, 0);
    for ty in choices {
        scalars |= ty.component().map_or(0, Scalars::of);
        sizes |= 1 << ty.lanes().map_or(0, |lanes| lanes.1);
    }
    let shape = match sizes {
        0b00001 if choices.len() <= 6 => "a square matrix",
        0b00001 => "a matrix",
        0b00010 => "a scalar",
        0b00100 => "a `vec2`",
        0b01000 => "a `vec3`",
        0b10000 => "a `vec4`",
        _ if sizes & 0b10 == 0 => "a vector",
        _ => "a scalar or vector",
    };
    format!("{shape} of {}", scalar_names(scalars, "`"))
}

fn scalar_names(scalars: u16, quote: &str) -> String {
    let mut names = Vec::new();
    for &scalar in Scalar::ALL {
        if Scalars::of(scalar) & scalars != 0 {
            names.push(format!("{quote}{scalar}{quote}"));
        }
    }
    either(&names)
}

fn either(names: &[String]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// How to turn a value of type `found` into one of the choices, by the smallest change.
pub fn mend(types: &Types, subject: &str, found: TypeId, choices: &[TypeId]) -> Option<String> {
    let scalar = found.component()?;
    if let Some(&wanted) = choices.iter().find(|ty| ty.with_component(scalar) == found) {
        let name = types.name(wanted);
        return Some(match wanted.component()? {
            Scalar::Bool => format!("compare {subject} with zero, or convert it with `{name}(…)`"),
            _ => format!("convert {subject} with `{name}(…)`"),
        });
    }
    let (_, size) = found.lanes()?;
    let (wanted, wanted_size) = choices
        .iter()
        .filter_map(|ty| ty.lanes())
        .find(|(wanted, _)| scalar.converts_to(*wanted))?;
    let name = types.name(TypeId::vector(wanted, wanted_size));
    Some(match (size, wanted_size) {
        (1, _) => format!("make {subject} a vector with `{name}(…)`"),
        (_, 1) if wanted == Scalar::Bool => format!("reduce {subject} with `all(…)` or `any(…)`"),
        _ if size > wanted_size => {
            format!(
                "narrow {subject} with a swizzle such as `.{}`",
                &"xyzw"[..wanted_size as usize]
            )
        }
        _ => {
            let rest = ", 0".repeat((wanted_size - size - 1).into());
            let last = if wanted_size == 4 { 1 } else { 0 };
            format!("widen {subject}, as in `{name}(…{rest}, {last})`")
        }
    })
}

/// How to reach the value behind a pointer or an atomic.
pub fn access_help(types: &Types, found: TypeId) -> Option<String> {
    match types.kind(found) {
        TypeKind::Pointer { store, .. } if matches!(types.kind(store), TypeKind::Atomic(_)) => {
            Some("read the atomic with `atomicLoad(…)`".to_owned())
        }
        TypeKind::Pointer { .. } => Some("read through the pointer with `*`".to_owned()),
        _ => None,
    }
}

/// An overload as a declaration.
fn signature(types: &Types, builtin: Builtin, overload: &Overload, arguments: &[TypeId]) -> String {
    let is_given =
        |ty: &&TypeId| matches!(types.kind(**ty), TypeKind::Texture(_) | TypeKind::Pointer { .. });
    let given = *arguments.iter().find(is_given).unwrap_or(&TypeId::VOID);
    let scalars = overload.scalars & Scalars::CONCRETE & Scalars::STANDARD;
    let is_single = scalars.count_ones() == 1;
    let scalar = if is_single { Scalars::best(scalars).name() } else { "S" };
    let mut parameters = Vec::new();
    for &(name, pattern) in overload.parameters {
        parameters.push(format!("{name}: {}", spell(types, pattern, given, scalar)));
    }
    let mut text = format!("{builtin}({})", parameters.join(", "));
    if !matches!(overload.result, Pattern::Exact(ty) if ty == TypeId::VOID) {
        text += &format!(" -> {}", spell(types, overload.result, given, scalar));
    }
    let mut clauses = Vec::new();
    let first = overload.parameters.first().map_or(Pattern::Given, |parameter| parameter.1);
    if matches!(first, Pattern::Lanes) {
        clauses.push(format!("T is {scalar} or vecN<{scalar}>"));
    }
    if !is_single && !matches!(first, Pattern::Given | Pattern::Exact(_) | Pattern::Index(_)) {
        clauses.push(format!("S is {}", scalar_names(scalars, "")));
    }
    match clauses[..] {
        [] => format!("`{text}`"),
        _ => format!("`{text}`, where {}", clauses.join(" and ")),
    }
}

fn spell(types: &Types, pattern: Pattern, given: TypeId, scalar: &str) -> String {
    match pattern {
        Pattern::Lanes => "T".to_owned(),
        Pattern::Vector => format!("vecN<{scalar}>"),
        Pattern::Vector3 => format!("vec3<{scalar}>"),
        Pattern::Component => scalar.to_owned(),
        Pattern::Shaped(Scalar::Bool) => "vecN<bool>".to_owned(),
        Pattern::Shaped(scalar) => format!("{scalar} or vecN<{scalar}>"),
        Pattern::Exact(ty) => types.name(ty),
        Pattern::Index(1) => "i32 or u32".to_owned(),
        Pattern::Index(size) => format!("vec{size}<i32 or u32>"),
        Pattern::Sampler { comparison: false } => "sampler".to_owned(),
        Pattern::Sampler { comparison: true } => "sampler_comparison".to_owned(),
        Pattern::Given => types.name(given),
        Pattern::Matrix => format!("matCxR<{scalar}>"),
        Pattern::SquareMatrix => format!("matNxN<{scalar}>"),
        Pattern::Transposed => format!("matRxC<{scalar}>"),
        Pattern::FrexpResult => "{ fract, exp }".to_owned(),
        Pattern::ModfResult => "{ fract, whole }".to_owned(),
    }
}
