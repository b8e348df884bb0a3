//! The overloads of operators, value constructors and builtin functions (§overload-resolution-section).
//!
//! Arguments are value types, after loading. Where `all_const` is false some argument is known only
//! later, so no parameter or result may be abstract.

mod constructor;
mod memory;
mod mismatch;
mod operator;
mod overload;
mod ray;
mod table;
mod texture;

pub use constructor::resolve_constructor;
pub use memory::ViewLayout;
pub use operator::{resolve_binary, resolve_unary};
pub use texture::has_offset;

use crate::lang::{Builtin, Scalar, ShaderStage};
use crate::types::{Fallible, Fault, Properties, TypeId, TypeKind, Types};
use overload::Scalars;

/// The overload that a call selects. Argument `i` is to be converted to `parameters[i]`.
pub struct Signature {
    pub parameters: [TypeId; 16],
    pub result: TypeId,
}

impl Signature {
    #[inline(always)]
    const fn returning(result: TypeId) -> Signature {
        const NONE: [TypeId; 16] = [TypeId::VOID; 16];
        Signature { parameters: NONE, result }
    }
}

/// Selects the overload of a builtin function. `template` is the `T` of `bitcast<T>`.
pub fn resolve_builtin(
    types: &mut Types,
    builtin: Builtin,
    template: Option<TypeId>,
    arguments: &[TypeId],
    all_const: bool,
) -> Fallible<Signature> {
    let is_templated =
        matches!(builtin, Builtin::Bitcast | Builtin::BufferView | Builtin::BufferArrayView);
    match template {
        None if !is_templated => {}
        Some(target) if builtin == Builtin::Bitcast => return bitcast(types, target, arguments),
        Some(target) if is_templated => return memory::view(types, builtin, target, arguments),
        Some(_) => return Err(Fault::new(format!("`{builtin}` takes no template argument"))),
        None => {
            let example = if builtin == Builtin::Bitcast { "u32" } else { "array<u32>" };
            return Err(Fault::new(format!("`{builtin}` needs the type to produce"))
                .help(format!("write it in angle brackets: `{builtin}<{example}>(…)`")));
        }
    }
    if builtin.is_texture() {
        return texture::resolve(types, builtin, arguments);
    }
    // wgpu's form without a predicate. It is not in the table, so that errors do not offer it.
    if builtin == Builtin::SubgroupBallot && arguments.is_empty() {
        return Ok(Signature::returning(TypeId::vector(Scalar::U32, 4)));
    }
    match table::overloads(builtin) {
        [] if builtin.is_ray_query() => ray::resolve(types, builtin, arguments),
        [] => memory::resolve(types, builtin, arguments),
        overloads => overload::select(types, builtin, overloads, arguments, all_const),
    }
}

/// Any two numeric scalars or vectors of one size can be cast (§bitcast-builtin).
fn bitcast(types: &Types, target: TypeId, arguments: &[TypeId]) -> Fallible<Signature> {
    let Some((to, _)) = target.lanes().filter(|(scalar, _)| *scalar != Scalar::Bool) else {
        let target = types.name(target);
        return Err(Fault::new(format!(
            "`bitcast` produces a numeric scalar or vector, not `{target}`"
        )));
    };
    let &[argument] = arguments else {
        return Err(mismatch::wrong_count("bitcast", 1, 1, arguments.len()));
    };
    let Some((from, _)) = argument.lanes().filter(|(scalar, _)| *scalar != Scalar::Bool) else {
        return Err(mismatch::wrong_type(types, "bitcast", "a numeric scalar or vector", argument));
    };
    let mut choices = Scalars::targets(from) & Scalars::CONCRETE;
    if from.is_abstract() && to.size() < 8 {
        choices &= Scalars::STANDARD;
    }
    // The evaluator takes these as they are, so that both `i32` and `u32` values fit.
    if from == Scalar::AbstractInt && !to.is_signed() && argument.with_component(to) == target {
        choices = Scalars::of(from);
    }
    while choices != 0 {
        let source = argument.with_component(Scalars::best(choices));
        if types[source].size == types[target].size || types.is(source, Properties::ABSTRACT) {
            let mut signature = Signature::returning(target);
            signature.parameters[0] = source;
            return Ok(signature);
        }
        choices &= choices - 1;
    }
    let source = argument.with_component(from.concrete());
    let (from_bits, to_bits) = (types[source].size * 8, types[target].size * 8);
    let (source, target) = (types.name(source), types.name(target));
    let message =
        format!("cannot cast the {from_bits} bits of `{source}` to the {to_bits} of `{target}`");
    Err(Fault::new(message).at(0))
}

/// Whether a call cannot stand as a statement.
pub fn must_use(builtin: Builtin) -> bool {
    use Builtin::*;
    if builtin.is_ray_query() {
        return matches!(
            builtin,
            RayQueryGetCommittedIntersection | RayQueryGetCandidateIntersection
        );
    }
    !builtin.is_atomic()
        && !builtin.is_texture_atomic()
        && !builtin.is_fence()
        && !matches!(builtin, Builtin::Precise)
        && !matches!(
            builtin,
            TextureStore | StorageBarrier | SubgroupBarrier | TextureBarrier | WorkgroupBarrier
        )
}

/// The one stage that can call it, if there is such a restriction.
pub fn only_stage(builtin: Builtin) -> Option<ShaderStage> {
    if builtin.computes_derivative() {
        Some(ShaderStage::Fragment)
    } else if builtin.is_synchronization() || builtin == Builtin::SubgroupBarrier {
        Some(ShaderStage::Compute)
    } else {
        None
    }
}

/// Whether a vertex shader can call it.
pub fn allowed_in_vertex(builtin: Builtin) -> bool {
    !builtin.is_atomic() && !builtin.is_subgroup() && only_stage(builtin).is_none()
}

/// The arguments of a resolved call that must be const-expressions, one bit each.
pub fn const_argument(types: &Types, builtin: Builtin, arguments: &[TypeId]) -> u16 {
    match builtin {
        Builtin::SubgroupBroadcast | Builtin::QuadBroadcast => 1 << 1,
        _ if builtin.is_texture() => {
            let has_component = !matches!(types.kind(arguments[0]), TypeKind::Texture(_));
            let offset = texture::has_offset(types, builtin, arguments) as u16;
            has_component as u16 | offset << (arguments.len() - 1)
        }
        _ => 0,
    }
}
