//! The overloads of the scalar, vector and matrix constructors (§constructor-builtin-function).

use super::overload::Scalars;
use super::{Signature, mismatch};
use crate::lang::{Scalar, TypeName};
use crate::types::{Fallible, Fault, TypeId, TypeKind, Types};

/// Selects the constructor of a scalar, vector or matrix.
pub fn resolve_constructor(
    types: &Types,
    name: TypeName,
    arguments: &[TypeId],
    all_const: bool,
) -> Fallible<Signature> {
    let (columns, rows, scalar) = match name {
        TypeName::Scalar(scalar) => (1, 1, Some(scalar)),
        TypeName::Vector(size, scalar) => (1, size, scalar),
        TypeName::Matrix(columns, rows, scalar) => (columns, rows, scalar),
        _ => unreachable!("{name:?} is not numeric"),
    };
    let shape = match columns {
        1 => TypeId::vector(Scalar::Bool, rows),
        _ => TypeId::matrix(Scalar::Bool, columns, rows),
    };
    let target = Target { types, shape, columns, rows, scalar };
    match *arguments {
        [] => target.zero(),
        [argument] if target.has_shape_of(argument) => Ok(target.conversion(argument, all_const)),
        _ if rows == 1 => Err(target.scalar_mismatch(arguments)),
        _ => target.components(arguments, all_const),
    }
}

struct Target<'a> {
    types: &'a Types,
    /// With `bool` in place of the scalar type.
    shape: TypeId,
    columns: u8,
    rows: u8,
    /// `None` when it is inferred.
    scalar: Option<Scalar>,
}

impl Target<'_> {
    #[inline(always)]
    fn has_shape_of(&self, ty: TypeId) -> bool {
        ty.raw < TypeId::VOID.raw && ty.with_component(Scalar::Bool) == self.shape
    }

    fn zero(&self) -> Fallible<Signature> {
        let scalar = match self.scalar {
            Some(scalar) => scalar,
            None if self.columns == 1 => Scalar::AbstractInt,
            None => {
                let name = self.name();
                return Err(Fault::new(format!("cannot infer the component type of `{name}()`"))
                    .help(format!("write `{name}f()` for a matrix of zeros")));
            }
        };
        Ok(Signature::returning(self.shape.with_component(scalar)))
    }

    fn conversion(&self, argument: TypeId, all_const: bool) -> Signature {
        let source = match argument.component() {
            Some(scalar) if !all_const => argument.with_component(scalar.concrete()),
            _ => argument,
        };
        let mut signature = Signature::returning(match self.scalar {
            Some(scalar) => self.shape.with_component(scalar),
            None => source,
        });
        signature.parameters[0] = source;
        signature
    }

    fn components(&self, arguments: &[TypeId], all_const: bool) -> Fallible<Signature> {
        let mut scalars = match self.scalar {
            Some(scalar) => Scalars::of(scalar),
            None if self.columns == 1 => Scalars::allowed(all_const),
            None => Scalars::allowed(all_const) & Scalars::FLOAT,
        };
        let (mut count, mut index) = (0, 0);
        while index < arguments.len() {
            let (scalar, size) = match self.types[arguments[index]].kind {
                TypeKind::Scalar(scalar) => (scalar, 1),
                TypeKind::Vector { scalar, size } => (scalar, size),
                _ => return Err(self.wrong_shape(arguments, index)),
            };
            if self.columns > 1 && size != self.matrix_part(arguments) {
                return Err(self.wrong_shape(arguments, index));
            }
            if scalars & Scalars::targets(scalar) == 0 {
                return Err(self.wrong_scalar(arguments[index], scalars).at(index));
            }
            scalars &= Scalars::targets(scalar);
            count += size as usize;
            index += 1;
        }
        if count != (self.columns * self.rows) as usize && (count != 1 || self.columns != 1) {
            return Err(self.wrong_count(arguments, count));
        }
        let scalar = Scalars::best(scalars);
        let mut signature = Signature::returning(self.shape.with_component(scalar));
        while index > 0 {
            index -= 1;
            signature.parameters[index] = arguments[index].with_component(scalar);
        }
        Ok(signature)
    }

    /// The size of each argument of a matrix: they are all columns or all scalars.
    fn matrix_part(&self, arguments: &[TypeId]) -> u8 {
        if matches!(self.types[arguments[0]].kind, TypeKind::Scalar(_)) { 1 } else { self.rows }
    }

    fn name(&self) -> String {
        match (self.scalar, self.columns, self.rows) {
            (Some(scalar), ..) => self.types.name(self.shape.with_component(scalar)),
            (None, 1, size) => format!("vec{size}"),
            (None, columns, rows) => format!("mat{columns}x{rows}"),
        }
    }

    #[cold]
    fn scalar_mismatch(&self, arguments: &[TypeId]) -> Box<Fault> {
        let &[argument] = arguments else {
            return mismatch::wrong_count(&self.name(), 0, 1, arguments.len());
        };
        let name = self.name();
        let help = match argument.lanes() {
            Some((_, size)) => Some(format!("`vec{size}<{name}>(…)` converts each component")),
            None => mismatch::access_help(self.types, argument),
        };
        mismatch::wrong_type(self.types, &name, "a scalar", argument).help(help)
    }

    #[cold]
    fn wrong_shape(&self, arguments: &[TypeId], index: usize) -> Box<Fault> {
        let (columns, rows, found) = (self.columns, self.rows, arguments[index]);
        let needed = match columns {
            1 => "scalars or vectors".to_owned(),
            _ => format!("{columns} columns of type `vec{rows}` or {} scalars", columns * rows),
        };
        let help = match self.types.kind(found) {
            TypeKind::Matrix { rows: found_rows, .. } if columns > 1 && found_rows >= rows => {
                let part = if found_rows > rows { &".xyzw"[..=rows as usize] } else { "" };
                Some(format!("pass the columns one by one: `m[0]{part}, m[1]{part}, …`"))
            }
            _ => mismatch::access_help(self.types, found),
        };
        mismatch::wrong_type(self.types, &self.name(), &needed, found).at(index).help(help)
    }

    #[cold]
    fn wrong_scalar(&self, found: TypeId, scalars: u16) -> Box<Fault> {
        let wanted = Scalars::best(scalars & Scalars::CONCRETE);
        let needed = match self.scalar {
            Some(_) => format!("components of type `{wanted}`"),
            None if self.columns > 1 && scalars.count_ones() > 1 => {
                "floating-point components".to_owned()
            }
            None => format!("components of one type, so far `{}`", Scalars::best(scalars)),
        };
        let help = mismatch::mend(self.types, "it", found, &[found.with_component(wanted)]);
        mismatch::wrong_type(self.types, &self.name(), &needed, found).help(help)
    }

    #[cold]
    fn wrong_count(&self, arguments: &[TypeId], count: usize) -> Box<Fault> {
        let (name, rows) = (self.name(), self.rows as usize);
        let (wanted, found, unit) = match self.columns as usize {
            1 => (rows, count, "components"),
            columns if count == arguments.len() => (columns * rows, count, "scalars"),
            columns => (columns, arguments.len(), "columns"),
        };
        let help = match (self.columns, arguments.len()) {
            (1, 1) if count > rows => Some(format!("select them with `.{}`", &"xyzw"[..rows])),
            (2.., 1) if count == 1 => {
                Some("there is no diagonal form: write out each column".to_owned())
            }
            _ => None,
        };
        Fault::new(format!("`{name}` needs {wanted} {unit}, but was given {found}")).help(help)
    }
}
