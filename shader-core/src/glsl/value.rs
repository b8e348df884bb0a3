//! The values of constant scalars and vectors.
//!
//! WGSL evaluates constants itself. These serve where GLSL needs a number at once (array sizes,
//! layouts, case labels) and where WGSL would reject what GLSL defines (wrapping, infinities).

use super::lexer::Operator;
use super::types::Scalar;

/// One component. A bool is 0 or 1; floats of every width are held in full precision.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

/// The components of a vector; a scalar is repeated in all four.
pub type Value = [Number; 4];

impl Number {
    pub fn integer(self) -> i128 {
        match self {
            Number::Integer(value) => value,
            Number::Float(value) => value as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Number::Integer(value) => value as f64,
            Number::Float(value) => value,
        }
    }

    /// Converts as a constructor does. Integers wrap, and floats that are too large become infinite.
    pub fn to(self, scalar: Scalar) -> Number {
        let bounded = |largest: f64| match self.float() {
            value if value.abs() >= largest => Number::Float(value * f64::INFINITY),
            value => Number::Float(value),
        };
        match scalar {
            Scalar::Bool => Number::Integer((self.float() != 0.0) as i128),
            Scalar::Int => Number::Integer(self.integer() as i32 as i128),
            Scalar::Uint => Number::Integer(self.integer() as u32 as i128),
            Scalar::Int64 => Number::Integer(self.integer() as i64 as i128),
            Scalar::Uint64 => Number::Integer(self.integer() as u64 as i128),
            Scalar::Half => bounded(65520.0),
            Scalar::Float => bounded(3.402_823_567_797_336_6e38),
            Scalar::Double => Number::Float(self.float()),
        }
    }

    pub fn is_finite(self) -> bool {
        !matches!(self, Number::Float(value) if !value.is_finite())
    }
}

/// The mathematical result, before wrapping; `None` where it is undefined.
pub fn binary(operator: Operator, mut left: Value, right: Value) -> Option<Value> {
    for lane in 0..4 {
        left[lane] = operation(operator, left[lane], right[lane])?;
    }
    Some(left)
}

fn operation(operator: Operator, left: Number, right: Number) -> Option<Number> {
    use Operator::*;
    let (Number::Float(left), Number::Float(right)) = (left, right) else {
        return integer_operation(operator, left.integer(), right.integer()).map(Number::Integer);
    };
    let truth = match operator {
        Multiply => return Some(Number::Float(left * right)),
        Divide => return Some(Number::Float(left / right)),
        Add => return Some(Number::Float(left + right)),
        Subtract => return Some(Number::Float(left - right)),
        Less => left < right,
        Greater => left > right,
        LessEqual => left <= right,
        GreaterEqual => left >= right,
        Equal => left == right,
        NotEqual => left != right,
        _ => return None,
    };
    Some(Number::Integer(truth as i128))
}

pub fn integer_operation(operator: Operator, left: i128, right: i128) -> Option<i128> {
    use Operator::*;
    Some(match operator {
        Multiply => left.wrapping_mul(right),
        Divide => left.checked_div(right)?,
        Remainder => left.checked_rem(right)?,
        Add => left + right,
        Subtract => left - right,
        ShiftLeft | ShiftRight if !(0..64).contains(&right) => return None,
        ShiftLeft => left << right,
        ShiftRight => left >> right,
        BitAnd => left & right,
        BitXor => left ^ right,
        BitOr => left | right,
        Less => (left < right) as i128,
        Greater => (left > right) as i128,
        LessEqual => (left <= right) as i128,
        GreaterEqual => (left >= right) as i128,
        Equal => (left == right) as i128,
        NotEqual => (left != right) as i128,
        And => (left != 0 && right != 0) as i128,
        Xor => ((left != 0) != (right != 0)) as i128,
        Or => (left != 0 || right != 0) as i128,
    })
}

/// The result of a builtin function whose arguments have `lanes` components, if it is worked out here.
pub fn function(name: &str, arguments: &[Value], lanes: usize) -> Option<Value> {
    let dot =
        |a: &Value, b: &Value| (0..lanes).map(|at| a[at].float() * b[at].float()).sum::<f64>();
    let scalar = match (name, arguments) {
        ("dot", [a, b]) => Number::Float(dot(a, b)),
        ("length", [a]) => Number::Float(dot(a, a).sqrt()),
        ("distance", &[a, b]) => {
            return function("length", &[binary(Operator::Subtract, a, b)?], lanes);
        }
        ("normalize", &[a]) => {
            return binary(Operator::Divide, a, function("length", &[a], lanes)?);
        }
        ("cross", [a, b]) => {
            let term = |i: usize, j: usize| a[i % 3].float() * b[j % 3].float();
            return Some(
                [0, 1, 2, 0].map(|at| Number::Float(term(at + 1, at + 2) - term(at + 2, at + 1))),
            );
        }
        ("all", [a]) => Number::Integer(a[..lanes].iter().all(|lane| lane.integer() != 0).into()),
        ("any", [a]) => Number::Integer(a[..lanes].iter().any(|lane| lane.integer() != 0).into()),
        _ => {
            let mut result = *arguments.first()?;
            for (lane, number) in result.iter_mut().enumerate() {
                let numbers: Vec<Number> = arguments.iter().map(|value| value[lane]).collect();
                *number = component(name, &numbers)?;
            }
            return Some(result);
        }
    };
    Some([scalar; 4])
}

/// One component of the result of a function that works component by component.
fn component(name: &str, arguments: &[Number]) -> Option<Number> {
    use Number::{Float, Integer};
    Some(match (name, arguments) {
        ("abs", &[Integer(x)]) => Integer(x.abs()),
        ("sign", &[Integer(x)]) => Integer(x.signum()),
        ("min", &[Integer(x), Integer(y)]) => Integer(x.min(y)),
        ("max", &[Integer(x), Integer(y)]) => Integer(x.max(y)),
        ("clamp", &[Integer(x), Integer(low), Integer(high)]) => Integer(x.max(low).min(high)),
        ("min", &[Float(x), Float(y)]) => Float(x.min(y)),
        ("max", &[Float(x), Float(y)]) => Float(x.max(y)),
        ("clamp", &[Float(x), Float(low), Float(high)]) => Float(x.max(low).min(high)),
        ("lessThan", &[x, y]) => operation(Operator::Less, x, y)?,
        ("lessThanEqual", &[x, y]) => operation(Operator::LessEqual, x, y)?,
        ("greaterThan", &[x, y]) => operation(Operator::Greater, x, y)?,
        ("greaterThanEqual", &[x, y]) => operation(Operator::GreaterEqual, x, y)?,
        ("equal", &[x, y]) => operation(Operator::Equal, x, y)?,
        ("notEqual", &[x, y]) => operation(Operator::NotEqual, x, y)?,
        ("mix", &[x, y, Integer(choice)]) => {
            if choice != 0 {
                y
            } else {
                x
            }
        }
        ("mix", &[Float(x), Float(y), Float(a)]) => Float(x * (1.0 - a) + y * a),
        ("step", &[Float(edge), Float(x)]) => Float(if x < edge { 0.0 } else { 1.0 }),
        ("atan", &[Float(y), Float(x)]) => Float(y.atan2(x)),
        ("pow", &[Float(x), Float(y)]) => Float(x.powf(y)),
        ("mod", &[Float(x), Float(y)]) => Float(x - y * (x / y).floor()),
        ("intBitsToFloat" | "uintBitsToFloat", &[Integer(bits)]) => {
            Float(f32::from_bits(bits as u32).into())
        }
        (_, &[Float(x)]) => Float(match name {
            "abs" => x.abs(),
            "floor" => x.floor(),
            "ceil" => x.ceil(),
            "trunc" => x.trunc(),
            "round" | "roundEven" => x.round_ties_even(),
            "fract" => x - x.floor(),
            "sqrt" => x.sqrt(),
            "inversesqrt" => 1.0 / x.sqrt(),
            "exp" => x.exp(),
            "exp2" => x.exp2(),
            "log" => x.ln(),
            "log2" => x.log2(),
            "sin" => x.sin(),
            "cos" => x.cos(),
            "tan" => x.tan(),
            "asin" => x.asin(),
            "acos" => x.acos(),
            "atan" => x.atan(),
            "acosh" => x.acosh(),
            "atanh" => x.atanh(),
            "radians" => x.to_radians(),
            "degrees" => x.to_degrees(),
            _ => return None,
        }),
        _ => return None,
    })
}
