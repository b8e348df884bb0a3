//! Overloads as rows of patterns, and how arguments match them.
//!
//! A row has one unknown scalar type and one unknown shape. Each argument narrows the set of scalar
//! types that remain, and the first of those left is the one of the lowest conversion rank.

use super::{Signature, mismatch};
use crate::lang::{Builtin, Scalar};
use crate::types::{Fallible, ResultStruct, TypeId, TypeKind, Types};

/// Names for sets of scalar types, which are bit masks.
pub struct Scalars;

impl Scalars {
    pub const BOOL: u16 = Scalars::of(Scalar::Bool);
    pub const ABSTRACT: u16 = Scalars::of(Scalar::AbstractInt) | Scalars::of(Scalar::AbstractFloat);
    pub const CONCRETE: u16 = Scalars::ALL & !Scalars::ABSTRACT;
    pub const INDEX: u16 = Scalars::of(Scalar::I32) | Scalars::of(Scalar::U32);
    pub const UNSIGNED: u16 = Scalars::of(Scalar::U32) | Scalars::of(Scalar::U64);
    pub const INTEGER: u16 = Scalars::of(Scalar::AbstractInt)
        | Scalars::INDEX
        | Scalars::UNSIGNED
        | Scalars::of(Scalar::I64);
    pub const FLOAT: u16 = Scalars::NUMERIC & !Scalars::INTEGER;
    pub const NUMERIC: u16 = Scalars::ALL & !Scalars::BOOL;
    pub const SIGNED: u16 = Scalars::NUMERIC & !Scalars::UNSIGNED;
    /// All but the 64-bit types of the wgpu dialect.
    pub const STANDARD: u16 = Scalars::of(Scalar::I64) - 1;
    pub const ALL: u16 = (1 << Scalar::ALL.len()) - 1;

    #[inline(always)]
    pub const fn of(scalar: Scalar) -> u16 {
        1 << scalar as u16
    }

    /// What a value of this type converts to automatically.
    #[inline(always)]
    pub const fn targets(scalar: Scalar) -> u16 {
        match scalar {
            Scalar::AbstractInt => Scalars::NUMERIC,
            Scalar::AbstractFloat => Scalars::FLOAT,
            _ => Scalars::of(scalar),
        }
    }

    /// The types that a call may choose from.
    #[inline(always)]
    pub const fn allowed(all_const: bool) -> u16 {
        if all_const { Scalars::ALL } else { Scalars::CONCRETE }
    }

    /// The member of the lowest conversion rank. That is the first, because no set that arises
    /// holds abstract-float and an integer type without also holding abstract-int.
    #[inline(always)]
    pub const fn best(set: u16) -> Scalar {
        Scalar::ALL[set.trailing_zeros() as usize]
    }
}

/// The type of a parameter or result, in terms of the row's scalar type `S` and size `N`.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// `S` or `vecN<S>`.
    Lanes,
    /// `vecN<S>`.
    Vector,
    /// `vec3<S>`.
    Vector3,
    /// `S`.
    Component,
    /// The shape of the arguments before it, with this scalar type.
    Shaped(Scalar),
    Exact(TypeId),
    /// A scalar or vector of this size, of `i32` or `u32`, whatever the other arguments are.
    Index(u8),
    Sampler {
        comparison: bool,
    },
    /// A texture or pointer that the row was made for.
    Given,
    Matrix,
    SquareMatrix,
    Transposed,
    FrexpResult,
    ModfResult,
}

pub type Parameter = (&'static str, Pattern);

#[derive(Clone, Copy)]
pub struct Overload<'a> {
    /// What `S` can be.
    pub scalars: u16,
    pub parameters: &'a [Parameter],
    pub result: Pattern,
}

/// Picks the first overload that takes the arguments.
pub fn select(
    types: &mut Types,
    builtin: Builtin,
    overloads: &[Overload],
    arguments: &[TypeId],
    all_const: bool,
) -> Fallible<Signature> {
    let mut index = 0;
    while index < overloads.len() {
        let overload = &overloads[index];
        if overload.parameters.len() == arguments.len()
            && let Ok(generic) = overload.bind(types, arguments, all_const)
        {
            return Ok(overload.instantiate(types, generic, arguments));
        }
        index += 1;
    }
    Err(mismatch::of_call(types, builtin, overloads, arguments))
}

impl Overload<'_> {
    /// The row's shape and scalar type as one type, or the first argument that does not fit.
    /// There can be fewer arguments than parameters.
    pub fn bind(
        &self,
        types: &Types,
        arguments: &[TypeId],
        all_const: bool,
    ) -> Result<TypeId, usize> {
        let mut scalars = self.scalars & Scalars::allowed(all_const);
        let mut shape = None;
        let mut index = 0;
        while index < arguments.len() {
            let argument = arguments[index];
            let kind = types.kind(argument);
            let (scalar, size) = match kind {
                TypeKind::Scalar(scalar) => (scalar, 1),
                TypeKind::Vector { scalar, size } => (scalar, size),
                TypeKind::Matrix { scalar, .. } => (scalar, 0),
                _ => (Scalar::Bool, 0),
            };
            let pattern = self.parameters[index].1;
            let own_shape = argument.with_component(Scalar::Bool);
            let same_shape = match shape {
                Some(shape) => own_shape == shape,
                None => true,
            };
            let fits = match pattern {
                Pattern::Lanes => size > 0 && same_shape,
                Pattern::Vector => size > 1 && same_shape,
                Pattern::Vector3 => size == 3,
                Pattern::Component => size == 1,
                Pattern::Shaped(wanted) => size > 0 && same_shape && scalar.converts_to(wanted),
                Pattern::Exact(wanted) => argument == wanted || types.converts(argument, wanted),
                Pattern::Index(wanted) => {
                    size == wanted && Scalars::targets(scalar) & Scalars::INDEX != 0
                }
                Pattern::Sampler { comparison: wanted } => {
                    matches!(kind, TypeKind::Sampler { comparison } if comparison == wanted)
                }
                Pattern::Matrix => matches!(kind, TypeKind::Matrix { .. }),
                Pattern::SquareMatrix => {
                    matches!(kind, TypeKind::Matrix { columns, rows, .. } if columns == rows)
                }
                _ => true,
            };
            match pattern {
                Pattern::Lanes
                | Pattern::Vector
                | Pattern::Vector3
                | Pattern::Matrix
                | Pattern::SquareMatrix => {
                    shape = Some(own_shape);
                    scalars &= Scalars::targets(scalar);
                }
                Pattern::Component => scalars &= Scalars::targets(scalar),
                _ => {}
            }
            if !fits || scalars == 0 {
                return Err(index);
            }
            index += 1;
        }
        let scalar = Scalars::best(scalars);
        Ok(match shape {
            Some(shape) => shape.with_component(scalar),
            None => TypeId::scalar(scalar),
        })
    }

    fn instantiate(&self, types: &mut Types, generic: TypeId, arguments: &[TypeId]) -> Signature {
        let result = self.result.instantiate(types, generic, TypeId::VOID);
        let mut signature = Signature::returning(result);
        let mut index = 0;
        while index < arguments.len() {
            signature.parameters[index] =
                self.parameters[index].1.instantiate(types, generic, arguments[index]);
            index += 1;
        }
        signature
    }
}

impl Pattern {
    fn instantiate(self, types: &mut Types, generic: TypeId, argument: TypeId) -> TypeId {
        match self {
            Pattern::Lanes | Pattern::Vector | Pattern::Vector3 => generic,
            Pattern::Matrix | Pattern::SquareMatrix => generic,
            Pattern::Component => TypeId::scalar(generic.component().expect("a numeric type")),
            Pattern::Shaped(scalar) => generic.with_component(scalar),
            Pattern::Exact(ty) => ty,
            Pattern::Index(_) => types.concrete(argument),
            Pattern::Sampler { .. } | Pattern::Given => argument,
            Pattern::Transposed => match types.kind(generic) {
                TypeKind::Matrix { scalar, columns, rows } => TypeId::matrix(scalar, rows, columns),
                kind => unreachable!("{kind:?} is not a matrix"),
            },
            Pattern::FrexpResult => types.result_struct(ResultStruct::Frexp(generic)),
            Pattern::ModfResult => types.result_struct(ResultStruct::Modf(generic)),
        }
    }
}
