//! Evaluates the `@const` builtin functions (§builtin-functions).

use super::display::scalar_text;
use super::float::{Arithmetic, split_exponent};
use super::lanes::{Lanes, transposed};
use super::operator::{apply, compare, overflow};
use super::{ConstId, Evaluator, Value, bits, scalar};
use crate::lang::Builtin::{self, *};
use crate::lang::{BinaryOp, Scalar};
use crate::types::{Fallible, Fault, TypeId};

impl Evaluator<'_> {
    pub fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[ConstId],
        result: TypeId,
    ) -> Fallible<ConstId> {
        let scalar = self.constants[arguments[0]].ty.component().expect("a numeric argument");
        let math = Arithmetic::new(scalar);
        let value = match builtin {
            Transpose => {
                let rows = transposed(&self.columns(arguments[0]));
                self.add_matrix(result, &rows)
            }
            Determinant => {
                let rows = (1 << self.types.child_count(self.constants[arguments[0]].ty)) - 1;
                let determinant = math.determinant(&transposed(&self.columns(arguments[0])), rows);
                self.constants.add(result, Value::Float(determinant))
            }
            Frexp | Modf => self.split(builtin, arguments[0], result),
            _ => {
                let (mut known, mut lanes) = ([None; 4], [self.constants.lanes(arguments[0]); 4]);
                for (index, &argument) in arguments.iter().enumerate() {
                    (known[index], lanes[index]) = (Some(argument), self.constants.lanes(argument));
                }
                self.check_operands(builtin, &known[..arguments.len()], result)?;
                let values = of_lanes(builtin, &lanes, result, &math)?;
                self.add_lanes(result, &values)
            }
        };
        if math.has_overflowed() {
            let arguments: Vec<String> = arguments.iter().map(|&id| self.text(id)).collect();
            return Err(overflow(format!("{builtin}({})", arguments.join(", ")), scalar));
        }
        Ok(value)
    }

    fn split(&mut self, builtin: Builtin, argument: ConstId, result: TypeId) -> ConstId {
        let lanes = self.constants.lanes(argument);
        let (mut fractions, mut rests) = (lanes.values, lanes.values);
        for lane in 0..lanes.size {
            let value = lanes.values[lane].float();
            let (fraction, exponent) = split_exponent(value);
            (fractions[lane], rests[lane]) = match builtin {
                Frexp => (Value::Float(fraction), Value::Int(exponent)),
                _ => (Value::Float(value.fract()), Value::Float(value.trunc())),
            };
        }
        let fractions = self.add_lanes(self.types.child(result, 0), &fractions);
        let rests = self.add_lanes(self.types.child(result, 1), &rests);
        self.add_composite(result, &[fractions, rests])
    }
}

/// A function of scalars and vectors. The first argument stands in for those that it lacks.
fn of_lanes(
    builtin: Builtin,
    arguments: &[Lanes; 4],
    result: TypeId,
    math: &Arithmetic,
) -> Fallible<[Value; 4]> {
    let [first, second, third, _] = arguments;
    let (result_scalar, size) = result.lanes().expect("a scalar or vector");
    let used = &first.values[..first.size];
    let single = match builtin {
        Bitcast => return bits::bitcast(first, result_scalar),
        All => Value::Bool(used.iter().all(|value| value.int() != 0)),
        Any => Value::Bool(used.iter().any(|value| value.int() != 0)),
        Dot if first.scalar.is_integer() => {
            let mut sum = Value::Int(0);
            for (&a, &b) in used.iter().zip(&second.values) {
                let product = apply(BinaryOp::Multiply, a, b, first.scalar)?;
                sum = apply(BinaryOp::Add, sum, product, first.scalar)?;
            }
            sum
        }
        Normalize if first.floats().iter().all(|&x| scalar::round(x * x, first.scalar) == 0.0) => {
            return Err(Fault::new("cannot normalize a vector of length zero".to_owned()).at(0));
        }
        Dot | Length | Distance | Normalize | Cross | FaceForward | Reflect | Refract => {
            let vectors = [first.floats(), second.floats(), third.floats()];
            return Ok(math.geometric(builtin, vectors, first.size).map(Value::Float));
        }
        Pack4x8snorm | Pack4x8unorm | Pack4xI8 | Pack4xU8 | Pack4xI8Clamp | Pack4xU8Clamp
        | Pack2x16snorm | Pack2x16unorm | Pack2x16float => bits::pack(builtin, first)?,
        Unpack4x8snorm | Unpack4x8unorm | Unpack4xI8 | Unpack4xU8 | Unpack2x16snorm
        | Unpack2x16unorm | Unpack2x16float => {
            return bits::unpack(builtin, used[0].int() as u32, size);
        }
        _ => {
            let mut values = first.values;
            for (lane, value) in values[..first.size].iter_mut().enumerate() {
                let operands = [0, 1, 2, 3].map(|index: usize| arguments[index].values[lane]);
                *value = component(builtin, operands, result_scalar, math)?;
            }
            return Ok(values);
        }
    };
    Ok([single; 4])
}

fn component(
    builtin: Builtin,
    [x, y, z, w]: [Value; 4],
    scalar: Scalar,
    math: &Arithmetic,
) -> Fallible<Value> {
    let min = |a, b| if compare(b, a, scalar).is_lt() { b } else { a };
    let max = |a, b| if compare(a, b, scalar).is_lt() { b } else { a };
    Ok(match (builtin, x) {
        (Select, _) => [x, y][z.int() as usize],
        (Min, _) => min(x, y),
        (Max, _) => max(x, y),
        (Clamp, _) => min(max(x, y), z),
        (Ldexp, _) => Value::Float(math.component(builtin, x.float(), y.int() as f64, 0.0)),
        (QuantizeToF16, _) => scalar::convert(x, scalar, Scalar::F16)?,
        (_, Value::Float(value)) => {
            if let Some(domain) = missed_domain(builtin, value, y.float()) {
                let found = scalar_text(x, scalar);
                let message = format!("`{builtin}` needs {domain}, but was given {found}");
                return Err(Fault::new(message).at(0));
            }
            Value::Float(math.component(builtin, value, y.float(), z.float()))
        }
        _ => bits::component(builtin, [x.int(), y.int(), z.int(), w.int()], scalar),
    })
}

/// What the first argument should be, if it is outside the function's domain.
fn missed_domain(builtin: Builtin, x: f64, y: f64) -> Option<&'static str> {
    Some(match builtin {
        Acos | Asin if x.abs() > 1.0 => "a value from -1 to 1",
        Atanh if x.abs() >= 1.0 => "a value strictly between -1 and 1",
        Acosh if x < 1.0 => "a value of at least 1",
        Sqrt if x < 0.0 => "a value that is not negative",
        InverseSqrt | Log | Log2 if x <= 0.0 => "a positive value",
        Pow if x < 0.0 => "a base that is not negative",
        Pow if x == 0.0 && y <= 0.0 => "a positive base when the exponent is not positive",
        _ => return None,
    })
}
