//! The overloads of the operators (§logical-expr to §bit-expr).

use super::mismatch;
use super::overload::Scalars;
use crate::base::sort_by_key;
use crate::lang::BinaryOp::{self, *};
use crate::lang::{Scalar, UnaryOp};
use crate::types::{Fallible, Fault, TypeId, TypeKind, Types};

/// The type of both the operand and the result.
pub fn resolve_unary(types: &Types, op: UnaryOp, operand: TypeId) -> Fallible<TypeId> {
    let (scalars, needed) = match op {
        UnaryOp::Negate => (Scalars::SIGNED, "a signed number or vector"),
        UnaryOp::Not => (Scalars::BOOL, "a `bool` or a vector of them"),
        UnaryOp::Complement => (Scalars::INTEGER, "an integer or a vector of them"),
    };
    let help = match (op, operand.lanes()) {
        (_, Some((scalar, _))) if Scalars::of(scalar) & scalars != 0 => return Ok(operand),
        (UnaryOp::Negate, Some((Scalar::U32, _))) => {
            let signed = types.name(operand.with_component(Scalar::I32));
            Some(format!("convert it with `{signed}(…)`, or subtract it from `0u` to wrap around"))
        }
        (UnaryOp::Negate, None) if operand.component().is_some() => {
            Some("multiply the matrix by `-1.0`".to_owned())
        }
        (UnaryOp::Not, Some((scalar, _))) if scalar.is_integer() => {
            Some("`~` inverts bits, and `== 0` tests for zero".to_owned())
        }
        (_, Some((Scalar::Bool, _))) => Some("`!` negates a `bool`".to_owned()),
        _ => mismatch::access_help(types, operand),
    };
    Err(mismatch::wrong_type(types, op.name(), needed, operand).help(help))
}

/// The types of the left operand, the right operand and the result.
#[inline(always)]
pub fn resolve_binary(
    types: &Types,
    op: BinaryOp,
    left: TypeId,
    right: TypeId,
    all_const: bool,
) -> Fallible<[TypeId; 3]> {
    match signature(types, op, left, right, all_const) {
        Some(signature) => Ok(signature),
        None => Err(explain(types, op, left, right)),
    }
}

#[inline(always)]
const fn operand_scalars(op: BinaryOp) -> u16 {
    match op {
        And | Or => Scalars::INTEGER | Scalars::BOOL,
        Xor | ShiftLeft | ShiftRight => Scalars::INTEGER,
        Equal | NotEqual => Scalars::ALL,
        LogicalAnd | LogicalOr => Scalars::BOOL,
        _ => Scalars::NUMERIC,
    }
}

/// The scalar type, columns and rows. A vector is one column.
#[inline(always)]
fn shape(types: &Types, ty: TypeId) -> Option<(Scalar, u8, u8)> {
    match types[ty].kind {
        TypeKind::Scalar(scalar) => Some((scalar, 1, 1)),
        TypeKind::Vector { scalar, size } => Some((scalar, 1, size)),
        TypeKind::Matrix { scalar, columns, rows } => Some((scalar, columns, rows)),
        _ => None,
    }
}

fn signature(
    types: &Types,
    op: BinaryOp,
    left: TypeId,
    right: TypeId,
    all_const: bool,
) -> Option<[TypeId; 3]> {
    let (
        Some((left_scalar, left_columns, left_rows)),
        Some((right_scalar, right_columns, right_rows)),
    ) = (shape(types, left), shape(types, right))
    else {
        return None;
    };
    let mut scalars =
        operand_scalars(op) & Scalars::allowed(all_const) & Scalars::targets(left_scalar);
    if !op.is_shift() {
        scalars &= Scalars::targets(right_scalar);
    }
    if scalars == 0 {
        return None;
    }
    let scalar = Scalars::best(scalars);
    let (left, right) = (left.with_component(scalar), right.with_component(scalar));
    let result = match op {
        Add | Subtract | Multiply | Divide | Remainder if left_columns + right_columns == 2 => {
            match (left_rows, right_rows) {
                (1, _) => right,
                (_, rows) if rows == 1 || rows == left_rows => left,
                _ => return None,
            }
        }
        Add | Subtract if left == right => left,
        Multiply if left_rows == 1 => right,
        Multiply if right_rows == 1 => left,
        Multiply if left_columns == 1 && left_rows == right_rows => {
            TypeId::vector(scalar, right_columns)
        }
        Multiply if left_columns == right_rows => match right_columns {
            1 => TypeId::vector(scalar, left_rows),
            _ => TypeId::matrix(scalar, right_columns, left_rows),
        },
        _ if left != right || left_columns != 1 => return None,
        ShiftLeft | ShiftRight if right_scalar.converts_to(Scalar::U32) => {
            return Some([left, right.with_component(Scalar::U32), left]);
        }
        And | Or | Xor => left,
        LogicalAnd | LogicalOr if left_rows == 1 => left,
        _ if op.is_comparison() => left.with_component(Scalar::Bool),
        _ => return None,
    };
    Some([left, right, result])
}

#[cold]
fn explain(types: &Types, op: BinaryOp, left: TypeId, right: TypeId) -> Box<Fault> {
    let (left_name, right_name) = (types.name(left), types.name(right));
    let fault = Fault::new(match left == right {
        true => format!("cannot apply `{op}` to two values of type `{left_name}`"),
        false => format!("cannot apply `{op}` to `{left_name}` and `{right_name}`"),
    });
    let (Some(left_shape), Some(right_shape)) = (shape(types, left), shape(types, right)) else {
        let side = left.component().is_some() as usize;
        let help = mismatch::access_help(types, [left, right][side]);
        return fault.at(side).note(rule(op, false).to_owned()).help(help);
    };
    let has_matrix = left_shape.1 > 1 || right_shape.1 > 1;
    let fault = fault.note(rule(op, has_matrix).to_owned());
    if let Some(help) = other_operator(op, left_shape, right_shape) {
        return fault.help(help.to_owned());
    }
    // Prefer the change that loses nothing: to a float, or to a vector.
    let same_family =
        left_shape.0.converts_to(right_shape.0) || right_shape.0.converts_to(left_shape.0);
    let left_first = match same_family {
        true => left_shape.2 == 1 || (right_shape.2 > 1 && left_shape.2 > right_shape.2),
        false => right_shape.0.is_float() && !left_shape.0.is_float(),
    };
    for side in if left_first && !op.is_shift() { [0, 1] } else { [1, 0] } {
        let accepts = |ty| {
            let mut operands = [left, right];
            operands[side] = ty;
            signature(types, op, operands[0], operands[1], false).is_some()
        };
        let (found, other) = ([left, right][side], [right, left][side]);
        let mut choices = mismatch::accepted(&accepts);
        // A product with a vector was not meant to be one with a scalar.
        let is_unlikely = |ty: &TypeId| match (ty.lanes(), other.lanes()) {
            (Some((_, size)), Some((_, wanted))) => size != wanted,
            (lanes, _) => lanes.is_none_or(|(_, size)| size == 1),
        };
        sort_by_key(&mut choices, &|ty| (is_unlikely(ty).into(), 0));
        let subject = ["the left operand", "the right operand"][side];
        if let Some(help) = mismatch::mend(types, subject, found, &choices) {
            return fault.at(side).help(help);
        }
    }
    fault
}

fn rule(op: BinaryOp, has_matrix: bool) -> &'static str {
    match op {
        Multiply if has_matrix => {
            "`matCxR` has C columns and R rows; it multiplies a `vecC` on its right, a `vecR` on its \
             left, a scalar, or a matrix with C rows, all of one floating-point type"
        }
        Add | Subtract if has_matrix => {
            "a matrix is added to or subtracted from one of its own type"
        }
        _ if has_matrix => "matrices have only `+`, `-` and `*`",
        Add | Subtract | Multiply | Divide | Remainder => {
            "arithmetic takes numbers or vectors of one size, with the same scalar type"
        }
        And | Or => "both operands must have one integer or `bool` type, scalar or vector",
        Xor => "both operands must have one integer type, scalar or vector",
        ShiftLeft | ShiftRight => {
            "an integer is shifted by a `u32`, and a vector of them by a `vecN<u32>` of its size"
        }
        Equal | NotEqual => "both operands must have one scalar or vector type",
        _ => "both operands must have one numeric type, scalar or vector",
    }
}

fn other_operator(
    op: BinaryOp,
    left: (Scalar, u8, u8),
    right: (Scalar, u8, u8),
) -> Option<&'static str> {
    let are_bool = left.0 == Scalar::Bool && right.0 == Scalar::Bool;
    Some(match op {
        Xor if are_bool => "`!=` is the exclusive or of `bool` values",
        Xor if left.0.is_float() || right.0.is_float() => "for a power, call `pow`",
        Divide if left.1 > 1 && right.2 == 1 => "multiply the matrix by the reciprocal",
        _ => return None,
    })
}
