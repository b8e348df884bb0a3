//! The overloads of the functions that take a pointer: atomics, `arrayLength`,
//! `workgroupUniformLoad` and the buffer views.

use super::overload::{self, Overload, Parameter, Pattern, Scalars};
use super::{Signature, mismatch};
use crate::lang::Builtin::{self, *};
use crate::lang::{Access, AddressSpace, Scalar};
use crate::types::{
    Count, Fallible, Fault, Properties, ResultStruct, TypeId, TypeKind, Types, View,
};

const POINTER: Parameter = ("p", Pattern::Given);

pub fn resolve(types: &mut Types, builtin: Builtin, arguments: &[TypeId]) -> Fallible<Signature> {
    let (store, view) = subject(types, builtin, arguments)?;
    let result = match (builtin, types.kind(store)) {
        (WorkgroupUniformLoad, TypeKind::Atomic(scalar)) => TypeId::scalar(scalar),
        (WorkgroupUniformLoad, _) => store,
        (_, TypeKind::Atomic(scalar)) => return atomic(types, builtin, scalar, view, arguments),
        _ => TypeId::U32,
    };
    select(types, builtin, &[POINTER], result, arguments)
}

fn atomic(
    types: &mut Types,
    builtin: Builtin,
    scalar: Scalar,
    view: View,
    arguments: &[TypeId],
) -> Fallible<Signature> {
    if view.access != Access::ReadWrite {
        let needed = "a pointer with `read_write` access";
        return Err(mismatch::wrong_type(types, builtin.name(), needed, arguments[0]));
    }
    if scalar == Scalar::F32 {
        if !matches!(builtin, AtomicLoad | AtomicStore | AtomicAdd | AtomicSub | AtomicExchange) {
            let note = "a float can be loaded, stored, added to, subtracted from and exchanged";
            return Err(mismatch::wrong_type(
                types,
                builtin.name(),
                "an integer atomic",
                arguments[0],
            )
            .note(note.to_owned()));
        }
        if view.space != AddressSpace::Storage {
            return Err(
                Fault::new("an `atomic<f32>` works only in `storage` memory".to_owned()).at(0)
            );
        }
    }
    let ty = TypeId::scalar(scalar);
    let value = ("value", Pattern::Exact(ty));
    match builtin {
        AtomicLoad => select(types, builtin, &[POINTER], ty, arguments),
        AtomicStore => select(types, builtin, &[POINTER, value], TypeId::VOID, arguments),
        AtomicCompareExchangeWeak => {
            let result = types.result_struct(ResultStruct::CompareExchange(scalar));
            select(types, builtin, &[POINTER, ("compare", value.1), value], result, arguments)
        }
        _ => select(types, builtin, &[POINTER, value], ty, arguments),
    }
}

/// Resolves `bufferView<target>` or `bufferArrayView<target>`.
pub fn view(
    types: &mut Types,
    builtin: Builtin,
    target: TypeId,
    arguments: &[TypeId],
) -> Fallible<Signature> {
    let (buffer, view) = subject(types, builtin, arguments)?;
    let flaw = if matches!(types.kind(target), TypeKind::Buffer(_)) {
        Some("it is a buffer itself")
    } else if !types.is(target, Properties::HOST_SHAREABLE) {
        Some("it is not host-shareable")
    } else if types.is(target, Properties::HAS_ATOMIC) {
        Some("it holds an atomic")
    } else if builtin == BufferArrayView && !types.is(target, Properties::RUNTIME_SIZED) {
        Some("it has no runtime-sized array; `bufferView` takes types of a fixed size")
    } else {
        None
    };
    if let Some(flaw) = flaw {
        let target = types.name(target);
        return Err(Fault::new(format!("`{builtin}` cannot view a buffer as `{target}`: {flaw}")));
    }
    let needed = ViewLayout::of(types, target).minimum_size;
    if let TypeKind::Buffer(Count::Constant(size)) = types.kind(buffer)
        && needed > size.into()
    {
        let target = types.name(target);
        let message = format!("`{target}` needs {needed} bytes, but the buffer has {size}");
        return Err(Fault::new(message).at(0));
    }
    let parameters = [POINTER, ("offset", Pattern::Index(1)), ("size", Pattern::Index(1))];
    let count = if builtin == BufferView { 2 } else { 3 };
    let result = types.intern(TypeKind::Pointer { store: target, view });
    select(types, builtin, &parameters[..count], result, arguments)
}

/// How a type lies in a buffer view (§buffer-view-builtin-functions).
pub struct ViewLayout {
    /// With one element in a runtime-sized array.
    pub minimum_size: u64,
    /// The offset and stride of the runtime-sized array.
    pub array: Option<(u32, u32)>,
}

impl ViewLayout {
    pub fn of(types: &Types, ty: TypeId) -> ViewLayout {
        let (offset, last) = match types.kind(ty) {
            TypeKind::Struct(declared) => {
                let last = types.structs[declared].members.last();
                last.map_or((0, ty), |member| (member.offset, member.ty))
            }
            _ => (0, ty),
        };
        match types.kind(last) {
            TypeKind::Array { element, count: Count::Runtime } => {
                let stride = types.stride(element);
                let minimum_size = u64::from(offset) + u64::from(stride);
                ViewLayout { minimum_size, array: Some((offset, stride)) }
            }
            _ => ViewLayout { minimum_size: types[ty].size.into(), array: None },
        }
    }
}

/// The store type and view of the first argument, if it is the pointer that the function needs.
pub fn subject(types: &Types, builtin: Builtin, arguments: &[TypeId]) -> Fallible<(TypeId, View)> {
    let needed = match builtin {
        ArrayLength => "a pointer to a runtime-sized array",
        BufferView | BufferArrayView | BufferLength => "a pointer to a buffer",
        WorkgroupUniformLoad => "a pointer to a constructible type or an atomic in `workgroup`",
        _ if builtin.is_ray_query() => "a pointer to a `ray_query`",
        _ => "a pointer to an atomic",
    };
    let [first, ..] = *arguments else {
        return Err(Fault::new(format!("`{builtin}` needs {needed}, but has no arguments")));
    };
    let (store, view) = match types.kind(first) {
        TypeKind::Pointer { store, view } => (store, Some(view)),
        _ => (first, None),
    };
    let kind = types.kind(store);
    let fits = match builtin {
        ArrayLength => matches!(kind, TypeKind::Array { count: Count::Runtime, .. }),
        BufferView | BufferArrayView | BufferLength => matches!(kind, TypeKind::Buffer(_)),
        WorkgroupUniformLoad => {
            view.is_none_or(|view| view.space == AddressSpace::Workgroup)
                && (types.is(store, Properties::CONSTRUCTIBLE)
                    || matches!(kind, TypeKind::Atomic(_)))
        }
        _ if builtin.is_ray_query() => kind == TypeKind::RayQuery,
        _ => matches!(kind, TypeKind::Atomic(_)),
    };
    let help = match (view, kind) {
        (Some(view), _) if fits => return Ok((store, view)),
        (None, _) if fits => Some("take its address with `&`".to_owned()),
        (_, TypeKind::Array { count: Count::Constant(count), .. }) if builtin == ArrayLength => {
            Some(format!("this array always has {count} elements"))
        }
        (_, TypeKind::Scalar(scalar @ (Scalar::I32 | Scalar::U32))) if builtin.is_atomic() => {
            Some(format!("declare the variable or member as `atomic<{scalar}>`"))
        }
        _ => None,
    };
    Err(mismatch::wrong_type(types, builtin.name(), needed, first).help(help))
}

pub fn select(
    types: &mut Types,
    builtin: Builtin,
    parameters: &[Parameter],
    result: TypeId,
    arguments: &[TypeId],
) -> Fallible<Signature> {
    let overload = Overload { scalars: Scalars::ALL, parameters, result: Pattern::Exact(result) };
    overload::select(types, builtin, &[overload], arguments, false)
}
