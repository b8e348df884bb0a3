//! Describes types, structs, resources and constant values.

use super::Builder;
use crate::eval::{self, ConstId, Constants};
use crate::lang::{self, AddressSpace, TextureClass};
use crate::limits::{REFLECTED_NUMBERS, REFLECTED_NUMBERS_IN_ALL};
use crate::reflect::{
    Access, Declaration, Dimension, Interpolation, InterpolationSampling, Io, Member, Resource,
    SampleKind, Scalar, Struct, Type, Value,
};
use crate::syntax::ast::{DeclId, DeclKind};
use crate::types::{self, Count, Properties, ResultStruct, TypeId, TypeKind, View};

impl Builder<'_> {
    pub(super) fn add_structs(&mut self) {
        for declared in &self.model.types.structs {
            let described = self.describe_struct(declared);
            self.struct_positions.push(described.as_ref().map(|_| self.reflection.structs.len()));
            self.reflection.structs.extend(described);
        }
    }

    /// The result struct of a builtin function has no declaration, and is left out.
    fn describe_struct(&self, declared: &types::Struct) -> Option<Struct> {
        let (ast, types) = (&self.model.ast, &self.model.types);
        if declared.result == Some(ResultStruct::RayDesc) {
            return self.predeclared_struct(declared);
        }
        let decls = ast.decls.as_slice();
        let position = decls.partition_point(|decl| decl.name.span.start < declared.span.start);
        let decl = decls.get(position).filter(|decl| decl.name.span == declared.span)?;
        let DeclKind::Struct(fields) = decl.kind else { return None };
        let mut members = Vec::with_capacity(declared.members.len());
        for (member, field) in declared.members.iter().zip(&ast.fields[fields]) {
            let start = ast.attributes[field.attributes]
                .first()
                .map_or(member.span, |attribute| attribute.span)
                .start;
            members.push(Member {
                ty: self.ty(member.ty)?,
                declaration: self.named(
                    member.span,
                    start,
                    Some(ast.exprs[field.ty.root].span.end),
                ),
                offset: member.offset,
                size: member.size,
                io: io(member.io),
            });
        }
        Some(Struct {
            declaration: self.declaration(DeclId::new(position)),
            members,
            size: types[declared.ty].size,
            align: types[declared.ty].align,
            is_host_shareable: types.is(declared.ty, Properties::HOST_SHAREABLE),
            is_runtime_sized: types.is(declared.ty, Properties::RUNTIME_SIZED),
        })
    }

    /// `RayDesc` can be in a buffer, so the host needs its layout.
    fn predeclared_struct(&self, declared: &types::Struct) -> Option<Struct> {
        let named = |name: &str| Declaration { name: name.to_owned(), ..Declaration::default() };
        let mut members = Vec::new();
        for &types::Member { name, ty, offset, size, .. } in &declared.members {
            let declaration = named(self.model.symbol_text(name));
            members.push(Member { ty: self.ty(ty)?, declaration, offset, size, io: None });
        }
        let types::Type { size, align, .. } = self.model.types[declared.ty];
        let declaration = named(&declared.name);
        Some(Struct {
            declaration,
            members,
            size,
            align,
            is_host_shareable: true,
            is_runtime_sized: false,
        })
    }

    /// `None` for what is not data, or has a size that overrides decide.
    pub(super) fn ty(&self, id: TypeId) -> Option<Type> {
        let length = |count| match count {
            Count::Constant(count) => Some(Some(count)),
            Count::Runtime => Some(None),
            Count::Override(_) => None,
        };
        Some(match self.model.types.kind(id) {
            TypeKind::Scalar(component) => Type::Scalar(scalar(component)),
            TypeKind::Atomic(component) => Type::Atomic(scalar(component)),
            TypeKind::Vector { scalar: component, size } => {
                Type::Vector { scalar: scalar(component), length: size.into() }
            }
            TypeKind::Matrix { scalar: component, columns, rows } => Type::Matrix {
                scalar: scalar(component),
                columns: columns.into(),
                rows: rows.into(),
            },
            TypeKind::Array { element, count } => {
                let element = self.ty(element)?;
                Type::array(element, length(count)?, &self.reflection.structs)
            }
            TypeKind::Struct(id) => Type::Struct(self.struct_positions[id.index()]?),
            TypeKind::Buffer(count) => Type::Buffer { size: length(count)? },
            _ => return None,
        })
    }

    pub(super) fn resource(&self, ty: TypeId, view: View) -> Option<Resource> {
        let texture = match self.model.types.kind(ty) {
            TypeKind::Sampler { comparison } => return Some(Resource::Sampler { comparison }),
            TypeKind::AccelerationStructure => return Some(Resource::AccelerationStructure),
            TypeKind::Texture(texture) => texture,
            _ if view.space == AddressSpace::Uniform => return self.ty(ty).map(Resource::Uniform),
            _ => return Some(Resource::Storage { ty: self.ty(ty)?, access: access(view.access) }),
        };
        let dimension = match texture.dimension {
            lang::Dimension::D1 => Dimension::D1,
            lang::Dimension::D2 => Dimension::D2,
            lang::Dimension::D2Array => Dimension::D2Array,
            lang::Dimension::D3 => Dimension::D3,
            lang::Dimension::Cube => Dimension::Cube,
            lang::Dimension::CubeArray => Dimension::CubeArray,
            lang::Dimension::D1Array | lang::Dimension::Buffer => return None,
        };
        let (sample, multisampled) = match texture.class {
            TextureClass::Sampled(channel) => (SampleKind::Color(scalar(channel)), false),
            TextureClass::Multisampled(channel) => (SampleKind::Color(scalar(channel)), true),
            TextureClass::Depth => (SampleKind::Depth, false),
            TextureClass::DepthMultisampled => (SampleKind::Depth, true),
            TextureClass::Storage(format, _) if format.is_any() => return None,
            TextureClass::Storage(format, mode) => {
                return Some(Resource::StorageTexture {
                    dimension,
                    format: format.name(),
                    access: access(mode),
                });
            }
            TextureClass::External => return Some(Resource::ExternalTexture),
        };
        Some(Resource::Texture { dimension, sample, multisampled })
    }

    fn constants(&self) -> &Constants {
        self.pipeline.map_or(&self.model.constants, |pipeline| &pipeline.constants)
    }

    /// A short declaration can name a large constant again, so their sum has a limit too.
    pub(super) fn has_room_for(&mut self, id: ConstId) -> bool {
        let ty = self.constants()[id].ty;
        if !matches!(self.model.types.kind(ty), TypeKind::Array { .. } | TypeKind::Struct(_)) {
            return true;
        } else if self.numbers >= REFLECTED_NUMBERS_IN_ALL {
            return false;
        }
        let count = self.numbers_in(ty);
        self.numbers += count.min(REFLECTED_NUMBERS);
        count <= REFLECTED_NUMBERS
    }

    pub(super) fn constant(&self, id: ConstId) -> Option<(Type, Value)> {
        let constants = self.constants();
        let mut described = self.ty(constants[id].ty)?;
        let mut fit = Fit::Concrete;
        let value = self.value(constants, id, &mut fit);
        if fit != Fit::Concrete {
            described = self.with_scalar(described, fit);
        }
        Some((described, value))
    }

    /// Stops counting soon after the limit.
    fn numbers_in(&self, ty: TypeId) -> usize {
        let types = &self.model.types;
        let count = types.child_count(ty);
        if !matches!(types.kind(ty), TypeKind::Struct(_)) {
            return if count == 0 {
                1
            } else {
                count.saturating_mul(self.numbers_in(types.child(ty, 0)))
            };
        }
        let mut total = 0_usize;
        for index in 0..count {
            if total <= REFLECTED_NUMBERS {
                total = total.saturating_add(self.numbers_in(types.child(ty, index)));
            }
        }
        total
    }

    fn value(&self, constants: &Constants, id: ConstId, fit: &mut Fit) -> Value {
        let eval::Constant { ty, value } = constants[id];
        match value {
            eval::Value::Bool(value) => Value::Bool(value),
            eval::Value::Int(value) => {
                if ty == TypeId::ABSTRACT_INT && i32::try_from(value).is_err() {
                    *fit = Fit::Integer;
                }
                Value::Int(value)
            }
            eval::Value::Float(value) => {
                if ty == TypeId::ABSTRACT_FLOAT && (value as f32).is_infinite() {
                    *fit = Fit::Float;
                }
                Value::Float(value)
            }
            eval::Value::Zero => Value::Zero,
            eval::Value::Splat(child) => Value::Composite(vec![
                self.value(constants, child, fit);
                self.model.types.child_count(ty)
            ]),
            eval::Value::Composite(children) => {
                let mut parts = Vec::with_capacity(children.len());
                for &child in &constants.children[children] {
                    parts.push(self.value(constants, child, fit));
                }
                Value::Composite(parts)
            }
        }
    }

    fn with_scalar(&self, ty: Type, fit: Fit) -> Type {
        let scalar = if fit == Fit::Integer { Scalar::I64 } else { Scalar::F64 };
        match ty {
            Type::Vector { length, .. } => Type::Vector { scalar, length },
            Type::Matrix { columns, rows, .. } => Type::Matrix { scalar, columns, rows },
            Type::Array { element, count, .. } => {
                Type::array(self.with_scalar(*element, fit), count, &[])
            }
            _ => Type::Scalar(scalar),
        }
    }
}

/// Whether an abstract constant fits its 32-bit concrete type, or else which kind of 64-bit type it
/// needs.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Concrete,
    Integer,
    Float,
}

impl Type {
    fn array(element: Type, count: Option<u32>, structs: &[Struct]) -> Type {
        let stride = element
            .size(structs)
            .checked_next_multiple_of(element.align(structs))
            .unwrap_or(u32::MAX);
        Type::Array { element: Box::new(element), count, stride }
    }
}

/// An abstract scalar is made concrete.
pub fn scalar(scalar: lang::Scalar) -> Scalar {
    match scalar {
        lang::Scalar::Bool => Scalar::Bool,
        lang::Scalar::I32 | lang::Scalar::AbstractInt => Scalar::I32,
        lang::Scalar::U32 => Scalar::U32,
        lang::Scalar::F32 | lang::Scalar::AbstractFloat => Scalar::F32,
        lang::Scalar::F16 => Scalar::F16,
        lang::Scalar::I64 => Scalar::I64,
        lang::Scalar::U64 => Scalar::U64,
        lang::Scalar::F64 => Scalar::F64,
    }
}

fn access(access: lang::Access) -> Access {
    match access {
        lang::Access::Read => Access::Read,
        lang::Access::Write => Access::Write,
        lang::Access::ReadWrite => Access::ReadWrite,
        lang::Access::Atomic => Access::Atomic,
    }
}

/// Fills in the defaults of `@interpolate` (§interpolation).
pub fn io(io: lang::Io) -> Option<Io> {
    if let Some(builtin) = io.builtin {
        return Some(Io::Builtin(builtin.name()));
    }
    let interpolation = match io.interpolation {
        None | Some(lang::Interpolation::Perspective) => Interpolation::Perspective,
        Some(lang::Interpolation::Linear) => Interpolation::Linear,
        Some(lang::Interpolation::Flat) => Interpolation::Flat,
    };
    let sampling = match io.sampling {
        None if interpolation == Interpolation::Flat => InterpolationSampling::First,
        None | Some(lang::Sampling::Center) => InterpolationSampling::Center,
        Some(lang::Sampling::Centroid) => InterpolationSampling::Centroid,
        Some(lang::Sampling::Sample) => InterpolationSampling::Sample,
        Some(lang::Sampling::First) => InterpolationSampling::First,
        Some(lang::Sampling::Either) => InterpolationSampling::Either,
    };
    Some(Io::Location { location: io.location?, blend_src: io.blend_src, interpolation, sampling })
}
