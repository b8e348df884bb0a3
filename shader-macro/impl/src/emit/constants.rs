//! Writes a shader's module-scope constants.

use super::doc_from_shader;
use crate::host::{array_type, math_type};
use crate::tokens::put;
use crate::unit::{Place, Unit};
use shader_core::reflect::{Scalar, Type, Value, f16_to_bits};

/// They go in the shader's outermost module, where each struct has the shader's own name for it.
pub fn generate(unit: &Unit, shader: usize) -> String {
    let mut writer = Writer { unit, shader, code: String::new() };
    let reflection = &unit.shaders[shader].reflection;
    for (constant, name) in
        reflection.constants.iter().zip(&unit.types.scopes[shader].constant_names)
    {
        let start = writer.code.len();
        writer.code += &doc_from_shader(
            &constant.declaration,
            &format!("A constant of type `{}`.", constant.ty.name(&reflection.structs)),
        );
        put!(writer.code, "#[allow(clippy::approx_constant)] pub const {name}: ");
        let written = writer.ty(&constant.ty).and_then(|()| {
            writer.code.push('=');
            writer.value(&constant.ty, &constant.value)
        });
        match written {
            Some(()) => writer.code.push(';'),
            None => writer.code.truncate(start),
        }
    }
    writer.code
}

/// Its methods give `None` for a struct that has no Rust type, or one whose fields are not the
/// shader's.
struct Writer<'a> {
    unit: &'a Unit,
    shader: usize,
    code: String,
}

impl Writer<'_> {
    fn ty(&mut self, ty: &Type) -> Option<()> {
        match ty {
            Type::Array { element, count, .. } => {
                self.code.push('[');
                self.ty(element)?;
                put!(self.code, "; {}]", (*count)?);
            }
            Type::Struct(index) => {
                self.unit
                    .types
                    .of(self.shader, *index)
                    .filter(|host| !host.is_packed && host.reused.is_none())?;
                self.code += &self.unit.types.scopes[self.shader].struct_names[*index];
            }
            _ => self.code += &self.unit.rust_type(self.shader, ty, Place::Shader(self.shader)),
        }
        Some(())
    }

    fn value(&mut self, ty: &Type, value: &Value) -> Option<()> {
        let shader = &self.unit.shaders[self.shader];
        match *ty {
            Type::Scalar(scalar) => self.scalar(scalar, value),
            Type::Vector { .. } | Type::Matrix { .. }
                if math_type(shader.config.math, ty).is_some() =>
            {
                put!(self.code, "__rt::__private::from_arrays::<{}, _>(", array_type(ty));
                self.arrays(ty, value);
                self.code.push(')');
            }
            Type::Vector { .. } | Type::Matrix { .. } => self.arrays(ty, value),
            Type::Array { ref element, count, .. } => {
                self.list(value, count?, &mut |writer, value| writer.value(element, value))?
            }
            Type::Struct(index) => {
                self.ty(ty)?;
                self.code.push('{');
                for field in &self.unit.types.of(self.shader, index)?.fields {
                    put!(self.code, "{}:", field.name);
                    let part = if let Value::Composite(parts) = value {
                        &parts[field.member]
                    } else {
                        value
                    };
                    self.value(&shader.reflection.structs[index].members[field.member].ty, part)?;
                    self.code.push(',');
                }
                self.code.push('}');
            }
            Type::Atomic(_) | Type::Buffer { .. } => return None,
        }
        Some(())
    }

    fn arrays(&mut self, ty: &Type, value: &Value) {
        let (part, count) = match *ty {
            Type::Matrix { scalar, columns, rows } => {
                (Type::Vector { scalar, length: rows }, columns)
            }
            Type::Vector { scalar, length } => (Type::Scalar(scalar), length),
            Type::Scalar(scalar) => return self.scalar(scalar, value),
            _ => unreachable!("a matrix or a part of one"),
        };
        self.list(value, count, &mut |writer, value| {
            writer.arrays(&part, value);
            Some(())
        });
    }

    fn list(
        &mut self,
        value: &Value,
        count: u32,
        write: &mut dyn FnMut(&mut Self, &Value) -> Option<()>,
    ) -> Option<()> {
        self.code.push('[');
        if let Value::Composite(parts) = value {
            for part in parts {
                write(self, part)?;
                self.code.push(',');
            }
        } else {
            write(self, value)?;
            put!(self.code, "; {count}");
        }
        self.code.push(']');
        Some(())
    }

    fn scalar(&mut self, scalar: Scalar, value: &Value) {
        let (integer, float) = match *value {
            Value::Bool(value) => (value.into(), 0.0),
            Value::Int(value) => (value, 0.0),
            Value::Float(value) => (0, value),
            Value::Composite(_) | Value::Zero => (0, 0.0),
        };
        match scalar {
            Scalar::Bool => put!(self.code, " {}", integer != 0),
            Scalar::I32 | Scalar::U32 | Scalar::I64 => put!(self.code, " {integer}"),
            Scalar::U64 => put!(self.code, " {}", integer.cast_unsigned()),
            Scalar::F16 => put!(self.code, " __rt::f16::from_bits({})", f16_to_bits(float)),
            Scalar::F32 => put!(self.code, " {:?}", float as f32),
            Scalar::F64 => put!(self.code, " {float:?}"),
        }
    }
}
