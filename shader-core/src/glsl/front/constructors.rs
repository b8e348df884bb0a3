//! Constructors. GLSL's convert, truncate and regroup components; WGSL's need exact arguments.

use super::Front;
use crate::glsl::error::{Error, Place, Result};
use crate::glsl::tree::{ExprId, ExprKind, Length};
use crate::glsl::types::{Image, ImageClass, Numeric, Type};
use crate::glsl::value::Value;

impl Front<'_> {
    pub(super) fn construct(
        &mut self,
        ty: Type,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        match ty {
            _ if arguments.is_empty() => {
                Err(Error::new(place, "a constructor needs at least one argument"))
            }
            Type::Numeric(shape) => self.construct_numeric(shape, arguments, place),
            Type::Image(image) if image.class == ImageClass::Combined => {
                self.combine(image, arguments, place)
            }
            Type::Array(_) | Type::Struct(_) => self.construct_composite(ty, arguments, place),
            _ => Err(Error::new(
                place,
                format!("`{}` has no constructor", self.program.describe(ty)),
            )),
        }
    }

    fn construct_composite(
        &mut self,
        mut ty: Type,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        let mut element = None;
        let mut count = self.program.members(ty).len();
        if let Some(array) = self.program.array(ty) {
            let completed = self.completed(array.element, self.ty(arguments[0]));
            let length = if array.length == Length::Unsized {
                Length::Fixed(arguments.len() as u32)
            } else {
                array.length
            };
            ty = self.program.array_of(completed, length);
            self.require_value_type(ty, place)?;
            (element, count) =
                (Some(completed), self.program.elements(ty).map_or(0, |(_, count)| count as usize));
        }
        if arguments.len() != count {
            let message = format!(
                "`{}` needs {count} value(s), not {}",
                self.program.describe(ty),
                arguments.len()
            );
            return Err(Error::new(place, message));
        }
        let mut parts = Vec::with_capacity(count);
        for (position, &argument) in arguments.iter().enumerate() {
            let wanted = element.unwrap_or_else(|| self.program.members(ty)[position].ty);
            parts.push(self.convert(argument, wanted)?);
        }
        Ok(self.construction(ty, &parts, place))
    }

    fn construction(&mut self, ty: Type, parts: &[ExprId], place: Place) -> ExprId {
        let list = self.program.arguments.extend(parts);
        self.program.add(ExprKind::Construct(list), ty, 0, parts, place)
    }

    fn combine(&mut self, image: Image, arguments: &[ExprId], place: Place) -> Result<ExprId> {
        let texture_type =
            Type::Image(Image { class: ImageClass::Texture, shadow: false, ..image });
        let &[texture, sampler] = arguments else {
            return Err(Error::new(
                place,
                format!("`{}` is made of a texture and a sampler", image.glsl()),
            ));
        };
        self.convert(texture, texture_type)?;
        self.convert(sampler, Type::Sampler)?;
        Ok(self.program.add(
            ExprKind::Combine(texture, sampler),
            Type::Image(image),
            0,
            arguments,
            place,
        ))
    }

    fn construct_numeric(
        &mut self,
        shape: Numeric,
        arguments: &[ExprId],
        place: Place,
    ) -> Result<ExprId> {
        let mut parts = [arguments[0]; 16];
        let mut shapes = [shape; 16];
        let mut supplied = 0;
        for (position, &argument) in arguments.iter().enumerate() {
            let Type::Numeric(given) = self.ty(argument) else {
                let message =
                    format!("`{}` cannot be made from `{}`", shape.glsl(), self.describe(argument));
                return Err(Error::new(self.place_of(argument), message));
            };
            if supplied >= shape.components() {
                return Err(Error::new(
                    self.place_of(argument),
                    format!("too many values for `{}`", shape.glsl()),
                ));
            }
            // A matrix can hold only floats, so it is converted after its components are taken out.
            let convertible = !given.is_matrix() || shape.scalar.is_float();
            parts[position] =
                if convertible { self.cast(argument, shape.scalar) } else { argument };
            shapes[position] = given;
            supplied += given.components();
        }
        let (parts, shapes) = (&mut parts[..arguments.len()], &shapes[..arguments.len()]);
        let ty = Type::Numeric(shape);
        let expr = match *shapes {
            [only] if only.of(shape.scalar) == ty => parts[0],
            [only] if shape.is_matrix() && (only.is_scalar() || only.is_matrix()) => {
                self.template(resized_matrix(shape, only).into(), ty, 0, parts, place)
            }
            [only] if only.is_scalar() => self.splat(parts[0], shape.rows),
            _ if supplied < shape.components() => {
                let message = format!(
                    "`{}` needs {} components, not {supplied}",
                    shape.glsl(),
                    shape.components()
                );
                return Err(Error::new(place, message));
            }
            _ if needs_regrouping(shape, shapes) => {
                self.template(regrouped(shape, shapes).into(), ty, 0, parts, place)
            }
            _ if shape.is_matrix() => self.construction(ty, parts, place),
            _ => self.construct_vector(shape, parts, supplied - shape.components(), place),
        };
        self.program.exprs[expr].place = place;
        Ok(expr)
    }

    /// `excess` components of the last part are dropped.
    fn construct_vector(
        &mut self,
        shape: Numeric,
        parts: &mut [ExprId],
        excess: u8,
        place: Place,
    ) -> ExprId {
        let last = parts.len() - 1;
        if excess > 0 {
            let kept = self.ty(parts[last]).lanes().map_or(1, |given| given.rows - excess);
            parts[last] = self.swizzle(parts[last], &[0, 1, 2][..kept as usize], place);
        }
        if last == 0 {
            return parts[0];
        }
        let expr = self.construction(Type::Numeric(shape), parts, place);
        let value = self.concatenated(parts);
        self.folded(expr, value)
    }

    fn concatenated(&self, parts: &[ExprId]) -> Option<Value> {
        let mut result = self.program.value(parts[0])?;
        let mut filled = 0;
        for &part in parts {
            let (value, rows) = (self.program.value(part)?, self.ty(part).lanes()?.rows as usize);
            result[filled..filled + rows].copy_from_slice(&value[..rows]);
            filled += rows;
        }
        Some(result)
    }
}

fn needs_regrouping(shape: Numeric, given: &[Numeric]) -> bool {
    let all_have = |rows: u8| given.iter().all(|part| part.rows == rows && !part.is_matrix());
    if shape.is_matrix() {
        return !all_have(1) && !all_have(shape.rows);
    }
    for part in given {
        if part.is_matrix() {
            return true;
        }
    }
    false
}

/// A template that lists the components of the arguments one by one.
fn regrouped(shape: Numeric, given: &[Numeric]) -> String {
    let mut components = Vec::new();
    for (position, part) in given.iter().enumerate() {
        for at in 0..part.components() {
            components.push(match (at / part.rows, at % part.rows) {
                _ if part.is_scalar() => format!("${position:x}"),
                (column, row) if part.is_matrix() => {
                    format!("{}(#{position:x}[{column}][{row}])", shape.scalar.wgsl())
                }
                (_, row) => format!("#{position:x}[{row}]"),
            });
        }
    }
    format!("$T({})", components[..shape.components() as usize].join(", "))
}

/// A template for a diagonal matrix, or for one of another size that the identity fills out.
fn resized_matrix(shape: Numeric, given: Numeric) -> String {
    let mut text = String::from("$T(");
    let whole_columns = shape.columns <= given.columns && shape.rows <= given.rows;
    for column in 0..shape.columns {
        if whole_columns {
            text += ["#0[0].", "#0[1].", "#0[2].", "#0[3]."][column as usize];
            text += &"xyzw"[..shape.rows as usize];
            text += ", ";
            continue;
        }
        for row in 0..shape.rows {
            match (given.is_matrix(), column == row) {
                (true, _) if column < given.columns && row < given.rows => {
                    text += &format!("#0[{column}][{row}], ")
                }
                (true, true) => text += "1.0, ",
                (false, true) => text += "$0, ",
                (_, false) => text += "0.0, ",
            }
        }
    }
    text.truncate(text.len() - 2);
    text + ")"
}
