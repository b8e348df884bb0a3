//! Struct types: those that a shader declares, and those that builtin functions return.

use super::layout::saturate;
use super::{Properties, Type, TypeId, TypeKind, Types, ray};
use crate::base::Id;
use crate::lang::{Io, Scalar, Symbol};
use crate::source::Span;
use std::collections::HashMap;

pub type StructId = Id<Struct>;

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: String,
    /// The name in the declaration; empty for a result struct.
    pub span: Span,
    pub ty: TypeId,
    pub members: Vec<Member>,
    pub result: Option<ResultStruct>,
    /// The position of each name, for a struct too large to search.
    positions: HashMap<u64, usize>,
}

const MOST_SEARCHED: usize = 32;

impl Struct {
    /// The index of the first member with this name.
    pub fn position(&self, name: Symbol) -> Option<usize> {
        let members = self.members.as_slice();
        if members.len() > MOST_SEARCHED {
            return self.positions.get(&name.0.into()).copied();
        }
        let mut index = 0;
        while index < members.len() {
            if members[index].name.0 == name.0 {
                return Some(index);
            }
            index += 1;
        }
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Symbol,
    /// The name in the declaration.
    pub span: Span,
    pub ty: TypeId,
    /// The least that `@offset` allows, until [`Types::add_struct`] sets it.
    pub offset: u32,
    /// The type's own, unless `@size` says otherwise.
    pub size: u32,
    /// The type's own, unless `@align` says otherwise.
    pub align: u32,
    pub io: Io,
}

/// A struct that a builtin function returns or takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultStruct {
    /// `frexp` of this scalar or vector.
    Frexp(TypeId),
    /// `modf` of this scalar or vector.
    Modf(TypeId),
    CompareExchange(Scalar),
    RayDesc,
    RayIntersection,
}

impl Types {
    /// Lays out the members and makes a new type of them (§structure-member-layout).
    pub fn add_struct(&mut self, name: String, span: Span, mut members: Vec<Member>) -> TypeId {
        const OF_ALL: u16 =
            Properties::PLAIN.0 | Properties::CONSTRUCTIBLE.0 | Properties::HOST_SHAREABLE.0;
        let (mut end, mut align, mut depth) = (0u64, 1, 0);
        let (mut of_all, mut of_any) = (OF_ALL, 0);
        for member in &mut members {
            let offset = end.max(member.offset.into()).next_multiple_of(member.align.into());
            member.offset = saturate(offset);
            end = offset + u64::from(member.size);
            align = align.max(member.align);
            let ty = self[member.ty];
            depth = depth.max(ty.depth);
            of_all &= ty.properties.0;
            of_any |= ty.properties.0 & !OF_ALL;
        }
        let ty = self.types.push(Type {
            kind: TypeKind::Struct(StructId::new(self.structs.len())),
            size: saturate(end.next_multiple_of(align.into())),
            align,
            properties: Properties(of_all | of_any),
            depth: depth + 1,
        });
        let mut positions = HashMap::new();
        if members.len() > MOST_SEARCHED {
            for (index, member) in members.iter().enumerate().rev() {
                positions.insert(member.name.0.into(), index);
            }
        }
        self.structs.push(Struct { name, span, ty, members, result: None, positions });
        ty
    }

    /// A member with its type's own size and alignment, and no attributes.
    pub fn plain_member(&self, name: Symbol, span: Span, ty: TypeId) -> Member {
        let Type { size, align, .. } = self[ty];
        Member { name, span, ty, offset: 0, size, align, io: Io::default() }
    }

    /// The type of a result struct, made on first use.
    pub fn result_struct(&mut self, result: ResultStruct) -> TypeId {
        if let Some(&(_, ty)) = self.result_structs.iter().find(|(known, _)| *known == result) {
            return ty;
        }
        const FRACT: Symbol = Symbol::predeclared("fract");
        let (name, members): (_, &[_]) = match result {
            ResultStruct::Frexp(ty) => {
                let is_abstract = self.is(ty, Properties::ABSTRACT);
                let exponent =
                    ty.with_component(if is_abstract { Scalar::AbstractInt } else { Scalar::I32 });
                (
                    result_name("frexp", ty),
                    &[(FRACT, ty), (const { Symbol::predeclared("exp") }, exponent)],
                )
            }
            ResultStruct::Modf(ty) => (
                result_name("modf", ty),
                &[(FRACT, ty), (const { Symbol::predeclared("whole") }, ty)],
            ),
            ResultStruct::CompareExchange(scalar) => (
                format!("__atomic_compare_exchange_result<{scalar}>"),
                &[
                    (const { Symbol::predeclared("old_value") }, TypeId::scalar(scalar)),
                    (const { Symbol::predeclared("exchanged") }, TypeId::BOOL),
                ],
            ),
            ResultStruct::RayDesc => ("RayDesc".to_owned(), &ray::DESCRIPTION),
            ResultStruct::RayIntersection => ("RayIntersection".to_owned(), &ray::INTERSECTION),
        };
        let members =
            members.iter().map(|&(name, ty)| self.plain_member(name, Span::default(), ty));
        let ty = self.add_struct(name, Span::default(), members.collect());
        self.structs.last_mut().expect("just added").result = Some(result);
        self.result_structs.push((result, ty));
        ty
    }
}

fn result_name(function: &str, argument: TypeId) -> String {
    let (scalar, size) = argument.lanes().expect("a scalar or vector");
    let scalar = if scalar.is_abstract() { "abstract" } else { scalar.name() };
    match size {
        1 => format!("__{function}_result_{scalar}"),
        _ => format!("__{function}_result_vec{size}_{scalar}"),
    }
}
